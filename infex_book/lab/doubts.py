"""What a file can leave unsaid that would turn its verdict round."""

import math
from collections.abc import Iterable

import numpy as np

from .cells import MISSING, Array, Codes, Question
from .table import Refusal

NINES = [10**digits - 1 for digits in range(2, 10)]
SURPRISE = math.log(1e6)  # a sound file is doubted once in a million


def without_codes(values: Array, name: str, nines: str | None) -> Array:
    """A number such as 999 or −99, far from all the others, often means "missing"."""
    is_code = np.isin(abs(values), NINES)
    others = np.unique(values[~is_code & ~np.isnan(values)])
    if len(others) < 2:
        return values
    room = np.ptp(others)
    is_code &= (values < others[0] - room) | (values > others[-1] + room)
    # One may be a long tail's luck, and the intervals allow for a lone extreme.
    if is_code.sum() > 1 and nines not in ("number", "missing"):
        words = f"What is {values[is_code][0]:.0f}, under “{name}”?"
        answers = {"number": "A real outcome", "missing": "A code for missing"}
        raise Question(words, "nines", answers)
    return np.where(is_code & (nines == "missing"), np.nan, values)


def with_blanks_read(
    values: Array, actions: Codes, name: str, blank: str | None
) -> Array:
    """A shop leaves revenue empty when nothing is bought, and those rows count."""
    is_blank = np.isnan(values)
    if blank in ("zero", "unknown"):
        return np.where(is_blank & (blank == "zero"), 0, values)
    rows = np.bincount(actions[actions >= 0])
    blanks = np.bincount(actions[actions >= 0], is_blank[actions >= 0])
    share = blanks.sum() / max(rows.sum(), 1)
    if not 0.01 < share < 1 or blanks.sum() < 10:
        return values
    chi_squared = np.sum((blanks - share * rows) ** 2 / rows) / (share * (1 - share))
    is_uneven = chi_squared > (math.sqrt(len(rows) - 1) + math.sqrt(2 * SURPRISE)) ** 2
    if is_uneven or (share > 0.2 and 0 not in values):
        words = f"“{name}” has no value in {share:.0%} of rows"
        words += ", and more often for some actions" * bool(is_uneven)
        answers = {"zero": "0, or no", "unknown": "Unknown, whatever the outcome was"}
        raise Question(f"{words}. What does that mean?", "blank", answers)
    return values


def refuse_groups(
    name: str, cells: Iterable[str], actions: Codes, chances: Array
) -> None:
    """If each user keeps one action, a user's many rows are not separate evidence."""
    groups: dict[str, list[int]] = {}
    for row, cell in enumerate(cells):
        if cell.casefold() not in MISSING:
            groups.setdefault(cell, []).append(row)
            if actions[groups[cell][0]] != actions[row]:
                return
    repeats = [row for rows in groups.values() for row in rows[1:]]
    if len(repeats) < len(actions) / 10 or -np.log(chances[repeats]).sum() < SURPRISE:
        return
    # A value that most of an action's rows have, as a price does, only describes it.
    counts = np.bincount(actions)
    if all(2 * len(rows) < counts[actions[rows[0]]] for rows in groups.values()):
        raise Refusal(
            f"Rows with the same “{name}” always have the same action, so these "
            f"are {len(groups):,} experiments and not {len(actions):,}. Give one row "
            "for each, with its total or average outcome. If each row was drawn by "
            "itself, and that column only follows from the action, delete the column."
        )
