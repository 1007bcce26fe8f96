"""Checks on a study, all made before its first round."""

from typing import Any

from ..environments import Environment
from ..own.policies import PlainPolicy, check_methods
from ..result import CHECKPOINTS
from . import validation as valid
from .assumptions import refuse_past_records, warn_of_misfit

LONGEST_HORIZON = 10**9


def check_study(
    env: Environment, horizon: int, runs: int, seed: int, n_jobs: int, policies: int = 1
) -> tuple[int, int, int]:
    """Return `horizon`, `runs` and `seed` as plain integers, or raise."""
    if not isinstance(env, Environment):
        raise TypeError(
            f"env must be an environment, such as RandomInstances(10, 5); got {env!r}"
        )
    horizon = valid.whole_number("horizon", horizon)
    runs = valid.whole_number("runs", runs)
    for name in ("n_arms", "dim"):
        valid.whole_number(f"{type(env).__name__}.{name}", getattr(env, name, None))
    if valid.whole_number("n_jobs", n_jobs, least=-(2**31)) == 0:
        raise ValueError("n_jobs must be a number of workers, or -1 for all; got 0")
    results = (policies + 1) * runs * (4 * CHECKPOINTS + env.n_arms)
    one_run = 6 * (env.dim + 1) * (env.n_arms + env.dim) // env.blocks
    cause = f"runs={runs:,} with n_arms={env.n_arms:,} and dim={env.dim:,}"
    valid.fits_in_memory(results + one_run, cause)
    return horizon, runs, valid.whole_number("seed", seed, least=0)


def check_simulation(
    policy: PlainPolicy,
    env: Environment,
    horizon: int,
    runs: int,
    seed: int,
    n_jobs: int,
    delay: int,
    batch: int,
    observe: Any,
) -> tuple[int, int, int, int, int]:
    """Return the five integers of a simulation but `n_jobs`, or raise."""
    check_methods("policy", policy)
    horizon, runs, seed = check_study(env, horizon, runs, seed, n_jobs)
    if horizon > LONGEST_HORIZON:
        raise ValueError(
            f"horizon must be at most {LONGEST_HORIZON:,} for simulate, which plays "
            f"every round; got {horizon:,}. For longer ones, use leap"
        )
    delay = valid.whole_number("delay", delay, least=0)
    batch = valid.whole_number("batch", batch)
    waiting = min(delay + batch, horizon)
    cause = f"delay={delay:,} with batch={batch:,}"
    valid.fits_in_memory(waiting * (env.dim + 60), cause)  # 60: Python's own objects
    if observe is not None and not callable(observe):
        raise TypeError(f"observe must be a function of one Step, got {observe!r}")
    if observe is not None and n_jobs != 1:
        raise ValueError("observe needs n_jobs=1: what a worker saw would stay there")
    refuse_past_records(policy)
    warn_of_misfit(policy, env)
    return horizon, runs, seed, delay, batch
