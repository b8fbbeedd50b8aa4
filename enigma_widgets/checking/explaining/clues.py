"""What can be learnt of a failure only where the answer is: in the kernel, or in a worker."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from textwrap import dedent
from typing import Any, NamedTuple

from ...files.python_source import keep_source
from ...widgets.step_table import StepTable
from ..exercise import Exercise, differs_from_expected
from ..helpers import Runs
from ..judging import WrongCase, faults_in
from ..running.answers import Task, run
from ..running.origin import KIT
from ..running.outcome import Outcome
from ..running.programs import MAGIC
from ..running.source import excerpt_of, functions_used
from ..trial import Trial
from .bugs.bench import Exam
from .bugs.finder import find_bug
from .bugs.finding import Finding
from .crash_site import ErrorKeeper, crash_in_real_code
from .crashes import why_it_stopped
from .step_table import step_table

_MODEL = "<our solution>"


class Clues(NamedTuple):
    finding: Finding | None = None
    steps: StepTable | None = None  # of the call that is shown
    source: str = ""  # the student's functions


class Failing(NamedTuple):
    """How an answer failed, as plain data."""

    numbers: tuple[int, ...]  # of the cases, the one to show first
    outcome: Outcome  # of that one
    helpers: Mapping[str, str]  # ours, in place of those of the student's that are not in doubt


def case_to_show(
    trial: Trial, faults: Sequence[WrongCase], finding: Finding | None = None
) -> WrongCase:
    """Returns the case that a finding speaks of, or else the simplest that a picture can show."""
    if (last := faults[-1].outcome.problem) and last.kind == "barred":  # which earns nothing
        return faults[-1]
    spoken_of = trial.cases[finding.case :][:1] if finding else ()
    if found := [wrong for wrong in faults for case in spoken_of if wrong.case is case]:
        return found[0]
    faults = [wrong for wrong in faults if not wrong.is_repeat] or faults
    valued = [wrong for wrong in faults if not wrong.outcome.problem]
    return valued[0] if trial.exercise.picture and 2 * len(valued) > len(faults) else faults[0]


def how_it_failed(trial: Trial, runs: Runs, faults: Sequence[WrongCase]) -> Failing:
    shown = case_to_show(trial, faults)
    numbers = {id(case): number for number, case in enumerate(trial.cases)}
    in_doubt = runs.displaced if runs.loan_mattered else ()
    failed = [numbers[id(wrong.case)] for wrong in (shown, *faults)]
    untried = range(len(runs.shown(trial)), len(trial.cases))  # after a call that was stopped
    return Failing(
        tuple(dict.fromkeys([*failed, *untried])),
        shown.outcome,
        {e.name: e.whole_solution for e in trial.exercise.foundations if e.name not in in_doubt},
    )


def gather_clues(trial: Trial, answer: Any, failing: Failing) -> Clues:
    exercise, cases = trial.exercise, trial.cases
    is_barred = failing.outcome.problem and failing.outcome.problem.kind == "barred"
    if not exercise.is_function or not callable(answer) or is_barred:
        return Clues()
    barred = frozenset(name for name in exercise.barred if not name.startswith(KIT))
    tasks = [trial.task_for(case)._replace(barred=barred) for case in cases]
    scripts = "\n".join(f"{each.setup}\n{each.code}" for each in trial.task.scripts)
    has_more = scripts or any(trial.task.inputs) or trial.files != trial.data.files
    has_one_result = exercise.find_fault is differs_from_expected and not trial.task.driver
    exam = Exam(
        # A copy is a plain function, whose text the rules on loops and recursion cannot read.
        [task._replace(program=False, loops=(), recursive=False) for task in tasks],
        [case.expected if case.prints is None else case.prints for case in cases],
        lambda number, outcome: not faults_in(exercise, [cases[number]], [outcome]),
        failing.numbers,
        trial.files,
        exercise.whole_solution.replace(MAGIC, "#"),
        failing.helpers,
        [exercise.name, *exercise.defines, *re.findall(r"\w+", scripts)],
        has_one_result,
        has_one_result and not has_more,
        exercise.task,
        partial(_model, exercise),
    )
    # Only the student's own tests can be wrong where the code that they try is ours.
    finding = None if cases[0].versions else find_bug(exam, answer, failing.outcome)
    if finding is None and failing.outcome.problem and not failing.outcome.stopped:
        finding = _place_of_error(tasks[failing.numbers[0]], answer, failing.numbers[0])
    shown = finding.case if finding and finding.case in failing.numbers else failing.numbers[0]
    return Clues(finding, step_table(tasks[shown], answer), source_of(answer))


def _model(exercise: Exercise) -> Any:
    keep_source(_MODEL, source := exercise.whole_solution)
    return exercise.answer_in(source, _MODEL)


def source_of(answer: Any) -> str:
    """Returns the text of the answer and of the student's functions that it calls."""
    excerpts = filter(None, map(excerpt_of, functions_used(answer)))
    return "\n".join(dedent(excerpt.text) for excerpt in excerpts)


def _place_of_error(task: Task, answer: Any, number: int) -> Finding | None:
    """Explains an error from the student's real code, where no copy of it could be run."""
    keeper = ErrorKeeper()
    next(run(task, answer, watchers=[keeper]))
    if keeper.error is None or (crash := crash_in_real_code(keeper.error)) is None:
        return None
    return Finding(
        crash.excerpt, crash.node.lineno, why_it_stopped=why_it_stopped(crash), case=number
    )
