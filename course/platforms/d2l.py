"""D2L Brightspace: 3001-777 - Student A - Oct 1, 2026 926 PM/hw.ipynb."""

import re
from contextlib import suppress

from dateutil.parser import parse  # type: ignore[import-untyped, unused-ignore]

from ..results import Attempt
from .base import Platform

TIME = r"(.*[a-z]{3}.* [0-9]{4}),? ([0-9]{1,2})[:_.]?([0-9]{2})\s*([ap]m|)"


class D2L(Platform):
    key, title = "d2l", "D2L Brightspace"
    pattern = re.compile(
        r"(?P<prefix>(?P<student>[0-9]+)-[0-9]+ ?- "
        r"(?:(?P<number>[A-Za-z]*[0-9]{4,}[A-Za-z]*) - (?=\D+- ))?(?P<name>.+?) ?- "
        r"(?P<time>(?:(?! - ).)*[0-9]{4}(?:(?! - ).)*))(?: - (?P<rest>.*))?"
    )
    indexes = ("index.html",)
    matches_by_name = True
    school_columns = ("orgdefinedid", "username", "email")
    item = re.compile(
        r"(?P<title>.*) points grade(?: <.*?(?:maxpoints:(?P<most>[0-9.,]+).*)?>)?"
    )
    feedback_route = "Add Feedback Files"

    def attempt(self, match: re.Match[str]) -> Attempt:
        time = _sortable(match["time"])
        return Attempt(
            match["student"],
            self.key,
            name=match["name"],
            order=time,
            time=time or match["time"],
            prefix=match["prefix"],
            alias=match["number"] or "",  # the student's own, which some sites add
        )

    @classmethod
    def feedback_name(cls, attempt: Attempt) -> str:
        return f"{attempt.prefix}/feedback.html"

    @classmethod
    def is_heading(cls, columns: list[str]) -> bool:
        return bool({"orgdefinedid", "end-of-line indicator"} & {*columns}) or (
            "username" in columns and any(map(cls.item.fullmatch, columns))
        )


def _sortable(time: str) -> str:
    """Empty unless the month is named in English: 1/10 could be either of two days."""
    if match := re.fullmatch(TIME, time.lower()):
        with suppress(ValueError, OverflowError):
            return parse(match.expand(r"\1 \2:\3 \4")).strftime("%Y-%m-%d %H:%M")
    return ""
