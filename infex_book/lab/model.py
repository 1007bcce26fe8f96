"""How each action's reward departs from the usual, as a linear function of features."""

from itertools import product
from typing import NamedTuple

import numpy as np

from .cells import Array, Codes
from .log import Log

PENALTIES = 10.0 ** np.arange(0, 4.1, 0.5)


class Model(NamedTuple):
    effects: Array  # of shape (K, 1 + p), the constant first
    covariances: Array  # of each action's effects

    def predict(self, features: Array) -> Array:
        return self.effects[:, 0] + features @ self.effects[:, 1:].T


def fit(log: Log, chances: Array, rows: Codes) -> Model:
    """Ridge regression for each action, on what a model for all of them leaves over.

    Constants and slopes each get the penalty under which the rewards are likeliest.
    So differences that noise could explain are pulled towards nothing.
    """
    features, actions = log.features[rows], log.actions[rows]
    rewards = log.rewards[rows]
    groups = [np.flatnonzero(actions == action) for action in range(len(log.names))]
    # Weights undo the log's preferences. An action's add up to its effective rows.
    weights = 1 / chances[rows]
    for group in filter(len, groups):
        weights[group] *= weights[group].sum() / np.square(weights[group]).sum()
    roots = np.sqrt(weights)
    x = roots[:, None] * np.column_stack([np.ones(len(rows)), features])
    identity, centred = np.eye(x.shape[1]), roots * (rewards - rewards.mean())
    rest = centred - x @ np.linalg.solve(x.T @ x + identity, x.T @ centred)
    variance = rest @ rest / weights.sum() or 1.0
    grams = np.array([x[group].T @ x[group] for group in groups])
    sums = np.array([x[group].T @ rest[group] for group in groups])

    def likelihood(penalty: Array) -> float:
        effects = np.linalg.solve(grams + penalty, sums[..., None])[..., 0]
        cost = np.linalg.slogdet(grams + penalty)[1] - np.log(penalty.diagonal()).sum()
        return float(np.sum(effects * sums) / variance - cost.sum())

    pairs = product(PENALTIES, PENALTIES[:: 2 if features.size else len(PENALTIES)])
    penalties = (np.diag([a] + [b] * features.shape[1]) for a, b in pairs)
    inverses = np.linalg.inv(grams + max(penalties, key=likelihood))
    return Model(np.matvec(inverses, sums), variance * inverses)
