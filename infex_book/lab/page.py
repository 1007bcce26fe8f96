"""Answers the page's requests. The table stays in the worker's memory between them."""

import json
import re
from base64 import b64decode
from collections.abc import Callable
from html import escape
from typing import Any

from infex_lite.studies import progress

from ..display.browser import frame_of
from ..display.markup import figure_html
from ..page.screen import PageScreen
from .cells import Question
from .example import COLUMNS, example
from .findings import WEIGHING
from .log import prepare
from .pictures import Picture
from .race import STUDIES
from .report import Report
from .table import Refusal, Table, parse

# The lists start at columns with these names, in plain view of the reader.
USUAL_NAMES = {
    "action": "action|arm|treatment|variant|item_id",
    "outcome": "outcome|reward|click|converted",
    "chance": "chance|prob(ability)?|propensity(.score)?|pscore",
}
_table: Table


def serve(request: str, send: Callable[[str], object]) -> str:
    """`request` has a `file` to open, or `choices` for a report, or both."""
    global _table
    asked, reply = json.loads(request), dict[str, Any]()
    progress.listener = _as_one_race(PageScreen(send).progress)
    try:
        if file := asked.get("file"):
            name, content = file["name"], file["base64"]
            _table = parse(b64decode(content), name) if name else example()
            reply = _describe(_table) | ({} if name else {"usual": COLUMNS})
        if choices := asked.get("choices"):
            reply = _analyse(_table, choices, asked["plan"], asked["isExample"])
    except Question as question:
        answers = list(question.answers.items())
        reply = {"question": {**vars(question), "answers": answers}}
    except Refusal as refusal:
        reply = {"refusal": str(refusal)}
    return json.dumps(reply)


def _as_one_race(tell: Callable[[str, float], None]) -> Callable[[str, float], None]:
    """Each study counts from 0 to 1, and a bar that restarts says little."""
    finished, before = 0, 0.0

    def listen(label: str, share: float) -> None:
        nonlocal finished, before
        if label != WEIGHING:
            finished, before = finished + (share <= before), share
            label, share = "Simulating what to run next", (finished + share) / STUDIES
        tell(label, share)

    return listen


def _describe(table: Table) -> dict[str, Any]:
    usual = {
        role: name
        for role, pattern in USUAL_NAMES.items()
        for name in reversed(table.columns)
        if re.fullmatch(pattern, name, re.IGNORECASE)
    }
    first_rows = [cells[:3] for cells in table.columns.values()]
    return {
        "name": table.name,
        "rows": len(table.lines),
        "columns": list(table.columns),
        "samples": first_rows,
        "usual": usual,
    }


def _analyse(
    table: Table, choices: dict[str, Any], plan: dict[str, Any], is_example: bool
) -> dict[str, Any]:
    report, frames = Report(prepare(table, **choices), **plan), []

    def leave_room(picture: Picture) -> str:
        frames.append(json.loads(frame_of(picture.chart)))
        return figure_html(
            f'<div class="ix-legend"></div><div role="img" class="ix-panels ix-columns-'
            f'{frames[-1]["columns"]}" aria-label="{escape(picture.alt)}"></div>'
            '<p class="ix-note"></p>',
            picture.caption,
        )

    opening = "lab.example()" if is_example else f"lab.read({table.name!r})"
    lines = "".join(f"    {name}={value!r},\n" for name, value in choices.items())
    cells = {
        "lab-columns": f"table = {opening}\nlog = lab.prepare(\n    table,\n{lines})",
        "lab-report": f"report = lab.Report(log, horizon={plan['horizon']}, "
        f"cap={plan['cap']})\nreport.show()",
    }
    return {"html": report.html(leave_room), "frames": frames, "cells": cells}
