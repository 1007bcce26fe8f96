"""Exercises for "When the model is wrong"."""

from typing import Any

import numpy as np

from . import Mistake, exercise, numbers
from .inputs import written


@exercise(
    trials={
        "unclean([], 10, 100)": 10,
        "unclean([50], 10, 100)": 20,  # 1 to 10, and 50 to 59
        "unclean([50, 53], 10, 100)": 23,
        "unclean([4, 98], 10, 100)": 16,  # 1 to 13, and 98 to 100
        "unclean([], 10, 6)": 6,
    },
    general=lambda rng: dict(
        changes=np.unique(rng.integers(2, 30, rng.integers(1, 4))).tolist(),
        window=rng.integers(1, 9),
        horizon=rng.integers(29, 35),
    ),
    mistakes=[
        Mistake("[1, *changes]", "changes", "The first rounds have no full window."),
        Mistake("< c + window", "<= c + window", "Round c + W remembers only from c."),
        Mistake(
            "c <= t < c + window for c in [1,",
            "c <= t <= c + window for c in [0,",
            "Round c + W remembers only from c, so it is clean.",
        ),
        Mistake("any(", "sum(", "A round that two changes spoil counts only once."),
    ],
)
def unclean(changes: list[int], window: int, horizon: int) -> int:
    """How many of the rounds 1, …, T are not clean.

    `changes` lists, in order, the rounds whose θ differs from the round before's.
    """
    # BEGIN SOLUTION
    rounds = range(1, horizon + 1)
    return sum(any(c <= t < c + window for c in [1, *changes]) for t in rounds)
    # END SOLUTION


def after(model: Any, played: Any, rewards: Any) -> Any:
    """What the model then estimates for each feature by itself."""
    model.reset(played.shape[1])
    for x, reward in zip(played, rewards, strict=True):
        model.update(x, reward)
    return model.predict(np.eye(played.shape[1]))


def _a_history(rng: np.random.Generator) -> str:
    n, keep = rng.integers(2, 5), numbers(rng, low=0.3, high=0.95)
    played, rewards = numbers(rng, n, rng.integers(2, 4)), numbers(rng, n)
    return f"after(Fading({keep}), {written(played)}, {written(rewards)})"


@exercise(
    trials={
        # V = 1 + 1/2 + 1, and b = 4/2 + 3
        "after(Fading(0.5), np.ones((2, 1)), [4.0, 3.0])": [2],
        "after(Fading(1.0), np.eye(2), [1.0, -1.0])": [0.5, -0.5],
    },
    general=_a_history,
    mistakes=[
        Mistake("self.keep * self.b", "self.b", "The rewards in b must fade too."),
        Mistake(
            " + (1 - self.keep) * np.eye(len(x))",
            "",
            "Your penalty I fades away with the outcomes. Top it up.",
        ),
    ],
)
class Fading:
    """Ridge regression in which an outcome k rounds old has the weight keep**k."""

    def __init__(self, keep: float):
        self.keep = keep

    def reset(self, dim: int) -> None:
        self.V, self.b = np.eye(dim), np.zeros(dim)

    def update(self, x: np.ndarray, reward: float) -> None:
        # BEGIN SOLUTION
        faded = self.keep * self.V + (1 - self.keep) * np.eye(len(x))
        self.V = faded + np.outer(x, x)
        self.b = self.keep * self.b + x * reward
        # END SOLUTION

    def predict(self, arms: np.ndarray) -> np.ndarray:
        return arms @ np.linalg.solve(self.V, self.b)
