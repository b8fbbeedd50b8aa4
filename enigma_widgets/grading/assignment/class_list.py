"""Reads a class list: a table with headings, a course site's sheet, or names alone."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ...files.errors import FileFormatError, brief
from ...files.sheets import Row, Sheet, read_sheets
from ..intake.ambiguity import AmbiguousError, Reading
from ..intake.names import first_few, tidy, words_of
from . import headings
from .columns import Columns, Doubt, find_columns, kind_of
from .roster import MOST_STUDENTS, Student

_MOST_OTHER_ROWS = 100
_LONGEST_NAME = 200
_NOTHING = re.compile(r"[-–?]*|n/?a|none|null|unknown|tb[acd]|no e-?mail", re.IGNORECASE)
_BULLET = re.compile(r"^(?:\d{1,4}[.)]\s*(?=[^\W\d])|[-*•]\s+)")
_WITH_ADDRESS = re.compile(r"(.+?)[ -]+[<(]?([^\s<(]+@[^\s>)]+)[>)]?")


@dataclass(frozen=True)
class ClassList:
    """What was read, for the teacher to confirm."""

    students: list[Student]
    columns: dict[str, str]  # name, first, last, id, email or login -> its heading, or "column 2"
    left_out: list[str]  # the rows that are neither students nor headings
    encoding: str
    tab: str  # where a workbook has several
    has_headings: bool

    @property
    def names(self) -> list[str]:
        return [student.name for student in self.students]

    @property
    def doubtful_spellings(self) -> list[str]:
        """Names whose letters depend on an encoding that the file does not state."""
        if self.encoding.lower().startswith("utf"):
            return []
        return [name for name in self.names if not name.isascii()]


def read_class_list(
    path: Path,
    encoding: str | None = None,
    *,
    tab: str | None = None,
    top_is_student: bool | None = None,
) -> ClassList:
    """The keywords answer an AmbiguousError, whose readings give their values."""
    sheets = read_sheets(path, encoding)
    sheets = [sheet for sheet in sheets if sheet.tab == tab] or sheets
    return _in_sheet(_tab_to_read(sheets) if sheets[1:] else sheets[0], top_is_student)


def _tab_to_read(sheets: Sequence[Sheet]) -> Sheet:
    """A tab with headings is the list, where the others are notes."""
    lists = {}
    for sheet in sheets:
        with suppress(FileFormatError):
            lists[sheet.tab] = _in_sheet(sheet, top_is_student=True)
    lists = {tab: found for tab, found in lists.items() if found.has_headings} or lists
    if len(lists) < 2:
        return next((sheet for sheet in sheets if sheet.tab in lists), sheets[0])
    how = "save that tab as a CSV file, and give that"
    readings = [
        Reading(f"The tab {brief(tab)}", found.names, {"tab": tab}, how)
        for tab, found in lists.items()
    ]
    raise AmbiguousError(f"{sheets[0].name} has several tabs that could be the class.", readings)


def _in_sheet(sheet: Sheet, top_is_student: bool | None) -> ClassList:
    if not 0 < len(sheet.rows) <= MOST_STUDENTS + _MOST_OTHER_ROWS:
        raise _wrong_size(sheet, len(sheet.rows))
    try:
        return _read(sheet, top_is_student)
    except Doubt as doubt:
        possible = _both_ways(sheet)
        if len(possible) > 1:
            raise _ambiguity(sheet, doubt.row, possible) from None
    return possible.popitem()[1] if possible else _read(sheet, top_is_student=False)


def _both_ways(sheet: Sheet) -> dict[bool, ClassList]:
    """Without a way in which the file cannot be read at all."""
    possible = {}
    for top_is_student in (False, True):
        with suppress(FileFormatError):
            possible[top_is_student] = _read(sheet, top_is_student)
    return possible


def _wrong_size(sheet: Sheet, count: int) -> Exception:
    return sheet.error(None, f"it lists {count:,} students, and should list 1 to {MOST_STUDENTS:,}")


def _ambiguity(sheet: Sheet, row: Row, possible: dict[bool, ClassList]) -> AmbiguousError:
    ways = {
        False: (
            "As a title or headings",
            "delete that line, or make it headings such as name,email",
        ),
        True: ("As a student", "put headings such as name,email or first name,last name above it"),
    }
    readings = [
        Reading(words, possible[way].names, {"top_is_student": way}, how)
        for way, (words, how) in ways.items()
    ]
    question = f"{sheet.name}, line {row.line}: {brief(_text(row))} can be read in two ways."
    return AmbiguousError(question, readings)


def _text(row: Row) -> str:
    return tidy(", ".join(filter(None, row.cells)))


def _read(sheet: Sheet, top_is_student: bool | None) -> ClassList:
    columns = find_columns(sheet, top_is_student)
    students: dict[Student, Row] = {}
    for row in columns.body:
        if student := _student(row, columns):
            _check(sheet, row, student, columns)
            if students.setdefault(student, row) is not row:
                cause = (
                    f"{brief(student.name)} is listed twice. Add an id column to tell them apart"
                )
                raise sheet.error(row, cause)
    if not 0 < len(students) <= MOST_STUDENTS:
        raise _wrong_size(sheet, len(students))
    used = {row.line for row in (*students.values(), columns.header) if row}
    left_out = [_text(row) for row in sheet.rows if row.line not in used]
    return ClassList(
        list(students), columns.described, left_out, sheet.encoding, sheet.tab, bool(columns.header)
    )


def _student(row: Row, columns: Columns) -> Student | None:
    """None for a row that is nobody's."""
    if columns.header and row.cells == columns.header.cells:
        return None
    id_, email, login = (
        "" if _NOTHING.fullmatch(cell := columns.cell(row, part)) else cell
        for part in ("id", "email", "login")
    )
    id_ = re.sub(r"(?<=\d)[.,]0$", "", id_)  # as a spreadsheet may write a whole number
    name = _BULLET.sub("", columns.name(row))
    if found := _WITH_ADDRESS.fullmatch(name[:_LONGEST_NAME]):
        name, email = found[1].strip('" '), email or found[2]
    name = name or email or login or id_
    if headings.is_summary(name) and "@" not in email:
        return None
    return Student(name, id_, email or login) if words_of(name) else None


