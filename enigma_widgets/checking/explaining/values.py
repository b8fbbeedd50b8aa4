"""Puts a student's values into words."""

from collections.abc import Mapping
from types import GenericAlias
from typing import Any

from ...files.wording import counted, listed
from ..comparing import show
from ..running.plain import plain

UNKNOWN: Any = object()  # the value of something that did not run, or was not seen

_KINDS = {
    bool: "bool",
    int: "number",
    float: "number",
    str: "text",
    list: "list",
    tuple: "tuple",
    dict: "dictionary",
    set: "set",
}
ITEMS = (range, list, tuple, str, dict)  # what a loop can go through again
_CONTAINERS = (list, dict, set)
_SINGLE = {int, float, str, bool}
_LONGEST = 64
_MOST_NAMED = 3


def is_data(value: Any) -> bool:
    return value is None or isinstance(value, tuple(_KINDS))


def snapshot(value: Any, room: int = 600) -> Any:
    """Returns a copy that later lines cannot change, as deep as a sentence would show it."""
    if not isinstance(value, (*_CONTAINERS, tuple)):
        return value
    room //= len(value) + 4
    if room and type(value) in (list, tuple):
        return type(value)([n if type(n) in _SINGLE else snapshot(n, room) for n in value])
    if isinstance(value, tuple):
        return value
    copy: Any = value.copy()
    for key, each in value.items() if room and isinstance(value, dict) else ():
        copy[key] = snapshot(each, room)
    return copy


def rounded(value: Any) -> Any:
    """Drops the last digits of floats, which the comparison takes no notice of."""
    if type(value) in (list, tuple) and len(value) < 100:
        return type(value)(map(rounded, value))
    if type(value) is dict and len(value) < 100:
        return {key: rounded(item) for key, item in value.items()}
    return float(f"{value:.12g}") if type(value) is float else value


def is_long(value: Any) -> bool:
    """Whether a sentence gives only its kind and size."""
    is_sized = isinstance(value, str | list | tuple | dict | set)
    return is_sized and len(show(rounded(plain(value)))) > _LONGEST


def shown(value: Any, *, exactly: bool = False) -> str:
    """Returns the value in backticks, or its kind and size if it is long."""
    if is_long(value):
        size = counted(len(value), "character" if isinstance(value, str) else "item")
        return f"{kind_of(value)} of {size}"
    is_exact = isinstance(value, str) or (exactly and type(value) is float)
    written = repr(value) if is_exact else show(rounded(plain(value)))
    return f"`{written.replace('`', chr(39))}`"


def described(value: Any) -> str:
    """Returns words such as "the text `'3'`" or "a list of 12 items"."""
    if isinstance(value, GenericAlias):  # as `list[0]` gives
        return f"`{value}`, made from Python's own name `{value.__name__}`"
    if callable(value):
        return "a class" if isinstance(value, type) else "a function"
    if value is None or value is ... or isinstance(value, bool):
        return "`...`" if value is ... else f"`{value}`"
    if not is_data(value):
        is_file = hasattr(type(value), "readline")
        return "a file" if is_file else f"an object of the class `{type(value).__name__}`"
    return shown(value) if is_long(value) else f"the {_noun(value)} {shown(value)}"


def kind_of(value: Any) -> str:
    """Returns words such as "text" or "a list"."""
    return "text" if isinstance(value, str) else f"a {_noun(value)}"


def _noun(value: Any) -> str:
    return next((noun for kind, noun in _KINDS.items() if isinstance(value, kind)), "value")


def some_of(items: list[Any]) -> str:
    if len(items) <= 6:
        return listed(map(shown, items)) if items else "nothing"
    return f"{', '.join(map(shown, items[:3]))} and so on, up to {shown(items[-1])}"


def with_values(values: Mapping[str, Any], verb: str = "as") -> str:
    """Returns words such as "`x` as `2` and `y` as `5`", or nothing if no value can be shown."""
    data = {name: value for name, value in values.items() if is_data(value)}
    # Rounding must not hide the difference between two floats that a test has told apart.
    floats = {value for value in data.values() if type(value) is float}
    is_close = len(set(map(rounded, floats))) < len(floats)
    facts = [f"`{name}` {verb} {shown(value, exactly=is_close)}" for name, value in data.items()]
    return listed(facts[:_MOST_NAMED]) if facts else ""


def without_spaces(text: str) -> str:
    return "".join(text.split())
