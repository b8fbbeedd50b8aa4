"""What a student calls from a lesson: check, hint, solution and progress."""

from collections import Counter
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, overload

from ..checking.checker import Trial, check_answer
from ..checking.exercise import Exercise
from ..checking.file_check import check_file
from ..checking.result import FileResult, Result
from ..drawing.notice import Code, Notice, Words
from ..engine.bletchley import AddressTable, standard_table
from ..engine.errors import FileFormatError, InputError, brief
from ..engine.textfile import FilePath
from ..exercises import EXERCISES, LESSONS, MACHINE, find
from ..machine import working_table
from . import progress_file
from .course_map import CourseMap

_NO_ANSWER: Any = object()
_hints_shown: Counter[str] = Counter()


@overload
def check(exercise: FilePath, /) -> FileResult: ...
@overload
def check(exercise: str | Exercise, answer: object, /) -> Result: ...
def check(exercise: FilePath | Exercise, answer: object = _NO_ANSWER) -> Result | FileResult:
    """Checks an answer: ``check("guessToIndex", guessToIndex)``.

    ``check("machine.py")`` checks all five functions of that file.
    """
    if isinstance(exercise, PathLike) or (isinstance(exercise, str) and exercise.endswith(".py")):
        checked = check_file(exercise, MACHINE)
        return replace(checked, results=tuple(map(_recorded, checked.results)))
    found = find(exercise)
    if answer is _NO_ANSWER:
        raise InputError(f'Give your answer too: check("{found.name}", {found.name}).')
    table, trouble = _lesson_table()
    ours = EXERCISES.get(found.name) is found
    stuck = [f'Stuck? Run `hint("{found.name}")` in a new cell.'] if ours else []
    result = _noting(check_answer(Trial.draw(found, table), answer, advice=stuck), trouble)
    return _recorded(result) if ours else result


def _lesson_table() -> tuple[AddressTable, str]:
    """The student's own layout, so that a cached table passes; counted from 1, as tasks say."""
    try:
        return replace(working_table(), base=1), ""
    except FileFormatError as error:
        return standard_table(), (
            f"Your address file is damaged ({error}), so this check used ours. "
            "Rename that file and run `prepare()` to get a new one."
        )


def _recorded(result: Result) -> Result:
    if result.status == "not started":
        return result
    return _noting(result, progress_file.record(Path.cwd(), result.name, result.status))


def _noting(result: Result, note: str) -> Result:
    if not note:
        return result
    return replace(
        result, notice=replace(result.notice, blocks=(*result.notice.blocks, Words(note)))
    )


def hint(exercise: str | Exercise, step: int | None = None) -> Notice:
    """Shows one more hint each time that you call it, or the hints up to ``step``."""
    found = find(exercise)
    total = len(found.hints)
    if step is None:
        step = _hints_shown[found.name] = min(_hints_shown[found.name] + 1, total)
    elif type(step) is not int or not 1 <= step <= total:
        raise InputError(f"{found.name} has hints 1 to {total}, so there is no hint {brief(step)}.")
    hints = [Words(text, f"{n}.") for n, text in enumerate(found.hints[:step], start=1)]
    last = f'That was the last hint. `solution("{found.name}")` shows one way to do it.'
    closing = Words(last if step == total else "Run this cell again for the next hint.")
    return Notice("help", f"{found.name}: hint {step} of {total}", (*hints, closing))


def solution(exercise: str | Exercise) -> Notice:
    """Shows one right answer."""
    found = find(exercise)
    words = Words("Read it, hide it, then write it yourself: that is what makes it stick.")
    return Notice("help", f"{found.name}: one solution", (Code(found.solution), words))


def progress() -> CourseMap:
    """The course map: what you have passed, and what comes next."""
    saved = progress_file.load(Path.cwd())
    return CourseMap(LESSONS, saved.statuses, saved.trouble)
