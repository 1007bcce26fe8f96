"""Figures for "When the model is wrong"."""

from functools import lru_cache
from typing import Any

import numpy as np

from infex_lite.charts.marks import Axis, Chart, Mark, Panel, band, dots, line, xy
from infex_lite.charts.styles import (
    EXPLORATORY_ROUNDS,
    GREEDY,
    GREEDY_ROUNDS,
    GREEN,
    GUIDE,
    INFEX_UCB,
    LINUCB,
    MUTED,
    TRUTH,
    Style,
)
from infex_lite.charts.summaries import mean_curve
from infex_lite.models import Logistic, Ridge, Window, logistic
from infex_lite.parts.arrays import Array
from infex_lite.policies import INFEX, Greedy, LinUCB
from infex_lite.result import standard_error
from infex_lite.schedules import Every
from infex_lite.simulation import Round

from ..display import Choice, NewSeed, Slider, live
from ..studies.claims import plus_minus
from ..studies.misfits import LOUD, SILENT, WORLDS
from ..studies.paths import follow
from .common import running_total

LOGISTIC = Style(GREEN)
CHANGES = {"silent": SILENT, "loud": LOUD}
CHANGE, HORIZON, RUNS = SILENT.last, 2 * SILENT.last, 60
TIME = Axis("patients t", 0, HORIZON, ticks=range(0, HORIZON + 1, 400))
BANDS = f"Curves are means of {RUNS} runs, and bands are two standard errors."


def _the_change() -> Mark:
    return line(CHANGE, [-1000, 1000], GUIDE, "the change", size=1.2)


@live(
    caption="Two models of the same outcomes, at doses drawn evenly. Each band is two "
    "standard deviations, as that model reckons them. Ridge regression takes every "
    "outcome to be as noisy as a fair coin.",
    alt="The true chance is tiny at low doses and curves upwards. A straight line "
    "falls below zero at the lowest doses, in a wide band. The logistic curve runs "
    "just above the truth, in a band that is narrow where the chance is small.",
    pace="simulation",
    world=Choice("World", ["rare", "even", "steep"]),
    patients=Slider("Patients", [30, 100, 300, 1000], 1000),
    seed=NewSeed(),
)
def two_fits(world: str, patients: int, seed: int) -> Chart:
    theta = [WORLDS[world].intercept, WORLDS[world].steepness]
    draws = np.random.default_rng(seed).random((patients, 2))
    straight, curved = Ridge(2), Logistic()
    curved.reset(2)
    for place, luck in draws:
        x = np.array([1, 2 * place - 1])
        for model in straight, curved:
            model.update(x, float(luck < logistic(x @ theta)))

    dose = np.linspace(-1, 1, 61)
    arms = np.column_stack([np.ones_like(dose), dose])
    fit, doubt = straight.predict(arms), straight.widths(arms)
    logits, spread = arms @ curved.theta, 2 * Ridge.widths(curved, arms)
    low, middle, high = logistic(np.array([logits - spread, logits, logits + spread]))
    fits = {
        "Ridge regression": (fit - doubt, fit, fit + doubt, LINUCB, "straight line"),
        "Logistic": (low, middle, high, LOGISTIC, "logistic curve"),
    }
    y = Axis("chance of recovery, %", *((-12, 24) if world == "rare" else (-30, 130)))
    panels = []
    for title, (below, estimate, above, style, label) in fits.items():
        marks = [
            line([-1, 1], 0, MUTED, size=1),
            band(dose, 100 * below, 100 * above, style),
            line(dose, 100 * logistic(arms @ theta), GUIDE, "the truth"),
            line(dose, 100 * estimate, style, label),
        ]
        panels.append(Panel(title, Axis("dose, from the usual one", -1, 1), y, marks))
    note = (
        f"At the lowest dose the true chance is {logistic(arms[0] @ theta):.1%}. The "
        f"line says {fit[0]:z.1%}, with a band up to {fit[0] + doubt[0]:z.1%}. The "
        f"curve says {middle[0]:.1%}, with a band up to {high[0]:.1%}."
    )
    facts = {"line": fit[0], "band": 2 * doubt[0], "curved_band": high[0] - low[0]}
    return Chart(panels, note.replace("-", "−"), facts)


@lru_cache(maxsize=6)  # its curve stays as it is while the radius moves
def _logistic_regret(world: str, seed: int) -> Array:
    return follow(LinUCB(model=Logistic()), WORLDS[world], 1200, RUNS, seed)[0]


