"""Words for what a student's function did wrong, which never give a secret card away."""

import re
from typing import NamedTuple

from ...checking.running.outcome import Outcome, Problem
from ..shared.code_messages import Line, no_return_advice, place_lines

_SHOWN_CHARACTERS = 1500
_CELL = r"(?:True|False|[01](?:\.0)?)"
_BETWEEN = r"""(?:[\s,;'"\[\]()]|\\[nrt])*"""
# Six cells in a row are a piece of a card, in whatever form the student's code left them.
_CELLS = re.compile(rf"{_CELL}(?:{_BETWEEN}{_CELL}){{5,}}")
_COLLECTIONS = (list, tuple, dict, set, frozenset)
_NEVER_SEE_A_CARD = ("getVerifierInput(", "guessToIndex(")


class CodeMessage(NamedTuple):
    """What the panel shows about one call that went wrong."""

    kind: str  # "wrong" or "error"
    call: str
    lines: list[Line]
    advice: str = ""


def problem_message(call: str, problem: Problem) -> CodeMessage:
    return CodeMessage(
        "error", call, [("problem", _masked(problem.message)), *place_lines(problem)]
    )


def wrong_value_message(call: str, outcome: Outcome, expected: object) -> CodeMessage:
    show = repr if call.startswith(_NEVER_SEE_A_CARD) else _without_cells
    got, wanted = show(outcome.value), show(expected)
    advice = no_return_advice(outcome)
    if got == wanted:
        advice = "Some cells differ. They are secret here, so try it on an example card."
    return CodeMessage("wrong", call, [("gave", _cut(got)), ("expected", _cut(wanted))], advice)


def _without_cells(value: object) -> str:
    return _masked(repr(_outlined(value)))


def _cut(text: str) -> str:
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"


def _masked(text: str) -> str:
    return _CELLS.sub("…secret cells…", text)


class _Outline(str):
    __repr__ = str.__str__


def _outlined(value: object) -> object:
    """The value, with each grid or row in it replaced by its size and type."""
    if isinstance(value, list | tuple) and len(value) <= 3:
        return type(value)(map(_outlined, value))
    return _Outline(f"<{_kind(value)}>") if isinstance(value, _COLLECTIONS) else value


def _kind(value: object, plural: str = "") -> str:
    """For example "list of 12 lists of 12 bools"."""
    name = type(value).__name__ + plural
    if not isinstance(value, _COLLECTIONS) or not value:
        return name
    return f"{name} of {len(value)} {' and '.join(sorted({_kind(item, 's') for item in value}))}"
