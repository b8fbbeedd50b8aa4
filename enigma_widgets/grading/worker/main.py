"""Loads one student's code, calls its answers and says what came back."""

import builtins
import os
import pickle
import re
import sys
import warnings
from dataclasses import replace
from functools import partial
from types import ModuleType
from typing import Any, BinaryIO

from ...checking.running.answers import as_function, is_stub, run_calls, with_helpers
from ...checking.running.calling import call
from ...checking.running.guard import Unlimited
from ...checking.running.origin import DECLARED
from ...checking.running.outcome import Outcome, Problem
from ...checking.running.plain import Opaque
from . import wire
from .barred_calls import Watch, is_kits
from .confinement import confine, private_channel
from .folder import Folder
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
        self._surroundings = Surroundings(self._helpers, self._files)
        self._names = self._new_module()
        self._watch = Watch()
        sys.addaudithook(self._watch.audit)
        self._problems: list[Problem] = []
        self._kit_call = ""
        self._own: dict[str, Any] = {}  # the last real attempt at each answer
        self._callables = dict(vars(builtins))  # what each name last meant as a function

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
        job = self._job
        statements = statements_in(job.cells, [task.name for task in job.tasks], self._problems)
        self._surroundings.reset()
        failures = {
            number: self._execute(number, statement)
            for number, statement in enumerate(statements)
            if number not in job.skipped and (statement.only_defines or not job.definitions_only)
        }
        for number, problem in failures.items():
            if job.is_notebook and self._came_too_soon(statements[number], problem):
                problem = self._execute(number, statements[number])
            self._problems += [problem] if problem and statements[number].cell.is_code else []
        self._names.update(
            {n: own for n, own in self._own.items() if not callable(self._names.get(n))}
        )
        self._report_loaded(statements)

    def _came_too_soon(self, statement: Statement, problem: Problem | None) -> bool:
        """Students run cells in any order, so a line may need a name from further down."""
        lacked_a_name = problem is not None and problem.error.startswith("NameError")
        return lacked_a_name and self._names.get(statement.name or "", ...) is ...

    def _report_loaded(self, statements: list[Statement]) -> None:
        in_text = [s.name for s in statements if s.name and not (s.cell.is_code or s.is_starter)]
        problems = [wire.problem_fields(problem) for problem in self._problems[:_MOST_PROBLEMS]]
        names = [str(name) for name in self._names.keys() - self._helpers.keys()]
        self.send("loaded", problems, sorted(names)[:_MOST_NAMES], in_text, self._kit_call)

    def _execute(self, number: int, statement: Statement) -> Problem | None:
        label, line = statement.cell.label, statement.node.lineno
        self.send("statement", number, label, line, statement.may_build)
        try:
            code = statement.compiled()
        except (SyntaxError, ValueError, RecursionError) as error:
            return unreadable(error, f"<{label}>")
        with self._watch.barring({name for task in self._job.tasks for name in task.barred}):
            problem = call(partial(exec, code, self._names), (), Unlimited()).problem
        self._kit_call = self._kit_call or self._watch.caught
        self._tidy_after(statement)
        if problem is None or problem.place.endswith(f" of {label}"):
            return problem
        return replace(problem, place=f"line {line} of {label}", source=statement.first_line)

    def _tidy_after(self, statement: Statement) -> None:
        """An answer is not lost to a later starter, import or variable of the same name."""
        self._folder.restore(self._files)
        self._names.update(self._insisted)
        if statement.name and callable(made := self._names.get(statement.name)):
            self._callables[statement.name] = made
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
        answer, watch = self._own.get(task.name, self._names[task.name]), self._watch
        if answer is ...:
            return "not started", "", []
        if task.arity is not None and not callable(answer):
            return "not a function", "", []
        if is_kits(answer):
            return "imported", task.name, []
        function = as_function(
            answer, self._drivers.get(task.name), is_function=task.arity is not None
        )
        outcomes = self._run(task, answer, function, self._insisted)
        if not watch.caught and any(map(_called_a_value, outcomes)):
            outcomes = self._run(task, answer, function, {**self._hidden(), **self._insisted})
        if watch.caught:
            return "handed over", watch.caught, []
        stub = is_stub(answer, outcomes, task.arity, Unlimited())
        return "not started" if stub else "ran", "", outcomes

    def _run(self, task: Task, answer: Any, function: Any, lent: dict[str, Any]) -> list[Outcome]:
        with with_helpers(lent, answer), self._watch.barring(task.barred):
            return list(run_calls(function, task.calls, Unlimited()))

    def _hidden(self) -> dict[str, Any]:
        """Functions that the code calls, and that a line such as ``sum = 0`` has since hidden."""
        called = {n for cell in self._job.cells for n in re.findall(r"\b(\w+) ?\(", cell.text)}
        known = called & self._callables.keys() & self._names.keys()
        return {name: self._callables[name] for name in known if not callable(self._names[name])}


def _called_a_value(outcome: Outcome) -> bool:
    return outcome.problem is not None and "object is not callable" in outcome.problem.error


def _is_own_function(value: object) -> bool:
    return callable(value) and not is_kits(value)
