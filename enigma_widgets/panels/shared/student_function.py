"""Notices when a student edits a function that a panel was given."""

from collections.abc import Callable
from types import FunctionType


def version_of(function: object) -> list[object]:
    """The function and those defined beside it: mending a helper is an edit too."""
    names = function.__globals__ if isinstance(function, FunctionType) else {}
    defined = (value for name, value in list(names.items()) if not name.startswith("_"))
    return [function, *(v for v in defined if type(v) is FunctionType and v.__globals__ is names)]


class StudentFunction:
    """Running a ``def`` again makes a new function, so this looks it up by its name."""

    def __init__(self, function: Callable[..., object]) -> None:
        names = getattr(function, "__globals__", {})
        self._name = getattr(function, "__name__", "")
        self._names = names if names.get(self._name) is function else {}
        self.latest = function
        self._version = version_of(function)

    def update(self) -> bool:
        """Takes up any edit since the last call, and says whether there was one."""
        if callable(found := self._names.get(self._name)):
            self.latest = found
        before, self._version = self._version, version_of(self.latest)
        return before != self._version