@live(
    caption="LinUCB on random problems with 20 arms, and rewards of 0 and 1. The "
    f"logistic model always has its default options. {BANDS}",
    alt="In the even world, ridge regression with a radius of 1 and the logistic "
    "model lose about the same. Run by run, their regrets scatter round the diagonal.",
    pace="simulation",
    world=Choice("World", list(WORLDS)),
    radius=Slider("Ridge regression's radius", [0.1, 0.2, 0.4, 1, 2, 6], 1),
    seed=NewSeed(),
)
def three_worlds(world: str, radius: float, seed: int) -> Chart:
    [linear] = follow(LinUCB(alpha=radius), WORLDS[world], 1200, RUNS, seed)
    curved = _logistic_regret(world, seed)
    curves = running_total(linear, LINUCB, "ridge regression")
    curves += running_total(curved, LOGISTIC, "logistic")
    totals = np.array([linear.sum(axis=1), curved.sum(axis=1)])
    pairs = [
        line([1, 1000], [1, 1000], GUIDE, "equal regrets", size=1.2),
        dots(*xy(totals.T.clip(1, 1000)), MUTED, "one run", size=2.5),
    ]
    y = Axis("regret R(t)", 0, 80 if world == "rare" else 220)
    across, up = (Axis(f"{n} regret", 1, 1000, log=True) for n in ("ridge", "logistic"))
    panels = [
        Panel("On average", Axis("patients t", 0, 1200), y, curves),
        Panel("Run by run", across, up, pairs),
    ]
    note = "Ridge regression loses {}, and the logistic model {}."
    facts = {"ridge": totals[0].mean(), "logistic": totals[1].mean()}
    facts["error"] = standard_error(totals[0] - totals[1])
    return Chart(panels, note.format(*map(plus_minus, totals)), facts)


def _opinion_of_a(_: Round, model: Any) -> tuple[Array]:
    return (model.theta[:, 0].copy(),)


@live(
    caption=f"After patient {CHANGE}, A overtakes D, which was the best treatment. No "
    f"policy forgets anything. {BANDS}",
    alt="A's true mean jumps up. LinUCB's estimate of it follows, INFEX's follows far "
    "more slowly, and Greedy's hardly moves. Their regrets rise accordingly.",
    pace="simulation",
    change=Choice("The change is", list(CHANGES)),
    seed=NewSeed(),
)
def who_notices(change: str, seed: int) -> Chart:
    clinic, t = CHANGES[change], np.arange(16, HORIZON + 1, 16)
    truth = np.repeat([clinic.before[0], clinic.after[0]], 2)
    opinions = [line([0, CHANGE, CHANGE, HORIZON], truth, TRUTH, "A's true mean")]
    lost, after = [_the_change()], {}
    for name, policy, style in [
        ("Greedy", Greedy(), GREEDY),
        ("LinUCB", LinUCB(), LINUCB),
        ("INFEX, 20N", INFEX(LinUCB(), Every(20)), INFEX_UCB),
    ]:
        regret, opinion = follow(policy, clinic, HORIZON, RUNS, seed, _opinion_of_a)
        opinions += mean_curve(t, opinion[:, t - 1], style, name)
        lost += running_total(regret, style, name)
        after[name] = regret[:, CHANGE:].sum(axis=1)
    panels = [
        Panel("What they think of A", TIME, Axis("estimate", -0.5, 1), opinions),
        Panel("What is lost", TIME, Axis("regret R(t)", 0, 750), lost),
    ]
    note = "After the change Greedy loses {}, LinUCB {} and INFEX {}."
    facts = {name: regret.mean() for name, regret in after.items()}
    return Chart(panels, note.format(*map(plus_minus, after.values())), facts)


@live(
    caption=f"INFEX over LinUCB, with a window, meets the silent change. {BANDS}",
    alt="The loss for each patient is small, leaps at the change, and falls back "
    "within about one window. The exploratory rounds add a little regret all the "
    "time, and the greedy rounds add most of theirs just after the change.",
    pace="simulation",
    window=Slider("Window W", [10, 25, 50, 100, 200, 400, 800, 1600], 200),
    m=Slider("Period m", [1, 2, 5, 20, 50, 100, 500], 20),
    seed=NewSeed(),
)
def forgetting(window: int, m: int, seed: int) -> Chart:
    policy = INFEX(LinUCB(model=Window(window)), Every(m))
    [regret] = follow(policy, SILENT, HORIZON, RUNS, seed)
    t = np.arange(1, HORIZON + 1)
    recent = regret.reshape(RUNS, -1, 20).mean(axis=-1)
    rate = [_the_change(), *mean_curve(t[9::20], recent, INFEX_UCB, "all rounds")]
    parts = [
        _the_change(),
        *running_total(regret, INFEX_UCB, "all rounds"),
        *running_total(regret * (t % m == 0), EXPLORATORY_ROUNDS, "exploratory rounds"),
        *running_total(regret * (t % m > 0), GREEDY_ROUNDS, "greedy rounds"),
    ]
    panels = [
        Panel("Patient by patient", TIME, Axis("regret in a round", 0, 0.6), rate),
        Panel("In total", TIME, Axis("regret R(t)", 0, 420), parts),
    ]
    before, total = regret[:, :CHANGE].sum(axis=1), regret.sum(axis=1)
    note = "INFEX loses {} in all, and {} before the change."
    note = note.format(plus_minus(total), plus_minus(before))
    return Chart(panels, note, {"before": before.mean(), "total": total.mean()})
