"""The report's text, tables and pictures. All of it is plain text, never markup."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from infex_lite.charts.marks import Chart

from . import pictures
from .findings import Findings, Rule
from .log import Log
from .pictures import Picture
from .race import AB_TEST, RUNS, Race

UNTOLD = "cannot be judged"


class Heading(str):
    pass


class Grid(NamedTuple):
    headings: list[str]
    rows: list[list[str]]


Block = str | Grid | Picture


def figure(value: float, precision: float) -> str:
    """With the decimals that show two figures of `precision`."""
    places = max(0, 1 - math.floor(math.log10(abs(precision) or 1)))
    return f"{value:z,.{places}f}".replace("-", "−")


def about(count: float) -> str:
    return f"{float(f'{count:.2g}'):,.0f}"


class Units:
    """Rewards as the reader knows them: in the outcome's direction, rates in %."""

    def __init__(self, log: Log):
        self.sign, self.factor = log.sign, 100 if log.is_rate else 1
        self.percent, self.points = (
            ("%", " percentage points") if log.is_rate else ("", "")
        )
        self.what = f"{'rate of' if log.is_rate else 'average'} {log.measure}"
        self.precision = self.factor * log.outcomes.std() / len(log.outcomes) ** 0.5 * 4

    def size(self, reward: float) -> str:
        return figure(self.factor * reward, self.precision)

    def level(self, reward: float) -> str:
        return self.size(self.sign * reward) + self.percent

    def span(self, verdict: Any) -> str:
        return " to ".join(map(self.level, verdict.interval[:: self.sign]))

    def bar(self, verdict: Any, sign: int = 1) -> list[float]:
        return [sign * self.factor * x for x in (verdict.value, *verdict.interval)]


def verdict(log: Log, found: Findings | None) -> tuple[str, str]:
    """The answer in a line, and in a few sentences."""
    if not found:
        return "This log cannot show what any action causes.", (
            "Its actions were not drawn at random. Whoever chose them may have given "
            "one to the easier cases, and no number of rows would undo that. To find "
            "out, draw the action by lot in some rows, and record its chance."
        )
    units, rule = Units(log), found.best
    done = f"The {units.what} was {units.level(log.rewards.mean())}."
    if not rule:
        return "This log cannot tell whether anything would have done better.", (
            f"{done} The log too seldom did what the rules would. It needs more rows, "
            "in which every action has a fair chance."
        )
    low, high = map(units.size, rule.gain.interval)
    if rule.wins:
        moved, doing = "raised" if log.sign > 0 else "lowered", _doing(rule, log)
        return f"{doing[0].upper()}{doing[1:]} would have done better.", (
            f"{done} This rule would have {moved} it by about "
            f"{units.size(rule.gain.value)}{units.points}, and plausibly by anything "
            f"from {low} to {high}. It was judged on rows that had no part in "
            "choosing it."
        )
    judged = [rule for rule in found.rules if rule.gain]
    rule = max(judged, key=lambda rule: (rule.gain.interval[1] > 0, rule.gain.value))
    if rule.gain.interval[1] <= 0:
        return "No rule that we could judge would have done better.", (
            f"{done} The best of them, {_doing(rule, log)}, would have done worse by "
            f"about {units.size(-rule.gain.value)}{units.points}."
        )
    low, high = rule.gain.interval
    gain, rows = found.rows_needed(rule)
    size = figure(units.factor * gain, units.factor * gain)
    remedy = (
        f"To show a gain of {size}{units.points}, if there is one, would "
        f"take roughly {about(rows)} rows like these. The log has {len(log.actions):,}."
        if rule.gain.overlap
        else "The log seldom or never tried some of this rule's choices. It needs "
        "rows in which every action has a fair chance."
    )
    return "This log cannot tell whether anything would have done better.", (
        f"{done} The most promising rule, {_doing(rule, log)}, could be anything from "
        f"{units.size(-low)}{units.points} worse to {units.size(high)} better. {remedy}"
    )


def _doing(rule: Rule, log: Log) -> str:
    if rule.name.startswith("Always"):
        return rule.name.replace("Always", "always choosing", 1)
    if len(log.feature_columns) > 3:
        return "choosing by the features"
    return "choosing by " + " and ".join(f"“{name}”" for name in log.feature_columns)


