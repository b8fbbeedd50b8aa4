"""The class list, and the token that ties each student to their own version of the exercises."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...exercises import personal
from ...files.errors import InputError, brief
from ...files.sheets import Row, Sheet, for_excel, heading, read_sheet
from ..intake.names import file_stem, spellings, tidy
from .settings import Assignment

FILENAME = "tokens.csv"
MOST_STUDENTS = 5000
TOKEN = re.compile(r"enigma-[0-9a-f]{4}-[0-9a-f]{4}-[0-9a-f]{4}")

_HEADINGS = {
    "name": ("name", "fullname", "studentname", "student", "sortablename", "pupil"),
    "first": ("firstname", "first", "givenname", "forename"),
    "last": ("lastname", "last", "surname", "familyname"),
    "id": ("id", "identifier", "studentid", "idnumber", "sid", "studentnumber", "userid"),
    "login": ("username", "login", "sisloginid"),
    "email": ("email", "emailaddress", "mail"),
}
_NAMING = (*_HEADINGS["name"], *_HEADINGS["first"], *_HEADINGS["last"])  # may be plural
_NOT_STUDENTS = ("pointspossible", "studenttest", "teststudent")  # rows that Canvas adds


class Student(NamedTuple):
    name: str
    id: str = ""
    email: str = ""  # or a login
    token: str = ""
    handout: str = ""  # the name of their folder

    @property
    def keys(self) -> set[str]:
        """What a submission of theirs may be called."""
        return {
            key for text in (self.name, self.id, self.email, self.email.partition("@")[0])
            for key in spellings(text)
        }  # fmt: skip


def site_number(text: str) -> str:
    """The number by which Canvas or Moodle knows a student: 12, from "Participant 12"."""
    found = re.fullmatch(r"\D*(\d+)(?:[.,]0+)?", text)  # a spreadsheet may add the .0
    return found[1] if found else ""


def read_class_list(path: Path) -> list[Student]:
    """A list of names, a table with headings, or a Canvas or Moodle sheet."""
    sheet = read_sheet(path)
    students: dict[tuple[str, ...], Student] = {}
    for row, student in _students(sheet):
        if heading(student.name) in ("", *_NOT_STUDENTS):
            continue
        if students.setdefault(student, student) is not student:
            cause = f"{brief(student.name)} is listed twice. Add an id column to tell them apart"
            raise sheet.error(row, cause)
    if not 0 < len(students) <= MOST_STUDENTS:
        cause = f"it lists {len(students):,} students, and should list 1 to {MOST_STUDENTS:,}"
        raise sheet.error(None, cause)
    return list(students.values())


def _students(sheet: Sheet) -> Iterator[tuple[Row, Student]]:
    rows = sheet.rows
    found = [(at, _columns(row)) for at, row in enumerate(rows[:10])]
    start, columns = max(found, key=lambda pair: len(pair[1]), default=(0, {}))
    if not columns.keys() & {"name", "first"} and _is_worksheet(rows[start + 1 :]):
        columns = {**columns, "id": 0, "name": 1}
    if not columns:
        yield from _bare_names(sheet)
        return
    for row in rows[start + 1 :]:
        cell = defaultdict(str, {part: tidy(row[column]) for part, column in columns.items()})
        address = cell["email"] or cell["login"]
        name = cell["name"] or f"{cell['first']} {cell['last']}".strip() or address or cell["id"]
        if name:
            yield row, Student(name, cell["id"], address)


def _columns(row: Row) -> dict[str, int]:
    names = [heading(cell) for cell in row.cells]
    if "".join(names) == "sid":  # alone on a line, it is somebody's name
        return {}
    names = [
        name.removesuffix("s") if name.removesuffix("s") in _NAMING else name for name in names
    ]
    firsts = {
        part: [names.index(n) for n in known if n in names] for part, known in _HEADINGS.items()
    }
    return {part: places[0] for part, places in firsts.items() if places}


def _is_worksheet(body: Sequence[Row]) -> bool:
    """Moodle's, whose headings are translated: "Participant 12" in some language, then a name."""
    return bool(body) and all(re.fullmatch(r"\D+ \d+", row[0]) and row[1] for row in body)


def _bare_names(sheet: Sheet) -> Iterator[tuple[Row, Student]]:
    for row in sheet.rows:
        cells = [tidy(cell) for cell in row.cells if cell]
        if len(cells) > 2 or any(re.search(r"[\d@]", cell) for cell in cells[1:]):
            raise sheet.error(row, "this has several columns. Head them name, id and email")
        yield row, Student(", ".join(cells))


def with_tokens(
    assignment: Assignment, known: Sequence[Student], listed: Iterable[Student]
) -> list[Student]:
    """Adds the new students. Nobody's token changes, and no two share a personal answer."""
    students, identities = list(known), {_identity(student) for student in known}
    folders = {student.handout.casefold() for student in known}
    taken = {answer for student in known for answer in _answers(assignment, student.token)}
    for student in listed:
        if _identity(student) not in identities:
            token = next(
                t for t in _tokens(assignment, student) if not taken & _answers(assignment, t)
            )
            taken |= _answers(assignment, token)
            students.append(student._replace(token=token, handout=file_stem(student.name, folders)))
        if len(students) > MOST_STUDENTS:
            raise InputError(f"An assignment can have up to {MOST_STUDENTS:,} students.")
    return students


def _identity(student: Student) -> tuple[str, ...]:
    return student.name, student.id or student.email


def _tokens(assignment: Assignment, student: Student) -> Iterator[str]:
    for attempt in count():
        digits = assignment.secret("token", *_identity(student), str(attempt))
        yield f"enigma-{digits[:4]}-{digits[4:8]}-{digits[8:12]}"


def _answers(assignment: Assignment, token: str) -> set[object]:
    return set(personal.answers_of(assignment.secret("personal", token)))


def tokens_file(students: Iterable[Student]) -> bytes:
    return for_excel([Student._fields, *students])


def load(assignment: Assignment) -> list[Student]:
    path = assignment.folder / FILENAME
    if not path.exists():
        return []
    sheet = read_sheet(path)
    students = [Student(*(row[at] for at in range(len(Student._fields)))) for row in sheet.rows[1:]]
    for row, student in zip(sheet.rows[1:], students, strict=True):
        if not (TOKEN.fullmatch(student.token) and re.fullmatch(r"[\w-]+", student.handout)):
            raise sheet.error(row, f"the columns must stay {', '.join(Student._fields)}")
    return students


class Roster:
    def __init__(self, students: Sequence[Student]) -> None:
        self.students = students
        self.by_token = {student.token: student for student in students}
        self._by_key: dict[str, set[Student]] = defaultdict(set)
        for student in students:
            for key in student.keys:
                self._by_key[key].add(student)

    def named(self, name: str, number: str = "") -> set[Student]:
        """Who a submission may be from, going by its name and its course site's number."""
        alike = {s for key in spellings(name) for s in self._by_key.get(key, ())}
        exact = {s for s in alike if number and site_number(s.id) == number}
        if not alike and number:  # a Canvas name loses some of its letters
            return {student for student in self.students if site_number(student.id) == number}
        return exact or {s for s in alike if name in (s.name, s.handout)} or alike
