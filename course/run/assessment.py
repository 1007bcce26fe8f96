"""From one student's files to their automatic marks."""

import re
import sys
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from threading import Event

from infex_book.page.reading import LIBRARY

from .. import CourseError
from ..assignment import Assignment, Question
from ..collect.answers import Answers, resemblance
from ..collect.archives import File, unpacked
from ..collect.attachments import Extra, read_extras
from ..collect.notebooks import Notebook, read_notebooks
from ..collect.program import defines
from ..collect.writing import fenced
from ..files import digest
from ..platforms import Handin
from ..results import (
    AMBIGUOUS,
    EARLIER_ATTEMPT,
    ELSEWHERE,
    NOT_RUN,
    REPAIRED,
    Answer,
    CheckResult,
    Result,
)
from .confinement import FULL, REFUSAL, obstacle
from .doubts import elsewhere, not_run, other_version
from .faults import LACKING
from .history import following
from .runner import CHECKOUT, Limits, Outcome, run

OUR_CODE = [CHECKOUT / package for package in ("course", *LIBRARY)]
REPAIRS = "The given cells or their metadata had been changed. That costs no marks."
SPARE = re.compile(r"copy|backup|checkpoint|\bold\b|\([0-9]+\)", re.IGNORECASE)


@dataclass
class Found:
    """What a student's attempts hold, back to the latest that can be marked."""

    notebooks: list[Notebook] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # faults of later attempts
    others: dict[str, list[File]] = field(default_factory=dict)  # by the files' names
    unrelated: list[File] = field(default_factory=list)  # notebooks of no assignment
    is_readable: bool = False
    replaces_another: bool = False


@dataclass
class Assessor:
    assignment: Assignment
    others: list[Assignment]  # to recognise one that was handed in by mistake
    limits: Limits = field(default_factory=Limits)
    cancelled: Event = field(default_factory=Event)

    def __post_init__(self) -> None:
        if self.limits.confinement == FULL and (reason := obstacle()):
            raise CourseError(REFUSAL.format(reason))

    def assess(
        self,
        handins: list[Handin],
        earlier: Result | None = None,
        attachments: Path | None = None,
    ) -> Result:
        """Mark the latest attempt, unless nothing has changed since `earlier`."""
        attempt = handins[0].attempt
        found = self._find(handins)
        readings = [Answers(each, self.assignment) for each in found.notebooks]
        answers, rivals = self._fullest(readings) if readings else (None, [])
        extras = read_extras(
            [*chain(*found.others.values()), *found.unrelated],
            answers.notebook.own_name if answers else "",
            self.assignment.questions,
            attachments,
        )
        result = Result(attempt.student, attempt=attempt)
        result.files = [extra.attached for extra in extras]
        if not answers:
            result.flags = ["wrong assignment" if found.is_readable else "unreadable"]
            result.notes = found.passed_over
            return following(earlier, result)

        doubts = found.problems + rivals + answers.doubts
        questions = self.assignment.questions
        if found.replaces_another and not any(map(answers.text, questions)):
            doubts.append(f"{answers.notebook.name} is blank, and replaces another.")
        work = repr((answers.notebook, result.files))
        inputs = digest(
            self._conditions, work, attempt.order, *doubts, *found.passed_over
        )
        if earlier and earlier.inputs == inputs:
            return replace(earlier, attempt=attempt)
        is_settled = self._mark(result, answers, extras)
        if found.passed_over:
            result.flags.append(EARLIER_ATTEMPT)
            result.notes += [*found.passed_over, f"{result.file} was marked instead."]
        repairs = [] if answers.is_intact else [REPAIRS]
        result.flags += [AMBIGUOUS] * bool(doubts) + [REPAIRED] * bool(repairs)
        result.notes = doubts + repairs + result.notes
        result.inputs = inputs if is_settled else ""
        return following(earlier, result)

    def _mark(self, result: Result, answers: Answers, extras: list[Extra]) -> bool:
        """Fill in the result, and say whether running it again would give the same."""
        questions = self.assignment.questions
        tried = [q for q in questions if not q.is_written and answers.text(q)]
        outcome = run(
            answers.program, self.assignment, tried, self.limits, self.cancelled
        )
        result.file = answers.notebook.name
        result.flags = list(dict.fromkeys(outcome.stops.values()))
        result.notes = _mishaps(answers, outcome)
        result.notebooks = [digest(*map(answers.text, questions))]
        for question in questions:
            read = _written if question.is_written else _coded
            result.answers[question.id] = read(question, answers, outcome, extras)

        lost_marks = any(
            (answer.text or answer.doubt) and any(c.fault for c in answer.checks)
            for answer in result.answers.values()
        )
        if answers.is_from_source:
            result.flags.append("instructor's copy")
            result.notes.append(f"{result.file} holds parts of the source notebook.")
        elif note := other_version(answers, self.assignment, lost_marks):
            result.flags.append("other version")
            result.notes.append(note)
        # A quieter machine, or installing a package, may give another result.
        return not outcome.stops and LACKING not in outcome.causes.values()

    @cached_property
    def _conditions(self) -> str:
        code = sorted(path for each in OUR_CODE for path in each.rglob("*.py"))
        texts = [path.read_text(encoding="utf-8") for path in code]
        seals = [edition.seal for edition in self.assignment.editions]
        setting = repr((self.limits, sys.version_info))
        return digest(self.assignment.text, setting, *seals, *texts)

    def _find(self, handins: list[Handin]) -> Found:
        found = Found()
        for handin in handins:
            files, problems = unpacked(handin.files)
            if found.notebooks:
                found.replaces_another |= any(file.is_notebook for file in files)
            else:
                notebooks, unread = read_notebooks(files)
                found.is_readable |= bool(notebooks)
                kinds = {each.name: self._closest(each) for each in notebooks}
                found.notebooks = [
                    each for each in notebooks if kinds[each.name] is self.assignment
                ]
                found.unrelated += [
                    file for file in files if kinds.get(file.name, True) is None
                ]
                files = [file for file in files if file.name not in kinds]
                if found.notebooks:
                    is_damaged = any(file.is_notebook for file in files)
                    found.problems = problems + unread * is_damaged
                else:
                    faults = [*problems, *unread, *map(self._misplaced, notebooks)]
                    found.passed_over += faults or ["No file was handed in."]
            # A picture from an earlier attempt stands until one of its name follows.
            newer = set(found.others)
            for file in files:
                if not file.is_notebook and file.own_name not in newer:
                    found.others.setdefault(file.own_name, []).append(file)
        return found

    def _closest(self, notebook: Notebook) -> Assignment | None:
        everything = [self.assignment, *self.others]
        closest = max(everything, key=lambda each: resemblance(notebook, each))
        return closest if resemblance(notebook, closest) else None

    def _misplaced(self, notebook: Notebook) -> str:
        if other := self._closest(notebook):
            return f"{notebook.name} looks like assignment {other.number}."
        return f"{notebook.name} holds none of this assignment's questions."

    def _fullest(self, readings: list[Answers]) -> tuple[Answers, list[str]]:
        """The notebook with most answers, and a note for each that disagrees."""
        questions = self.assignment.questions
        texts = {each: list(map(each.text, questions)) for each in readings}
        fullest = max(
            readings,
            key=lambda each: (
                not each.is_from_source,
                sum(map(bool, texts[each])),
                not SPARE.search(each.notebook.name.partition("/")[2]),
                not SPARE.search(each.notebook.own_name),
            ),
        )
        return fullest, [
            f"{each.notebook.name} holds other answers, and was not marked."
            for each in readings
            if any(texts[each]) and texts[each] != texts[fullest]
        ]


