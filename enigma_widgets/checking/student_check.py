"""Checks and hints as a student meets them, in a lesson or in a handout."""

from collections import Counter
from dataclasses import replace

from ..drawing.notice import Notice, Words
from ..engine.bletchley import AddressTable, standard_table
from ..files.errors import FileFormatError, InputError, brief
from ..machine import working_table
from .exercise import Exercise
from .result import Result

_hints_shown: Counter[str] = Counter()


def practice_table() -> tuple[AddressTable, str]:
    """The student's own layout, so that a cached table passes; counted from 1, as tasks say."""
    try:
        return replace(working_table(), base=1), ""
    except FileFormatError as error:
        return standard_table(), (
            f"Your address file is damaged ({error}), so this check used ours. "
            "Rename that file and run `prepare()` to get a new one."
        )


def noting(result: Result, note: str) -> Result:
    if not note:
        return result
    return replace(
        result, notice=replace(result.notice, blocks=(*result.notice.blocks, Words(note)))
    )


def next_hint(exercise: Exercise, step: int | None, afterwards: str = "") -> Notice:
    """One more hint than last time, or the hints up to ``step``."""
    total = len(exercise.hints)
    if total == 0:
        return Notice("help", f"{exercise.name} has no hints", (Words("Read the task again."),))
    if step is None:
        step = _hints_shown[exercise.name] = min(_hints_shown[exercise.name] + 1, total)
    elif type(step) is not int or not 1 <= step <= total:
        raise InputError(
            f"{exercise.name} has hints 1 to {total}, so there is no hint {brief(step)}."
        )
    hints = [Words(text, f"{n}.") for n, text in enumerate(exercise.hints[:step], start=1)]
    closing = Words(
        f"That was the last hint. {afterwards}".strip()
        if step == total
        else "Run this cell again for the next hint."
    )
    return Notice("help", f"{exercise.name}: hint {step} of {total}", (*hints, closing))
