"""Words for what a student's function did wrong, which never give a secret card away."""

import re
from typing import NamedTuple

from ...checking.outcome import Outcome, Problem

_SHOWN_CHARACTERS = 600
_BETWEEN = r"""(?:[\s,;'"\[\]()]|\\[nrt])*"""
# Four cells in a row are a piece of a card, in whatever form the student's code left them.
_CELLS = re.compile(rf"(?:True|False|[01](?:\.0)?)(?:{_BETWEEN}(?:True|False|[01](?:\.0)?)){{3,}}")


class Fault(NamedTuple):
    kind: str  # "wrong" or "error"
    call: str
    lines: list[tuple[str, str]]  # each a caption, and its text
    advice: str = ""


def fault_of_problem(call: str, problem: Problem) -> Fault:
    lines = [("stopped", _masked(problem.message))]
    if problem.source:
        lines.append(("at", f"{problem.place}: {problem.source}"))
    return Fault("error", call, lines)


def fault_of_value(call: str, outcome: Outcome, expected: object) -> Fault:
    got, wanted = _shown(outcome.value), _shown(expected)
    advice = ""
    if got == wanted:
        advice = "Some cells differ. They are secret here, so try it on an example card."
    elif outcome.value is None:
        advice = "Printing is not returning." if outcome.printed else "Is a return missing?"
    return Fault("wrong", call, [("gave", got), ("expected", wanted)], advice)


def _shown(value: object) -> str:
    text = _masked(repr(_outlined(value)))
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "…"


def _masked(text: str) -> str:
    return _CELLS.sub("…secret cells…", text)


class _Outline(str):
    __repr__ = str.__str__


def _outlined(value: object) -> object:
    """The value, with each grid or row in it replaced by its size and type."""
    if isinstance(value, dict | set | frozenset) and len(value) > 3:
        return _Outline(f"<{_kind(value)}>")
    if not isinstance(value, list | tuple):
        return value
    if len(value) > 3:
        return _Outline(f"<{_kind(value)}>")
    return type(value)(map(_outlined, value))


def _kind(value: object, plural: str = "") -> str:
    """For example "list of 12 lists of 12 bools"."""
    name = type(value).__name__ + plural
    if not isinstance(value, list | tuple | dict | set | frozenset) or not value:
        return name
    return f"{name} of {len(value)} {' and '.join(sorted({_kind(item, 's') for item in value}))}"
