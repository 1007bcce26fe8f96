"""A CSV file that belongs to someone else: read as saved, and changed only in part."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from unicodedata import normalize

from infex_lite.output.spreadsheet import as_csv

from .. import CourseError

DELIMITERS = ",;\t"
NUMBER = re.compile(r"[-+−–]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)")
IN_ENGLISH = "If its headings are in another language, they need to be in English"
SAVE_AS = 'save it as "CSV UTF-8"'


class NoTable(CourseError):
    """The file is not a sheet of the kind that was wanted."""


def as_number(value: float | None) -> str:
    return "" if value is None else f"{round(value, 6):g}"


def read_number(text: str) -> float | None:
    """With a decimal point or comma. Marks never run to thousands."""
    if not NUMBER.fullmatch(text):
        return None
    return float(re.sub("[−–]", "-", text).replace(",", "."))


def folded(heading: str) -> str:
    """The same however it was typed: in capitals, or in full-width signs."""
    return " ".join(normalize("NFKC", heading).replace("(", " (").lower().split())


@dataclass(frozen=True)
class Row:
    line: int  # where it starts, counted from 1
    last_line: int
    fields: list[str]


class Sheet:
    """A table, below any title rows.

    Attributes:
        headings: As they are written. `columns` has them folded.
        rows: Those below the headings that are not empty.
        records: The same, less the headings that came with a table pasted in.
    """

    def __init__(
        self, path: Path, data: bytes, is_heading: Callable[[list[str]], bool], of: str
    ):
        """`of` says which headings are wanted, in case they are not there."""
        self.path = path
        # Blackboard's tab-separated sheet is UTF-16. This reads the byte-order mark.
        self._encoding = json.detect_encoding(data)
        try:
            text = data.decode(self._encoding)
        except UnicodeDecodeError:
            raise NoTable(f"{path} is not UTF-8: {SAVE_AS}") from None
        self._lines = io.StringIO(text, newline="").readlines()
        for line, content in enumerate(self._lines, 1):
            for self.delimiter in DELIMITERS:
                self.headings = list(map(_bare, self._fields(content.rstrip("\r\n"))))
                self.columns = list(map(folded, self.headings))
                if is_heading(self.columns):
                    self.header = Row(line, line, self.headings)
                    self.rows = list(self._read_rows())
                    return
        raise NoTable(
            f"{path} has no header row with {of}. {IN_ENGLISH}. Otherwise {SAVE_AS}"
        )

    @property
    def records(self) -> list[Row]:
        return [r for r in self.rows if [*map(folded, r.fields)] != self.columns]

    def problem(self, line: int, message: str) -> CourseError:
        return CourseError(f"{self.path}, line {line}: {message}")

    def too_long(self, row: Row) -> CourseError:
        cure = f"Put quotation marks round a value that holds {self.delimiter!r}"
        return self.problem(row.line, f"there are more values than columns. {cure}")

    def with_rows(self, rows: Iterable[Iterable[str]]) -> bytes:
        text, more = "".join(self._lines), as_csv(rows, self.delimiter)
        gap = "\r\n" if more and not text.endswith(("\n", "\r")) else ""
        return (text + gap + more).encode(self._encoding, "replace")

    def with_cells(self, column: int, values: Mapping[int, str]) -> bytes:
        """The file with one cell changed in the rows that start on these lines."""
        lines = list(self._lines)
        for row in [self.header, *self.rows]:
            if row.line in values:
                span = slice(row.line - 1, row.last_line)
                whole = "".join(lines[span])
                record = whole.rstrip("\r\n")
                fields, value = self._fields(record), values[row.line]
                fields += [""] * (column + 1 - len(fields))
                is_quoted = fields[column].startswith('"') or self.delimiter in value
                fields[column] = f'"{value}"' if is_quoted else value
                changed = self.delimiter.join(fields) + whole[len(record) :]
                lines[span] = [changed] + [""] * (row.last_line - row.line)
        return "".join(lines).encode(self._encoding)

    def _fields(self, record: str) -> list[str]:
        """As they are written, quotation marks and all."""
        mark = self.delimiter
        return re.findall(rf'{mark}((?: *"(?:[^"]|"")*")?[^{mark}]*)', mark + record)

    def _read_rows(self) -> Iterator[Row]:
        above = self.header.line
        reader = csv.reader(
            self._lines[above:],
            delimiter=self.delimiter,
            skipinitialspace=True,
            strict=True,
        )
        line = above + 1
        try:
            for fields in reader:
                if any(stripped := [field.strip() for field in fields]):
                    yield Row(line, above + reader.line_num, stripped)
                line = above + 1 + reader.line_num
        except csv.Error as error:
            reason = f"a quotation mark is out of place ({error})"
            raise self.problem(line, reason) from None


def _bare(heading: str) -> str:
    return " ".join(heading.strip().strip('"').replace('""', '"').split())
