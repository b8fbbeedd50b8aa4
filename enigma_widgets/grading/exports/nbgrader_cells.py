"""What an exported nbgrader notebook's test cells call. Those notebooks rely on these names."""

from typing import Any

from ...checking.checker import Trial, check_answer
from ...checking.running.answers import as_function, lending, run_calls
from ...checking.running.guard import Unlimited
from ...checking.running.scratch import files_for, scratch_folder, write_files
from ..handouts.handout import Handout
from ..marks.credit import credit_for, marking_table
from ..marks.twins import barred_for
from ..worker.barred_calls import Watch, is_kits


class Marking:
    def __init__(self, handout: Handout) -> None:
        self._handout = handout
        self._secret = ""

    def begin(self, secret: str, packet: str) -> None:
        """Only a hidden test calls this, before any of the student's cells has run."""
        self._secret, self._handout = secret, Handout(packet)
        write_files(files_for(marking_table(secret)))

    def points(self, name: str, answer: Any, worth: float) -> float:
        """nbgrader gives full marks to any cell that neither raises nor ends in a number."""
        if not self._secret:
            if not (result := self._handout.check(name, answer)):
                raise AssertionError(str(result))
            return float(worth)
        trial = Trial.draw(self._handout.exercises[name], marking_table(self._secret), self._secret)
        share = _share(trial, answer)
        if share and _is_handed_over(trial, answer):
            raise AssertionError(f"{name} calls the kit's own function, which earns nothing.")
        if not share:
            raise AssertionError(str(check_answer(trial, answer)))
        return round(float(worth * share), 2)


def _share(trial: Trial, answer: Any) -> float:
    with scratch_folder(trial.files):
        share = credit_for(trial, trial.run(answer)).share
        if share == 1 or not trial.exercise.foundations:
            return share
        with lending(trial.exercise.foundations, answer):
            return max(share, credit_for(trial, trial.run(answer)).share)


def _is_handed_over(trial: Trial, answer: Any) -> bool:
    """A run of its own, on a case that is known to end: the watch and the guard both trace."""
    exercise, watch = trial.exercise, Watch()
    function = as_function(answer, exercise.driver, is_function=exercise.is_function)
    with scratch_folder(trial.files), lending(exercise.foundations, answer):
        ends = not any(o.stopped for o in trial.run(answer)[:1])
        getattr(answer, "cache_clear", lambda: None)()
        with watch.barring(barred_for(exercise)):
            list(run_calls(function, [trial.cases[0].args] * ends, Unlimited()))
    return is_kits(answer) or bool(watch.caught)
