"""What the grader asks of a worker, and the limits that it works within."""

from typing import Any, NamedTuple

MAX_MEMORY = 1_000_000_000
MAX_FILE_SIZE = 10_000_000
MAX_MESSAGE = 4_000_000  # bytes of results for one exercise


class Cell(NamedTuple):
    """A notebook's cell, or the whole of a Python file."""

    label: str  # "cell 4", or "machine.py"
    text: str
    is_code: bool = True


class Task(NamedTuple):
    """An exercise without its right results."""

    name: str
    arity: int | None  # None if the answer is a value
    calls: tuple[tuple[Any, ...], ...]
    files: dict[str, str]
    driver: str  # source that defines ``hook``, or nothing
    barred: frozenset[str]  # the kit's own functions that would do this exercise
    seconds: float


class Job(NamedTuple):
    cells: tuple[Cell, ...] = ()
    is_notebook: bool = False
    modules: tuple[tuple[str, str], ...] = ()  # the student's other Python files: name and text
    tasks: tuple[Task, ...] = ()
    helpers: tuple[tuple[str, str], ...] = ()  # ours, to lend: name and source
    insist: bool = False  # whether our helpers replace the student's own
    skipped: frozenset[int] = frozenset()  # statements that an earlier worker died of
    definitions_only: bool = False
