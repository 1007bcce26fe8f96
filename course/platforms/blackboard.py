"""Blackboard: TITLE_username_attempt_TIME_hw.ipynb, and a receipt for each attempt."""

import io
import re
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from os.path import commonprefix

from ..collect.archives import File, Unreadable
from ..results import Attempt
from .base import Handin, Platform, Table

NAME = re.compile(r"^Name: (.*) \((.*)\)\s*$", re.MULTILINE)
TYPED = re.compile(r"^Submission Field:(.*?)(?:^Files:|\Z)", re.MULTILINE | re.DOTALL)
NOTHING_TYPED = re.compile(r"^(Comments:|There (is|are) no student .*)", re.MULTILINE)


class Blackboard(Platform):
    key, title = "blackboard", "Blackboard"
    pattern = re.compile(
        r"(?P<stem>.+_.+?)_attempt_(?P<time>[0-9]{4}(?:-[0-9]{2}){5})"
        r"(?:\.txt|_(?P<rest>.*))?"
    )
    uses_school_ids = True
    id_columns = ("username",)
    school_columns = ("username", "student id")
    item = re.compile(
        r"(?P<title>.*?) *(?:\[total pts: (?:up to )?(?P<most>[0-9.,]+).*\])? *\|[0-9]+"
    )
    placeholders = ("needs grading", "needs marking", "in progress")

    @cached_property
    def _receipts(self) -> dict[str, str]:
        receipts = {}
        for parts, file in self.entries.items():
            match = self.pattern.fullmatch(parts[0])
            if file and match and match["rest"] is None and len(parts) == 1:
                with suppress(Unreadable):
                    receipts[parts[0]] = file.read().decode("utf-8-sig", "replace")
        return receipts

    @cached_property
    def assignment_title(self) -> str:  # type: ignore[override]
        """Titles and usernames may both hold underscores, so a receipt decides."""
        stems = {
            top: match["stem"]
            for top in self.tops
            if (match := self.pattern.fullmatch(top))
        }
        for top, receipt in self._receipts.items():
            named = NAME.search(receipt)
            if named and stems[top].endswith(f"_{named[2]}"):
                return stems[top].removesuffix(f"_{named[2]}")
        shared = commonprefix(list(stems.values()))  # noqa: RUF071 (not paths)
        return shared.rpartition("_")[0]

    def attempt(self, match: re.Match[str]) -> Attempt:
        stem, time = match["stem"], match["time"]
        student = stem.removeprefix(f"{self.assignment_title}_")
        named = NAME.search(self._receipts.get(match[0], ""))
        return Attempt(
            student if student != stem else stem.rpartition("_")[2],
            self.key,
            name=named[1] if named else "",
            order=time,
            time=f"{time[:10]} {time[11:16].replace('-', ':')}",
        )

    def handins(self, top: str, files: list[File]) -> list[Handin]:
        """A receipt is kept only for what the student typed into it."""
        if top in self._receipts:
            typed = "".join(TYPED.findall(self._receipts[top]))
            text = NOTHING_TYPED.sub("", typed).strip().encode()
            message = replace(
                files[0],
                open=lambda: io.BytesIO(text),
                own_name="message.txt",
                is_message=True,
            )
            files = [message] if text else []
        return super().handins(top, files)

    @classmethod
    def is_heading(cls, columns: list[str]) -> bool:
        is_gradebook = "last access" in columns or any(map(cls.item.fullmatch, columns))
        return "username" in columns and is_gradebook

    @classmethod
    def items(cls, columns: list[str], table: Table) -> dict[int, str]:
        found = super().items(columns, table).items()
        return {n: name for n, name in found if name not in ("total", "weighted total")}
