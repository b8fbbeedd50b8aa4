"""Decides which outcomes are wrong, and which declared mistake explains them."""

from collections.abc import Sequence
from typing import NamedTuple

from .exercise import Case, Exercise, Mistake, Pattern, Symptom
from .running.answers import run
from .running.outcome import Outcome
from .running.plain import same

# What an exercise's own hooks raise when a result is not even the right shape.
WRONG_SHAPE = (TypeError, ValueError, LookupError, AttributeError)


class Fault(NamedTuple):
    case: Case
    outcome: Outcome
    sentence: str


def faults_in(
    exercise: Exercise, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> list[Fault]:
    """The cases that went wrong, simplest first."""
    found = (_fault(exercise, *pair) for pair in zip(cases, outcomes, strict=False))
    return [fault for fault in found if fault]


def _fault(exercise: Exercise, case: Case, outcome: Outcome) -> Fault | None:
    if outcome.problem or outcome.changed_arguments:
        return Fault(case, outcome, "")
    try:
        sentence = exercise.find_fault(case, outcome.value)
    except WRONG_SHAPE:
        sentence = "That is not the kind of value that the task asks for."
    return None if sentence is None else Fault(case, outcome, sentence)


def diagnose(
    exercise: Exercise, cases: Sequence[Case], outcomes: Sequence[Outcome], faults: Sequence[Fault]
) -> Mistake | None:
    """The mistake behind these outcomes, or None when unsure. Call it in the cases' folder."""
    if outcomes[-1].stopped:
        return None
    for mistake in exercise.mistakes:
        if mistake.symptom and all(_shows(mistake.symptom, fault) for fault in faults):
            return mistake
        if mistake.pattern and _follows(mistake.pattern, cases, outcomes):
            return mistake
    alike = {
        mistake.id: mistake
        for mistake in exercise.mistakes
        if not (mistake.symptom or mistake.pattern)
        and _behaves_like(exercise, mistake, cases, outcomes)
    }
    return alike.popitem()[1] if len(alike) == 1 else None


def _shows(symptom: Symptom, fault: Fault) -> bool:
    if fault.outcome.changed_arguments:  # the value that a symptom looks at may well be right
        return False
    try:
        return bool(symptom(fault.case, fault.outcome))
    except WRONG_SHAPE:
        return False


def _follows(pattern: Pattern, cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    try:
        return bool(pattern(cases, outcomes))
    except WRONG_SHAPE:
        return False


def _behaves_like(
    exercise: Exercise, mistake: Mistake, cases: Sequence[Case], outcomes: Sequence[Outcome]
) -> bool:
    replayed = run(exercise, exercise.answer_in(mistake.code), (case.args for case in cases))
    return all(map(_alike, outcomes, replayed))


def _alike(one: Outcome, other: Outcome) -> bool:
    if one.problem and other.problem:
        return one.problem.message == other.problem.message
    return (
        one.problem is other.problem
        and one.changed_arguments == other.changed_arguments
        and same(one.value, other.value)
    )
