"""When marks that the checks did not give may still have been earned."""

import re
import sys

from infex_book.page.reading import CHECK, GIVEN, Reading

from ..assignment import Assignment, Question
from ..collect.answers import Answers
from ..collect.attachments import Extra
from ..collect.program import binds
from .faults import LACKING, RAISED
from .runner import Outcome

PYTHON = sys.version_info[:2]
LOADING = re.compile(r"%(run|pylab|store)\b")  # these bind names that they do not show


def not_run(question: Question, answers: Answers, outcome: Outcome) -> str:
    """Why the grader may be at fault for the marks that this answer lost."""
    program = answers.program
    checks = [check.id for check in question.checks]
    for step in [*map(str, sorted(program.reading.behind(question.names))), *checks]:
        if outcome.causes.get(step) == LACKING:
            return f"needs what the grader lacks. {outcome.faults[step]}"
    unbound = program.unbound(question.names)
    # If our own Python ran the notebook, a syntax error is the student's.
    if not () < answers.notebook.python <= PYTHON:
        for source, error in program.unparsed:
            if any(binds(source, name) for name in {*unbound, *question.names}):
                return (
                    f"does not parse in Python {PYTHON[0]}.{PYTHON[1]}, though it "
                    f"may in a later one. {error}"
                )
    for source in program.magical:
        if any(binds(source, name) or LOADING.search(source) for name in unbound):
            return "depends on a magic command, and those are not run."
    if answers.text(question) and (name := _unsteady(program.reading, question.names)):
        return f"uses {name}, whose value depends on the order in which cells are run."
    for step in checks:
        own = answers.cells(step)
        if outcome.causes.get(step) == RAISED and any(c.ran_cleanly for c in own):
            return f"ran in the saved notebook, but not here. {outcome.faults[step]}"
    return ""


def _unsteady(reading: Reading, names: list[str]) -> str:
    """A global that an answer uses, and that a check sets or two cells set."""
    placed = [each for each in reading.placed if each.role != GIVEN]
    imported = (p.statement.binds for p in reading.placed if p.statement.is_import)
    for name in sorted(reading.used_by(names).difference(names, *imported)):
        ways = {
            p.statement.code: p for p in placed if name in p.statement.sets
        }.values()
        if len({p.cell for p in ways}) > 1 or any(p.role == CHECK for p in ways):
            return name
    return ""


def elsewhere(question: Question, answers: Answers, extras: list[Extra]) -> str:
    """Where there may be work on a coding question that has no answer."""
    for extra in extras:
        is_inside = any(binds(extra.text, name) for name in question.names)
        if is_inside or (extra.is_named and question.id in extra.questions):
            return extra.attached.name
    for position, cell in enumerate(answers.notebook.cells, 1):
        lines = {line.strip() for line in cell.source.split("\n")} - {""}
        is_here = any(binds(cell.source, name) for name in question.names)
        if lines - answers.edition.lines and (
            (is_here and "raise NotImplementedError" not in lines)
            or (cell in answers.cells(question.id) and not _is_stub(cell.source))
            or (is_here and not cell.is_code)
        ):
            return f"cell {position}"
    return ""


def _is_stub(source: str) -> bool:
    """Whether it is the handout's cell still, with no more than a remark added."""
    return source.rstrip().endswith("raise NotImplementedError")


def other_version(answers: Answers, assignment: Assignment, lost_marks: bool) -> str:
    """Why the notebook may answer another variant of the assignment, if it may."""
    name, seal = answers.notebook.name, answers.notebook.seal
    if seal in assignment.seals:
        return ""
    public = [e for e in assignment.public_editions if e not in assignment.editions]
    if seal in (edition.seal for edition in public) or answers.is_closer_to(public):
        return f"{name} answers the book's own handout, and not the private one."
    if seal or (lost_marks and answers.is_reworded):
        return (
            f"{name} seems to answer another version of the assignment. A private "
            "one needs its own --sources."
        )
    return ""
