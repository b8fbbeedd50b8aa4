"""Lays out the course in a student's folder. Nothing that is already there is ever replaced."""

from pathlib import Path

from ..checking.cells import encoded
from ..checking.exercise import Lesson
from ..drawing import formatters
from ..drawing.notice import Notice
from ..exercises import LESSONS, MACHINE
from ..files.course_files import data_files, machine_file
from ..files.errors import InputError
from ..files.writing import lay_out, unused_name
from . import notebooks


def prepare(*, machine: bool = False) -> Notice:
    """Lays out any missing data files in the working folder; a lesson's first cell calls it.

    With ``machine=True`` it also starts a machine.py, if there is none.
    """
    formatters.register()
    starter = {"machine.py": machine_file()} if machine else {}
    lay_out(Path.cwd(), data_files() | starter)
    return Notice("passed", "Ready. The files that this lesson needs are in its folder.")


def copy_course(folder: Path) -> list[str]:
    """Copies the lessons, outputs cleared, and their data. Returns the names of the new files."""
    lessons = {each.notebook: encoded(notebooks.blank(each)) for each in LESSONS}
    return lay_out(folder, lessons | data_files())


def copy_solutions(folder: Path) -> list[str]:
    """The same, with every exercise and machine.py filled in."""
    lessons = {each.notebook: encoded(notebooks.solved(each)) for each in LESSONS}
    machine = {"machine.py": machine_file(*(exercise.solution for exercise in MACHINE))}
    if _holds_other_lessons(folder):
        raise InputError(
            f"{folder} already holds the lessons, and they are never overwritten. "
            "Give the worked copy a folder of its own."
        )
    return lay_out(folder, lessons | machine | data_files())


def _holds_other_lessons(folder: Path) -> bool:
    paths = (folder / lesson.notebook for lesson in LESSONS)
    return any(path.is_file() and not notebooks.is_worked_copy(path) for path in paths)


def set_aside(folder: Path, lesson: Lesson) -> Path | None:
    """Renames the student's copy of a lesson, if there is one, and returns its new path."""
    path = folder / lesson.notebook
    if not path.exists():
        return None
    return path.rename(unused_name(path.with_stem(f"{path.stem}-mine")))
