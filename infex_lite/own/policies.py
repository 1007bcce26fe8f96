"""Let a reader's own policy, which plays one run, stand in for a built-in one."""

import inspect
from copy import deepcopy
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

import numpy as np

from ..checks import validation as valid
from ..parts.arrays import Array, Index
from ..parts.randomness import Runs
from ..parts.ties import is_overruled
from ..policy import Policy, Ticket
from .classes import keeps_meaning, takes_batches

T = TypeVar("T")


class PlainPolicy(Protocol):
    """All that a reader's own policy needs. It plays one run."""

    def reset(self, dim: int, seed: int, /) -> None: ...
    def select(self, arms: Array, /) -> int: ...
    def update(self, x: Array, reward: float, /) -> None: ...


def check_methods(name: str, policy: PlainPolicy) -> None:
    methods = "reset(dim, seed)", "select(arms)", "update(x, reward)"
    valid.has_methods(name, policy, *methods)


def as_base(name: str, policy: Any) -> Any:
    """A copy of a built-in policy, or an adapter that drives a reader's own."""
    if isinstance(policy, OneByOne):
        return policy
    check_methods(name, policy)
    return deepcopy(policy) if _is_built_in(policy) else OneByOne(policy)


def as_player(policy: PlainPolicy, is_late: bool = False) -> Any:
    """A copy of any policy, with `start`, `choose`, `end_round` and `learn`."""
    policy = own_copy(policy, "each run")
    if is_late and ByDecisions.suits(policy):
        return ByDecisions(policy)
    return policy if _is_built_in(policy) else OneByOne(policy)


def _is_built_in(policy: Any) -> bool:
    return isinstance(policy, Policy) and takes_batches(type(policy))


def own_copy(policy: T, who: str) -> T:
    try:
        return deepcopy(policy)
    except TypeError as error:
        raise TypeError(
            f"{who} needs its own copy of policy, which failed: {error}. "
            "Make such things in reset, not in __init__"
        ) from error


# Two INFEX that drove one object would mix their histories, so the second copies it.
_drivers: WeakValueDictionary[int, "OneByOne"] = WeakValueDictionary()


class OneByOne:
    """Gives a reader's policy the batch methods, by keeping a copy for each run."""

    model = None
    says_when_exploring = True

    def __init__(self, policy: Any):
        self.policy = policy
        self.ridge: float = policy.ridge if self._is_subclass else 1

    @property
    def _is_subclass(self) -> bool:
        return isinstance(self.policy, Policy)

    @property
    def kind(self) -> Any:
        return self.policy.kind if self._is_subclass else None

    def stated(self) -> tuple[float, float] | None:
        return self.policy.stated() if self._is_subclass else None

    @property
    def exploring(self) -> Any:
        """What each copy says of its latest choice. Silence counts as exploring."""
        said = [getattr(copy, "exploring", None) for copy in self._copies]
        if self._is_subclass or {*map(type, said)} <= {bool, np.bool_}:
            return np.array(said)
        self.says_when_exploring = False
        return np.ones(len(said), bool)

    def start(self, runs: Runs) -> None:
        if not runs.shape and _drivers.setdefault(id(self.policy), self) is not self:
            self.policy = own_copy(self.policy, "a second INFEX over one base")
        seeds = runs.seeds if isinstance(runs.seeds, list) else [runs.seeds]
        self._copies = [
            deepcopy(self.policy) if runs.shape else self.policy for _ in seeds
        ]
        for copy, seed in zip(self._copies, seeds, strict=True):
            copy.reset(runs.dim, seed)
        self._batch, self._largest_reward = runs.shape, np.zeros(runs.shape)
        self._has_estimates = self._means_estimates()

    def choose(self, arms: Array) -> Index:
        each = np.reshape(arms, (-1, *arms.shape[-2:]))
        choices = [
            valid.arm_index(copy, copy.select(offered.copy()), len(offered))
            for copy, offered in zip(self._copies, each, strict=True)
        ]
        return np.array(choices).reshape(self._batch)

    def _with_tickets(self) -> list[Any]:
        """A subclass whose `reset` does not call the built-in one has none."""
        return self._copies if self._is_subclass and self._copies[0]._dim else []

    def end_round(self) -> Ticket:
        return [copy._ticket_after(0) for copy in self._with_tickets()] or None

    def no_round(self) -> Ticket:
        return [copy.no_round() for copy in self._with_tickets()] or None

    def learn(self, x: Array, reward: Array | float, ticket: Ticket) -> None:
        self._largest_reward = np.maximum(self._largest_reward, np.abs(reward))
        each = zip(np.atleast_2d(x), np.ravel(reward).tolist(), strict=True)
        for run, (played, earned) in enumerate(each):
            self._tell(self._copies[run], played.copy(), earned, ticket and ticket[run])

    def _tell(self, copy: Any, x: Array, reward: float, ticket: Ticket) -> None:
        if self._with_tickets():
            copy._update_with(x, reward, ticket)
        else:
            copy.update(x, reward)

    def chances(self, arms: Array) -> Array | None:
        if not keeps_meaning(type(self.policy), "chances"):
            return None
        said = self.policy.chances(arms.copy())
        return None if said is None else valid.vector("chances", said, len(arms), 1)

    def _means_estimates(self) -> bool:
        try:
            inspect.signature(self._copies[0].estimates).bind("arms")
        except (AttributeError, TypeError, ValueError):  # it means something else
            return False
        return not self._is_subclass or bool(self._with_tickets())

    def overrules(self, arms: Array, choice: Index) -> Any:
        """None if the policy has no `estimates(arms)` that gives K numbers."""
        if self._has_estimates:
            each = zip(self._copies, np.asarray(arms), strict=True)
            said = [copy.estimates(offered.copy()) for copy, offered in each]
            if all(np.shape(scores) == arms.shape[1:2] for scores in said):
                return is_overruled(np.array(said, float), choice, self._largest_reward)
        self._has_estimates = False
        return None

    def __repr__(self) -> str:
        return repr(self.policy)


class ByDecisions(OneByOne):
    """Plays a reader's policy through its own `decide` and `record`."""

    @staticmethod
    def suits(policy: PlainPolicy) -> bool:
        names = ("decide", "record")
        methods = [getattr(type(policy), name, None) for name in names]
        return all(map(callable, methods)) and methods != [Policy.decide, Policy.record]

    def choose(self, arms: Array) -> Index:
        each = zip(self._copies, np.asarray(arms), strict=True)
        self._decisions = [copy.decide(offered.copy()) for copy, offered in each]
        arms_chosen = [getattr(decision, "arm", None) for decision in self._decisions]
        source, n_arms = "decide(arms).arm", arms.shape[-2]
        return np.array(
            [valid.arm_index(self.policy, arm, n_arms, source) for arm in arms_chosen]
        )

    @property
    def exploring(self) -> Any:
        if all(hasattr(decision, "exploring") for decision in self._decisions):
            return np.array([decision.exploring for decision in self._decisions], bool)
        return super().exploring

    def end_round(self) -> Ticket:
        return self._decisions

    def _tell(self, copy: Any, x: Array, reward: float, ticket: Ticket) -> None:
        copy.record(ticket, reward)
