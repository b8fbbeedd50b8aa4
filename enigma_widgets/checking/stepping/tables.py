"""A recording as the tables that a teacher draws: a row for each pass of a loop."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from .snapshots import OpenFile, text_of
from .steps import Step

_CELL_ROOM = 48
_MOST_COLUMNS = 8


class Row(NamedTuple):
    label: str
    steps: Sequence[Step]


class Table(NamedTuple):
    title: str
    corner: str  # the heading over the rows' labels
    rows: list[Row]

    @property
    def columns(self) -> list[tuple[str, str]]:
        """Each one's kind and heading, in the order in which the code comes to them."""
        found: list[tuple[str, str]] = []
        for step in (step for row in self.rows if row.label != "before" for step in row.steps):
            found += [
                ("variable", name)
                for name in step.changed
                if not isinstance(step.values[name], OpenFile)
            ]
            found += [("test", step.statement.subject)] * _is_test(step)
            found += [("printed", "printed")] * bool(step.printed)
        return list(dict.fromkeys(found))[:_MOST_COLUMNS]


def _is_test(step: Step) -> bool:
    return step.statement.kind == "if" and step.went_in is not None


def cell_of(row: Row, column: tuple[str, str]) -> tuple[str, bool, int]:
    """Its text, whether that is new in this row, and the number of the step that settles it."""
    kind, heading = column
    first, last = row.steps[0], row.steps[-1]
    if kind == "variable":
        text = text_of(last.values[heading], _CELL_ROOM) if heading in last.values else ""
        changes = [s for s in row.steps if heading in s.changed and row.label != "before"]
        return text, bool(changes), (changes or [first])[-1].number
    if row.label == "before":
        return "", False, first.number
    if kind == "test":
        tests = [s for s in row.steps if _is_test(s) and s.statement.subject == heading]
        return str(tests[-1].went_in) if tests else "", False, (tests or [first])[-1].number
    printed = "".join(step.printed for step in row.steps).strip()
    return printed[:_CELL_ROOM] + "…" * (len(printed) > _CELL_ROOM), False, last.number


def loop_tables(steps: Iterable[Step]) -> dict[int, Table]:
    """By the run of each outermost loop. The second pass inside its third is row 3.2."""
    runs: dict[int, list[Step]] = {}
    befores: dict[int, list[Row]] = {}
    latest: dict[int, Step] = {}
    for step in steps:
        if step.passes:
            run, earlier = step.passes[0].run, latest.get(step.call.number)
            is_start = run == step.number and earlier is not None
            befores.setdefault(run, [Row("before", [earlier])] if earlier and is_start else [])
            runs.setdefault(run, []).append(step)
        latest[step.call.number] = step
    return {run: _loop_table(own, befores[run]) for run, own in runs.items()}


def _loop_table(steps: Sequence[Step], before: list[Row]) -> Table:
    table = Table(f"The loop on line {steps[0].passes[0].loop.line}", "Pass", _rows(steps))
    telling = [row for row in before if any(cell_of(row, each)[0] for each in table.columns)]
    return table._replace(rows=telling + table.rows)


def _rows(steps: Sequence[Step]) -> list[Row]:
    rows: list[Row] = []
    for label, group in groupby(steps, lambda s: ".".join(str(each.number) for each in s.passes)):
        own = list(group)
        is_idle = not any(s.changed or s.printed or _is_test(s) for s in own)
        if rows and label.startswith(f"{rows[-1].label}.") and label.endswith(".1"):
            rows[-1] = Row(label, [*rows[-1].steps, *own])  # what led up to an inner loop
        elif rows and is_idle and rows[-1].label.startswith(f"{label}."):
            rows[-1] = Row(rows[-1].label, [*rows[-1].steps, *own])  # an inner loop's end
        else:
            rows.append(Row(label, own))
    return rows


def main_table(steps: Sequence[Step]) -> Table:
    """The longest loop of the outermost function, or else a row for each of its lines."""
    outer = [step for step in steps if step.call.depth == 0]
    last_call = [step for step in outer if step.call is outer[-1].call]
    loops = loop_tables(last_call) or loop_tables(steps)
    if loops:
        return max(loops.values(), key=lambda table: len(table.rows))
    rows = [Row("start" if s.is_entry else str(s.line), [s]) for s in last_call if s.line]
    return Table("Line by line", "Line", rows)
