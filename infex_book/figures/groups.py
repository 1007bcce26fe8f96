"""Figures for "When the patients differ"."""

from collections.abc import Container
from functools import lru_cache
from typing import Any

import numpy as np

from infex_lite.charts.marks import Axis, Chart, Panel, boxes, categories, dots, line
from infex_lite.charts.styles import (
    DASHED,
    EXPLORATORY_ROUNDS,
    GREEDY,
    GREEN,
    INFEX_UCB,
    LINUCB,
    PURPLE,
    Style,
)
from infex_lite.parts.arrays import Array
from infex_lite.policies import INFEX, Greedy, LinUCB
from infex_lite.schedules import Coin, Every
from infex_lite.simulation import Round

from ..display import Choice, NewSeed, Slider, live
from ..studies.claims import plus_minus
from ..studies.clinic import VariedPatients
from ..studies.groups import WEEK, TwoGroups
from ..studies.paths import follow
from .common import each_run, floored, running_total

HORIZON, RUNS, WEEKS_SHOWN = 1400, 100, 12
ADULTS, CHILDREN = Style(GREEN), Style(PURPLE, DASHED, "square")
CLINICS = f"Regret is the mean of {RUNS} clinics, with bands of two standard errors."


def is_child(round_: Round, _: Any) -> tuple[Array]:
    return (round_.offer.arms[:, 0, 1],)


def arm_played(round_: Round, _: Any) -> tuple[Array, ...]:
    return tuple(round_.offer.arms[np.arange(len(round_.choice)), round_.choice].T)


@lru_cache(maxsize=4)  # Greedy's curve stays as it is while the schedule changes
def _greedy(clinic: TwoGroups, seed: int) -> Array:
    return follow(Greedy(), clinic, HORIZON, RUNS, seed)[0]


