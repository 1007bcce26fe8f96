"""Figures for "Guarantees without a gap"."""

import math
from functools import lru_cache
from statistics import NormalDist
from typing import Any

import numpy as np

from infex_lite.charts.marks import (
    Axis,
    Chart,
    Panel,
    band,
    dots,
    line,
    power_of_ten,
    roughly,
    xy,
)
from infex_lite.charts.styles import (
    BLUE,
    DASH_DOT,
    DASHED,
    GREEN,
    GREY,
    GUIDE,
    INFEX_UCB,
    INK,
    LINTS,
    LINUCB,
    MUTED,
    ORANGE,
    PURPLE,
    VERMILION,
    Style,
)
from infex_lite.charts.summaries import mean_curve
from infex_lite.models import Ridge
from infex_lite.parts.arrays import Array
from infex_lite.policies import INFEX, LinUCB
from infex_lite.policy import Policy
from infex_lite.schedules import Every

from ..display import Choice, NewSeed, Slider, live
from ..studies.betting import (
    bet_line,
    false_alarms,
    hoeffding_line,
    mixture_line,
    normal_line,
)
from ..studies.bounds import beta, bound_terms
from ..studies.clinic import CLINIC
from ..studies.worst_case import (
    infex_bound,
    lints_bound,
    linucb_bound,
    regret_by_gap,
    trap_floor,
)
from .common import effects_plane, ellipse, signs, tenths

LINES = {
    "the usual test": normal_line,
    "Hoeffding's": hoeffding_line,
    "the mixture": mixture_line,
}
OPTIMIST = LinUCB()
ALARM = Style(VERMILION)
LIMIT = Style(INK, DASHED)
TRIAL = 2000  # patients
HUMP_GAPS = np.array([0.015, 0.03, 0.06, 0.12, 0.25, 0.5, 0.9])
HUMP_HORIZON = 600
ALL_GAPS = np.geomspace(0.015, 0.9, 60)
GAP_AXIS = Axis("gap Δ", 0.015, 0.9, log=True, ticks=[0.02, 0.05, 0.1, 0.2, 0.5])


def _looks(patients: int) -> Any:
    """Rounds to draw, about evenly spread along a logarithmic axis."""
    return np.unique(np.geomspace(1, patients, 250).round().astype(int))


@live(
    caption="Forty trials of a useless drug. Each adds up its outcomes of ±1, and "
    "stops, at a dot, when the total reaches a dashed line. The chances are exact.",
    alt="Running totals wander between two lines, and most of them reach one. "
    "The chance of being over the line at any one look stays near 5%, while the "
    "chance of having been over it climbs past 50%.",
    rule=Choice("Line", list(LINES)),
    delta=Slider("Risk δ", [0.01, 0.02, 0.05, 0.1, 0.2], 0.05),
    seed=NewSeed(),
)
def peeking(rule: str, delta: float, seed: int) -> Chart:
    t, shown = np.arange(1, TRIAL + 1), _looks(TRIAL)
    height = LINES[rule](t, delta)
    totals = signs(np.random.default_rng(seed), 0, (40, TRIAL)).cumsum(axis=1)
    is_over = abs(totals) >= height
    has_stopped = is_over.any(axis=1)
    ends = np.where(has_stopped, is_over.argmax(axis=1) + 1, TRIAL)
    scores = totals / np.sqrt(t)
    walks = []
    for score, end in zip(scores, ends, strict=True):
        at = np.r_[shown[shown < end], end]
        walks.append(line(at, score[at - 1], MUTED, size=1, opacity=0.4))
    for side in (1, -1):
        edge = side * height[shown - 1] / np.sqrt(shown)
        walks.append(line(shown, edge, LIMIT, "the line", size=1.5))
    stops = ends[has_stopped]
    walks.append(dots(stops, scores[has_stopped, stops - 1], ALARM, size=3.5))

    alarms = false_alarms(height)
    chances = [
        line([1, TRIAL], 100 * delta, GUIDE, "the risk promised", size=1.2),
        line(shown, 100 * alarms.now[shown - 1], Style(BLUE), "at this look", size=1.2),
        line(shown, 100 * alarms.so_far[shown - 1], ALARM, "at any look", size=2.5),
    ]
    time = Axis("patients t", 1, TRIAL, log=True)
    panels = [
        Panel("Forty trials", time, Axis("total ÷ √t", -5, 5), walks),
        Panel("False alarms", time, Axis("chance, %", 0, 100), chances),
    ]
    note = (
        f"{has_stopped.sum()} of these 40 trials found an effect that is not there. "
        f"The chance of that within {TRIAL:,} patients is {alarms.so_far[-1]:.1%}."
    )
    facts = {
        "ever": alarms.so_far[-1],
        "last": alarms.now[-1],
        "stopped": has_stopped.sum(),
    }
    return Chart(panels, note, facts)


