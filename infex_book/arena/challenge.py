"""A challenge: its rules, its rivals, and how an entry is raced against them."""

import secrets
from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from typing import Any, cast

from infex_lite.environments import Environment
from infex_lite.own.checker import check_policy
from infex_lite.own.policies import PlainPolicy
from infex_lite.policies import INFEX, Greedy, LinTS, LinUCB
from infex_lite.result import Result
from infex_lite.schedules import Every
from infex_lite.simulation import simulate

from ..page.sparing import Later, is_precaution
from ..studies.claims import SEED
from ..studies.rivals import Budgeted
from .schedules import checked_rounds
from .scoreboard import show
from .verdict import Heat, Verdict


@dataclass(frozen=True)
class Challenge:
    env: Environment
    horizon: int
    runs: int
    budget: int | None = None  # of rounds that overrule the referee's estimate
    batch: int = 1
    scale: float = 1  # of the rivals' radius
    takes_schedule: bool = False  # which then drives INFEX over LinUCB

    def race(self, entry: Any) -> Verdict:
        """Race a policy or a schedule, show how it went, and return the verdict."""
        if is_precaution.get():  # or each race would wait for all those above it
            return cast(Verdict, Later(lambda: self.judge(entry)))
        verdict = self.judge(entry)
        show(verdict)
        return verdict

    def judge(self, entry: Any) -> Verdict:
        policy, name = self._admit(entry), type(entry).__name__
        fixed = Heat(self._play(policy, SEED), self._rivals_on_fixed_seeds)
        if fixed.unbeaten:
            return Verdict(name, fixed, None, self.budget)
        seed = fresh_seed()
        fresh = Heat(self._play(policy, seed), self._play_rivals(seed))
        return Verdict(name, fixed, fresh, self.budget)

    def _admit(self, entry: Any) -> PlainPolicy:
        is_policy = hasattr(entry, "select")
        if self.takes_schedule:
            if is_policy:
                raise TypeError(
                    "this challenge takes a schedule, such as ix.Every(5) or a set of "
                    "rounds, and not a policy"
                )
            return INFEX(LinUCB(), checked_rounds(entry, self.horizon))
        if isinstance(entry, Container) and not is_policy:
            raise TypeError(
                "this challenge takes a policy. To enter a schedule, give it a base: "
                "ix.INFEX(ix.LinUCB(), schedule)"
            )
        check_policy(entry)
        return entry

    def _play(self, policy: PlainPolicy, seed: int) -> Result:
        if self.budget is not None:
            policy = Budgeted(policy, self.budget)
        return simulate(
            policy, self.env, self.horizon, self.runs, seed, batch=self.batch
        )

    def _play_rivals(self, seed: int) -> dict[str, Result]:
        period = self.horizon // self.budget if self.budget else 5
        rivals: dict[str, PlainPolicy] = {
            "Greedy": Greedy(),
            "LinUCB": LinUCB(scale=self.scale),
            "LinTS": LinTS(scale=self.scale),
            "INFEX": INFEX(LinUCB(scale=self.scale), Every(period)),
        }
        return {name: self._play(rival, seed) for name, rival in rivals.items()}

    @cached_property
    def _rivals_on_fixed_seeds(self) -> dict[str, Result]:
        return self._play_rivals(SEED)


def fresh_seed() -> int:
    """One that no entry can have been tuned on, even if it seeds NumPy itself."""
    return SEED + 1 + secrets.randbelow(2**30)
