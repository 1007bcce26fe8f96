"""Let a reader's own model, which serves one run, stand in for a built-in one."""

from copy import deepcopy
from typing import Any

import numpy as np

from ..checks import validation as valid
from ..models import Ridge
from ..parts.arrays import Array
from ..parts.model import Model
from ..parts.randomness import Purpose, Runs, Stream, generators
from .classes import takes_batches


def as_model(model: Any, asks: tuple[str, ...]) -> Any:
    """`asks` names the methods that the policy needs beyond the usual three."""
    if model is None or (isinstance(model, Model) and takes_batches(type(model))):
        return model
    usual = "reset(dim)", "update(x, reward)", "predict(arms)"
    valid.has_methods("model", model, *usual, *asks)
    return OwnModel(deepcopy(model))


class OwnModel(Model):
    """Keeps a copy of the reader's model for each run.

    Its radius is the one that ridge regression has on the same outcomes, so a
    reader's own ridge regression makes the built-in one's choices.
    """

    takes_batches = True

    def __init__(self, model: Any):
        self.model = model

    def started(self, runs: Runs, ridge: float) -> Any:
        new = OwnModel(self.model)
        new._start(runs, ridge)
        return new

    def _start(self, runs: Runs, ridge: float) -> None:
        self._rngs = generators(runs.seeds, Purpose.MODEL)
        self._yardstick = Ridge().started(runs, ridge)
        self.copies = [deepcopy(self.model) for _ in self._rngs]
        for copy in self.copies:
            copy.reset(runs.dim)

    def _ask(self, method: str, arms: Array, *more: list[Any]) -> Array:
        each = np.array(arms).reshape(-1, *arms.shape[-2:])
        name, n_arms = f"{type(self.model).__name__}.{method}(arms)", each.shape[1]
        answers = [
            valid.vector(name, getattr(copy, method)(*given), n_arms, 1e150).copy()
            for copy, *given in zip(self.copies, each, *more, strict=True)
        ]
        return np.reshape(answers, arms.shape[:-1])

    def predict(self, arms: Array) -> Array:
        return self._ask("predict", arms)

    def widths(self, arms: Array) -> Array:
        if (widths := self._ask("widths", arms)).min() < 0:
            name = type(self.model).__name__
            raise ValueError(f"{name}.widths(arms) gave {widths.min():g}, below 0")
        return widths

    def draw(self, arms: Array, radius: Array, normals: Stream) -> Array:
        estimates = self.predict(arms)
        return estimates + radius * (self._ask("sample", arms, self._rngs) - estimates)

    def radius(self, sigma: Any, theta_bound: Any, delta: float) -> Array:
        return self._yardstick.radius(sigma, theta_bound, delta)

    def units(self, largest_reward: Array) -> tuple[Any, Any]:
        return self._yardstick.units(largest_reward)

    def update(self, x: Array, reward: Array | float) -> None:
        each = self.copies, np.array(x, ndmin=2), np.ravel(reward).tolist()
        for copy, played, earned in zip(*each, strict=True):
            copy.update(played, earned)
        self._yardstick.update(x, reward)

    def __repr__(self) -> str:
        return f"{type(self.model).__name__}()"
