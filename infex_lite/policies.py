"""Greedy, LinUCB, LinTS and INFEX."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Any

import numpy as np

from .checks.schedules import as_schedule
from .checks.validation import SMALLEST_RIDGE, real_number, risk, truth
from .own.policies import PlainPolicy, as_base
from .parts.arrays import Array, Index
from .parts.options import Unstated, option
from .parts.randomness import Purpose, Runs, Stream
from .parts.units import ORDINARY_REWARD
from .policy import Policy, Ticket, certainly
from .schedules import Coin


class Greedy(Policy):
    """Always play the arm with the highest estimated mean xᵀθ̂.

    Args:
        model: What makes the estimate. By default, ridge regression.
    """

    takes_batches, exploring = True, False

    def choose(self, arms: Array) -> Index:
        return self.best(self.model.predict(arms))

    def chances(self, arms: Array) -> Array:
        return certainly(self.choose(arms), arms)


@dataclass(eq=False, repr=False)
class ConfidencePolicy(Policy):
    """The options and the confidence radius that LinUCB and LinTS share."""

    sigma: float = option(real_number, Unstated(1), least=0)
    theta_bound: float = option(real_number, Unstated(1), least=0)
    delta: float = option(risk, 0.01)
    ridge: float = option(real_number, 1, least=SMALLEST_RIDGE)
    scale: float = option(real_number, 1, least=0)
    alpha: float | None = option(real_number, None, least=0)

    takes_batches = True

    def __post_init__(self) -> None:
        if self.delta == 1:  # allowed later, for a subclass that sets δ = 1/t
            raise ValueError("delta must lie between 0 and 1, got 1")

    def stated(self) -> tuple[float, float] | None:
        """σ and S, if the user gave either."""
        both = self.sigma, self.theta_bound
        return None if type(both[0]) is type(both[1]) is Unstated else both

    def radius(self) -> Array:
        """β: the model's own radius, or `alpha`, times `scale`."""
        if self.alpha is not None:
            return np.asarray(self.scale * self.alpha)
        assumed = self.stated()
        if not assumed and self.ties.has_met(ORDINARY_REWARD):
            assumed = self.model.units(self.ties.largest_reward)
        beta = self.model.radius(*assumed or (1.0, 1.0), self.delta)
        return np.asarray(self.scale * beta)[..., None]


class LinUCB(ConfidencePolicy):
    """Optimism: play the arm whose mean could be highest, xᵀθ̂ + β‖x‖ in V⁻¹.

    If you give neither `sigma` nor `theta_bound`, both are 1 until the rewards are
    plainly in larger units, and are estimated from then on.

    Args:
        sigma: σ, the sub-Gaussian scale of the noise. 1 is right for ±1 rewards.
        theta_bound: S, a bound on the length of θ*.
        delta: δ, the chance allowed for θ* ever to leave the confidence ellipsoid.
        ridge: λ, the weight that pulls the estimate towards 0.
        scale: Multiplies the radius β. Below 1 the guarantees no longer hold.
        alpha: A fixed radius to use instead of the formula for β.
        model: What makes the estimate. By default, ridge regression.
    """

    takes_batches, _asks = True, ("widths(arms)",)

    def choose(self, arms: Array) -> Index:
        bonus = self.radius() * self.model.widths(arms)
        return self.best(self.model.predict(arms) + bonus)

    def chances(self, arms: Array) -> Array:
        return certainly(self.choose(arms), arms)


class LinTS(ConfidencePolicy):
    """Sampling: draw one θ̃ from N(θ̂, β² V⁻¹), and play the best arm for it.

    It takes the same options as `LinUCB`.
    """

    takes_batches, _asks = True, ("sample(arms, rng)",)

    def start(self, runs: Runs) -> None:
        super().start(runs)
        normal = np.random.Generator.standard_normal
        self.normals = Stream(runs.seeds, Purpose.CHOICES, normal, (runs.dim,))

    def choose(self, arms: Array) -> Index:
        return self.best(self.model.draw(arms, self.radius(), self.normals))


class INFEX(Policy):
    """Infrequent exploration: follow `base` on a schedule, and be greedy otherwise.

    Args:
        base: A built-in policy, or any object with `reset(dim, seed)`,
            `select(arms)` and `update(x, reward)`. A built-in one is copied. Your
            own is driven itself, unless another INFEX is already driving it.
        schedule: The exploratory rounds. Anything that answers `t in schedule`,
            and always gives the same answer for the same t, will do. So will a
            list of rounds, which is read once.
        share_history: Whether the base also learns from the greedy rounds.
            The theorem is stated for a base that does not.
        model: What makes the greedy rounds' estimate. By default, the same kind of
            model as a built-in base has, or else ridge regression.
    """

    takes_batches = True
    base: Any = option(as_base)
    schedule: Container[int] = option(as_schedule)
    share_history: bool = option(truth)

    def __init__(
        self,
        base: PlainPolicy,
        schedule: Container[int],
        share_history: bool = True,
        *,
        model: Any = None,
    ):
        self.base, self.schedule, self.share_history = base, schedule, share_history
        self.model = model

    def start(self, runs: Runs) -> None:
        self.base.start(runs)
        if self.share_history and self.base.model and not self._given:
            self._model, self.ties, self.round = self.base.model, self.base.ties, 1
        else:
            super().start(runs)

    def choose(self, arms: Array) -> Index:
        """Ask the base policy on scheduled rounds; otherwise trust the estimate."""
        self.exploring = self.round in self.schedule
        if self.exploring:
            return self.base.choose(arms)
        return self.best(self.model.predict(arms))

    def end_round(self) -> Ticket:
        """The ticket says whether the base is to hear this round's outcome."""
        base_hears = self.share_history or self.round in self.schedule
        of_base = self.base.end_round() if base_hears else None
        own = None if self.model is self.base.model else self.model.end_round()
        self.round += 1
        return base_hears, of_base, own

    def no_round(self) -> Ticket:
        of_base = self.base.no_round() if self.share_history else None
        return self.share_history, of_base, None

    def learn(self, x: Array, reward: Array | float, ticket: Ticket) -> None:
        """Every round improves the estimate, whoever chose the arm."""
        base_hears, of_base, own = ticket
        if base_hears:
            self.base.learn(x, reward, of_base)
        if self.model is not self.base.model:  # a shared model has just learned
            super().learn(x, reward, own)

    def chances(self, arms: Array) -> Array | None:
        """A coin's toss is part of the luck. Any other schedule is known beforehand."""
        coin = self.schedule if isinstance(self.schedule, Coin) else None
        p = coin.p if coin else float(self.round in self.schedule)
        greedy = certainly(self.best(self.model.predict(arms)), arms)
        of_base = self.base.chances(arms) if p else greedy
        return None if of_base is None else p * of_base + (1 - p) * greedy

    # What is not given to INFEX itself is its base's.

    @property
    def kind(self) -> Any:
        return self._given or self.base.kind

    @property
    def ridge(self) -> float:
        return self.base.ridge

    @ridge.setter
    def ridge(self, value: float) -> None:
        self.base.ridge = value

    def stated(self) -> tuple[float, float] | None:
        return self.base.stated()

    def _setup(self) -> dict[str, Any]:
        own = {"base": self.base, "share_history": self.share_history}
        return own | super()._setup()
