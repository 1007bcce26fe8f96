"""Live figures for "What did we learn?". Every patient in them is invented."""

from typing import Any

import numpy as np

import infex_lite as ix
from infex_lite.charts.marks import (
    Axis,
    Chart,
    Mark,
    Panel,
    categories,
    dots,
    line,
)
from infex_lite.charts.styles import (
    DASHED,
    GREEN,
    GREY,
    GUIDE,
    INFEX_UCB,
    PLAIN,
    RING,
    TRUTH,
    VERMILION,
    Style,
)
from infex_lite.charts.summaries import mean_curve
from infex_lite.data.tables import RecordedBandit
from infex_lite.parts.arrays import Array

from ..display import Choice, NewSeed, Slider, live
from ..studies.clinic import CLINIC
from ..studies.cohort import HIGH
from ..studies.hindsight import (
    LOOK_EVERY,
    RISK,
    TakingTurns,
    by_arm,
    die_logs,
    keep_logs,
    margins,
    three_estimates,
)
from ..studies.invented import invented_patients
from .common import each_run

TWINS = RecordedBandit(np.eye(2), [[0, 1], [0, 1]])
MISSED = Style(VERMILION, symbol="diamond")


def ladder(title: str, y: Axis, ends: Array, truth: float) -> Panel:
    """A bar for each interval, in order of their centres. A miss also gets a dot."""
    low, high = ends[:, np.argsort(ends.sum(axis=0), kind="stable")]
    places, missed = np.arange(1, len(low) + 1), (low > truth) | (high < truth)
    marks: list[Mark] = [line([0, len(low) + 1], truth, TRUTH, "the truth", size=1.5)]
    for place, *bar, is_miss in zip(places, low, high, missed, strict=True):
        style = Style(VERMILION if is_miss else GREY)
        marks.append(line(place, np.clip(bar, y.low, y.high), style, size=2))
    centres = ((low + high) / 2).clip(y.low, y.high)[missed]
    marks.append(dots(places[missed], centres, MISSED, "interval misses", size=3))
    return Panel(title, Axis("clinics, in order", 0, len(low) + 1, ticks=[]), y, marks)


def covered(ends: Array, truth: float) -> float:
    return float(100 * np.mean((ends[0] <= truth) & (truth <= ends[1])))


@live(
    caption="Two treatments that each cure half the patients, in 400 clinics of 500 "
    "patients. INFEX has a period of 5, and the die has no radius. The bars are the "
    "first 50 clinics that tried both.",
    alt="The first treatment's cure rate in each clinic, against how often it was "
    "given, beside the usual intervals for the difference. Under a die the rates "
    "surround a half. Under INFEX a treatment that was seldom given looks bad, and "
    "many intervals miss zero.",
    pace="simulation",
    policy=Choice("Chosen by", ["INFEX", "LinUCB", "a die"]),
    scale=Slider("Radius scale", [0.2, 0.25, 0.35, 0.5, 0.7, 1], 0.25),
    seed=NewSeed(),
)
def twins(policy: str, scale: float, seed: int) -> Chart:
    base = ix.LinUCB(scale=scale)
    players = {"LinUCB": base, "INFEX": ix.INFEX(base, ix.Every(5))}
    logs = keep_logs(players.get(policy, ix.EpsilonGreedy(1.0)), TWINS, 500, 400, seed)
    pulls, rates = np.array([by_arm(logs, arm) for arm in (0, 1)]).swapaxes(0, 1)
    both = pulls.all(axis=0)
    pulls, rates = pulls[:, both], rates[:, both]
    reach = 1.96 * np.sqrt(np.sum(rates * (1 - rates) / pulls, axis=0))
    ends = 100 * (rates[0] - rates[1] + [-reach, reach])
    cloud = [
        line([0.8, 600], 50, TRUTH, "the truth", size=1.5),
        dots(pulls[0], 100 * rates[0], RING, "one clinic", size=2, opacity=0.6),
    ]
    axes = Axis("patients given it", 0.8, 600, log=True), Axis("cured, %", -4, 104)
    lead = Axis("first minus second, points", -90, 90)
    panels = [
        Panel("The first treatment's record", *axes, cloud),
        ladder("The usual 95% intervals", lead, ends[:, :50], 0),
    ]
    facts = {"rate": 100 * rates.mean(), "covered": covered(ends, 0), "both": sum(both)}
    note = (
        f"Of the {facts['both']} clinics that tried both, "
        f"{100 - facts['covered']:.0f}% announce a difference. The cure rates that "
        f"they report average {facts['rate']:.1f}%."
    )
    return Chart(panels, note, facts)


