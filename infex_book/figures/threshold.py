"""Figures for "How little exploration is enough?"."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from infex_lite.charts.marks import Axis, Chart, Panel, band, dots, line, text
from infex_lite.charts.styles import (
    BLUE,
    DASH_DOT,
    DASHED,
    DOTTED,
    EXPLORATORY_ROUNDS,
    GREEDY_ROUNDS,
    GREEN,
    GUIDE,
    INFEX_UCB,
    INK,
    MUTED,
    PLAIN,
    PURPLE,
    VERMILION,
    Style,
)
from infex_lite.charts.summaries import mean_curve
from infex_lite.environments import LinearBandit
from infex_lite.paper.baselines import EpsilonGreedy
from infex_lite.parts.randomness import Runs
from infex_lite.policies import INFEX, Greedy, LinTS, LinUCB
from infex_lite.result import Result
from infex_lite.schedules import Every, Logarithmic, Schedule
from infex_lite.simulation import simulate
from infex_lite.studies.leaping import leap, safe_pulls

from ..display import Choice, NewSeed, Slider, live
from ..studies.bounds import chance_all_negative, pulls_needed, rising_lower_bound
from ..studies.clinic import CLINIC
from .common import TREATMENT_STYLES, each_run, floored, signs, tenths

TRAP_GAP = 0.3
TRAP = LinearBandit([[1], [0]], [TRAP_GAP])
TRILLION = Axis("round t", 1, 1e12, log=True)
REGRET = Axis("regret R(t)", 0.1, 1e12, log=True)
SCHEDULE_STYLES = [
    Style(VERMILION, symbol="square"),
    Style(GREEN, symbol="triangle"),
    Style(PURPLE, symbol="diamond"),
    Style(BLUE),
]
BELOW_THE_AXIS = 0.01  # where a logarithmic axis puts zero


@live(
    caption="The race for f(t) = c (log t)^power, with σ = S = 1 and δ = 0.01. "
    "The second panel looks much further ahead: its axis counts the digits of t.",
    alt="The pulls of the best arm that the schedule supplies start below the pulls "
    "that greedy needs and overtake them. The ratio of the two keeps rising.",
    c=Slider("c", [1, 3, 10, 30, 100, 300, 1000], 30),
    power=Slider("power", [0.5, 1, 1.5, 2, 2.5, 3], 2),
    gap=Slider("Gap Δ", [0.05, 0.1, 0.2, 0.3, 0.5], 0.2),
    dim=Slider("Dimension d", [1, 2, 5, 10], 2),
)
def race(c: float, power: float, gap: float, dim: int) -> Chart:
    def after(digits: Any) -> tuple[Any, Any]:
        """Supply and demand, from the digits of t, because t itself would overflow."""
        log_t = math.log(10) * digits
        explorations = np.minimum(c * log_t**power, np.exp(np.minimum(log_t, 700)))
        alpha = dim * np.logaddexp(0, log_t - math.log(dim))
        return 1 + explorations / 2, pulls_needed(alpha, gap)

    near, far = np.linspace(0, 30, 121), np.geomspace(1, 1e9, 181)
    supply, demand = after(near)
    runners = [
        line(10**near, demand, Style(VERMILION, DASHED), "pulls needed, 4β̄²/Δ²"),
        line(10**near, supply, INFEX_UCB, "pulls supplied, 1 + f(t)/2"),
    ]
    ratio = [
        line([1, 1e9], 1, GUIDE, size=1.2),
        line(far, np.divide(*after(far)), PLAIN, "their ratio"),
    ]
    digits = np.geomspace(0.1, 1e14, 30_000)
    last_behind = np.flatnonzero(np.less(*after(digits)))[-1]
    crossing = math.inf if last_behind == len(digits) - 1 else digits[last_behind]
    note = "The schedule never gets ahead for good, so the proof gives no bound."
    if crossing < math.inf:
        shown = float(f"{crossing:.2g}") if crossing > 100 else math.ceil(crossing)
        note = f"The schedule gets ahead for good once t has about {shown:,.0f} digits."
        ratio.append(dots(crossing, 1, PLAIN, size=5))
    if crossing < 30:
        level, _ = after(crossing)
        runners.append(dots(10**crossing, level, PLAIN, size=5))
    panels = [
        Panel(
            "The race",
            Axis("round t", 1, 1e30, log=True),
            Axis("pulls of the best arm", 1, 1e8, log=True),
            runners,
        ),
        Panel(
            "Who wins in the end",
            Axis("digits of t", 1, 1e9, log=True),
            Axis("supplied ÷ needed", 1e-5, 1e3, log=True),
            ratio,
        ),
    ]
    return Chart(panels, note, {"digits": crossing})


@live(
    caption="The drug's running total in 100 clinics. A clinic whose total has been "
    "negative at every one of its first n trials is still trapped.",
    alt="Random walks that drift upwards, a few of which stay below zero throughout, "
    "beside the exact chance of staying below zero, which falls about geometrically "
    "with n.",
    n=Slider("Trials n", range(1, 41), 8),
    gap=Slider("Gap Δ", [0.05, *tenths(0.1, 0.5)], TRAP_GAP),
    seed=NewSeed(),
)
def the_trap(n: int, gap: float, seed: int) -> Chart:
    steps = signs(np.random.default_rng(seed), gap, (100, 40))
    walks = np.pad(steps.cumsum(axis=1), [(0, 0), (1, 0)])
    trapped = (walks[:, 1 : n + 1] < 0).all(axis=1)
    trials = np.arange(41)
    apart = walks + np.linspace(-0.25, 0.25, 100)[:, None]  # or they would coincide
    paths = [
        *(line(trials, z, MUTED, "one clinic", size=1, opacity=0.2) for z in apart),
        line([0, 40], 0, GUIDE, size=1.2),
        line(n, [-40, 40], GUIDE, size=1.2),
        line([], [], Style(VERMILION), "trapped up to trial n"),
        *(
            line(trials[: n + 1], z, Style(VERMILION), size=1.5)
            for z in apart[trapped, : n + 1]
        ),
    ]
    counts = np.arange(1, 41)
    chances = [chance_all_negative(int(k), gap) for k in counts]
    exact = [
        line(counts, chances, Style(VERMILION)),
        dots(n, chances[n - 1], PLAIN, size=5),
    ]
    panels = [
        Panel(
            "The evidence",
            Axis("trials of the drug", 0, 41),
            Axis("running total Z", -14, 26),
            paths,
        ),
        Panel(
            "The chance of being trapped",
            Axis("trials n", 0, 41),
            Axis("chance", 1e-6, 1, log=True),
            exact,
        ),
    ]
    note = (
        f"Trapped after {n} trial{'s' * (n > 1)}: {trapped.sum()} of these 100 "
        f"clinics. The exact chance is {100 * chances[n - 1]:.2g}%."
    )
    return Chart(panels, note, {"chance": chances[n - 1]})


def stuck(result: Result) -> Any:
    """Whether a run in the trap has given the placebo to most of its patients."""
    return result.regret > TRAP_GAP * result.rounds / 2


FRAME_RUNS = 200


@live(
    caption=f"INFEX(LinUCB) in the trap with Δ = {TRAP_GAP}, for f(t) = c (log "
    f"t)^power. The picture holds {FRAME_RUNS} runs, so it can miss anything rarer "
    f"than about one run in {FRAME_RUNS}. The band is two standard errors.",
    alt="Regret to a trillion rounds on logarithmic axes. Most runs go flat at once "
    "and a few rise in a straight line. The mean follows those few, and the median "
    "stays flat.",
    pace="leap",
    c=Slider("c", [0.25, 0.5, 0.75, 1, 1.5, 2], 1),
    power=Slider("power", [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2], 1),
    seed=NewSeed(),
)
def trillion_rounds(c: float, power: float, seed: int) -> Chart:
    schedule = Logarithmic(c, power)
    result = leap(INFEX(LinUCB(), schedule), TRAP, 10**12, FRAME_RUNS, seed)
    rounds, regret = result.rounds, result.regret
    bound = rising_lower_bound(rounds, schedule, TRAP_GAP)
    summary = [
        *mean_curve(rounds, regret, INFEX_UCB, "mean"),
        line(rounds, np.median(regret, axis=0), Style(GREEN, DASH_DOT), "median"),
        line(rounds, bound, Style(INK, DASHED), "lower bound on the true mean"),
    ]
    count = stuck(result)[:, -1].sum()
    runs = each_run(rounds, regret, MUTED, "one run")
    # The runs on the diagonal coincide, so say how many there are.
    runs.append(text(5e9, 1e11, [f"stuck runs: {count}"], PLAIN, anchor="end"))
    panels = [
        Panel("Every run", TRILLION, REGRET, floored(runs, BELOW_THE_AXIS)),
        Panel("In summary", TRILLION, REGRET, floored(summary, BELOW_THE_AXIS)),
    ]
    note = (
        f"Exploratory rounds in a trillion: {schedule.count(10**12):,}. "
        f"Still stuck at the end: {count} of {FRAME_RUNS} runs."
    )
    facts = {
        "stuck": count,
        "mean": result.final_regret.mean(),
        "error": result.error()[-1],
        "median": np.median(result.final_regret),
        "bound": bound[-1],
        "bound a decade before": bound[rounds <= 10**11][-1],
    }
    return Chart(panels, note, facts)


def trap_study_chart(
    results: Mapping[str, Result], schedules: Mapping[str, Schedule]
) -> Chart:
    means, shares = [], []
    for (name, result), style in zip(results.items(), SCHEDULE_STYLES, strict=True):
        rounds, mean = result.rounds, result.regret.mean(axis=0)
        bound = rising_lower_bound(rounds, schedules[name], TRAP_GAP)
        share = np.maximum(100 * stuck(result).mean(axis=0), 1e-3)
        marked = np.isin(rounds, 10 ** np.arange(3, 12, 2, dtype=np.int64))
        means += [
            line(rounds, bound, Style(style.colour, DOTTED), size=1.3),
            *mean_curve(rounds, result.regret, style, ""),
            dots(rounds[marked], mean[marked], style, name, size=3),
        ]
        shares += [
            line(rounds, share, style, size=1.5),
            dots(rounds[marked], share[marked], style, size=3),
        ]
    means.append(line([], [], GUIDE, "lower bounds", size=1.3))
    time = Axis("round t", 100, 1e12, log=True)
    percent = Axis("share of runs, %", 0.03, 100, log=True)
    return Chart(
        [
            Panel("Mean regret", time, REGRET, floored(means, BELOW_THE_AXIS)),
            Panel("Stuck runs", time, percent, shares),
        ]
    )


def runs_chart(result: Result) -> Chart:
    marks = each_run(result.rounds, result.regret, INFEX_UCB)
    rounds = Axis("round t", 1, result.rounds[-1], log=True)
    regret = Axis(REGRET.label, REGRET.low, result.rounds[-1], log=True)
    return Chart([Panel("Every run", rounds, regret, floored(marks, BELOW_THE_AXIS))])


BASES = {
    "LinUCB": LinUCB(),
    "LinTS": LinTS(),
    "uniform": EpsilonGreedy(1),
    "timid": LinUCB(scale=0.05),
}


@live(
    caption="What each kind of round costs INFEX at the clinic, with separate history: "
    "means over 400 runs, with bands of two standard errors.",
    alt="Regret from exploratory rounds keeps growing, while regret from greedy rounds "
    "soon levels off.",
    pace="simulation",
    m=Slider("Period m", [2, 5, 10, 20, 50, 100], 5),
    base=Choice("Base", list(BASES)),
    seed=NewSeed(),
)
def measured_terms(m: int, base: str, seed: int) -> Chart:
    policy = INFEX(BASES[base], Every(m), share_history=False)
    result = simulate(policy, CLINIC, 2500, 400, seed)
    time, panels, facts = Axis("round t", 0, 2500), [], {}
    for kind, regret, style, top in [
        ("Exploratory", result.base_regret, EXPLORATORY_ROUNDS, 160),
        ("Greedy", result.regret - result.base_regret, GREEDY_ROUNDS, 80),
    ]:
        curve = mean_curve(result.rounds, regret, style, "")
        panels.append(Panel(f"{kind} rounds", time, Axis("regret", 0, top), curve))
        halfway, facts[kind] = regret[:, np.isin(result.rounds, [1250, 2500])].mean(0)
        facts[f"{kind} growth"] = facts[kind] / halfway - 1
    note = "Exploratory rounds cost {Exploratory:.0f}, and greedy rounds {Greedy:.0f}."
    return Chart(panels, note.format(**facts), facts)


FURTHEST = 2_000_000  # patients: beyond the longest safe stretch on offer


@live(
    caption="D's lead as each further patient arrives, if all those before have had D. "
    "The band holds every lead that any outcomes could produce; the lines follow "
    "ten random sequences of them.",
    alt="D's lead over B against further patients, on a logarithmic axis. The band of "
    "possible leads crosses zero just after a dotted line, at some dozens of them, "
    "while sampled leads stay far above it.",
    so_far=Slider(
        "Patients on D so far", [20, 50, 100, 200, 500, 1000, 10_000, 10**6], 500
    ),
    lead=Slider("D's lead", [0.02, 0.05, 0.1, 0.2, 0.3], 0.2),
    seed=NewSeed(),
)
def safe_stretch(so_far: int, lead: float, seed: int) -> Chart:
    arms, mean = CLINIC.arms[[3, 1]], CLINIC.means[3]
    policy = Greedy()
    policy.start(Runs(2, [seed]))
    model = policy.model
    model.update(arms[:1], 0, so_far)
    model.update(arms[1:], 0, 20)
    model.theta[0] = np.linalg.solve(arms, [mean, mean - lead])
    leader = policy.choose(arms[None])
    safe = math.ceil(safe_pulls(policy, arms[None], arms[:1], leader)[0] - 1e-4)

    spaced = np.geomspace(1, FURTHEST, 130).round().astype(np.int64)
    arrivals = np.unique(np.r_[spaced, safe, safe + 1])
    pulls = arrivals - 1  # a patient is treated before their own outcome is known
    own, rival = arms @ model.root[0] @ model.root[0].T @ arms[0]

    def lead_after(total: Any) -> Any:
        return lead + (own - rival) * (total - pulls * mean) / (1 + pulls * own)

    wins = np.random.default_rng(seed).binomial(
        np.diff(pulls, prepend=0), (1 + mean) / 2, (10, len(pulls))
    )
    worst, style = lead_after(-pulls), TREATMENT_STYLES[3]
    sampled = lead_after(2 * wins.cumsum(axis=1) - pulls)
    marks = [
        band(arrivals, worst, lead_after(pulls), style, "all possible leads"),
        *each_run(arrivals, sampled, style, "sampled leads"),
        line([1, FURTHEST], 0, MUTED, size=1),
        line(safe, [-1, 1], GUIDE, "the last patient sure to get D", size=1.5),
    ]
    x = Axis("further patients", 0.8, FURTHEST, log=True)
    panel = Panel("One leap", x, Axis("D's lead over B", -0.2, 0.62), marks)
    note = (
        f"Whatever happens to them, the next {safe:,} patients will get D. That many "
        "rounds take one step."
        if safe > 1
        else "Only the next patient is sure to get D, so there is nothing to skip."
    )
    at_line, beyond = worst[np.isin(arrivals, [safe, safe + 1])]
    facts = {"safe": safe, "worst at the line": at_line, "worst beyond": beyond}
    return Chart([panel], note, facts)
