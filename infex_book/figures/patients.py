"""Live figures for "Real patients". Every patient in them is invented."""

import numpy as np

from infex_lite.charts.marks import (
    Axis,
    Chart,
    Panel,
    boxes,
    categories,
    dots,
    line,
    text,
    xy,
)
from infex_lite.charts.styles import (
    GREEDY,
    LINTS,
    LINUCB,
    MUTED,
    PLAIN,
    RING,
    TRUTH,
)
from infex_lite.charts.summaries import mean_curve
from infex_lite.paper.baselines import EpsilonGreedy
from infex_lite.policies import INFEX, Greedy, LinTS, LinUCB
from infex_lite.schedules import Every

from ..display import Choice, NewSeed, Slider, live
from ..studies.cohort import DOSES, HIGH, MIDDLE
from ..studies.dosing import treat
from ..studies.invented import CUTS, EFFECTS, invented_patients
from .common import patients
from .doses import (
    DOSE_STYLES,
    beliefs,
    dose_dots,
    dose_map,
    fixed_dose_line,
    in_stretches,
    patients_plane,
)

POPULATION, HORIZON = 5000, 600
STYLES = {"Greedy": GREEDY, "LinUCB": LINUCB, "LinTS": LINTS}
# The radii are set by hand, far below the theorem's.
POLICIES = {"Greedy": Greedy(), "LinUCB": LinUCB(alpha=0.5), "LinTS": LinTS(alpha=0.2)}
TIME = Axis("patient", 0, HORIZON)
PERCENT_RIGHT = Axis("right doses, %", 0, 85)
STUCK_BELOW = 45  # per cent right


@live(
    caption="Invented patients, and an invented drug. The policy sees a patient's "
    "weight and age, gives a dose, and learns only whether it was right.",
    alt="Patients by weight and age: the light and old mostly need the low dose, and "
    "the heavy and young the high one. Beside them, the dose that the policy believes "
    "best at each point, which comes to resemble that pattern.",
    pace="simulation",
    treated=Slider("Patients so far", [10, 20, 50, 100, 200, 500, 1000, 2000], 20),
    policy=Choice("Policy", ["LinUCB", "Greedy"]),
    seed=NewSeed(),
)
def learning_doses(treated: int, policy: str, seed: int) -> Chart:
    cohort = invented_patients(POPULATION)
    course = treat(POLICIES[policy], cohort, 1, seed, horizon=treated)
    theta, others = beliefs(course, 0), invented_patients(POPULATION, seed=1)
    weights = np.array([-9.0, 9.0])
    borders = [
        line(weights, (cut - EFFECTS[0] * weights) / EFFECTS[1], TRUTH, "true borders")
        for cut in CUTS
    ]
    needs = dose_dots(others.features[:250], others.needs[:250], "needs the {} dose")
    panels = [
        patients_plane("What invented patients need", needs + borders),
        patients_plane(f"What {policy} believes best", dose_map(theta) + borders),
    ]
    by_map = (others.features @ theta.T).argmax(axis=1)
    by_borders = np.digitize(others.features[:, 1:] @ EFFECTS, CUTS)
    facts = {
        "map": 100 * np.mean(by_map == others.needs),
        "borders": 100 * np.mean(by_borders == others.needs),
        "fixed": 100 * others.shares[MIDDLE],
        "doses tried": len(np.unique(course.given)),
    }
    note = (
        f"After {patients(treated)}, this map is right for {facts['map']:.1f}% of new "
        f"ones. The fixed dose is right for {facts['fixed']:.1f}%, and the true "
        f"borders for {facts['borders']:.1f}%. Doses tried so far: "
        f"{facts['doses tried']} of 3."
    )
    return Chart(panels, note, facts)


