"""A folder of repositories, SLUG-username/, and a roster of usernames."""

import re

from ..results import Attempt
from .base import Platform, Table


class Repositories(Platform):
    key, title = "github", "repositories"
    pattern = re.compile(r"[\w.-]+")
    indexes = ("classroom_roster.csv", "roster.csv")
    id_columns = ("github_username", "username")
    school_columns = ("identifier", "username", "student id")
    name_columns = ("name", "first name", "last name")
    item = re.compile(r"(?P<title>)total")
    no_row = "no username fits (clones must be in a folder called SLUG-submissions)"

    def attempts(self, top: str) -> list[Attempt]:
        """Only the folder's name says where the slug ends and a username starts."""
        slug = re.match(r"(.+-)submissions\b", self.folder)
        if not (slug and top.startswith(slug[1])) or self.entries.get((top,)):
            return []
        return [Attempt(top.removeprefix(slug[1]), self.key, alias=top)]

    @classmethod
    def is_heading(cls, columns: list[str]) -> bool:
        return bool({*cls.id_columns} & {*columns})

    @classmethod
    def items(cls, columns: list[str], table: Table) -> dict[int, str]:
        """The roster has no column for marks, so one is added."""
        return super().items(columns, table) or {len(columns): ""}
