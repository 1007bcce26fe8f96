"""Grade a source's own model answer and its blank, before anyone is given it."""

import io
import os
from concurrent.futures import ThreadPoolExecutor

import nbformat
from nbformat import NotebookNode

from .. import CourseError
from ..assignment import Assignment
from ..collect.archives import File
from ..platforms import Handin
from ..results import Attempt, Result
from ..run.assessment import Assessor
from ..run.confinement import FULL, NONE, obstacle
from ..run.runner import Limits

CANNOT_CROSS = "If it passes in a notebook, see what can cross, in docs/confinement.md."


def try_out(assignments: list[Assignment]) -> None:
    """Refuse them all unless each model answer earns everything, and no blank does."""
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults = [fault for each in pool.map(_faults, assignments) for fault in each]
    if faults:
        raise CourseError("\n  ".join(["nothing was released:", *faults]))


def _faults(assignment: Assignment) -> list[str]:
    try:
        solved = _assess(assignment, assignment.solved_copy)
        blank = _assess(assignment, assignment.student_copy)
    except CourseError as error:
        return [f"{assignment.path}: {error}"]
    faults = [
        f'The model answer to {question} fails "{check.title}". {check.fault}'
        for question, answer in solved.answers.items()
        for check in answer.checks
        if check.fault
    ]
    faults += [CANNOT_CROSS] if faults else []
    faults += [
        f"The blank is taken for an answer to {question}."
        for question, answer in blank.answers.items()
        if answer.points or (not answer.checks and answer.is_given)
    ]
    for name, result in (("model answer", solved), ("blank", blank)):
        if result.flags:
            faults.append(
                f"The {name} is {', '.join(result.flags)}. {' '.join(result.notes)}"
            )
    return [f"{assignment.path}: {fault}" for fault in faults]


def _assess(assignment: Assignment, notebook: NotebookNode) -> Result:
    name, data = assignment.path.name, nbformat.writes(notebook).encode()
    file = File(name, lambda: io.BytesIO(data), name)
    limits = Limits(confinement=NONE if obstacle() else FULL)
    return Assessor(assignment, [], limits).assess([Handin(Attempt("trial"), [file])])