def _calendar(schedule: Container[int], clinic: TwoGroups, seed: int) -> Chart:
    policy = INFEX(LinUCB(), schedule)
    regret, children = follow(policy, clinic, HORIZON, RUNS, seed, is_child)
    explored = np.array([t in schedule for t in range(1, HORIZON + 1)])
    week, day = np.divmod(np.arange(WEEK * WEEKS_SHOWN), WEEK)
    week, child, shaded = week + 1, children[0, : len(day)] > 0, explored[: len(day)]
    x, y = day[shaded], week[shaded]
    cells = (x - 0.46, x + 0.46), (y - 0.46, y + 0.46)
    days = [
        boxes(*cells, EXPLORATORY_ROUNDS, "exploratory round", opacity=0.4),
        dots(day[~child], week[~child], ADULTS, "adult", size=2.5),
        dots(day[child], week[child], CHILDREN, "child"),
    ]
    greedy = _greedy(clinic, seed)
    lost = running_total(greedy, GREEDY, "Greedy")
    lost += running_total(regret, INFEX_UCB, "INFEX")
    names = categories("day", ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"])
    weeks = Axis("week", WEEKS_SHOWN + 0.6, 0.4, ticks=[1, 4, 8, 12])
    time = Axis("patients t", 0, HORIZON)
    panels = [
        Panel("The first twelve weeks", names, weeks, days, grid=False),
        Panel("What is lost", time, Axis("regret R(t)", 0, 400), lost),
    ]
    to_children = int(children[0] @ explored)
    note = (
        f"Exploratory rounds: {explored.sum() - to_children} with adults and "
        f"{to_children} with children. INFEX loses {plus_minus(regret.sum(1))}, and "
        f"Greedy {plus_minus(greedy.sum(1))}."
    )
    facts = {"INFEX": regret.sum(1).mean(), "Greedy": greedy.sum(1).mean()}
    return Chart(panels, note, facts | {"adults": explored.sum() - to_children})


@live(
    caption=f"One patient a day, and INFEX over LinUCB with period m. {CLINICS}",
    alt="With a period of 8, the exploratory rounds run diagonally across a calendar "
    "and meet every day of the week. INFEX's regret stays near zero, while Greedy's "
    "climbs in a straight line.",
    pace="simulation",
    m=Slider("Period m", [5, 6, 7, 8, 9, 13, 14, 15, 20, 21], 8),
    seed=NewSeed(),
)
def weekly(m: int, seed: int) -> Chart:
    return _calendar(Every(m), TwoGroups(), seed)


@live(
    caption="The weekly clinic explores in one round of seven. All the clinics share "
    f"one list of tosses, and the calendar is the first clinic's. {CLINICS}",
    alt="A coin scatters the exploratory rounds over the calendar, and INFEX's regret "
    "stays near zero although one round in seven explores.",
    pace="simulation",
    chance=Choice("Left to chance", ["the schedule", "who comes when", "nothing"]),
    seed=NewSeed(),
)
def tossing(chance: str, seed: int) -> Chart:
    schedule = Coin(1 / WEEK, seed) if chance == "the schedule" else Every(WEEK)
    clinic = TwoGroups(1 / WEEK if chance == "who comes when" else None)
    return _calendar(schedule, clinic, seed)


@live(
    caption="Four treatments, with doses that vary by patient. Each thin line is one "
    "of 60 greedy clinics. Regret is the mean of 60, with bands of two standard "
    "errors. Both upright axes are logarithmic.",
    alt="When patients are alike, the smallest eigenvalue stays at 1 in many greedy "
    "clinics, and Greedy loses more than LinUCB or INFEX.",
    pace="simulation",
    spread=Slider("How much patients differ", [0, 0.05, 0.1, 0.2, 0.4, 0.6, 0.8], 0),
    seed=NewSeed(),
)
def variety(spread: float, seed: int) -> Chart:
    study = VariedPatients(spread), 800, 60, seed
    greedy, *doses = follow(Greedy(), *study, arm_played)
    x, t = np.stack(doses, axis=-1), np.arange(10, 801, 10)
    designs = np.eye(2) + (x[..., None] * x[..., None, :]).cumsum(axis=1)[:, t - 1]
    least = np.linalg.eigvalsh(designs)[..., 0]
    regrets = {
        "Greedy": (greedy, GREEDY),
        "LinUCB": (follow(LinUCB(), *study)[0], LINUCB),
        "INFEX, 20N": (follow(INFEX(LinUCB(), Every(20)), *study)[0], INFEX_UCB),
    }
    lost = [mark for name, of in regrets.items() for mark in running_total(*of, name)]
    time = Axis("patients t", 0, 800)
    known = Axis("least eigenvalue of V", 0.8, 400, log=True)
    total = Axis("regret R(t)", 2, 200, log=True, ticks=[2, 5, 10, 20, 50, 100, 200])
    panels = [
        Panel("Greedy's blindest direction", time, known, each_run(t, least, GREEDY)),
        Panel("What is lost", time, total, floored(lost, 1)),
    ]
    totals = {name: regret.sum(axis=1) for name, (regret, _) in regrets.items()}
    blind = (least[:, -1] < 2).sum()
    note = (
        f"The eigenvalue ends below 2 in {blind} of the 60. Greedy loses "
        "{}, LinUCB {} and INFEX {}.".format(*map(plus_minus, totals.values()))
    )
    facts = {name: total.mean() for name, total in totals.items()}
    return Chart(panels, note, facts | {"blind": blind, "least": least[:, -1].min()})


@live(
    caption="Children come at random, and INFEX over LinUCB has period m. The shares "
    f"pool {RUNS} clinics of 2,000 patients each.",
    alt="With as many children as adults, the share on the placebo falls towards "
    "nothing in the same way for both. Counted by each group's own patients, their "
    "placebos add up along one curve, which levels off.",
    pace="simulation",
    share=Slider("Children, %", [2, 5, 10, 20, 50], 50),
    m=Slider("Period m", [2, 5, 10, 20, 50], 20),
    seed=NewSeed(),
)
def small_group(share: int, m: int, seed: int) -> Chart:
    policy, clinic = INFEX(LinUCB(), Every(m)), TwoGroups(share / 100)
    regret, child = follow(policy, clinic, 2000, RUNS, seed, is_child)
    denied, facts = 100 * (regret > 0), {}
    by_date, by_turn = [], []
    for name, style, member in ("adults", ADULTS, 0), ("children", CHILDREN, 1):
        among = child == member
        counts = np.reshape([denied * among, among], (2, RUNS, 20, 100)).sum((1, 3))
        by_date.append(line(np.arange(50, 2000, 100), np.divide(*counts), style, name))
        fewest = among.sum(axis=1).min()
        queues = [run[own][:fewest] for run, own in zip(denied, among, strict=True)]
        turn = np.unique(np.geomspace(1, fewest, 60).astype(int))
        so_far = np.mean(queues, axis=0).cumsum() / 100
        by_turn.append(line(turn, so_far[turn - 1], style))
        facts[name] = denied[among].mean()
        facts[f"first {name}"], facts[f"all {name}"] = so_far[:20][-1], so_far[-1]
    y = Axis("given the placebo, %", 0, 100)
    paid = Axis("placebos so far", 0.1, 400, log=True)
    panels = [
        Panel("By the calendar", Axis("patients t", 0, 2000), y, by_date),
        Panel("By turn", Axis("place in own group", 1, 2000, log=True), paid, by_turn),
    ]
    note = (
        f"The placebo went to {denied.mean():.1f}% of all patients, and to "
        f"{facts['children']:.1f}% of the children."
    )
    return Chart(panels, note, facts | {"all": denied.mean()})
