"""A table's columns in their roles: action, outcome, chance and features."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from .cells import Array, Codes, Column, Question, mostly_numbers, plain
from .doubts import refuse_groups, with_blanks_read, without_codes
from .table import Refusal, Table

FEWEST_ROWS = 30
MOST_ACTIONS = 100
MOST_CATEGORIES = 12  # of one feature; the rarer ones are pooled
MOST_NUMBERS = 80  # that describe a row, once categories are coded
YES_OR_NO = dict.fromkeys(["yes", "y", "true", "t", "1"], 1.0)
YES_OR_NO |= dict.fromkeys(["no", "n", "false", "f", "0"], 0.0)


@dataclass(repr=False)
class Log:
    """The rows that can be used, as the library takes them."""

    file: str
    names: list[str]
    actions: Codes  # places in `names`
    outcomes: Array
    sign: int  # −1 if lower outcomes are better
    chances: Array | None  # None if the actions were not randomised
    features: Array  # of shape (n, p), each centred and scaled
    feature_names: list[str]
    feature_columns: list[str]  # from which those came
    measure: str  # what the outcomes are, in words
    left_out: Counter[str]
    notes: list[str]  # on how the file was read

    @property
    def rewards(self) -> Array:
        return self.sign * self.outcomes

    @property
    def is_rate(self) -> bool:
        return bool(np.all((self.outcomes == 0) | (self.outcomes == 1)))


def prepare(
    table: Table,
    action: str,
    outcome: str,
    chance: str | None = None,
    features: Sequence[str] = (),
    *,
    better: str = "higher",
    randomised: str | None = None,
    decimal: str | None = None,
    blank: str | None = None,
    nines: str | None = None,
) -> Log:
    """Say which column is which.

    Args:
        table: From `read`.
        action: The column that says what was done.
        outcome: Numbers, yes or no, or any two words.
        chance: The chance that the row's own action had of being chosen.
        features: Columns that were known before the action was chosen.
        better: "higher", "lower", or the better of an outcome's two words.
        randomised: Needed if there is no `chance`. "yes" if each row's action was
            drawn by lot, with the same odds in every row; otherwise "no".
        decimal: "." or ",". Needed if a column's numbers are all like 1,234.
        blank: What a missing outcome means: "zero", or "unknown" for reasons that
            have nothing to do with it. Needed if there are many, or they fall unevenly.
        nines: "missing" or "number". Needed if an outcome such as −999 stands far out.
    """
    features = [features] if isinstance(features, str) else features
    roles = [action, outcome, *filter(None, [chance]), *features]
    if len(set(roles)) < len(roles):
        raise Refusal(f"“{max(roles, key=roles.count)}” is chosen twice.")
    if not chance and randomised not in ("yes", "no"):
        words = "Was each row's action drawn at random, with the same odds in each row?"
        raise Question(words, "randomised", {"yes": "Yes", "no": "No, or not sure"})
    names, actions = Column(action, table[action], table.lines).categories()
    kept, left_out = actions >= 0, table.left_out.copy()

    def column(name: str) -> Column:
        """Blank in the rows already left out, where a footnote may stand."""
        cells = zip(table[name], kept.tolist(), strict=True)
        return Column(name, [cell * is_kept for cell, is_kept in cells], table.lines)

    left_out[f"with no value under “{action}”"] = int(np.sum(~kept))
    outcomes, measure = _outcomes(column(outcome), better, decimal)
    outcomes = with_blanks_read(outcomes, actions, outcome, blank)
    outcomes = without_codes(outcomes, outcome, nines)
    chances = _chances(column(chance)) if chance else np.ones(len(actions))
    for name, values in ((outcome, outcomes), (chance, chances)):
        left_out[f"with no value under “{name}”"] += int(np.isnan(values[kept]).sum())
        kept &= ~np.isnan(values)
    assigned = np.bincount(actions[actions >= 0])
    present, actions = np.unique(actions[kept], return_inverse=True)
    if len(actions) < FEWEST_ROWS:
        raise Refusal(
            f"A report needs {FEWEST_ROWS} rows with a value in each of "
            f"{roles[: 2 + bool(chance)]}, and the file has {len(actions)}."
        )
    if not 2 <= len(present) <= MOST_ACTIONS:
        raise Refusal(
            f"A report compares 2 to {MOST_ACTIONS} actions, and “{action}” holds "
            f"{len(present):,}."
        )
    if np.ptp(outcomes[kept]) == 0:
        raise Refusal(
            f"“{outcome}” is the same wherever it is filled in, so there is nothing "
            "to compare. If an empty cell means 0 or no, write that in."
        )

    coded, notes = _features([*map(column, features)], kept, decimal)
    counts, known = np.bincount(actions), None
    if chance:
        # An action that lost more of its rows is that much less likely in the rest.
        survival = counts / assigned[present] / (counts.sum() / assigned.sum())
        known = np.minimum(chances[kept] * survival[actions], 1)
        if (odds := fixed_odds(actions, known)) and abs(sum(odds) - 1) < 0.03:
            known /= sum(odds)  # three times 0.33
    elif randomised == "yes":
        known = counts[actions] / len(actions)
        notes.append(
            "The file gives no chances. We were told that the actions were drawn at "
            "random, and took each one's share of the rows as its chance."
        )
    if blank == "zero":
        notes.append(f"We were told that no value under “{outcome}” means 0, or no.")
    for name in table.columns:
        if known is not None and name not in (action, outcome, chance):
            refuse_groups(name, compress(table[name], kept), actions, known)
    return Log(
        table.name,
        [names[place] for place in present],
        actions,
        outcomes[kept],
        -1 if better == "lower" else 1,
        known,
        np.reshape(list(coded.values()), (len(coded), len(actions))).T,
        list(coded),
        list(features),
        measure,
        +left_out,
        notes,
    )


def fixed_odds(actions: Codes, chances: Array) -> list[float]:
    """Each action's chance if it is the same in every row, as in a trial; else []."""
    odds = np.zeros(actions.max() + 1)
    odds[actions] = chances
    return odds.tolist() if np.allclose(odds[actions], chances) else []


