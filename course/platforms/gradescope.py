"""Gradescope: submission_9001/hw.ipynb, and one file that says whose each is."""

import re
from functools import cached_property

import yaml  # type: ignore[import-untyped, unused-ignore]

from .. import CourseError
from ..collect.archives import Unreadable
from ..results import Attempt
from .base import Platform, Table

METADATA = "submission_metadata.yml"
LARGEST_METADATA = 10**9  # it repeats every autograder run of every student
# This loader leaves every value as text, so that the id 007 keeps its zeros.
LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class Gradescope(Platform):
    key, title = "gradescope", "Gradescope"
    pattern = re.compile(r"submission_[0-9]+")
    indexes = (METADATA,)
    uses_school_ids = True
    id_columns = school_columns = ("sid", "email")
    name_columns = ("name", "first name", "last name")
    item = re.compile(r"(?P<title>)total score")

    def is_recognised(self) -> bool:
        return (METADATA,) in self.entries

    def attempts(self, top: str) -> list[Attempt]:
        return self._attempts.get(top, [])

    @cached_property
    def _attempts(self) -> dict[str, list[Attempt]]:
        if not (file := self.entries.get((METADATA,))):
            raise CourseError(f"{self.folder} has no {METADATA} to name its students")
        attempts = {}
        try:
            for top, facts in yaml.load(file.read(LARGEST_METADATA), LOADER).items():
                earlier = facts.get(":history") or []
                versions = {f"submission_{each.get(':id')}": each for each in earlier}
                for folder, version in (versions | {top: facts}).items():
                    attempts[folder] = [
                        self._attempt(who, top, version.get(":created_at", ""))
                        for who in facts.get(":submitters") or []
                    ]
        except (Unreadable, yaml.YAMLError, AttributeError) as error:
            raise CourseError(f"{file.name} is damaged: export it again") from error
        return attempts

    def _attempt(self, who: dict[str, str], top: str, time: str) -> Attempt:
        sid, email, name = (
            "" if (value := who.get(each, "")) in ("~", "null") else value.strip()
            for each in (":sid", ":email", ":name")
        )
        time = time.replace("T", " ")
        return Attempt(
            sid or email or top,
            self.key,
            name=name,
            order=time,
            time=time[:16] + " UTC" * time.endswith("Z"),
            alias=email if sid else "",
        )

    @classmethod
    def is_heading(cls, columns: list[str]) -> bool:
        return {"sid", "email"} <= {*columns}

    @classmethod
    def items(cls, columns: list[str], table: Table) -> dict[int, str]:
        """The course's export has NAME, NAME - Max Points and so on for each."""
        named = {
            n: c for n, c in enumerate(columns) if _about(columns, "max.?points", c)
        }
        return named or super().items(columns, table)

    @classmethod
    def most(cls, columns: list[str], table: Table, column: int) -> list[str]:
        places = _about(columns, "max.?points", columns[column], "")
        return [row[n] for n in places for row in table]

    @classmethod
    def lateness(cls, row: dict[str, str], column: str) -> str:
        places = _about(list(row), "lateness", column, "")
        late = list(row.values())[places[0]] if places else ""
        return f"{late} late" if any(map(int, re.findall(r"\d", late))) else ""


def _about(columns: list[str], fact: str, *titles: str) -> list[int]:
    """Where a heading starts with a title and then the fact, however punctuated."""
    start = re.compile(rf"({'|'.join(map(re.escape, titles))})[\W_]*{fact}")
    return [position for position, each in enumerate(columns) if start.match(each)]