@live(
    caption="One bet against the mixture of all bets, with δ = 0.05. A fortune reaches "
    "1/δ = 20 when the trial's total reaches its line.",
    alt="A single bet's line is U-shaped, and dips under the mixture's only around "
    "one length of trial. Beside it, the two fortunes in one trial of a useless drug "
    "both dwindle, the single bet's much faster.",
    h=Slider("Bet h", [0.02, 0.05, 0.1, 0.2, 0.5, 1], 0.2),
    effect=Slider("The drug's effect", [0, 0.05, 0.1, 0.2, 0.4], 0),
    seed=NewSeed(),
)
def bets(h: float, effect: float, seed: int) -> Chart:
    patients, delta = 20_000, 0.05
    t = _looks(patients)
    total = signs(np.random.default_rng(seed), effect, patients).cumsum()[t - 1]
    one, mixture = Style(ORANGE, DASH_DOT), Style(BLUE)
    lines = [
        line(t, total / np.sqrt(t), MUTED, "this trial", size=1.2),
        line(t, bet_line(t, delta, h) / np.sqrt(t), one, "the bet h"),
        line(t, mixture_line(t, delta) / np.sqrt(t), mixture, "the mixture"),
    ]
    log_one = h * total - h**2 * t / 2
    log_mixture = (total**2 / (1 + t) - np.log1p(t)) / 2
    fortunes = [
        line([1, patients], 1 / delta, GUIDE, "1/δ", size=1.2),
        line(t, np.exp(log_one.clip(-30, 30)), one),
        line(t, np.exp(log_mixture.clip(-30, 30)), mixture),
    ]
    time = Axis("patients t", 1, patients, log=True)
    panels = [
        Panel("The lines to cross", time, Axis("total ÷ √t", -3, 9), lines),
        Panel("The fortunes", time, Axis("fortune W", 1e-4, 1e4, log=True), fortunes),
    ]

    def ending(log_fortune: float) -> str:
        if abs(log_fortune) > math.log(1e4):
            return "over 10,000" if log_fortune > 0 else "next to nothing"
        return roughly(math.exp(log_fortune))

    note = (
        f"After {patients:,} patients the bet h has {ending(log_one[-1])}, and the "
        f"mixture has {ending(log_mixture[-1])}."
    )
    return Chart(panels, note, {"log_one": log_one[-1], "log_mixture": log_mixture[-1]})


@lru_cache(maxsize=8)  # LinUCB's curve stays as it is while the period moves
def _across_gaps(policy: Policy, seed: int) -> Array:
    return regret_by_gap(policy, np.eye(2), HUMP_GAPS, HUMP_HORIZON, 100, seed)