def _check(sheet: Sheet, row: Row, student: Student, columns: Columns) -> None:
    """A bare comma in a name moves every later cell one column along."""
    is_several = len(student.name) > _LONGEST_NAME or _WITH_ADDRESS.match(student.name)
    if is_several or any(
        "\n" in cell and sheet.separator in cell for cell in columns.name_cells(row)
    ):
        raise sheet.error(row, f"{brief(student.name)} is not one name. Give each a line")
    if columns.header and (moved := _moved_cells(row, student, columns, len(columns.header.cells))):
        cause = (
            f"{first_few([brief(each) for each in moved])} does not fit the headings. "
            'If it is a part of the name, put the whole name in quotes: "Surname, Forename"'
        )
        raise sheet.error(row, cause)


def _moved_cells(row: Row, student: Student, columns: Columns, width: int) -> Sequence[str]:
    email, id_ = columns.cell(row, "email"), columns.cell(row, "id")
    is_name = email.istitle() or email.isupper() or email.upper() == email.lower()
    if kind_of(email) == "text" and is_name and not _NOTHING.fullmatch(email):
        return [email]
    extra = [cell for cell in row.cells[width:] if cell]
    if student.id and not re.search(r"\d", id_):
        is_after_comma = row.raw[columns.at["id"]].startswith(" ")
        return [id_] if extra or (is_after_comma and columns.ids_are_numbers) else []
    after_name = 1 + max(columns.at.get(part, -1) for part in ("name", "first", "last"))
    is_in_place = after_name < width and kind_of(row[after_name]) != "text"
    is_in_place |= bool(student.id) and columns.at["id"] >= after_name
    is_in_place |= "@" in email and columns.at["email"] >= after_name
    return [] if columns.joined or is_in_place else extra
