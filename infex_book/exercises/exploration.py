"""Exercises for "Exploration trade-offs"."""

import numpy as np

from . import Mistake, exercise, gram, numbers


@exercise(
    trials={
        # The ellipse reaches 3/√4 along the first axis.
        "most_favourable(np.array([1.0, 0.0]), np.array([0.1, 0.2]), "
        "np.diag([4.0, 25.0]), 3)": [1.6, 0.2],
        # V⁻¹x = (1, −1), and x has width 1.
        "most_favourable(np.array([1.0, 0.0]), np.array([0.0, 0.5]), "
        "np.array([[2.0, 1.0], [1.0, 1.0]]), 2)": [2.0, -1.5],
    },
    general=lambda rng: dict(
        x=numbers(rng, d := rng.integers(2, 5)),
        estimate=numbers(rng, d),
        V=gram(rng, d),
        radius=numbers(rng, low=0.1),
    ),
    mistakes=[
        Mistake(
            "radius * direction /",
            "radius * x /",
            "You stepped along x. A tilted ellipse reaches farthest along V⁻¹x.",
        ),
        Mistake(
            "direction / np.sqrt(x @ direction)",
            "x / np.linalg.norm(x)",
            "That is the best point of a ball. The ellipse takes its shape from V.",
        ),
        Mistake(
            "np.sqrt(x @ direction)",
            "np.linalg.norm(direction)",
            "You gave the step an ordinary length of β. It needs that length in the "
            "V norm, so divide by the width of x.",
        ),
        Mistake(
            "estimate + radius",
            "radius",
            "That is the step from the centre. The ellipse is centred on the estimate.",
        ),
    ],
)
def most_favourable(
    x: np.ndarray, estimate: np.ndarray, V: np.ndarray, radius: float
) -> np.ndarray:
    """The θ in the confidence ellipse that gives the arm x its highest mean."""
    # BEGIN SOLUTION
    direction = np.linalg.solve(V, x)
    return estimate + radius * direction / np.sqrt(x @ direction)
    # END SOLUTION


@exercise(
    trials={
        "chances_of_arms(np.eye(2), np.array([[3.0, 1], [0, 2], [-1, 1], [-5, -4]]))": [
            0.25,
            0.75,
        ],
        "chances_of_arms(np.array([[1, 0], [0, 1], [0.3, 0.3]]), "
        "np.array([[2.0, 1], [1, 3]]))": [0.5, 0.5, 0],
    },
    general=lambda rng: dict(
        arms=numbers(rng, rng.integers(2, 6), d := rng.integers(2, 4)),
        draws=numbers(rng, rng.integers(3, 9), d),
    ),
    mistakes=[
        Mistake(
            ", minlength=len(arms)",
            "",
            "An arm that no draw favours still needs its entry, of 0.",
        ),
        Mistake(
            " / len(draws)",
            "",
            "Those are counts. Chances must add up to 1.",
        ),
        Mistake(
            "axis=1",
            "axis=0",
            "You found the best draw for each arm. LinTS finds the best arm for each "
            "draw.",
        ),
    ],
)
def chances_of_arms(arms: np.ndarray, draws: np.ndarray) -> np.ndarray:
    """For each of the K rows of `arms`, the share of the rows of `draws` it wins."""
    # BEGIN SOLUTION
    winners = np.argmax(draws @ arms.T, axis=1)
    return np.bincount(winners, minlength=len(arms)) / len(draws)
    # END SOLUTION
