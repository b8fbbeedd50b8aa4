"""Where the kit calls a function that it was given, which may be a student's.

The guard belongs to the checker, which the engine and the pictures may not import, so the package
puts it here.
"""

import sys
from collections.abc import Callable
from typing import Any, Protocol

from ..files.errors import InputError

Function = Callable[..., Any]


class CallbackError(InputError):
    """A guarded function raised an error, which is then the cause, or had to be stopped."""

    def __init__(self, message: str, kind: str = "exception") -> None:
        super().__init__(message)
        self.kind = kind


class Guard(Protocol):
    def __call__(self, function: Function, seconds: float) -> Function: ...


def _unguarded(function: Function, seconds: float) -> Function:
    return function


guard: Guard = _unguarded  # gives a function whose every call is stopped after so many seconds
has_tutor = False  # check() and the rest have been imported


def guarded_in_lessons(function: Function, seconds: float) -> Function:
    """A program, or a notebook that uses only the engine, may take as long as it likes."""
    ipython = sys.modules.get("IPython")
    return guard(function, seconds) if has_tutor and ipython and ipython.get_ipython() else function


def seconds_for_guess(codes: int) -> float:
    """A sound bot in plain Python may score every code of its game against every other."""
    return 5 + codes**2 / 25_000
