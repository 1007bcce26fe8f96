"""Figures for "Why it works"."""

import numpy as np

from infex_lite.charts.marks import (
    Axis,
    Chart,
    Panel,
    boxes,
    dots,
    line,
    power_of_ten,
)
from infex_lite.charts.styles import (
    BLUE,
    DASH_DOT,
    DASHED,
    EXPLORATORY_ROUNDS,
    GREEDY_ROUNDS,
    GREEN,
    GUIDE,
    INK,
    LATE_GREEDY_ROUNDS,
    MUTED,
    PLAIN,
    TRUTH,
    Style,
)
from infex_lite.environments import RandomInstances
from infex_lite.paper.baselines import EpsilonGreedy
from infex_lite.policies import Greedy, LinUCB

from ..display import Choice, NewSeed, Slider, live
from ..studies.bounds import alpha_bar, beta, pulls_needed, terms_so_far, waiting_time
from ..studies.paths import record_paths
from .common import TREATMENT_STYLES

TERMS = {
    "exploratory rounds": EXPLORATORY_ROUNDS,
    "early greedy rounds": GREEDY_ROUNDS,
    "late greedy rounds": LATE_GREEDY_ROUNDS,
}
PULLS = [100, 200, 500, 1000, 2000, 3000, 5000, 10_000, 30_000, 100_000]


@live(
    caption="A best arm and a rival at right angles to it. Each estimate lies in its "
    "bar, within β widths of the truth, so greedy can err only if the bars overlap.",
    alt="Bars show where the estimates of the best arm and of a rival can lie. The "
    "best arm's bar stays above the midpoint between their means, while the rival's "
    "still overlaps it.",
    best_pulls=Slider("Pulls of the best arm", PULLS, 5000),
    rival_pulls=Slider("Pulls of the rival", PULLS, 200),
    gap=Slider("Gap Δ", [0.1, 0.2, 0.3, 0.4, 0.5], 0.2),
)
def room_for_mistakes(best_pulls: int, rival_pulls: int, gap: float) -> Chart:
    pulls, means = np.array([best_pulls, rival_pulls]), np.array([0.7, 0.7 - gap])
    alpha = np.log1p(pulls).sum()
    reach = beta(alpha) / np.sqrt(1 + pulls)
    low, high = means - reach, means + reach
    kinds = {"best arm": TREATMENT_STYLES[3], "rival": TREATMENT_STYLES[1]}
    bars = [
        boxes((k - 0.2, k + 0.2), (low[k], high[k]), style, name, opacity=0.6)
        for k, (name, style) in enumerate(kinds.items())
    ]
    bars.append(line([-1, 2], means.mean(), GUIDE, "half the gap", size=1.2))
    bars.append(dots([0, 1], means, TRUTH, "true mean", size=5))
    arms = Axis("arm", -0.6, 1.6, ticks=[0, 1], names=["best", "rival"])
    estimates = Axis("estimated mean", -0.5, 1.4)
    panel = Panel("Where the estimates can be", arms, estimates, bars)
    needed = pulls_needed(alpha, gap)
    if reach.sum() < gap:
        note = "The bars do not overlap, so greedy must choose the best arm."
    elif 1 + best_pulls >= needed:
        note = (
            "The best arm's bar clears the dotted line. Greedy can still err, but only "
            "by overrating the rival, and each such mistake shortens the rival's bar."
        )
    else:
        note = (
            f"The best arm needs about {round(needed, -2):,.0f} pulls. Until then its "
            "estimate can be too low by half the gap, and no pull of the rival will "
            "correct it."
        )
    facts = {"pinned": 1 + best_pulls >= needed, "overlap": reach.sum() >= gap}
    return Chart([panel], note, facts)


