"""Each question's checks fail every wrong mutant, and pass every right answer."""

import copy
import inspect
import runpy
import time
from pathlib import Path

import nbformat
import numpy as np
import pytest

from course.assignment import find_sources
from tests.mutation import survivors

HERE = Path(__file__).parent
MUST_LEAVE_ITS_INPUT = {"tail_mean"}
each_assignment = pytest.mark.parametrize("number", find_sources())


def coded(assignment):
    """Each coding question, its marked source, and a function that runs its checks."""
    cells = nbformat.reads(assignment.text, 4).cells
    sources = {c.metadata.get("nbgrader", {}).get("grade_id"): c.source for c in cells}
    for question in filter(lambda each: each.checks, assignment.questions):
        checks = [compile(c.visible + c.hidden, c.id, "exec") for c in question.checks]

        def passes(names, checks=checks):
            for check in checks:
                exec(check, dict(names))
            return True

        yield question, sources[question.id], passes


def defined(*sources):
    names = {}
    for source in sources:
        exec(source, names)
    return names


def in_place(function):
    """Right, but leaves nothing of the arrays and lists that it was given."""

    def answer(*given):
        own = [
            copy.deepcopy(v) if isinstance(v, np.ndarray | list) else v for v in given
        ]
        for value in given:
            if isinstance(value, np.ndarray):
                value.fill(7)
            elif isinstance(value, list):
                value.clear()
        return function(*own)

    return answer


@each_assignment
def test_every_mutant_loses_marks_unless_it_is_the_same_function(assignments, number):
    reasons = runpy.run_path(HERE / "mistakes" / f"{number}.py").get("EQUIVALENT", {})
    given, passing = defined(assignments[number].setup), {}
    for question, source, passes in coded(assignments[number]):
        start = time.process_time()
        passes(defined(assignments[number].setup, source))
        seconds = 0.05 + 5 * (time.process_time() - start)
        if found := survivors(source, given, passes, seconds):
            passing[question.id] = found
    assert passing == {question: set(reasons[question]) for question in reasons}


@each_assignment
def test_an_answer_may_work_in_place(assignments, number):
    """Nor can a wrong one pass by changing what it will be compared with."""
    for question, source, passes in coded(assignments[number]):
        names, (name,) = defined(assignments[number].setup, source), question.names
        if inspect.isfunction(names[name]) and name not in MUST_LEAVE_ITS_INPUT:
            assert passes(names | {name: in_place(names[name])})


@each_assignment
def test_right_answers_pass_the_checks_in_every_edition(assignments, number, capsys):
    assignment = assignments[number]
    model = "\n".join(source for _, source, _ in coded(assignment))
    other = (HERE / "answers" / f"{number}.py").read_text(encoding="utf-8")
    ids = [check.id for question in assignment.questions for check in question.checks]
    handouts = [dict(each.content) for each in assignment.editions]
    for setup, check in {(each["setup"], each[id]) for each in handouts for id in ids}:
        for answers in (model, other):
            defined(setup, answers, check)
            said = capsys.readouterr().out
            if check in handouts[0].values():  # the first edition passed in silence
                assert said.startswith("Passed") and said.count("\n") == 1
