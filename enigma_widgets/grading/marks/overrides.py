"""The marks that a teacher has set by hand, which outlast every run of the grader."""

from collections import defaultdict
from typing import NamedTuple

from ...files.errors import brief
from ...files.sheets import Row, Sheet, for_excel, heading, number_in, read_sheet, written
from ..assignment.settings import Assignment
from ..intake.names import tidy
from .records import Record, add_up

FILENAME = "overrides.csv"
COLUMNS = ("student", "exercise", "points", "reason")
BLANK = for_excel([COLUMNS])
TOTAL = "total"


class Override(NamedTuple):
    points: float
    reason: str
    line: int


def _end_of_reason(header: Row) -> int | None:
    """A reason may hold bare commas, but a further column is the teacher's own, and private."""
    return next((at for at, cell in enumerate(header.cells) if cell and at >= len(COLUMNS)), None)


class Overrides:
    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment
        self._by_student: dict[str, dict[str, Override]] = defaultdict(dict)
        self._used: set[str] = set()
        if (path := assignment.folder / FILENAME).exists():
            self._read(read_sheet(path))

    def _read(self, sheet: Sheet) -> None:
        rows = sheet.rows
        if rows and tuple(map(heading, rows[0].cells[:3])) != COLUMNS[:3]:
            raise sheet.error(rows[0], f"the first line must be {','.join(COLUMNS)}")
        for row in rows[1:]:
            name, points = self._exercise_and_points(sheet, row)
            reason = ", ".join(filter(None, row.cells[3 : _end_of_reason(rows[0])]))
            self._by_student[tidy(row[0]).casefold()][name] = Override(points, reason, row.line)

    def _exercise_and_points(self, sheet: Sheet, row: Row) -> tuple[str, float]:
        worth = {**self._assignment.points, TOTAL: self._assignment.out_of}
        name = next((name for name in worth if name.casefold() == row[1].casefold()), None)
        if name is None:
            raise sheet.error(row, f"{brief(row[1])} is not one of {', '.join(worth)}")
        points = number_in(row[2])
        if points is None or points > worth[name]:
            cause = f"{brief(row[2])} is not a mark for {name}. Give 0 to {written(worth[name])}"
            raise sheet.error(row, cause)
        if row[3].isdigit():
            raise sheet.error(row, f"write {row[2]}.{row[3]} with a point, or a reason in words")
        return name, points

    def apply(self, record: Record) -> dict[str, Override]:
        """Changes the record, and returns the overrides that did so."""
        key = tidy(record.label).casefold()
        found = self._by_student.get(key, {})
        self._used.add(key)
        for name, override in sorted(found.items(), key=lambda pair: pair[0] == TOTAL):
            before = record.total if name == TOTAL else record.points.get(name)
            if name == TOTAL:
                record.total = override.points
            else:
                record.points[name] = override.points
                add_up(record, self._assignment)
            change = f"from {written(before) or 'no mark'} to {written(override.points)}"
            record.notes.append(f"Override: {name} {change}. {override.reason}".strip())
        return found

    @property
    def unused(self) -> list[str]:
        return [
            f"{FILENAME}, line {override.line}: no student is called {brief(student)}. "
            "Write the name as grades.csv has it."
            for student, found in self._by_student.items()
            for override in found.values()
            if student not in self._used
        ]
