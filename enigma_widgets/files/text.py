"""Reads small text files the way that editors and spreadsheets really save them."""

import codecs
import errno
import os
import re
from pathlib import Path
from typing import NamedTuple

from .errors import FileFormatError, InputError, brief

MAX_BYTES = 1_000_000
SEPARATORS = ";,\t"  # semicolon first: where it separates cells, a comma is a decimal point

FilePath = str | os.PathLike[str]

# UTF-32 comes first because its little-endian mark begins with UTF-16's.
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0e-\x1f]")
_NOT_TEXT = "this is not a plain text file. Save it as text or CSV"


class Line(NamedTuple):
    """A line that holds something, with its number as an editor shows it."""

    number: int
    text: str

    @property
    def separator(self) -> str | None:
        """What stands between this line's cells; None for spaces."""
        unpadded = self.text.rstrip(SEPARATORS + " ")
        return next((mark for mark in SEPARATORS if mark in unpadded), None)

    @property
    def cells(self) -> list[str]:
        """The line's short values, without the quotes and padding that spreadsheets add."""
        unquoted = self.text.replace('"', " ").rstrip(SEPARATORS + " ")
        return [cell.strip() for cell in unquoted.split(self.separator)]


def read_bytes(path: FilePath, limit: int = MAX_BYTES) -> bytes:
    """A file's bytes. A file past the limit is refused without being read to its end."""
    if not isinstance(path, str | os.PathLike):
        raise InputError(f"{brief(path)} is not a file name. Give its name in quotes.")
    file = Path(path)
    if file.is_dir():
        raise FileFormatError(str(path), None, "this is a folder. Name one of the files in it")
    if not file.is_file():
        where = "" if file.is_absolute() else f" (looking from {Path.cwd()})"
        raise FileNotFoundError(errno.ENOENT, f"There is no such file{where}", str(path))
    with file.open("rb") as stream:
        data = stream.read(limit + 1)
    if len(data) > limit:
        cause = f"the file is over the limit of {limit / 1e6:g} MB. Is it the right one?"
        raise FileFormatError(str(path), None, cause)
    return data


def decode(data: bytes, filename: str) -> str:
    """The text in a file's bytes, with every kind of line ending turned into a newline."""
    text, _ = text_and_encoding(data, filename)
    return re.sub(r"\r{0,2}\n|\r", "\n", text.lstrip("\ufeff"))


def text_and_encoding(data: bytes, filename: str) -> tuple[str, str]:
    """The text with its own line endings, and the encoding in which to write it back."""
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding).rstrip("\x1a")  # old Windows tools end with Ctrl-Z
        except UnicodeDecodeError:
            continue
        if not _CONTROL_CHARACTER.search(text):
            return text, encoding
    raise FileFormatError(filename, None, _NOT_TEXT)


def _likely_encodings(data: bytes) -> list[str]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return [encoding]
    # UTF-16 with no mark: digits and commas leave every second byte zero.
    if data[1::2].count(0) > len(data) / 4:
        return ["utf-16-le"]
    if data[0::2].count(0) > len(data) / 4:
        return ["utf-16-be"]
    return ["utf-8", "cp1252"]


def content_lines(text: str) -> list[Line]:
    """The lines that hold more than spaces and separators."""
    numbered = enumerate(text.split("\n"), start=1)
    return [Line(number, line) for number, line in numbered if re.search(r'[^\s,;"]', line)]