@live(
    caption="INFEX in 20 clinics, each of which looks at its results after every 50 "
    "patients, with a risk of 0.05. None really stops, so that the curves go on. The "
    "band is two standard errors.",
    alt="By how much the leader's lead exceeds its allowance, over time, beside "
    "regret. With LinUCB as the base, the margin creeps up towards zero and stays "
    "below it. With a base that follows a design it crosses zero, at more regret.",
    pace="simulation",
    base=Choice("Base", ["LinUCB", "A and D in turn"]),
    m=Slider("Period m", [1, 2, 3, 5, 10, 20], 2),
    seed=NewSeed(),
)
def stopping(base: str, m: int, seed: int) -> Chart:
    horizon = 6000
    explorer = ix.LinUCB(delta=RISK) if base == "LinUCB" else TakingTurns(0, 3)
    margin, leader, regret = margins(ix.INFEX(explorer, ix.Every(m)), horizon, seed)
    looks = np.arange(LOOK_EVERY, horizon + 1, LOOK_EVERY)
    done = np.flatnonzero((margin > 0).any(axis=1))
    first = (margin[done] > 0).argmax(axis=1)
    style = INFEX_UCB if base == "LinUCB" else Style(GREEN)
    time = Axis("patients t", 0, horizon)
    curves = [
        *each_run(looks, margin, style, "one clinic"),
        line([0, horizon], 0, GUIDE, "may stop above this"),
        dots(looks[first], 0 * first, PLAIN, "first stop", size=3),
    ]
    costs = [
        *mean_curve(looks, regret, Style(style.colour, DASHED), "mean"),
        dots(looks[first], regret[done, first], PLAIN, "first stop", size=3),
    ]
    panels = [
        Panel("Lead minus allowance", time, Axis("margin", -0.4, 0.15), curves),
        Panel("What it costs", time, Axis("regret R(t)", 0, 1850), costs),
    ]
    facts: dict[str, Any] = {"stopped": len(done), "regret": regret[:, -1].mean()}
    facts["wrong"] = np.sum(leader[done, first] != CLINIC.means.argmax())
    note = f"No clinic may stop. Mean regret ends at {facts['regret']:,.0f}."
    if len(done):
        facts["when"], facts["cost"] = looks[first].mean(), regret[done, first].mean()
        note = (
            f"{len(done)} of 20 may stop, on average after {facts['when']:,.0f} "
            f"patients and a regret of {facts['cost']:,.0f}. Wrong treatments named: "
            f"{facts['wrong']}."
        )
    return Chart(panels, note, facts)


ESTIMATES = ["matching rows", "weights", "weights + model"]


@live(
    caption="The value of giving everybody the high dose, estimated from each of 100 "
    "logs of 1,000 invented patients. INFEX kept the logs, with a die for its base.",
    alt="Three ways to estimate a rule's value. Averages of the matching rows lie far "
    "above the truth. Weighted estimates surround it, and a model draws them closer.",
    pace="simulation",
    m=Slider("Period m", [1, 2, 5, 10, 20, 50], 5),
    model=Choice("Model", ["ridge regression", "it suits everybody"]),
    seed=NewSeed(),
)
def weighing(m: int, model: str, seed: int) -> Chart:
    cohort, runs = invented_patients(5000), 100
    logs = die_logs(cohort, m, 1000, runs, seed)
    found = 100 * np.array(three_estimates(logs, HIGH, model == "ridge regression"))
    truth = 100 * cohort.shares[HIGH]
    marks = [line([-0.6, 2.6], truth, TRUTH, "the truth", size=1.5)]
    facts = {"truth": truth, "right": 100 * logs.rewards.mean()}
    means, spreads = found.mean(axis=1), found.std(axis=1, ddof=1)
    for k, name in enumerate(ESTIMATES):
        across = k + np.linspace(-0.3, 0.3, runs)
        marks.append(dots(across, found[k].clip(-24, 124), RING, "one log", size=2.2))
        facts[name], facts[f"spread of {name}"] = means[k], spreads[k]
    axes = categories("estimated by", ESTIMATES), Axis("right doses, %", -26, 126)
    note = (
        "The truth is {:.0f}%. The estimates average {:.0f}%, {:.0f}% and {:.0f}%. The "
        "last two have standard deviations of {:.1f} and {:.1f}. The log's own doses "
        "were right for {:.0f}%."
    ).format(truth, *means, *spreads[1:], facts["right"])
    return Chart([Panel("“Always high”", *axes, marks)], note, facts)


@live(
    caption="A side effect of one treatment, in 80 clinics of 1,000 patients, each of "
    "whom had the same chance of getting it. Both panels use the same logs.",
    alt="Two kinds of interval for the rate of a side effect. When it is rare, many "
    "of the usual intervals shrink to a point at zero, and miss. The intervals from "
    "betting are wider, and hold the truth.",
    pace="simulation",
    rate=Slider("Its true rate", [0.002, 0.005, 0.01, 0.02, 0.05], 0.01, form="{:.1%}"),
    chance=Slider("Chance of the treatment", [0.05, 0.1, 0.2, 0.5], 0.1, form="{:.0%}"),
    seed=NewSeed(),
)
def side_effect(rate: float, chance: float, seed: int) -> Chart:
    draws = np.random.default_rng([seed, 13]).random((2, 80, 1000))
    given, harmed = draws[0] < chance, draws[1] < rate
    seen = (given & harmed).sum(axis=1) / given.sum(axis=1)
    reach = 1.96 * np.sqrt(seen * (1 - seen) / given.sum(axis=1))
    verdicts = [
        ix.evaluate(True, had, had & hurt, np.where(had, chance, 1 - chance))
        for had, hurt in zip(given, harmed, strict=True)
    ]
    ends = {
        "usual": seen + np.array([-reach, reach]),
        "betting": np.transpose([verdict.interval for verdict in verdicts]),
    }
    y = Axis("rate, %", -2, 16)
    panels = [
        ladder(title, y, 100 * each, 100 * rate)
        for title, each in zip(("The usual", "By betting"), ends.values(), strict=True)
    ]
    facts = {name: covered(each, rate) for name, each in ends.items()}
    facts["wider"] = np.ptp(ends["betting"], axis=0).mean() / (2 * reach.mean())
    note = (
        f"The usual 95% interval holds the truth in {facts['usual']:.0f}% of clinics, "
        f"and the betting one in {facts['betting']:.0f}%. On average it is "
        f"{facts['wider']:.1f} times as wide."
    )
    return Chart(panels, note, facts)
