"""Read a student's files as notebooks, whatever their editor did to them."""

import base64
import json
import re
from dataclasses import dataclass
from typing import Any

from .archives import File, Unreadable

MOST_NOTEBOOKS = 200  # for each student
PICTURES = ("image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml")
# One stray key press turns an answer cell into Markdown.
OPENS_LIKE_CODE = re.compile(r"\s*(def \w+\(|class \w+[:(])")


@dataclass(frozen=True)
class Cell:
    is_code: bool
    source: str
    id: str
    has_metadata: bool
    attachments: dict[str, Any]
    printed: str
    plots: list[str]  # as data URLs
    ran_cleanly: bool  # on the student's own machine


@dataclass(frozen=True)
class Notebook:
    name: str
    own_name: str
    cells: list[Cell]
    kernel: str
    seal: str  # of the handout that it began as
    python: tuple[int, ...]  # the version that last ran it, if it says


def read_notebooks(files: list[File]) -> tuple[list[Notebook], list[str]]:
    """The notebooks among a student's files, and what was wrong with the others."""
    likely = [file for file in files if file.is_notebook] or files
    if len(likely) > MOST_NOTEBOOKS:
        return [], [f"{len(likely)} files is over the limit of {MOST_NOTEBOOKS}."]
    notebooks, problems = [], []
    for file in likely:
        try:
            notebooks.append(_read(file))
        except Unreadable as reason:
            problems.append(f"{file.name} {reason}.")
    return notebooks, problems


def _read(file: File) -> Notebook:
    try:
        content = json.loads(file.read())
    except (ValueError, RecursionError) as error:
        raise Unreadable("is not a notebook, or is cut short") from error
    # Not nbformat.read: it refuses damage that need cost the student nothing.
    try:
        cells = [_cell(cell) for cell in content["cells"]]
    except (KeyError, TypeError) as error:
        raise Unreadable("is JSON, but does not hold a notebook's cells") from error
    metadata = _section(content, "metadata")
    version = str(_section(metadata, "language_info").get("version"))
    return Notebook(
        file.name,
        file.own_name,
        cells,
        kernel=str(_section(metadata, "kernelspec").get("name", "")),
        seal=str(metadata.get("edition") or metadata.get("released", "")),
        python=tuple(map(int, re.findall(r"[0-9]{1,3}", version)[:2])),
    )


def _cell(cell: dict[str, Any]) -> Cell:
    source = "".join(cell["source"]).replace("\r\n", "\n")
    grade_id = _section(cell, "metadata", "nbgrader").get("grade_id")
    saved = cell.get("outputs")
    outputs = list(map(_section, saved)) if isinstance(saved, list) else []
    plots = (data_url(each.get("data")) for each in outputs)
    return Cell(
        is_code={"code": True, "markdown": False, "raw": False}[cell["cell_type"]]
        or bool(OPENS_LIKE_CODE.match(source)),
        source=source.encode(errors="replace").decode().strip("\n"),
        id=str(grade_id or cell.get("id", "")),
        has_metadata=bool(grade_id),
        attachments=_section(cell, "attachments"),
        printed="".join(_joined(each.get("text")) for each in outputs),
        plots=list(filter(None, plots)),
        ran_cleanly=bool(cell.get("execution_count"))
        and not any(each.get("output_type") == "error" for each in outputs),
    )


def data_url(bundle: object) -> str:
    """For an attachment or an output, if it is a picture."""
    for kind in PICTURES:
        if isinstance(bundle, dict) and (content := _joined(bundle.get(kind))):
            if content.lstrip().startswith("<"):
                content = base64.b64encode(content.encode(errors="replace")).decode()
            return f"data:{kind};base64,{''.join(content.split())}"
    return ""


def _joined(text: object) -> str:
    """A notebook holds text as one string or as a list of lines."""
    return "".join(map(str, text)) if isinstance(text, list) else str(text or "")


def _section(content: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        content = content.get(key) if isinstance(content, dict) else None
    return content if isinstance(content, dict) else {}
