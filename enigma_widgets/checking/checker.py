"""One check from start to end: run the answer, judge it and explain."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any

from ..files.errors import InputError, brief
from ..widgets.svg import Gallery, Picture
from .comparing import show
from .exercise import IS_THERE, Failure
from .explaining import describing
from .explaining.clues import Clues, case_to_show, gather_clues, how_it_failed, source_of
from .explaining.declared import declared_mistake, fitting_advice
from .explaining.global_reads import global_reads, global_reads_note
from .explaining.patterns import patterns_in
from .feedback import Feedback
from .helpers import Runs, second_run
from .judging import WRONG_SHAPE, WrongCase
from .last_check import FAILED, FailedCheck
from .running.answers import ABSENT, is_unstarted, run
from .running.origin import KIT, is_kits
from .running.outcome import Outcome
from .running.plain import plain
from .running.scratch import Folder, scratch_folder
from .running.source import filename_of
from .trial import Trial

_ONLY_THERE = "This check cannot tell whether your answer is right. Test it yourself."
_GLOBAL_ADVICE = "Is its value there the one that you meant?"
_KITS_OWN = (
    "The work is done by the kit's function, not yours, so this would earn no marks. Take out what "
    "imports or calls the kit's `{}`, and write your own."
)

SecondRun = Callable[[Trial, Any, Sequence[Outcome]], AbstractContextManager[tuple[Runs, Any]]]


def check_answer(trial: Trial, answer: Any) -> Feedback:
    """Checks an answer in a scratch folder."""
    with scratch_folder(trial.files) as folder:
        return check_in(folder, trial, answer)


def check_in(
    folder: Folder,
    trial: Trial,
    answer: Any,
    *,
    advice: Sequence[str] = (),
    again: SecondRun = second_run,
) -> Feedback:
    exercise = trial.exercise
    FAILED.pop(exercise.name, None)
    if answer is ... or answer is ABSENT:
        return describing.not_started(exercise)
    if exercise.is_function and not callable(answer):
        return describing.not_a_function(exercise, show(plain(answer)))
    folder.restore(trial.files)  # here and below, since any run may have spoilt them
    trial, own, borrowed = _own_run(trial, answer)
    if (trial.faults(own) or trial.cases == (IS_THERE,)) and is_unstarted(trial.task, answer):
        return describing.not_started(exercise, source_of(answer))
    folder.restore(trial.files)
    with again(trial, answer, own) as (runs, shown_answer):
        folder.restore(trial.files)
        result = conclude(trial, runs, shown_answer, advice=advice)
    return result.with_notes(_KITS_OWN.format(borrowed) if borrowed else "")


def _own_run(trial: Trial, answer: Any) -> tuple[Trial, list[Outcome], str]:
    """Runs the answer. Also returns the name of any kit function that did its work."""
    outcomes = trial.run(answer)
    problem = outcomes[-1].problem
    if problem and problem.kind == "barred" and problem.name.startswith(KIT):
        trial = replace(trial, bars_the_kit=False)
        return trial, trial.run(answer), problem.name.removeprefix(KIT)
    return trial, outcomes, trial.exercise.name if is_kits(filename_of(answer)) else ""


def conclude(
    trial: Trial, runs: Runs, answer: Any, *, advice: Sequence[str] = (), clues: Clues | None = None
) -> Feedback:
    """Returns the feedback on these runs. Call it in the trial's scratch folder.

    The grader has no answer to give, and brings the clues that a worker gathered.
    """
    exercise, outcomes = trial.exercise, runs.shown(trial)
    notes = [runs.note(trial)]
    if not (faults := trial.faults(outcomes)):
        if trial.cases == (IS_THERE,):
            return Feedback(exercise.name, "passed", headline="found", notes=(_ONLY_THERE,))
        remark = exercise.remark(trial.cases, outcomes) if exercise.remark else ""
        return describing.passed(exercise, outcomes, [*filter(None, [remark, *notes])])
    reads = global_reads(answer)
    # A value left over from another cell can make right code act like any mistake.
    unsure = any(not isinstance(value, list | tuple | dict | set) for value in reads.values())
    in_doubt = runs.loan_mattered and bool(runs.displaced)
    source = source_of(answer) if clues is None else clues.source
    mistake = declared_mistake(trial, outcomes, faults, source, by_sign_only=in_doubt)
    mistake = None if unsure else mistake
    if clues is None:  # last, since running the answer again may spoil the files
        clues = gather_clues(trial, answer, how_it_failed(trial, runs, faults))
    wrong = case_to_show(trial, faults, clues.finding)
    if answer is not None:
        is_lent = outcomes is runs.lent
        FAILED[exercise.name] = FailedCheck(
            trial, answer, wrong, is_lent, clues.finding, clues.source
        )
    right = len(outcomes) - len(faults)
    partly = right and not outcomes[-1].stopped and not wrong.is_repeat
    tally = [f"It passes {right} of the {len(outcomes)} {exercise.cases_called}."] if partly else []
    declared = fitting_advice(mistake, exercise.solution, clues) if mistake else ""
    feedback = describing.diagnosed(exercise.name, wrong, clues.finding, mistake, declared)
    feedback = replace(describing.with_evidence(feedback, exercise, wrong), steps=clues.steps)
    if not declared and not (clues.finding and clues.finding.is_well_known):
        patterns = patterns_in(trial, outcomes, faults, clues)
        feedback = (
            feedback.with_notes(*patterns) if feedback.why else replace(feedback, why=(*patterns,))
        )
        notes.insert(0, global_reads_note(reads, _GLOBAL_ADVICE))
    feedback = replace(feedback, pictures=_pictures(trial, wrong, answer))
    return feedback.with_notes(*notes, *tally, *advice)


def _pictures(trial: Trial, wrong: WrongCase, answer: Any) -> tuple[Picture, ...]:
    def retry(*args: object) -> Outcome:
        return next(run(trial.task._replace(calls=(args,), scripts=()), answer))

    if trial.exercise.picture is None or wrong.outcome.problem:
        return ()
    failure = Failure(wrong.case, wrong.outcome, trial.setting, retry if callable(answer) else None)
    try:
        picture = trial.exercise.picture(failure)
    except WRONG_SHAPE:
        return ()
    if not isinstance(picture, Picture | Gallery | None):
        raise InputError(
            f"The picture of {trial.exercise.name} must return what a draw_ function gives, "
            f"or None, and returned {brief(picture)}."
        )
    if isinstance(picture, Gallery):
        return picture.pictures
    return (picture,) if picture else ()
