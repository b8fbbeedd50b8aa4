"""One check from start to end: make the cases, run the answer, judge it and explain."""

import random
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..drawing.svg import Gallery, Picture
from ..engine.bletchley import AddressTable
from ..files.errors import InputError, brief
from .comparing import show
from .exercise import Case, Exercise, Failure, Setting
from .explaining import feedback
from .explaining.global_reads import stray_note, strays_in
from .judging import WRONG_SHAPE, Fault, diagnose, faults_in
from .result import Result
from .running.answers import is_untouched, run, with_helpers
from .running.outcome import Outcome
from .running.plain import plain
from .running.scratch import files_for, scratch_folder, write_files

_STRAY_ADVICE = "Did you mean that? Work from the parameters, and start new lists inside it."
_RUN_ITS_CELL = (
    "Python does not know your `{}`, so ours stood in for it. Run the cell that defines it, or "
    "copy it into this notebook or file."
)


@dataclass(frozen=True)
class Trial:
    """An exercise with its cases made."""

    exercise: Exercise
    setting: Setting
    cases: tuple[Case, ...]

    @classmethod
    def draw(cls, exercise: Exercise, table: AddressTable, seed: object = "practice") -> "Trial":
        setting = Setting(random.Random(f"{seed} {exercise.name}"), table)
        cases = tuple(exercise.cases(setting))
        if not cases:
            raise InputError(f"Exercise {exercise.name} declares no case, so nothing could fail.")
        return cls(exercise, setting, cases)

    @cached_property
    def files(self) -> dict[str, str]:
        return files_for(self.setting.table, self.cases)

    def run(self, answer: Any) -> list[Outcome]:
        return list(run(self.exercise, answer, (case.args for case in self.cases)))

    def run_to_first_fault(self, answer: Any) -> list[Outcome]:
        outcomes = []
        running = run(self.exercise, answer, (case.args for case in self.cases))
        for case, outcome in zip(self.cases, running, strict=False):
            outcomes.append(outcome)
            if faults_in(self.exercise, [case], [outcome]):
                break
        return outcomes

    def faults(self, outcomes: Sequence[Outcome]) -> list[Fault]:
        return faults_in(self.exercise, self.cases, outcomes)


def check_answer(
    trial: Trial,
    answer: Any,
    *,
    may_lend: Collection[Exercise] | None = None,
    advice: Sequence[str] = (),
) -> Result:
    """Checks an answer in a scratch folder.

    ``may_lend`` limits which of our solutions may stand in for the student's own, and ``advice``
    is added to the feedback on a failure.
    """
    exercise = trial.exercise
    ours = [base for base in exercise.foundations if may_lend is None or base in may_lend]
    if answer is ...:
        return feedback.not_started(exercise)
    if exercise.is_function and not callable(answer):
        return feedback.not_a_function(exercise, show(plain(answer)))
    with scratch_folder(trial.files):
        outcomes = trial.run_to_first_fault(answer) if ours else trial.run(answer)
        if not (ours and trial.faults(outcomes)):
            return conclude(trial, outcomes, answer, advice=advice)
        write_files(trial.files)  # in case the student's helper spoilt them
        return _second_chance(trial, outcomes, answer, ours, advice)


def _second_chance(
    trial: Trial, first: list[Outcome], answer: Any, ours: list[Exercise], advice: Sequence[str]
) -> Result:
    """One bug costs one exercise: judge the answer as it runs on our helpers."""
    called: set[Exercise] = set()
    with with_helpers({base.name: _watched(base, called) for base in ours}, answer):
        outcomes = trial.run(answer)
        used = [base for base in ours if base in called]
        if not used or _gist(outcomes[: len(first)]) == _gist(first):
            notes = []
        elif unknown := _unknown_helper(first[-1], used):
            notes = [_RUN_ITS_CELL.format(unknown.name)]
        else:
            notes = [lending_note(trial.exercise, used, passes=not trial.faults(outcomes))]
        return conclude(trial, outcomes, answer, notes=notes, advice=advice)


