import numpy as np
import pytest

import infex_lite as ix
from infex_book.exercises.patients import outcomes_known
from infex_book.figures.doses import beliefs, patients_plane, regions
from infex_book.studies.dosing import treat
from infex_book.studies.invented import invented_patients

COHORT = invented_patients(300)


def outcomes_learned(course):
    """Each outcome adds 1 to the entry of V for its dose's constant."""
    return (course.policy.model.V.diagonal(0, 1, 2)[:, ::3] - 1).sum(axis=1).round()


@pytest.mark.parametrize("timing", [{}, {"delay": 7, "batch": 10}])
def test_treat_plays_the_runs_that_simulate_does(timing):
    policy = ix.INFEX(ix.LinTS(), ix.Every(3))
    course = treat(policy, COHORT, 4, seed=5, coding=(1, -1), **timing)
    result = ix.simulate(policy, COHORT.bandit(1, -1), 300, 4, seed=5, **timing)
    assert (2 * (~course.is_right).sum(axis=1) == result.final_regret).all()
    assert (course.overruled.sum(axis=1) == result.overruled[:, -1]).all()
    assert (course.exploring.sum(axis=1) == 100).all()
    assert (course.count(0, 2) + course.count(1, 2) + course.count(2, 2)).tolist() == [
        np.sum(COHORT.needs == 2)
    ] * 4
    need_of = dict(zip(COHORT.features[:, 1], COHORT.needs, strict=True))
    assert [need_of[z[1]] for z in course.features] == course.needed[0].tolist()


def test_lost_outcomes_teach_nothing_and_spend_their_rounds():
    policy = ix.INFEX(ix.LinUCB(), ix.Every(5))
    course = treat(policy, COHORT, 40, seed=0, lost=0.75)
    assert outcomes_learned(course).mean() == pytest.approx(75, abs=5)
    assert (course.exploring.sum(axis=1) == 60).all()
    assert (course.needed == treat(policy, COHORT, 40, seed=0).needed).all()


def test_past_records_are_learned_with_their_own_rewards_and_spend_no_round():
    others = invented_patients(3000, seed=1)
    policy = ix.INFEX(ix.LinUCB(), ix.Every(5))
    course = treat(policy, COHORT, 2, 0, horizon=5, delay=5, past=(others, 3000))
    assert outcomes_learned(course).tolist() == [3000, 3000]
    assert course.exploring[0].tolist() == [False] * 4 + [True]
    assert np.allclose(beliefs(course, 1), others.best_fit().T, atol=0.06)


@pytest.mark.parametrize(("delay", "batch"), [(4, 3), (0, 5), (30, 7)])
def test_the_exercise_counts_outcomes_as_the_library_delivers_them(delay, batch):
    course = treat(ix.Greedy(), COHORT, 1, 0, horizon=23, delay=delay, batch=batch)
    assert outcomes_learned(course) == outcomes_known.model_answer(24, delay, batch)


def test_the_need_for_each_dose_does_not_depend_on_the_spread():
    alike, varied = (invented_patients(100_000, spread=s) for s in (0, 1))
    assert np.allclose(alike.shares, varied.shares, atol=0.01)
    assert (alike.features == [1, 0, 0]).all()


@pytest.mark.parametrize("seed", range(6))
def test_a_map_covers_the_plane_once_with_the_doses_that_greedy_would_give(seed):
    course = treat(ix.Greedy(), COHORT, 1, seed, horizon=4 * seed + 1)
    frame, covered = patients_plane("", []), 0
    for dose, corners in enumerate(regions(beliefs(course, 0))):
        x, y = corners.T
        covered += abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2
        if len(corners):
            arms = COHORT.bandit().arms_for([1, x.mean(), y.mean()])
            assert course.policy.choose(arms[None]) == dose
    whole = (frame.x.high - frame.x.low) * (frame.y.high - frame.y.low)
    assert covered == pytest.approx(whole)
