"""Sort a download, or a plain folder of submissions, into students and attempts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unicodedata import normalize

from .. import CourseError
from ..files import digest
from ..platforms import PLATFORMS, Handin, Platform
from ..results import Attempt
from .archives import NOTEBOOK_SUFFIX, Entries, File, open_entries

PLAIN = "plain"
FOR_A_QUESTION = re.compile(r"(.+?)[-_ .]+(q|question)[-_ ]?[0-9].*", re.IGNORECASE)


class Download:
    """A class's work.

    Attributes:
        source: A fingerprint of its path.
        wrappers: Its own name, and those of the folders that only wrap it.
        platform: Whose layout it has, or None for a plain one.
        students: Each student's attempts, the latest first.
    """

    def __init__(self, path: Path, entries: Entries, layout: str | None = None):
        name = path.resolve().name if path.is_dir() else path.stem
        levels = list(_levels(name, entries))
        self.source = digest(str(path.resolve()))
        self.wrappers = {folder for folder, _ in levels}
        self.platform = _platform(levels, layout)
        self.layout = self.platform.title if self.platform else PLAIN
        if self.platform:
            entries = self.platform.entries
        elif not path.is_dir():
            entries = _unwrapped(entries, name)
        self.students = self._by_student(entries)
        if not self.students:
            raise CourseError(f"{path} holds no submissions")

    def _by_student(self, entries: Entries) -> dict[str, list[Handin]]:
        by_top: dict[str, list[File]] = defaultdict(list)
        for parts, file in sorted(entries.items()):
            by_top[parts[0]] += [file] if file else []
        for top in self.platform.indexes if self.platform else ():
            by_top.pop(top, None)
        found, others = defaultdict(list), defaultdict(list)
        for top, files in by_top.items():
            handins = self.platform.handins(top, files) if self.platform else []
            for handin in handins:
                found[handin.attempt.student].append(handin)
            if not handins:
                others[_plain_name(top, bool(entries.get((top,))))].extend(files)
        for name, files in list(others.items()):  # ann-q5.png, beside ann.ipynb
            match = FOR_A_QUESTION.fullmatch(name)
            is_aside = files and not any(file.is_notebook for file in files)
            if match and is_aside and match[1] in others:
                others[match[1]] += others.pop(name)
        for name, files in others.items():
            found[name].append(Handin(Attempt(name), files))
        if not self.platform:
            return dict(found)
        return {name: self.platform.gathered(each) for name, each in found.items()}


@contextmanager
def open_download(
    path: Path, layout: str | None = None, ignoring: Path | None = None
) -> Iterator[Download]:
    """`ignoring` is a file that is nobody's work, though it may lie among theirs."""
    with open_entries(path) as entries:
        if ignoring and ignoring.resolve().is_relative_to(path.resolve()):
            inside = ignoring.resolve().relative_to(path.resolve())
            entries.pop(inside.parts, None)
        yield Download(path, entries, layout)


def _levels(name: str, entries: Entries) -> Iterator[tuple[str, Entries]]:
    """The download, then what is inside each folder that only wraps it."""
    while True:
        yield name, entries
        folders = {parts[0] for parts in entries if parts[1:]}
        loose = [file for parts, file in entries.items() if file and not parts[1:]]
        if len(folders) != 1 or any(file.is_notebook for file in loose):
            return
        (name,) = folders
        entries = {parts[1:]: file for parts, file in entries.items() if parts[1:]}


def _platform(levels: list[tuple[str, Entries]], layout: str | None) -> Platform | None:
    if layout == PLAIN:
        return None
    kinds = [PLATFORMS[layout]] if layout else list(PLATFORMS.values())
    candidates = [kind(*level) for level in levels for kind in kinds]
    found = next((each for each in candidates if each.is_recognised()), None)
    if found or not layout:
        return found
    for each in candidates:
        if any(map(each.attempts, each.tops)):
            return each
    raise CourseError(f"nothing in {levels[0][0]} is named as {kinds[0].title} does")


def _unwrapped(entries: Entries, zip_name: str) -> Entries:
    """Zipping a folder puts the whole class inside it. That is not one student."""
    tops = {parts[0] for parts in entries}
    inside = {parts[1:]: file for parts, file in entries.items() if parts[1:]}
    holders = {
        parts[0]
        for parts in inside
        if NOTEBOOK_SUFFIX.search(parts[-1]) or parts[-1].lower().endswith(".zip")
    }
    is_wrapped = len(tops) == 1 and (len(holders) > 1 or tops == {zip_name})
    return inside if is_wrapped else entries


def _plain_name(top: str, is_file: bool) -> str:
    student = normalize("NFC", top).encode(errors="replace").decode()
    if is_file:
        stem, is_notebook = NOTEBOOK_SUFFIX.subn("", student)
        student = stem if is_notebook else Path(student).stem
    return student.strip() or "unnamed"
