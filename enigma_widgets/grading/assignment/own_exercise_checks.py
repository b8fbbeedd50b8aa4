"""Tries a teacher's own exercises as they will be used, before any student sees them."""

from typing import Any

from ...checking.checker import Trial, check_answer
from ...checking.exercise import Exercise
from ...checking.running.scratch import scratch_folder
from ...engine.bletchley import standard_table
from ...exercises import EXERCISES
from ...files.errors import InputError
from ..handouts import packet
from ..handouts.handout import helpers_to_give
from ..marks.credit import marking_table
from .settings import Assignment


def frozen_own(assignment: Assignment) -> tuple[list[Any], list[str]]:
    """The teacher's exercises as a handout carries them, once they are seen to work."""
    own = [exercise for exercise in assignment.shared if exercise.name in assignment.own]
    for helper in helpers_to_give(own):
        if EXERCISES.get(helper.name) is not helper:
            raise InputError(f"An exercise builds on your {helper.name}. Assign that one too.")
    fields = [_rehearsed(exercise) for exercise in own]
    remarks = [
        f"{e.name} has a find_fault of its own, so its right value is packed in the handout."
        for e, each in zip(own, fields, strict=True)
        if not e.is_function and each["find_fault"]
    ]
    return fields, remarks


def _rehearsed(exercise: Exercise) -> Any:
    try:
        fields = packet.frozen(exercise)
        _require_pass(exercise, Trial.draw(exercise, standard_table()), "")
        other = Trial.draw(exercise, marking_table("rehearsal"), "rehearsal")
        _require_pass(exercise, other, " with another seed and address table, as in marking")
        carried = Trial.draw(packet.thawed(fields), standard_table())
        _require_pass(exercise, carried, " in a handout, where cases must be plain data")
    except InputError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise InputError(f"Exercise {exercise.name} raises {cause}") from None
    return fields


def _require_pass(exercise: Exercise, trial: Trial, where: str) -> None:
    with scratch_folder(trial.files):
        answer = exercise.answer_in(exercise.solution)
    if not (result := check_answer(trial, answer, may_lend=())):
        raise InputError(f"The solution of {exercise.name} fails its own check{where}.\n{result}")
