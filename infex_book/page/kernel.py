"""Runs one cell for the page's worker, after the earlier cells that bear on it.

Every run starts from an empty namespace, so its output depends on the code in the
page and not on what was run before.
"""

import json
import warnings
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from typing import Any

from infex_lite.charts.marks import Chart
from infex_lite.charts.summaries import regret_panel
from infex_lite.comparison import Comparison
from infex_lite.studies import progress

from ..display import outputs
from .checking import Checking
from .dependencies import needed
from .files import offering_files
from .reading import CHECK, OWN
from .run import THIS_CELL, Run, opening
from .screen import PageScreen
from .sparing import is_precaution

EXPERIMENT = "work-"  # an exercise's study is slow, so it is run again only if used


def _plot(comparison: Comparison) -> None:
    outputs.still(
        Chart([regret_panel(comparison)]),
        caption="Mean regret, with bands of two standard errors.",
        alt=f"Mean regret against the round, for {', '.join(map(str, comparison))}.",
    )


def run_cell(request: str, send: Callable[[str], object]) -> None:
    """docs/page.md describes the request, and the messages that answer it."""
    asked: dict[str, Any] = json.loads(request)
    cells, checks = asked["cells"], asked["checks"]
    place = [cell["id"] for cell in cells].index(asked["target"])
    source = cells[place]["source"]
    screen = PageScreen(send)
    outputs.screen = screen
    progress.listener = screen.progress
    Comparison.plot = _plot  # type: ignore[assignment, method-assign]

    def warn(message: Warning | str, category: type, *_: Any) -> None:
        screen.write(f"{category.__name__}: {message}\n")

    with redirect_stdout(screen), redirect_stderr(screen), warnings.catch_warnings():
        warnings.showwarning = warn  # type: ignore[assignment]
        run = Run(screen)
        if cells[place]["role"] == CHECK:
            Checking(run, cells, place + 1).check([source])
        elif checks and asked["isHandout"]:
            Checking(run, cells, place + 1).check(checks)
        else:
            above = [cell for cell in cells[:place] if cell["role"] != CHECK]
            own = [
                cell["id"]
                for cell in above
                if (cell["isOwn"] and not cell["id"].startswith(EXPERIMENT))
                or (asked["isHandout"] and cell["role"] == OWN)
            ]
            earlier = {cell["id"]: cell["source"] for cell in above}
            if _prepare(run, "\n".join([source, *checks]), earlier, own):
                _run(run, source, checks)
        screen.flush()


def _prepare(run: Run, source: str, earlier: dict[str, str], own: list[str]) -> bool:
    """Run the earlier cells, and say whether those that `source` needs all ran."""
    essential = needed(source, earlier)
    used = needed(source, earlier, carried=True)
    for cell in needed(source, earlier, own, carried=True):
        name = f"the earlier cell that {opening(earlier[cell])}"
        run.screen.post("preparing", text=f"Running {name}…")
        is_precaution.set(cell not in used)
        with run.muted():
            error = run.cell(earlier[cell], name)
        is_precaution.set(False)
        if error and cell in essential:
            run.report(error)
            return False
        if error:
            text = f"T{name[1:]} stopped early, with {type(error).__name__}."
            run.screen.post("notice", text=text)
    return True


def _run(run: Run, source: str, checks: list[str]) -> None:
    run.screen.post("started")
    with offering_files(run.screen):
        if error := run.cell(source, THIS_CELL):
            run.report(error)
            return
    for check in checks:
        if error := run.cell(check, "the check"):
            run.report(error, is_check=True)