def _unknown_helper(outcome: Outcome, helpers: Sequence[Exercise]) -> Exercise | None:
    error = outcome.problem.error if outcome.problem else ""
    return next((h for h in helpers if error.startswith(f"NameError: name '{h.name}'")), None)


def _watched(base: Exercise, called: set[Exercise]) -> Callable[..., object]:
    """Our solution, which notes when it is called, so that feedback names no helper needlessly."""
    solution = base.answer_in(base.solution)

    def helper(*args: object, **keywords: object) -> object:
        called.add(base)
        return solution(*args, **keywords)

    return helper


def _gist(outcomes: Sequence[Outcome]) -> list[object]:
    if outcomes[-1].stopped:  # how far it had come by then is chance
        return ["stopped"]
    return [(outcome.value, outcome.problem, outcome.changed_arguments) for outcome in outcomes]


def lending_note(exercise: Exercise, ours: Sequence[Exercise], *, passes: bool) -> str:
    names = [f"`{base.name}`" for base in ours]
    tried = f"It was tried with our {' and '.join(names)} in place of yours"
    if passes:
        return (
            f"{tried}, because it fails with your own. So `{exercise.name}` is right, and what "
            f"still needs work is your {' or '.join(names)}."
        )
    return f"{tried}, so the fault shown here is in `{exercise.name}` itself."


def conclude(
    trial: Trial,
    outcomes: Sequence[Outcome],
    answer: Any,
    *,
    notes: Sequence[str] = (),
    advice: Sequence[str] = (),
) -> Result:
    """The result for these outcomes. Call it in the trial's scratch folder."""
    faults = trial.faults(outcomes)
    if not faults:
        remark = [trial.exercise.remark(trial.cases, outcomes)] if trial.exercise.remark else []
        return feedback.passed(trial.exercise, outcomes, [*remark, *notes])
    if is_untouched(trial.exercise, answer, outcomes):
        return feedback.not_started(trial.exercise)
    write_files(trial.files)  # the declared mistakes must find them as the answer did
    strays = strays_in(answer)
    # A value left over from another cell's loop can make right code act like any mistake.
    unsure = any(isinstance(value, str | int) for value in strays.values())
    mistake = None if unsure else diagnose(trial.exercise, trial.cases, outcomes, faults)
    if strays and not mistake:
        notes = [stray_note(strays, _STRAY_ADVICE), *notes]
    fault = _fault_to_show(faults, drawn=bool(mistake and trial.exercise.picture))
    right = len(outcomes) - len(faults)
    partly = right and not outcomes[-1].stopped
    tests = f"{len(outcomes)} {trial.exercise.cases_called}"
    tally = [f"It passes {right} of the {tests}."] if partly else []
    closing = " ".join([*tally, *advice])
    return feedback.failed(
        trial.exercise,
        fault,
        mistake,
        picture=_picture(trial, fault, answer),
        notes=[*notes, closing] if closing else notes,
    )


def _fault_to_show(faults: Sequence[Fault], *, drawn: bool) -> Fault:
    """The simplest, except that a known mistake is best seen where it gave a value to draw."""
    if faults[-1].outcome.stopped:
        return faults[-1]
    return next((fault for fault in faults if drawn and not fault.outcome.problem), faults[0])


def _picture(trial: Trial, fault: Fault, answer: Any) -> Picture | Gallery | None:
    def retry(*args: object) -> Outcome:
        return next(run(trial.exercise, answer, [args]))

    if trial.exercise.picture is None or fault.outcome.problem:
        return None
    failure = Failure(fault.case, fault.outcome, trial.setting, retry if callable(answer) else None)
    try:
        picture = trial.exercise.picture(failure)
    except WRONG_SHAPE:
        return None
    if not isinstance(picture, Picture | Gallery | None):
        raise InputError(
            f"The picture of {trial.exercise.name} must return what a draw_ function gives, "
            f"or None, and returned {brief(picture)}."
        )
    return picture
