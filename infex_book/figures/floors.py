"""Figures for "What no policy can do"."""

import math
from functools import lru_cache
from itertools import islice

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
    text,
    xy,
)
from infex_lite.charts.styles import (
    BLUE,
    DASH_DOT,
    DASHED,
    EXPLORATORY_ROUNDS,
    GREEDY,
    GREEN,
    GUIDE,
    INFEX_UCB,
    INK,
    LINUCB,
    ORANGE,
    PLAIN,
    PURPLE,
    TRUTH,
    Style,
)
from infex_lite.charts.summaries import mean_curve
from infex_lite.policies import INFEX, Greedy, LinUCB
from infex_lite.schedules import Every
from infex_lite.simulation import simulate

from ..display import NewSeed, Slider, live
from ..studies.blend import (
    blend_problem,
    chance_of_keeping_a,
    optimist_pulls,
    trial_sizes,
)
from ..studies.clinic import CLINIC, NAMES
from ..studies.design import (
    eliminate,
    improved,
    squared_widths,
    survives,
)
from ..studies.floors import Hypercube, regret_floor, wrong_sign
from .common import DOSES, PLACES, TREATMENT_STYLES, TREATMENTS, plane, whiskers

GROUND = Style(GREEN)
LIMIT = Style(INK, DASHED)
HORIZON = CLINICS = 400
EFFECTS = np.geomspace(0.008, 0.5, 40)
BLEND_GAPS = [0.005, 0.01, 0.02, 0.04, 0.0625, 0.1]
BAR = 0.8


@lru_cache(maxsize=5)
def _floors(dim: int) -> list[float]:
    return [regret_floor(HORIZON, dim, effect) for effect in EFFECTS]


@live(
    caption=f"Three policies in {CLINICS} clinics of {HORIZON} patients. In each, "
    "every ingredient's effect is ε or −ε at random. INFEX is over LinUCB, with period "
    "5. Bands and bars are two standard errors. The floor is exact.",
    alt="The share of wrong doses starts at a half and falls, but for no policy "
    "faster than the floor. The floor under regret is a hump over the size of the "
    "effect, and the three policies stand a little above its top.",
    pace="simulation",
    effect=Slider("Effect ε", [0.01, 0.02, 0.05, 0.1, 0.2, 0.4], 0.1),
    dim=Slider("Ingredients d", [1, 2, 3, 4, 5], 4),
    seed=NewSeed(),
)
def the_floor(effect: float, dim: int, seed: int) -> Chart:
    policies = {
        "Greedy": (Greedy(), GREEDY),
        "LinUCB": (LinUCB(), LINUCB),
        "INFEX": (INFEX(LinUCB(), Every(5)), INFEX_UCB),
    }
    stretch, all_wrong = HORIZON // 10, 2 * effect * math.sqrt(dim)
    middles = np.arange(stretch / 2, HORIZON, stretch)
    least = 100 * wrong_sign(range(HORIZON), dim, effect).reshape(10, -1).mean(axis=1)
    shares = [
        band(middles, 0, least, GROUND),
        line(middles, least, GROUND, "the floor"),
    ]
    costs = [
        band(EFFECTS, 0.1, _floors(dim), GROUND),
        line(EFFECTS, _floors(dim), GROUND),
    ]
    facts = {"floor": regret_floor(HORIZON, dim, effect)}
    for name, (policy, style) in policies.items():
        result = simulate(policy, Hypercube(dim, effect), HORIZON, CLINICS, seed)
        ends = result.regret[:, result.rounds % stretch == 0]
        wrong = 100 * np.diff(ends, prepend=0) / (stretch * all_wrong)
        shares += mean_curve(middles, wrong, style, name)
        mean, error = result.final_regret.mean(), result.error()[-1]
        facts |= {name: mean, f"{name} error": error}
        costs += whiskers([effect], mean - 2 * error, mean + 2 * error, style.colour)
        costs.append(dots(effect, mean, style, size=3))
    sizes = Axis("effect ε", 0.008, 0.5, log=True, ticks=[0.01, 0.03, 0.1, 0.3])
    panels = [
        Panel(
            "Doses that go the wrong way",
            Axis("patient t", 0, HORIZON),
            Axis("share, %", 0, 65),
            shares,
        ),
        Panel("What they cost", sizes, Axis("regret R(T)", 1, 400, log=True), costs),
    ]
    lost = ", ".join(
        f"{p} {facts[p]:.1f} ± {facts[p + ' error']:.1f}" for p in policies
    )
    note = f"The floor is {facts['floor']:.1f}. Mean regret in these runs: {lost}."
    return Chart(panels, note, facts)


