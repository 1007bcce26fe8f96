"""Canvas: studenta_LATE_1001_50001_hw.ipynb, with the user's id and the file's."""

import re
from dataclasses import replace

from ..results import Attempt
from .base import Handin, Platform, Table

RENAMED = re.compile(r"(-[0-9]+)*(?=\.ipynb)")  # a name that is used again gains -1


class Canvas(Platform):
    key, title = "canvas", "Canvas"
    pattern = re.compile(
        r"(?P<prefix>(?:(?P<name>(?!LATE_|anon_).*?)_)?(?P<late>(?:LATE|late)_)?"
        r"(?P<student>(?<=_)[1-9][0-9]*|anon_[0-9A-Za-z]+)"
        r"(?:_(?P<file>[1-9][0-9]*)(?=_)|(?=_(?:text|link)(?:\.html)?$)))_(?P<rest>.*)"
    )
    id_columns = ("id",)
    school_columns = ("sis user id", "sis login id", "integration id")
    name_columns = ("student", "firstname", "lastname")
    item = re.compile(r"(?P<title>.*) \([0-9]+\)")
    feedback_route = "Re-Upload Submissions"

    def is_recognised(self) -> bool:
        """People name files much like this too, but not with such ids."""
        found = [each for top in self.tops for each in self.attempts(top) if each.order]
        return (
            super().is_recognised()
            and len({(each.student, each.order) for each in found}) == len(found)
            and (not found or any(len(each.student) > 1 for each in found))
        )

    def attempt(self, match: re.Match[str]) -> Attempt:
        return Attempt(
            match["student"],
            self.key,
            name=match["name"] or "",
            order=match["file"].zfill(20) if match["file"] else "",
            late="late" if match["late"] else "",
            prefix=match["prefix"],
        )

    def gathered(self, handins: list[Handin]) -> list[Handin]:
        """A download holds one attempt, unless it was unzipped over an older one."""
        latest: dict[str, Handin] = {}
        replaced = []
        for handin in sorted(handins, key=lambda h: h.attempt.order, reverse=True):
            names = [file.own_name for file in handin.files if file.is_notebook]
            key = RENAMED.sub("", names[0]) if names else handin.attempt.prefix
            if latest.setdefault(key, handin) is not handin:
                replaced.append(handin)
        files = [file for handin in latest.values() for file in handin.files]
        # Feedback takes the name of the file that it answers, so that is the notebook.
        own = (h for h in latest.values() if any(file.is_notebook for file in h.files))
        prefix = next((handin.attempt.prefix for handin in own), "")
        attempt = replace(next(iter(latest.values())).attempt, prefix=prefix)
        return [Handin(attempt, files), *replaced]

    @classmethod
    def feedback_name(cls, attempt: Attempt) -> str:
        """A notebook, since the student gets it under the name of their own."""
        prefix = re.sub(r"^(LATE|late)_(?=anon_)", "", attempt.prefix)
        return f"{prefix}_feedback.ipynb" if prefix and attempt.order else ""

    @classmethod
    def is_heading(cls, columns: list[str]) -> bool:
        return "id" in columns and bool({"student", "lastname"} & {*columns})

    @classmethod
    def most(cls, columns: list[str], table: Table, column: int) -> list[str]:
        """The row of points possible is known, in any language, by having no id."""
        return [row[column] for row in table if not row[columns.index("id")]]
