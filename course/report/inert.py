"""Students' text for a notebook's Markdown cell, where it must not act as markup."""

import re
import string
from collections.abc import Mapping

from nbformat import v4

from ..assignment import KERNEL
from .pictures import placed

# Where a character of no width disarms what follows.
OPENERS = re.compile(
    r"""^[ \t>*+0-9.)-]*(?=[#%])    # a heading, or a comment in MyST
    | ^[ \t>]*(?=(?:-+|=+)[ \t]*$)  # the line under a heading
    | (?:```|~~~|:::)[ \t]*(?=\{)   # a directive in MyST
    | \{(?=\s*eval) | \}(?=`)       # a role, such as eval, which runs in the kernel
    | !(?=\[)                       # a picture from elsewhere
    """,
    re.VERBOSE | re.MULTILINE,
)


def inert(text: str, pictures: Mapping[str, str] | None = None) -> str:
    """Mathematics, lists and code still show. `pictures` are addresses by name."""
    return placed(text.replace("\r", "\n"), pictures or {}, _disarmed)


def _disarmed(text: str) -> str:
    # In a formula a space after < changes nothing, and elsewhere little.
    text = re.sub(r"<(?=[A-Za-z/!?])", "< ", text)
    return OPENERS.sub("\\g<0>\N{ZERO WIDTH SPACE}", text)


def plain(text: str) -> str:
    """As it stands, on one line."""
    special = set(string.punctuation) - set("-.,()") | {"\n", "\r"}
    return "".join(f"&#{ord(each)};" if each in special else each for each in text)


def notebook_of(sources: list[str]) -> str:
    """The file of a notebook with these Markdown cells, less the empty ones."""
    texts = enumerate(filter(None, map(str.strip, sources)))
    cells = [v4.new_markdown_cell(text, id=f"cell-{n}") for n, text in texts]
    notebook = v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})
    return v4.writes(notebook) + "\n"
