"""Each model against a direct computation, under every policy and way of playing."""

import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import optimize, special

import infex_lite as ix
from infex_lite.parts.arrays import arms_by_block
from infex_lite.parts.randomness import Purpose, run_seeds
from tests.library.helpers import assert_same_runs, noisy_problem, offers

pytestmark = pytest.mark.filterwarnings("error")
ARMS = noisy_problem(0)[0]
ENV = ix.ContextualBandit(4, 3)


class PlainRidge:
    def reset(self, dim):
        self.V, self.b = np.eye(dim), np.zeros(dim)

    def update(self, x, reward):
        self.V += np.outer(x, x)
        self.b += reward * x

    def predict(self, arms):
        return arms @ np.linalg.solve(self.V, self.b)

    def widths(self, arms):
        return np.sqrt(np.vecdot(arms @ np.linalg.inv(self.V), arms))

    def sample(self, arms, rng):
        centre = np.linalg.solve(self.V, self.b)
        return arms @ rng.multivariate_normal(centre, np.linalg.inv(self.V))


MODELS = {"Logistic": ix.Logistic(), "Window": ix.Window(9), "own": PlainRidge()}
POLICIES = {
    "Greedy": lambda model: ix.Greedy(model=model),
    "LinUCB": lambda model: ix.LinUCB(model=model),
    "LinTS": lambda model: ix.LinTS(model=model),
    "OLSBandit": lambda model: ix.OLSBandit(q=1, model=model),
    "shared": lambda model: ix.INFEX(ix.EpsilonGreedy(model=model), ix.Every(3)),
    "separate": lambda model: ix.INFEX(ix.LinUCB(model=model), ix.Coin(0.4), False),
    "its own": lambda model: ix.INFEX(ix.LinTS(), ix.Every(3), model=model),
}
every_model = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
every_policy = pytest.mark.parametrize("make", POLICIES.values(), ids=POLICIES)


def ready(policy, dim=3):
    policy.reset(dim)
    return policy


def ridge_fit(records):
    direct = PlainRidge()
    direct.reset(3)
    for record in records:
        direct.update(*record)
    return direct


@every_model
@every_policy
def test_a_study_equals_its_runs_played_live_late_and_through_pickles(make, model):
    result = ix.simulate(make(model), ENV, 40, runs=2, seed=5, delay=3)
    for run, seed in enumerate(run_seeds(5, range(2), Purpose.POLICY)):
        policy, rounds = make(model), offers(ENV, 5, range(run, run + 1))
        policy.reset(3, seed)
        waiting, regrets = [], []
        for t in range(40):
            offer = next(rounds)
            decision = policy.decide(offer.arms[0])
            _, [reward], [regret] = offer.pull(np.array([decision.arm]))
            waiting.append((decision, reward))
            regrets.append(regret)
            if t % 10 == 5:
                policy = pickle.loads(pickle.dumps(policy))
            if len(waiting) > 3:
                policy.record(*waiting.pop(0))
        assert_allclose(result.regret[run], np.cumsum(regrets), atol=1e-10)


@pytest.mark.parametrize("name", ["Greedy", "shared", "separate", "its own"])
def test_a_window_holds_the_outcomes_of_its_last_rounds_whenever_they_came(name):
    policy, rng = ready(POLICIES[name](ix.Window(9))), np.random.default_rng(0)
    waiting, heard = [], []
    for t in range(1, 120):
        waiting.append(policy.decide(rng.normal(size=(4, 3))))
        while waiting and rng.random() < 0.48:
            decision, reward = waiting.pop(rng.integers(len(waiting))), rng.normal()
            policy.record(decision, reward)
            heard.append((decision.round, decision.x, reward))
        if t % 25 == 0:
            policy.fit(ARMS[:1], [2])
            heard.append((t, ARMS[0], 2))
        direct = ridge_fit(record for s, *record in heard if s > t - 9)
        assert_allclose(policy.estimates(ARMS), direct.predict(ARMS), atol=1e-9)
        assert_allclose(policy.model.widths(ARMS), direct.widths(ARMS))
        assert np.isclose(policy.model.information, np.linalg.slogdet(direct.V)[1])


