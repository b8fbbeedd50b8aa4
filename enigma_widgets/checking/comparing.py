"""Puts plain values, and the first difference between two of them, into words."""

import reprlib
from copy import copy
from functools import cache
from itertools import zip_longest
from typing import Any

from ..files.wording import counted
from .running.plain import TOO_BIG, Opaque, same

_ONE_LINE = 90
_MOST_LINES = 9
_KINDS = {
    bool: "a bool (True or False)",
    int: "a whole number (an int)",
    float: "a number with a decimal point (a float)",
    str: "text (a str)",
    list: "a list",
    tuple: "a tuple",
    dict: "a dictionary",
    set: "a set",
    type(None): "None",
}

_short = reprlib.Repr()
_short.maxlevel = 3
_short.maxlist = _short.maxtuple = _short.maxset = 4
_short.maxdict = 2
_short.maxstring = _short.maxother = _ONE_LINE
_shorter = copy(_short)  # for lists inside lists
_shorter.maxlist = 2
_in_order = copy(_short)
_in_order.maxset = _in_order.maxtuple = _ONE_LINE


def show(value: Any) -> str:
    """Returns the value as Python would write it, cut short where it is long."""
    if isinstance(value, str) and "\n" in value.rstrip("\n"):
        lines = value.splitlines(keepends=True)
        more = ["..."] if len(lines) > _MOST_LINES else []
        return "\n".join([*map(_short.repr, lines[:_MOST_LINES]), *more])
    is_a_set = isinstance(value, set) and value  # whose own order changes from run to run
    whole = _in_order.repr(value) if is_a_set else repr(value)
    if len(whole) <= _ONE_LINE:
        return whole
    cut = _short.repr(value)
    return cut if len(cut) <= 1.5 * _ONE_LINE else _shorter.repr(value)


def difference(got: Any, expected: Any, path: str = "") -> str | None:
    """Returns None if the two are the same, or else where they differ ("" if that is plain)."""
    if same(got, expected):
        return None
    subject = f"The item at `{path}`" if path else "Your result"
    if got == TOO_BIG:
        return f"{subject} is far too big to show. Does a list keep growing, or hold itself?"
    if _kind(got) != _kind(expected):
        return f"{subject} is {_kind(got)}, and should be {_kind(expected)}."
    if isinstance(expected, dict):
        return _between_dictionaries(got, expected, path, subject)
    if isinstance(expected, list | tuple):
        return _between_sequences(got, expected, path, subject)
    if isinstance(expected, str) and "\n" in expected:
        return _between_texts(got, expected)
    return f"{subject} is `{show(got)}`, and should be `{show(expected)}`." if path else ""


def difference_in_members(got: list[Any], expected: list[Any]) -> str:
    sizes = f"Your list has {counted(len(got), 'item')}, and should have {len(expected)}."
    return _odd_member(got, expected) or sizes


def _odd_member(got: list[Any], expected: list[Any]) -> str:
    for item in _unmatched(got, expected):
        if not any(same(item, wanted) for wanted in expected):
            return f"Your list should not have `{show(item)}`."
    for wanted in _unmatched(expected, got):
        if wanted not in got:
            return f"Your list lacks `{show(wanted)}`."
    return ""


def _unmatched(items: list[Any], others: list[Any]) -> list[Any]:
    """Drops the items that have an exact twin, so that a long list is not searched for each."""
    twins = {repr(other): other for other in others}
    return [item for item in items if not (repr(item) in twins and same(item, twins[repr(item)]))]


def _kind(value: Any) -> str:
    return f"`{value!r}`" if isinstance(value, Opaque) else _words_for(value.__class__)


@cache  # a wrong answer is described afresh for each of hundreds of cases
def _words_for(its_type: type) -> str:
    kinds = (words for kind, words in _KINDS.items() if issubclass(its_type, kind))
    return next(kinds, f"a {its_type.__name__}")


def _between_sequences(got: Any, expected: Any, path: str, subject: str) -> str | None:
    if len(got) != len(expected):
        sizes = f"{subject} has {counted(len(got), 'item')}, and should have {len(expected)}."
        is_long = min(len(got), len(expected)) > 10 and not path  # too long to compare by eye
        member = _odd_member(got, expected) if is_long and type(got) is list else ""
        return f"{sizes} {member}".strip()
    at = next(at for at, item in enumerate(expected) if not same(got[at], item))
    if not path and len(repr(expected)) < 20 and _kind(got[at]) == _kind(expected[at]):
        return ""
    return difference(got[at], expected[at], f"{path}[{at}]")


def _between_dictionaries(got: Any, expected: Any, path: str, subject: str) -> str | None:
    for key in expected:
        if key not in got:
            return f"{subject} lacks the key `{show(key)}`."
        if not same(got[key], expected[key]):
            return difference(got[key], expected[key], f"{path}[{key!r}]")
    extra = next(key for key in got if key not in expected)
    return f"{subject} should not have the key `{show(extra)}`."


def _between_texts(got: str, expected: str) -> str:
    lines, wanted = (each.removesuffix("\n").split("\n") for each in (got, expected))
    for number, (theirs, ours) in enumerate(zip_longest(lines, wanted), start=1):
        if ours is None:
            return f"The text should end after line {number - 1}."
        if theirs is None:
            return f"Line {number} is missing."
        if theirs != ours:
            return f"Line {number} of the text is `{show(theirs)}`, and should be `{show(ours)}`."
    if expected.endswith("\n"):
        return f"Line {len(lines)} needs a `\\n` after it."
    return f"The text should end after line {len(lines)}, with no `\\n`."
