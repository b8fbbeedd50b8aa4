"""CSV files as spreadsheets and course sites save them, and as they need to get them back."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .errors import FileFormatError
from .text import SEPARATORS, read_bytes, text_and_encoding

MAX_BYTES = 20_000_000
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_LONGEST_CELL = 30_000  # Excel's own limit is a little more


@dataclass
class Row:
    line: int
    raw: list[str]  # each cell just as the file has it
    ending: str

    @property
    def cells(self) -> list[str]:
        return [_unquoted(cell) for cell in self.raw]

    def __getitem__(self, column: int) -> str:
        return _unquoted(self.raw[column]) if column < len(self.raw) else ""

    def __setitem__(self, column: int, text: str) -> None:
        self.raw += [""] * (column + 1 - len(self.raw))
        plain = re.fullmatch(r"[\w. ]*", text)
        self.raw[column] = text if plain else '"' + text.replace('"', '""') + '"'


@dataclass
class Sheet:
    """Writing it back changes only the cells that were set."""

    name: str
    all_rows: list[Row]
    separator: str
    encoding: str
    preamble: str

    @property
    def rows(self) -> list[Row]:
        """Those that hold something."""
        return [row for row in self.all_rows if any(row.cells)]

    def error(self, row: Row | None, cause: str) -> FileFormatError:
        return FileFormatError(self.name, row.line if row else None, cause)

    def encoded(self) -> bytes:
        lines = (self.separator.join(row.raw) + row.ending for row in self.all_rows)
        return (self.preamble + "".join(lines)).encode(self.encoding, errors="replace")


def read_sheet(path: Path) -> Sheet:
    text, encoding = text_and_encoding(read_bytes(path, MAX_BYTES), str(path))
    start = re.match(r'\ufeff*(?:"?sep=(.)"?[\r\n]+)?', text, re.IGNORECASE)
    assert start
    body = text[start.end() :]
    separator = start[1] or _separator(body)
    rows = _rows(body, separator, 2 if start[1] else 1)
    return Sheet(str(path), rows, separator, encoding, start[0])


def _separator(text: str) -> str:
    """The mark that most lines have, outside quotes."""
    lines = re.sub(r'"[^"]*"', "", text[:100_000]).splitlines()
    counts = {mark: sum(mark in line for line in lines) for mark in SEPARATORS}
    return max(SEPARATORS, key=counts.__getitem__) if any(counts.values()) else ","


def _rows(text: str, separator: str, line: int) -> list[Row]:
    mark = re.escape(separator)
    cell = re.compile(rf'( *"(?:[^"]|"")*+" *|[^{mark}\r\n]*)({mark}|\r{{0,2}}\n|\r|\Z)')
    rows: list[Row] = []
    raw: list[str] = []
    for content, ending in cell.findall(text):
        raw.append(content)
        if ending != separator:
            rows.append(Row(line, raw, ending))
            line, raw = line + 1 + sum(each.count("\n") for each in raw), []
    return rows


def _unquoted(cell: str) -> str:
    text = cell.strip()
    if len(text) > 1 and text[0] == text[-1] == '"':
        text = text[1:-1].replace('""', '"').strip()
    return text[1:] if text[:1] == "'" and text[1:].startswith(_FORMULA_STARTS) else text


def heading(cell: str) -> str:
    """A column's name without its case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", cell).casefold()


def number_in(cell: str) -> float | None:
    """A mark, with a decimal point or a decimal comma."""
    return float(cell.replace(",", ".")) if re.fullmatch(r"\d{1,9}([.,]\d+)?", cell) else None


def written(mark: float | None) -> str:
    return "" if mark is None else f"{mark:.2f}".rstrip("0").rstrip(".")


def for_excel(rows: Iterable[Sequence[str]]) -> bytes:
    """With the mark by which Excel knows UTF-8, and no cell that it would run as a formula."""
    text = io.StringIO()
    csv.writer(text).writerows([_as_text(cell) for cell in row] for row in rows)
    return text.getvalue().encode("utf-8-sig", errors="replace")


def _as_text(cell: str) -> str:
    cell = re.sub(r"[\x00-\x1f\x7f]", " ", cell[:_LONGEST_CELL]).strip()
    # Where Excel splits cells at semicolons, a formula could start after one.
    cell = re.sub(r";(?=[ \"]*[=+\-@])", ";'", cell)
    return f"'{cell}" if cell.startswith(_FORMULA_STARTS) else cell
