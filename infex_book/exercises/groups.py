"""Exercises for "When the patients differ"."""

import numpy as np

from . import Mistake, exercise, numbers


@exercise(
    trials={
        # The arms chosen are (1, 0) and (0, 2), so the matrix is diag(1/2, 2).
        "diversity(np.array([[[1.0, 0], [0, 0]], [[0, 1], [0, 2]]]), np.ones(2))": 0.5,
        "diversity(np.array([[[1.0, 0], [0, 1]], [[0, 1], [2, 0]]]), np.eye(2)[0])": 0,
    },
    general=lambda rng: dict(
        patients=numbers(rng, rng.integers(4, 6), 3, d := rng.integers(2, 4)),
        theta=numbers(rng, d),
    ),
    mistakes=[
        Mistake("argmax", "argmin", "Greedy takes the arm with the highest score."),
        Mistake(" / len(chosen)", "", "Take the mean over patients, not the sum."),
        Mistake("[0]", "[-1]", "It is the least eigenvalue that counts."),
    ],
)
def diversity(patients: np.ndarray, theta: np.ndarray) -> float:
    """The least eigenvalue of the mean of x xᵀ, over the arms that θ rates highest.

    `patients` has shape (n, K, d): the K arms on offer to each of n patients.
    """
    # BEGIN SOLUTION
    chosen = np.array([arms[np.argmax(arms @ theta)] for arms in patients])
    return np.linalg.eigvalsh(chosen.T @ chosen / len(chosen))[0]
    # END SOLUTION


@exercise(
    trials={
        "kept_waiting(3, 2, 0.0)": 0.375,  # (1/2)(1/2 + 1/4)
        "kept_waiting(2, 4, 0.6)": 0.15,  # (1/5)(3/4)
        "kept_waiting(1, 5, 0.3)": 0,
        "kept_waiting(9, 1, 0.3)": 0,
    },
    general=lambda rng: dict(
        n=rng.integers(2, 40),
        m=rng.integers(2, 30),
        effect=numbers(rng, low=0.05, high=0.7),
    ),
    mistakes=[
        Mistake(
            ") / 2", ")", "Outcomes are ±1, so a trial fails with chance (1 − Δ)/2."
        ),
        Mistake("still_waiting.sum()", "(m - 1)", "The wait also ends with child n."),
        Mistake("(1, n)", "(1, n + 1)", "Only n − 1 children come after the first."),
        Mistake("(1, n)", "(n - 1)", "A child's own toss must come up greedy too."),
    ],
)
def kept_waiting(n: int, m: int, effect: float) -> float:
    """How many of n children, on average, wait on the placebo for a second trial."""
    # BEGIN SOLUTION
    still_waiting = (1 - 1 / m) ** np.arange(1, n)
    return (1 - effect) / 2 * still_waiting.sum()
    # END SOLUTION
