"""Fills in a teacher's own Canvas or Moodle sheet, and leaves the rest of it as it is."""

import re
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from ...files.errors import brief
from ...files.sheets import Row, heading, number_in, read_sheet, written
from ..assignment.roster import site_number
from ..assignment.settings import Assignment
from ..intake.names import spellings
from ..marks.records import Record

_NEITHER = (
    "this is neither Canvas's gradebook (its columns start Student, ID) nor Moodle's grading "
    "worksheet (Identifier, Full name). Give the file as you downloaded it"
)


class Gradebook:
    """Reading it checks it, so that a wrong file is refused before any grading."""

    def __init__(self, path: Path, assignment: Assignment, column: str | None = None) -> None:
        self.sheet = read_sheet(path)
        self._out_of = assignment.out_of
        self._remarks: list[str] = []
        self._most: dict[int, str] = {}  # what each line's mark is out of, as the sheet writes it
        rows = self.sheet.rows
        header = next((row for row in rows[:10] if sum(map(bool, row.cells)) > 2), None)
        if header is None:
            raise self.sheet.error(None, _NEITHER)
        self._header, body = header, [row for row in rows if row.line > header.line]
        self._headings = [heading(cell) for cell in header.cells]
        if "id" in self._headings[1:3]:
            self._read_canvas(body, column, assignment.title)
        elif participants := [row for row in body if re.fullmatch(r"\D+ \d+", row[0])]:
            self._read_moodle(participants, column)
        else:
            raise self.sheet.error(header, _NEITHER)
        for row, _, _ in self._students:
            if (most := self._most.get(row.line)) and number_in(most) is None:
                cause = f"the marks would be out of {brief(most)}, which is not a plain number"
                raise self.sheet.error(row, cause)

    def _read_canvas(self, body: list[Row], asked: str | None, title: str) -> None:
        ids = self._headings.index("id")
        self._students = [
            (row, ", ".join(row.cells[:ids]), site_number(row[ids])) for row in body if row[ids]
        ]
        possible = next((row for row in body if heading(row[0]) == "pointspossible"), None)
        found = self._named(asked or title)
        if found is None and asked:
            raise self._no_column(asked)
        self._column = self._added(title, body, possible) if found is None else found
        self._most = {row.line: possible[self._column] for row in body if possible}

    def _named(self, title: str) -> int | None:
        cells = self._header.cells
        found = [at for at, cell in enumerate(cells) if _is_called(cell, title)]
        if found[1:]:
            choices = " and ".join(brief(cells[at]) for at in found)
            cause = f"the marks could go in {choices}. Name one in full with --column"
            raise self.sheet.error(self._header, cause)
        return found[0] if found else None

    def _no_column(self, asked: str) -> Exception:
        columns = ", ".join(self._header.cells)[:500]
        return self.sheet.error(self._header, f"no column is called {brief(asked)}: {columns}")

    def _added(self, title: str, body: list[Row], possible: Row | None) -> int:
        column = len(self._header.raw)
        self._header[column] = title
        for row in body:
            row[column] = written(self._out_of) if row is possible else ""
        self._remarks.append(
            f"The gradebook had no column called {brief(title)}, so one was added. "
            "To fill in another, name it with --column."
        )
        return column

    def _read_moodle(self, body: list[Row], asked: str | None) -> None:
        """Its headings are translated, so the grade is found as the column before the maximum."""
        self._students = [(row, row[1], site_number(row[0])) for row in body]
        same = [at for at in range(3, len(self._headings)) if _is_maximum(body, at)]
        found = self._named(asked or "Grade")
        if found is None and asked:
            raise self._no_column(asked)
        if found is None and not same:
            raise self.sheet.error(
                self._header, "the grade column is unclear. Name it with --column"
            )
        self._column = same[-1] - 1 if found is None else found
        if self._headings[self._column + 1 :][:1] == ["scale"]:
            raise self.sheet.error(self._header, "this is graded on a scale. Set it to use points")
        self._most = {row.line: row[self._column + 1] or "nothing" for row in body}

    def fill_in(self, records: Sequence[Record]) -> list[str]:
        """Returns what the teacher should know, such as who could not be matched."""
        by_line: dict[int, list[Record]] = defaultdict(list)
        index = self._index()
        for record in records:
            if (row := _row_for(record, index)) is not None:
                by_line[row.line].append(record)
            elif record.page:
                self._remarks.append(f"{record.label} is not matched in the gradebook.")
        for row, name, _ in self._students:
            self._fill_row(row, name, by_line[row.line])
        scales = {n for most in self._most.values() if (n := number_in(most))} - {self._out_of}
        self._remarks += [f"The gradebook's marks are scaled to be out of {n:g}." for n in scales]
        return self._remarks

    def _index(self) -> dict[str, list[Row]]:
        index: dict[str, list[Row]] = defaultdict(list)
        others = [at for at, name in enumerate(self._headings) if re.search("^sis|mail|idn", name)]
        for row, name, number in self._students:
            aliases = [name, *(row[at].partition("@")[0] for at in others)]
            for key in {f"#{number}", number, *(key for a in aliases for key in spellings(a))}:
                index[key].append(row)
        return index

    def _fill_row(self, row: Row, name: str, records: list[Record]) -> None:
        if len(records) != 1 or records[0].total is None:
            why = "no mark" if records else "no submission matched"
            why = "several submissions matched" if records[1:] else why
            self._remarks.append(f"Gradebook row left as it was, with {why}: {name}.")
            return
        most = self._most.get(row.line, "")
        scale = (number_in(most) or self._out_of) / self._out_of if self._out_of else 0
        mark = written(records[0].total * scale)
        row[self._column] = mark.replace(".", ",") if "," in most else mark
        if "status" in self._headings:
            status = row[self._headings.index("status")]
            records[0].notes += [f"Late, by Moodle's record: {status}."] * status.count(" late")


def _is_called(cell: str, title: str) -> bool:
    """With or without the number that Canvas adds in brackets. Week 1.1 is not Week 11."""
    names = (cell, re.sub(r"\W+\d+[^\w\s]$", "", cell))
    numbers = re.findall(r"\d+", title)
    return any(heading(n) == heading(title) and re.findall(r"\d+", n) == numbers for n in names)


def _is_maximum(body: list[Row], column: int) -> bool:
    values = {row[column] for row in body}
    return len(values) == 1 and bool(re.fullmatch(r"\d+([.,]\d+)?", values.pop()))


def _row_for(record: Record, index: dict[str, list[Row]]) -> Row | None:
    """By the site's own number where there is one, and otherwise by a name that only one has."""
    if record.number:
        choices = [{f"#{record.number}"}]
    else:
        student = record.student
        choices = [spellings(record.name), *([student.keys] if student else [])]
    for keys in choices:
        rows = {row.line: row for key in keys for row in index.get(key, ())}
        if len(rows) == 1:
            return rows.popitem()[1]
    return None
