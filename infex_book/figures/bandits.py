"""Figures for "Linear bandits"."""

import numpy as np

from infex_lite.charts.marks import (
    Axis,
    Chart,
    Mark,
    Panel,
    arrows,
    boxes,
    categories,
    dots,
    line,
    text,
    xy,
)
from infex_lite.charts.styles import GUIDE, MUTED, PLAIN, SKY, TRUTH, Style
from infex_lite.models import Ridge
from infex_lite.parts.arrays import Array
from infex_lite.policies import LinUCB

from ..display import Choice, NewSeed, Presses, Slider, live
from ..studies.clinic import CLINIC, NAMES
from .common import (
    DOSES,
    PLACES,
    TREATMENT_STYLES,
    TREATMENTS,
    decimals,
    effects_plane,
    ellipse,
    outcome_dots,
    patients,
    plane,
    signs,
    tenths,
)

DAY = 40  # patients


@live(
    caption="A day at the clinic. The first eight patients have been treated for you.",
    alt="Each patient's treatment and outcome in order, beside the average outcome of "
    "each of the four treatments so far. With two patients each, the averages are "
    "crude.",
    given=Presses("Give", NAMES, start=[0, 1, 2, 3] * 2, limit=DAY),
    view=Choice("Show", ["what the doctor sees", "the truth as well"]),
    seed=NewSeed(),
)
def clinic_game(given: list[int], view: str, seed: int) -> Chart:
    choices = np.array(given[:DAY])
    outcomes = signs(np.random.default_rng(seed), CLINIC.means[choices], len(choices))
    order, better = 1 + np.arange(len(choices)), outcomes > 0
    record = outcome_dots(order, choices, better)
    counts = np.bincount(choices, minlength=4)
    averages = np.bincount(choices, outcomes, 4) / np.maximum(counts, 1)
    summary = [
        boxes((PLACES - 0.3, PLACES + 0.3), (0, averages), MUTED, opacity=0.6),
        *(line([k - 0.3, k + 0.3], averages[k], PLAIN) for k in PLACES),
        text(PLACES, 1.17, [f"n = {count}" for count in counts], PLAIN, size=11),
    ]
    regret = (CLINIC.means.max() - CLINIC.means[choices]).sum()
    note = f"{better.sum()} of {len(choices)} patients got better. "
    if len(choices) < DAY:
        note += f"{DAY - len(choices)} to go. "
    else:
        note += "The day is over. "
    if view == "the truth as well":
        summary.append(dots(PLACES, CLINIC.means, TRUTH, size=6))
        note += (
            "Stars mark the true means. Giving D to all would cure "
            f"{regret / 2:.1f} more, on average."
        )
    rows = categories("treatment", NAMES, downward=True)
    average = Axis("average outcome", -1.1, 1.3)
    # On a phone this title is what a reader sees beside the buttons.
    latest = (
        f"Patient {len(choices)} had {NAMES[choices[-1]]}, and got "
        f"{'better' if better[-1] else 'worse'}"
    )
    panels = [
        Panel(latest, Axis("patient", 0, DAY + 1), rows, record),
        Panel("The evidence", TREATMENTS, average, summary),
    ]
    return Chart(panels, note, {"regret": regret, "treated": len(choices)})


@live(
    caption="Two numbers fix all four means. The dotted line through the best "
    "treatment is at right angles to θ*, and no treatment lies beyond it.",
    alt="The four treatments as points in the plane of doses with θ* as an arrow, "
    "beside their mean outcomes. The treatment farthest along the arrow has the "
    "highest mean.",
    first=Slider("Effect of ingredient 1", tenths(-0.7, 0.7), 0.1),
    second=Slider("Effect of ingredient 2", tenths(-0.7, 0.7), 0.7),
)
def linear_model(first: float, second: float) -> Chart:
    theta = np.array([first, second])
    means = (CLINIC.arms @ theta).round(9) + 0.0
    runner_up, best = np.argsort(means, kind="stable")[-2:]
    gap = means[best] - means[runner_up]
    recipes, bars = [], [line([-1, 4], 0, MUTED, size=1)]
    if theta.any():
        level = CLINIC.arms[best] + np.outer([-40, 40], [-second, first])
        recipes += [line(*xy(level), GUIDE, size=1.2), arrows(theta, PLAIN)]
        recipes.append(text(*xy(theta * (1 + 0.13 / np.hypot(*theta))), ["θ*"], PLAIN))
    for k, style in enumerate(TREATMENT_STYLES):
        recipes.append(dots(*xy(CLINIC.arms[k]), style, NAMES[k], size=6))
        bars.append(boxes((k - 0.3, k + 0.3), (0, means[k]), style))
    recipes.append(text(*xy(np.add(CLINIC.arms, [0.14, 0.08])), NAMES, PLAIN))
    values = decimals(means)
    bars.append(text(PLACES, means + np.where(means < 0, -0.09, 0.09), values, PLAIN))
    note = f"{NAMES[best]} is best, and leads {NAMES[runner_up]} by {gap:.2f}."
    panels = [
        plane("The recipes", DOSES, (0.2, 0.2), 1.1, recipes),
        Panel("The means", TREATMENTS, Axis("mean outcome", -1.2, 1.2), bars),
    ]
    note = note if gap else "There is a tie for the best treatment."
    return Chart(panels, note, {"best": best, "gap": gap})


COUNTS = [0, 1, 2, 5, 10, 20, 50, 100, 200, 500]


