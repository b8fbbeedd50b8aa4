"""Calls a student's function once, so that nothing it does by accident can hurt the kernel."""

import builtins
import io
import linecache
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from types import FrameType
from typing import Any, NoReturn

from .guard import Budget, Stopped
from .hook import Watcher, following
from .origin import file_label, is_students
from .outcome import Outcome, Place, Problem
from .plain import fresh_copy, plain

DEFAULT_SECONDS = 2.0
_KEPT_CHARACTERS = 4000
_FLOOD_CHARACTERS = 20_000


# Held while the process's streams, folder or names are not its own, so that threads take turns.
EXCLUSIVE = threading.RLock()


def call(
    function: Callable[..., object],
    args: Sequence[object] = (),
    budget: Budget | None = None,
    watchers: Sequence[Watcher] = (),
) -> Outcome:
    """Calls the function on copies of the arguments. Only a KeyboardInterrupt gets out of here."""
    given = fresh_copy(list(args))
    console = _Console()
    value, problem = None, None
    try:
        with EXCLUSIVE, console.installed(), following(budget or Budget(DEFAULT_SECONDS), watchers):
            value = plain(function(*given))
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        problem = _problem(error, console)
    for watcher in watchers:  # a bare ``except:`` may have swallowed its stop
        if watcher.objection:
            value, problem = None, watcher.objection
    return Outcome(value, problem, console.tail, console.lines, _differ(given, list(args)))


@contextmanager
def swapped(namespace: MutableMapping[str, Any], values: Mapping[str, object]) -> Iterator[None]:
    """Gives some names other values for a while."""
    before = {name: namespace[name] for name in values if name in namespace}
    namespace.update(values)
    try:
        yield
    finally:
        for name in values.keys() - before.keys():
            namespace.pop(name, None)
        namespace.update(before)


class _Console(io.TextIOBase):
    """Stands in for the screen, the keyboard and the off switch."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.tail = ""
        self.lines = 0
        self.characters = 0
        self.refused: Problem | None = None

    def write(self, text: str) -> int:
        self.tail = (self.tail + text)[-_KEPT_CHARACTERS:]
        self.lines += text.count("\n")
        self.characters += len(text)
        return len(text)

    @contextmanager
    def installed(self) -> Iterator[None]:
        leave = self._refusal("exit")
        # IPython has an exit() of its own among the notebook's names, and it ends the kernel.
        notebook = vars(sys.modules["__main__"])
        exits = {name: leave for name in ("exit", "quit") if _is_ipythons(notebook.get(name))}
        # Spelt out, since a check does this thousands of times.
        before = sys.stdout, sys.stderr, sys.stdin, builtins.input, os._exit
        sys.stdout, sys.stderr, sys.stdin = self, self, io.StringIO()
        builtins.input, os._exit = self._refusal("input"), leave
        try:
            with swapped(notebook, exits) if exits else nullcontext():
                yield
        finally:
            sys.stdout, sys.stderr, sys.stdin, builtins.input, os._exit = before

    def _refusal(self, kind: str) -> Callable[..., NoReturn]:
        def refuse(*_: object, **__: object) -> NoReturn:
            caller = sys._getframe(1)
            # Kept, in case a bare ``except:`` turns this into an endless loop.
            self.refused = self.refused or located(Problem(kind), [(caller, caller.f_lineno)])
            raise Stopped(kind)

        return refuse


def _is_ipythons(value: object) -> bool:
    return type(value).__name__.endswith("ExitAutocall")


def _problem(error: BaseException, console: _Console) -> Problem:
    frames = list(traceback.walk_tb(error.__traceback__))
    if isinstance(error, Stopped):
        flooded = error.kind == "endless-loop" and console.characters > _FLOOD_CHARACTERS
        return console.refused or located(
            Problem("too-much-printing" if flooded else error.kind), frames
        )
    if isinstance(error, SystemExit):
        return located(Problem("exit"), frames)
    if isinstance(error, MemoryError):
        return located(Problem("too-much-memory"), frames)
    return located(Problem("exception", _error_text(error), name=_not_found(error)), frames)


def _not_found(error: BaseException) -> str:
    if isinstance(error, ModuleNotFoundError):
        return str(error.name or "")[:200]
    return str(error.filename or "")[:200] if isinstance(error, FileNotFoundError) else ""


def _error_text(error: BaseException) -> str:
    try:
        detail = str(error)[:400]
    except Exception:
        detail = ""
    return f"{type(error).__name__}: {detail}" if detail else type(error).__name__


def located(problem: Problem, frames: Sequence[tuple[FrameType, int]]) -> Problem:
    """The problem, at the last line of the student's own that ran."""
    own = [(f.f_code, line) for f, line in frames if line and is_students(f.f_code.co_filename)]
    if not own:
        return problem
    code, number = own[-1]
    function = "" if code.co_name.startswith("<") else code.co_name
    place = Place(number, file_label(code.co_filename), function)
    source = linecache.getline(code.co_filename, number).strip()[:200]
    return replace(problem, place=place, source=source)


def _differ(given: list[object], original: list[object]) -> bool:
    try:
        return given != original
    except Exception:  # the code put something into them that cannot even be compared
        return True