@live(
    caption="One run on a random problem with 50 arms. The lemma does not care who "
    "chooses. Both vertical axes are logarithmic.",
    alt="The squared width of the arm played, falling as rounds pass, beside its "
    "running total, which stays below twice the log determinant, which stays below "
    "its own bound.",
    pace="simulation",
    dim=Slider("Dimension d", [1, 2, 3, 5, 10, 20], 5),
    chooser=Choice("Arms chosen", ["by LinUCB", "by Greedy", "at random"]),
    seed=NewSeed(),
)
def potential(dim: int, chooser: str, seed: int) -> Chart:
    policy = {
        "by LinUCB": LinUCB(),
        "by Greedy": Greedy(),
        "at random": EpsilonGreedy(1),
    }[chooser]
    horizon = 500
    paths = record_paths(policy, RandomInstances(50, dim), horizon + 1, 1, seed)
    rounds = np.arange(1, horizon + 1)
    squares, alpha = paths.width[0, :-1] ** 2, paths.alpha[0, 1:]
    ceiling = 2 * alpha_bar(rounds, dim)
    totals = [
        line(rounds, ceiling, Style(INK, DASHED), "2ᾱ, the same in every run"),
        line(rounds, 2 * alpha, Style(GREEN, DASH_DOT), "2α, twice log det V"),
        line(rounds, squares.cumsum(), Style(BLUE), "sum of squared widths"),
    ]
    time = Axis("round t", 0, horizon)
    each = [dots(rounds, np.maximum(squares, 1e-5), Style(BLUE), size=1.6)]
    panels = [
        Panel(
            "Each round",
            time,
            Axis("squared width of the arm played", 1e-4, 1.5, log=True),
            each,
        ),
        Panel("The running total", time, Axis("total", 0.5, 200, log=True), totals),
    ]
    note = (
        f"After {horizon} rounds the squared widths add up to {squares.sum():.1f}. "
        f"The lemma allows {2 * alpha[-1]:.1f} in this run, and {ceiling[-1]:.1f} in "
        "any."
    )
    facts = {"sum": squares.sum(), "2α": 2 * alpha[-1], "2ᾱ": ceiling[-1]}
    return Chart(panels, note, facts | {"first half": squares[: horizon // 2].sum()})


@live(
    caption="The bound for INFEX(LinUCB) on a periodic schedule, with σ = S = 1, δ = "
    "0.01 and a largest gap of 1. Nothing here is simulated.",
    alt="The three terms of the bound against the horizon: the one for the early "
    "rounds levels off far above the others. Their sum is above the most that any "
    "policy could lose until the horizon is huge.",
    m=Slider("Period m", [2, 5, 10, 20, 50, 100, 1000], 5),
    dim=Slider("Dimension d", [1, 2, 5, 10, 20], 10),
    gap=Slider("Gap Δ", [0.02, 0.05, 0.1, 0.2, 0.5], 0.1),
)
def the_bound(m: int, dim: int, gap: float) -> Chart:
    horizons = np.geomspace(1e2, 1e16, 141)
    terms = np.maximum(terms_so_far(horizons, m, dim, gap, worst_gap=1), 1)
    curves = [
        line(horizons, term, style, name)
        for term, (name, style) in zip(terms, TERMS.items(), strict=True)
    ]
    total = terms.sum(axis=0)
    against = [
        line(horizons, horizons, MUTED, "the worst possible"),
        line(horizons, total, PLAIN, "the bound"),
    ]
    x, y = Axis("horizon T", 1e2, 1e16, log=True), Axis("regret", 1e1, 1e14, log=True)
    tau = waiting_time(m, dim, gap)
    explored, early, late = map(power_of_ten, terms[:, -1])
    note = (
        f"The waiting time τ is {power_of_ten(tau)} rounds, and before that the bound "
        f"says nothing. At the far right the terms are {explored} for the exploratory "
        f"rounds, {early} for the early and {late} for the late."
    )
    return Chart(
        [Panel("The three terms", x, y, curves), Panel("Their sum", x, y, against)],
        note,
        {"tau": tau} | dict(zip(TERMS, terms[:, -1], strict=True)),
    )
