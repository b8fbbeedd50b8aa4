"""Runs an answer on an exercise's cases. Nothing in here knows what the right results are."""

import inspect
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, NoReturn

from .calling import call, swapped
from .exercise import Exercise
from .guard import Budget
from .outcome import Outcome
from .plain import DOTS


def run(exercise: Exercise, answer: Any, calls: Iterable[Sequence[object]]) -> Iterator[Outcome]:
    """The outcome of each call in turn, up to the first that had to be stopped."""
    function = _as_function(exercise, answer)
    budget = Budget(exercise.seconds)
    for args in calls:
        outcome = call(function, args, budget)
        yield outcome
        if outcome.stopped:
            return


def _as_function(exercise: Exercise, answer: Any) -> Any:
    if exercise.driver:
        return partial(exercise.driver, answer)
    return answer if exercise.is_function else lambda *_: answer


class _Tripwire:
    """An argument that cannot be used in any way without raising an error."""

    def _trip(self, *_: object) -> NoReturn:
        raise TypeError

    __eq__ = __hash__ = __bool__ = __repr__ = __format__ = _trip


def is_untouched(exercise: Exercise, answer: Any, outcomes: Sequence[Outcome]) -> bool:
    """Is this still a stub? A stub gives nothing back, and never looks at its arguments.

    The second half tells it from a real attempt that only lacks its ``return``.
    """
    if not exercise.is_function:
        return answer is ... or answer is None
    if any(o.stopped or o.printed or o.value not in (None, DOTS) for o in outcomes):
        return False
    count = len(inspect.signature(exercise.answer_in(exercise.solution)).parameters)
    outcome = call(answer, [_Tripwire() for _ in range(count)], Budget(0.05))
    if outcome.problem:
        return outcome.problem.error.startswith("NotImplementedError")
    return outcome.value is DOTS or (outcome.value is None and count > 0)


@contextmanager
def lending(ours: Sequence[Exercise], answer: Any) -> Iterator[None]:
    """While this lasts, the answer calls our solutions to these exercises, not the student's."""
    names = getattr(inspect.unwrap(answer), "__globals__", {})
    forget = getattr(answer, "cache_clear", lambda: None)
    with swapped(names, {base.name: base.answer_in(base.solution) for base in ours}):
        forget()
        try:
            yield
        finally:
            forget()
