"""What a model's outcomes say about the units of the rewards."""

import math
from typing import Any

import numpy as np

from .arrays import Array

ORDINARY_REWARD = 2  # a run whose rewards stay within this is never looked at
HEADROOM = 1.5  # so that an untried arm looks better than any that has been tried
SURPRISE = 2 * math.log(1e9)  # a false alarm has a chance of about 10⁻⁹


def _total(values: Array, runs: tuple[int, ...]) -> Array:
    """For each run, over all its features and, if it has many models, over those."""
    return np.reshape(values, (*runs, -1)).sum(-1)


def followed(model: Any, largest_reward: Array) -> tuple[Any, Any]:
    """σ = S = 1, but for the runs whose outcomes rule out even twice that."""
    runs = np.shape(largest_reward)
    loss, squared_length = _total(model.loss, runs), _total(model.theta**2, runs)
    # With σ = S = 1, the least loss is at most λ plus the sum of the squared noise.
    is_noisy = loss > 4 * (model.outcomes + model.ridge) + SURPRISE
    # And θ̂ lies within the confidence radius of a θ* that is no longer than 1.
    length = np.sqrt(squared_length)
    spread = np.sqrt(_total(np.vecmat(model.theta, model.root) ** 2, runs))
    noise = np.sqrt(_total(model.information, runs) + SURPRISE)
    is_long = length * (length - 2) > noise * spread
    is_larger = (is_noisy | is_long) & (largest_reward > ORDINARY_REWARD)
    if not is_larger.any():
        return 1, 1
    residual = loss - model.ridge * squared_length
    variance = np.where(is_larger, residual / max(model.outcomes, 1), 1)
    theta_bound = np.where(is_larger, HEADROOM * length, 1)
    return np.sqrt(np.maximum(variance, 1)), np.maximum(theta_bound, 1)


def what_no_earns(rewards: Any, so_far: float | None) -> float | None:
    """0 or −1, or None while every outcome has been a yes. Anything else is refused."""
    others: set[Any] = {*np.ravel(rewards).tolist(), so_far} - {1, None}
    if len(others) > 1 or not others <= {0, -1}:
        seen = " and ".join(f"{other:g}" for other in sorted(others)[:3])
        raise ValueError(f"Logistic needs rewards of 0 and 1, or of ±1, but met {seen}")
    return others.pop() if others else None
