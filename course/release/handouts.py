"""Write the notebooks that students get, the solved ones and the autograders."""

from pathlib import Path

import nbformat

from .. import CourseError
from ..assignment import SOURCES, Assignment
from ..editions import keep_edition, sealed
from ..files import digest, write_bytes, write_text
from .gradescope import autograder
from .trial import try_out

BOOK = Path(__file__).resolve().parents[2] / "book"


def release(
    assignments: list[Assignment],
    out: Path | None,
    solutions: Path | None = None,
    gradescope: Path | None = None,
) -> list[Path]:
    """Write every file, or none if a source is faulty or somebody's work is there."""
    if not out and any(not each.path.parent.samefile(SOURCES) for each in assignments):
        raise CourseError("the book would publish your private questions: pass --out")
    out = out or BOOK / "assignments"
    for secret in filter(None, (solutions, gradescope)):
        if any(secret.resolve().is_relative_to(d.resolve()) for d in (BOOK, out)):
            raise CourseError(
                f"students would get {secret}, which holds answers: choose a folder "
                "outside the handouts and the book"
            )
    copies = {out / each.path.name: sealed(each.student_copy) for each in assignments}
    if solutions:
        for each in assignments:
            solved = sealed(each.solved_copy, edition=each.editions[0].seal)
            copies[solutions / each.path.name] = solved
    for path in copies:
        if path.exists() and not _is_untouched_copy(path):
            raise CourseError(
                f"{path} is a source, or has been edited since it was released. "
                "Move or delete it, or choose another folder"
            )
    try_out(assignments)

    for each in assignments:
        keep_edition(each.path.parent, each.number, each.student_copy)
    for path, text in copies.items():
        write_text(path, text)
    written = list(copies)
    if gradescope:
        for each in assignments:
            written.append(gradescope / f"{each.path.stem}.zip")
            write_bytes(written[-1], autograder(each))
    return written


def _is_untouched_copy(path: Path) -> bool:
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError):
        return False
    sources = (cell.source for cell in notebook.cells)
    return notebook.metadata.get("released") == digest(*sources)