@live(
    caption=f"Only A and D, for {HUMP_HORIZON} patients. A does nothing, and D has the "
    "mean Δ. INFEX is over LinUCB, with separate history. Each point is the mean of "
    "100 runs, and bands are two standard errors.",
    alt="As the gap grows, the share of patients on the wrong treatment falls from "
    "a half towards nothing. Regret, which is that share times the gap and the "
    "horizon, rises and then falls.",
    pace="simulation",
    m=Slider("Period m", [2, 5, 10, 20, 50, 100, 200], 5),
    seed=NewSeed(),
)
def hump(m: int, seed: int) -> Chart:
    infex = INFEX(LinUCB(), Every(m), share_history=False)
    regrets = {
        "LinUCB": (_across_gaps(OPTIMIST, seed), LINUCB),
        "INFEX": (_across_gaps(infex, seed), INFEX_UCB),
    }
    shares = [line(ALL_GAPS, 50, MUTED, "tossing a coin", size=1.2)]
    costs = [line(ALL_GAPS, ALL_GAPS * HUMP_HORIZON / 2, MUTED, size=1.2)]
    for name, (regret, style) in regrets.items():
        wrong = 100 * regret / (HUMP_GAPS * HUMP_HORIZON)
        shares += mean_curve(HUMP_GAPS, wrong, style, name)
        costs += mean_curve(HUMP_GAPS, regret, style, name)
    panels = [
        Panel(
            "How many mistakes", GAP_AXIS, Axis("patients given A, %", 0, 70), shares
        ),
        Panel("What they cost", GAP_AXIS, Axis("regret R(T)", 0, 80), costs),
    ]
    means = {name: regret.mean(axis=0) for name, (regret, _) in regrets.items()}
    worst = ", and ".join(
        f"{mean.max():.0f} for {name} (Δ = {HUMP_GAPS[mean.argmax()]:g})"
        for name, mean in means.items()
    )
    facts = {name: mean.max() for name, mean in means.items()}
    facts["hardest"] = HUMP_GAPS[means["LinUCB"].argmax()]
    facts["ends"] = means["LinUCB"][[0, -1]].max()
    return Chart(panels, f"The worst mean regret is {worst}.", facts)


@live(
    caption="A clinic that has given B to 150 patients and D to 50, and 300 of "
    "LinTS's draws. A draw is lucky if it rates D at least as highly as θ* does.",
    alt="The truth lies halfway to the top of the ellipse, and about three draws in "
    "ten lie above it.",
    error=Slider("D is underrated by (bonuses)", tenths(-1, 1), 0.5),
    seed=NewSeed(),
)
def lucky_draws(error: float, seed: int) -> Chart:
    model, best, truth = Ridge(2), CLINIC.arms[3], CLINIC.means[3]
    model.update(CLINIC.arms[1], 0.0, pulls=150)
    model.update(best, 0.0, pulls=50)
    radius, whitened = beta(model.information), best @ model.root
    width = np.linalg.norm(whitened)
    model.theta = CLINIC.theta - error * radius * model.root @ whitened / width
    normals = np.random.default_rng(seed).standard_normal((300, 2))
    draws = model.theta + radius * normals @ model.root.T
    is_lucky = draws @ best >= truth
    lucky = Style(GREEN, symbol="diamond")
    cloud = [
        dots(*xy(draws[~is_lucky]), Style(GREY), "other draws", size=1.6),
        dots(*xy(draws[is_lucky]), lucky, "lucky draws", size=2),
        *ellipse(model, radius, Style(BLUE), "confidence ellipse"),
        line([-9, 9], truth, GUIDE, "D's true mean", size=1.2),
    ]
    chance = NormalDist().cdf(-error)
    note = (
        f"A draw is lucky with probability {chance:.1%}. Here {is_lucky.sum()} of the "
        "300 are."
    )
    panel = effects_plane("The draws", 2.2, cloud, model)
    return Chart([panel], note, {"chance": chance, "share": is_lucky.mean()})