def _outcomes(column: Column, better: str, decimal: str | None) -> tuple[Array, str]:
    names, codes = column.categories()
    keys, measure = [plain(name) for name in names], f"“{column.name}”"
    if set(keys) <= set(YES_OR_NO):
        values = np.array([*(YES_OR_NO[key] for key in keys), np.nan])[codes]
    elif mostly_numbers(names):
        values = column.numbers(decimal)
    elif len(names) == 2:
        if plain(better) not in keys:
            words = f"Which value of {measure} is the better one?"
            raise Question(words, "better", {name: name for name in names})
        values = np.where(codes < 0, np.nan, codes == keys.index(plain(better)))
        return values, f"“{column.name}: {better}”"
    else:
        rarest = names[np.bincount(codes[codes >= 0]).argmin()]
        raise column.refusal(
            rarest,
            "An outcome must be a number or one of two words, and this column has "
            f"{len(names):,} different values.",
        )
    if better not in ("higher", "lower"):
        words = f"Which values of {measure} are better?"
        raise Question(words, "better", {"higher": "Higher", "lower": "Lower"})
    return values, measure


def _chances(column: Column) -> Array:
    chances = column.numbers(decimal=".")  # 1.000 is no thousand here
    if len(wrong := np.flatnonzero((chances <= 0) | (chances > 1))):
        raise column.refusal(
            column.cells[wrong[0]],
            "The chance of an action that was taken is above 0 and at most 1. Write "
            "a percentage with its sign, as 25%, and do not round small chances to 0.",
        )
    return chances


def _features(
    columns: list[Column], kept: NDArray[np.bool], decimal: str | None
) -> tuple[dict[str, Array], list[str]]:
    """No row is lost for a missing feature: being missing is a feature too."""
    coded: dict[str, Array] = {}
    notes = []
    for column in columns:
        names, codes = column.categories()
        codes, parts = codes[kept], {}
        if len(names) > MOST_CATEGORIES and mostly_numbers(names):
            values, kind = column.numbers(decimal)[kept], "a number"
            if (codes >= 0).any():  # a few wild values must not flatten the rest
                low, middle, high = np.percentile(values[codes >= 0], [1, 50, 99])
                parts[column.name] = np.nan_to_num(values, nan=middle).clip(low, high)
        else:
            kind = f"{len(names):,} categories"
            kind += ", with the rarer ones pooled" * (len(names) > MOST_CATEGORIES)
            for code, count in Counter(codes.tolist()).most_common(MOST_CATEGORIES):
                if code >= 0 and count >= 10:
                    parts[f"{column.name} = {names[code]}"] = codes == code
        parts[f"{column.name} is missing"] = codes < 0
        parts = {name: x for name, x in parts.items() if x.min() != x.max()}
        coded |= {name: (x - x.mean()) / x.std() for name, x in parts.items()}
        gaps = f", missing in {np.sum(codes < 0):,} rows, which were kept"
        notes.append(
            f"“{column.name}” was read as {kind}{gaps * bool(np.any(codes < 0))}."
            if parts
            else f"“{column.name}” was not used: its values are all alike, or rare."
        )
        if len(coded) > MOST_NUMBERS:
            raise Refusal(
                f"The features come to over {MOST_NUMBERS} numbers and categories. "
                "Choose fewer."
            )
    return coded, notes
