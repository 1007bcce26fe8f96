"""Figures for "Exploration trade-offs"."""

from typing import Any

import numpy as np

from infex_lite.charts.marks import (
    Axis,
    Chart,
    Panel,
    boxes,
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
    TRUTH,
    Style,
)
from infex_lite.charts.summaries import mean_curve, regret_panel
from infex_lite.comparison import compare
from infex_lite.own.policies import PlainPolicy
from infex_lite.policies import Greedy, LinTS, LinUCB
from infex_lite.simulation import begin, play

from ..display import Choice, NewSeed, Slider, live
from ..studies.clinic import CLINIC, NAMES, VariedPatients, pure_treatments
from ..studies.paths import follow, next_draw
from .common import (
    DOSES,
    PLACES,
    TREATMENT_STYLES,
    TREATMENTS,
    each_run,
    effects_plane,
    ellipse,
    floored,
    patients,
    percentages,
    plane,
    scale_slider,
    tenths,
    whiskers,
)

TREATED = [5, 10, 20, 30, 50, 75, 100, 150, 200, 300]


@live(
    caption="Greedy in 100 clinics that stock only A and D, and what the unluckiest "
    "of them believes. D's true mean is 0.7.",
    alt="Regret in 100 runs of Greedy: most lines go flat and a few rise straight. In "
    "the worst run the estimate for A stays above zero and the one for D never does.",
    pace="simulation",
    mean_of_a=Slider("True mean of A", tenths(-0.2, 0.6), 0.1),
    seed=NewSeed(),
)
def lock_in(mean_of_a: float, seed: int) -> Chart:
    horizon, runs = 300, 100
    clinic = pure_treatments(mean_of_a)
    lost, for_a, for_d = follow(
        Greedy(), clinic, horizon, runs, seed, lambda _, model: (*model.theta.T.copy(),)
    )
    regret = np.pad(lost.cumsum(axis=1), [(0, 0), (1, 0)])
    rounds, worst = np.arange(horizon + 1), regret[:, -1].round(6).argmax()
    stuck = np.count_nonzero(lost[:, -1])
    everyone = each_run(rounds[::5], regret[:, ::5], GREEDY, "one clinic")
    everyone.append(line(rounds, regret.mean(axis=0), PLAIN, "their mean"))
    if stuck:  # their lines coincide, so say how many there are
        label = f"stuck clinics: {stuck}"
        everyone.append(text(280, regret.max() + 8, [label], PLAIN, anchor="end"))
    on_a, on_d = TREATMENT_STYLES[0], Style(TREATMENT_STYLES[3].colour, (6, 4))
    beliefs = [
        line(rounds[1:], for_a[worst], on_a, "estimate for A"),
        line(rounds[1:], for_d[worst], on_d, "estimate for D"),
    ]
    time = Axis("round t", 0, horizon)
    panels = [
        Panel("Every clinic", time, Axis("regret R(t)", 0, 290), everyone),
        Panel("The unluckiest", time, Axis("estimated mean", -0.8, 1), beliefs),
    ]
    note = (
        f"After {horizon} patients, {stuck} of the {runs} clinics "
        f"{'is' if stuck == 1 else 'are'} still giving A."
    )
    return Chart(panels, note, {"stuck": stuck})


def _after(policy: PlainPolicy, treated: int, seed: int) -> tuple[Any, Any]:
    """A policy's state in one run at the clinic, and how often it gave each arm."""
    player, offers = begin(policy, CLINIC, treated, range(1), seed)
    choices = [played.choice[0] for played in play(player, offers)]
    return player, np.bincount(np.array(choices, np.intp), minlength=4)


