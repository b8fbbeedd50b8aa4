"""What a student calls from a lesson: check, hint, solution and progress."""

from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import overload

from ..checking.exercise import Exercise
from ..checking.explaining.global_reads import global_reads, global_reads_note
from ..checking.file_check import check_file
from ..checking.hints import next_hint
from ..checking.result import FileResult, Result, add_note
from ..checking.running.calling import EXCLUSIVE
from ..checking.student_check import NO_ANSWER, student_check
from ..drawing.notice import Code, Notice, Words
from ..exercises import EXERCISES, LESSONS, MACHINE, find
from ..exercises.support.course_data import practice_data, unseen_data
from ..files.text import FilePath
from . import progress_file
from .course_map import CourseMap
from .ranks import earned_ranks
from .saved_answers import save_answer

_NEEDED_IN_MACHINE = "When you copy it into `machine.py`, copy the code that sets that up too."


@overload
def check(exercise: FilePath, /) -> FileResult: ...
@overload
def check(exercise: str | Exercise, answer: object, /) -> Result: ...
def check(exercise: FilePath | Exercise, answer: object = NO_ANSWER, /) -> Result | FileResult:
    """Checks an answer: ``check("guessToIndex", guessToIndex)``.

    ``check("machine.py")`` checks all five functions of that file.
    """
    if isinstance(exercise, PathLike) or (isinstance(exercise, str) and exercise.endswith(".py")):
        checked = check_file(exercise, MACHINE, unseen_data())
        return replace(checked, results=tuple(map(_recorded, checked.results)))
    found = find(exercise)
    ours = EXERCISES.get(found.name) is found
    result = student_check(found, answer, practice_data, f'hint("{found.name}")' if ours else "")
    if result.passed and ours:
        save_answer(found.name, answer)
    if result.passed and found in MACHINE:
        result = add_note(result, global_reads_note(global_reads(answer), _NEEDED_IN_MACHINE))
    return _recorded(result) if ours else result


def _recorded(result: Result) -> Result:
    if result.status == "not started":
        return result
    with EXCLUSIVE:  # another thread's check may be in its scratch folder
        return add_note(result, progress_file.record(Path.cwd(), result.name, result.status))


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