@live(
    caption="Ridge regression, from patients on A and B alone. "
    "Each bar runs one width either side of the estimate.",
    alt="The number of patients on each treatment, beside each treatment's estimated "
    "mean and its width. Only A is given, yet B's bar has shrunk too, while D's has "
    "not.",
    on_a=Slider("Patients on A", COUNTS, 50),
    on_b=Slider("Patients on B", COUNTS, 0),
    ridge=Slider("Ridge λ", [1, 3, 10, 30, 100], 1),
    seed=NewSeed(),
)
def shared_lessons(on_a: int, on_b: int, ridge: float, seed: int) -> Chart:
    outcomes = signs(
        np.random.default_rng(seed), CLINIC.means[:2, None], (2, COUNTS[-1])
    )
    model = Ridge(2, ridge)
    for arm, count in enumerate([on_a, on_b]):
        if count:
            model.update(CLINIC.arms[arm], outcomes[arm, :count].mean(), count)
    estimates, widths = model.predict(CLINIC.arms), model.widths(CLINIC.arms)
    given = []
    for k, (count, style) in enumerate(
        zip([on_a, on_b, 0, 0], TREATMENT_STYLES, strict=True)
    ):
        given.append(arrows(CLINIC.arms[k], style, size=2 if count else 1))
        words = f"{NAMES[k]}: {count}" if count else f"{NAMES[k]}: none"
        above = [-0.13, 0.09] if k == 2 else [0.08, 0.09]
        given.append(text(*xy(CLINIC.arms[k] + above), [words], PLAIN))
    bars = (PLACES - 0.3, PLACES + 0.3), (estimates - widths, estimates + widths)
    learned = [
        boxes(*bars, Style(SKY), "± one width", opacity=0.5),
        dots(PLACES - 0.12, estimates, PLAIN, "estimated mean", size=3),
        dots(PLACES + 0.12, CLINIC.means, TRUTH, "true mean", size=5),
    ]
    panels = [
        plane("Patients treated", DOSES, (0.55, 0.52), 0.68, given),
        Panel("What we learned", TREATMENTS, Axis("mean outcome", -1.5, 1.6), learned),
    ]
    listed = ", ".join(
        f"{n} {width:.2f}" for n, width in zip(NAMES, widths, strict=True)
    )
    facts = dict(zip(NAMES, widths, strict=True))
    facts["error of D"] = abs(estimates[3] - CLINIC.means[3])
    return Chart(panels, f"The widths are {listed}.", facts)


def _directions(mixes: Array, labels_at: float) -> list[Mark]:
    """A ray from the origin along each of the two mixes, with its name beside it."""
    rays = [
        line([0, 20 * x], [0, 20 * y], GUIDE, "direction played", size=1)
        for x, y in mixes
    ]
    across = np.array([[0, -1], [-mixes[1, 1], mixes[1, 0]]])
    return [*rays, text(*xy(labels_at * (mixes + 0.12 * across)), ["A", "mix"], PLAIN)]


@live(
    caption="Patients alternate between treatment A and a second mix. The ellipse "
    "holds every θ that their outcomes have not ruled out. The second panel magnifies "
    "the box in the first.",
    alt="The confidence ellipse, from afar and close up, with the directions of two "
    "treatments a small angle apart. It is thin in those directions and long across "
    "them, and contains θ*.",
    treated=Slider("Patients", [0, 2, 4, 10, 20, 50, 100, 200, 500, 1000, 2000], 500),
    angle=Slider("Angle between the mixes", range(0, 91, 5), 20, "{}°"),
    delta=Slider("Risk δ", [0.0001, 0.001, 0.01, 0.1, 0.5], 0.01),
    seed=NewSeed(),
)
def confidence_ellipse(treated: int, angle: int, delta: float, seed: int) -> Chart:
    turn = np.radians(angle)
    mixes = np.array([[1, 0], [np.cos(turn), np.sin(turn)]])
    outcomes = signs(np.random.default_rng(seed), mixes @ CLINIC.theta, (1000, 2))
    policy = LinUCB(delta=delta)
    policy.reset(dim=2)
    model, each = policy.model, treated // 2
    for mix, seen in zip(mixes, outcomes[:each].T, strict=True):
        model.update(mix, seen.sum() / max(each, 1), each)
    radius = policy.radius().item()
    long, short = radius * np.linalg.svd(model.root, compute_uv=False)
    is_inside = (
        np.linalg.norm(np.linalg.solve(model.root, CLINIC.theta - model.theta))
        <= radius
    )
    region = ellipse(model, radius, Style(SKY), "confidence ellipse")
    near = effects_plane("Close up", 1.7, region + _directions(mixes, 1.6), model)
    x, y = near.x, near.y
    box = line(
        [x.low, x.high, x.high, x.low, x.low],
        [y.low, y.low, y.high, y.high, y.low],
        MUTED,
        size=1,
    )
    from_afar = [*region, box, *_directions(mixes, 6)]
    panels = [effects_plane("Where θ* could be", 6.8, from_afar, model), near]
    note = (
        f"After {patients(treated)} the radius is β = {radius:.1f}. The ellipse "
        f"reaches {short:.2f} from its centre one way and {long:.2f} the other, and "
        f"θ* is {'inside' if is_inside else 'outside'} it."
    )
    return Chart(panels, note, {"short": short, "long": long, "inside": is_inside})
