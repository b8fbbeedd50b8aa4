"""Gets one file's answers out of workers. When one dies, the next goes on without the cause."""

import pickle
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ...checking.running.outcome import Outcome, Problem
from ...files.errors import InputError
from ..worker import wire
from ..worker.job import MAX_MESSAGE, Job, Task
from .sandbox import Sandbox
from .supervision import Supervisor, WorkerEndedError

STATEMENT_SECONDS = 3.0
BUILDING_SECONDS = 10.0
LOADING_SECONDS = 30.0
MOST_STOPPED_STATEMENTS = 4  # after which only imports, definitions and plain values are run
REMEMBERED = 64
_LONGEST_REMEMBERED = 100_000
_STARTING_SECONDS = 30.0
_STATES = ("ran", "absent", "not started", "not a function", "imported", "handed over")
_GARBLED = (ValueError, TypeError, LookupError, ArithmeticError, RecursionError)
_EXPLAINED = {
    "crash": "Python itself ended while it ran this code.",
    "waiting": "Your code was waiting for something that never came, so it was stopped.",
    "other-programs": "Your code started other programs, so it was stopped.",
}


class WorkerError(InputError):
    """A fault of this computer's, for which no student may lose marks."""


@dataclass(frozen=True)
class Answer:
    """Two are equal if their workers said the same. Most of a class's are, which saves work."""

    state: str
    detail: str = ""
    outcomes: tuple[Outcome, ...] = field(default=(), compare=False)
    line: bytes = field(default=b"", repr=False)

    @property
    def worth_remembering(self) -> bool:
        return 0 < len(self.line) < _LONGEST_REMEMBERED


@dataclass
class Attempt:
    """All that came of running one file."""

    answers: dict[str, Answer] = field(default_factory=dict)
    problems: list[Problem] = field(default_factory=list)  # of lines outside the answers
    stopped: list[Problem] = field(default_factory=list)  # such lines that had to be stopped
    names: list[str] = field(default_factory=list)
    in_text_cells: list[str] = field(default_factory=list)
    kit_call: str = ""  # a barred function that a line outside the answers called
    skipped: frozenset[int] = frozenset()
    definitions_only: bool = False
    unreadable: bool = False


@dataclass(frozen=True)
class Runner:
    sandbox: Sandbox
    cancel: threading.Event = field(default_factory=threading.Event)

    def attempt(self, job: Job) -> Attempt:
        attempt = Attempt(skipped=job.skipped, definitions_only=job.definitions_only)
        while not attempt.unreadable and len(attempt.answers) < len(job.tasks):
            rest = job._replace(
                tasks=tuple(task for task in job.tasks if task.name not in attempt.answers),
                skipped=attempt.skipped,
                definitions_only=attempt.definitions_only,
            )
            with self._worker(rest) as worker:
                if _load(worker, attempt):
                    _collect(worker, rest.tasks, attempt)
        return attempt

    @contextmanager
    def _worker(self, job: Job) -> Iterator[Supervisor]:
        with self.sandbox.started() as process:
            worker = Supervisor(process, self.sandbox.own_processes, self.cancel)
            try:
                worker.begin(pickle.dumps(job), MAX_MESSAGE * (len(job.tasks) + 2))
                _await_ready(worker)
                yield worker
            finally:
                worker.end()


def _await_ready(worker: Supervisor) -> None:
    said = b""
    try:
        while (line := worker.next_line(_STARTING_SECONDS)) != wire.line_of(["ready"]):
            said += line
    except WorkerEndedError as ended:
        why = said.decode(errors="replace").strip()[-500:] or ended.kind
        raise WorkerError(f"A grading process could not start, so grading stopped: {why}") from None


@contextmanager
def _distrusting() -> Iterator[None]:
    """A message out of shape can only come from a student's meddling, and ends the worker."""
    try:
        yield
    except _GARBLED:
        raise WorkerEndedError("crash") from None


def _load(worker: Supervisor, attempt: Attempt) -> bool:
    number, place, seconds = -1, "", LOADING_SECONDS
    try:
        with _distrusting():
            while True:
                kind, *content = wire.message_in(worker.next_line(seconds))
                if kind != "statement":
                    _note_loaded(attempt, *content)
                    return True
                at, label, line, may_build = content
                number, place = int(at), f"line {line} of {label}"[:200]
                seconds = BUILDING_SECONDS if may_build else STATEMENT_SECONDS
                if worker.cpu > LOADING_SECONDS:
                    attempt.definitions_only = True
                    raise WorkerEndedError("endless-loop")
    except WorkerEndedError as ended:
        attempt.stopped.append(_problem(ended, place))
        attempt.skipped |= {number}
        attempt.definitions_only |= len(attempt.skipped) >= MOST_STOPPED_STATEMENTS
        attempt.unreadable = not place or len(attempt.stopped) > 2 * MOST_STOPPED_STATEMENTS
        return False


def _note_loaded(attempt: Attempt, problems: Any, names: Any, in_text: Any, kit_call: Any) -> None:
    attempt.problems = [wire.problem_from(fields) for fields in problems[:100]]
    attempt.names = [str(name)[:100] for name in names[:1000]]
    attempt.in_text_cells = [str(name)[:100] for name in in_text[:1000]]
    attempt.kit_call = attempt.kit_call or str(kit_call)[:100]


def _collect(worker: Supervisor, tasks: tuple[Task, ...], attempt: Attempt) -> None:
    for task in tasks:
        try:
            with _distrusting():
                line = worker.next_line(task.seconds)
                read = _remembered if len(line) < _LONGEST_REMEMBERED else _answer_in
                answer = read(line, len(task.calls))
        except WorkerEndedError as ended:
            answer = Answer("cut off", outcomes=(Outcome(problem=_problem(ended)),))
        attempt.answers[task.name] = answer
        if answer.outcomes and answer.outcomes[-1].stopped:
            return  # it may have left the worker in any state


def _answer_in(line: bytes, calls: int) -> Answer:
    kind, state, detail, fields = wire.message_in(line)
    outcomes = tuple(map(wire.outcome_from, fields[:calls]))
    whole = state != "ran" or len(outcomes) == calls or outcomes[-1].stopped
    if kind != "answer" or state not in _STATES or not whole:
        raise ValueError
    return Answer(state, str(detail)[:100], outcomes, line)


_remembered = lru_cache(REMEMBERED)(_answer_in)


def _problem(ended: WorkerEndedError, place: str = "") -> Problem:
    return Problem(ended.kind, _EXPLAINED.get(ended.kind, ""), place)
