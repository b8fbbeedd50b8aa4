"""Decides which outcomes are wrong."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from .exercise import Case, Exercise
from .running.conversation import Said
from .running.outcome import Outcome
from .saying import AtLine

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
        return WrongCase(case, outcome, _earlier_fault(exercise, case, outcome))
    said = what_was_said(exercise, outcome)
    try:
        sentence = exercise.find_fault(case, outcome.value if said is None else said)
    except WRONG_SHAPE:
        sentence = "That is not the kind of value that the task asks for."
    if sentence is not None:
        return WrongCase(case, outcome, sentence)
    again = outcome.repeated and _judged(exercise, case, outcome.repeated)
    return again._replace(is_repeat=True) if again else None


def what_was_said(exercise: Exercise, outcome: Outcome) -> Said | None:
    """If that is the result to judge, and not a value from the function or its driver."""
    if not (outcome.conversation and exercise.only_prints):
        return None
    said = Said.during(outcome.conversation)
    return said if said == outcome.value else None


def _earlier_fault(exercise: Exercise, case: Case, outcome: Outcome) -> str:
    """A conversation that broke off may have gone wrong before its last input."""
    if (said := what_was_said(exercise, outcome)) is not None:
        with suppress(*WRONG_SHAPE):
            fault = exercise.find_fault(case, said)
            if isinstance(fault, AtLine) and fault.line < said.start_of(len(said.replies) - 1):
                return fault
    return ""
