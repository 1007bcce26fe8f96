"""Exercises for "What did we learn?"."""

import numpy as np

from . import Mistake, exercise, gram, numbers


@exercise(
    trials={
        # The lead is 3, and the difference of the arms has a width of √(1/2 + 1/2).
        "may_stop(np.eye(2), np.array([1.0, 4]), 2 * np.eye(2), 2.9)": True,
        "may_stop(np.eye(2), np.array([1.0, 4]), 2 * np.eye(2), 3.1)": False,
        # A lead that only equals its allowance is not enough.
        "may_stop(np.array([[1.0], [3]]), np.ones(1), 4 * np.eye(1), 2.0)": False,
        # The runner-up is beaten, but the third arm has hardly been measured.
        "may_stop(np.eye(3), np.arange(3.0), np.diag([1.0, 100, 100]), 3.0)": False,
    },
    general=lambda rng: dict(
        arms=numbers(rng, rng.integers(2, 5), d := rng.integers(2, 4)),
        theta=numbers(rng, d),
        V=gram(rng, d),
        radius=float(rng.integers(1, 40) / 10),
    ),
    mistakes=[
        Mistake("all(", "any(", "The leader must beat every other arm."),
        Mistake(
            "np.sqrt(gap @ np.linalg.solve(V, gap))",
            "(gap @ np.linalg.solve(V, gap))",
            "That is the square of the width.",
        ),
        Mistake(
            "np.delete(arms, leader, axis=0)",
            "arms",
            "The leader has no lead over itself, so leave it out.",
        ),
    ],
)
def may_stop(arms: np.ndarray, theta: np.ndarray, V: np.ndarray, radius: float) -> bool:
    """Whether the leader under the estimate `theta` is clear of every other arm."""
    # BEGIN SOLUTION
    leader = np.argmax(arms @ theta)
    return all(
        gap @ theta > radius * np.sqrt(gap @ np.linalg.solve(V, gap))
        for gap in arms[leader] - np.delete(arms, leader, axis=0)
    )
    # END SOLUTION


@exercise(
    trials={
        # The product is 1 × 4 × 16, and an eighth of that is 2³.
        "refuted_below(np.array([0.0, 3, 15]), 1.0, 0.125)": 1.0,
        # A product of so many terms would overflow.
        "refuted_below(np.full(2000, 3.0), 5.0, 1.0)": 3.0,
    },
    general=lambda rng: dict(
        scores=rng.integers(-9, 40, rng.integers(2, 6)) / 10,
        cushion=float(rng.integers(10, 50) / 10),
        delta=float(rng.integers(1, 50) / 100),
    ),
    mistakes=[
        Mistake(
            "np.log(scores + cushion).sum()",
            "np.log(np.prod(scores + cushion))",
            "A product of so many terms overflows. Add their logarithms.",
        ),
        Mistake(" - cushion", "", "Take the cushion off again at the end."),
        Mistake(
            "+ np.log(delta)",
            "- np.log(delta)",
            "A smaller risk must give a lower bound: multiply the product by δ.",
        ),
    ],
)
def refuted_below(scores: np.ndarray, cushion: float, delta: float) -> float:
    """The value at which the gambler's final fortune is exactly 1 / delta."""
    # BEGIN SOLUTION
    total = np.log(scores + cushion).sum() + np.log(delta)
    return np.exp(total / len(scores)) - cushion
    # END SOLUTION
