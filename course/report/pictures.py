"""An answer's pictures, whether pasted into the notebook or handed in beside it."""

import base64
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.parse import unquote

from ..collect.attachments import keep
from ..collect.notebooks import data_url
from ..results import Answer, Attached

KINDS = {".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif"}
KINDS |= {".webp": "webp", ".svg": "svg+xml"}
IMAGE = re.compile(r"!\[[^\]]{0,500}\]\(<?((?:[^()<>\n]++|\([^()\n]*\))*+)>?\)")
IMAGE_TAG = re.compile(r"""<img\b[^>]*?\bsrc=["']([^"'<>]+)["'][^>]*>""", re.IGNORECASE)
DATA_URL = re.compile(r"data:image/(png|jpeg|gif|webp|svg)[+a-z]*;base64,([\w+/=]+)")
LARGEST_RETURNED = 10**6  # bytes; feedback only names a larger file of the student's
TEXTS = (".txt", ".md", ".tex", ".py", ".html")
LONGEST_TEXT = 20_000  # bytes; the marker gets only a link to a longer one


def pictures(answer: Answer, folder: Path, linked: bool = False) -> dict[str, str]:
    """Addresses by name. A file is a data URL, or if `linked` a path from the marks."""
    found = {name: data_url(each) for name, each in answer.attachments.items()}
    for file in answer.files:
        path, name = folder / file.stored, file.name
        if path.suffix in KINDS and path.is_file():
            while name in found:
                name = f"next-{name}"
            if linked:
                found[name] = f"{folder.name}/{file.stored}"
            elif path.stat().st_size <= LARGEST_RETURNED:
                content = base64.b64encode(path.read_bytes()).decode()
                found[name] = f"data:image/{KINDS[path.suffix]};base64,{content}"
    return {name: address for name, address in found.items() if address}


def placed(text: str, known: Mapping[str, str], escape: Callable[[str], str]) -> str:
    """Markdown that shows each known or pasted picture, and none from elsewhere."""
    shown, parts = set(), []
    for position, part in enumerate(IMAGE.split(IMAGE_TAG.sub(r"![](<\1>)", text))):
        name = unquote(part).removeprefix("attachment:").rpartition("/")[2]
        if position % 2 == 0:
            parts.append(escape(part))
        elif name in known or re.fullmatch(r"data:image/[\w+;,/=]+", part):
            parts.append(f"![A picture]({known.get(name, part)})")
            shown.add(name)
        else:
            parts.append(escape(f"*(The picture {name[:80]} is not shown here.)*"))
    # Before the text, which may end in a fence that is never closed.
    rest = [f"![A picture]({url})\n\n" for n, url in known.items() if n not in shown]
    return "".join(rest + parts)


def filed(markdown: str, folder: Path) -> str:
    """With each data URL's picture moved into the folder, and linked to."""

    def link(match: re.Match[str]) -> str:
        try:
            data = base64.b64decode(match[2])
        except ValueError:
            return ""
        return f"{folder.name}/{keep(data, f'.{match[1]}', folder)}"

    return DATA_URL.sub(link, markdown)


def text_of(file: Attached, folder: Path) -> str:
    """A short file that is best read as plain text, or nothing."""
    path = folder / file.stored
    if path.suffix in TEXTS and path.is_file() and path.stat().st_size < LONGEST_TEXT:
        return path.read_text(encoding="utf-8-sig", errors="replace")
    return ""