@live(
    caption="LinUCB at the clinic. Each treatment is judged at the point of the "
    "ellipse that suits it best; n counts the patients who have had it.",
    alt="The confidence ellipse with each treatment's most favourable point on its "
    "edge, beside each treatment's estimate and bonus. LinUCB picks the highest total.",
    treated=Slider("Patients so far", TREATED, 30),
    scale=Slider("Radius scale", [0, 0.1, 0.25, 0.5, 0.75, 1], 1),
    seed=NewSeed(),
)
def optimism(treated: int, scale: float, seed: int) -> Chart:
    policy, counts = _after(LinUCB(scale=scale), treated, seed)
    model, radius = policy.model, policy.radius().item()
    estimates, widths = model.predict(CLINIC.arms)[0], model.widths(CLINIC.arms)[0]
    choice = policy.choose(CLINIC.arms[None])[0]
    scores = estimates + radius * widths
    inverse = model.root[0] @ model.root[0].T
    hopes = model.theta + radius * CLINIC.arms @ inverse / widths[:, None]
    region = ellipse(model, radius, LINUCB, "confidence ellipse")
    bars = whiskers(PLACES, estimates, scores, LINUCB.colour, "bonus")
    for k, style in enumerate(TREATMENT_STYLES):
        region.append(dots(*xy(hopes[k]), style, f"{NAMES[k]} at its best", size=5))
        bars.append(dots(k, scores[k], style, size=5))
    bars += [
        dots(PLACES, estimates, PLAIN),
        dots(PLACES + 0.2, CLINIC.means, TRUTH, size=5),
        text(PLACES, 3.65, [f"n = {n}" for n in counts], PLAIN, size=11),
    ]
    panels = [
        effects_plane("The best case for each", 3.6, region, model),
        Panel("Their scores", TREATMENTS, Axis("estimate + bonus", -1, 3.9), bars),
    ]
    is_favourite = estimates[choice] >= estimates.max() - 1e-9
    note = f"Patient {treated + 1} gets {NAMES[choice]}, " + (
        "which is what Greedy would give too."
        if is_favourite
        else f"although {NAMES[estimates.argmax()]} has the highest estimate."
    )
    facts = {"radius": radius, "is greedy": is_favourite}
    for k, name in enumerate(NAMES):
        facts[f"bonus of {name}"] = radius * widths[k]
        facts[f"score of {name}"] = scores[k]
        facts[f"pulls of {name}"] = counts[k]
    return Chart(panels, note, facts)


@live(
    caption="LinTS at the clinic: 400 of the draws that it might make next, each "
    "marked with the treatment that it would lead to.",
    alt="A cloud of draws round the estimate, split into wedges by the treatment that "
    "each favours, beside the share of draws for each treatment. Several get a large "
    "share.",
    treated=Slider("Patients so far", TREATED, 100),
    scale=Slider("Radius scale", [0.1, 0.25, 0.5, 0.75, 1], 1),
    view=Choice("View", ["from afar", "close up"]),
    seed=NewSeed(),
)
def sampling(treated: int, scale: float, view: str, seed: int) -> Chart:
    policy, _ = _after(LinTS(scale=scale), treated, seed)
    draws = np.concatenate([next_draw(policy) for _ in range(400)])
    choices = (draws @ CLINIC.arms.T).argmax(axis=1)
    shares = np.array(percentages(np.bincount(choices, minlength=4)))
    # Neighbouring arms tie along the ray at right angles to the edge between them.
    edges = np.diff(CLINIC.arms[[0, 1, 3, 2, 0]], axis=0)
    cloud = [line([0, 99 * dy], [0, -99 * dx], MUTED, size=1) for dx, dy in edges]
    bars = [text(PLACES, shares + 6, [f"{s}%" for s in shares], PLAIN)]
    for k, style in enumerate(TREATMENT_STYLES):
        cloud.append(
            dots(*xy(draws[choices == k]), style, NAMES[k], size=2.2, opacity=0.8)
        )
        bars.append(boxes((k - 0.3, k + 0.3), (0, shares[k]), style))
    reach = 6 if view == "from afar" else 1.5
    drawn = effects_plane("Draws of θ̃", reach, cloud, policy.model)
    lot = Panel("The next patient's lot", TREATMENTS, Axis("chance, %", 0, 115), bars)
    corners = (drawn.x.low, drawn.y.low), (drawn.x.high, drawn.y.high)
    unseen = (draws != draws.clip(*corners)).any(axis=1).sum()
    note = (
        f"After {patients(treated)}, {shares[3]}% of the draws lead to D, the best "
        f"treatment, and {100 - shares[3]}% to another."
    )
    if unseen:
        note += f" Outside the picture: {unseen} of {len(draws)}."
    facts = {
        "best": shares[3] / 100,
        "favourite": shares.max() / 100,
        "scatter": np.linalg.norm(draws - CLINIC.theta, axis=1).mean(),
    }
    return Chart([drawn, lot], note, facts)


