"""Judge a rule by a log that another rule wrote."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..checks import validation as valid
from .betting import lower_bound
from .logs import Log, same_rows
from .rules import check_overlap, read_rule
from .scoring import Scoring


@dataclass(frozen=True, repr=False)
class Verdict:
    """What `evaluate` returns.

    Attributes:
        value: The rule's estimated mean reward, less that of `against` if given.
        interval: (low, high). Only a `low` above 0 shows a gain over `against`.
        effective_rows: How many equally weighted rows the log is worth for this.
        level: The share of logs in which the interval is to hold the truth.
        overlap: False if the log seems to lack some of the rule's choices. The
            interval then allows them any outcome, and `value` speaks for the rest.
    """

    value: float
    interval: tuple[float, float]
    effective_rows: float
    level: float
    overlap: bool = True

    def __repr__(self) -> str:
        lack = "" if self.overlap else "; the log lacks some of the rule's choices"
        return (
            f"<Verdict: {in_words(self.value, self.interval, self.level)}, from "
            f"{self.effective_rows:,.0f} effective rows{lack}>"
        )


def in_words(value: float, interval: tuple[float, float], level: float) -> str:
    """With digits enough to tell the ends of the interval apart."""
    low, high = interval
    size = abs(value) / (high - low) if low <= value < high else 0
    digits = 3 + int(math.log10(max(size, 1)))
    value, low, high = (float(f"{x:.{digits}g}") for x in (value, low, high))
    return f"{value:,.15g}, {100 * level:g}% interval {low:,.15g} to {high:,.15g}"


def evaluate(
    rule: ArrayLike,
    actions: ArrayLike,
    rewards: ArrayLike,
    chances: ArrayLike,
    features: ArrayLike | None = None,
    against: ArrayLike | None = None,
    level: float = 0.95,
) -> Verdict:
    """Estimate what a rule would have earned, from a log with known chances.

    The rule must not have been chosen by looking at these rows' actions or outcomes.

    Args:
        rule: What it would have done: one action for all rows, an action for each
            row, or chances of shape (n, K). Their columns go by name in a DataFrame,
            and otherwise follow the sorted actions.
        actions: What was done in each row, as numbers or text, in order of time.
        rewards: What came of it: numbers in any units, or yes and no.
        chances: The chance that each row's action had, or one chance for all rows.
        features: What was known before each action, of shape (n, p). A linear model
            of the other rows then narrows the interval, if it predicts well.
        against: A second rule, to subtract. Pass `actions` for what was done.
        level: The share of logs in which the interval is to hold the truth.

    Returns:
        A `Verdict`.

    Raises:
        ValueError: If the log has no overlap with the rule, if its chances do not
            fit it, or if its actions were assigned in groups.
    """
    log = Log(actions, rewards, chances, features)
    same_rows(actions=actions, rule=rule, against=against)
    log.check_chances()
    return judge(log, rule, against, level)


def judge(log: Log, rule: Any, against: Any = None, level: float = 0.95) -> Verdict:
    """`evaluate`, for a log that is already read and checked."""
    level = valid.real_number("level", level, least=0.5, most=1 - 1e-9)
    first = read_rule("rule", rule, log)
    second = {} if against is None else read_rule("against", against, log)
    for each in filter(None, (first, second)):
        check_overlap(each, log)
    own = (first is None) - (second is None)
    scoring = Scoring(log, first or {}, second or {}, own)
    scores = scoring.best()
    overlap = scoring.has_overlap(level)

    worst, best = scoring.range
    low, high = (worst, best) if against is None else (worst - best, best - worst)
    value = float(np.clip(scores.values.mean(), low, high))
    if math.isfinite(worst):
        trusted = [scores] if overlap else []
        for way in [scoring.cautious(worst, best), *trusted]:
            low = max(low, lower_bound(way.values, way.floor, level))
        for way in [scoring.cautious(best, worst), *trusted]:
            high = min(high, -lower_bound(-way.values, -way.ceiling, level))
    interval = float(min(low, value)), float(max(high, value))
    return Verdict(value, interval, scoring.effective_rows(), level, overlap)
