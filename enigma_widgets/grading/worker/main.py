"""Loads one student's code, calls its answers and says what came back."""

import os
import pickle
import sys
import warnings
from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any, BinaryIO

from ...checking.calling import call
from ...checking.guard import Unlimited
from ...checking.origin import DECLARED
from ...checking.outcome import Outcome, Problem
from ...checking.plain import Opaque
from ...checking.running import as_function, is_stub, run_calls, with_helpers
from . import wire
from .confinement import confine, private_channel
from .folder import Folder
from .handover import Watch, is_kits
from .job import MAX_MESSAGE, Job, Task
from .stand_ins import Surroundings
from .statements import Statement, statements_in, unreadable

_MOST_PROBLEMS = 20
_MOST_NAMES = 500
_SPARE_SECONDS = 120


def main() -> None:
    job: Job = pickle.load(sys.stdin.buffer)
    channel = private_channel()
    warnings.simplefilter("ignore")
    worker = _Worker(job, channel)
    confine(_SPARE_SECONDS + int(sum(task.seconds for task in job.tasks)))
    worker.send("ready")
    worker.load()
    for task in job.tasks:
        worker.answer(task)
    os._exit(0)  # without waiting for the student's threads and exit hooks


def declared(*sources: str) -> dict[str, Any]:
    names: dict[str, Any] = {}
    for source in sources:
        exec(compile(source, DECLARED, "exec"), names)
    return names


class _Worker:
    def __init__(self, job: Job, channel: BinaryIO) -> None:
        self._job, self._channel = job, channel
        self._files = {name: text for task in job.tasks for name, text in task.files.items()}
        self._folder = Folder()
        self._folder.restore({**dict(job.modules), **self._files})
        self._drivers = {t.name: declared(t.driver)["hook"] for t in job.tasks if t.driver}
        self._helpers = {name: declared(source)[name] for name, source in job.helpers}
        self._insisted = self._helpers if job.insist else {}
        self._surroundings = Surroundings(self._helpers)
        self._names = self._new_module()
        self._watch = Watch()
        sys.addaudithook(self._watch.audit)
        self._problems: list[Problem] = []
        self._own: dict[str, Any] = {}  # the last real attempt at each answer

    def _new_module(self) -> dict[str, Any]:
        module = ModuleType("__main__" if self._job.is_notebook else "student_code")
        module.__file__ = str(self._folder.path / "student_code.py")
        vars(module).update(self._helpers)
        sys.modules[module.__name__] = module
        sys.path.append(str(self._folder.path))  # last, so that a random.py hides nothing
        return vars(module)

    def send(self, *message: object) -> None:
        self._write(wire.line_of(list(message)))

    def _write(self, line: bytes) -> None:
        self._channel.write(line)
        self._channel.flush()

    def load(self) -> None:
        job, watch, caught = self._job, self._watch, ""
        statements = statements_in(job.cells, [task.name for task in job.tasks], self._problems)
        barred = {name for task in job.tasks for name in task.barred}
        self._surroundings.reset()
        for number, statement in enumerate(statements):
            if number not in job.skipped and (statement.only_defines or not job.definitions_only):
                self.send("statement", number, statement.cell.label, statement.node.lineno)
                with watch.barring(barred):
                    self._execute(statement)
                caught = caught or watch.caught
                self._tidy_after(statement)
        self._names.update(self._own)
        in_text = [s.name for s in statements if s.name and not (s.cell.is_code or s.is_starter)]
        problems = [wire.problem_fields(problem) for problem in self._problems[:_MOST_PROBLEMS]]
        names = [str(name) for name in self._names.keys() - self._helpers.keys()]
        self.send("loaded", problems, sorted(names)[:_MOST_NAMES], in_text, caught)

    def _execute(self, statement: Statement) -> None:
        label = statement.cell.label
        try:
            code = statement.compiled()
        except (SyntaxError, ValueError, RecursionError) as error:
            problem: Problem | None = unreadable(error, f"<{label}>")
        else:
            problem = call(partial(exec, code, self._names), (), Unlimited()).problem
            problem = problem and replace(problem, place=f"line {statement.node.lineno} of {label}")
        if problem and statement.cell.is_code:
            self._problems.append(problem)

    def _tidy_after(self, statement: Statement) -> None:
        """An answer is not lost to a later starter, import or variable of the same name."""
        self._folder.restore(self._files)
        self._names.update(self._insisted)
        for task in self._job.tasks:
            value = self._names.get(task.name, ...)
            if statement.name == task.name and statement.is_starter and task.name in self._own:
                self._names[task.name] = self._own[task.name]
            elif value is not ... and (task.arity is None or _is_own_function(value)):
                self._own[task.name] = value

    def answer(self, task: Task) -> None:
        self._folder.restore(task.files)
        self._surroundings.reset()
        state, detail, outcomes = self._attempt(task)
        line = wire.line_of(["answer", state, detail, list(map(wire.outcome_fields, outcomes))])
        if len(line) > MAX_MESSAGE:
            huge = wire.outcome_fields(Outcome(Opaque("far more data than the task asks for")))
            line = wire.line_of(["answer", state, detail, [huge] * len(task.calls)])
        self._write(line)

    def _attempt(self, task: Task) -> tuple[str, str, list[Outcome]]:
        if task.name not in self._names:
            return "absent", "", []
        answer, watch = self._names[task.name], self._watch
        if answer is ...:
            return "not started", "", []
        if task.arity is not None and not callable(answer):
            return "not a function", "", []
        if is_kits(answer):
            return "imported", task.name, []
        function = as_function(
            answer, self._drivers.get(task.name), is_function=task.arity is not None
        )
        with with_helpers(self._insisted, answer), watch.barring(task.barred):
            outcomes = list(run_calls(function, task.calls, Unlimited()))
        if watch.caught:
            return "handed over", watch.caught, []
        stub = is_stub(answer, outcomes, task.arity, Unlimited())
        return "not started" if stub else "ran", "", outcomes


def _is_own_function(value: object) -> bool:
    return callable(value) and not is_kits(value)
