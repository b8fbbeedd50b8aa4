"""Finds other cells' variables that a function reads: beginners copy examples, names and all."""

import inspect
from dis import get_instructions
from types import CodeType
from typing import Any

from ..running.origin import is_students


def strays_in(answer: Any) -> dict[str, object]:
    """By name. Functions, modules and CONSTANTS are meant to be shared, so they are left out."""
    function = inspect.unwrap(answer) if callable(answer) else None
    if not inspect.isfunction(function) or not is_students(function.__code__.co_filename):
        return {}
    shared = function.__globals__
    return {
        name: shared[name]
        for name in _globals_read(function.__code__)
        if isinstance(shared.get(name), str | int | float | list | tuple | dict | set)
        and not name.isupper()
    }


def _globals_read(code: CodeType) -> list[str]:
    names = [step.argval for step in get_instructions(code) if step.opname == "LOAD_GLOBAL"]
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    return names + [name for each in inner for name in _globals_read(each)]


def stray_note(strays: dict[str, object], consequence: str) -> str:
    names = " and ".join(f"`{name}`" for name in strays)
    return f"Your function uses {names} from outside itself. {consequence}" if strays else ""
