"""The page's kernel and the build's plan of cells, without a browser."""

from base64 import b64decode

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from sphinx.errors import ExtensionError

from infex_book.page import files
from infex_book.page.dependencies import needed
from tests.pressing import press, text_of
from tools.extension.cells import plan

EARLIER = {
    "imports": "import infex_lite as ix",
    "old": "a = 1",
    "new": "a = 2",
    "doubled": "b = 2 * a",
    "function": "def f(x):\n    return x + b",
    "loop": "for x in range(3):\n    last = x",
    "dict": "d = {}",
    "filled": "d['k'] = 1",
    "broken": "def g(:\n    pass",
}


@pytest.mark.parametrize(
    ("source", "wanted"),
    [
        ("a", "new"),
        ("f(1)", "new doubled function"),
        ("a = 3\na", ""),
        ("a += 1", "new"),
        ("a = a + 1", "new"),
        ("[x for x in range(2)], lambda a: a", ""),
        ("def h():\n    return a\na = 5", ""),
        ("class C:\n    def m(self, x):\n        return x + last", "loop"),
        ("d", "dict filled"),
        ("g()", "broken"),
    ],
)
def test_a_cell_needs_just_the_cells_that_bind_its_names(source, wanted):
    assert needed(source, EARLIER) == ["imports", *wanted.split()]


def messages(*sources, own=(), checks=()):
    """Run the last of these cells. Those at the places `own` have been edited."""
    cells = [
        {"id": f"cell-{n}", "role": "code", "source": source, "isOwn": n in own}
        for n, source in enumerate(sources)
    ]
    return press(cells, cells[-1]["id"], checks)


def run(source, checks=()):
    return text_of(messages(*EARLIER.values(), source, checks=checks))


@pytest.mark.parametrize(
    "cells",
    [
        ["xs = []", "xs.append(1)", "print(xs)"],
        ["xs = [1, 2]", "last = xs.pop()", "print(xs)"],
        ["xs = [[]]", "for n in [1]:\n    xs[0].append(n)", "print(xs[0])"],
        ["xs = []", "def fill(ys): ys += [1]", "fill(xs)", "print(xs)"],
        ["xs = []", "def fill(): xs.append(1)", "done = fill()", "print(xs)"],
        ["xs = [0]", "def f(): return xs", "xs = [1]", "print(f())"],
        ["xs = [1]", "def f(x=xs): return x", "xs = [0]", "print(f())"],
        ["from math import *", "print([isqrt(1)])"],
    ],
)
def test_what_an_earlier_cell_of_the_book_changes_takes_effect(cells):
    assert text_of(messages("import sys", *cells)) == "[1]\n"


def test_whatever_the_reader_wrote_above_takes_effect():
    cells = ["import random", "xs = []", "ys = xs", "ys += [1]", "random.seed(0)"]
    said = messages(*cells, "print(xs, random.random())", own=[3, 4])
    assert text_of(said) == "[1] 0.8444218515250481\n"


def test_an_error_above_stops_only_the_cells_that_need_it():
    cells = ["import sys", "print('muted'); a = 1 / 0"]
    assert text_of(messages(*cells, "2", own=[1])).endswith("ZeroDivisionError.2\n")
    [error] = messages(*cells, "a", own=[1])
    assert error["text"].startswith("Line 1 of the earlier cell that begins “print(")


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("%time b=3\nb", "%time works only in Jupyter. The code was run without it.3"),
        ("%%time\n4", "%%time works only in Jupyter. The code was run without it.4"),
        ("!pip \\\n  x\n5", "! works only in Jupyter, so that line was left out.5"),
        ("print?", "? works only in Jupyter. Here, use help(…)."),
        ("time = 4\nprint(7\n%time, '''\n%time''')", "3 \n%time"),
        ("input()", "Line 1 of this cell:\n    input()\ninput() cannot ask for any"),
    ],
)
def test_what_only_jupyter_has_gets_a_plain_message(source, said):
    assert run(source).startswith(said)


def test_the_files_that_a_cell_writes_are_offered(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(files, "LARGEST_FILE", 500)
    said = messages(
        "import os, numpy as np\nfrom pathlib import Path\nPath('old').write_text('a')",
        "Path('old').read_text(); np.savetxt('a.csv', [1], '%d')\n"
        "Path('draft').write_bytes(b'\\xff'); os.rename('draft', 'b.bin')\n"
        "np.save('large', np.ones(100)); 1 / 0",
    )
    offered = {m["name"]: b64decode(m["content"]) for m in said if m["kind"] == "file"}
    assert offered == {"a.csv": b"1\n", "b.bin": b"\xff"}
    assert "large.npy is over" in text_of(said)


def test_a_traceback_has_the_readers_lines_and_none_of_ours():
    said = run(
        "class Mine:\n"
        "    def reset(self, dim, seed): pass\n"
        "    def select(self, arms): return armz\n"
        "    def update(self, x, reward): pass\n"
        "ix.simulate(Mine(), ix.RandomInstances(2, 2), 5)"
    )
    places = [line for line in said.splitlines() if line.startswith("Line")]
    assert places == ["Line 5 of this cell:", "Line 3 of this cell, in select:"]
    assert "NameError" in said and ".py" not in said


def test_a_syntax_error_names_its_line():
    assert run("a = 1\nif a\n    pass").startswith("Line 2 of this cell:\n    if a\n")


def test_a_run_remembers_nothing_of_the_last():
    assert run("kept = 1\nkept") == "1\n"
    assert "NameError" in run("kept")


def test_a_readers_class_can_be_pickled():
    assert run("import pickle\nclass A: pass\npickle.loads(pickle.dumps(A)) is A") == (
        "True\n"
    )


def test_every_check_speaks_and_a_failure_is_just_its_message():
    assert run("c = 1", ["assert c == 2, 'Not two.'", "print(a)"]) == "Not two.2\n"


def test_a_warning_shows_without_our_paths():
    assert run("import warnings\nwarnings.warn('careful')") == "UserWarning: careful\n"


def folded(source, prompt, **metadata):
    metadata |= {"tags": ["hide-input"], "mystnb": {"code_prompt_show": prompt}}
    return new_code_cell(source, metadata=metadata)


@pytest.mark.parametrize(
    ("earlier", "reason"),
    [
        (folded("x = 1", "Checked: something"), "is a folded check"),
        (folded("import pandas as x", "Data"), "imports pandas"),
        (folded("x = load()", "Data", usage={"imports": ["faraway"]}), "faraway"),
        (new_code_cell("x = 1", metadata={"tags": ["needs-jupyter"]}), "needs-jupyter"),
    ],
)
def test_the_build_refuses_a_cell_that_cannot_run_in_the_page(earlier, reason):
    imports = folded("import numpy", "Imports")
    plan(new_notebook(cells=[imports, earlier, new_code_cell("y = 1")]), "chapter")
    with pytest.raises(ExtensionError, match=reason):
        plan(new_notebook(cells=[imports, earlier, new_code_cell("x")]), "chapter")


@pytest.mark.parametrize(("later", "runs"), [("print(1)", 0), ("print(found)", 1)])
def test_an_exercises_study_is_run_again_only_if_it_is_used(later, runs, monkeypatch):
    calls = []
    monkeypatch.setattr("builtins.study", lambda: calls.append(1) or 1, raising=False)
    sources = {"top": "import math", "work-a": "found = study()", "last": later}
    cells = [
        {"id": id_, "role": "code", "source": source, "isOwn": id_ == "work-a"}
        for id_, source in sources.items()
    ]
    assert text_of(press(cells, "last")) == "1\n"
    assert len(calls) == runs