@live(
    caption="A design for ten brands of A and one each of B, C and D, improved step by "
    "step from equal shares. A larger dot has a larger share. The ellipse holds the "
    "arms whose squared width is at most d = 2.",
    alt="With equal shares the ellipse is flat. A lies inside it, and D far outside.",
    steps=Slider("Steps", [0, 1, 2, 3, 5, 10, 30, 100, 300], 0, steps=True),
)
def best_design(steps: int) -> Chart:
    kinds = np.r_[PLACES, np.zeros(9, int)]
    arms, design = CLINIC.arms[kinds], np.full(len(kinds), 1 / len(kinds))
    for _ in range(steps):
        design = improved(arms, design)
    shares, squares = np.bincount(kinds, design), squared_widths(arms, design)[:4]
    angles = np.linspace(0, 2 * np.pi, 97)
    root = np.linalg.cholesky(2 * (design * arms.T) @ arms)
    x, y = root @ [np.cos(angles), np.sin(angles)]
    picture = [line(x, y, LIMIT, "squared width = d", size=1.5)]
    for k, style in enumerate(TREATMENT_STYLES):
        size = 2.5 + 9 * math.sqrt(shares[k])
        picture.append(dots(*xy(arms[k]), style, size=size, opacity=0.85))
    picture.append(text(*xy(arms[:4] + np.array([0.2, 0.2])), NAMES, PLAIN))
    panel = plane("The arms", DOSES, (0, 0), 1.45, picture)
    note = (
        f"The largest squared width is {NAMES[squares.argmax()]}'s, at "
        f"{squares.max():.2f}. A has {shares[0]:.0%} of the patients, counting all its "
        f"brands, and D has {shares[3]:.0%}."
    )
    return Chart([panel], note, {"g": squares.max(), "A": shares[0], "D": shares[3]})


def _listed(arms: list[int]) -> str:
    *others, last = (NAMES[arm] for arm in arms)
    return f"{', '.join(others)} and {last}" if others else last


@live(
    caption="One run of phased elimination at the clinic, with δ = 0.01. Each bar "
    "reaches the phase's accuracy ε on either side of its estimate.",
    alt="In the second phase the bars are short enough for A's to lie wholly below "
    "D's, and A is dropped.",
    phase=Slider("Phase", range(1, 7), 2, steps=True),
    seed=NewSeed(),
)
def elimination(phase: int, seed: int) -> Chart:
    phases = list(islice(eliminate(CLINIC, np.random.default_rng(seed)), phase))
    accuracy, arms, pulls, estimates, _ = phases[-1]
    stays = survives(estimates, accuracy)
    bars = [line([-1, 4], estimates.max() - accuracy, GUIDE, "the cut", size=1.2)]
    for arm, mean in zip(arms, estimates, strict=True):
        colour = TREATMENT_STYLES[arm].colour
        bars += whiskers([arm], mean - accuracy, mean + accuracy, colour)
    bars.append(dots(arms, estimates, PLAIN, "estimate", size=3))
    bars.append(dots(PLACES + 0.25, CLINIC.means, TRUTH, "true mean", size=5))
    panel = Panel("This phase", TREATMENTS, Axis("mean", -0.8, 1.6), bars)
    rounds = sum(done.pulls.sum() for done in phases)
    regret = sum(done.regret for done in phases)
    dropped = "Nothing" if stays.all() else _listed(arms[~stays])
    note = (
        f"Phase {phase} gives {_listed(arms[pulls > 0])} to {pulls.sum():,} patients. "
        f"{dropped} {'are' if (~stays).sum() > 1 else 'is'} dropped, which leaves "
        f"{_listed(arms[stays])}. Regret so far is {regret:,.0f}."
    )
    facts = {"left": stays.sum(), "rounds": rounds, "regret": regret}
    facts |= {f"gave {NAMES[arm]}": n for arm, n in zip(arms, pulls, strict=True)}
    return Chart([panel], note, facts)


@live(
    caption="Two worlds, in which a treatment's mean is 0 and 1/4. The doctor gives it "
    "to n patients, and guesses the world whose mean is nearer to their average.",
    alt="Two overlapping bell curves, with the tails that cause wrong guesses shaded. "
    "The two chances of error add up to an amount that falls exponentially with n, "
    "and is always above the lemma's floor.",
    n=Slider("Patients n", [10, 30, 60, 100, 200, 300, 450, 600], 100),
)
def two_worlds(n: int) -> Chart:
    average, curves = np.linspace(-0.625, 0.875, 241), []
    worlds = [
        (0, Style(BLUE), "if θ* is true"),
        (0.25, Style(ORANGE, DASHED), "if θ′ is"),
    ]
    for mean, style, label in worlds:
        density = np.exp(-n * (average - mean) ** 2 / 2) * math.sqrt(n / (2 * math.pi))
        misleads = (average - 0.125) * (0.125 - mean) >= -1e-12
        curves.append(band(average[misleads], 0, density[misleads], style))
        curves.append(line(average, density, style, label))
    counts = np.arange(0, 651, 10)
    errors = 2 * wrong_sign(counts, 1, 0.125)
    floor = np.exp(-counts / 32) / 2
    here = n // 10
    chances = [
        band(counts, 1e-12, floor, GROUND),
        line(counts, floor, GROUND, "the floor, exp(−KL)/2"),
        line(counts, errors, PLAIN, "the two errors, added"),
        dots(n, errors[here], PLAIN),
    ]
    panels = [
        Panel(
            "What the doctor may see",
            Axis("average outcome", -0.625, 0.875),
            Axis("density", 0, 10.5),
            curves,
        ),
        Panel(
            "Wrong guesses",
            Axis("patients n", 0, 650),
            Axis("chance", 1e-9, 1.5, log=True),
            chances,
        ),
    ]
    note = (
        f"The expected evidence KL is {n / 32:.1f}. The two chances of error add up to "
        f"{roughly(errors[here])}, and no policy gets below {roughly(floor[here])}."
    )
    return Chart(panels, note, {"errors": errors[here], "floor": floor[here]})


