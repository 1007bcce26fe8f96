"""Figures for "Should I use INFEX?"."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from infex_lite.charts.marks import (
    Axis,
    Chart,
    Panel,
    boxes,
    categories,
    dots,
    from_zero,
    line,
    text,
)
from infex_lite.charts.styles import (
    DASHED,
    GUIDE,
    INFEX_UCB,
    INK,
    LINUCB,
    MUTED,
    PLAIN,
    RING,
    TRUTH,
    VERMILION,
    Style,
    styles_for,
)
from infex_lite.charts.summaries import mean_curve
from infex_lite.comparison import compare
from infex_lite.data.tables import RecordedBandit
from infex_lite.parts.arrays import Array
from infex_lite.policies import INFEX, LinUCB
from infex_lite.result import Result, standard_error
from infex_lite.schedules import Every
from infex_lite.simulation import simulate

from ..display import Choice, NewSeed, Slider, live
from ..studies.claims import plus_minus
from ..studies.datasets import (
    foreseen_from_the_rest,
    linear_fit,
    table_bandits,
    without_model,
)
from ..studies.problems import Newcomers
from ..studies.rivals import Budgeted
from ..studies.unshared import DiagonalRidge
from .common import SMALL_PROBLEMS, floored, period_slider, scale_slider

SCALES = [0.05, 0.1, 0.2, 0.4, 0.8]


@live(
    caption="LinUCB at five radii for 400 rounds. The radius is chosen on a few random "
    "problems and then judged on 40 others.",
    alt="Mean regret against the radius on the tuning problems and on fresh ones. "
    "The radius that won the tuning is ringed on both, and is worse on the fresh ones.",
    pace="simulation",
    tuning_runs=Slider("Problems used for tuning", [1, 2, 3, 5, 10, 20], 3),
    seed=NewSeed(),
)
def tuning_luck(tuning_runs: int, seed: int) -> Chart:
    policies = {str(scale): LinUCB(scale=scale) for scale in SCALES}
    results = compare(policies, SMALL_PROBLEMS, 400, 40 + tuning_runs, seed)
    regret = np.array([result.final_regret for result in results.values()])
    fresh, tuning = regret[:, :40].mean(axis=1), regret[:, 40:].mean(axis=1)
    winner = tuning.round(6).argmin()
    seen = Style(VERMILION, DASHED, "square")
    promised, delivered = tuning[winner], fresh[winner]
    curves = [
        line(SCALES[winner], [promised, delivered], GUIDE, size=1.2),
        line(SCALES, tuning, seen, "tuning problems"),
        line(SCALES, fresh, PLAIN, "fresh problems"),
        dots(SCALES, tuning, seen, size=3),
        dots(SCALES, fresh, PLAIN, size=3),
        dots(SCALES[winner], [promised, delivered], RING, "the winner", size=8),
    ]
    x = Axis("radius scale", 0.04, 1, log=True, ticks=SCALES)
    panel = Panel("Tuning", x, Axis("mean regret", 0, 130), curves)
    note = (
        f"Tuning picks a scale of {SCALES[winner]} and promises a regret of "
        f"{promised:.0f}. On fresh problems it delivers {delivered:.0f}."
    )
    return Chart([panel], note, {"promised": promised, "delivered": delivered})


def map_panel(
    title: str, regret: Array, scales: Sequence[float], periods: Sequence[int]
) -> Panel:
    """Regret for each radius (rows) and period (columns), darker where it is lower."""
    marks = []
    for (row, column), value in np.ndenumerate(regret):
        cell = (column - 0.48, column + 0.48), (row - 0.48, row + 0.48)
        marks.append(boxes(*cell, INFEX_UCB, opacity=0.6 * (regret.min() / value) ** 2))
        marks.append(text(column, row, [f"{value:,.0f}"], PLAIN))
    x = categories("period m", [str(m) for m in periods])
    return Panel(
        title,
        x,
        categories("radius scale", [f"{s:g}" for s in scales]),
        marks,
        grid=False,
    )


@live(
    caption="LinUCB and INFEX on the same 60 random problems, for 1,000 rounds each. "
    "Counts and regrets are on logarithmic scales, with 0 drawn at 1.",
    alt="Each run's regret against the number of patients that it gave a treatment "
    "believed worse, beside the share of runs above each level of regret. INFEX's "
    "runs all lie at or left of its cap, and most of LinUCB's beyond it.",
    pace="simulation",
    m=period_slider(),
    scale=scale_slider(),
    seed=NewSeed(),
)
def risk(m: int, scale: float, seed: int) -> Chart:
    base, runs, cap = LinUCB(scale=scale), 60, 1000 // m
    y = Axis("regret", 0.8, 1500, log=True)
    scatter, survival = [], []
    facts: dict[str, float] = {}
    for name, policy, style in [
        ("LinUCB", base, LINUCB),
        ("INFEX", INFEX(base, Every(m)), INFEX_UCB),
    ]:
        result = simulate(policy, SMALL_PROBLEMS, 1000, runs, seed)
        regret, burden = result.final_regret.clip(1), _overruled(result)[:, -1]
        scatter.append(dots(burden.clip(1), regret, style, name, size=3, opacity=0.85))
        survival.append(
            line(np.sort(regret), 100 * np.arange(runs, 0, -1) / runs, style)
        )
        facts |= {
            f"{name} burden": burden.mean(),
            f"{name} over the cap": np.sum(burden > cap),
            f"{name} median": np.median(regret),
            f"{name} tail": np.quantile(regret, 0.9),
            f"{name} worst": regret.max(),
        }
    scatter.append(line(cap, [y.low, y.high], GUIDE, "INFEX's cap, f(T)", size=1.5))
    x = Axis("patients given a treatment believed worse", 0.8, 1300, log=True)
    panels = [
        Panel("Each run", x, y, scatter),
        Panel("The tail", y, Axis("runs at least this bad, %", 0, 104), survival),
    ]
    note = (
        "Patients given a treatment believed worse, on average: {LinUCB burden:.0f} "
        "under LinUCB and {INFEX burden:.0f} under INFEX. Their worst runs lose "
        "{LinUCB worst:.0f} and {INFEX worst:.0f}."
    )
    return Chart(panels, note.format(**facts), facts)


def _overruled(result: Result) -> Any:
    assert result.overruled is not None  # these policies all have an estimate
    return result.overruled


@live(
    caption="Three treatments, and three more from the dotted line on, one of which is "
    "the best of all. Means over 100 runs, with bands of two standard errors.",
    alt="Patients given a treatment believed worse, beside regret. Budgeted LinUCB "
    "spends its whole budget early, and INFEX spends evenly. With every treatment "
    "there from the start, the budget ends with less regret.",
    pace="simulation",
    arrival=Slider("New treatments after patient", [0, 25, 50, 100, 200, 300], 0),
    cap=Slider("Cap", [10, 20, 40, 80], 40),
    scale=scale_slider(),
    seed=NewSeed(),
)
def spending(arrival: int, cap: int, scale: float, seed: int) -> Chart:
    base, horizon = LinUCB(scale=scale), 400
    policies = {
        "Budgeted LinUCB": Budgeted(base, cap),
        "INFEX": INFEX(base, Every(horizon // cap)),
    }
    results = compare(policies, Newcomers(arrival), horizon, 100, seed)
    spent, lost = [line(arrival, [0, 210], GUIDE)], [line(arrival, [0, 210], GUIDE)]
    for (name, result), style in zip(results.items(), styles_for(results), strict=True):
        spent += mean_curve(result.rounds, _overruled(result), style, name)
        lost += mean_curve(result.rounds, result.regret, style, name)
    x = Axis("patient", -8, horizon)
    panels = [
        Panel(
            "What is spent", x, Axis("patients given one believed worse", 0, 84), spent
        ),
        Panel("What is lost", x, Axis("regret R(t)", 0, 210), lost),
    ]
    budgeted, infex = (result.final_regret for result in results.values())
    note = (
        f"Budgeted LinUCB loses {plus_minus(budgeted)}, and INFEX {plus_minus(infex)}, "
        f"with at most {cap} patients given a treatment believed worse."
    )
    lead = budgeted - infex
    facts = {"INFEX's lead": lead.mean(), "error": standard_error(lead)}
    return Chart(panels, note, facts)


def frontier_chart(explorations: Sequence[int], regrets: Mapping[str, Array]) -> Chart:
    """Each array of final regrets has a row for each number of explorations."""
    mean, tail = [], []
    counts = np.array(explorations, float)
    for (name, regret), style in zip(regrets.items(), styles_for(regrets), strict=True):
        worst = np.quantile(regret, 0.95, axis=1)
        mean += mean_curve(counts, regret.T, style, name)
        mean.append(dots(counts, regret.mean(axis=1), style, size=3))
        tail += [line(counts, worst, style), dots(counts, worst, style, size=3)]
    x = Axis("the cap, in patients", counts.min() / 1.5, counts.max() * 1.5, log=True)
    y = from_zero("regret", *(mark.y for mark in tail))
    panels = [Panel("The mean", x, y, mean), Panel("The 95th percentile", x, y, tail)]
    return Chart(panels)


def multiplications(
    n_arms: Any, dim: int, m: int, horizon: int = 10_000
) -> dict[str, Any]:
    """For one round on average, to leading order."""
    estimates, update = n_arms * dim, 3 * dim**2
    greedy, widths = estimates + update, n_arms * (dim**2 + dim)
    switches = 1 + dim * np.log2(1 + horizon / dim)  # at most
    return {
        "LinUCB": greedy + widths,
        "INFEX": greedy + widths / m,
        "Incremental LinUCB": greedy + n_arms * dim + 2 * dim**2,
        "Rarely switching": update + (estimates + widths) * switches / horizon,
        "Greedy": greedy,
    }


@live(
    caption="Multiplications in an average round of 10,000, counted and not timed. The "
    "rarely switching LinUCB is charged for as many choices as it could possibly make.",
    alt="The cost of a round against the number of arms for five policies. LinUCB is "
    "dearest, INFEX is several times cheaper, incremental LinUCB is cheaper still, "
    "and rarely switching LinUCB is cheapest.",
    dim=Slider("Dimension d", [2, 5, 10, 20, 50, 100], 10),
    m=period_slider(),
)
def cost(dim: int, m: int) -> Chart:
    arms = np.geomspace(10, 1e4, 40)
    costs, here = multiplications(arms, dim, m), multiplications(1000, dim, m)
    styles = zip(costs, styles_for(costs), strict=True)
    curves = [line(arms, costs[name], style, name) for name, style in styles]
    count = Axis("multiplications", 10, 2e8, log=True)
    panel = Panel("A round's cost", Axis("arms K", 10, 1e4, log=True), count, curves)
    share = {name: value / here["LinUCB"] for name, value in here.items()}
    note = (
        "With 1,000 arms INFEX does {INFEX:.1%} of LinUCB's arithmetic, the "
        "incremental LinUCB {Incremental LinUCB:.1%}, and the rarely switching one "
        "{Rarely switching:.1%}."
    )
    return Chart([panel], note.format(**share), share)


def _plain_tables() -> dict[str, Any]:
    tables = {
        name: {
            "arms": bandit.arms.tolist(),
            "rewards": [r.tolist() for r in bandit.rewards],
        }
        for name, bandit in table_bandits().items()
    }
    return {"tables": tables}


@live(
    caption="Tables as bandits: means over 20 runs, with bands of two "
    "standard errors. The real tables' rewards are in standard deviations.",
    alt="Each arm's recorded mean against the mean that the model predicts, close "
    "to the diagonal for butterfat, beside regret for LinUCB, INFEX and a LinUCB with "
    "no model.",
    pace="simulation",
    data=_plain_tables,
    name=Choice("Table", ["butterfat", "pvc", "truck", "synergy"]),
    scale=scale_slider(0.35),
    m=period_slider(),
    seed=NewSeed(),
)
def real_data(
    tables: dict[str, Any], name: str, scale: float, m: int, seed: int
) -> Chart:
    bandit, base, horizon = RecordedBandit(**tables[name]), LinUCB(scale=scale), 600
    linear = {"LinUCB": base, "INFEX": INFEX(base, Every(m))}
    unshared = LinUCB(scale=scale, model=DiagonalRidge())
    results = {
        **compare(linear, bandit, horizon, 20, seed),
        "no model": simulate(unshared, without_model(bandit), horizon, 20, seed),
    }
    fitted, explained = linear_fit(bandit)
    best, liked = bandit.means.argmax(), fitted.argmax()
    foreseen = foreseen_from_the_rest(bandit, best)
    top = bandit.means[best]
    triangle, ring = Style(INK, symbol="triangle"), Style(VERMILION, symbol="ring")
    fit = [
        line([-3, 3], [-3, 3], MUTED, size=1),
        dots(fitted, bandit.means, MUTED, "arm", size=3),
        line([foreseen, fitted[best]], top, GUIDE, size=1.2),
        dots(fitted[best], top, TRUTH, "best arm", size=5),
        dots(foreseen, top, triangle, "best arm, predicted from the others"),
        dots(fitted[liked], bandit.means[liked], ring, "the fit's favourite", size=8),
    ]
    x = Axis("mean according to the linear model", -2.5, 2.5)
    y = Axis("recorded mean", -2.5, 2.5)
    loss = top - bandit.means[liked]
    facts = {"explained": explained, "loss": loss, "foreseen": foreseen}
    curves, styles = [], styles_for(results)
    for (policy, result), style in zip(results.items(), styles, strict=True):
        pulls: Any = result.pulls
        facts[policy] = result.final_regret.mean()
        facts[f"{policy} settles on the best"] = np.mean(pulls.argmax(-1) == best)
        curves += floored(mean_curve(result.rounds, result.regret, style, policy), 1)
    # Logarithmic, to give one frame to regrets from 10 to 1,000.
    rounds = Axis("round t", result.rounds[0], horizon, log=True)
    lost = Panel("What is lost", rounds, Axis("regret R(t)", 1, 1500, log=True), curves)
    note = (
        f"The model explains {explained:.0%} of the variance among {bandit.n_arms} "
        f"arms, and its favourite is {'not ' if loss else ''}the best. The best is the "
        f"most pulled in {facts['LinUCB settles on the best']:.0%} of LinUCB's runs, "
        f"and {facts['INFEX settles on the best']:.0%} of INFEX's."
    )
    return Chart([Panel("How linear is it?", x, y, fit), lost], note, facts)
