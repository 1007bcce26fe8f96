"""What every platform has to say about itself."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import ClassVar

from ..collect.archives import Entries, File
from ..results import Attempt

Table = list[list[str]]  # a sheet's rows below its headings


@dataclass
class Handin:
    attempt: Attempt
    files: list[File]


class Platform:
    """An instance reads one download. Headings are given folded, as in sheets.py."""

    key: ClassVar[str]
    title: ClassVar[str]

    # Of a top-level name. Its group `rest` is the student's own name for the file.
    pattern: ClassVar[re.Pattern[str]]
    indexes: ClassVar[tuple[str, ...]] = ()  # top-level files that are nobody's work
    uses_school_ids: ClassVar[bool] = False  # which another platform's sheet may hold
    matches_by_name: ClassVar[bool] = False  # its download has no key to any sheet

    id_columns: ClassVar[tuple[str, ...]] = ()  # hold the ids that the download has
    school_columns: ClassVar[tuple[str, ...]] = ()  # hold the institution's ids
    name_columns: ClassVar[tuple[str, ...]] = ("first name", "last name")
    team_columns: ClassVar[tuple[str, ...]] = ()  # hold names that go with a team's id
    # Of the heading of a column of marks, with groups `title` and perhaps `most`.
    # The title is empty in a sheet that is for one assignment.
    item: ClassVar[re.Pattern[str]]
    placeholders: ClassVar[tuple[str, ...]] = ()  # stand in a cell with no mark
    no_row: ClassVar[str] = "no row fits"  # why a student is not matched
    feedback_route: ClassVar[str] = ""  # where it takes a zip of feedback

    assignment_title = ""  # what the platform calls it, if the download says

    def __init__(self, folder: str, entries: Entries):
        self.folder, self.entries = folder, entries
        self.tops = sorted({parts[0] for parts in entries} - {*self.indexes})

    def is_recognised(self) -> bool:
        known = sum(bool(self.attempts(top)) for top in self.tops)
        return known > 0 and 2 * known >= len(self.tops)

    def attempts(self, top: str) -> list[Attempt]:
        """Whose a top-level file or folder is: nobody's, a student's or a group's."""
        match = self.pattern.fullmatch(top)
        return [self.attempt(match)] if match else []

    def attempt(self, match: re.Match[str]) -> Attempt:
        raise NotImplementedError

    def handins(self, top: str, files: list[File]) -> list[Handin]:
        match = self.pattern.fullmatch(top)
        if match and (rest := match.groupdict().get("rest")):
            files = [
                replace(f, own_name=rest) if f.own_name == top else f for f in files
            ]
        return [Handin(attempt, list(files)) for attempt in self.attempts(top)]

    def gathered(self, handins: list[Handin]) -> list[Handin]:
        """One student's files as attempts, the latest first."""
        by_order = defaultdict(list)
        for handin in handins:
            by_order[handin.attempt.order].append(handin)
        if "" in by_order:  # one cannot be placed in time, so none is set aside
            by_order = defaultdict(list, {"": handins})
        return [
            Handin(
                max((each.attempt for each in same), key=lambda each: bool(each.name)),
                [file for each in same for file in each.files],
            )
            for _, same in sorted(by_order.items(), reverse=True)
        ]

    @classmethod
    def feedback_name(cls, attempt: Attempt) -> str:
        """The path in a zip by which the platform gives a page to this student."""
        return ""

    @classmethod
    def is_heading(cls, columns: list[str]) -> bool:
        raise NotImplementedError

    @classmethod
    def listed_id(cls, row: dict[str, str]) -> str:
        """The `student` that this row's work would have in a download."""
        return next((row[each] for each in cls.id_columns if row.get(each)), "")

    @classmethod
    def items(cls, columns: list[str], table: Table) -> dict[int, str]:
        """The columns that can take marks, with their titles."""
        found = enumerate(map(cls.item.fullmatch, columns))
        return {position: match["title"] for position, match in found if match}

    @classmethod
    def most(cls, columns: list[str], table: Table, column: int) -> list[str]:
        """Where the sheet may state the column's maximum. The first number counts."""
        match = cls.item.fullmatch([*columns, ""][column])  # or one that is to be added
        return [(match and match.groupdict().get("most")) or ""]

    @classmethod
    def lateness(cls, row: dict[str, str], column: str) -> str:
        return ""
