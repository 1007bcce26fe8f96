"""The still picture of the warfarin study: totals, and no patient."""

from collections.abc import Mapping

import numpy as np

from infex_lite.charts.marks import Axis, Chart, Panel, dots, line, xy
from infex_lite.charts.styles import (
    GREEDY,
    INFEX_TS,
    INFEX_UCB,
    LINTS,
    LINUCB,
    Style,
)

from ..studies.dosing import Course
from .doses import fixed_dose_line

EXPLORERS = {
    "LinUCB": LINUCB,
    "INFEX(LinUCB), 5N": INFEX_UCB,
    "LinTS": LINTS,
    "INFEX(LinTS), 20N": INFEX_TS,
}
COUNTS = [0, 100, 500, 1000, 2000]


def contest_chart(
    theory: Mapping[str, Course],
    tuned: Mapping[str, Course],
    greedy: Course,
    greedy_with_signs: Course,
    fixed: float,
) -> Chart:
    """Both mappings have all the `EXPLORERS`. `fixed` is the fixed dose's per cent."""
    ticks, names = np.sqrt(COUNTS).tolist(), [f"{count:,}" for count in COUNTS]
    count = Axis("patients given a dose believed worse", -2, 51, False, ticks, names)
    ring = Style(GREEDY.colour, symbol="ring")
    ends = [
        fixed_dose_line(fixed, count),
        dots(*_point(greedy), GREEDY, "Greedy"),
        dots(*_point(greedy_with_signs), ring, "Greedy, rewards of ±1"),
    ]
    for name, style in EXPLORERS.items():
        before, after = _point(theory[name]), _point(tuned[name])
        ends += [
            line(*xy([before, after]), Style(style.colour), size=1),
            dots(*before, style, size=3),
            dots(*after, style, name, size=5),
        ]
    title = "From theory (small) to tuned (large)"
    return Chart([Panel(title, count, Axis("right doses, %", 35, 70), ends)])


def _point(course: Course) -> tuple[float, float]:
    return np.sqrt(course.overruled.sum(axis=1).mean()), course.percent_right.mean()
