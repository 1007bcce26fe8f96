"""The arena: its starters lose, its hints win, and its rules are enforced."""

import ast
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import nbformat
import numpy as np
import pytest

import infex_lite as ix
from infex_book import arena
from infex_book.arena import challenge
from infex_book.arena.scoreboard import race_chart
from infex_book.arena.verdict import Heat
from infex_book.display import outputs
from infex_book.studies.claims import SEED
from infex_lite.parts.randomness import Purpose, generators, run_seeds
from tests.pressing import press, text_of

PAGE = nbformat.read(Path(__file__).parents[1] / "book/arena.ipynb", 4)
CELLS = {cell.id: cell.source for cell in PAGE.cells}
every_challenge = pytest.mark.parametrize("name", arena.__all__)
fresh_seed = challenge.fresh_seed


def starter(name):
    """The entry that the challenge's cell races."""
    *definitions, last = ast.parse(CELLS[f"race-{name.replace('_', '-')}"]).body
    assert ast.unparse(last.value.func) == f"arena.{name}.race"
    names = {"np": np, "ix": ix}
    exec(ast.unparse(definitions), names)
    return eval(ast.unparse(last.value.args[0]), names)


@cache
def starters_verdict(name):
    return getattr(arena, name).judge(starter(name))


class Optimist:
    def __init__(self, radius):
        self.radius = radius

    def reset(self, dim, seed):
        self.V, self.b = np.eye(dim), np.zeros(dim)

    def select(self, arms):
        solved = np.linalg.solve(self.V, arms.T).T
        bonus = self.radius * np.sqrt(np.vecdot(solved, arms))
        return int((solved @ self.b + bonus).argmax())

    def update(self, x, reward):
        self.V += np.outer(x, x)
        self.b += reward * x


class CountsThePending(Optimist):
    def reset(self, dim, seed):
        super().reset(dim, seed)
        self.given = np.eye(dim)

    def select(self, arms):
        widths = np.sqrt(np.vecdot(np.linalg.solve(self.given, arms.T).T, arms))
        estimates = arms @ np.linalg.solve(self.V, self.b)
        arm = int((estimates + self.radius * widths).argmax())
        self.given += np.outer(arms[arm], arms[arm])
        return arm


class InBursts(Optimist):
    def reset(self, dim, seed):
        super().reset(dim, seed)
        self.rounds, self.radius = 0, 5

    def update(self, x, reward):
        super().update(x, reward)
        self.rounds += 1
        self.radius = 5 if self.rounds % 200 < 20 else 0


class OwnRecords:
    def reset(self, dim, seed):
        self.counts, self.totals = Counter(), Counter()

    def select(self, arms):
        names = list(map(tuple, arms.tolist()))
        weights = np.array([1 + self.counts[name] for name in names])
        totals = np.array([self.totals[name] for name in names])
        return int(np.argmax(totals / weights + weights**-0.5))

    def update(self, x, reward):
        self.counts[tuple(x)] += 1
        self.totals[tuple(x)] += reward


class Fading(Optimist):
    def __init__(self, kept):
        self.radius, self.kept = 1.5, kept

    def update(self, x, reward):
        self.V = self.kept * self.V + (1 - self.kept) * np.eye(len(x))
        self.b *= self.kept
        super().update(x, reward)


FOLLOWING_THE_HINT = [
    ("clinic", Optimist(2)),
    ("trap", {*range(1, 61), *(k * k for k in range(8, 32))}),
    ("many_arms", Optimist(2)),
    ("budget", Optimist(1.5)),
    ("budget", InBursts(5)),
    ("late", CountsThePending(2)),
    ("synergy", OwnRecords()),
    ("change", Fading(0.99)),
]


@pytest.fixture(autouse=True)
def drawn(monkeypatch):
    """The fresh seeds asked for. They are 1, 2, … past the fixed one."""
    seeds = []

    def in_order():
        seeds.append(SEED + 1 + len(seeds))
        return seeds[-1]

    monkeypatch.setattr(challenge, "fresh_seed", in_order)
    return seeds


@pytest.fixture
def shown(monkeypatch):
    pieces = []
    monkeypatch.setattr(outputs, "is_book_build", lambda: True)  # legends as text
    monkeypatch.setattr(outputs.screen, "show", lambda b: pieces.append(b["text/html"]))
    return pieces


