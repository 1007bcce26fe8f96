"""Bounds that hold whatever the gap, for σ = S = λ = 1, and runs across many gaps."""

from itertools import repeat
from typing import Any

import numpy as np

from infex_lite.own.policies import PlainPolicy, as_player
from infex_lite.parts.arrays import Array, Index
from infex_lite.parts.offer import Offer
from infex_lite.parts.randomness import Purpose, Runs, run_seeds
from infex_lite.simulation import play

from .bounds import alpha_bar, beta


def linucb_bound(horizon: Any, dim: int) -> Any:
    alpha = alpha_bar(horizon, dim)
    return 2 * beta(alpha) * np.sqrt(2 * horizon * alpha)


def lints_bound(horizon: Any, dim: int) -> Any:
    """For the rounds in which θ* is in the ellipsoid, in expectation."""
    alpha = alpha_bar(horizon, dim)
    return 9 * beta(alpha) * np.sqrt(2 * dim * horizon * alpha)


def infex_bound(horizon: Any, m: int, dim: int, worst_gap: float = 1) -> Any:
    """For INFEX(LinUCB, Every(m)), with either history."""
    alpha = alpha_bar(horizon, dim)
    return (m - 1) * worst_gap + 3 * beta(alpha) * np.sqrt(2 * m * horizon * alpha)


def trap_floor(horizon: int, m: int, gap: float) -> float:
    """Δ (m − 1) Σ P(Zₖ ≤ −2) over k ≤ T/m: what Every(m) must lose in the trap.

    That chance changes only by steps from −1 to −2, and from −2 to −1.
    """
    up, down = (1 + gap) / 2, (1 - gap) / 2
    k = np.arange(1, horizon // m, dtype=float)
    wins = (k - 1) // 2  # those that leave Zₖ at −1 if k is odd, and at −2 if not
    is_odd = k % 2 == 1
    from_before = np.where(is_odd, up * k / np.maximum(wins, 1), down * k / (k - wins))
    from_before[:1] = down
    on_the_edge = from_before.cumprod()
    chances = (on_the_edge * np.where(is_odd, down, -up)).cumsum()  # for k + 1
    return gap * (m - 1) * float(chances.sum())


def regret_by_gap(
    policy: PlainPolicy, arms: Any, gaps: Any, horizon: int, runs: int, seed: int
) -> Array:
    """Regret of shape (runs, gaps), with ±1 rewards and θ* = (0, …, 0, Δ).

    `simulate` would take each gap in turn, which is too slow for a live figure.
    """
    arms, gap = np.asarray(arms, float), np.tile(gaps, runs)
    player = as_player(policy)
    player.start(Runs(arms.shape[1], run_seeds(seed, range(len(gap)), Purpose.POLICY)))
    rng = np.random.default_rng(seed)

    def pay(_: Index, mean: Array) -> Array:
        return np.copysign(1.0, mean - rng.uniform(-1, 1, len(mean)))

    offer = Offer(np.tile(arms, (len(gap), 1, 1)), np.outer(gap, arms[:, -1]), pay)
    regret = sum(each.regret for each in play(player, repeat(offer, horizon)))
    return np.reshape(regret, (runs, -1))
