"""The errors that bad input raises. Each says what is wrong, where, and what would be right."""

from collections.abc import Iterable


class InputError(ValueError):
    """Something a user gave us cannot be used."""


class FileFormatError(InputError):
    """A file does not hold what it should."""

    def __init__(self, filename: str, line: int | None, cause: str) -> None:
        super().__init__(filename, line, cause)
        self.filename = filename
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        place = self.filename if self.line is None else f"{self.filename}, line {self.line}"
        return f"{place}: {self.cause}"


class MoveError(InputError):
    """A move that the rules do not allow at this point of a game. It costs the player nothing."""


class ConflictError(InputError):
    """A game's answers or reports cannot all be true.

    ``conflict`` holds the places in the history, counted from 0, of some that are enough to show
    it: without any one of them, the others could be true.
    """

    def __init__(self, message: str, conflict: Iterable[int] = ()) -> None:
        super().__init__(message)
        self.conflict = tuple(conflict)


def brief(value: object, limit: int = 60) -> str:
    """The repr of a user's value, short enough to quote in a message."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"
