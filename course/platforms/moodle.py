"""Moodle: Student A_2001_assignsubmission_file/hw.ipynb, with a participant's id."""

import re
from dataclasses import replace

from ..collect.archives import File
from ..results import Attempt
from .base import Handin, Platform, Table

MAXIMUM = re.compile(r"[0-9]+[.,][0-9]{2}")
PARTICIPANT = re.compile(r"[^0-9]+([0-9]+)")
# A translated worksheet's first heading. Its other columns are found by position.
IDENTIFIERS = {"identifier", "id", "identifiant", "identificador", "identificativo"}


class Moodle(Platform):
    key, title = "moodle", "Moodle"
    pattern = re.compile(
        r"(?P<name>.*?)_(?P<student>[0-9]+)_assignsubmission_(?P<kind>[a-z]+)"
        r"(?:_(?P<rest>.*))?"
    )
    school_columns = ("email address", "id number", "username")
    name_columns = ("full name",)
    team_columns = ("group",)
    item = re.compile(r"(?P<title>)grade")
    feedback_route = "Upload multiple feedback files in a zip"

    def attempt(self, match: re.Match[str]) -> Attempt:
        return Attempt(match["student"], self.key, name=match["name"])

    def handins(self, top: str, files: list[File]) -> list[Handin]:
        if "_assignsubmission_onlinetext" in top:
            files = [replace(f, is_message=f.name.endswith(".html")) for f in files]
        return super().handins(top, files)

    @classmethod
    def feedback_name(cls, attempt: Attempt) -> str:
        name = attempt.name.replace("_", " ")
        return f"{name}_{attempt.student}_assignsubmission_file/feedback.html"

    @classmethod
    def is_heading(cls, columns: list[str]) -> bool:
        is_translated = len(columns) > 6 and columns[0] in IDENTIFIERS
        is_worksheet = {"identifier", "grade"} <= {*columns} or is_translated
        return is_worksheet and not {"github_username", "student"} & {*columns}

    @classmethod
    def listed_id(cls, row: dict[str, str]) -> str:
        match = PARTICIPANT.fullmatch(row.get("identifier", next(iter(row.values()))))
        return match[1] if match else ""

    @classmethod
    def items(cls, columns: list[str], table: Table) -> dict[int, str]:
        """In any language, the grade stands just before its constant maximum."""
        maxima = [
            position
            for position in range(2, len(columns))
            if len(values := {row[position] for row in table}) == 1
            and MAXIMUM.fullmatch(values.pop())
        ]
        found = {position - 1: "" for position in maxima[-1:]}
        return super().items(columns, table) or found

    @classmethod
    def most(cls, columns: list[str], table: Table, column: int) -> list[str]:
        if "maximum grade" in columns:
            return [table[0][columns.index("maximum grade")]]
        return list(filter(MAXIMUM.fullmatch, table[0][column + 1 : column + 2]))

    @classmethod
    def lateness(cls, row: dict[str, str], column: str) -> str:
        parts = re.split(r"\s[-–]\s", row.get("status", ""))
        return next(
            (part.strip() for part in parts if re.search(r"\blate\b", part)), ""
        )
