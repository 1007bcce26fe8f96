"""Figures for "INFEX"."""

from collections.abc import Mapping
from copy import deepcopy
from itertools import islice
from typing import Any

import numpy as np

from infex_lite.charts.marks import (
    Axis,
    Chart,
    Mark,
    Panel,
    boxes,
    categories,
    dots,
    from_zero,
    line,
    text,
)
from infex_lite.charts.styles import (
    BLUE,
    DASH_DOT,
    DASHED,
    EXPLORATORY_ROUNDS,
    GREEDY,
    GREEDY_ROUNDS,
    GREEN,
    INFEX_UCB,
    LINTS,
    LINUCB,
    MUTED,
    PLAIN,
    PURPLE,
    RING,
    Style,
)
from infex_lite.charts.summaries import mean_curve, regret_panel
from infex_lite.comparison import compare
from infex_lite.own.policies import PlainPolicy
from infex_lite.parts.arrays import Array
from infex_lite.policies import INFEX, Greedy, LinTS, LinUCB
from infex_lite.result import Result
from infex_lite.schedules import Every, Logarithmic, Polynomial
from infex_lite.simulation import begin, play

from ..display import Choice, NewSeed, Slider, live
from ..studies.clinic import CLINIC, NAMES
from ..studies.paths import next_draw
from .common import (
    PLACES,
    SMALL_PROBLEMS,
    decimals,
    outcome_dots,
    period_slider,
    tenths,
    whiskers,
)

LAST_ROUND = 40
EARLIER_OUTCOMES = [1, 1, -1, 1, -1, 1]  # all on A, as in chapter 2's table


def stuck_clinic(policy: PlainPolicy, rounds: int, runs: int, seed: int) -> Any:
    """Runs at the clinic that begin with Greedy's choice fixed on A."""
    player, offers = begin(policy, CLINIC, rounds, range(runs), seed)
    for outcome in EARLIER_OUTCOMES:
        player.model.update(CLINIC.arms[0], outcome)
    return player, offers


def _told_apart(values: Array) -> list[str]:
    """With enough decimals to show which of the top two is higher, unless they tie."""
    top_two = np.sort(values)[-2:]
    enough = (n for n in range(2, 6) if len(set(decimals(top_two, n))) == 2)
    return decimals(values, next(enough, 2))


def _scores_panel(
    title: str, estimates: Array, scores: Array, choice: int, base: str
) -> Panel:
    """The scores as bars, under a table of their values."""
    style, low, high = (LINUCB, -1, 5) if base == "LinUCB" else (LINTS, -7, 7)
    shown, row = scores.clip(low, high), (high - low) / 10
    marks = [
        *whiskers(PLACES, estimates, shown, style.colour, "the explorer's adjustment"),
        dots(PLACES, estimates, PLAIN, "estimate"),
        dots(choice, shown[choice], RING, "chosen", size=8),
    ]
    for k, (name, values) in enumerate([("score", scores), ("estimate", estimates)], 1):
        marks.append(text(-1.4, high + k * row, [name], PLAIN, anchor="start", size=11))
        marks.append(text(PLACES, high + k * row, _told_apart(values), PLAIN, size=11))
    x = Axis("treatment", -1.5, 3.5, ticks=range(len(NAMES)), names=NAMES)
    ticks = Axis("", low, high).ticks
    y = Axis("score", low - row / 2, high + 2.6 * row, ticks=ticks)
    return Panel(title, x, y, marks, grid=False)


def _reason(estimates: Array, choice: int, is_exploring: bool) -> str:
    is_top = estimates >= estimates.max() - 1e-9
    if not is_top[choice]:
        return f"although {NAMES[is_top.argmax()]} has the highest estimate"
    verb = "ties for" if is_top.sum() > 1 else "also has" if is_exploring else "has"
    return f"which {verb} the highest estimate"


