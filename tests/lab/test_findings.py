"""The report finds the gains that are there, and no others."""

import numpy as np
import pytest

from infex_book import lab
from infex_book.lab.findings import Findings
from infex_book.lab.table import parse


def findings(better="higher", **columns):
    rows = [columns, *zip(*columns.values(), strict=True)]
    text = "\n".join(",".join(map(str, row)) for row in rows)
    table, features = parse(text.encode(), ""), list(columns)[3:]
    log = lab.prepare(
        table, "a", "y", "p", features, better=better, decimal=".", blank="unknown"
    )
    return Findings(log, log.chances)


def trial(rng, n, odds):
    actions = rng.choice(len(odds), n, p=odds)
    return {"a": actions, "y": None, "p": np.array(odds)[actions]}


def many_actions(rng, n=600):
    coins = rng.integers(2, size=n)
    return trial(rng, n, [0.1] * 10) | {"y": coins, "x": rng.normal(size=n)}


def a_learner(rng, n=600):
    """It favours whichever action has been luckier, as the outcomes drift upwards."""
    outcomes, totals, actions, chances = rng.normal(np.arange(n) / n), [0, 0], [], []
    for outcome, luck in zip(outcomes, rng.random(n), strict=True):
        leader, follows = int(totals[1] > totals[0]), luck < 0.9
        actions.append(leader if follows else 1 - leader)
        chances.append(0.9 if follows else 0.1)
        totals[actions[-1]] += outcome - 0.5
    return {"a": actions, "y": outcomes, "p": chances, "x": rng.normal(size=n)}


def one_action_loses_rows(rng, n=1200):
    log = trial(rng, n, [0.5, 0.5])
    is_lost = (log["a"] == 0) & (rng.random(n) < 0.25)
    return log | {"y": np.where(is_lost, "", np.where(rng.random(n) < 0.97, "1", "0"))}


@pytest.mark.parametrize("noise", [many_actions, a_learner, one_action_loses_rows])
def test_noise_shows_a_gain_at_most_once_in_twenty(noise):
    rng = np.random.default_rng(0)
    found = [findings(**noise(rng)) for _ in range(60)]
    assert all(each.best for each in found)
    assert sum(each.best.wins for each in found) <= 3


def test_the_judging_rows_outcomes_have_no_part_in_choosing():
    rng = np.random.default_rng(0)
    log = many_actions(rng)
    first = findings(**log)
    log["y"][first.judging] = log["a"][first.judging] == 3
    second = findings(**log)
    assert len(first.rules) == 2 and first.level == 0.975
    for one, other in zip(first.rules, second.rules, strict=True):
        assert np.array_equal(one.actions, other.actions)


def test_only_a_learners_past_may_choose():
    found = findings(**a_learner(np.random.default_rng(0)))
    assert found.choosing.max() < found.judging.min()


@pytest.mark.parametrize(("better", "best"), [("higher", 1), ("lower", 0)])
@pytest.mark.parametrize(("origin", "unit"), [(0, 1), (1e6, 1e3), (0, 1e-6)])
def test_a_real_gain_is_found_in_any_units(better, best, origin, unit):
    rng = np.random.default_rng(0)
    log = trial(rng, 3000, [0.5, 0.5])
    log["y"] = origin + unit * rng.normal(0.6 * log["a"])
    found = findings(better, **log)
    low, high = found.best.gain.interval
    assert set(found.best.actions) == {best} and 0 < low < 0.3 * unit < high


def test_a_rule_wins_where_no_fixed_action_does():
    rng = np.random.default_rng(0)
    log, side = trial(rng, 2000, [0.5, 0.5]), rng.integers(2, size=2000)
    log["y"] = rng.random(2000) < 0.3 + 0.4 * (log["a"] == side)
    fixed, by_side = findings(**log, side=np.array(["left", "right"])[side]).rules
    assert by_side.wins and not fixed.wins
    assert np.array_equal(by_side.actions, side)


def test_the_rows_said_to_be_needed_are_about_enough():
    def found(n, gain):
        log = trial(rng, n, [0.5, 0.5])
        return findings(**log | {"y": rng.random(n) < 0.4 + 2 * gain * log["a"]})

    rng = np.random.default_rng(0)
    small = found(300, gain=0)
    gain, rows = small.rows_needed(small.best)
    wins = [
        sum(found(int(n), gain).best.wins for _ in range(20)) for n in (rows / 5, rows)
    ]
    assert wins[0] < 10 < wins[1]


@pytest.mark.parametrize(
    ("reason", "change"),
    [
        ("come in runs", lambda log: {"a": log["a"][:30].repeat(20)}),
        ("action '.' was taken", lambda log: {"p": log["p"] / 4}),
        ("feature 'x = .'", lambda log: {"x": log["a"]}),
    ],
)
def test_a_log_that_was_not_randomised_as_it_says_is_refused(reason, change):
    rng = np.random.default_rng(0)
    log = trial(rng, 600, [0.5, 0.5]) | {"y": rng.normal(size=600)}
    with pytest.raises(lab.Refusal, match=reason):
        findings(**log | change(log))


def test_actions_that_were_certain_support_nothing():
    rng = np.random.default_rng(0)
    side = rng.integers(2, size=600)
    with pytest.raises(lab.Refusal, match="chances do not fit"):
        findings(a=side, y=rng.normal(side), p=np.ones(600))


def test_the_better_action_is_found_though_it_went_to_the_harder_cases():
    rng = np.random.default_rng(0)
    is_hard, as_usual = rng.random(6000) < 0.5, rng.random(6000) < 0.85
    actions = np.where(as_usual, is_hard, ~is_hard).astype(int)
    cured = rng.random(6000) < 0.7 - 0.5 * is_hard + 0.2 * actions
    assert cured[actions == 1].mean() < cured[actions == 0].mean()
    found = findings(a=actions, y=cured, p=np.where(as_usual, 0.85, 0.15))
    assert found.best.wins and set(found.best.actions) == {1}