@every_challenge
def test_the_starter_loses_and_draws_no_fresh_seed(name):
    verdict = starters_verdict(name)
    assert not verdict.won and str(verdict).startswith("✗ Not yet.")
    assert verdict.fresh is None


@pytest.mark.parametrize(("name", "entry"), FOLLOWING_THE_HINT)
def test_following_the_hint_wins(name, entry, drawn):
    verdict = getattr(arena, name).judge(entry)
    assert verdict.won and str(verdict).startswith("✓ You win."), verdict
    assert len(drawn) == 1


def test_every_challenge_has_a_folded_hint_that_is_tried_above():
    assert {name for name, _ in FOLLOWING_THE_HINT} == set(arena.__all__)
    text = "\n".join(CELLS.values())
    assert text.count(":class: dropdown hint") == len(arena.__all__)


def test_an_entry_that_has_learned_the_fixed_seeds_by_heart_does_not_win():
    clinic, runs = arena.clinic, range(arena.clinic.runs)
    rngs = generators(run_seeds(SEED, runs, Purpose.INSTANCE), Purpose.INSTANCE)
    best = [clinic.env.instance(rng)[1].argmax() for rng in rngs]
    answers = dict(zip(run_seeds(SEED, runs, Purpose.POLICY), best, strict=True))

    class ByHeart:
        def reset(self, dim, seed):
            self.arm = answers.get(seed, 0)

        def select(self, arms):
            return int(self.arm)

        def update(self, x, reward):
            pass

    verdict = clinic.judge(ByHeart())
    assert verdict.fixed.entry.final_regret.max() == 0
    assert not verdict.won and "but on fresh ones" in str(verdict)


def test_fresh_seeds_differ_even_when_numpy_is_seeded():
    seeds = set()
    for _ in range(3):
        np.random.seed(0)
        seeds.add(fresh_seed())
    assert len(seeds) == 3 and SEED not in seeds


def test_a_rival_cannot_beat_itself():
    verdict = arena.clinic.judge(ix.LinUCB())
    assert not verdict.fixed.difference("LinUCB").any()
    assert "LinUCB" in verdict.fixed.unbeaten and "LinUCB" not in verdict.fixed.ahead


def test_a_lead_within_two_standard_errors_is_no_win():
    played = starters_verdict("clinic").fixed.entry
    noise = np.resize([7.0, -7.0], (len(played.regret), 1))
    error = noise.std(ddof=1) / np.sqrt(len(noise))
    rivals = {
        name: replace(played, regret=played.regret + noise + lead * error)
        for name, lead in {"beaten": 2.1, "close": 1.9, "better": -2.1}.items()
    }
    heat = Heat(played, rivals)
    assert (heat.unbeaten, heat.ahead) == (["close", "better"], ["better"])


def test_the_budget_binds_a_policy_that_denies_exploring():
    against = []

    class Contrary(Optimist):
        exploring = False

        def estimates(self, arms):
            return np.zeros(len(arms))

        def reset(self, dim, seed):
            super().reset(dim, seed)
            self.count = [0]
            against.append(self.count)

        def select(self, arms):
            self.believed = arms @ np.linalg.solve(self.V, self.b)
            return int(self.believed.argmin())

        def update(self, x, reward):
            if len(x) == arena.budget.env.dim:  # and not one of check_policy's games
                estimate = x @ np.linalg.solve(self.V, self.b)
                self.count[0] += estimate < self.believed.max() - 1e-9
            super().update(x, reward)

    verdict = replace(arena.budget, runs=3).judge(Contrary(0))
    assert against[-3:] == [[40]] * 3
    assert all(r.overruled.max() <= 40 for r in verdict.fixed.rivals.values())
    assert "ran out in 100% of runs" in race_chart(verdict.fixed, "Yours", 40).note


def test_late_outcomes_come_in_batches_of_fifty():
    calls = []

    class Listener(Optimist):
        def select(self, arms):
            calls.append("s")
            return 0

        def update(self, x, reward):
            calls.append("u")

    replace(arena.late, runs=2).judge(Listener(0))
    assert "".join(calls).endswith(6 * (100 * "s" + 100 * "u"))


