"""A student's grade: the automatic marks with the instructor's laid over them."""

from dataclasses import dataclass

from ..assignment import Assignment, Question
from ..results import AMBIGUOUS, REPAIRED, Answer, Result
from .ledger import Ledger, ManualMark

AWAITING, GRADED = "awaiting manual marks", "graded"


@dataclass(frozen=True)
class QuestionGrade:
    question: Question
    answer: Answer | None
    manual: ManualMark

    @property
    def mark(self) -> float | None:
        if self.manual.mark is not None:
            return self.manual.mark
        if self.answer is None:
            return None
        return self.answer.points or (None if self.is_awaiting else 0)

    @property
    def is_awaiting(self) -> bool:
        answer = self.answer or Answer("")
        has_writing = self.question.is_written and answer.is_given
        needs_eyes = has_writing or answer.doubt or self.manual.doubt
        return bool(needs_eyes) and not self.manual.is_current

    @property
    def open_doubt(self) -> str:
        """The status of a doubt about the answer, until a mark settles it."""
        return self.answer.doubt if self.answer and self.is_awaiting else ""


class Grade:
    def __init__(self, result: Result, assignment: Assignment, ledger: Ledger):
        self.result = result
        self.questions = [
            QuestionGrade(each, result.answers.get(each.id), ledger.mark(result, each))
            for each in assignment.questions
        ]
        self.adjustments = ledger.adjustments(result)
        self._acceptances = ledger.acceptances(result)
        # To mark every question by hand is to have looked at the work.
        self._is_accepted = any(self._acceptances) or all(
            each.manual.is_current for each in self.questions
        )

    @property
    def label(self) -> str:
        student, name = self.result.student, self.result.attempt.name
        return f"{name} ({student})" if name and name != student else student

    @property
    def total(self) -> float | None:
        marks = [each.mark for each in self.questions if each.mark is not None]
        marks += [each.mark or 0 for each in self.adjustments]
        return max(sum(marks), 0) if marks or self._is_accepted else None

    @property
    def is_awaiting(self) -> bool:
        return any(each.is_awaiting for each in self.questions) or any(
            each.doubt for each in self.adjustments
        )

    @property
    def open_flags(self) -> list[str]:
        """The reasons to look at the whole submission that are not yet accepted."""
        flags = [flag for flag in self.result.all_flags if flag != REPAIRED]
        return [] if self._is_accepted else flags

    @property
    def is_final(self) -> bool:
        return not (self.open_flags or self.is_awaiting)

    @property
    def status(self) -> str:
        """What went wrong comes first, and "graded" only when nothing did."""
        state = [flag for flag in self.open_flags if flag != AMBIGUOUS]
        state += [each.open_doubt for each in self.questions if each.open_doubt]
        state += [AWAITING] * self.is_awaiting
        remarks = {
            AMBIGUOUS: AMBIGUOUS in self.open_flags,
            REPAIRED: REPAIRED in self.result.flags,
            "late": self.result.attempt.late,
            "adjusted": self.adjustments,
            "accepted": self._is_accepted and set(self.result.all_flags) - {REPAIRED},
        }
        found = [remark for remark, applies in remarks.items() if applies]
        return ", ".join(dict.fromkeys((state or [GRADED]) + found))

    @property
    def notes(self) -> list[str]:
        """What the student is told about the submission as a whole."""
        return [*self.result.notes, *self.result.history]

    @property
    def alerts(self) -> list[str]:
        """What the instructor has to look at, besides the ordinary marking."""
        alerts = self.notes if self.open_flags else []
        if self._acceptances and self.open_flags:
            alerts.append("It has changed since you accepted it: add another such row.")
        for each in self.questions:
            alerts += [each.answer.reason] if each.answer and each.open_doubt else []
            alerts.append(each.manual.doubt)
        alerts += [each.doubt for each in self.adjustments]
        return list(filter(None, alerts))
