"""Ordinary files that would get the wrong verdict if they were taken at their word."""

import numpy as np
import pandas as pd
import pytest

from infex_book import lab
from infex_book.lab.cells import Question
from infex_book.lab.findings import Findings
from infex_book.lab.table import parse

N = 4000
RNG = np.random.default_rng(0)
ARM, LUCK, NOISE = RNG.choice(["A", "B"], N), RNG.random(N), RNG.normal(size=N)


def prepared(columns, gap="", **answers):
    text = pd.DataFrame({"arm": ARM, "p": 0.5} | columns).to_csv(na_rep=gap)
    return lab.prepare(parse(text.encode(), ""), "arm", "y", "p", **answers)


def winner(log):
    best = Findings(log, log.chances).best
    return log.names[best.actions[0]] if best.wins else None


@pytest.mark.parametrize("gap", ["", "-"])
def test_a_sale_that_did_not_happen_counts(gap):
    """B sells less often, at a higher price, and earns less."""
    is_sold = np.where(ARM == "A", 0.4, 0.1) > LUCK
    revenue = {"y": np.where(is_sold, np.where(ARM == "A", 40, 60) + NOISE, np.nan)}
    with pytest.raises(Question, match=r"no value in 7.% of rows, and more often"):
        prepared(revenue, gap)
    assert winner(prepared(revenue, gap, blank="zero")) == "A"
    assert winner(prepared(revenue, gap, blank="unknown")) == "B"


def test_a_column_of_yes_and_blanks_is_a_rate():
    clicks = {"y": np.where(LUCK < 0.05, "yes", "")}
    with pytest.raises(Question, match=r"of rows. What"):
        prepared(clicks)
    assert prepared(clicks, blank="zero").outcomes.mean() == np.mean(LUCK < 0.05)


@pytest.mark.parametrize(("share", "y"), [(0.1, 120 + NOISE), (0.5, NOISE > 0)])
def test_blanks_that_fall_evenly_and_are_few_or_stand_beside_zeros_are_left_out(
    share, y
):
    log = prepared({"y": np.where(share > LUCK, np.nan, y)})
    assert len(log.outcomes) == np.sum(share <= LUCK)


@pytest.mark.parametrize("code", [-99, 999, -9999])
def test_a_code_for_missing_is_asked_about(code):
    pressure = {"y": np.where(LUCK < 0.03, code, 120 + 5 * NOISE)}
    with pytest.raises(Question, match=f"What is {code}, under “y”"):
        prepared(pressure)
    assert len(prepared(pressure, nines="missing").outcomes) == np.sum(LUCK >= 0.03)
    assert code in prepared(pressure, nines="number").outcomes


def test_nines_among_other_outcomes_are_numbers():
    assert 99 in prepared({"y": np.round(88 + 5 * NOISE).clip(max=99)}).outcomes


def test_a_long_tail_may_reach_999_once():
    assert 999 in prepared({"y": np.r_[999, np.exp(NOISE[1:])]}).outcomes


def test_users_who_keep_their_action_are_not_counted_once_for_each_visit():
    user = (300 * LUCK).astype(int)
    with pytest.raises(lab.Refusal, match=r"“user”.* 300 experiments and not 4,000"):
        prepared({"user": user, "arm": ARM[user], "y": NOISE[user]})


def test_columns_that_repeat_for_other_reasons_are_no_groups():
    columns = {
        "user": (300 * LUCK).astype(int),  # drawn afresh at each visit
        "price": np.where(ARM == "A", 9, 12),
        "dose": np.where(ARM == "A", 0, np.round(50 + 10 * NOISE)),
        "remark": np.where(LUCK < 0.01, LUCK.astype(str), ""),
    }
    assert len(prepared(columns | {"y": NOISE}).outcomes) == N
