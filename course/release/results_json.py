"""What runs on Gradescope: one student's files in, and its results.json out."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from ..assignment import Assignment, find_sources
from ..collect.archives import open_entries
from ..files import write_text
from ..platforms import Handin
from ..results import REPAIRED, Attempt, Result
from ..run.assessment import Assessor
from ..run.confinement import AS_NOBODY, FULL, obstacle
from ..run.runner import Limits

# Students may hand in again and again, which must not let them probe hidden checks.
MARKS_SHOWN = "after_published"
MEGABYTES = 500  # of the container's 768, beside this process and the judge


def results(assignment: Assignment, result: Result) -> dict[str, Any]:
    flags = [flag for flag in result.flags if flag != REPAIRED]
    lines = [f"Read {result.file}." if result.answers else "Nothing could be graded."]
    if flags:
        lines.append(f"An instructor should look at this: {', '.join(flags)}.")
    tests: list[dict[str, Any]] = []
    for question in assignment.questions:
        if not (answer := result.answers.get(question.id)):
            continue
        if answer.doubt:
            lines.append(f"An instructor should look at {question.id}: {answer.doubt}.")
        elif not answer.is_given:
            lines.append(f"No answer to {question.id} was found.")
        elif question.is_written:
            lines.append(f"{question.id} will be marked by hand.")
        tests += [
            {
                "name": f"{question.title}: {check.title}",
                "score": 0 if check.fault else check.points,
                "max_score": check.points,
                "output": check.fault and f"{check.fault}\n{answer.reason}".strip(),
                "output_format": "text",
                "visibility": MARKS_SHOWN,
            }
            for check in answer.checks
        ]
    # Code that has seen a hidden check's inputs could tell them by how it fails.
    errors = [note for note in result.notes if note.startswith(("Cell ", "Check "))]
    if errors:
        tests[0]["output"] = "\n".join([tests[0]["output"], *errors]).strip()
    return {
        "score": result.points,
        "output": "\n".join(lines + [n for n in result.notes if n not in errors]),
        "output_format": "text",
        "tests": tests,
    }


def main(submission: Path, path: Path) -> None:
    (assignment,) = map(Assignment, find_sources().values())
    confinement = AS_NOBODY if obstacle() and os.geteuid() == 0 else FULL
    assessor = Assessor(
        assignment, [], Limits(megabytes=MEGABYTES, confinement=confinement)
    )
    with open_entries(submission) as entries:
        files = [file for _, file in sorted(entries.items()) if file]
        result = assessor.assess([Handin(Attempt("student"), files)])
    write_text(path, json.dumps(results(assignment, result), indent=1) + "\n")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
