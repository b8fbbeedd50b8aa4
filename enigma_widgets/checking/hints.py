"""An exercise's hints, one more each time."""

from collections import Counter

from ..drawing.notice import Notice, Words
from ..files.errors import InputError, brief
from .exercise import Exercise

_hints_shown: Counter[str] = Counter()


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
