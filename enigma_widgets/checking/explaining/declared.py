"""Finds which of an exercise's declared mistakes an answer has."""

from collections.abc import Callable, Sequence

from ..exercise import Mistake
from ..judging import WRONG_SHAPE, WrongCase
from ..running.answers import run
from ..running.outcome import Outcome
from ..running.plain import same
from ..trial import Trial


def declared_mistake(
    trial: Trial, outcomes: Sequence[Outcome], faults: Sequence[WrongCase], *, by_sign_only: bool
) -> Mistake | None:
    """The mistake behind these outcomes, or None when unsure. Call it in the trial's folder.

    With a faulty helper, right code can behave like any mistake: only a visible sign counts then.
    """
    if outcomes[-1].stopped or faults[0].is_repeat:
        return None
    mistakes = trial.exercise.mistakes
    for mistake in mistakes:
        if mistake.symptom and all(_shows(mistake.symptom, wrong) for wrong in faults):
            return mistake
        if mistake.pattern and _holds(mistake.pattern, trial.cases, outcomes):
            return mistake
    alike = {
        mistake.id: mistake
        for mistake in mistakes
        if not (by_sign_only or mistake.symptom or mistake.pattern)
        and _behaves_like(trial, mistake, outcomes)
    }
    return alike.popitem()[1] if len(alike) == 1 else None


def _shows(symptom: Callable[..., object], wrong: WrongCase) -> bool:
    # Where arguments were changed, the value that a symptom looks at may well be right.
    return not wrong.outcome.changed_arguments and _holds(symptom, wrong.case, wrong.outcome)


def _holds(test: Callable[..., object], *args: object) -> bool:
    try:
        return bool(test(*args))
    except WRONG_SHAPE:
        return False


def _behaves_like(trial: Trial, mistake: Mistake, outcomes: Sequence[Outcome]) -> bool:
    replayed = run(trial.task, trial.exercise.answer_in(mistake.code))
    return all(map(_alike, outcomes, replayed))


def _alike(one: Outcome, other: Outcome) -> bool:
    if one.problem and other.problem:
        return one.problem.message == other.problem.message
    return (
        one.problem is other.problem
        and one.changed_arguments == other.changed_arguments
        and same(one.value, other.value)
    )
