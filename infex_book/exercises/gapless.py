"""Exercises for "Guarantees without a gap"."""

import numpy as np

from . import Mistake, exercise, numbers


@exercise(
    trials={
        # 9² < 10 (log 10 + 2 log 20) = 82.9, and 10² > 11 (log 11 + 2 log 20) = 92.3
        "first_alarm(np.ones(30), 0.05)": 10,
        "first_alarm(-np.ones(30), 0.5)": 4,
        "first_alarm(np.array([1.0, -1] + 10 * [1]), 0.5)": 8,
        "first_alarm(np.array(50 * [1.0, 1, -1, -1]), 0.05)": None,
    },
    general=lambda rng: dict(
        outcomes=rng.choice([-1.0, 1.0], 25, p=rng.permutation([0.2, 0.8])),
        delta=numbers(rng, low=0.02, high=0.6),
    ),
    mistakes=[
        Mistake(
            " - np.log(1 + t)",
            "",
            "The mixture pays for spreading its bets: divide its fortune by √(1 + t).",
        ),
        Mistake("start=1", "start=0", "Patients are counted from 1, and V is 1 + t."),
        Mistake(
            "return t",
            "return t - 1",
            "That is the outcome's index. The number of patients is one more.",
        ),
        Mistake(
            "total**2",
            "max(total, 0) ** 2",
            "The mixture bets both ways, so a harmful drug raises the alarm too.",
        ),
    ],
)
def first_alarm(outcomes: np.ndarray, delta: float) -> int | None:
    """The first t at which the mixture's fortune reaches 1/δ, or None if none."""
    # BEGIN SOLUTION
    for t, total in enumerate(np.cumsum(outcomes), start=1):
        log_fortune = (total**2 / (1 + t) - np.log(1 + t)) / 2
        if log_fortune >= np.log(1 / delta):
            return t
    return None
    # END SOLUTION


@exercise(
    trials={
        "squared_uses([5, 10, 15], 19)": 60,  # 3 × 4² + 12
        "squared_uses([1, 2, 4, 8], 10)": 20,  # 0² + 1² + 3² + 2² + 6
        "squared_uses([3, 6], 6)": 6,  # 2² + 0² + 2
    },
    general=lambda rng: dict(
        explored=np.unique(rng.integers(1, 25, rng.integers(1, 6))).tolist(),
        horizon=rng.integers(24, 30),
    ),
    mistakes=[
        Mistake(
            "horizon + 1]) - 1",
            "horizon + 1])",
            "Count the greedy rounds between two exploratory ones, not the distance.",
        ),
        Mistake(
            "[*explored, horizon + 1]",
            "explored",
            "The greedy rounds after the last exploratory one count too.",
        ),
        Mistake(
            "horizon + 1]",
            "horizon]",
            "The round at the horizon is played too, so the last stretch includes it.",
        ),
        Mistake(
            " + following.sum()",
            "",
            "Each greedy round also uses its own width, once.",
        ),
    ],
)
def squared_uses(explored: list[int], horizon: int) -> int:
    """The sum of the squares of the number of times that each width is used.

    `explored` lists the exploratory rounds up to the horizon, in order.
    """
    # BEGIN SOLUTION
    following = np.diff([*explored, horizon + 1]) - 1
    return (following**2).sum() + following.sum()
    # END SOLUTION
