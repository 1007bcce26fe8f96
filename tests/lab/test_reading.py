"""A file as people save it is read like a clean one, or refused with the reason."""

import re

import numpy as np
import pytest

from infex_book import lab
from infex_book.lab.cells import Question
from infex_book.lab.table import MOST_ROWS, parse

HEADER = "drug,cured,chance,weight\n"
ROWS = [
    f"{'ab'[i % 2]},{'yes' if i % 3 else 'no'},0.5,{1200 + i}.5\n" for i in range(40)
]
CLEAN = HEADER + "".join(ROWS)


def log_of(text, outcome="cured", chance="chance", features=("weight",), **options):
    table = parse(text if isinstance(text, bytes) else text.encode(), "log.csv")
    return lab.prepare(table, "drug", outcome, chance, features, **options)


def continental(text):
    return text.replace(",", ";").replace(".", ",")


SAVED = {
    "semicolons and decimal commas": continental(CLEAN),
    "and a title with commas": "Trial, ward 3, 2024;;;\n\n" + continental(CLEAN),
    "and thousands": continental(CLEAN).replace(";12", ";1.2"),
    "tabs": CLEAN.replace(",", "\t"),
    "a byte-order mark and CRLF": "\ufeff" + CLEAN.replace("\n", "\r\n"),
    "lone CR": CLEAN.replace("\n", "\r"),
    "title rows": "Trial,,,\nExported,2024-05-01,,\n,,,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n,,,\n"),
    "spaces": CLEAN.replace(",", " , "),
    "quotes": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "quoted thousands": re.sub(r"1(2\d\d\.5)", r'"$1,\1"', CLEAN),
    "Yes and yes": CLEAN.replace("yes", "Yes", 5).replace("\na,", "\nA,", 5),
    "TRUE and 0": CLEAN.replace("yes", "TRUE").replace("no", "0"),
    "percentages": CLEAN.replace(",0.5,", ",50%,"),
    "an index": "," + HEADER + "".join(f"{i},{row}" for i, row in enumerate(ROWS)),
    "empty columns": CLEAN.replace("\n", ",,\n"),
}


@pytest.mark.parametrize("text", SAVED.values(), ids=SAVED)
def test_it_is_read_like_the_clean_file(text):
    log = log_of(text)
    assert log.names == ["a", "b"] and not log.left_out
    assert log.actions.tolist() == [i % 2 for i in range(40)]
    assert log.outcomes.tolist() == [bool(i % 3) for i in range(40)]
    assert log.chances.tolist() == [0.5] * 40
    weights = log_of(text, outcome="weight", features=()).outcomes
    assert weights.tolist() == [1200.5 + i for i in range(40)]


def test_rows_that_are_left_out_are_counted_by_reason():
    extra = f"a,,0.5,1\nb,NA,0.5,1\n{HEADER},no,0.5,1\nNone,no,0.5,\nTotal,26,,\n"
    log = log_of(CLEAN + extra)
    assert log.left_out == {
        "with no value under “cured”": 2,
        "with no value under “drug”": 1,
        "repeating the header": 1,
        "of totals": 1,
    }
    assert log.names == ["a", "b", "None"] and len(log.actions) == 41
    assert log.feature_names == ["weight", "weight is missing"]


REFUSED = {
    "not text in UTF-8": CLEAN.replace("a,", "é,").encode("cp1252"),
    "holds no table": "",
    "no rows under it": HEADER,
    "Add a header": "".join(ROWS),
    "2 columns are called “drug”": CLEAN.replace("weight", "drug"),
    "Line 42 has 5 cells": CLEAN + "a,no,0,5,1\n",
    "Line 42 has 3 cells": CLEAN + "a,0.5,1\n",
    "from line 2 cannot be read": HEADER + '"' + "".join(ROWS),
    "Line 42 has “maybe” under “cured”": CLEAN + "a,maybe,0.5,1\n",
    "Line 42 has “50” under “chance”": CLEAN + "a,no,50,1\n",
    "Line 42 has “0” under “chance”": CLEAN + "a,no,0,1\n",
    "Line 42 has “12 kg” under “weight”": CLEAN + "a,no,0.5,12 kg\n",
    "Line 42 has “1e999” under “weight”": CLEAN + "a,no,0.5,1e999\n",
    "Line 42 has “1,5” under “weight”": CLEAN + 'a,no,0.5,"1,5"\n',
    "mixes \\$ and €": CLEAN + "a,no,0.5,$1\na,no,0.5,€1\n",
    "“cured” is the same": CLEAN.replace("no", "yes"),
    "needs 30 rows": HEADER + "".join(ROWS[:29]),
    "“drug” holds 1": CLEAN.replace("b,", "a,"),
    "no column “chance”": CLEAN.replace("chance", "odds"),
}


@pytest.mark.parametrize(("reason", "text"), REFUSED.items(), ids=REFUSED)
def test_it_is_refused_with_the_reason(reason, text):
    with pytest.raises(lab.Refusal, match=reason):
        log_of(text)


@pytest.mark.parametrize("first", ["weight", "cured"])
def test_a_footnote_is_left_out_whichever_column_it_is_under(first):
    rows = [line.split(",") for line in CLEAN.splitlines()]
    place = rows[0].index(first)
    text = "".join(",".join(row[place:] + row[:place]) + "\n" for row in rows)
    assert log_of(text + "Source: ward 3").left_out == {"with no value under “drug”": 1}


def test_the_limit_on_rows_is_exact():
    longest = b"drug,cured\n" + b"a,1\n" * MOST_ROWS
    assert len(parse(longest, "").lines) == MOST_ROWS
    with pytest.raises(lab.Refusal, match="limit of 200,000 rows"):
        parse(longest + b"a,1\n", "")


def test_a_number_that_could_be_either_is_asked_about():
    text = continental(re.sub(r"1(2\d\d)\.5", r"1.\1", CLEAN))
    with pytest.raises(Question, match="Which number is “1,200”") as asked:
        log_of(text, "weight", features=())
    assert asked.value.answers == {".": "1200", ",": "1.2"}
    for mark, first in asked.value.answers.items():
        log = log_of(text, "weight", features=(), decimal=mark)
        assert log.outcomes[0] == float(first)


def test_which_of_two_words_is_better_is_asked():
    text = CLEAN.replace("yes", "well").replace("no", "ill")
    with pytest.raises(Question, match="better='ill' or better='well'"):
        log_of(text)
    assert np.all(log_of(text, better="Well").outcomes == log_of(CLEAN).outcomes)


def test_without_chances_it_asks_whether_the_actions_were_randomised():
    unequal = CLEAN + "a,no,,1\n" * 10
    with pytest.raises(Question, match="at random"):
        log_of(unequal, chance=None)
    assert log_of(unequal, chance=None, randomised="no").chances is None
    assert log_of(unequal, chance=None, randomised="yes").chances[:2].tolist() == [
        0.6,
        0.4,
    ]


def test_a_column_has_one_role():
    with pytest.raises(lab.Refusal, match="“cured” is chosen twice"):
        log_of(CLEAN, features=["cured"])