def _written(
    question: Question, answers: Answers, _: Outcome, extras: list[Extra]
) -> Answer:
    answer = answers.writing[question.id]
    files = [
        each.attached
        for each in extras
        if question.id in each.questions or each.attached.name in answer.text
    ]
    if files and not answer.is_given:
        names = ", ".join(each.name for each in files[:5])
        answer.doubt = ELSEWHERE
        answer.reason = f"{question.id} is blank, so the marker is shown {names}."
    return replace(answer, files=files)


def _coded(
    question: Question, answers: Answers, outcome: Outcome, extras: list[Extra]
) -> Answer:
    text, excuse = answers.text(question), "No answer was found."
    for source, error in answers.program.unparsed:
        if not text and any(defines(source, name) for name in question.names):
            text, excuse = source, error
    answer = Answer(text)
    for check in question.checks:
        fault = outcome.faults.get(check.id, excuse)
        answer.checks.append(CheckResult(check.title, check.points, fault))
    if any(check.fault for check in answer.checks):
        if reason := not_run(question, answers, outcome):
            answer.doubt, answer.reason = NOT_RUN, f"{question.id} {reason}"
        elif not text and (place := elsewhere(question, answers, extras)):
            answer.doubt, wanted = ELSEWHERE, " or ".join(question.names)
            answer.reason = f"No {wanted} could be run, but there is work in {place}."
    if answer.doubt and not text:
        answer.working = "\n\n".join(
            fenced(cell.source, "python") for cell in answers.cells(question.id)
        )
    return answer


def _mishaps(answers: Answers, outcome: Outcome) -> list[str]:
    """What hit a limit, and failures outside the checks that may touch an answer."""
    program = answers.program
    notes = [f"A cell was skipped. {error}" for _, error in program.unparsed]
    for step, fault in outcome.faults.items():
        if step in outcome.stops or (fault and step in map(str, program.needed)):
            cell = step.isdigit() and program.reading.placed[int(step)].cell
            place = f"Cell {cell}" if cell else f"Check {step}"
            notes.append(f"{place}: {fault or outcome.stops[step]}")
    return list(dict.fromkeys(notes))[:20]
