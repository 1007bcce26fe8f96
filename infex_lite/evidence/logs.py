"""A log of decisions: read it, and refuse it if its chances do not fit it."""

import math
from collections.abc import Iterator
from reprlib import repr as brief
from typing import Any

import numpy as np

from ..checks import rows as data
from ..checks import validation as valid
from ..checks.labels import agreed, column_labels, row_labels
from ..parts.arrays import Array, Index

FALSE_ALARMS = 1e-4  # at most this share of sound logs fails the test of their chances
STAKES = 0.9 / 3.0 ** np.arange(6)


class Log:
    """Checked columns. `actions` are positions in `names`, which is sorted."""

    def __init__(self, actions: Any, rewards: Any, chances: Any, features: Any):
        self.names, self.actions = coded("actions", actions)
        n = len(self.actions)
        self.rewards = data.outcomes("rewards", rewards, n, "actions")
        if chances is None or np.ndim(chances) == 0:
            chances = np.full(n, chances)
        self.chances = data.column("chances", chances, n, "actions")
        if (wrong := np.flatnonzero((self.chances < 1e-12) | (self.chances > 1))).size:
            raise ValueError(
                "chances must be above 0 and at most 1, since each is that of the "
                f"action taken, but row {wrong[0]} has {self.chances[wrong[0]]:g}"
            )
        self.features = np.empty((n, 0))
        if features is not None:
            self.features = data.table("features", features, valid.LARGEST_FEATURE)
            data.same_length("actions", n, "features", len(self.features))
        self.feature_names = column_labels(features) or range(self.features.shape[1])
        same_rows(actions=actions, rewards=rewards, chances=chances, features=features)

    def arms(self, count: int) -> list[Any]:
        """The names of `count` arms in order, though the log may lack some of them."""
        if count == len(self.names):
            return self.names
        numberings = [list(range(first, first + count)) for first in (0, 1)]
        fitting = [arms for arms in numberings if set(self.names) <= set(arms)]
        if len(fitting) != 1:
            raise ValueError(
                f"cannot tell which of {count} arms the log's {len(self.names)} "
                f"actions are: {brief(self.names)}"
            )
        return fitting[0]

    def fixed_total(self) -> float:
        """The sum of the actions' chances if each always had the same, or else NaN."""
        last = np.zeros(len(self.names))
        last[self.actions] = self.chances
        return last.sum() if np.allclose(last[self.actions], self.chances) else math.nan

    def check_chances(self, claim: str = "the chances do not fit the log") -> None:
        """Bet on an action at the odds that the log states. No such bet should pay."""
        k, splits = len(self.names), list(self._splits())
        winnings = np.log1p(np.outer(STAKES / (1 - STAKES), 1 / self.chances))

        def wealth(guesses: Index, rows: Any, size: int) -> Array:
            """Its logarithm, for each bet: `guesses` says which one a row pays."""
            won = np.array([np.bincount(guesses, w, size)[:size] for w in winnings])
            return (won + np.outer(np.log1p(-STAKES), rows)).max(axis=0)

        bets = 1 + k * sum(len(places) for _, places, _ in splits)
        too_rich = math.log(bets * len(STAKES) / FALSE_ALARMS)
        changed = np.diff(self.actions, prepend=-1) != 0
        on_repeats = wealth(changed, len(changed), 1)[0]
        changes_due = 1 - np.sum((np.bincount(self.actions) / len(changed)) ** 2)
        # Real logs repeat themselves a little, which the intervals have room for.
        if changed.mean() < 0.8 * changes_due and on_repeats > too_rich:
            raise ValueError(
                f"the actions come in runs: {1 - changed.mean():.0%} of rows repeat "
                "the one before, which chance cannot explain. If whole groups, such as "
                "villages or days, were assigned together, give one row for each "
                "group. If the rows were sorted, put them back in order of time. If "
                "a policy that learns chose them, give the chances that it used"
            )
        for parts, places, advice in splits:
            sizes = np.bincount(parts, minlength=len(places))
            cells = parts.astype(np.intp) * k + self.actions
            on_each = wealth(cells, sizes.repeat(k), k * len(places))
            if on_each.max() > too_rich:
                part, action = divmod(int(on_each.argmax()), k)
                taken = self.chances[(parts == part) & (self.actions == action)]
                raise ValueError(
                    f"{claim}: action {self.names[action]!r} was taken in "
                    f"{len(taken):,} of the {sizes[part]:,} rows{places[part]}, too "
                    f"often for a chance of about {1 / np.mean(1 / taken):.3g}. "
                    + advice
                )
        if self.fixed_total() > 1.05:
            total = f"{self.fixed_total():.3g}"
            raise ValueError(f"{claim}: those of its {k} actions add up to {total}")

    def _splits(self) -> Iterator[tuple[Index, list[str], str]]:
        """Ways to divide the rows: each row's part, where each part is, and advice."""
        n, own = len(self.actions), "Each row needs the chance of the action it took"
        yield np.zeros(n, np.uint8), [""], own
        if len(self.names) == 2 and math.isnan(self.fixed_total()):
            # This catches a "propensity score" that is always the treatment's chance.
            first = np.where(self.actions, 1 - self.chances, self.chances)
            places = [f" that favour {name!r}" for name in self.names]
            parts = np.digitize(first, [0.4825, 0.5175])  # clear of round numbers
            yield parts, [places[1], " at even odds", places[0]], own
        for name, values in zip(self.feature_names, self.features.T, strict=True):
            low, high = np.quantile(values, [1 / 3, 2 / 3])
            parts = (values > low).astype(np.uint8) + (values >= high)
            words = "low", "middling", "high"
            yield parts, [f" where feature {name!r} is {word}" for word in words], own
        for pieces in (2, 8):
            starts = np.arange(pieces) * n // pieces
            parts = np.searchsorted(starts, np.arange(n), "right") - 1
            advice = "If the rows were sorted, put them back in order of time"
            yield parts, [f" from row {start:,}" for start in starts], advice


def coded(name: str, column: Any) -> tuple[list[Any], Index]:
    """The distinct values of a column, sorted, and each row's position among them."""
    cells = np.asarray(column, None if hasattr(column, "dtype") else object)
    if cells.ndim != 1 or not cells.size:
        fault = (
            f"must have shape (n,), got {cells.shape}" if cells.size else "has no rows"
        )
        raise ValueError(f"{name} {fault}")
    values = cells.tolist()
    distinct = set(values)
    for value in distinct:
        if data.is_missing(value) or not str(value).strip():
            row = next(i for i, cell in enumerate(values) if cell is value)
            raise ValueError(f"{name}, row {row}: the value is missing. Drop the row")
    if len({isinstance(value, str) for value in distinct}) > 1:
        raise TypeError(f"{name} mixes text with numbers: {brief(distinct)}")
    names = sorted(v.item() if isinstance(v, np.generic) else v for v in distinct)
    place = {value: k for k, value in enumerate(names)}
    return names, np.fromiter(map(place.__getitem__, values), np.intp, len(values))


def same_rows(**columns: Any) -> None:
    labels = None
    for name, column in columns.items():
        labels = agreed(row_labels(column), labels, f"the rows of {name}", "the others")
