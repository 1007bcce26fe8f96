"""Recover a student's answers from a notebook, however it has been knocked about."""

import re
from collections import Counter

from nbgrader.utils import is_locked

from ..assignment import KERNEL, Assignment, Question
from ..editions import Edition, heading
from .notebooks import Cell, Notebook
from .program import Program, defines
from .writing import find_writing

SECRET = re.compile(r"BEGIN (SOLUTION|HIDDEN TESTS|MARK SCHEME)")


class Answers:
    """One notebook read as an attempt at one assignment.

    Attributes:
        writing: The answer to each written question, by its id.
        doubts: Where a choice had to be made, and what was chosen.
    """

    def __init__(self, notebook: Notebook, assignment: Assignment):
        self.notebook, self._assignment = notebook, assignment
        self.edition = _closest_edition(notebook, assignment.editions)
        self._released = {cell.id: cell for cell in self.edition.handout.cells}
        self._origins = [self._origin(cell) for cell in notebook.cells]
        cells = list(zip(notebook.cells, self._origins, strict=True))
        self.program = Program(cells, self.edition, assignment)
        self.doubts: list[str] = []
        reading = self.program.reading
        for name in assignment.names:
            if len({s.code for s in reading.own.values() if s.defines == name}) > 1:
                cell = reading.placed[reading.definitions(name)[-1]].cell
                self.doubts.append(
                    f"{name} is defined in more than one way. The one in cell {cell} "
                    "was marked."
                )
        self.writing, misplaced = find_writing(
            cells, assignment, self.edition, self.program
        )
        self.doubts += misplaced

    def text(self, question: Question) -> str:
        """The answer as the student typed it, or nothing if there is none."""
        if question.is_written:
            return self.writing[question.id].text
        reading = self.program.reading
        own = [reading.own[each] for each in sorted(reading.behind(question.names))]
        is_given = any(each.sets & {*question.names} for each in own)
        return "\n\n".join(each.source for each in own) if is_given else ""

    def cells(self, origin: str) -> list[Cell]:
        """The cells that came from this one of the handout."""
        pairs = zip(self.notebook.cells, self._origins, strict=True)
        return [cell for cell, each in pairs if each == origin]

    @property
    def is_from_source(self) -> bool:
        """Whether it holds what release takes out."""
        return any(SECRET.search(cell.source) for cell in self.notebook.cells)

    @property
    def is_intact(self) -> bool:
        """Whether it has the handout's cells, each once, in order and as given."""
        return (
            [*filter(None, self._origins)] == [*self._released]
            and self.notebook.kernel == KERNEL["name"]
            and all(
                cell.has_metadata
                and (
                    not is_locked(given) or cell.source.split() == given.source.split()
                )
                for given in self._released.values()
                for cell in self.cells(given.id)
            )
        )

    @property
    def is_reworded(self) -> bool:
        """Whether a given cell has lost words, and not only gained some."""
        for given in self._released.values():
            # With no metadata and a new first line, it is known by its other lines.
            lines = {line for line in given.source.split("\n") if len(line) > 30}
            copies = self.cells(given.id) or [
                cell for cell in self.cells("") if lines & {*cell.source.split("\n")}
            ]
            words = Counter(given.source.split())
            if is_locked(given) and any(
                words - Counter(c.source.split()) for c in copies
            ):
                return True
        return False

    def is_closer_to(self, editions: list[Edition]) -> bool:
        """Whether one of these, and none of its own, is the handout it began as."""
        rivals = [self.edition, *editions]
        return _closest_edition(self.notebook, rivals).seal != self.edition.seal

    def _origin(self, cell: Cell) -> str:
        """The id of the released cell that this one came from, if any."""
        if cell.id in self._released:
            return cell.id
        for released in self._released.values():
            if _first_line(released.source) == _first_line(cell.source):
                return str(released.id)
        return ""


def resemblance(notebook: Notebook, assignment: Assignment) -> int:
    """How many of the assignment's functions and written questions are here."""
    text = "\n".join(cell.source for cell in notebook.cells)
    titles = {
        heading(prompt)
        for edition in assignment.editions
        for prompt in edition.prompts.values()
    }
    return sum(title in text for title in titles) + sum(
        defines(text, name) for name in assignment.names
    )


def _closest_edition(notebook: Notebook, editions: list[Edition]) -> Edition:
    """Judged by the cells, since editors drop the seal with the other metadata."""
    lines = {each.strip() for c in notebook.cells for each in c.source.split("\n")}
    return max(
        editions,
        key=lambda each: (
            len(each.lines & lines),
            each.seal == notebook.seal,
            -len(each.lines),
        ),
    )


def _first_line(source: str) -> str:
    return source.strip().partition("\n")[0].strip()
