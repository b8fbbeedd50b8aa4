"""What came of one call of a student's code, as plain data."""

from dataclasses import dataclass
from typing import Any

_MESSAGES = {
    "endless-loop": (
        "Your code was still running when its time was up, so it was stopped. "
        "Look for a loop that never ends, or for work that is done far too often."
    ),
    "too-much-printing": (
        "Your code printed so much that it had to be stopped. "
        "Take out the print, or look for a loop that never ends."
    ),
    "too-much-memory": (
        "Your code kept filling the computer's memory, so it was stopped. "
        "Look for a list or a string that grows for ever."
    ),
    "input": (
        "Your code calls input(), but nobody is there to type. "
        "A function gets all that it needs through its parameters."
    ),
    "exit": (
        "Your code calls exit(), which would shut Python down. To leave a function, use return."
    ),
}


@dataclass(frozen=True)
class Problem:
    """Why a call gave no value."""

    kind: str  # "exception", or one of the reasons for which we stop code
    error: str = ""  # of an exception: "IndexError: list index out of range"
    place: str = ""  # "line 4, in guessToIndex"
    source: str = ""  # that line of the student's code

    @property
    def message(self) -> str:
        return _MESSAGES.get(self.kind, self.error)


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    problem: Problem | None = None
    printed: str = ""  # the end of it, if there was a lot
    printed_lines: int = 0
    changed_arguments: bool = False

    @property
    def stopped(self) -> bool:
        """We ended the call, so there is no use in making more."""
        return self.problem is not None and self.problem.kind != "exception"
