"""Finds other cells' variables that a function reads: beginners copy examples, names and all."""

from collections.abc import Iterator
from io import IOBase
from typing import Any

from ...files.wording import listed
from ..running.source import all_names, global_names, own_function

_DATA = (str, int, float, list, tuple, dict, set, Iterator)


def global_reads(answer: Any) -> dict[str, object]:
    """Returns their values by name, without functions, modules and CONSTANTS, which are shared."""
    if (function := own_function(answer)) is None:
        return {}
    values = {name: function.__globals__.get(name) for name in global_names(function)}
    return {
        name: value
        for name, value in values.items()
        if (isinstance(value, IOBase) or (isinstance(value, _DATA) and not name.isupper()))
        and not (isinstance(value, IOBase) and "seek" in all_names(function))
    }


def global_reads_note(reads: dict[str, object], advice: str) -> str:
    for name, value in reads.items():
        if isinstance(value, IOBase) and (value.closed or value.readable()):
            return (
                f"The file `{name}` is opened outside your function, and an open file can be read "
                "through only once. Open it inside the function."
            )
    names = listed(f"`{name}`" for name in reads) if reads else ""
    return f"Your function uses {names} from outside itself. {advice}" if reads else ""
