"""Runs an answer on an exercise's cases. Nothing in here knows what the right results are."""

import inspect
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, NoReturn

from .calling import call, swapped
from .guard import Budget
from .outcome import Outcome
from .plain import DOTS

if TYPE_CHECKING:  # a grader's worker has no Exercise, and starts sooner without its imports
    from ..exercise import Exercise


def run(exercise: "Exercise", answer: Any, calls: Iterable[Sequence[object]]) -> Iterator[Outcome]:
    """The outcome of each call in turn, up to the first that had to be stopped."""
    function = as_function(answer, exercise.driver, is_function=exercise.is_function)
    yield from run_calls(function, calls, Budget(exercise.seconds))


def run_calls(
    function: Any, calls: Iterable[Sequence[object]], budget: Budget
) -> Iterator[Outcome]:
    for args in calls:
        outcome = call(function, args, budget)
        yield outcome
        if outcome.stopped:
            return


def as_function(answer: Any, driver: Any, *, is_function: bool) -> Any:
    if driver:
        return partial(driver, answer)
    return answer if is_function else lambda *_: answer


class _Tripwire:
    """An argument that cannot be used in any way without raising an error."""

    def _trip(self, *_: object) -> NoReturn:
        raise TypeError

    __eq__ = __hash__ = __bool__ = __repr__ = __format__ = _trip


def is_untouched(exercise: "Exercise", answer: Any, outcomes: Sequence[Outcome]) -> bool:
    return is_stub(answer, outcomes, exercise.arity, Budget(0.05))


def is_stub(answer: Any, outcomes: Sequence[Outcome], arity: int | None, budget: Budget) -> bool:
    """Is this still a stub? A stub gives nothing back, and never looks at its arguments.

    The second half tells it from a real attempt that only lacks its ``return``.
    """
    if arity is None:
        return answer is ... or answer is None
    if any(o.stopped or o.printed or o.value not in (None, DOTS) for o in outcomes):
        return False
    outcome = call(answer, [_Tripwire() for _ in range(arity)], budget)
    if outcome.problem:
        return outcome.problem.error.startswith("NotImplementedError")
    return outcome.value is DOTS or (outcome.value is None and arity > 0)


def lending(ours: Sequence["Exercise"], answer: Any) -> AbstractContextManager[None]:
    """While this lasts, the answer calls our solutions to these exercises, not the student's."""
    return with_helpers({base.name: base.answer_in(base.solution) for base in ours}, answer)


@contextmanager
def with_helpers(helpers: Mapping[str, object], answer: Any) -> Iterator[None]:
    names = getattr(inspect.unwrap(answer), "__globals__", {})
    forget = getattr(answer, "cache_clear", lambda: None)
    with swapped(names, helpers):
        forget()
        try:
            yield
        finally:
            forget()
