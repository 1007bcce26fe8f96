"""Check on an assignment's page, which reads the notebook as the grader does."""

import builtins
import sys
from itertools import takewhile
from types import FrameType
from typing import Any

from ..exercises.exercise import NOT_STARTED
from .dependencies import seems_to_bind
from .reading import CHECK, LIBRARY, USED_LIBRARY, Namespace, Placed, Reading
from .run import THIS_CELL, Run, opening
from .statements import NOT_PYTHON, execute, statements


class Checking:
    """`cells` and `target` are as in the kernel's request."""

    def __init__(self, run: Run, cells: list[dict[str, Any]], target: int):
        self._run, self._cells, self._target = run, cells, target
        self._setup = next((c["source"] for c in cells if c["id"] == "setup"), "")
        self._files = {
            n: run.file(
                cell["source"],
                THIS_CELL
                if n == target
                else f"the cell that {opening(cell['source'])}",
            )
            for n, cell in enumerate(cells, 1)
        }
        self._unparsed: dict[int, BaseException] = {}
        placed = []
        for n, cell in enumerate(cells, 1):
            try:
                found = statements(cell["source"], self._files[n])
                placed += [Placed(each, n, cell["role"]) for each in found]
            except NOT_PYTHON as error:
                self._unparsed[n] = error
        self._reading = Reading(placed)
        self._student = Namespace(run.names)
        self._used_library = False

    def check(self, checks: list[str]) -> None:
        given: dict[str, Any] = {"__name__": "checks"}
        try:
            for namespace in (given, self._run.names):
                for each in statements(self._setup):
                    execute(each.text, "the setup cell", namespace)
            names = sorted(set().union(*map(_asked_for, checks)) - {*given})
        except Exception as error:  # a loaded notebook's given cells may be damaged
            self._run.report(error)
            return
        faults = self._prepare(names)
        self._run.screen.post("started")
        for fault in faults:
            self._run.report(fault)
        answers = self._student.answers(names)
        if faults and len(answers) < len(names):
            return
        self._point_out_copies(names)
        for check in checks:
            if not self._try(check, given | answers):
                break

    def _prepare(self, names: list[str]) -> list[BaseException]:
        """Run the student's code, and return the errors that bear on the answer."""
        faults: dict[int, BaseException] = {}
        latest = 0
        for position in self._reading.steps(names, self._student.is_bound):
            placed = self._reading.placed[position]
            each, file = placed.statement, self._files[placed.cell]
            if placed.cell != latest:
                latest = placed.cell
                self._run.screen.post("preparing", text=f"Running {file}…")
            faults.pop(position, None)
            try:
                with self._run.muted(placed.cell != self._target):
                    execute(each.text, file, self._run.names, each.line)
                self._student.note(each.defines)
            except BaseException as error:
                faults[position] = error
        behind = self._reading.behind(names)
        used = self._reading.used_by(names)
        missing = {name for name in used if not self._student.is_bound(name)}
        return [
            error
            for n, error in self._unparsed.items()
            if n == self._target
            or missing & seems_to_bind(self._cells[n - 1]["source"])
        ] + [error for position, error in faults.items() if position in behind]

    def _point_out_copies(self, names: list[str]) -> None:
        for name in names:
            found = self._reading.definitions(name)
            if len({self._reading.own[position].code for position in found}) > 1:
                place = self._files[self._reading.placed[found[-1]].cell]
                text = (
                    f"{name} is defined more than once. The last, in {place}, counts."
                )
                self._run.screen.post("notice", text=text)

    def _may_use_library(self) -> bool:
        """Whether the tag is on a cell that these checks follow."""
        cells = self._cells[: self._target]
        while cells and cells[-1]["role"] == CHECK:
            cells.pop()
        own = takewhile(lambda cell: cell["role"] != CHECK, reversed(cells))
        return any("uses-library" in cell.get("tags", []) for cell in own)

    def _try(self, check: str, namespace: dict[str, Any]) -> bool:
        """Run a check, and say whether the next is worth running."""
        file, tracer = self._run.file(check, "the check"), sys.gettrace()
        sys.settrace(tracer if self._may_use_library() else self._refuse_library)
        try:
            execute(check, file, namespace)
        except NotImplementedError:
            self._run.screen.post("error", text=NOT_STARTED)
            return False
        except BaseException as error:
            is_library = self._used_library
            self._run.report(
                AssertionError(USED_LIBRARY) if is_library else error, True
            )
        finally:
            sys.settrace(tracer)
        return not self._used_library

    def _refuse_library(self, frame: FrameType, *_: object) -> None:
        package, _dot, module = str(frame.f_globals.get("__name__")).partition(".")
        is_students = frame.f_back and frame.f_back.f_globals is self._run.names
        # What `print` calls is in `page`, and is allowed.
        is_library = package in LIBRARY and not module.startswith("page.")
        if is_students and is_library and frame.f_code.co_name != "<module>":
            self._used_library = True
            raise SystemExit  # which `except Exception` lets through


def _asked_for(check: str) -> set[str]:
    """The names that a check takes from the notebook."""
    found = statements(check)
    used = set().union(*(each.mentions for each in found))
    return used.difference(dir(builtins), *(each.binds for each in found))
