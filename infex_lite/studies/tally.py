"""Add up what happens in a batch of runs."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

import numpy as np

from ..parts.arrays import Array, Index
from ..parts.offer import Offer
from ..result import CHECKPOINTS, Result
from .progress import Advance

ROUNDS_HELD = 256  # totals are added up this many rounds at a time


class Stopwatch:
    """Adds up the time spent inside `with`."""

    def __init__(self, timer: Callable[[], float] | None = None):
        self.timer, self.seconds = timer or perf_counter, 0.0

    def __enter__(self) -> None:
        self._started = self.timer()

    def __exit__(self, *failure: object) -> None:
        self.seconds += self.timer() - self._started


class Tally:
    """Keeps running totals at the checkpoints only, whatever the horizon."""

    def __init__(self, horizon: int, runs: int, n_arms: int, advance: Advance):
        self.horizon, self.advance, self.watch = horizon, advance, Stopwatch()
        parts = np.arange(1, CHECKPOINTS + 1, dtype=np.int64)
        self.rounds = np.unique(-(-parts * horizon // CHECKPOINTS))
        # Regret, base regret, explorations and overruled rounds.
        self.totals = np.zeros((4, runs))
        self.recorded = np.empty((4, runs, len(self.rounds)))
        self.pulls = np.zeros((runs, n_arms), np.int64)
        self.held = [np.zeros((ROUNDS_HELD, runs), k) for k in (int, float, bool, bool)]
        self.counts_pulls = self.knows_overruled = True

    def add(self, player: Any, played: tuple[int, Offer, Index, Array, Array]) -> None:
        t, offer, choice, _, regret = played
        choices, regrets, exploring, overruled = self.held
        row = (t - 1) % ROUNDS_HELD
        choices[row], regrets[row], exploring[row] = choice, regret, player.exploring
        if (overrules := player.overrules(offer.arms, choice)) is None:
            self.knows_overruled = False
        else:
            overruled[row] = overrules
        self.counts_pulls &= not offer.is_new
        if row + 1 == ROUNDS_HELD or t == self.horizon:
            self._add_up(t - row - 1, row + 1)

    def verdicts(self, t: int) -> tuple[Any, Any]:
        """Whether each run explored in round t, and if known, overruled."""
        exploring, overruled = (
            np.array(a[(t - 1) % ROUNDS_HELD]) for a in self.held[2:]
        )
        return exploring, overruled if self.knows_overruled else None

    def _add_up(self, done: int, length: int) -> None:
        choice, regret, exploring, overruled = (rows[:length] for rows in self.held)
        running = np.stack([regret, regret * exploring, exploring, overruled], axis=1)
        running.cumsum(axis=0, out=running)
        due = (done < self.rounds) & (self.rounds <= done + length)
        reached = self.totals + running[self.rounds[due] - done - 1]
        self.recorded[..., due] = np.moveaxis(reached, 0, -1)
        self.totals += running[-1]
        first = np.arange(0, self.pulls.size, self.pulls.shape[1])  # flat is faster
        np.add.at(self.pulls.reshape(-1), (first + choice).ravel(), 1)
        self.advance(len(first) * length / self.horizon)

    def result(self, player: Any) -> Result:
        regret, base_regret, explorations, overruled = self.recorded
        return Result(
            self.rounds,
            regret,
            base_regret,
            explorations.astype(np.int64),
            pulls=self.pulls if self.counts_pulls else None,
            seconds=np.full(len(regret), self.watch.seconds / len(regret)),
            overruled=overruled.astype(np.int64) if self.knows_overruled else None,
            explorations_known=getattr(player, "says_when_exploring", True),
        )