@live(
    caption="The clinic, one patient at a time, after six earlier patients on A. "
    "The scores are those on which this round's choice was made.",
    alt="The four treatments' estimates and scores in the current round, beside the "
    "treatment and outcome in each round so far, with every fifth round shaded as "
    "exploratory.",
    t=Slider("Round", range(1, LAST_ROUND + 1), 10, steps=True),
    m=Slider("Explore one round in", range(1, 11), 5),
    base=Choice("Explore with", ["LinUCB", "LinTS"]),
    seed=NewSeed(),
)
def stepper(t: int, m: int, base: str, seed: int) -> Chart:
    explorer, style = (LinUCB(), LINUCB) if base == "LinUCB" else (LinTS(), LINTS)
    policy, offers = stuck_clinic(INFEX(explorer, Every(m)), t, 1, seed)
    history = list(play(policy, islice(offers, t - 1)))
    model = policy.model
    estimates = model.predict(CLINIC.arms)[0]
    twin = deepcopy(policy.base)  # looking at LinTS's draw must not spend it
    if base == "LinUCB":
        scores = estimates + (twin.radius() * model.widths(CLINIC.arms))[0]
    else:
        scores = CLINIC.arms @ next_draw(twin)[0]
    history.append(next(play(policy, offers)))

    rounds = np.arange(1, t + 1)
    choices = np.array([played.choice[0] for played in history])
    better = np.array([played.reward[0] > 0 for played in history])
    scheduled = np.arange(m, LAST_ROUND + 1, m)
    stripes = (scheduled - 0.5, scheduled + 0.5), (-1, 4)
    timeline = [
        boxes(*stripes, style, "exploratory round", opacity=0.25),
        *outcome_dots(rounds, choices, better),
    ]
    choice, chooser = choices[-1], base if policy.exploring else "Greedy"
    used = scores if policy.exploring else estimates
    time = Axis("round t", -0.5, LAST_ROUND + 1.5)
    rows = categories("treatment", NAMES, downward=True)
    title = f"Round {t}: {chooser} picks {NAMES[choice]}"
    panels = [
        _scores_panel(title, estimates, used, choice, base),
        Panel("So far", time, rows, timeline, grid=False),
    ]
    note = (
        f"In round {t}, {chooser} picks {NAMES[choice]}, "
        f"{_reason(estimates, choice, bool(policy.exploring))}. The patient then gets "
        f"{'better' if better[-1] else 'worse'}."
    )
    facts = {
        "round": t,
        "choice": choice,
        "exploring": policy.exploring,
        "behind in score": used.max() - used[choice],
        "behind in estimate": estimates.max() - estimates[choice],
    }
    return Chart(panels, note, facts)


@live(
    caption="Three families of schedule. The second panel's axes are logarithmic.",
    alt="The exploratory rounds among the first 200 for a periodic, a polynomial and "
    "a logarithmic schedule, beside their counts to a million rounds, where they are "
    "far apart.",
    m=Slider("Every: m", [1, 2, 3, 5, 10, 20, 50, 100], 10),
    exponent=Slider("Polynomial: power", tenths(0.2, 0.9), 0.6),
    c=Slider("Logarithmic: c", [0.5, 1, 2, 4, 8], 1),
    power=Slider("Logarithmic: power", [0.5, 1, 1.5, 2, 2.5, 3], 2),
)
def schedules(m: int, exponent: float, c: float, power: float) -> Chart:
    families = [
        (Every(m), f"Every({m})", Style(BLUE)),
        (Polynomial(exponent), f"Polynomial({exponent})", Style(GREEN, DASHED)),
        (Logarithmic(c, power), f"Logarithmic({c}, {power})", Style(PURPLE, DASH_DOT)),
    ]
    times = [round(10 ** (k / 20)) for k in range(121)]
    ticks, counts = [], [line([1, 1e6], [1, 1e6], MUTED, "every round", size=1)]
    for row, (schedule, name, style) in enumerate(families):
        early = np.array([t for t in range(1, 201) if t in schedule])
        ticks.append(boxes((early - 0.5, early + 0.5), (row - 0.1, row + 0.35), style))
        ticks.append(
            text(2, row - 0.27, [f"{name}: {len(early)}"], PLAIN, anchor="start")
        )
        reached = [max(schedule.count(t), 0.5) for t in times]
        counts.append(line(times, reached, style, type(schedule).__name__))
    rows = Axis("schedule", 2.6, -0.6, ticks=[])
    panels = [
        Panel("The first 200 rounds", Axis("round t", 0, 201), rows, ticks, grid=False),
        Panel(
            "The long run",
            Axis("round t", 1, 1e6, log=True),
            Axis("count f(t)", 1, 1e6, log=True),
            counts,
        ),
    ]
    totals = [f"{schedule.count(10**6):,}" for schedule, _, _ in families]
    note = "After a million rounds their counts are {}, {} and {}.".format(*totals)
    facts = {
        f"{type(schedule).__name__} by {t:,}": schedule.count(t)
        for schedule, _, _ in families
        for t in (200, 10**6)
    }
    return Chart(panels, note, facts)


