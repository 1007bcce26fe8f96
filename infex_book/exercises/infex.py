"""Exercises for "INFEX"."""

import numpy as np

from . import Mistake, exercise, gram, numbers


@exercise(
    trials={
        "[t for t in range(1, 20) if t in TrialThenEvery(3, 5)]": [1, 2, 3, 8, 13, 18],
        "[t for t in range(1, 10) if t in TrialThenEvery(0, 4)]": [4, 8],
        "[TrialThenEvery(3, 5).count(t) for t in (0, 2, 3, 7, 8)]": [0, 2, 3, 3, 4],
        "TrialThenEvery(100, 10).count(1000)": 190,
    },
    general=lambda rng: (
        f"[(t in s, s.count(t)) for s in [TrialThenEvery({rng.integers(9)}, "
        f"{rng.integers(1, 7)})] for t in {rng.integers(1, 25, 4).tolist()}]"
    ),
    mistakes=[
        Mistake(
            "(t - self.n) % self.m",
            "t % self.m",
            "The period is counted from the end of the trial, not from round 0.",
        ),
        Mistake(
            "t <= self.n or",
            "t < self.n or t > self.n and",
            "Rounds are numbered from 1, so the trial includes round n.",
        ),
        Mistake(
            "max(t - self.n, 0)",
            "(t - self.n)",
            "During the trial t − n is negative, and that takes from your count.",
        ),
        Mistake(
            "min(t, self.n)",
            "self.n",
            "You counted the whole trial before it was over.",
        ),
        Mistake(
            "min(t, self.n) + max(t - self.n, 0)",
            "self.n + (t - self.n)",
            "That count is right once the trial is over. Until then it is just t.",
        ),
    ],
)
class TrialThenEvery:
    def __init__(self, n: int, m: int):
        self.n, self.m = n, m

    def __contains__(self, t: int) -> bool:
        """Whether round t, which is at least 1, is exploratory."""
        # BEGIN SOLUTION
        return t <= self.n or (t - self.n) % self.m == 0
        # END SOLUTION

    def count(self, t: int) -> int:
        """f(t), for t ≥ 0."""
        # BEGIN SOLUTION
        return min(t, self.n) + max(t - self.n, 0) // self.m
        # END SOLUTION


@exercise(
    trials={
        # Estimates 0.5, 0.1, 0.3 and 0.4, from totals in quite another order.
        "runner_up(np.eye(4), np.diag([2.0, 90, 10, 5]), np.array([1.0, 9, 3, 2]))": 3,
        # θ̂ = (0.5, −0.5), so the estimates are 0.5, 0.1, 0 and −0.5.
        "runner_up(np.array([[1, 0], [0.8, 0.6], [0.3, 0.3], [0, 1]]), "
        "np.array([[3.0, 1], [1, 3]]), np.array([1.0, -1]))": 1,
    },
    general=lambda rng: dict(
        arms=numbers(rng, rng.integers(2, 7), d := rng.integers(2, 4)),
        V=gram(rng, d),
        b=numbers(rng, d),
    ),
    mistakes=[
        Mistake(
            "[-2]",
            "[1]",
            "That is the second lowest. Sorting puts the smallest first.",
        ),
        Mistake(
            "int(np.argsort(estimates)[-2])",
            "np.sort(estimates)[-2]",
            "That is the runner-up's estimate. A policy returns the arm's index.",
        ),
        Mistake(
            "np.linalg.solve(V, b)",
            "b",
            "b holds totals, which favour whatever was played most. Solve for θ̂.",
        ),
    ],
)
def runner_up(arms: np.ndarray, V: np.ndarray, b: np.ndarray) -> int:
    """The index of the row of `arms` with the second highest estimated mean."""
    # BEGIN SOLUTION
    estimates = arms @ np.linalg.solve(V, b)
    return int(np.argsort(estimates)[-2])
    # END SOLUTION
