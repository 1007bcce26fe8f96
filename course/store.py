"""The `results` folder: a file for each student, and one for the class."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from . import CourseError
from .assignment import SOURCES, Assignment
from .files import digest, write_text
from .results import Answer, Attached, Attempt, CheckResult, Result

FORMAT = 3  # migrations.py has what the earlier ones need
START_AGAIN = "choose a new folder, and copy the markers' sheets into it"
T = TypeVar("T")


class Store:
    """What earlier runs found.

    Attributes:
        out: The grading folder.
        results: By student.
        aliases: For each name that is no longer used, the student whom it meant.
    """

    def __init__(self, out: Path, assignment: Assignment):
        self.out, self.assignment = out, assignment
        self._folder, self.attachments = out / "results", out / "attachments"
        self._class_file = self._folder / "class.json"
        identity = {
            "assignment": assignment.number,
            "questions": [question.id for question in assignment.questions],
            "private": assignment.path.parent != SOURCES,
        }
        self._class: dict[str, Any] = {"format": FORMAT}
        if self._class_file.exists():
            self._class = _load(self._class_file, dict)
            _refuse_another_class(out, self._class, identity)
        found = (_load(path, _result) for path in self._folder.glob("student-*.json"))
        self.results = {result.student: result for result in found}
        self.aliases: dict[str, str] = self._class.setdefault("aliases", {})
        self.note(**identity)

    def note(self, **facts: Any) -> None:
        self._class |= facts
        write_text(self._class_file, json.dumps(self._class, indent=1) + "\n")

    def recall(self, fact: str, default: Any = None) -> Any:
        return self._class.get(fact, default)

    def resolve(self, name: str) -> str:
        """The student's present name."""
        for _ in self.aliases:  # bounded, in case of a circle
            name = self.aliases.get(name, name)
        return name

    def save(self, result: Result) -> None:
        write_text(self._path(result.student), json.dumps(asdict(result), indent=1))
        self.results[result.student] = result

    def retire(self, student: str) -> None:
        """Take a row out of the class. Its file is kept, but no longer read."""
        path, retired = self._path(student), self._folder / "retired"
        retired.mkdir(exist_ok=True)
        path.replace(retired / path.name)
        del self.results[student]

    def _path(self, student: str) -> Path:
        return self._folder / f"student-{digest(student)}.json"


@contextmanager
def open_store(out: Path, assignment: Assignment) -> Iterator[Store]:
    """Take the folder for one run, if it is ours or holds only markers' sheets."""
    folder = out / "results"
    if not (folder / "class.json").exists() and any(
        each != folder and not each.match("*marks*.csv") for each in out.glob("[!.]*")
    ):
        raise CourseError(f"{out} holds other files: choose a new or empty folder")
    folder.mkdir(parents=True, exist_ok=True)
    # SQLite's lock works on every system, and ends with the process however that ends.
    try:
        lock = sqlite3.connect(folder / ".lock", timeout=0)
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        reason = "another run is using it" if "locked" in str(error) else error
        raise CourseError(f"cannot grade into {out}: {reason}") from None
    with closing(lock):
        yield Store(out, assignment)


def _refuse_another_class(out: Path, was: dict[str, Any], now: dict[str, Any]) -> None:
    if was.get("format") not in range(1, FORMAT + 1):
        raise CourseError(f"{out} was written by a later version of the course kit")
    if was["assignment"] != now["assignment"]:
        held = f"the marks for assignment {was['assignment']}"
        raise CourseError(f"{out} holds {held}: give each assignment its own folder")
    if was["private"] and not now["private"]:
        raise CourseError(f"{out} was graded from a private source: pass --sources")
    if was["questions"] != now["questions"]:
        then = ", ".join(was["questions"])
        raise CourseError(f"{out} was graded with the questions {then}: {START_AGAIN}")


def _load(path: Path, read: Callable[[Any], T]) -> T:
    try:
        return read(json.loads(path.read_bytes()))
    except (ValueError, KeyError, TypeError) as error:
        raise CourseError(f"{path} is damaged: {START_AGAIN}") from error


def _result(stored: dict[str, Any]) -> Result:
    result = Result(**stored)
    for question, answer in stored["answers"].items():
        checks = [CheckResult(**check) for check in answer.pop("checks")]
        files = [Attached(**file) for file in answer.pop("files", [])]
        result.answers[question] = Answer(**answer, checks=checks, files=files)
    result.files = [Attached(**file) for file in stored.get("files", [])]
    result.attempt = Attempt(**stored.get("attempt", {"student": result.student}))
    return result
