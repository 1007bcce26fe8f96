"""A score for each row: a prediction, plus the weighted error of that prediction."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..parts.arrays import Array
from .betting import lower_bound, outcome_range
from .logs import Log
from .rules import Rule, agreement


class Scores(NamedTuple):
    values: Array
    floor: float  # what a score could have been, had another action been drawn
    ceiling: float


class Scoring:
    """For one rule's reward, less another's, plus `own` times the logged reward."""

    def __init__(self, log: Log, first: Rule, second: Rule, own: int):
        self.log, self.first, self.second, self.own = log, first, second, own
        self.range = outcome_range(log.rewards)
        taken = agreement(first, log) - agreement(second, log)
        self.weights = taken / log.chances
        self.plus, self.minus, untaken = np.zeros((3, len(taken)))
        for action, share in self._shares():
            self.plus += share.clip(min=0)
            self.minus -= share.clip(max=0)
            untaken = np.maximum(untaken, abs(share) * (log.actions != action))
        # The log gives no chance for an action not taken: let those share what is left.
        left = (1 - log.chances).clip(1e-12) / max(len(log.names) - 1, 1)
        at_rarest = max(untaken.max(), abs(taken).max()) / log.chances.min()
        self.heaviest = float(max((untaken / left).max(), at_rarest))

    def _shares(self) -> Iterator[tuple[int, Array]]:
        for action in sorted(self.first.keys() | self.second.keys()):
            plus, minus = self.first.get(action, 0), self.second.get(action, 0)
            yield action, np.subtract(plus, minus, dtype=float)

    def effective_rows(self) -> float:
        sizes = abs(self.weights)
        return float(sizes.sum() ** 2 / (sizes @ sizes) if sizes.any() else len(sizes))

    def has_overlap(self, level: float) -> bool:
        """Unless the weights fall short of what is due, by more than luck explains."""
        if abs(self.log.fixed_total() - 1) < 0.02:
            return True
        shortfall = self.plus + self.minus - abs(self.weights)
        is_short = lower_bound(shortfall, -self.heaviest, level) > 1e-9
        return self.heaviest < 1e9 and not is_short

    def best(self) -> Scores:
        """By each side's weighted mean, or by a model if its scores vary less."""
        means = [
            float(np.average(self.log.rewards, weights=side if side.any() else None))
            for side in (self.weights.clip(min=0), -self.weights.clip(max=0))
        ]
        worst, best = self.range
        error = max(best - min(means), max(means) - worst)
        ways = [self._scores(*self._constants(*means), error)]
        if self.log.features.size:
            predicted, logged = self._ridge()
            misses = (self.log.rewards - logged)[self.weights != 0]
            error = best - worst
            if misses.size and not np.isin(self.log.rewards, self.range).all():
                error = min(error, max(map(abs, outcome_range(misses))))
            ways.append(self._scores(predicted, logged, error))
        return min(ways, key=lambda way: way.values.var())

    def cautious(self, if_plus: float, if_minus: float) -> Scores:
        """Predict an extreme. Then, on one side, no weight can move a score."""
        predicted, logged = self._constants(if_plus, if_minus)
        # Weights that by luck add up to more than is due must not narrow the interval.
        for side, due in (
            (self.weights > 0, self.plus),
            (self.weights < 0, self.minus),
        ):
            if (total := abs(self.weights[side].sum())) > due.sum():
                errors = self.log.rewards - logged
                logged[side] += (1 - due.sum() / total) * errors[side]
        return self._scores(predicted, logged, largest_error=0)

    def _scores(self, predicted: Array, logged: Array, largest_error: float) -> Scores:
        rewards, reach = self.log.rewards, self.heaviest * largest_error
        values = predicted + self.weights * (rewards - logged) + self.own * rewards
        least, most = sorted(self.own * end for end in self.range)
        floor, ceiling = predicted.min() + least, predicted.max() + most
        return Scores(values, float(floor - reach), float(ceiling + reach))

    def _constants(self, if_plus: float, if_minus: float) -> tuple[Array, Array]:
        """What is predicted for the rules, and for the logged action."""
        predicted = if_plus * self.plus - if_minus * self.minus
        return predicted, np.where(self.weights > 0, if_plus, float(if_minus))

    def _ridge(self) -> tuple[Array, Array]:
        """The same from a model for each action, never fitted to the row at hand."""
        features, rewards = self.log.features, self.log.rewards
        spread, centre = features.std(axis=0), rewards.mean()
        x = (features - features.mean(axis=0)) / np.where(spread, spread, 1)
        x = np.column_stack([x, np.full(len(x), 10)])  # an intercept, hardly shrunk
        predicted, logged = np.zeros((2, len(x)))
        for action, share in self._shares():
            rows = self.log.actions == action
            seen, y = x[rows], rewards[rows] - centre
            solved = np.linalg.solve(seen.T @ seen + np.eye(x.shape[1]), seen.T)
            guess = x @ (solved @ y)
            guess[rows] = y - (y - guess[rows]) / (1 - np.vecdot(seen, solved.T))
            guess = (guess + centre).clip(rewards.min(), rewards.max())
            predicted += share * guess
            logged[rows] = guess[rows]
        return predicted, logged