@live(
    caption="Greedy in 100 clinics, each with 600 invented patients. A clinic is "
    "judged on its last 300. The need for each dose is about as common at "
    "every setting.",
    alt="The worst clinic's map of doses with its patients on top, beside a histogram "
    "of all clinics by their share of right doses. When patients look alike, most "
    "clinics are far below the fixed dose; when they differ, few are.",
    pace="simulation",
    spread=Slider("How much patients differ", [0, 0.1, 0.2, 0.4, 0.6, 0.8, 1], 0.1),
    seed=NewSeed(),
)
def variety(spread: float, seed: int) -> Chart:
    cohort = invented_patients(POPULATION, spread=spread)
    course = treat(Greedy(), cohort, 100, seed, horizon=HORIZON)
    lately = 100 * course.is_right[:, HORIZON // 2 :].mean(axis=1)
    worst = dose_map(beliefs(course, int(lately.argmin())))
    cloud = dots(*xy(cohort.features[:120, 1:]), MUTED, "patients", size=2)
    counts, edges = np.histogram(lately, np.arange(0, 101, 5))
    fixed = 100 * cohort.shares[MIDDLE]
    spread_of_clinics = [
        boxes((edges[:-1] + 0.3, edges[1:] - 0.3), (0, counts), GREEDY),
        line(fixed, [0, 60], PLAIN, "fixed dose", size=1),
    ]
    axes = Axis("right doses, %", 0, 90), Axis("clinics", 0, 60)
    panels = [
        patients_plane("What the worst clinic gives", [cloud, *worst]),
        Panel("All the clinics", *axes, spread_of_clinics),
    ]
    tried = np.array([len(np.unique(doses)) for doses in course.given])
    facts = {"stuck": (lately < STUCK_BELOW).sum(), "untried": (tried < 3).sum()}
    note = (
        f"Clinics that are right for under {STUCK_BELOW}% of their patients: "
        f"{facts['stuck']}. Clinics with a dose that they have never tried: "
        f"{facts['untried']}."
    )
    return Chart(panels, note, facts)


@live(
    caption="Invented patients, and radii set by hand. The first panel has every third "
    "dose given in one clinic. The second has means over 30 clinics, in stretches of "
    "50 patients, with bands of two standard errors.",
    alt="The doses given by Greedy, LinUCB and LinTS, beside their shares of right "
    "doses over time. With a delay, Greedy and LinUCB give one dose for long "
    "stretches, while LinTS mixes the doses and recovers first.",
    pace="simulation",
    delay=Slider("Delay D", [0, 10, 25, 50, 100, 150], 0),
    batch=Slider("Batch B", [1, 10, 25, 50, 100, 150], 1),
    lost=Slider("Outcomes lost", [0, 0.25, 0.5, 0.75], 0, form="{:.0%}"),
    records=Slider("Past records", [0, 10, 30, 100], 0),
    seed=NewSeed(),
)
def waiting(delay: int, batch: int, lost: float, records: int, seed: int) -> Chart:
    cohort, past = invented_patients(POPULATION), (invented_patients(1000, 1), records)
    fixed = 100 * cohort.shares[MIDDLE]
    strips, curves, facts = [], [fixed_dose_line(fixed, TIME)], {"fixed": fixed}
    shown = np.arange(0, HORIZON, 3)
    for row, (name, policy) in enumerate(POLICIES.items()):
        course = treat(
            policy,
            cohort,
            30,
            seed,
            horizon=HORIZON,
            delay=delay,
            batch=batch,
            lost=lost,
            past=past,
        )
        strips.append(text(6, row - 0.38, [name], PLAIN, anchor="start", size=11))
        for k, style in enumerate(DOSE_STYLES):
            at = shown[course.given[0, shown] == k] + 1
            label = f"{DOSES[k]} dose"
            strips.append(dots(at, row + 0.25 - 0.2 * k, style, label, size=2))
        curves += mean_curve(*in_stretches(course.is_right, 50), STYLES[name], name)
        changes = np.diff(course.given, axis=1) != 0
        facts[name] = course.percent_right.mean()
        facts[f"{name}'s shortest opening"] = 1 + min(
            np.r_[changed, True].argmax() for changed in changes
        )
    rows = Axis("policy", 2.45, -0.55, ticks=[])
    panels = [
        Panel("Doses given in one clinic", TIME, rows, strips, grid=False),
        Panel("How often they are right", TIME, PERCENT_RIGHT, curves),
    ]
    scores = ", ".join(f"{name} {facts[name]:.1f}%" for name in POLICIES)
    note = f"Right doses in all: {scores}, and the fixed dose {fixed:.1f}%."
    return Chart(panels, note, facts)


@live(
    caption="Invented patients, and LinUCB with σ = S = 1. Means over 40 "
    "clinics, with bands of two standard errors.",
    alt="Right doses over time for Greedy and LinUCB, beside the number of patients "
    "given a dose believed worse. As the reward for a right dose grows, LinUCB "
    "explores less, first does better, and then does about as well as Greedy.",
    pace="simulation",
    right=Slider("A right dose earns", [1, 2, 5, 10, 20, 50, 100], 1),
    wrong=Slider("A wrong dose earns", [-10, -5, -2, -1, 0], 0),
    seed=NewSeed(),
)
def coding(right: float, wrong: float, seed: int) -> Chart:
    cohort = invented_patients(POPULATION)
    curves, burden, facts = [fixed_dose_line(100 * cohort.shares[MIDDLE], TIME)], [], {}
    for name, policy in (("Greedy", Greedy()), ("LinUCB", LinUCB(1, 1))):
        course = treat(policy, cohort, 40, seed, horizon=HORIZON, coding=(right, wrong))
        so_far = np.pad(course.overruled.cumsum(axis=1), [(0, 0), (1, 0)])[:, ::10]
        curves += mean_curve(*in_stretches(course.is_right, 50), STYLES[name], name)
        burden += mean_curve(np.arange(0, HORIZON + 1, 10), so_far, STYLES[name], name)
        facts[name] = course.percent_right.mean()
        facts[f"{name} overrules"] = so_far[:, -1].mean()
    count = Axis("patients", -8, 220)
    panels = [
        Panel("How often they are right", TIME, Axis("right doses, %", 30, 80), curves),
        Panel("Given a dose believed worse", TIME, count, burden),
    ]
    note = (
        f"Greedy is right for {facts['Greedy']:.1f}% and LinUCB for "
        f"{facts['LinUCB']:.1f}%. LinUCB gives {patients(facts['LinUCB overrules'])} "
        "a dose that it believes worse."
    )
    return Chart(panels, note, facts)


LOGGERS = {
    "a die": EpsilonGreedy(1.0),
    "INFEX": INFEX(LinUCB(alpha=0.5), Every(5)),
    "INFEX, exploratory rounds only": INFEX(LinUCB(alpha=0.5), Every(5)),
}


@live(
    caption="Invented patients. Replay judges three rules, each of which gives one "
    "dose to everybody, on each of 20 logs. A log that never gave a dose has no "
    "verdict on it.",
    alt="The patients of one log, with those who had the high dose marked, beside "
    "replay's verdicts and the truth. Verdicts from randomised logs surround the "
    "truth, and those from INFEX's logs are far above it.",
    pace="simulation",
    logger=Choice("Doses chosen by", list(LOGGERS)),
    length=Slider("Patients in a log", [150, 300, 600, 1200, 2400], 300),
    seed=NewSeed(),
)
def replaying(logger: str, length: int, seed: int) -> Chart:
    cohort, logs = invented_patients(POPULATION), 20
    course = treat(LOGGERS[logger], cohort, logs, seed, horizon=length)
    used = course.exploring | (not logger.endswith("only"))
    verdicts, facts = [], {}
    for k, name in enumerate(DOSES):
        kept = used & (course.given == k)
        has_rows = kept.any(axis=1)
        percent = (
            100 * (kept & course.is_right)[has_rows].sum(1) / kept[has_rows].sum(1)
        )
        across = k + np.linspace(-0.25, 0.25, logs)[has_rows]
        verdicts.append(dots(across, percent, RING, "one log", size=2.6))
        facts[name], facts[f"true {name}"] = percent.mean(), 100 * cohort.shares[k]
    verdicts.append(dots(range(3), 100 * cohort.shares, TRUTH, "the truth", size=6))
    had_high, points = course.given[0] == HIGH, course.features[:, 1:]
    cloud = [
        dots(*xy(points[used[0] & ~had_high]), MUTED, "dropped", size=1.3, opacity=0.6),
        dots(*xy(points[used[0] & had_high]), DOSE_STYLES[HIGH], "kept", size=2.4),
    ]
    rules = categories("the dose that the rule gives", DOSES)
    panels = [
        patients_plane("One log, for “always high”", cloud),
        Panel("Replay's verdicts", rules, Axis("right doses, %", -4, 104), verdicts),
    ]
    note = (
        f"On average, replay says that the high dose suits {facts['high']:.0f}% of all "
        f"patients. The truth is {facts['true high']:.0f}%."
    )
    return Chart(panels, note, facts)
