"""Looks for the line at fault, in a worker of its own that starts once the mark is settled.

Only such a worker is told the right results, and nothing that it says can change a mark.
"""

from collections.abc import Sequence
from typing import Any

from ...checking.exercise import Case, CourseData, Exercise, differs_from_expected
from ...checking.explaining.clues import Failing, gather_clues
from ...checking.running.answers import Task
from ...checking.running.origin import declared
from ...checking.running.plain import plain
from ...checking.trial import Trial
from .job import Moment


class Examination:
    """Made in the grader, and carried out in the worker."""

    def __init__(
        self, moment: Moment, cases: Sequence[Case], judge: str, solution: str, failing: Failing
    ) -> None:
        """``judge`` is source that defines ``hook``, or nothing for the usual comparison."""
        self.moment, self._cases, self._failing = moment, cases, failing
        self.judge_source, self._solution = judge, solution

    def prepare(self) -> None:
        """Before the student's code runs, while the kit's names are still the real ones."""
        self._judge = declared(self.judge_source).get("hook", differs_from_expected)

    def clues(self, task: Task, files: dict[str, str], answer: Any) -> Any:
        """As plain data."""
        exercise = Exercise(
            name=task.name,
            title="",
            task="",
            starter=task.starter,
            solution=self._solution,
            hints=(),
            cases=lambda _: self._cases,
            find_fault=self._judge,
            driver=task.driver,
            seconds=task.seconds,
            barred=tuple(task.barred),
            may_change_arguments=task.may_change_arguments,
        )
        trial = Trial.draw(exercise, CourseData(files=files))
        return plain(gather_clues(trial, answer, self._failing))