def test_a_window_forgets_a_huge_row_exactly_and_keeps_no_more_than_its_rounds():
    policy, sizes = ready(ix.Greedy(model=ix.Window(5))), []
    for t in range(1, 500):
        x = 1e9 * ARMS[0] if t == 1 else ARMS[t % 7]
        policy.record(policy.decide([x]), 1)
        if t == 6:
            direct = ridge_fit((ARMS[s], 1) for s in range(2, 7))
            assert_allclose(policy.estimates(ARMS), direct.predict(ARMS))
        sizes.append(len(pickle.dumps(policy)))
    assert sizes[-1] < sizes[9] + 50


@pytest.mark.parametrize("size", [0.1, 1, 300])
@pytest.mark.parametrize("no", [0, -1])
def test_logistic_takes_the_most_likely_step_from_each_belief(size, no):
    policy, rng = ready(ix.LinUCB(model=ix.Logistic())), np.random.default_rng(0)
    theta, precision = np.zeros(3), np.eye(3) / 5
    for _ in range(60):
        x, yes = size * rng.normal(size=3), rng.random() < 0.3
        policy.update(x, 1 if yes else no)
        towards = np.linalg.solve(precision, x)

        def miss(g, start=x @ theta, reach=x @ towards, yes=yes):
            return yes - special.expit(start + g * reach) - g

        theta = theta + optimize.brentq(miss, -1, 1, xtol=1e-16) * towards
        p = special.expit(x @ theta)
        precision += p * (1 - p) * np.outer(x, x)
    chances = special.expit(ARMS @ theta)
    assert_allclose(policy.estimates(ARMS), no + (1 - no) * chances, atol=1e-6)
    doubt = np.sqrt(np.vecdot(ARMS @ np.linalg.inv(precision), ARMS))
    assert policy.select(ARMS) == (ARMS @ theta + 2 * doubt).argmax()


def test_logistic_comes_close_to_the_full_fit():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2000, 3))
    y = rng.random(2000) < special.expit(X @ [1, -0.5, 0])

    def slope(theta):
        return X.T @ (y - special.expit(X @ theta)) - theta / 5

    policy = ready(ix.Greedy(model=ix.Logistic()))
    policy.fit(X, y)
    full = optimize.root(slope, np.zeros(3)).x
    assert_allclose(policy.estimates(ARMS), special.expit(ARMS @ full), atol=0.01)


@pytest.mark.parametrize("rewards", [[1, 0.5], [1, 0, -1], [2, 2]])
def test_logistic_refuses_other_rewards_and_learns_none_of_them(rewards):
    policy = ready(ix.INFEX(ix.LinUCB(), ix.Every(2), model=ix.Logistic()))
    before = pickle.dumps(policy)
    with pytest.raises(ValueError, match="rewards of 0 and 1, or of ±1"):
        policy.fit(ARMS[: len(rewards)], rewards)
    assert pickle.dumps(policy) == before


def test_logistic_finds_rare_clicks_with_its_defaults():
    rates = np.r_[0.03, np.full(9, 0.005)]

    class Clicks(ix.environments.FixedArms):
        n_arms = dim = 10

        def instance(self, rng):
            return np.eye(10), rates, rates

        def reward(self, choice, mean, luck):
            return 1.0 * ((luck + 1) / 2 < mean)

    def regret(policy):
        return ix.simulate(policy, Clicks(), 6000, runs=10).final_regret.mean()

    linear = regret(ix.LinUCB())
    assert linear > 0.9 * 6000 * (rates.max() - rates.mean())  # no better than chance
    for family in (ix.LinUCB, ix.LinTS):
        assert regret(family(model=ix.Logistic())) < 2 / 3 * linear


@pytest.mark.parametrize("name", ["Greedy", "LinUCB", "separate"])
@pytest.mark.parametrize("unit", [1, 50])
def test_a_readers_ridge_regression_makes_the_built_in_ones_choices(name, unit):
    env = ix.LinearBandit(ARMS, [unit / 2, 0, -unit / 2], "gaussian", unit)
    own, built_in = (POLICIES[name](model) for model in (PlainRidge(), None))
    assert_same_runs(*(ix.simulate(policy, env, 80, 3) for policy in (own, built_in)))
    assert not hasattr(own.kind.model, "V")


