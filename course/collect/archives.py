"""The files in a folder or a zip. Nothing is unpacked to disk."""

import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import IO

from .. import CourseError

LARGEST_FILE = 50 * 10**6  # bytes
CLUTTER = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "site-packages"}
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError)
NAMED_IN_UTF8 = 0x800
# Browsers add .json or .txt to a notebook's name.
NOTEBOOK_SUFFIX = re.compile(r"\.ipynb[^/]*$", re.IGNORECASE)
EXPORT_SUFFIX = re.compile(r"\.(pdf|html?|zip|png|py)$", re.IGNORECASE)


class Unreadable(Exception):
    """The message completes a sentence that starts with the file's name."""


@dataclass(frozen=True)
class File:
    name: str  # its path in the download
    open: Callable[[], IO[bytes]]
    own_name: str  # as the student called it, without folders or a platform's prefix
    is_link: bool = False
    is_message: bool = False  # typed into the platform, not uploaded

    @property
    def is_notebook(self) -> bool:
        name = self.own_name
        return bool(NOTEBOOK_SUFFIX.search(name)) and not EXPORT_SUFFIX.search(name)

    def read(self, limit: int = LARGEST_FILE) -> bytes:
        try:
            with self.open() as stream:
                data = stream.read(limit + 1)
        except (OSError, *ZIP_ERRORS) as error:
            raise Unreadable(f"cannot be opened: {error}") from error
        if len(data) > limit:
            raise Unreadable(f"is larger than {limit // 10**6} MB")
        return data


Entries = dict[tuple[str, ...], File | None]  # None stands for a folder


@contextmanager
def open_entries(path: Path) -> Iterator[Entries]:
    if path.is_dir():
        yield dict(_folder_entries(path))
        return
    try:
        archive = zipfile.ZipFile(path)
    except FileNotFoundError:
        raise CourseError(f"{path} does not exist") from None
    except zipfile.BadZipFile:
        raise CourseError(f"{path} is neither a folder nor a whole zip") from None
    with archive:
        yield dict(_zip_entries(archive))


def unpacked(files: list[File], depth: int = 2) -> tuple[list[File], list[str]]:
    """The files, with a student's own zips opened, and why any would not open."""
    found, problems = [], []
    for file in files:
        if not (depth and file.own_name.lower().endswith(".zip")):
            found.append(file)
            continue
        try:
            archive = zipfile.ZipFile(io.BytesIO(file.read()))
        except Unreadable as reason:
            problems.append(f"{file.name} {reason}.")
        except (ValueError, *ZIP_ERRORS):
            problems.append(f"{file.name} is not a whole zip.")
        else:
            members = _zip_entries(archive, f"{file.name}/")
            inner, failed = unpacked([each for _, each in members if each], depth - 1)
            found += [replace(each, is_link=file.is_link) for each in inner]
            problems += failed
    return found, problems


def as_utf8(name: str) -> str:
    """macOS writes names into a zip as UTF-8 without saying so."""
    with suppress(UnicodeError):
        return name.encode("cp437").decode()
    return name


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name in CLUTTER


def _folder_entries(folder: Path) -> Iterator[tuple[tuple[str, ...], File | None]]:
    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, files in os.walk(folder, onerror=refuse):
        above = Path(parent).relative_to(folder).parts
        folders[:] = [name for name in folders if not _is_clutter(name)]
        for name in folders:
            yield (*above, name), None
        for name in files:
            if not _is_clutter(name):
                path, parts = Path(parent, name), (*above, name)
                opener = partial(_open_file, path)
                yield parts, File("/".join(parts), opener, parts[-1], path.is_symlink())


def _open_file(path: Path) -> IO[bytes]:
    if not path.is_file():
        raise Unreadable("is not an ordinary file")
    return path.open("rb")


def _zip_entries(
    archive: zipfile.ZipFile, prefix: str = ""
) -> Iterator[tuple[tuple[str, ...], File | None]]:
    for member in archive.infolist():
        name = member.filename
        name = name if member.flag_bits & NAMED_IN_UTF8 else as_utf8(name)
        named = re.split(r"[/\\]", name)
        parts = tuple(part for part in named if part not in ("", ".", ".."))
        # A folder that holds only clutter, such as a bare clone, is still someone's.
        if kept := tuple(takewhile(lambda part: not _is_clutter(part), parts)):
            opener = partial(archive.open, member)
            file = File(prefix + "/".join(parts), opener, parts[-1])
            yield kept, file if named[-1] and kept == parts else None
