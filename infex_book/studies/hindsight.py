"""Logs of many clinics, and what can be said of them afterwards."""

from typing import Any, NamedTuple

import numpy as np

import infex_lite as ix
from infex_lite.parts.arrays import Array, Index
from infex_lite.policy import Policy
from infex_lite.simulation import Round, Step

from .clinic import CLINIC
from .cohort import DOSES, Cohort
from .paths import follow

LOOK_EVERY, RISK = 50, 0.05


class Logs(NamedTuple):
    """The first two axes are the run and the round."""

    given: Index
    rewards: Array
    exploring: Any
    regret: Array
    features: Array


def keep_logs(
    policy: Any, env: ix.Environment, horizon: int, runs: int, seed: int, width: int = 0
) -> Logs:
    """`width` is the number of a patient's features to keep."""
    shape = runs, horizon
    kinds = np.intp, float, bool, float
    columns = [np.empty(shape, kind) for kind in kinds]
    logs = Logs._make([*columns, np.empty((*shape, width))])

    def keep(step: Step) -> None:
        features = step.arms[:, 0, :width]
        row = step.choice, step.reward, step.exploring, step.regret, features
        for column, value in zip(logs, row, strict=True):
            column[step.runs, step.round - 1] = value

    ix.simulate(policy, env, horizon, runs, seed, observe=keep)
    return logs


def by_arm(logs: Logs, arm: int) -> tuple[Array, Array]:
    """Each run's pulls of an arm, and their average reward: 0 if there were none."""
    had = logs.given == arm
    pulls = had.sum(axis=1)
    return pulls, (had * logs.rewards).sum(axis=1) / pulls.clip(1)


class TakingTurns(Policy):
    """A base that follows a design, by giving the listed arms in turn."""

    takes_batches = True

    def __init__(self, *turns: int):
        self.turns, self.asked = turns, 0

    def choose(self, arms: Array) -> Index:
        self.asked += 1
        return np.full(arms.shape[:-2], self.turns[self.asked % len(self.turns)])


def margins(policy: Any, horizon: int, seed: int) -> tuple[Array, Array, Array]:
    """The leader's least lead beyond its allowance, the leader, and the regret so far.

    Each has a row for each of 20 clinics, and a column for each look.
    """
    looks = []

    def look(round_: Round, model: Any) -> tuple[()]:
        if round_.t > 1 and model.outcomes % LOOK_EVERY == 0:
            leader = model.predict(CLINIC.arms).argmax(axis=-1)
            ahead = CLINIC.arms[leader, None] - CLINIC.arms
            allowance = model.radius(1, 1, RISK)[:, None] * model.widths(ahead)
            beyond = np.where(allowance > 0, model.predict(ahead) - allowance, np.inf)
            looks.append((beyond.min(axis=-1), leader))
        return ()

    [regret] = follow(policy, CLINIC, horizon + 1, 20, seed, look)
    margin, leader = np.moveaxis(np.array(looks), 0, -1)
    return margin, leader, regret.cumsum(axis=1)[:, LOOK_EVERY - 1 :: LOOK_EVERY]


def die_logs(cohort: Cohort, period: int, horizon: int, runs: int, seed: int) -> Logs:
    """From INFEX whose exploratory rounds choose the dose by a die."""
    policy = ix.INFEX(ix.EpsilonGreedy(1.0), ix.Every(period))
    return keep_logs(policy, cohort.bandit(), horizon, runs, seed, len(cohort.names))


def three_estimates(logs: Logs, dose: int, is_modelled: bool) -> list[Array]:
    """Of a fixed dose's value in each run: matching rows, weights, and scores.

    A score's prediction comes from ridge regression on all earlier rows. Unless
    `is_modelled`, it is the foolish one that the dose suits everybody.
    """
    had, z, thrown = logs.given == dose, logs.features, logs.exploring[0]
    seen = had[..., None] * z
    V, b = (
        (terms.cumsum(axis=1) - terms)[:, thrown]
        for terms in (seen[..., None] * z[..., None, :], seen * logs.rewards[..., None])
    )
    theta = np.linalg.solve(np.eye(z.shape[-1]) + V, b[..., None])[..., 0]
    guess = np.vecdot(z[:, thrown], theta).clip(0, 1) if is_modelled else 1
    weights, rewards = len(DOSES) * had[:, thrown], logs.rewards[:, thrown]
    scores = guess + weights * (rewards - guess)
    return [by_arm(logs, dose)[1], (weights * rewards).mean(1), scores.mean(1)]
