"""Bounds on an arm's mean under ridge regression, in any units and at every moment."""

import math

import numpy as np

from ..models import Ridge
from ..parts.arrays import Array

FEWEST_RESIDUALS = 10  # from which to guess the noise


def bounds(
    model: Ridge, x: Array, risk: float, sigma: float | None, theta_bound: float | None
) -> tuple[float, float]:
    """θ̂ = Mθ* + noise, where M = I − λV⁻¹ is how far the penalty lets θ* through.

    Given S, allow for the most that M can hide. Otherwise undo it: xᵀθ* is zᵀMθ*
    for z = M⁻¹x, so no bound is needed, and a direction never tried has none.
    """
    held_back, directions = np.linalg.eigh(model.ridge * model.V_inv)
    passed, parts = 1 - held_back, x @ directions
    is_tried = passed > 1e-9
    if sigma is None:
        if (freedom := model.outcomes - is_tried.sum()) < FEWEST_RESIDUALS:
            return -math.inf, math.inf
        residual = model.loss - model.ridge * model.theta @ model.theta
        sigma = math.sqrt(max(residual / freedom, 1))
    if theta_bound is not None:
        z, hidden = x, theta_bound * np.linalg.norm(held_back * parts)
    elif np.linalg.norm(parts[~is_tried]) > 1e-6 * np.linalg.norm(x):
        return -math.inf, math.inf
    else:
        z, hidden = directions[:, is_tried] @ (parts[is_tried] / passed[is_tried]), 0.0
    reach = model.radius(sigma, 0, risk) * model.widths(z[None])[0] + hidden
    return float(z @ model.theta - reach), float(z @ model.theta + reach)