def test_one_harmful_treatment_becomes_the_best_on_a_day_of_each_runs_own():
    offers = arena.change.env.offers(list(range(30)), 500)
    means = np.array([next(offers).means for _ in range(500)])
    assert np.all(np.sort(means[0]) == [-0.5, -0.5, -0.5, 0.3])
    days, runs, arms = np.nonzero(np.diff(means, axis=0))
    assert sorted(runs) == list(range(30)) and len(set(days)) > 15
    assert days.min() + 1 >= 250 and days.max() + 1 <= 350
    assert {*means[0, runs, arms], *means[-1, runs, arms]} == {-0.5, 0.9}


def test_the_settled_starter_never_notices_and_fast_forgetting_loses():
    played = starters_verdict("change").fixed.entry
    before, late, end = np.interp([250, 400, 500], played.rounds, played.regret.mean(0))
    assert before < 0.2 * end
    assert (end - late) / 100 > 0.5  # of the 0.6 that a round of not noticing costs
    assert "LinUCB" in arena.change.judge(Fading(0.9)).fixed.ahead


class ReturnsTheArm(Optimist):
    def select(self, arms):
        return arms[0]


class Unseeded(Optimist):
    def select(self, arms):
        return int(np.random.default_rng().integers(len(arms)))


class FailsLate(Optimist):
    def select(self, arms):
        return len(arms) if np.trace(self.V) > 150 else 0


def schedule(answer):
    return type("Mine", (), {"__contains__": lambda self, t: answer(t)})()


@pytest.mark.parametrize(
    ("name", "entry", "message"),
    [
        ("clinic", Optimist, r"pass an instance: Optimist\(\)"),
        ("clinic", None, "has no reset"),
        ("clinic", ReturnsTheArm(1), "not the arm itself"),
        ("clinic", Unseeded(1), "default_rng"),
        ("clinic", FailsLate(1), r"FailsLate\.select returned 4"),
        ("clinic", ix.Every(5), "give it a base"),
        ("trap", ix.LinUCB(), "takes a schedule"),
        ("trap", ix.Every, r"pass an instance: Every\(\)"),
        ("trap", lambda t: t < 9, "t in schedule"),
        ("trap", schedule(lambda t: None), "is a return missing"),
        ("trap", schedule(lambda t: t % 5), "is an == missing"),
        ("trap", schedule(lambda t: 1 / (t - 7) > 0), "ZeroDivisionError.* round 7"),
        ("trap", schedule(lambda t: np.random.random() < 0.5), "two different answers"),
    ],
)
def test_a_broken_entry_is_told_its_mistake(name, entry, message, shown):
    with pytest.raises((AssertionError, TypeError, ValueError), match=message):
        getattr(arena, name).race(entry)
    assert not shown


@pytest.mark.parametrize("name", ["<img src=x onerror=alert(1)>$x^$", "LinUCB"])
def test_a_class_name_stays_text_and_displaces_no_rival(name, shown):
    entry = type(name, (Optimist,), {})(0)
    replace(arena.clinic, horizon=20, runs=3).race(entry)
    chart, table, verdict = shown
    escaped = name.replace("<", "&lt;").replace(">", "&gt;")
    for html in (chart, table, verdict):
        assert escaped in html and "<img src=x" not in html
    assert table.count("<tr>") == 6


def test_a_win_shows_the_fresh_seeds_and_says_so_once(shown):
    verdict = arena.many_arms.race(ix.LinUCB(alpha=2))
    _, fixed, fresh, words = shown
    assert "You win" in words and repr(verdict) == "Verdict(won=True)"
    assert "Fixed seeds" in fixed and "Fresh seeds" in fresh


@pytest.mark.parametrize(
    ("after_the_race", "later", "races"),
    [("", "print(1)", 0), ("verdict.won", "print(1)", 1), ("", "print(verdict)", 1)],
)
def test_a_race_above_is_run_again_only_if_its_verdict_is_used(
    monkeypatch, after_the_race, later, races
):
    judged, verdict = [], starters_verdict("clinic")
    monkeypatch.setattr(
        challenge.Challenge, "judge", lambda _, entry: judged.append(entry) or verdict
    )
    race = f"verdict = arena.clinic.race(ix.Greedy())\n{after_the_race}"
    cells = [
        {"id": id_, "role": "code", "source": source, "isOwn": id_ == "race"}
        for id_, source in [("top", CELLS["imports"]), ("race", race), ("last", later)]
    ]
    assert text_of(press(cells, "last")) in ("1\n", f"{verdict}\n")
    assert len(judged) == races
