"""No listing or solution in the book earns a mark when pasted as an answer."""

import ast
import inspect
import itertools
import json
import sys
from contextlib import suppress

import numpy as np
import pytest

from course.assignment import find_sources
from tools.sync import CHAPTERS

MOST_LINES = 200_000  # a pasted loop may be handed a horizon of 10¹⁸


def definitions_in(chapter):
    """What a reader gets by pasting a chapter's imports, constants and definitions."""
    names, found = {}, {}
    for cell in json.loads(chapter.read_text(encoding="utf-8"))["cells"]:
        is_code = cell["cell_type"] == "code"
        for node in ast.parse("".join(cell["source"]) * is_code).body:
            is_definition = isinstance(node, ast.FunctionDef | ast.ClassDef)
            if is_definition or is_import_or_constant(node):
                with suppress(NameError):  # it uses something that was left out
                    exec(ast.unparse(node), names)
            if is_definition and node.name in names and is_listing(cell):
                found[chapter.stem, cell["id"], node.name] = names[node.name]
    return found


def is_listing(cell):
    """A visible cell or a solution: not a folded check, and not a starter."""
    is_folded = {"hide-input", "remove-input"} & set(cell["metadata"].get("tags", []))
    return not is_folded and not cell["id"].startswith("starter-")


def is_import_or_constant(node):
    computes = any(
        isinstance(each, ast.Call | ast.Subscript) for each in ast.walk(node)
    )
    return isinstance(node, ast.Import | ast.ImportFrom | ast.Assign) and not computes


def as_answers(pasted, blank):
    """`pasted` under a new name, given any of the question's arguments, in order."""
    if inspect.isclass(pasted) != inspect.isclass(blank):
        return
    signature, offered = inspect.signature(pasted), inspect.signature(blank).parameters
    for size in range(len(offered) + 1):
        with suppress(TypeError):
            signature.bind(*range(size))
            for places in itertools.combinations(range(len(offered)), size):
                yield lambda *given, places=places: pasted(
                    *(given[place] for place in places if place < len(given))
                )


def passes(code, names):
    lines = itertools.count()

    def count(frame, event, argument):
        if next(lines) > MOST_LINES:
            raise TimeoutError
        return count

    earlier = sys.gettrace()
    sys.settrace(count)
    try:
        exec(code, names)
    except Exception:
        return False
    finally:
        sys.settrace(earlier)
    return True


def marks_for_pasting(assignment, definitions):
    """Each definition that passes a check, with that check's title."""
    earned, given = set(), {}
    exec(assignment.setup, given)
    for question in filter(lambda each: each.checks, assignment.questions):
        (name,) = question.names
        exec(dict(assignment.editions[0].content)[question.id], blanks := {})
        for check in question.checks:
            code = compile(check.visible + check.hidden, check.title, "exec")
            for source, pasted in definitions.items():
                for answer in as_answers(pasted, blanks[name]):
                    with np.errstate(all="ignore"):
                        if passes(code, given | {name: answer}):
                            earned.add((source, check.title))
    return earned


@pytest.fixture(scope="module")
def shown():
    return {
        source: definition
        for chapter in CHAPTERS
        for source, definition in definitions_in(chapter).items()
    }


def test_listings_and_solutions_are_both_found(shown):
    assert "PlainINFEX" in [name for _, _, name in shown]
    width = shown["01-linear-bandits", "solution-bandits-width", "width"]
    assert width(np.ones(1), 4 * np.eye(1)) == 0.5


def test_a_planted_listing_is_caught(assignments):
    def plain_ridge(arms, pulls, totals):
        V = np.eye(arms.shape[1]) + arms.T @ np.diag(pulls) @ arms
        return V, np.linalg.solve(V, totals @ arms)

    earned = marks_for_pasting(assignments[1], {"planted": plain_ridge})
    assert earned == {("planted", "V and the estimate when λ = 1")}


@pytest.mark.parametrize("number", find_sources())
@pytest.mark.filterwarnings("ignore")
def test_pasting_earns_nothing(assignments, shown, number):
    assert marks_for_pasting(assignments[number], shown) == set()
