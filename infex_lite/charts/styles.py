"""The book's colours (Okabe and Ito's, which survive colour blindness) and dashes."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Style:
    colour: str
    dash: tuple[float, ...] = ()  # pixels on and off
    symbol: Literal["circle", "ring", "square", "diamond", "triangle", "star"] = (
        "circle"
    )


INK = "#222832"  # replaced by the page's text colour, so that it suits a dark theme
GREY = "#8a8f98"
BLUE, SKY, GREEN = "#0072b2", "#56b4e9", "#009e73"
ORANGE, VERMILION, PURPLE = "#e69f00", "#d55e00", "#cc79a7"
BROWN, VIOLET = "#a6761d", "#8468e0"

DASHED, DOTTED, DASH_DOT, LONG = (6, 4), (2, 3), (8, 3, 2, 3), (12, 4)

PLAIN = Style(INK)
MUTED = Style(GREY)
GUIDE = Style(INK, DOTTED)
RING = Style(INK, symbol="ring")
TRUTH = Style(INK, DASHED, "star")

# A base is dashed, and INFEX over it is solid in a neighbouring colour.
GREEDY = Style(GREY, DOTTED, "square")
LINUCB = Style(SKY, DASHED, "triangle")
LINTS = Style(ORANGE, LONG, "diamond")
INFEX_UCB = Style(BLUE)
INFEX_TS = Style(VERMILION, (14, 2), "star")
OLS = Style(GREEN, DASH_DOT, "ring")
EPSILON = Style(PURPLE, (4, 2), "square")

# The kinds of round into which INFEX's regret is split.
EXPLORATORY_ROUNDS = Style(BROWN, LONG)
GREEDY_ROUNDS = Style(PURPLE, DASH_DOT)
LATE_GREEDY_ROUNDS = Style(GREEN, (4, 2))

_BY_NAME = {
    "INFEX(LinTS": INFEX_TS,
    "INFEX": INFEX_UCB,
    "LinUCB": LINUCB,
    "LinTS": LINTS,
    "Incremental": Style(BROWN, DASH_DOT),
    "Budgeted": Style(BROWN, DASHED, "diamond"),
    "Greedy": GREEDY,
    "OLS": OLS,
    "ε-greedy": EPSILON,
    "Epsilon": EPSILON,
}
_DASHES = ((), DASHED, DOTTED, DASH_DOT, LONG, (4, 2), (8, 3, 2, 3, 2, 3))
_COLOURS = (INK, BROWN, PURPLE, GREEN, VERMILION, ORANGE, SKY, VIOLET, BLUE, GREY)
MOST_OF_ONE_COLOUR = 3  # more curves than this cannot be told apart by dashes


def _family(name: str) -> Style | None:
    return next((s for start, s in _BY_NAME.items() if name.startswith(start)), None)


def styles_for(names: Iterable[str]) -> list[Style]:
    """A policy's own style where its name begins a name.

    A few variants of one policy differ in dash, and many differ in colour too.
    """
    families = [_family(name) for name in names]
    uses = Counter(family.colour for family in set(families) if family)
    styles: list[Style] = []
    for place, style in enumerate(families):
        is_crowded = families.count(style) > MOST_OF_ONE_COLOUR
        if style is None or (is_crowded and style in families[:place]):
            colour = min(_COLOURS, key=lambda colour: uses[colour])
            uses[colour] += 1
            style = Style(colour, _DASHES[place % len(_DASHES)])
        taken = {other.dash for other in styles if other.colour == style.colour}
        dash = next((d for d in (style.dash, *_DASHES) if d not in taken), style.dash)
        styles.append(Style(style.colour, dash, style.symbol))
    return styles
