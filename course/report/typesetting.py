"""Markdown as HTML that needs no network and no script. A student's HTML stays text."""

import html
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .pictures import placed

ALIGNED = re.compile(r"(\\(?:begin|end)\{)(?:aligned|gathered|eqnarray\*?)\}")
BRACKETS = re.compile(r"\\\((.+?)\\\)|\\\[(.+?)\\\]", re.DOTALL)
ARG = re.compile(r"\\arg *\\?(min|max|)(?![a-z])")


@lru_cache(maxsize=4096)
def _mathematics(latex: str, is_display: bool) -> str:
    try:
        known = ALIGNED.sub(r"\1align*}", latex)
        known = ARG.sub(r"\\operatorname{arg\1}", known)
        root = convert_to_element(known, display="block" if is_display else "inline")
    except Exception:  # the converter has no one class for LaTeX that it cannot read
        return f"<code>{html.escape(latex)}</code>"
    # Its own serialiser would let \text{<b>} and \href through as markup.
    for element in root.iter():
        element.text = element.text and html.unescape(element.text)
        for name in ("href", "style", "class", "xmlns"):
            element.attrib.pop(name, None)
    return tostring(root, encoding="unicode", short_empty_elements=False)


def _dollars(latex: str, options: dict[str, Any]) -> str:
    return _mathematics(latex, options["display_mode"])


def _brackets(state: Any, silent: bool) -> bool:
    """The page's preview typesets these, so a student may well have used them."""
    if found := BRACKETS.match(state.src, state.pos, state.posMax):
        if not silent:
            kind = "math_inline" if found[1] else "math_inline_double"
            state.push(kind, "math", 0).content = found[1] or found[2]
        state.pos = found.end()
    return bool(found)


def _image(_: object, tokens: Any, index: int, __: object, env: dict[str, str]) -> str:
    source = env.get(tokens[index].attrs["src"], tokens[index].attrs["src"])
    tag = f'<img src="{html.escape(source)}" alt="A picture">'
    return tag if source.startswith("data:") else ""


MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
MARKDOWN.use(
    dollarmath_plugin, double_inline=True, allow_labels=False, renderer=_dollars
)
MARKDOWN.use(amsmath_plugin, renderer=lambda latex: _mathematics(latex, True))
MARKDOWN.inline.ruler.before("escape", "brackets", _brackets)
MARKDOWN.add_render_rule("image", _image)
PLAIN = MarkdownIt("zero").use(
    dollarmath_plugin, allow_space=False, allow_digits=False, renderer=_dollars
)


def markdown(text: str, pictures: Mapping[str, str] | None = None) -> Markup:
    """`pictures` are data URLs by name, which are too long to be parsed quickly."""
    known = pictures or {}
    short = {name: f"picture-{position}" for position, name in enumerate(known)}
    addresses = {short[name]: url for name, url in known.items()}
    return Markup(MARKDOWN.render(placed(text, short, str), addresses))


def with_mathematics(text: str) -> Markup:
    """Plain text, but for what stands between dollar signs."""
    return Markup(PLAIN.renderInline(text))