def overview(log: Log, found: Findings) -> Iterator[Block]:
    units, counts = Units(log), np.bincount(log.actions)
    known = [k for k in np.argsort(-counts, kind="stable") if found.earnings[k]]
    shown = sorted(known[: pictures.MOST_BARS])
    earned = [(log.names[k], units.bar(found.earnings[k], log.sign)) for k in shown]
    gains = [(r.name, units.bar(r.gain)) for r in found.rules if r.gain]
    title = "Each action" if len(shown) == len(counts) else "The most used actions"
    label = f"{'rate, %' if log.is_rate else 'average'}"
    label += f" ({'higher' if log.sign > 0 else 'lower'} is better)"
    done = units.factor * log.outcomes.mean()
    gain = f"gain{units.points and ', in percentage points'}"
    panels = [pictures.intervals(title, label, earned, done)] if earned else []
    if gains:
        panels.append(pictures.intervals("Against what was done", gain, gains, 0))
    if panels:
        yield Picture(
            Chart(panels),
            f"The {units.what} if every row had been given one action, and what each "
            "rule would have gained. A rule counts as better only if its whole bar "
            "lies above 0.",
            "Estimates with their plausible ranges. The tables below hold the numbers.",
        )


def actions(log: Log, found: Findings | None) -> Iterator[Block]:
    units, counts = Units(log), np.bincount(log.actions)
    averages = np.bincount(log.actions, log.rewards) / counts
    rows = [
        [name, f"{count:,}", units.level(average)]
        for name, count, average in zip(log.names, counts, averages, strict=True)
    ]
    if not found:
        yield Heading("What was recorded")
        yield f"The {units.what} in each action's rows. These are not its effects."
        yield Grid(["Action", "Rows", "As recorded"], rows)
        return
    for row, earned in zip(rows, found.earnings, strict=True):
        row[1:] = [UNTOLD, "–", *row[1:], "–"]
        if earned:
            row[1:3] = units.level(earned.value), units.span(earned)
            row[-1] = f"{earned.effective_rows:,.0f}"
    headings = ["Action", "Estimate", "Plausible range", "Rows", "As recorded", "Worth"]
    yield Heading("What each action earned")
    yield (
        f"The estimate is of the {units.what} had every row been given that action. "
        "In 19 logs of 20, all the ranges hold the truth at once."
    ) + (not found.is_trial) * (
        " The chances varied, so rows are weighted to undo that. “Worth” is the number "
        "of rows of a plain trial that would say as much."
    )
    width = 4 if found.is_trial else 6
    yield Grid(headings[:width], [row[:width] for row in rows])
    events = min(log.outcomes.sum(), np.sum(1 - log.outcomes))
    if log.is_rate and events < 20 * len(counts):
        yield (
            f"The rarer outcome occurs only {events:,.0f} times among {len(counts)} "
            "actions. That count, more than the rows, limits what the log can support."
        )


def rules(log: Log, found: Findings) -> Iterator[Block]:
    units = Units(log)
    yield Heading("Would a rule have done better?")
    second = ", and a rule that uses the features" if found.rules[1:] else ""
    which = (
        "A random third of the rows"
        if found.is_trial
        else "The first third of the rows"
    )
    yield (
        f"{which} chose the best single action"
        f"{second}. The other "
        f"{len(found.judging):,} judged, against what was done in them. If the action "
        "made no difference, at most 1 log in 20 would show a gain for any rule here."
    ) + (len(found.rules) == 1 and log.features.size > 0) * (
        " The features gave no reason to treat some rows differently."
    )
    rows = []
    for rule in found.rules:
        rows.append([rule.name, UNTOLD, "–", "–"])
        if rule.gain:
            low, high = rule.gain.interval
            answer = "yes" if rule.wins else "no" if high <= 0 else "cannot tell"
            span = f"{units.size(low)} to {units.size(high)}"
            rows[-1][1:] = answer, units.size(rule.gain.value), span
    yield Grid(
        ["Rule", "Better?", f"Gain{units.points and ', points'}", "Plausible range"],
        rows,
    )
    if found.rules[1:] and found.rules[1].wins:
        yield (
            "Here is what the rule that uses the features does. Each rule was "
            "compared with what was done, and not with the other."
        )
        yield Grid(
            ["It chooses", "In", "Typically"], list(_habits(log, found.rules[1]))
        )