def test_a_readers_samples_are_stretched_by_the_radius():
    def share_of_first(policy):
        ready(policy, 2).fit([[1, 0]] * 4, [1] * 4)
        return np.mean([policy.select(np.eye(2)) == 0 for _ in range(1000)])

    shares = [share_of_first(ix.LinTS(alpha=a, model=PlainRidge())) for a in (0.5, 3)]
    assert_allclose(shares, special.ndtr(0.8 / 1.2**0.5 / np.r_[0.5, 3]), atol=0.05)


@pytest.mark.parametrize(
    ("family", "change", "message"),
    [
        (ix.LinUCB, {"widths": None}, "has no widths"),
        (ix.LinTS, {"sample": None}, "has no sample"),
        (
            ix.Greedy,
            {"predict": lambda self, arms: 0},
            r"predict\(arms\) must have shape",
        ),
        (ix.LinUCB, {"widths": lambda self, a: a[:, 0] * np.nan}, "must be finite"),
        (ix.LinUCB, {"widths": lambda self, a: a[:, 0] * 0 - 1}, "gave -1, below 0"),
    ],
)
def test_a_readers_faulty_model_is_named(family, change, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ix.simulate(family(model=type("Mine", (PlainRidge,), change)()), ENV, 3)


@every_model
@pytest.mark.parametrize("name", ["Greedy", "separate"])
def test_leap_refuses_every_model_but_ridge_regression(name, model):
    with pytest.raises(ValueError, match="only ridge regression's choices"):
        ix.leap(POLICIES[name](model), ix.RandomInstances(3, 2), 100)


@pytest.mark.parametrize("model", [None, ix.Logistic(), ix.Window(9)], ids=repr)
@every_policy
def test_a_model_for_each_arm_chooses_as_one_large_model_does(make, model):
    rng = np.random.default_rng(0)
    table = ix.LabelledBandit(rng.normal(size=(60, 3)), rng.integers(2, size=(60, 4)))

    class Dense(ix.Environment):
        n_arms, dim = 4, 12

        def draw_rounds(self, rng):
            for row in rng.permutation(60):
                yield table.arms_for(table.features[row]), *[table.rewards[row]] * 2

    def believed_in(env):
        def note(step):
            seen.append(step.model.predict(step.arms))
            if step.round == 60:
                seen.extend(step.model.V_inv.reshape(-1, 3, 4))

        seen = []
        return ix.simulate(make(model), env, 60, 3, delay=2, observe=note).regret, seen

    (small, by_blocks), (large, by_all) = believed_in(table), believed_in(Dense())
    assert_array_equal(small, large)
    tolerance = 1e-6 if isinstance(model, ix.Logistic) else 1e-9
    assert_allclose(by_blocks, by_all, atol=tolerance)


def test_a_large_catalogue_is_within_the_limits():
    rng = np.random.default_rng(0)
    env = ix.LabelledBandit(rng.normal(size=(20, 25)), rng.random((20, 2000)))
    assert ix.simulate(ix.LinUCB(), env, 20, runs=2).pulls.sum() == 40


def test_a_row_is_matched_to_the_tables_columns_by_its_labels():
    import pandas as pd

    env = ix.LabelledBandit(pd.DataFrame({"age": [1], "weight": [2]}), [[0, 1]])
    row = pd.Series({"weight": 70, "age": 30})
    assert_array_equal(env.arms_for(row), arms_by_block(np.array([30, 70]), 2))
    with pytest.raises(ValueError, match="differ from the table's columns"):
        env.arms_for(row.rename({"age": "height"}))


@pytest.mark.parametrize("p", [0, 0.2, 1])
def test_a_coin_counts_its_own_tosses(p):
    coin = ix.Coin(p, seed=3)
    heads = np.array([t in coin for t in range(1, 9001)])
    for t in (1, 4096, 4097, 9000):
        assert coin.count(t) == heads[:t].sum()
    assert 0 not in coin and coin.count(0) == 0
    for period in (1, 2, 7):  # it falls in step with no calendar
        days = heads[::period]
        assert abs(days.mean() - p) <= 4 * np.sqrt(p * (1 - p) / len(days))


def test_a_coin_depends_on_its_seed_alone_and_cannot_be_leapt():
    first, again, other = ([t in ix.Coin(0.5, s) for t in range(99)] for s in (0, 0, 1))
    assert first == again != other
    with pytest.raises(ValueError, match="follow no formula"):
        ix.leap(ix.INFEX(ix.LinUCB(), ix.Coin(0.1)), ix.RandomInstances(3, 2), 100)
