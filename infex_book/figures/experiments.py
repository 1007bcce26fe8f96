"""Figures for "Experiments"."""

from collections.abc import Mapping

import numpy as np

from infex_lite.charts.marks import Axis, Chart, Panel, boxes, line
from infex_lite.charts.styles import (
    DASHED,
    GUIDE,
    INFEX_UCB,
    INK,
    PLAIN,
    Style,
    styles_for,
)
from infex_lite.charts.summaries import mean_curve, regret_panel
from infex_lite.comparison import compare
from infex_lite.environments import RandomInstances
from infex_lite.policies import INFEX, LinUCB
from infex_lite.result import Result, standard_error
from infex_lite.schedules import Every
from infex_lite.simulation import simulate

from ..display import NewSeed, Slider, live
from ..studies.claims import plus_minus
from .common import SMALL_PROBLEMS, each_run, period_slider, scale_slider


@live(
    caption="A smaller experiment: d = 5, T = 1,000 and 50 runs, with bands of two "
    "standard errors. Where the difference is below zero, INFEX is ahead.",
    alt="Regret for LinUCB and INFEX at the chosen radius, beside the difference "
    "between them on the same problems. At the full radius the difference falls "
    "steadily below zero.",
    pace="simulation",
    scale=scale_slider(),
    n_arms=Slider("Arms K", [5, 10, 20, 50, 100], 20),
    seed=NewSeed(),
)
def radius_dial(scale: float, n_arms: int, seed: int) -> Chart:
    base = LinUCB(delta=1e-3, scale=scale)
    policies = {"LinUCB": base, "INFEX(LinUCB, 5N)": INFEX(base, Every(5))}
    results = compare(policies, RandomInstances(n_arms, 5), 1000, 50, seed)
    alone, infex = results.values()
    difference = infex.regret - alone.regret
    paired = [
        line([0, 1000], 0, GUIDE, size=1.2),
        *mean_curve(alone.rounds, difference, PLAIN, "difference"),
    ]
    # The axes stay put, so that one radius can be compared with another.
    both = regret_panel(results, "Both policies")
    both.y = Axis(both.y.label, 0, 220)
    change = Axis("difference in regret", -120, 120)
    gain = Panel("INFEX minus LinUCB", both.x, change, paired)
    mean, error = difference[:, -1].mean(), standard_error(difference[:, -1])
    verdict = (
        "too close to call"
        if abs(mean) <= 2 * error
        else f"INFEX {'wins' if mean < 0 else 'loses'}"
    )
    note = f"The final difference is {plus_minus(difference[:, -1])}: {verdict}."
    facts = {
        "LinUCB": alone.final_regret.mean(),
        "INFEX": infex.final_regret.mean(),
        "difference": mean,
        "error": error,
    }
    return Chart([both, gain], note, facts)


def fading_chart(results: Mapping[str, Result]) -> Chart:
    """Regret, and the share of the first policy's that each of the others saves."""
    regret = regret_panel(results, "Regret")
    base, *rivals = results.values()
    marks = [line([0, base.rounds[-1]], 0, GUIDE, size=1.2)]
    for rival, style in zip(rivals, styles_for(results)[1:], strict=True):
        saved = 100 * (base.regret - rival.regret) / base.regret.mean(axis=0)
        marks += mean_curve(base.rounds, saved, style, "")
    share = Axis("LinUCB's regret saved, %", -10, 50)
    return Chart([regret, Panel("The share saved", regret.x, share, marks)])


@live(
    caption="INFEX(LinUCB) on 100 random problems with 20 arms in 5 dimensions. The "
    "histogram's scale is logarithmic, and its end bars also hold the runs beyond "
    "them.",
    alt="Regret in each of 100 runs, beside a histogram of final regret with its "
    "median and 95th percentile. On a dense schedule the runs stay close together.",
    pace="simulation",
    m=period_slider(),
    seed=NewSeed(),
)
def tails(m: int, seed: int) -> Chart:
    horizon, edges = 1500, np.geomspace(5, 1500, 25)
    result = simulate(INFEX(LinUCB(), Every(m)), SMALL_PROBLEMS, horizon, 100, seed)
    final = result.final_regret
    counts, _ = np.histogram(final.clip(edges[0], edges[-1]), edges)
    facts = {
        "median": np.median(final),
        "mean": final.mean(),
        "tail": np.quantile(final, 0.95),
        "worst": final.max(),
    }
    sides = edges[:-1] * 1.01, edges[1:] / 1.01
    spread = [
        boxes(sides, (0, counts), INFEX_UCB, opacity=0.7),
        line(facts["median"], [0, 100], PLAIN, "median", size=1.5),
        line(facts["tail"], [0, 100], Style(INK, DASHED), "95th percentile", size=1.5),
    ]
    runs = each_run(result.rounds[3::4], result.regret[:, 3::4], INFEX_UCB, "one run")
    ends = Axis("final regret", edges[0], edges[-1], log=True)
    panels = [
        Panel(
            "Every run", Axis("round t", 0, horizon), Axis("regret R(t)", 0, 600), runs
        ),
        Panel("Where they end", ends, Axis("runs", 0, 60), spread),
    ]
    note = (
        "The median run loses {median:.0f}, the mean is {mean:.0f}, and one run in "
        "twenty loses more than {tail:.0f}."
    )
    return Chart(panels, note.format(**facts), facts)
