"""Lays out the course in a student's folder. No work that is there is ever replaced."""

import json
from collections.abc import Sequence
from pathlib import Path

from ..checking.cells import encoded
from ..checking.exercise import Lesson
from ..drawing import formatters
from ..drawing.notice import Notice
from ..exercises import LESSONS, MACHINE, course_exercise
from ..files.course_files import data_files, machine_file
from ..files.errors import InputError
from ..files.writing import is_vacant, lay_out, unused_name
from . import notebooks
from .saved_answers import copy_answers

_DISK_BLOCK = 4096


def prepare(
    *, machine: bool = False, answers: Sequence[str] = (), into: str = "machine.py"
) -> Notice:
    """Lays out any missing data files in the working folder; a lesson's first cell calls it.

    With ``machine=True`` it also starts a machine.py, if there is none. ``answers`` names
    exercises: your last passing answers to them are added to the file ``into``, with their helpers.
    """
    if not isinstance(answers, list | tuple):
        raise InputError('List the exercises in square brackets: answers=["guessToIndex"].')
    if not isinstance(into, str) or not into.endswith(".py") or Path(into).name != into:
        raise InputError('Name a Python file in this folder: into="machine.py".')
    exercises = [course_exercise(name) for name in dict.fromkeys(map(str, answers))]
    formatters.register()
    starter = {"machine.py": machine_file()} if machine else {}
    lay_out(Path.cwd(), data_files() | starter)
    if exercises:
        return copy_answers(exercises, Path.cwd() / into)
    return Notice("passed", "Ready. The files that this lesson needs are in its folder.")


def copy_course(folder: Path) -> list[str]:
    """Copies the lessons, outputs cleared, and their data. Returns the names of the new files."""
    lessons = {each.notebook: encoded(notebooks.blank(each)) for each in LESSONS}
    _set_aside_cut_off_lessons(folder)
    return lay_out(folder, lessons | data_files())


def copy_solutions(folder: Path) -> list[str]:
    """The same, with every exercise and machine.py filled in."""
    lessons = {each.notebook: encoded(notebooks.solved(each)) for each in LESSONS}
    machine = {"machine.py": machine_file(*(exercise.solution for exercise in MACHINE))}
    _set_aside_cut_off_lessons(folder)
    if _holds_other_lessons(folder):
        raise InputError(
            f"{folder} already holds the lessons, and they are never overwritten. "
            "Give the worked copy a folder of its own."
        )
    return lay_out(folder, lessons | machine | data_files())


def _holds_other_lessons(folder: Path) -> bool:
    paths = (folder / lesson.notebook for lesson in LESSONS)
    files = (path for path in paths if path.is_file() and not is_vacant(path))
    return not all(map(notebooks.is_worked_copy, files))


def _set_aside_cut_off_lessons(folder: Path) -> None:
    """On a full disk, the first release could leave a lesson that stops at the end of a block."""
    for path in (folder / lesson.notebook for lesson in LESSONS):
        size = path.stat().st_size if path.is_file() else 0
        if size and size % _DISK_BLOCK == 0 and not _is_json(path):
            path.rename(unused_name(path.with_stem(f"{path.stem}-damaged")))


def _is_json(path: Path) -> bool:
    try:
        json.loads(path.read_bytes())
    except ValueError:
        return False
    return True


def set_aside(folder: Path, lesson: Lesson) -> Path | None:
    """Renames the student's copy of a lesson, if there is one, and returns its new path."""
    path = folder / lesson.notebook
    if not path.exists():
        return None
    return path.rename(unused_name(path.with_stem(f"{path.stem}-mine")))
