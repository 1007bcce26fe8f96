"""`evaluate` keeps its level, is of use, and says why it refuses."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

import infex_lite as ix
from tests.evidence.logs import CASES, coverage, width_over_usual

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("case", CASES)
def test_an_interval_keeps_its_level(case):
    assert coverage(CASES[case], logs=100)[0] >= 0.95


@pytest.mark.parametrize("kind", ["even", "rare", "normal"])
@pytest.mark.parametrize("against", [None, 1])
def test_a_plain_trial_gets_at_most_twice_the_usual_width(kind, against):
    assert 1 < width_over_usual(kind, against, logs=10) < 2


@pytest.mark.parametrize("clicks", [0, 1, 5, 100, 200])
def test_with_no_weights_it_holds_the_exact_binomial_interval(clicks):
    rewards = np.arange(200) < clicks
    low, high = ix.evaluate(0, [0] * 200, rewards, 1).interval
    exact = stats.binomtest(clicks, 200).proportion_ci()
    assert low <= exact.low + 1e-4 and exact.high - 1e-4 <= high
    assert high - low < 1.5 * (exact.high - exact.low)


def test_the_value_is_the_weighted_mean():
    actions, rewards, chances = [0, 1, 0, 0], [1, 1, 0, 1], [0.5, 0.5, 0.25, 0.5]
    verdict = ix.evaluate(0, actions, rewards, chances)
    assert verdict.value == pytest.approx(4 / 8)
    assert verdict.effective_rows == pytest.approx(8**2 / 24)
    gain = ix.evaluate(0, actions, rewards, chances, against=actions)
    assert gain.value == pytest.approx(4 / 8 - 3 / 4)


RNG = np.random.default_rng(0)
N = 1500
X = RNG.normal(size=(N, 2))
ACTIONS = RNG.integers(3, size=N)
RULE = (X[:, 0] > 0) * 2
CURED = RNG.random(N) < 0.3 + 0.3 * (ACTIONS == RULE)
DRUGS = np.array(["b", "None", "a"])
LOG = {"rule": RULE, "actions": ACTIONS, "rewards": CURED, "chances": 1 / 3}


def numbers(verdict):
    return np.array([verdict.value, *verdict.interval])


@pytest.mark.parametrize(
    "change",
    [
        {"rule": RULE + 1, "actions": ACTIONS + 1},
        {"rule": np.eye(3)[RULE], "actions": ACTIONS + 1},
        {"rule": DRUGS[RULE], "actions": pd.Series(DRUGS[ACTIONS])},
        {"rule": list(DRUGS[RULE]), "actions": pd.Categorical(DRUGS[ACTIONS])},
        {
            "rule": pd.DataFrame(np.eye(3)[RULE], columns=DRUGS),
            "actions": DRUGS[ACTIONS],
        },
        {"rewards": np.where(CURED, "Yes", " no")},
        {"rewards": pd.Series(CURED, dtype="boolean"), "actions": ACTIONS * 1.0},
    ],
)
def test_the_form_of_a_log_does_not_matter(change):
    expected = numbers(ix.evaluate(**LOG))
    assert numbers(ix.evaluate(**LOG | change)) == pytest.approx(expected)


@pytest.mark.parametrize("more", [{}, {"features": X}, {"against": ACTIONS}])
def test_units_do_not_matter(more):
    rewards = CURED + X[:, 1]
    plain = numbers(ix.evaluate(**LOG | {"rewards": rewards}, **more))
    other = numbers(ix.evaluate(**LOG | {"rewards": 1e-4 * rewards - 7}, **more))
    assert 1e4 * (other + 7 * ("against" not in more)) == pytest.approx(plain, 1e-5)


def test_rounded_chances_and_a_large_offset_make_no_gain():
    log = LOG | {"rewards": 1000 + X[:, 1], "chances": 0.33}
    low, high = ix.evaluate(**log, against=ACTIONS).interval
    assert -0.3 < low < 0 < high < 0.3


def test_a_real_gain_is_found_and_a_rule_gains_nothing_on_itself():
    assert ix.evaluate(**LOG, against=ACTIONS).interval[0] > 0.1
    assert ix.evaluate(**LOG, against=1).interval[0] > 0.1
    assert numbers(ix.evaluate(**LOG, against=RULE)) == pytest.approx(0, abs=0.01)


def test_features_narrow_the_interval_only_if_they_predict():
    def width(**change):
        return np.ptp(ix.evaluate(**LOG | change, against=1).interval)

    rewards = CURED + 3 * X[:, 1]
    assert width(rewards=rewards, features=X) < width(rewards=rewards) / 2
    assert width(features=RNG.normal(size=(N, 100))) == width()


def test_rows_out_of_the_logs_reach_may_have_any_outcome():
    barred = np.arange(N) % 4 == 0
    actions = np.where(barred, RNG.integers(1, 3, size=N), ACTIONS)
    verdict = ix.evaluate(0, actions, np.zeros(N), np.where(barred, 1 / 2, 1 / 3))
    assert not verdict.overlap and "lacks" in repr(verdict)
    assert 0.25 < verdict.interval[1] < 0.4


def test_an_action_that_luck_made_common_is_not_thought_safe():
    given = np.random.default_rng(0).permutation(1000) < 135
    verdict = ix.evaluate(True, given, np.zeros(1000), np.where(given, 0.1, 0.9))
    assert verdict.interval[1] > 3 / 135


def test_outcomes_of_unknown_range_need_some_spread():
    assert ix.evaluate(0, [0, 1, 0], [5, 7, 6], 0.5).interval == (-np.inf, np.inf)


BY_FEATURE = np.digitize(X[:, 1], [-0.43, 0.43])


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (
            {"actions": ACTIONS + 1},
            "no overlap: rule takes action 0, which the log never",
        ),
        ({"rule": (ACTIONS + 1) % 3}, "no overlap: in no row"),
        ({"chances": 1}, "do not fit the log: those of its 3 actions add up to 3"),
        ({"chances": np.where(np.arange(N) % 9, 1, 1 / 3)}, "no overlap: .* certain"),
        (
            {"chances": 0.2},
            "do not fit the log: action . was taken in .* 0.2. Each row",
        ),
        ({"chances": 33}, "at most 1, .* row 0 has 33"),
        ({"chances": None}, "chances, row 0: the value is missing"),
        ({"actions": BY_FEATURE, "features": X}, "do not fit .* where feature 1 is"),
        (
            {"actions": RULE, "chances": 0.5, "features": RULE[:, None]},
            "do not fit .* where feature 0 is",
        ),
        ({"actions": ACTIONS[:150].repeat(10)}, "come in runs.* villages"),
        ({"actions": np.sort(ACTIONS)}, "come in runs.* sorted"),
        ({"rule": np.where(CURED, ACTIONS, 0)}, "made from these rows"),
        ({"rule": np.full((N, 3), 0.5)}, "add up to 1, but row 0"),
        ({"rule": np.full((N, 2), 0.5)}, "cannot tell which of 2 arms"),
        ({"rule": RULE[1:]}, "rule has 1,499 rows"),
        (
            {"rule": pd.Series(RULE)[::-1], "actions": pd.Series(ACTIONS)},
            "another order",
        ),
        ({"rewards": np.where(CURED, "died", "lived")}, "yes and no, but row 0 has"),
        ({"rewards": ["yes", None] * 750}, "rewards, row 1: the value is missing"),
        (
            {"actions": np.where(np.arange(N) == 7, np.nan, ACTIONS)},
            "row 7: .* missing",
        ),
        ({"actions": [0, "1"] * 750}, "mixes text with numbers"),
        ({"actions": []}, "no rows"),
        ({"level": 95}, "level must be at most"),
    ],
)
def test_a_refusal_names_its_cause(change, message):
    with pytest.raises((TypeError, ValueError), match=message):
        ix.evaluate(**LOG | change)


def test_the_chance_of_treatment_is_not_taken_for_that_of_the_action():
    rng = np.random.default_rng(0)
    score = rng.uniform(0.35, 0.65, 5000)
    treated, outcomes = 1 * (rng.random(5000) < score), rng.normal(20 * score)
    with pytest.raises(
        ValueError, match=r"that favour .* chance of the action it took"
    ):
        ix.evaluate(1, treated, outcomes, score, against=0)
    own = np.where(treated, score, 1 - score)
    low, high = ix.evaluate(1, treated, outcomes, own, against=0).interval
    assert low < 0 < high


def test_a_log_sorted_by_its_outcome_is_told_so():
    rng = np.random.default_rng(0)
    actions = rng.integers(2, size=5000)
    outcomes = rng.normal(0.4 * actions)
    order = outcomes.argsort()
    with pytest.raises(ValueError, match="If the rows were sorted"):
        ix.evaluate(1, actions[order], outcomes[order], 0.5)