@live(
    caption="The price of enough evidence, when the blend supplies whatever D does "
    "not. Pulls and regret are in units of log T, and LinUCB has δ = 1/T.",
    alt="The price falls steadily as D takes over from the blend, to 32, but LinUCB "
    "cannot go more than halfway.",
    gap=Slider("The blend's gap ε", BLEND_GAPS, 0.02),
)
def price_of_evidence(gap: float) -> Chart:
    on_d = np.arange(33)
    cost = on_d + (32 - on_d) / (16 * gap)
    cheapest, optimists = min(32, 2 / gap), min(16 + 1 / gap, 2 / gap)
    prices = [
        line(on_d, cost, Style(BLUE), "just enough evidence"),
        line(16, [1, 1e3], GUIDE, "the most that LinUCB gives D", size=1.2),
        dots(16 * (gap <= 1 / 16), optimists, LINUCB, "LinUCB's best", size=6),
        dots(32 * (gap <= 1 / 16), cheapest, GROUND, "the cheapest"),
    ]
    x = Axis("pulls of D", -2, 34, ticks=[0, 8, 16, 24, 32])
    regret = Axis("regret", 15, 500, log=True, ticks=[20, 50, 100, 200, 500])
    panel = Panel("The bill", x, regret, prices)
    note = (
        f"The cheapest evidence costs {cheapest:g} log T. LinUCB must pay "
        f"at least {optimists:g} log T."
    )
    return Chart([panel], note, {"cheapest": cheapest, "optimists": optimists})


@live(
    caption="Each point is for a policy told that horizon, and is the mean of 12 runs, "
    "in a band of two standard errors. The trial has the bar b = 0.8, and its chance "
    "of falling back on LinUCB is exact. INFEX has period 5 and separate history.",
    alt="At short horizons LinUCB loses less than the trial. At long ones it loses "
    "several times as much, and INFEX's exploratory rounds alone lose about the same. "
    "LinUCB gives D a small fraction as often as the trial does.",
    pace="simulation",
    gap=Slider("The blend's gap ε", BLEND_GAPS[:4], 0.02),
    seed=NewSeed(),
)
def long_run(gap: float, seed: int) -> Chart:
    problem, horizons, runs = blend_problem(gap), 10.0 ** np.arange(3, 13), 12
    on_a, on_d = np.transpose([trial_sizes(horizon, BAR) for horizon in horizons])
    rounds = np.array([horizons, horizons // 5, horizons - on_a - on_d])
    delta = np.tile(1 / horizons, 3 * runs)
    pulls = optimist_pulls(problem, np.tile(rounds.ravel(), runs), delta, seed)
    alone, as_base, afterwards = pulls.reshape(runs, 3, -1, 3).swapaxes(0, 1)
    keeps = np.array([chance_of_keeping_a(problem.theta, T, BAR) for T in horizons])
    trial = np.outer(on_d, [0, 1, 0]) + (1 - keeps)[:, None] * afterwards
    policies = {
        "LinUCB": (alone, LINUCB),
        "INFEX's exploratory rounds": (as_base, EXPLORATORY_ROUNDS),
        "a trial first": (trial, Style(PURPLE, DASH_DOT)),
    }
    costs = [line(horizons, 32 * np.log(horizons), GROUND, "32 log T")]
    uses, means = [], []
    for name, (counts, style) in policies.items():
        regret = counts @ [0, 1, gap]
        costs += mean_curve(horizons, regret, style, name)
        uses += mean_curve(horizons, counts[..., 1], style, name)
        means.append(regret.mean(axis=0))
    x = Axis("horizon T", 1e3, 1e12, log=True)
    panels = [
        Panel("Regret", x, Axis("regret R(T)", 10, 4e4, log=True), costs),
        Panel("Patients given D", x, Axis("pulls of D", 10, 4e4, log=True), uses),
    ]
    optimist, base, tried = means
    note = (
        f"At T = {power_of_ten(horizons[-1])}, LinUCB loses about "
        f"{roughly(optimist[-1])} and the trial about {roughly(tried[-1])}."
    )
    facts = {
        "LinUCB": optimist[-1],
        "INFEX": base[-1],
        "trial": tried[-1],
        "LinUCB on D": alone[:, -1, 1].mean(),
        "overtaken": horizons[np.flatnonzero(optimist < tried)[-1] + 1],
    }
    return Chart(panels, note, facts)