def _parts(x: Any, explored: Array, greedy: Array) -> list[Mark]:
    return [
        *mean_curve(x, explored, EXPLORATORY_ROUNDS, "INFEX's exploratory rounds"),
        *mean_curve(x, greedy, GREEDY_ROUNDS, "INFEX's greedy rounds"),
    ]


@live(
    caption="The base is LinUCB. Means over 100 random problems with 20 arms in 5 "
    "dimensions, with bands of two standard errors.",
    alt="Regret for Greedy, LinUCB and INFEX, with INFEX lowest, beside INFEX's "
    "regret split into its exploratory and its greedy rounds.",
    pace="simulation",
    m=period_slider(),
    seed=NewSeed(),
)
def between_extremes(m: int, seed: int) -> Chart:
    infex = INFEX(LinUCB(), Every(m))
    policies = {"Greedy": Greedy(), "INFEX": infex, "LinUCB": LinUCB()}
    results = compare(policies, SMALL_PROBLEMS, 1000, 100, seed)
    result = results["INFEX"]
    explored, greedy = result.base_regret, result.regret - result.base_regret
    parts = _parts(result.rounds, explored, greedy)
    whole = regret_panel(results, "Three policies")
    whole.y = Axis(whole.y.label, 0, 230)
    final = {name: result.final_regret.mean() for name, result in results.items()}
    note = (
        f"INFEX explores in {1000 // m:,} of 1,000 rounds. Its mean regret is "
        f"{final['INFEX']:.0f}, against {final['LinUCB']:.0f} for LinUCB and "
        f"{final['Greedy']:.0f} for Greedy."
    )
    return Chart(
        [whole, Panel("INFEX's regret, split", whole.x, whole.y, parts)], note, final
    )


def dip_chart(by_period: Mapping[int, Result], greedy_alone: float) -> Chart:
    """Final regret against the period, in total and in its two parts."""
    periods = list(by_period)
    total = np.array([result.final_regret for result in by_period.values()]).T
    explored = np.array([result.base_regret[:, -1] for result in by_period.values()]).T
    x = Axis("period m", 1, periods[-1], log=True, ticks=[1, 5, 20, periods[-1]])
    ends = [
        line([1, periods[-1]], greedy_alone, GREEDY, "Greedy"),
        line([1, periods[-1]], total[:, 0].mean(), LINUCB, "LinUCB"),
        *mean_curve(periods, total, INFEX_UCB, "INFEX"),
    ]
    y = from_zero("final regret", *(mark.y for mark in ends))
    parts = _parts(periods, explored, total - explored)
    return Chart([Panel("The dip", x, y, ends), Panel("Its two parts", x, y, parts)])
