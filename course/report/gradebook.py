"""A platform's exported sheet: the roster, and the way back for the totals."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from .. import CourseError
from ..assignment import Assignment
from ..console import say
from ..platforms import PLATFORMS
from ..platforms.base import Table
from ..results import MISSING, Attempt
from ..store import Store
from .grades import Grade
from .sheets import IN_ENGLISH, Sheet, as_number, folded, read_number
from .tables import replace_table

# An only column is taken if it is called this, and not if it is the midterm's.
HOMEWORK = "assignment|coursework|homework|hw|problem set"
NO_COLUMN = f"or export a sheet that has it. {IN_ENGLISH}"
EXCUSED = ("ex", "excused", "exempt")


@dataclass(frozen=True)
class Listed:
    """A student's row."""

    line: int
    own_id: str  # as the same platform's download has it
    school_ids: tuple[str, ...]
    name: str
    late: str
    value: str  # in the column to be filled

    @property
    def key(self) -> str:
        return self.own_id or self.school_ids[0]


@dataclass
class Matching:
    rows: dict[str, Listed]  # by student
    unmatched: dict[str, str]  # by student, the reason
    absent: list[Listed]


class Gradebook:
    def __init__(
        self, path: Path, assignment: Assignment, column: str | None, title: str
    ):
        """`title` is what the download calls the assignment."""
        self._sheet = sheet = Sheet(
            path,
            path.read_bytes(),
            lambda columns: any(
                kind.is_heading(columns) for kind in PLATFORMS.values()
            ),
            "a course platform's own headings, or 'username'",
        )
        self.kind = next(k for k in PLATFORMS.values() if k.is_heading(sheet.columns))
        width = len(sheet.columns)
        is_ragged = len({len(row.fields) for row in sheet.rows}) > 1
        for row in sheet.rows:
            if len(row.fields) > width and (is_ragged or any(row.fields[width:])):
                raise sheet.too_long(row)
        table = {r.line: (r.fields + [""] * width)[:width] for r in sheet.records}
        cells = {n: dict(zip(sheet.columns, table[n], strict=True)) for n in table}
        cells = {line: row for line, row in cells.items() if any(self._ids(row))}
        if not cells:
            raise CourseError(f"{path} lists no students")
        students = [table[line] for line in cells]
        self._column = self._find_column(students, assignment, column, title)
        self.heading = [*sheet.headings, "total"][self._column]
        rest = [fields for line, fields in table.items() if line not in cells]
        stated = self.kind.most(sheet.columns, students + rest, self._column)
        self._most = next((each for each in stated if each[:1].isdigit()), "")
        teams = self.kind.team_columns
        self._teams = {row.get(each) for row in cells.values() for each in teams} - {""}
        self._listed = [
            Listed(
                line,
                *self._ids(row),
                name=" ".join(filter(None, map(row.get, self.kind.name_columns))),
                late=self.kind.lateness(row, folded(self.heading)),
                value=[*table[line], ""][self._column],
            )
            for line, row in cells.items()
        ]

    def match(self, attempts: list[Attempt]) -> Matching:
        """A student gets a row only if it is the one that fits, and fits only them."""
        own, school, named = (defaultdict[str, list[Listed]](list) for _ in range(3))
        for row in self._listed:
            own[row.own_id.casefold()].append(row)
            named[_words(row.name)].append(row)
            for key in row.school_ids:
                school[key.casefold()].append(row)
        fitting = {}
        for attempt in attempts:
            student, origin = attempt.student, PLATFORMS.get(attempt.platform)
            keys = [key.casefold() for key in (student, attempt.alias) if key]
            rows = []
            if origin in (None, self.kind) and attempt.name not in self._teams:
                rows += own.get(keys[0], [])
            if origin and not origin.uses_school_ids:
                del keys[0]
            rows += [row for key in keys for row in school.get(key, [])]
            name = _words(attempt.name or attempt.student)
            if not rows and name and (not origin or origin.matches_by_name):
                rows = named.get(name, [])
                # Namesakes are told apart only if an id agrees as well.
                rows = [row for row in rows if student in row.school_ids] or rows
            fitting[attempt.student] = list(dict.fromkeys(rows))

        claims = Counter(row for rows in fitting.values() for row in rows)
        matching = Matching({}, {}, [row for row in self._listed if not claims[row]])
        for student, rows in fitting.items():
            lines = " and ".join(str(row.line) for row in rows)
            if len(rows) == 1 and claims[rows[0]] == 1:
                matching.rows[student] = rows[0]
            elif len(rows) == 1:
                matching.unmatched[student] = f"line {lines} fits another student too"
            else:
                reason = f"lines {lines} fit" if rows else self.kind.no_row
                matching.unmatched[student] = reason
        return matching

    def write(self, store: Store, matching: Matching, grades: list[Grade]) -> None:
        """Write the sheet with the final totals, and say what else there is to do."""
        values, notes, waiting = {}, [], 0
        points, most = store.assignment.points, read_number(self._most)
        if self._column == len(self._sheet.columns):
            values = {row.line: "" for row in self._sheet.rows}
            values[self._sheet.header.line] = self.heading
        absent = {row.key: row for row in matching.absent}
        for grade in grades:
            student, label = grade.result.student, grade.label
            # The instructor may have given a mark to one who handed in nothing.
            is_given = MISSING in grade.result.flags and grade.is_final
            if not (row := (absent if is_given else matching.rows).get(student)):
                if reason := matching.unmatched.get(student):
                    notes.append(
                        f"Not matched, so enter by hand: {label}, as {reason}."
                    )
                continue
            scaled = (grade.total or 0) * (most or points) / points
            was, total = row.value, as_number(scaled)
            if was.lower() in self.kind.placeholders:
                was = values[row.line] = ""
            if was.lower() in EXCUSED:
                notes.append(f"{label} is excused there, and was left so.")
            elif grade.is_final:
                values[row.line] = total.replace(".", "," if "," in self._most else ".")
                if was and read_number(was) != read_number(total):
                    notes.append(f"{label} had {was} there, and now has {total}.")
            else:
                waiting += 1
                if was:  # importing an empty cell would wipe the platform's mark
                    notes.append(f"{label} is not final, and keeps its {was}.")
        if waiting:
            notes.append(f"Totals left out because they are not final: {waiting}.")
        replace_table(store, "gradebook", self._sheet.with_cells(self._column, values))
        scale = f", scaled to the column's {most:g}" if most and most != points else ""
        say(
            f"Wrote {store.out / 'gradebook.csv'}, a sheet for {self.kind.title}. "
            f'Under "{self.heading}" are the totals out of {points:g}{scale}.',
            *(f"  {note}" for note in notes),
        )

    def _ids(self, row: dict[str, str]) -> tuple[str, tuple[str, ...]]:
        ids = (_bare_id(row.get(each, "")) for each in self.kind.school_columns)
        return _bare_id(self.kind.listed_id(row)), tuple(filter(None, ids))

    def _find_column(
        self, table: Table, assignment: Assignment, wanted: str | None, title: str
    ) -> int:
        columns = self._sheet.columns
        items = self.kind.items(columns, table)
        if wanted:
            wanted = folded(wanted)
            found = [n for n, c in enumerate(columns) if wanted in (c, items.get(n))]
        else:
            numbered = rf"\D?0*{assignment.number}(?![0-9])"
            named = f"assignment{numbered}"
            only = re.compile(f"({HOMEWORK})?({numbered})?")
            topic = assignment.title.rpartition(": ")[2].lower()
            found = (
                [n for n, name in items.items() if title and name == folded(title)]
                or [n for n in items if re.search(named, items[n])]
                or [n for n, c in enumerate(columns) if re.fullmatch(named, c)]
                or [n for n, name in items.items() if topic in name]
                or [n for n in items if len(items) == 1 and only.fullmatch(items[n])]
            )
        if len(found) == 1:
            return found[0]
        offered = "; ".join(self._sheet.headings[n] for n in items if n < len(columns))
        raise CourseError(
            f"cannot tell which column of {self._sheet.path} is for assignment "
            f"{assignment.number}. Name it with --column, "
            + (f"from: {offered}" if offered else NO_COLUMN)
        )


def _bare_id(text: str) -> str:
    """Without the # that D2L puts before it, or the .0 of a number format."""
    return re.sub(r"^([0-9]+)[.,]0{1,2}$", r"\1", text.lstrip("#"))


def _words(name: str) -> str:
    """The same for "Lee, Ann" and "Ann Lee"."""
    return " ".join(sorted(re.findall(r"\w+", normalize("NFC", name).casefold())))
