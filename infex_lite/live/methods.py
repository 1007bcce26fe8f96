"""The methods that users call on a policy. Each checks its input, and then acts."""

import inspect
from dataclasses import dataclass, field
from typing import Any

from numpy.typing import ArrayLike

from ..checks import rows as data
from ..checks import validation as valid
from ..checks.labels import agreed, column_labels, row_labels
from ..decisions import Decision
from ..models import Ridge
from ..own.classes import keeps_meaning
from ..own.models import as_model
from ..parts.arrays import Array
from ..parts.options import HasOptions, Unstated, option
from ..parts.randomness import Runs
from ..parts.units import ORDINARY_REWARD
from . import stored
from .intervals import bounds
from .ledger import Ledger


@dataclass(eq=False, repr=False)
class TakesModel(HasOptions):
    """Gives every policy's constructor the keyword `model`."""

    model: Any = field(default=None, kw_only=True)


class LiveMethods(TakesModel):
    """The outside of a `Policy`. The methods that it leans on are in that class."""

    takes_batches = True
    ridge: float = option(valid.real_number, 1, least=valid.SMALLEST_RIDGE)  # λ
    _asks: tuple[str, ...] = ()  # of a reader's model, beyond its predictions
    _given: Any = None
    _model: Any = None
    _dim: int | None = None
    _ledger: Ledger

    @property
    def model(self) -> Any:
        """The model of the run in progress, or until there is one, the one given."""
        return self._model

    @model.setter
    def model(self, value: Any) -> None:
        self._given = as_model(value, self._asks)
        if self._dim is None:
            self._model = self._given

    @property
    def kind(self) -> Any:
        """The model that each run gets a copy of. None for ridge regression."""
        return self._given

    def stated(self) -> tuple[float, float] | None:
        return None

    def reset(self: Any, dim: int, seed: int = 0) -> None:
        """Forget everything, pending decisions included.

        Args:
            dim: d, the number of features of an arm.
            seed: Fixes the policy's random choices and how it breaks ties.
        """
        dim = valid.whole_number("dim", dim)
        valid.fits_in_memory(4 * dim**2, f"dim={dim}")
        self.start(Runs(dim, valid.whole_number("seed", seed, least=0)))
        self._dim, self._ledger = dim, Ledger(self._setup())

    def select(self: Any, arms: ArrayLike) -> int:
        """Play the next round. Each call is one, whether or not an outcome follows.

        Args:
            arms: One row for each arm, of shape (K, d).

        Returns:
            The index of the row to play.
        """
        rows = self._arms("select", arms)
        choice = int(self.choose(rows))
        self._ledger.selected(rows[choice], self.end_round(), self)
        return choice

    def update(self: Any, x: ArrayLike, reward: float) -> None:
        """Learn the outcome of a `select`, at once or late, or else a past record.

        Args:
            x: The arm that was played, of shape (d,).
            reward: What it earned.
        """
        row = valid.vector("x", x, self._ready("update"), valid.LARGEST_FEATURE)
        reward = valid.real_number("reward", reward)
        self.model.check(reward)
        if row is not x:
            self._check_columns("the labels of x", x)
        self.learn(row, reward, self._ledger.ticket_for(row, self))

    def decide(self: Any, arms: ArrayLike) -> Decision:
        """Play the next round, without waiting for its outcome.

        Args:
            arms: One row for each arm, of shape (K, d).

        Returns:
            A `Decision`, whose `arm` is the index of the row to play.
        """
        rows, t = self._arms("decide", arms), self.round
        greedy_arm, chances = int(self.best(self.model.predict(rows))), None
        if keeps_meaning(type(self), "chances"):
            chances = self.chances(rows)
        arm = valid.arm_index(self, self.select(arms), len(rows))
        chance = None if chances is None else float(chances[arm])
        x, exploring = rows[arm].copy(), bool(self.exploring)
        key = self._ledger.new_key()
        decision = Decision(t, arm, x, exploring, greedy_arm, key, chance)
        self._ledger.open(decision, self._ticket_after(t))
        return decision

    def record(self, decision: Decision, reward: float) -> None:
        """Learn the outcome of a decision: at any time, in any order, once or never.

        Args:
            decision: What this policy's `decide` returned.
            reward: What the decision earned.

        Raises:
            ValueError: If the decision is already recorded, or is another policy's.
                Nothing changes.
        """
        self._ready("record")
        x, ticket = self._ledger.look_up(decision)
        self._update_with(x, valid.real_number("reward", reward), ticket)
        self._ledger.close(decision)

    def abandon(self, decision: Decision) -> None:
        """Give up on a decision whose outcome will never come, and free its memory.

        Args:
            decision: One that is pending. Its round stays spent.
        """
        self._ready("abandon")
        self._ledger.look_up(decision)
        self._ledger.close(decision)

    def fit(self: Any, X: ArrayLike, rewards: ArrayLike) -> None:
        """Add past records to what is known. No round passes.

        A base with separate history is not told of them.

        Args:
            X: The arms that were played, of shape (n, d).
            rewards: What each earned, of shape (n,).
        """
        dim = self._ready("fit")
        rows = data.table("X", X, valid.LARGEST_FEATURE, width=dim)
        earned = data.column("rewards", rewards, len(rows), "X")
        agreed(row_labels(rewards), row_labels(X), "the rows of rewards", "those of X")
        self.model.check(earned)
        self._check_columns("the columns of X", X)
        for x, reward in zip(rows, earned.tolist(), strict=True):
            self._update_with(x, reward, self.no_round())
        self._ledger.past_records += len(rows)

    def estimates(self, arms: ArrayLike) -> Array:
        """What the policy believes, with no bonus or random draw.

        Args:
            arms: One row for each arm, of shape (K, d).

        Returns:
            The estimated mean reward of each arm, of shape (K,).
        """
        rows = self._arms("estimates", arms)
        return self.model.predict(rows)

    def interval(self: Any, x: ArrayLike, level: float = 0.95) -> tuple[float, float]:
        """Bounds on an arm's mean that hold however the arms were chosen.

        With chance `level` they hold for every x and at every moment at once, so
        you may look as often as you like. They assume that means are linear in x
        and do not change, and they ignore `scale` and `alpha`. Without `sigma`, the
        noise is estimated, as at least 1: give it if outcomes are tiny, or if a rare
        large one may not have been seen yet. Without `theta_bound`, the bounds are
        infinite for an x that is no combination of the arms played.

        Args:
            x: An arm, or the difference of two, of shape (d,).
            level: Between 0 and 1.

        Returns:
            The lowest and the highest mean that the outcomes allow.

        Raises:
            TypeError: With any model but ridge regression, since no other has
                this guarantee.
        """
        row = valid.vector("x", x, self._ready("interval"), valid.LARGEST_FEATURE)
        if not 0 < valid.real_number("level", level) < 1:
            raise ValueError(f"level must lie between 0 and 1, as 0.95; got {level}")
        model = self.model
        if type(model) is not Ridge:
            raise TypeError(
                f"{model!r} gives no interval that is sure to keep its level. Fit "
                "Greedy() to the same records and ask it, or use evaluate on the log"
            )
        self._check_columns("the labels of x", x)
        stated = self.stated() or (None, None)
        sigma, theta_bound = (None if type(v) is Unstated else v for v in stated)
        if sigma is None and model.outcomes and not self.ties.has_met(ORDINARY_REWARD):
            sigma = 1
        return bounds(model, row, 1 - level, sigma, theta_bound)

    def pending(self) -> list[Decision]:
        """List the decisions that still await an outcome.

        Returns:
            Each `Decision`, oldest first.
        """
        return self._ledger.waiting() if self._dim else []

    # A reader's subclass may have its own `select` and `update`, so these two go
    # through those, and not straight to `choose` and `learn`.

    def _ticket_after(self: Any, t: int) -> Any:
        """The ticket of round t, which is ended here if `select` has not ended it."""
        if self._ledger.latest and self.round > t:
            return self._ledger.take_latest()
        return self.end_round()

    def _update_with(self, x: Array, reward: float, ticket: Any) -> None:
        self._ledger.given = [ticket]
        try:
            self.update(x, reward)
        finally:
            self._ledger.given = []

    def _setup(self) -> dict[str, Any]:
        return {"ridge": self.ridge, "model": self._given}

    def _ready(self, method: str) -> int:
        if self._dim is None:
            raise RuntimeError(f"call reset(dim, seed) before {method}")
        if (now := self._setup()) != self._ledger.setup:
            changed = [name for name in now if now[name] != self._ledger.setup[name]]
            raise RuntimeError(
                f"{' and '.join(changed)} changed in the middle of a run: change it "
                f"back, or call reset(dim, seed) before {method}"
            )
        return self._dim

    def _arms(self, method: str, arms: ArrayLike) -> Array:
        rows = valid.arm_matrix(arms, self._ready(method))
        if rows is not arms:
            self._check_columns("the columns of arms", arms)
        return rows

    def _check_columns(self, what: str, value: ArrayLike) -> None:
        known = self._ledger.columns
        self._ledger.columns = agreed(column_labels(value), known, what, "earlier ones")

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_format": stored.FORMAT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        stored.restore(self, state)

    def __repr__(self) -> str:
        names = [name for name in inspect.signature(type(self)).parameters]
        values = {name: getattr(self, name, None) for name in names}
        values["model"] = values.pop("model", None) and self._given
        shown = [f"{k}={v!r}" for k, v in values.items() if v is not None]
        return f"{type(self).__name__}({', '.join(shown)})"
