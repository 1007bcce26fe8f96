"""The designs, problems and exact chances of chapter 10."""

from itertools import islice

import numpy as np
import pytest
from scipy import optimize, stats

import infex_lite as ix
from infex_book.studies import blend, design, floors
from infex_book.studies.claims import agrees
from infex_book.studies.clinic import CLINIC


def test_a_hypercube_has_every_corner_and_any_of_them_can_be_best():
    cube, rng = floors.Hypercube(3, 0.2), np.random.default_rng(0)
    assert len(np.unique(cube.arms, axis=0)) == 8
    assert np.linalg.norm(cube.arms, axis=1) == pytest.approx(1)
    means = np.array([cube.instance(rng)[1] for _ in range(200)])
    assert set(means.argmax(axis=1)) == set(range(8))
    assert means.max(axis=1) == pytest.approx(0.2 * np.sqrt(3))


def test_the_floor_is_the_theorems_sum():
    wrong = stats.norm.cdf(-0.3 * np.sqrt(np.arange(50) / 4))
    assert floors.regret_floor(50, 4, 0.3) == pytest.approx(1.2 * wrong.sum())


def test_a_step_goes_as_far_towards_the_widest_arm_as_helps():
    arms, start = CLINIC.arms, np.array([0.7, 0.1, 0.1, 0.1])

    def towards_d(step):
        return (1 - step) * start + step * np.eye(4)[3]

    best = optimize.minimize_scalar(
        lambda step: -np.linalg.det(arms.T @ np.diag(towards_d(step)) @ arms),
        bounds=(0, 1),
    )
    assert design.improved(arms, start) == pytest.approx(towards_d(best.x), abs=1e-4)


@pytest.mark.parametrize("rank", [1, 2, 4])
def test_a_design_works_within_the_span_of_its_arms(rank):
    rng = np.random.default_rng(rank)
    arms = rng.normal(size=(40, rank)) @ rng.normal(size=(rank, 6))
    shares = design.optimal_design(arms)
    assert shares.min() >= 0 and shares.sum() == pytest.approx(1)
    assert rank - 1e-9 <= design.squared_widths(arms, shares).max() <= 1.01 * rank


def test_a_design_that_is_already_best_is_left_alone():
    assert design.improved(np.array([[1.0], [0.5]]), np.array([1.0, 0])) == (
        pytest.approx([1, 0])
    )


def test_elimination_keeps_the_best_arm_and_only_good_ones():
    rng = np.random.default_rng(0)
    arms, _, theta = ix.RandomInstances(30, 3).instance(rng)
    problem = ix.LinearBandit(arms, theta)
    gaps = problem.means.max() - problem.means
    for phase in islice(design.eliminate(problem, rng), 7):
        assert gaps[phase.arms].min() == 0
        assert gaps[phase.arms].max() <= 8 * phase.accuracy
        assert abs(phase.estimates - problem.means[phase.arms]).max() <= phase.accuracy
        assert phase.regret == pytest.approx(phase.pulls @ gaps[phase.arms])
    assert len(phase.arms) < 5


def test_each_held_run_stops_at_its_own_horizon():
    rounds = [1, 77, 10**9]
    pulls = blend.optimist_pulls(blend.blend_problem(0.05), rounds, 0.01, seed=0)
    assert pulls.sum(axis=1).tolist() == rounds and pulls[-1].argmax() == 0


@pytest.mark.parametrize("theta", [[1, 0], [0.9, 0.05], [0.5, -0.3]])
def test_the_chance_of_keeping_a_is_that_of_a_real_trial(theta):
    assert blend.trial_sizes(1000, 0.8) == (48, 346)
    rng = np.random.default_rng(0)
    on_a, on_d = rng.normal(theta, 1 / np.sqrt([48, 346]), (20_000, 2)).T
    is_kept = (on_a - on_d >= 0.8) & (on_a - 4 * on_d >= 0.8)
    assert agrees(is_kept, blend.chance_of_keeping_a(theta, 1000, 0.8))


def test_elimination_loses_nothing_more_once_only_the_placebo_is_left():
    harmful = ix.LinearBandit([[1], [0]], [-0.8])
    *_, last = islice(design.eliminate(harmful, np.random.default_rng(0)), 5)
    assert last.arms.tolist() == [1] and last.regret == 0
