"""What a student calls from a lesson: check, hint, solution and progress."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, overload

from ..checking.checker import Trial, check_answer
from ..checking.exercise import Exercise
from ..checking.explaining.global_reads import stray_note, strays_in
from ..checking.explaining.unrun_cell import unread_answer
from ..checking.file_check import check_file
from ..checking.result import FileResult, Result
from ..checking.student_check import next_hint, noting, practice_table
from ..drawing.notice import Code, Notice, Words
from ..exercises import EXERCISES, LESSONS, MACHINE, find
from ..files.errors import InputError
from ..files.text import FilePath
from . import progress_file
from .course_map import CourseMap
from .ranks import earned_ranks

_NO_ANSWER: Any = object()
_NEEDED_IN_MACHINE = "When you copy it into `machine.py`, copy the code that sets that up too."


@overload
def check(exercise: FilePath, /) -> FileResult: ...
@overload
def check(exercise: str | Exercise, answer: object, /) -> Result: ...
def check(exercise: FilePath | Exercise, answer: object = _NO_ANSWER, /) -> Result | FileResult:
    """Checks an answer: ``check("guessToIndex", guessToIndex)``.

    ``check("machine.py")`` checks all five functions of that file.
    """
    if isinstance(exercise, PathLike) or (isinstance(exercise, str) and exercise.endswith(".py")):
        checked = check_file(exercise, MACHINE)
        return replace(checked, results=tuple(map(_recorded, checked.results)))
    found = find(exercise)
    if answer is _NO_ANSWER:
        raise InputError(f'Give your answer too: check("{found.name}", {found.name}).')
    if (unread := unread_answer(found.name, answer)) is not None:
        return unread
    table, trouble = practice_table()
    ours = EXERCISES.get(found.name) is found
    stuck = [f'Stuck? Run `hint("{found.name}")` in a new cell.'] if ours else []
    result = noting(check_answer(Trial.draw(found, table), answer, advice=stuck), trouble)
    if result.passed and found in MACHINE:
        result = noting(result, stray_note(strays_in(answer), _NEEDED_IN_MACHINE))
    return _recorded(result) if ours else result


def _recorded(result: Result) -> Result:
    if result.status == "not started":
        return result
    return noting(result, progress_file.record(Path.cwd(), result.name, result.status))


def hint(exercise: str | Exercise, step: int | None = None) -> Notice:
    """Shows one more hint each time that you call it, or the hints up to ``step``."""
    found = find(exercise)
    afterwards = f'`solution("{found.name}")` shows one way to do it.'
    return next_hint(found, step, afterwards if EXERCISES.get(found.name) is found else "")


def solution(exercise: str | Exercise) -> Notice:
    """Shows one right answer."""
    found = find(exercise)
    words = Words("Read it, hide it, then write it yourself: that is what makes it stick.")
    return Notice("help", f"{found.name}: one solution", (Code(found.solution), words))


def progress() -> CourseMap:
    """The course map: what you have passed, and what comes next."""
    saved = progress_file.load(Path.cwd())
    return CourseMap(LESSONS, saved.statuses, saved.trouble, ranks=earned_ranks(Path.cwd()))
