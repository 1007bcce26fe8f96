"""Let a policy treat a cohort, with outcomes that may be late or lost."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from infex_lite.parts.arrays import Array, Blocks, Index
from infex_lite.policy import Policy
from infex_lite.simulation import begin, play

from .cohort import DOSES, Cohort

LOSSES, RECORDS = 1, 2  # keys of two random streams


@dataclass(frozen=True, eq=False, repr=False)
class Course:
    """What happened to each patient. The first four have shape (runs, patients)."""

    given: Index
    needed: Index
    exploring: Any
    overruled: Any
    features: Array  # of the first run's patients, in the order that it met them
    policy: Policy  # as the runs left it

    @property
    def is_right(self) -> Any:
        return self.given == self.needed

    @property
    def percent_right(self) -> Array:
        """In each run."""
        return 100 * self.is_right.mean(axis=1)

    def count(self, given: int, needed: int) -> Array:
        """In each run, the patients who were given one dose and needed another."""
        return ((self.given == given) & (self.needed == needed)).sum(axis=1)


def treat(
    policy: Policy,
    cohort: Cohort,
    runs: int,
    seed: int,
    *,
    horizon: int | None = None,
    coding: tuple[float, float] = (1, 0),
    delay: int = 0,
    batch: int = 1,
    lost: float = 0,
    past: tuple[Cohort, int] | None = None,
    usual: int | None = None,
) -> Course:
    """Play the runs that `simulate` would, and keep every dose.

    Args:
        horizon: How many patients a run treats. By default, all.
        coding: What a right dose earns, and what a wrong one does.
        lost: The chance that an outcome never comes.
        past: Other patients, and how many of them each run has a record of. Each was
            given a dose at random, and the record says only whether it was right.
        usual: A dose that starts with one made-up record: that it suited a patient
            whose only feature is the constant.
    """
    horizon = horizon or len(cohort)
    player, offers = begin(policy, cohort.bandit(*coding), horizon, range(runs), seed)
    if past:
        _learn_records(player, runs, *past, coding, seed)
    if usual is not None:
        x = np.zeros((runs, len(DOSES), len(cohort.names)))
        x[:, usual, 0] = 1
        player.learn(x.reshape(runs, -1), np.full(runs, coding[0]), player.no_round())
    if lost:
        player.learn = _losing(player.learn, lost, seed)
    given, needed = np.empty((2, runs, horizon), np.intp)
    exploring, overruled = np.empty((2, runs, horizon), bool)
    features = np.empty((horizon, len(cohort.names)))
    for t, (_, offer, choice, *_) in enumerate(play(player, offers, delay, batch)):
        given[:, t], needed[:, t] = choice, offer.means.argmax(axis=1)
        exploring[:, t] = player.exploring
        overruled[:, t] = player.overrules(offer.arms, choice)
        features[t] = offer.arms.features[0]
    return Course(given, needed, exploring, overruled, features, player)


def _losing(learn: Any, chance: float, seed: int) -> Any:
    """A batch learns all at once, so a lost outcome comes with an arm of zeros."""
    rng = np.random.default_rng([seed, LOSSES])
    return lambda x, *rest: learn(x * (rng.random((len(x), 1)) >= chance), *rest)


def _learn_records(
    player: Policy,
    runs: int,
    others: Cohort,
    count: int,
    coding: tuple[float, float],
    seed: int,
) -> None:
    rng, rewards = np.random.default_rng([seed, RECORDS]), others.rewards(*coding)
    chosen = [rng.permutation(len(others))[:count] for _ in range(runs)]
    for rows in np.transpose(chosen):
        doses = rng.integers(len(DOSES), size=runs)
        x = Blocks(others.features[rows], len(DOSES)).row(doses)
        player.learn(x, rewards[rows, doses], player.no_round())