def _habits(log: Log, rule: Rule) -> Iterator[list[str]]:
    shares = np.bincount(rule.actions) / len(rule.actions)
    for action in np.argsort(-shares)[: min(np.count_nonzero(shares), 10)]:
        usual = log.features[rule.actions == action].mean(axis=0)
        traits = []
        for place in np.argsort(-abs(usual))[: np.sum(abs(usual) > 0.3)]:
            name, is_more = log.feature_names[place], usual[place] > 0
            if " = " not in name and not name.endswith(" is missing"):
                traits.append(f"{'higher' if is_more else 'lower'} {name}")
            elif is_more:
                traits.append(name)
        share = f"{shares[action]:.0%}" if shares[action] >= 0.01 else "under 1%"
        yield [log.names[action], f"{share} of rows", "; ".join(traits[:2]) or "a mix"]


def next_step(log: Log, race: Race, is_shown: bool) -> Iterator[Block]:
    means = {name: losses.mean() for name, losses in race.losses.items()}
    capped = sorted((AB_TEST, "Greedy", "INFEX"), key=means.__getitem__)
    lead, margin = race.lead(*capped[:2])
    precision = max(means.values()) / 3
    first, second = (name.replace(AB_TEST, "the A/B test") for name in capped[:2])
    outcome = f"{first} and {second} lost least, and were too close to call"
    if lead > margin:
        outcome = f"{first} lost least, and {second} came next"
    yield Heading("What to run next: a simulation")
    yield (
        f"Suppose that {race.horizon:,} more rows are to come, and at most "
        f"{100 * race.cap:g}% may be experiments. Of the policies that keep to that, "
        f"{outcome}. This is a simulation, and not evidence about your data."
    ) + (not is_shown) * " The log shows no gain, so there may be nothing to win."
    unit = "outcomes" if log.is_rate else "total"
    yield Picture(
        Chart([pictures.losses(race, f"{unit} lost")]),
        f"The loss in {log.measure}, added up over the rows, against always knowing "
        f"the best action. Means of {RUNS} simulated futures, with bands of two "
        "standard errors.",
        "Simulated loss as rows go by, for five policies. The table holds the totals.",
    )
    limits = {"Greedy": "none", "INFEX": f"1 row in {race.period}"}
    tested = race.contest[AB_TEST].explorations[0, -1] / race.steps
    limits[AB_TEST] = f"the first {100 * tested:.2g}%"
    rows = []
    for name in sorted(means, key=means.__getitem__):
        lead, margin = race.lead(name, AB_TEST)
        saved = f"{figure(lead, precision)} ± {figure(margin, precision)}"
        lost, limit = figure(means[name], precision), limits.get(name, "no cap")
        rows.append([name, lost, saved if name != AB_TEST else "–", limit])
    yield Grid(["Policy", "Lost", "Saved over A/B", "Experiments"], rows)
    yield (
        "The A/B test shares out the actions equally, then keeps to one winner for "
        "all. Greedy always takes what looks best so far. LinUCB and LinTS may "
        "experiment in any row. INFEX follows LinUCB on a timetable, and is greedy "
        "otherwise. Each was tuned on other futures, and learns the effects afresh."
    )
    arms, group = race.problem.n_arms, race.problem.group
    yield (
        "A future draws the actions' effects from a linear model of the log. "
        + (len(log.names) > arms) * f"It has only the {arms} most promising actions. "
        + (group > 1) * f"Like rows are decided about {group:,} at a time. "
        + "The ± covers the luck of the simulation, and not a wrong model."
    )


def basis(log: Log, is_judged: bool) -> Iterator[Block]:
    yield Heading("What this rests on")
    lost = "; ".join(
        f"{n:,} row{'s' * (n > 1)} {why}" for why, n in log.left_out.items()
    )
    yield " ".join(
        [
            f"The report uses {len(log.actions):,} rows of {log.file}.",
            f"It left out {lost}." if lost else "No row was left out.",
            f"A {'higher' if log.sign > 0 else 'lower'} {Units(log).what} was taken "
            "to be better.",
            *log.notes,
        ]
    )
    if is_judged:
        yield (
            "It takes on trust that each row was randomised by itself, that the "
            "features were known beforehand, and that no row is missing because of how "
            "it turned out. The 1 in 20 is for one report: trying outcomes or features "
            "until a gain appears will find one in noise."
        )
