"""Finds which of an exercise's declared mistakes an answer has."""

import builtins
from collections.abc import Callable, Sequence

from ..exercise import Mistake
from ..judging import WrongCase, holds
from ..running.answers import run
from ..running.outcome import Outcome
from ..running.plain import same
from ..trial import Trial
from .clues import Clues
from .likeness import is_fixed_alike, looks_like
from .quoting import quoted_in, shapes_in
from .values import without_spaces

_MAY_FIT = "A common mistake shows in just this way. See if what follows is true of your code."


def declared_mistake(
    trial: Trial,
    outcomes: Sequence[Outcome],
    faults: Sequence[WrongCase],
    source: str,
    *,
    by_sign_only: bool,
) -> Mistake | None:
    """Returns the mistake behind these outcomes, or None when unsure.

    Call it in the trial's folder. ``source`` is the student's code, if that is known. With a faulty
    helper, right code can behave like any mistake, so only a visible sign counts then.
    """
    if outcomes[-1].stopped or faults[0].is_repeat:
        return None
    solution = trial.exercise.solution
    mistakes = [each for each in trial.exercise.mistakes if _quotes_fit(each, solution, source)]
    for mistake in mistakes:
        if mistake.symptom and all(_shows(mistake.symptom, wrong) for wrong in faults):
            return mistake
        if mistake.pattern and holds(mistake.pattern, trial.cases, outcomes):
            return mistake
    # Very different bugs all give one and the same result, so that alone proves nothing.
    is_vague = len(outcomes) > 2 and all(_alike(each, outcomes[0]) for each in outcomes)
    alike = {
        mistake.id: mistake
        for mistake in mistakes
        if not (by_sign_only or mistake.symptom or mistake.pattern)
        and not (is_vague and source and not looks_like(source, mistake.code, solution))
        and _behaves_like(trial, mistake, outcomes)
    }
    return alike.popitem()[1] if len(alike) == 1 else None


def _quotes_fit(mistake: Mistake, solution: str, source: str) -> bool:
    """Whether the student's code has the wrong code that the advice quotes, whatever its names."""
    # Advice that names `range` is on how it is used, even if our solution uses it too.
    named = vars(builtins).keys() & quoted_in(mistake.advice)
    wrong = shapes_in(mistake.code) - (shapes_in(solution) - named)
    quoted = {shape for piece in quoted_in(mistake.advice) for shape in shapes_in(piece)}
    if any(_is_written(piece, source, mistake) for piece in quoted_in(mistake.advice)):
        return False
    return not source or wrong & quoted <= shapes_in(source)


def _is_written(piece: str, source: str, mistake: Mistake) -> bool:
    """Whether the student already has a call or a line that the advice tells them to write."""
    piece, theirs, its = (without_spaces(each) for each in (piece, source, mistake.code))
    return piece.endswith((")", ":")) and piece in theirs and piece not in its


def fitting_advice(mistake: Mistake, solution: str, clues: Clues) -> str:
    """Keeps the advice for code that has its bug, since other code can give the same results.

    A fix of another kind speaks for itself. With no fix, advice on unlike code is only offered.
    """
    if (found := clues.finding) and found.fixed and (found.words or found.why_it_stopped):
        is_alike = is_fixed_alike(found.code.text, found.fixed, mistake.code, solution)
        return mistake.advice if is_alike else ""
    if not clues.source or looks_like(clues.source, mistake.code, solution):
        return mistake.advice
    return f"{_MAY_FIT} {mistake.advice}"


def _shows(symptom: Callable[..., object], wrong: WrongCase) -> bool:
    # Where arguments were changed, the value that a symptom looks at may well be right.
    return not wrong.outcome.changed_arguments and holds(symptom, wrong.case, wrong.outcome)


def _behaves_like(trial: Trial, mistake: Mistake, outcomes: Sequence[Outcome]) -> bool:
    replayed = run(trial.task, trial.exercise.answer_in(mistake.code))
    return all(map(_alike, outcomes, replayed))


def _alike(one: Outcome, other: Outcome) -> bool:
    if one.problem and other.problem:
        return (one.problem.kind, one.problem.error) == (other.problem.kind, other.problem.error)
    return (
        one.problem is other.problem
        and one.changed_arguments == other.changed_arguments
        and same(one.value, other.value)
    )
