"""The lesson notebooks, and the cells in them that belong to exercises.

Such a cell has ``"enigma": {"exercise": <name>, "part": "task" | "answer" | "check"}`` in its
metadata.
"""

import json
from collections.abc import Iterator
from pathlib import Path

from ..checking.cells import Cell, Notebook
from ..checking.exercise import Exercise, Lesson
from ..exercises import EXERCISES
from ..files.resources import LESSON_FOLDER

_WORKED_COPY = "enigma_worked_copy"


def blank(lesson: Lesson) -> Notebook:
    """The lesson as a student gets it, with its outputs cleared."""
    notebook: Notebook = json.loads((LESSON_FOLDER / lesson.notebook).read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return notebook


def solved(lesson: Lesson) -> Notebook:
    """The lesson with every exercise's solution filled in."""
    notebook = blank(lesson)
    for cell, exercise, part in exercise_cells(notebook):
        if part == "answer":
            cell["source"] = exercise.solution
    notebook["metadata"][_WORKED_COPY] = True
    return notebook


def is_worked_copy(path: Path) -> bool:
    return f'"{_WORKED_COPY}"'.encode() in path.read_bytes()


def exercise_cells(notebook: Notebook) -> Iterator[tuple[Cell, Exercise, str]]:
    for cell in notebook["cells"]:
        about = cell["metadata"].get("enigma", {})
        if "exercise" in about:
            yield cell, EXERCISES[about["exercise"]], about["part"]
