"""What must be right with default options, in any units and order of calls."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import infex_lite as ix
from tests.library.helpers import (
    ENVIRONMENTS,
    Uniform,
    assert_same_runs,
    noisy_problem,
    play,
)

pytestmark = pytest.mark.filterwarnings("error")
THREE = np.eye(3)


def ready(policy, seed=0):
    policy.reset(3, seed)
    return policy


@pytest.mark.parametrize("share_history", [True, False])
@pytest.mark.parametrize("answered", ["never", "in tens", "late", "half"])
def test_every_select_takes_a_round(answered, share_history):
    base = Uniform()
    policy, waiting = ready(ix.INFEX(base, ix.Every(5), share_history)), []
    rng, explored, sent = np.random.default_rng(0), [], []
    policy.update(THREE[0], 0)
    for t in range(1, 201):
        arms = rng.normal(size=(4, 3))
        waiting.append((arms[policy.select(arms)].astype(np.float32), t))
        explored += [t] * policy.exploring
        due = {"never": 0, "in tens": 10 * (t % 10 == 0), "late": t > 7, "half": t % 2}
        for _ in range(due[answered]):
            x, reward = waiting.pop(-1 if answered == "half" else 0)
            policy.update(x, reward)
            sent.append(reward)
    assert explored == list(range(5, 201, 5))
    of_its_own = [t for t in sent if t % 5 == 0]
    assert base.rewards == ([0, *sent] if share_history else of_its_own)


def test_an_update_answers_the_only_select_even_with_another_arm():
    base = Uniform()
    policy = ready(ix.INFEX(base, ix.Every(1), share_history=False))
    policy.select(THREE)
    policy.update([1, 1, 1], 7)
    policy.update([1, 1, 1], 8)
    assert base.rewards == [7] and policy.round == 2


def test_nothing_is_kept_that_no_outcome_could_need():
    policy = ready(ix.INFEX(ix.LinUCB(), ix.Every(5)))
    sizes = []
    for _ in range(2):
        for _ in range(300):
            policy.select(THREE)
            policy.abandon(decision := policy.decide(THREE))
        sizes.append(len(pickle.dumps(policy)))
    assert sizes[0] == sizes[1] and not policy.pending()
    with pytest.raises(ValueError, match="abandoned"):
        policy.record(decision, 1)


def worth(means, sigma):
    return ix.LinearBandit(THREE, means, "gaussian", sigma)


@pytest.mark.parametrize(
    "policy", [ix.LinUCB(), ix.LinTS(), ix.INFEX(ix.LinUCB(), ix.Every(2), False)]
)
@pytest.mark.parametrize(
    "env",
    [
        worth([40, 50, 60], 5),
        worth([4, 5, 6], 0.5),
        worth([-1e6, 2e6, 3e6], 1),
        worth([0, 10, 30], 40),
    ],
    ids=["tens", "units", "millions", "noisy"],
)
def test_the_radius_follows_rewards_in_larger_units(policy, env):
    pulls = ix.simulate(policy, env, 1500, runs=12).pulls
    assert (pulls.argmax(axis=1) == 2).all()


def test_it_follows_them_live_in_a_window_and_with_a_model_for_each_arm():
    rng, means = np.random.default_rng(0), np.array([40, 50, 60])
    for seed in range(4):
        policy = ready(ix.LinUCB(model=ix.Window(400) if seed % 2 else None), seed)
        for _ in range(300):
            arm = policy.select(THREE)
            policy.update(THREE[arm], rng.normal(means[arm], 5))
        assert policy.estimates(THREE).argmax() == 2
    rows = ix.LabelledBandit(np.ones((600, 1)), rng.normal(means, 5, (600, 3)))
    assert (ix.simulate(ix.LinUCB(), rows, 600).pulls.argmax(axis=1) == 2).all()


@pytest.mark.parametrize(
    "env",
    [
        worth([0.6, 0, -0.8], 1),
        ix.LinearBandit(500 * THREE, [0.6, 0, -0.8], "gaussian"),
        ix.LinearBandit(np.eye(30) / 20, np.full(30, 0.18), "gaussian"),
    ],
)
@pytest.mark.parametrize("ridge", [0.01, 1, 30])
def test_a_problem_within_the_assumptions_keeps_them(env, ridge):
    default, stated = ix.LinUCB(ridge=ridge), ix.LinUCB(1, 1, ridge=ridge)
    assert_same_runs(*(ix.simulate(p, env, 200, runs=30) for p in (default, stated)))


@pytest.mark.parametrize("kind", [ix.LinUCB, ix.LinTS])
@pytest.mark.parametrize("bound", ["sigma", "theta_bound"])
def test_one_bound_stated_alone_leaves_the_other_at_one(kind, bound):
    alone, both = kind(**{bound: 3}), kind(**{"sigma": 1, "theta_bound": 1, bound: 3})
    assert play(alone, *noisy_problem(0)) == play(both, *noisy_problem(0))


def test_a_stated_bound_is_taken_at_its_word():
    with pytest.warns(UserWarning, match="theta_bound"):
        stuck = ix.simulate(ix.LinUCB(sigma=1), worth([40, 50, 60], 1), 100)
    assert (stuck.pulls.max(axis=1) == 100).all()


@pytest.mark.parametrize("keeps", ["by assignment", "in place", "its own generator"])
def test_each_run_has_its_own_copy_of_a_readers_environment(keeps):
    class Careless(ix.Environment):
        n_arms = dim = 3

        def __init__(self):
            self.theta, self.rng = np.zeros(3), np.random.default_rng(0)
            self.uncopyable = (t for t in ())

        def draw_rounds(self, rng):
            drawn = (self.rng if keeps == "its own generator" else rng).random(3)
            self.theta = drawn if keeps == "by assignment" else self.theta
            self.theta[:] = drawn
            while True:
                yield THREE, self.theta, self.theta

    env, seen = Careless(), []
    ix.simulate(ix.Greedy(), env, 2, 5, observe=lambda step: seen.append(step.means))
    assert len(np.unique(seen[-1])) == 15 and not env.theta.any()


def test_a_policy_that_credits_its_last_choice_is_named():
    class LastChoice:
        def reset(self, dim, seed):
            self.totals, self.last = np.zeros(9), 0

        def select(self, arms):
            self.last = int(self.totals[: len(arms)].argmax())
            return self.last

        def update(self, x, reward):
            self.totals[self.last] += reward

    with pytest.raises(AssertionError, match="ignores x"):
        ix.check_policy(LastChoice())


def test_what_is_not_known_is_empty_in_a_csv_and_in_a_frame(tmp_path):
    policies = {"own": Uniform(), "INFEX": ix.INFEX(ix.LinUCB(), ix.Every(2))}
    table = ix.compare(policies, ENVIRONMENTS["random"], 10, runs=3)
    table.to_csv(tmp_path / "table.csv")
    rows = (tmp_path / "table.csv").read_text("utf-8-sig").splitlines()
    assert [row.split(",")[4] for row in rows] == ["explorations", "", "5.0"]
    frame = table.to_frame().set_index(["policy", "run", "round"]).sort_index()
    assert len(frame) == 60 and frame.loc["own"].explorations.isna().all()
    assert frame.loc["INFEX", 2, 7].regret == table["INFEX"].regret[2, 6]


@pytest.mark.parametrize("unit", [1, 100])
@pytest.mark.parametrize("means", [[0.5, 0.5, 0.5], [0.34, 0.8, 0.86]])
def test_an_interval_keeps_its_level_whenever_one_looks(means, unit):
    rng, truth, misses = np.random.default_rng(0), unit * np.array(means), 0
    asked = np.array([[1, 0, 0], [0, -1, 1]])
    for seed in range(30):
        policy, has_missed = (
            ready(ix.INFEX(ix.LinUCB(scale=0.25), ix.Every(5)), seed),
            0,
        )
        for t in range(120):
            for x in asked if t % 8 == 0 else ():
                low, high = policy.interval(x)
                has_missed |= not low <= x @ truth <= high
            arm = policy.select(THREE)
            policy.update(THREE[arm], unit * (rng.random() < means[arm]))
        misses += has_missed
    assert misses <= 0.07 * 30


@pytest.mark.parametrize("length", [0.01, 1, 1000])
@pytest.mark.parametrize("unit", [1, 500])
def test_an_interval_keeps_its_level_in_any_units_of_features_and_noise(length, unit):
    rng, means, misses = np.random.default_rng(0), unit * np.array([0.1, 0.9, 0]), 0
    for _ in range(30):
        policy, has_missed = ready(ix.Greedy()), False
        for t in range(40):
            policy.update(length * THREE[t % 2], rng.normal(means[t % 2], unit / 2))
            low, high = policy.interval(length * (THREE[1] - THREE[0]))
            has_missed |= not low <= 0.8 * unit <= high
        misses += has_missed
        assert np.isfinite([low, high]).all()
    assert misses <= 0.07 * 30
    assert policy.interval(THREE[2]) == (-np.inf, np.inf)


def test_an_interval_is_the_confidence_ellipsoid_whatever_the_policy_explores_with():
    policy = ready(ix.LinTS(sigma=0.5, theta_bound=2, scale=0.1, alpha=9, ridge=4))
    policy.fit([[1, 0, 0]] * 96, [1] * 96)
    reach = 0.5 * np.sqrt(np.log(25 / 0.1**2)) / 10 + 4 * 2 / 100
    assert_allclose(policy.interval([1, 0, 0], level=0.9), [0.96 - reach, 0.96 + reach])
    with pytest.raises(ValueError, match="level must lie between"):
        policy.interval([1, 0, 0], level=95)
    with pytest.raises(TypeError, match="no interval"):
        ready(ix.Greedy(model=ix.Logistic())).interval([1, 0, 0])


@pytest.mark.parametrize(
    "policy",
    [
        ix.EpsilonGreedy(0.5),
        ix.INFEX(ix.EpsilonGreedy(1), ix.Coin(0.5)),
        ix.INFEX(ix.EpsilonGreedy(0.8), ix.Coin(0.7), False),
    ],
    ids=repr,
)
def test_weights_from_the_chances_count_each_arm_once_a_round(policy):
    weights, rng = np.zeros((2000, 3)), np.random.default_rng(0)
    ready(policy)
    for row in weights:
        decision = policy.decide(THREE)
        row[decision.arm] = 1 / decision.chance
        policy.record(decision, rng.normal(decision.arm))
    assert (abs(weights.mean(0) - 1) < 4 * weights.std(0) / 2000**0.5).all()


def test_a_chance_is_one_where_there_was_no_luck_and_none_where_it_is_unknown():
    class Fickle(ix.LinUCB):
        def select(self, arms):
            return np.random.default_rng().integers(3)

    class Die(Uniform):
        def chances(self, arms):
            return np.full(3, 1 / 3)

    def chances(base):
        policy = ready(ix.INFEX(base, ix.Every(2)))
        return [policy.decide(THREE).chance for _ in range(2)]

    assert chances(ix.LinUCB()) == chances(ix.OLSBandit()) == [1, 1]
    assert chances(ix.LinTS()) == chances(Uniform()) == chances(Fickle()) == [1, None]
    assert chances(Die()) == [1, 1 / 3]
    assert ready(Fickle()).decide(THREE).chance is None
