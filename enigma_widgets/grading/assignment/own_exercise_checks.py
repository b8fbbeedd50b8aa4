"""Tries a teacher's own exercises as they will be used, before any student sees them."""

from typing import Any

from ...checking.checker import check_answer
from ...checking.exercise import Exercise
from ...checking.running.scratch import scratch_folder
from ...checking.trial import Trial
from ...exercises import EXERCISES
from ...exercises.support.course_data import standard_data, unseen_data
from ...files.errors import InputError
from ..handouts import packet
from ..handouts.handout import helpers_to_give
from .settings import Assignment


def own_exercise_fields(assignment: Assignment) -> tuple[list[Any], list[str]]:
    """The teacher's exercises as a handout carries them, once they are seen to work."""
    own = [exercise for exercise in assignment.shared if exercise.name in assignment.own]
    for helper in helpers_to_give(own):
        if EXERCISES.get(helper.name) is not helper:
            raise InputError(f"An exercise builds on your {helper.name}. Assign that one too.")
    fields = [_checked_fields(exercise) for exercise in own]
    remarks = [
        f"{e.name} has a find_fault of its own, so its right value is packed in the handout."
        for e, each in zip(own, fields, strict=True)
        if not e.is_function and not each["digests"]
    ]
    return fields, remarks


def _checked_fields(exercise: Exercise) -> Any:
    try:
        fields = packet.exercise_fields(exercise)
        _require_pass(exercise, Trial.draw(exercise, standard_data()), "")
        other = Trial.draw(exercise, unseen_data(), "another seed")
        _require_pass(exercise, other, " with another seed and address table, as in marking")
        carried = Trial.draw(packet.exercise_from(fields), standard_data())
        _require_pass(exercise, carried, " in a handout, where cases must be plain data")
    except InputError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"Exercise {exercise.name} raises {cause}") from None
    return fields


def _require_pass(exercise: Exercise, trial: Trial, where: str) -> None:
    with scratch_folder(trial.files):
        answer = exercise.answer_in(exercise.solution, "<solution.py>")  # as if a student's
    if not (result := check_answer(trial, answer)):
        raise InputError(f"The solution of {exercise.name} fails its own check{where}.\n{result}")
