"""Every handout that students may hold, so that its cells are known as given.

Without them, a prompt that was reworded later would pass for the student's writing.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.utils import is_solution

from . import CourseError
from .files import digest, write_text


@dataclass(frozen=True)
class Edition:
    """A handout. Two are the same if their cells have the same ids and sources."""

    content: tuple[tuple[str, str], ...]
    handout: NotebookNode = field(compare=False)

    @classmethod
    def of(cls, handout: NotebookNode) -> "Edition":
        return cls(tuple((cell.id, cell.source) for cell in handout.cells), handout)

    @cached_property
    def seal(self) -> str:
        return digest(*(source for _, source in self.content))

    @cached_property
    def prompts(self) -> dict[str, NotebookNode]:
        """For each question's id, the cell that holds its heading."""
        prompts, latest = {}, self.handout.cells[0]
        for cell in self.handout.cells:
            if is_solution(cell):
                prompts[cell.id] = latest
            elif heading(cell):
                latest = cell
        return prompts

    @cached_property
    def owners(self) -> dict[str, str]:
        """For each cell's id, the question under whose heading it stands."""
        opens = {prompt.id: question for question, prompt in self.prompts.items()}
        owners, current = {}, ""
        for cell in self.handout.cells:
            owners[cell.id] = current = opens.get(cell.id, current)
        return owners | {question: question for question in self.prompts}

    @cached_property
    def lines(self) -> frozenset[str]:
        return frozenset(
            line.strip() for _, source in self.content for line in source.split("\n")
        )


def heading(cell: NotebookNode) -> str:
    headings = re.findall(r"^#+ (.*)", cell.source, re.MULTILINE)
    return headings[-1] if headings and cell.cell_type == "markdown" else ""


def sealed(notebook: NotebookNode, **metadata: str) -> str:
    """The notebook's file, with a fingerprint of its cells in the metadata."""
    copy = nbformat.from_dict(notebook)
    copy.metadata.update(metadata, released=Edition.of(notebook).seal)
    return nbformat.writes(copy) + "\n"


def read_editions(sources: Path, number: int) -> Iterator[Edition]:
    """The handouts kept beside the sources in this folder."""
    for path in sorted((sources / "editions").glob(f"{number}-*.ipynb")):
        try:
            yield Edition.of(nbformat.v4.reads(path.read_text(encoding="utf-8-sig")))
        except (ValueError, AttributeError) as error:
            raise CourseError(f"{path} is not a handout as released") from error


def keep_edition(sources: Path, number: int, handout: NotebookNode) -> None:
    path = sources / "editions" / f"{number}-{Edition.of(handout).seal}.ipynb"
    if not path.exists():
        write_text(path, sealed(handout))
