"""Learn Python and computational thinking through code-breaking games.

These names load on first use, so that importing the engine stays quick and needs no notebook.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .checking.exercise import Case, Exercise, Mistake
    from .classroom.tutor import check, hint, progress, solution
    from .classroom.workspace import prepare
    from .grading.desk import open_handout
    from .panels import play

__all__ = [
    "Case",
    "Exercise",
    "Mistake",
    "check",
    "hint",
    "open_handout",
    "play",
    "prepare",
    "progress",
    "solution",
]

_HOMES = {
    "Case": ".checking.exercise",
    "Exercise": ".checking.exercise",
    "Mistake": ".checking.exercise",
    "check": ".classroom.tutor",
    "hint": ".classroom.tutor",
    "open_handout": ".grading.desk",
    "play": ".panels",
    "prepare": ".classroom.workspace",
    "progress": ".classroom.tutor",
    "solution": ".classroom.tutor",
}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_HOMES[name], __name__), name)


def __dir__() -> list[str]:
    return __all__
