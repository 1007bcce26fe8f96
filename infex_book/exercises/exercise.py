"""One definition gives an exercise's starter code, its solution and its check."""

import inspect
import io
import re
import sys
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .inputs import call, nudged

BLANK = re.compile(r"^( *)# BEGIN SOLUTION\n(.*?)^ *# END SOLUTION\n", re.M | re.S)
PASSED = "✓ That passes."
NOT_STARTED = (
    "Not yet written. Replace each `raise NotImplementedError` with your code."
)
DRAWS = 40

General = Callable[[np.random.Generator], dict[str, Any] | str]


class Mistake(NamedTuple):
    """The solution with `right` replaced by `wrong`, and what to tell its author."""

    right: str
    wrong: str
    hint: str


@dataclass(frozen=True)
class Exercise:
    model_answer: Any
    trials: Mapping[str, Any]
    general: General
    mistakes: Sequence[Mistake]
    tolerance: float

    @property
    def name(self) -> str:
        return self.model_answer.__name__

    @cached_property
    def marked(self) -> str:
        """The source, with its blanks between BEGIN SOLUTION and END SOLUTION."""
        decorated = inspect.getsource(self.model_answer)
        return re.split(r"^(?=def |class )", decorated, maxsplit=1, flags=re.M)[1]

    @property
    def starter(self) -> str:
        return BLANK.sub(
            r"\1raise NotImplementedError  # your code here\n", self.marked
        )

    @property
    def solution(self) -> str:
        return BLANK.sub(r"\2", self.marked)

    @cached_property
    def all_trials(self) -> dict[str, Any]:
        """The worked trials, and then general ones, with the shortest first."""
        rng, general = np.random.default_rng(0), {}
        for _ in range(DRAWS):
            drawn = self.general(rng)
            trial = drawn if isinstance(drawn, str) else call(self.name, drawn)
            expected = eval(trial, self.names(self.model_answer))
            # On a knife's edge, rounding alone could fail a right answer.
            near = (nudged(trial, step) for step in (1e-12, -1e-12))
            if all(self._gives(self.model_answer, each, expected) for each in near):
                general[trial] = expected
        return {**self.trials, **{t: general[t] for t in sorted(general, key=len)}}

    def answer_with(self, mistake: Mistake) -> str:
        if self.solution.count(mistake.right) != 1:
            raise ValueError(f"{mistake.right!r} must occur once in {self.name}")
        return self.solution.replace(mistake.right, mistake.wrong)

    def define(self, code: str) -> Any:
        names = self.names(None)
        exec(code, names)
        return names[self.name]

    def check(self, answer: Any) -> None:
        """Try the reader's function or class, and print the verdict."""
        print(self.verdict(answer))

    def passes(self, answer: Any) -> bool:
        return all(self._gives(answer, *trial) for trial in self.all_trials.items())

    def verdict(self, answer: Any) -> str:
        came = [self._outcome(answer, trial) for trial in self.trials]
        with redirect_stdout(io.StringIO()):  # or one print would bury the verdict
            general = list(self.all_trials)[len(came) :]
            came += [self._outcome(answer, trial) for trial in general]
        if any(isinstance(outcome, NotImplementedError) for outcome in came):
            return NOT_STARTED
        for trial, outcome in zip(self.all_trials, came, strict=True):
            if not self._same(outcome, expected := self.all_trials[trial]):
                return (
                    f"✗ Not yet. {self._hint(came)}".strip()
                    + f"\n\n{trial}\n  should give  {_shown(expected)}"
                    + f"\n  but gave     {_shown(outcome)}"
                )
        return PASSED

    def _hint(self, came: list[Any]) -> str:
        """Name a mistake only if the answer behaves like it in every trial."""
        for mistake in self.mistakes:
            wrong = self.define(self.answer_with(mistake))
            typical = (self._outcome(wrong, trial) for trial in self.all_trials)
            if all(map(self._same, came, typical)):
                return mistake.hint
        pairs = zip(came, self.all_trials.values(), strict=True)
        if any(np.isscalar(wanted) and getattr(c, "ndim", 0) for c, wanted in pairs):
            return "One number is wanted. `*` works entry by entry, and `@` adds up."
        return "Is a `return` missing?" if all(c is None for c in came) else ""

    def names(self, answer: Any) -> dict[str, Any]:
        return vars(sys.modules[self.model_answer.__module__]) | {self.name: answer}

    def _outcome(self, answer: Any, trial: str) -> Any:
        try:
            with np.errstate(all="ignore"):
                return eval(trial, self.names(answer))
        except Exception as error:
            return error

    def _gives(self, answer: Any, trial: str, expected: Any) -> bool:
        return self._same(self._outcome(answer, trial), expected)

    def _same(self, got: Any, expected: Any) -> bool:
        if isinstance(got, Exception) or isinstance(expected, Exception):
            return repr(got) == repr(expected)
        expected = expected.tolist() if isinstance(expected, np.ndarray) else expected
        if isinstance(expected, tuple | list):
            got = got.tolist() if isinstance(got, np.ndarray) else got
            is_alike = isinstance(got, tuple | list) and len(got) == len(expected)
            return is_alike and all(map(self._same, got, expected))
        if expected is None or isinstance(expected, str):
            return isinstance(got, type(expected)) and got == expected
        try:
            return np.shape(got) == np.shape(expected) and np.allclose(
                got, expected, self.tolerance, self.tolerance / 1000, equal_nan=True
            )
        except (TypeError, ValueError):
            return False


def _shown(value: Any) -> str:
    if isinstance(value, Exception):
        frames = traceback.walk_tb(value.__traceback__)
        own = [
            line for at, line in frames if at.f_globals.get("__name__") == "__main__"
        ]
        return f"{type(value).__name__}: {value}" + (
            f" (line {own[-1]})" if own else ""
        )
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, tuple | list):
        items = ", ".join([*map(_shown, value[:30]), *["…"] * (len(value) > 30)])
        return f"({items})" if isinstance(value, tuple) else f"[{items}]"
    return f"{value:.6g}" if isinstance(value, float) else repr(value)


def exercise(
    *,
    trials: Mapping[str, Any],
    general: General,
    mistakes: Sequence[Mistake],
    tolerance: float = 1e-6,
) -> Callable[[Any], Exercise]:
    """Declare a function or class, with its blanks marked, as an exercise.

    Args:
        trials: Expressions that use it, each with the value that it must give. They
            can use the module's names, and are shown to a reader who fails them.
        general: Draws one more trial, as the arguments in order or as an expression.
            An answer must agree with the solution on it.
        mistakes: At least two plausible ones.
        tolerance: The relative error allowed in a number.
    """
    return lambda model: Exercise(model, trials, general, mistakes, tolerance)
