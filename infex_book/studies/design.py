"""Optimal designs, and phased elimination with rewards of ±1."""

import math
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator

from infex_lite.environments import LinearBandit
from infex_lite.parts.arrays import Array, Counts


def squared_widths(arms: Array, weights: Any) -> Array:
    """Each arm's, when V = Σ weight · x xᵀ. The weighted arms must span them all."""
    return np.vecdot(arms, arms @ np.linalg.pinv((weights * arms.T) @ arms))


def improved(arms: Array, design: Array) -> Array:
    """Move weight to the widest arm, as far as raises det V: a Frank–Wolfe step."""
    squares = squared_widths(arms, design)
    widest, rank = squares.argmax(), round(float(design @ squares))
    if squares[widest] <= rank + 1e-12:
        return design
    step = (squares[widest] / rank - 1) / (squares[widest] - 1)
    return (1 - step) * design + step * (np.arange(len(arms)) == widest)


def optimal_design(arms: Array) -> Array:
    """Within 1% of the best. It starts from a basis, so as to use few arms."""
    rank = int(np.linalg.matrix_rank(arms))
    design, unexplained = np.zeros(len(arms)), arms
    for _ in range(rank):
        longest = np.vecdot(unexplained, unexplained).argmax()
        design[longest], x = 1 / rank, unexplained[longest]
        unexplained = unexplained - np.outer(unexplained @ x, x) / (x @ x)
    while squared_widths(arms, design).max() > 1.01 * rank:
        design = improved(arms, design)
    return design


def log_factor(phase: int, n_arms: int, delta: float) -> float:
    """Λ, which shares the risk δ among all arms and phases."""
    return math.log(2 * n_arms * phase * (phase + 1) / delta)


def survives(estimates: Array, accuracy: float) -> Any:
    return estimates >= estimates.max() - 2 * accuracy


class Phase(NamedTuple):
    accuracy: float  # ε
    arms: Any  # the indices of those still in play, which the other arrays follow
    pulls: Counts
    estimates: Array
    regret: float


def eliminate(
    problem: LinearBandit, rng: Generator, delta: float = 0.01
) -> Iterator[Phase]:
    """The phases of one run. An arm's outcomes in a phase are drawn all at once."""
    alive = np.arange(problem.n_arms)
    for phase in count(1):
        arms, means, accuracy = problem.arms[alive], problem.means[alive], 2.0**-phase
        design = optimal_design(arms)
        worst = squared_widths(arms, design).max()
        length = 2 * worst * log_factor(phase, problem.n_arms, delta) / accuracy**2
        pulls = np.ceil(length * design).astype(np.int64)
        totals = 2 * rng.binomial(pulls.astype(int), (1 + means) / 2) - pulls
        estimates = arms @ np.linalg.pinv((pulls * arms.T) @ arms) @ (totals @ arms)
        regret = float(pulls @ (problem.means.max() - means))
        yield Phase(accuracy, alive, pulls, estimates, regret)
        alive = alive[survives(estimates, accuracy)]
