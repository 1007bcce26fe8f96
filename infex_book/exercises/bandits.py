"""Exercises for "Linear bandits"."""

import numpy as np

from . import Mistake, exercise, gram, numbers


@exercise(
    trials={
        "width(np.array([1.0, 0]), np.diag([4.0, 25]))": 0.5,
        "width(np.array([1.0, -1]), np.array([[5.0, 3], [3, 5]]))": 1.0,
    },
    general=lambda rng: dict(x=numbers(rng, d := rng.integers(2, 5)), V=gram(rng, d)),
    mistakes=[
        Mistake("np.sqrt(", "(", "That is the square of the width."),
        Mistake(
            "np.linalg.solve(V, x)",
            "V @ x",
            "You used V for V⁻¹. More data should make a width smaller.",
        ),
    ],
)
def width(x: np.ndarray, V: np.ndarray) -> float:
    """The width of the arm x, of shape (d,), given V, of shape (d, d)."""
    # BEGIN SOLUTION
    return np.sqrt(x @ np.linalg.solve(V, x))
    # END SOLUTION


@exercise(
    trials={
        # V becomes diag(4, 2), and b goes from (1.5, 0.4) to (0.5, 0.4).
        "next_estimate(np.array([0.5, 0.2]), np.diag([3.0, 2.0]), "
        "np.array([1.0, 0.0]), -1)": [0.125, 0.2],
        # V becomes [[3, 1], [1, 2]], and b goes from (1, 0) to (2, 1).
        "next_estimate(np.array([0.5, 0.0]), np.diag([2.0, 1.0]), "
        "np.array([1.0, 1.0]), 1)": [0.6, 0.2],
    },
    general=lambda rng: dict(
        estimate=numbers(rng, d := rng.integers(2, 5)),
        V=gram(rng, d),
        x=numbers(rng, d),
        reward=numbers(rng),
    ),
    mistakes=[
        Mistake(
            " / (1 + x @ direction)",
            "",
            "The step is too long. The new patient adds to V as well, which divides "
            "the step by 1 + w.",
        ),
        Mistake(
            "surprise / (1 + x @ direction)",
            "reward",
            "You updated b, but solved with the old V. The patient adds xxᵀ to V.",
        ),
        Mistake(
            "estimate + direction * surprise / (1 + x @ direction)",
            "np.linalg.solve(V + x @ x, V @ estimate + x * reward)",
            "For a vector, `x @ x.T` is a number. The matrix xxᵀ is `np.outer(x, x)`.",
        ),
        Mistake(
            "reward - x @ estimate",
            "reward",
            "The step should follow the surprise, which is the reward less the mean "
            "that the old estimate expected.",
        ),
        Mistake(
            "np.linalg.solve(V, x)",
            "V @ x",
            "You used V for V⁻¹. The estimate should move least where most is known.",
        ),
    ],
)
def next_estimate(
    estimate: np.ndarray, V: np.ndarray, x: np.ndarray, reward: float
) -> np.ndarray:
    """The estimate once x has earned `reward`. `estimate` and V are from before."""
    # BEGIN SOLUTION
    direction = np.linalg.solve(V, x)
    surprise = reward - x @ estimate
    return estimate + direction * surprise / (1 + x @ direction)
    # END SOLUTION