@live(
    caption="Means over 100 clinics, each with all four treatments. The bands are two "
    "standard errors.",
    alt="Regret, and the number of patients given a treatment believed worse, for "
    "Greedy, LinUCB and LinTS. Greedy's regret is a straight line though its count "
    "stays at zero.",
    pace="simulation",
    scale=scale_slider(),
    seed=NewSeed(),
)
def price_of_exploring(scale: float, seed: int) -> Chart:
    horizon = 1000
    policies = {
        "Greedy": Greedy(),
        "LinUCB": LinUCB(scale=scale),
        "LinTS": LinTS(scale=scale),
    }
    results = compare(policies, CLINIC, horizon, 100, seed)
    burden, facts = [], {}
    for name, style in zip(results, [GREEDY, LINUCB, LINTS], strict=True):
        result = results[name]
        believed_worse = np.asarray(result.overruled)
        burden += mean_curve(result.rounds, believed_worse, style, name)
        facts[name] = believed_worse[:, -1].mean()
        halfway, final = result.regret[:, 99::100].mean(axis=0)
        facts |= {f"regret of {name}": final, f"halfway for {name}": halfway}
    lost, count = regret_panel(results, "What is lost"), Axis("patients", -15, 450)
    lost.y = Axis(lost.y.label, 0, 240)
    panels = [lost, Panel("Given a treatment believed worse", lost.x, count, burden)]
    note = (
        f"Of {horizon:,} patients, LinUCB gives {facts['LinUCB']:.0f} a treatment "
        f"that it believes is not the best, and LinTS {facts['LinTS']:.0f}. Their "
        f"regrets are {facts['regret of LinUCB']:.0f} and "
        f"{facts['regret of LinTS']:.0f}, and Greedy's is "
        f"{facts['regret of Greedy']:.0f}."
    )
    return Chart(panels, note, facts)


@live(
    caption="The doses that 40 patients would really get, and mean regret over 60 "
    "clinics, on a logarithmic axis, with bands of two standard errors.",
    alt="Each treatment as a cloud of doses that vary by patient, beside regret for "
    "Greedy and LinUCB. When the clouds overlap in direction, Greedy's regret is the "
    "lower.",
    pace="simulation",
    spread=Slider("How much patients differ", tenths(0, 0.8), 0.6),
    kind=Choice("They differ in", ["each dose", "overall strength only"]),
    seed=NewSeed(),
)
def diverse_patients(spread: float, kind: str, seed: int) -> Chart:
    env = VariedPatients(spread, only_in_strength=kind != "each dose")
    results = compare({"Greedy": Greedy(), "LinUCB": LinUCB()}, env, 800, 60, seed)
    offered = env.draw_arms(np.random.default_rng(seed), (40, 4, 2))
    clouds = [line([-2, 2], 0, MUTED, size=1), line(0, [-2, 2], MUTED, size=1)]
    for k, style in enumerate(TREATMENT_STYLES):
        clouds.append(dots(*xy(offered[:, k]), style, NAMES[k], size=3, opacity=0.8))
    lost = regret_panel(results, "What is lost")
    lost.y = Axis(lost.y.label, 2, 200, log=True, ticks=[2, 5, 10, 20, 50, 100, 200])
    lost.marks = floored(lost.marks, 1)
    panels = [plane("What patients receive", DOSES, (0.2, 0.15), 1, clouds), lost]
    final = {name: result.final_regret.mean() for name, result in results.items()}
    note = (
        f"Mean regret is {final['Greedy']:.0f} for Greedy and {final['LinUCB']:.0f} "
        "for LinUCB."
    )
    return Chart(panels, note, final)
