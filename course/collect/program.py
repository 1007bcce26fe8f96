"""A student's notebook as the reading that the page's Check also makes of it."""

import builtins
import re
import threading
import warnings
from collections.abc import Iterator

from infex_book.page.magics import WRAPPERS, plain_python
from infex_book.page.reading import CHECK, GIVEN, OWN, Placed, Reading
from infex_book.page.statements import NOT_PYTHON, statements

from ..assignment import Assignment
from ..editions import Edition
from .notebooks import Cell

PARSING = threading.Lock()  # warning filters are shared between threads


class Program:
    """The code that the student wrote, wherever in the notebook it ended up.

    The page knows a given cell by its metadata. Here it is known by its statements.

    Attributes:
        needed: The positions of the statements that the answers may depend on.
        unparsed: For each cell that is not Python, its source and the error.
        magical: The source of each cell with a magic that is left out.
    """

    def __init__(
        self, cells: list[tuple[Cell, str]], edition: Edition, assignment: Assignment
    ):
        self.unparsed: list[tuple[str, str]] = []
        self.magical: list[str] = []
        with PARSING, warnings.catch_warnings(action="ignore"):
            self.reading = Reading(self._placed(cells, edition, assignment))
        self.needed = self.reading.behind(assignment.names)

    def _placed(
        self, cells: list[tuple[Cell, str]], edition: Edition, assignment: Assignment
    ) -> Iterator[Placed]:
        checks = {check.id for each in assignment.questions for check in each.checks}
        released = edition.handout.cells
        given = {c.id: _codes(c.source) for c in released if c.cell_type == "code"}
        blanks = {code for answer in edition.prompts for code in given.pop(answer, [])}
        for position, (cell, origin) in enumerate(cells, 1):
            source, file = cell.source * cell.is_code, f"cell {position}"
            try:
                found = statements(source, file)
            except NOT_PYTHON as error:
                self.unparsed.append((source, f"{type(error).__name__}: {error}"))
                continue
            if set(plain_python(source, file)[1]).difference(WRAPPERS):
                self.magical.append(source)
            codes = [each.code for each in found]
            origin = next((each for each in given if given[each] == codes), origin)
            for each in found:
                if each.code in given.get(origin, []):
                    yield Placed(each, position, CHECK if origin in checks else GIVEN)
                elif each.code not in blanks or not each.defines:
                    yield Placed(each, position, GIVEN if each.code in blanks else OWN)

    def unbound(self, names: list[str]) -> set[str]:
        """What these names need, themselves included, and no statement provides."""
        bound = (each.statement.sets for each in self.reading.placed)
        return self.reading.used_by(names).difference(dir(builtins), *bound)


def _codes(source: str) -> list[str]:
    return [each.code for each in statements(source)]


def defines(source: str, name: str) -> bool:
    """Judged from the text, since the code may not parse."""
    return bool(re.search(rf"^[ \t]*(def|class) +{name}\b", source, re.MULTILINE))


def binds(source: str, name: str) -> bool:
    """Like `defines`, but for imports and assignments too, and anywhere in a line."""
    ways = rf"\b(def|class|type) +{name}\b|\bimport .*\b{name}\b|\b{name} *=(?!=)"
    return bool(re.search(ways, source))