@live(
    caption="The drug and the placebo. The floor is exact, and its dot is at "
    "Δ = √(m/T). INFEX is over LinUCB, with 100 runs at each gap and a band of two "
    "standard errors.",
    alt="INFEX's regret is a hump over the gap, above a floor of the same shape. Both "
    "move up and to the right as the period grows.",
    pace="simulation",
    m=Slider("Period m", [2, 3, 5, 10, 20, 50], 5),
    seed=NewSeed(),
)
def price_of_waiting(m: int, seed: int) -> Chart:
    horizon, ground = 1000, Style(GREEN)
    policy = INFEX(LinUCB(), Every(m))
    regret = regret_by_gap(policy, [[1], [0]], HUMP_GAPS, horizon, 100, seed)
    floor = [trap_floor(horizon, m, gap) for gap in ALL_GAPS]
    hard = math.sqrt(m / horizon)
    height = trap_floor(horizon, m, hard)
    humps = [
        band(ALL_GAPS, 0, floor, ground),
        line(ALL_GAPS, floor, ground, "the floor for every base"),
        dots(hard, height, ground, size=5),
        *mean_curve(HUMP_GAPS, regret, INFEX_UCB, "INFEX"),
    ]
    panel = Panel("A thousand patients", GAP_AXIS, Axis("regret R(T)", 0, 100), humps)
    note = (
        f"With a period of {m} and a gap of {hard:.2f}, no base can lose less than "
        f"{math.floor(height)} on average in a thousand patients."
    )
    mean = regret.mean(axis=0)
    facts = {"floor": height, "top": mean.max(), "hardest": HUMP_GAPS[mean.argmax()]}
    facts["above the floor"] = min(mean - np.interp(HUMP_GAPS, ALL_GAPS, floor))
    return Chart([panel], note, facts)


@live(
    caption="Each bound divided by the horizon, with σ = S = 1, δ = 0.01 and a largest "
    "gap of 1. A bound says something only below the dotted line.",
    alt="The bounds for LinUCB, INFEX and LinTS fall in parallel, and become "
    "informative in that order. INFEX's bound with the gap becomes informative much "
    "later, but then falls twice as steeply and overtakes the one without.",
    m=Slider("Period m", [2, 5, 10, 20, 50, 100, 1000], 5),
    dim=Slider("Dimension d", [1, 2, 5, 10, 20], 10),
    gap=Slider("Gap Δ", [0.02, 0.05, 0.1, 0.2, 0.5], 0.1),
)
def which_bound(m: int, dim: int, gap: float) -> Chart:
    horizons = np.geomspace(1e2, 1e20, 1801)
    free = infex_bound(horizons, m, dim) / horizons
    with_gap = sum(bound_terms(horizons, m, dim, gap, worst_gap=1)) / horizons
    optimism = linucb_bound(horizons, dim) / horizons
    sampling = lints_bound(horizons, dim) / horizons

    def below_from(bound: Array, other: Any) -> float:
        return horizons[np.flatnonzero(bound >= other)[-1] + 1]

    curves = [
        line(horizons[::10], bound[::10], style, label)
        for bound, style, label in [
            (optimism, LINUCB, "LinUCB"),
            (sampling, LINTS, "LinTS"),
            (free, INFEX_UCB, "INFEX, without the gap"),
            (with_gap, Style(PURPLE, DASH_DOT), "INFEX, with the gap"),
        ]
    ]
    curves.append(line([1e2, 1e20], 1, GUIDE, "the worst possible", size=1.2))
    x = Axis("horizon T", 1e2, 1e20, log=True)
    y = Axis("bound ÷ T", 1e-6, 1e2, log=True)
    facts = {
        "linucb": below_from(optimism, 1),
        "lints": below_from(sampling, 1),
        "free": below_from(free, 1),
        "with_gap": below_from(with_gap, 1),
        "overtakes": below_from(with_gap, free),
    }
    note = (
        f"INFEX's bound without the gap says something from T = "
        f"{power_of_ten(facts['free'])}. The one with the gap does so from "
        f"{power_of_ten(facts['with_gap'])}, and is the better from "
        f"{power_of_ten(facts['overtakes'])}."
    )
    return Chart([Panel("Four guarantees", x, y, curves)], note, facts)
