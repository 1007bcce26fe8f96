"""Round-by-round records of what `simulate` only adds up."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from infex_lite.environments import Environment
from infex_lite.own.policies import PlainPolicy
from infex_lite.parts.arrays import Array
from infex_lite.simulation import Round, Step, begin, play, simulate

from .bounds import pulls_needed


class Paths(NamedTuple):
    """Arrays of shape (runs, T). Column t − 1 describes round t before its update."""

    regret: Array  # r
    exploring: Any
    width: Array  # ‖X‖ in V⁻¹
    best_width: Array  # ‖x*‖ in V⁻¹
    best_pulls: Array  # N
    alpha: Array  # log det V
    error: Array  # ‖θ̂ − θ*‖ in V
    gap: Array  # Δ, of shape (runs, 1)


def follow(
    policy: PlainPolicy,
    env: Environment,
    horizon: int,
    runs: int,
    seed: int,
    look: Callable[[Round, Any], tuple[Any, ...]] = lambda round_, model: (),
) -> Array:
    """Each round's regret, and then whatever `look` sees, each of shape (runs, T)."""
    player, offers = begin(policy, env, horizon, range(runs), seed)
    seen = [(each.regret, *look(each, player.model)) for each in play(player, offers)]
    return np.moveaxis(np.array(seen), 0, -1)


def next_draw(sampler: Any) -> Array:
    """The θ̃ that a LinTS would choose by next. This spends the draw."""
    return sampler.model.draw_theta(sampler.radius(), next(sampler.normals))


def _smallest_gap(means: Array) -> Array:
    return np.sort(means.max(-1, keepdims=True) - means)[:, 1]


def record_paths(
    policy: PlainPolicy, env: Environment, horizon: int, runs: int, seed: int
) -> Paths:
    """Everything that the proof talks about, for fixed arms and λ = 1."""
    # V is rebuilt from the arms played, so that these records check the model's own.
    designs = np.tile(np.eye(env.dim), (runs, 1, 1))
    best_pulls, gap = np.zeros(runs), np.empty((runs, 1))
    columns = np.empty((7, runs, horizon))

    def observe(step: Step) -> None:
        each, best = np.arange(len(step.choice)), step.means.argmax(-1)
        design, pulls = designs[step.runs], best_pulls[step.runs]
        if step.round == 1:
            gap[step.runs, 0] = _smallest_gap(step.means)
        widths, miss = step.model.widths(step.arms), step.model.theta - step.theta
        columns[:, step.runs, step.round - 1] = (
            step.regret,
            step.exploring,
            widths[each, step.choice],
            widths[each, best],
            pulls,
            step.model.information,
            np.sqrt(np.vecdot(miss, np.matvec(design, miss))),
        )
        x = step.arms[each, step.choice]
        design += x[:, :, None] * x[:, None, :]
        pulls += step.choice == best

    simulate(policy, env, horizon, runs, seed, observe=observe)
    regret, exploring, width, best_width, pulls, alpha, error = columns
    return Paths(regret, exploring > 0, width, best_width, pulls, alpha, error, gap)


class Terms(NamedTuple):
    """Running totals of regret at 100 checkpoints, by the theorem's kinds of round."""

    exploratory: Array
    early: Array  # greedy, before the best arm is pinned down
    late: Array
    is_pinned: Any  # in the last round


def regret_by_term(
    policy: PlainPolicy, env: Environment, horizon: int, runs: int, seed: int
) -> Terms:
    gap, best_pulls = np.empty(runs), np.zeros(runs)
    is_pinned = np.zeros(runs, bool)
    parts, numbers = np.zeros((3, runs, 100)), np.arange(runs)

    def observe(step: Step) -> None:
        if step.round == 1:
            gap[step.runs] = _smallest_gap(step.means)
        needed = pulls_needed(step.model.information, gap[step.runs])
        is_pinned[step.runs] = 1 + best_pulls[step.runs] >= needed
        kind = np.where(step.exploring, 0, 1 + is_pinned[step.runs])
        parts[kind, numbers[step.runs], 100 * (step.round - 1) // horizon] += (
            step.regret
        )
        best_pulls[step.runs] += step.regret == 0

    simulate(policy, env, horizon, runs, seed, observe=observe)
    exploratory, early, late = parts.cumsum(axis=-1)
    return Terms(exploratory, early, late, is_pinned)
