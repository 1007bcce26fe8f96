"""marks.csv and the other markers' sheets, which are theirs: we only add rows."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from infex_lite.output.spreadsheet import BOM, as_csv

from ..assignment import Assignment, Question
from ..files import digest, write_bytes
from ..results import Result
from .sheets import NoTable, Row, Sheet, as_number, read_number

COLUMNS = ["student", "question", "answer_id", "out_of", "mark", "comment"]
NEW_SHEET = (BOM + as_csv([COLUMNS])).encode()
ESSENTIAL = {"student", "question", "mark"}
# What the column `question` may hold besides a question.
ADJUSTMENT, ACCEPT = "adjustment", "accept"
# In the column `mark`: before one that vanished and was put back, and in place of one.
PUT_BACK, NONE = "was", "none"
CONFIRM = "had vanished, and is back: delete the word 'was', or make the mark 'none'"


@dataclass(frozen=True)
class Entry:
    sheet: str
    line: int
    student: str
    question: str
    answer_id: str
    typed: str  # in the column `mark`
    mark: float | None
    comment: str
    doubt: str  # why the row may not say what was meant
    # Of the answer. None for a row with only a comment, which goes with any answer.
    version: str | None = None

    @property
    def place(self) -> str:
        return f"{self.sheet}, line {self.line}"

    @property
    def key(self) -> str:
        """For a row that needs a pin, what it says, since sorting moves its line."""
        if self.answer_id or (self.mark is None and self.question != ACCEPT):
            return ""
        return digest(self.student, self.question, str(self.mark))

    def about(self, doubt: str) -> str:
        return doubt and f"{self.place} ({self.question}) {doubt}."


def version(result: Result, question: str) -> str:
    """Changes with the answer. For any other row it changes with the submission."""
    if question == ACCEPT and question not in result.answers:
        return result.version
    return answer.version if (answer := result.answers.get(question)) else ""


def owner_id(student: str, question: str) -> str:
    return "id" + digest(student, question)[:8]  # letters, or it may pass for a number


def read_marks(out: Path, assignment: Assignment) -> list["MarksFile"]:
    """marks.csv, then every other sheet beside it that has the same headings."""
    sheets = [MarksFile(out / "marks.csv", assignment)]
    for path in sorted(set(out.glob("[!.~]*.[cC][sS][vV]")) - {out / "marks.csv"}):
        try:
            sheets.append(MarksFile(path, assignment))
        except NoTable:
            if "marks" in path.name.lower():
                raise
    return sheets


class MarksFile:
    def __init__(self, path: Path, assignment: Assignment):
        self._questions = {each.id.lower(): each for each in assignment.questions}
        data = path.read_bytes() if path.exists() else NEW_SHEET
        self.sheet = Sheet(path, data, ESSENTIAL.issubset, "student, question and mark")
        self._columns = [re.sub("[ -]", "_", name) for name in self.sheet.columns]
        if any(self._columns.count(column) > 1 for column in COLUMNS):
            raise self.sheet.problem(self.sheet.header.line, "a column is named twice")
        self.has_ids = "answer_id" in self._columns
        self.entries = list(map(self._entry, self.sheet.records))

    def add_rows(self, wanted: Iterable[tuple[str, str, str | None, str, str]]) -> None:
        """Each has a student, a question, the answer's version, a mark, a comment."""
        points = {each.id: as_number(each.points) for each in self._questions.values()}
        rows = []
        for student, name, given_to, *said in wanted:
            identity = f"{owner_id(student, name)}-{given_to}"
            values = student, name, identity, points.get(name, ""), *said
            row = dict(zip(COLUMNS, values, strict=True))
            rows.append([row.get(column, "") for column in self._columns])
        write_bytes(self.sheet.path, self.sheet.with_rows(rows))

    def _entry(self, row: Row) -> Entry:
        if len(row.fields) > len(self.sheet.columns):
            raise self.sheet.too_long(row)
        cells = defaultdict(str, zip(self._columns, row.fields, strict=False))
        name, typed = cells["question"].lower(), cells["mark"].lower()
        comment = cells["comment"].replace("\r\n", "\n")
        mark = read_number(typed.removeprefix(PUT_BACK).strip())
        question, reason = self._questions.get(name), ""
        if question:
            most = question.points
            if typed not in ("", NONE) and (mark is None or not 0 <= mark <= most):
                reason = f"the mark {typed!r} is not a number from 0 to {most:g}"
        elif name == ADJUSTMENT:
            if (mark is None and typed != NONE) or not comment:
                reason = "an adjustment needs a mark to add, such as -2, and the reason"
        elif name == ACCEPT:
            if mark is not None or typed == NONE:
                reason = "accept takes no mark. To change a total, add an adjustment"
        else:
            known = ", ".join([*self._questions, ADJUSTMENT, ACCEPT])
            reason = f"question {cells['question']!r} is not one of {known}"
        if reason:
            raise self.sheet.problem(row.line, reason)
        doubt = self._doubt(row, question) if question or name == ADJUSTMENT else ""
        doubt = CONFIRM if typed.startswith(PUT_BACK) else doubt
        name = question.id if question else name
        whose = self.sheet.path.name, row.line, cells["student"], name
        return Entry(*whose, cells["answer_id"].lower(), typed, mark, comment, doubt)

    def _doubt(self, row: Row, question: Question | None) -> str:
        columns = self._columns
        cells = [*row.fields, *[""] * (len(columns) + 1 - len(row.fields))]
        place = columns.index("mark")
        mark, after = cells[place], cells[place + 1]
        if (
            self.sheet.delimiter == ","
            and re.fullmatch(r"[-+−–]?[0-9]+,[0-9]{1,2}", f"{mark},{after}")
            and columns[place + 1] in ("comment", "")
        ):
            return (
                f"reads as the mark {mark}, and then {after!r}. For {mark}.{after}, "
                "write that; or else reword the comment"
            )
        for side in (place - 1, place + 1):
            if mark or not question or not 0 <= side < len(columns):
                continue
            number, name = read_number(cells[side]), columns[side]
            is_reminder = name == "out_of" and number == question.points
            if number is not None and name != "student" and not is_reminder:
                where = f"under {name!r}" if name else "beside it"
                return f"has no mark, but has {cells[side]} {where}. Move it to 'mark'"
        return ""
