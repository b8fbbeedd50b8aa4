"""One sheet that totals several assignments by student, from their mark sheets."""

import math
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...files.sheets import for_excel, number_in, read_sheet, written
from ..intake.names import spellings
from .absentees import NOTHING_HANDED_IN
from .results import GRADES

EXCUSED, MISSING, UNMARKED, NOT_SET = "excused", "not handed in", "unmarked", "not listed"


class _Mark(NamedTuple):
    points: float | None
    out_of: float
    shown: str


def term_sheet(results: Sequence[tuple[str, Path]]) -> bytes:
    """``results`` has each assignment's title and results folder.

    Excused work is left out of what a total is out of. Work that is unmarked leaves no total.
    """
    sheets = [_marks(folder) for _, folder in results]
    rows = (_row(name, marks, sheets) for name, marks in _by_student(sheets).items())
    header = ["student", *(title for title, _ in results), "total", "out_of", "percent", "notes"]
    return for_excel([header, *sorted(rows, key=lambda row: row[0].casefold())])


def _marks(folder: Path) -> dict[str, _Mark]:
    sheet = read_sheet(folder / GRADES)
    header, *rows = sheet.rows
    if not {"total", "out_of", "notes"} <= set(header.cells):
        raise sheet.error(header, "the columns total, out_of and notes are needed. Grade again")
    total, out_of, notes = map(header.cells.index, ("total", "out_of", "notes"))
    return {row[0]: _mark(row[total], row[out_of], row[notes]) for row in rows}


def _mark(total: str, out_of: str, notes: str) -> _Mark:
    points, worth = number_in(total), number_in(out_of) or 0
    if points is not None:
        return _Mark(points, worth, written(points))
    if "Excused." in notes:
        return _Mark(0, 0, EXCUSED)
    return _Mark(0, worth, MISSING) if NOTHING_HANDED_IN in notes else _Mark(None, worth, UNMARKED)


def _by_student(sheets: Sequence[dict[str, _Mark]]) -> dict[str, dict[int, _Mark]]:
    """A name that is spelt another way joins an earlier row, if no other could be meant."""
    students: dict[str, dict[int, _Mark]] = {}
    spelt: dict[str, set[str]] = defaultdict(set)
    for at, sheet in enumerate(sheets):
        for name, mark in sheet.items():
            alike = {other for key in spellings(name) for other in spelt[key] if other not in sheet}
            free = [other for other in alike if at not in students[other]]
            row = free[0] if len(free) == 1 and name not in students else name
            students.setdefault(row, {})[at] = mark
            for key in spellings(row):
                spelt[key].add(row)
    return students


def _row(name: str, found: dict[int, _Mark], sheets: Sequence[dict[str, _Mark]]) -> list[str]:
    worths = [max((mark.out_of for mark in sheet.values()), default=0) for sheet in sheets]
    marks = [found.get(at, _Mark(0, worth, NOT_SET)) for at, worth in enumerate(worths)]
    shown = [mark.shown for mark in marks]
    out_of = math.fsum(mark.out_of for mark in marks)
    total = None if UNMARKED in shown else math.fsum(mark.points or 0 for mark in marks)
    percent = 100 * total / out_of if total is not None and out_of else None
    notes = {
        UNMARKED: "No total until everything is marked.",
        MISSING: "Work that was not handed in counts as 0.",
        NOT_SET: "Where this name is not listed it counts as 0. Look for another spelling.",
    }
    said = " ".join(note for state, note in notes.items() if state in shown)
    return [name, *shown, written(total), written(out_of), written(percent), said]
