"""Decides which outcomes are wrong."""

from collections.abc import Sequence
from typing import NamedTuple

from .exercise import Case, Exercise
from .running.outcome import Outcome

# What an exercise's own hooks raise when a result is not even the right shape.
WRONG_SHAPE = (TypeError, ValueError, LookupError, AttributeError)


class WrongCase(NamedTuple):
    case: Case
    outcome: Outcome
    sentence: str = ""  # on what is wrong with the value
    is_repeat: bool = False  # the same call was right the first time


def faults_in(
    exercise: Exercise, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> list[WrongCase]:
    """The cases that went wrong, simplest first."""
    found = (_judged(exercise, *pair) for pair in zip(cases, outcomes, strict=False))
    return [wrong for wrong in found if wrong]


def _judged(exercise: Exercise, case: Case, outcome: Outcome) -> WrongCase | None:
    if outcome.problem or outcome.changed_arguments:
        return WrongCase(case, outcome)
    try:
        sentence = exercise.find_fault(case, outcome.value)
    except WRONG_SHAPE:
        sentence = "That is not the kind of value that the task asks for."
    if sentence is not None:
        return WrongCase(case, outcome, sentence)
    again = outcome.repeated and _judged(exercise, case, outcome.repeated)
    return again._replace(is_repeat=True) if again else None
