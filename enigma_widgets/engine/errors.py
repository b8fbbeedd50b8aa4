"""The errors of the games."""

from collections.abc import Iterable

from ..files.errors import InputError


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
