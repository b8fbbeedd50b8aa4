"""Cuts one function out of its file, with what it needs and nothing else.

A teacher's file holds solutions, so only such excerpts go to a worker or into a handout.
"""

import ast
import inspect
import sys
from collections.abc import Callable, Iterator
from functools import cache

from ...checking.exercise import Exercise
from ...exercises import EXERCISES
from ...files.errors import InputError


def driver_source(exercise: Exercise) -> str:
    """Source that defines the exercise's driver as ``hook``."""
    driver = exercise.driver
    if driver is None:
        return ""
    if EXERCISES.get(exercise.name) is exercise and not _stands_alone(driver):
        ours = "from enigma_widgets import course_exercise"
        return f"{ours}\nhook = course_exercise({exercise.name!r}).driver"
    return hook_source(driver, f"{exercise.name}'s driver")


def _stands_alone(function: Callable[..., object]) -> bool:
    """If so, a worker is spared the time of importing the whole course."""
    if not _is_top_level(function):
        return False
    return len(_needed(function.__name__, _statements(function.__module__))) == 1


def hook_source(function: Callable[..., object], what: str) -> str:
    if not _is_top_level(function):
        raise InputError(f"{what} must be a function made with def, at the margin of its file.")
    name, module = function.__name__, function.__module__
    if module.startswith("enigma_widgets.") and not _stands_alone(function):
        return f"from {module} import {name} as hook"
    return "\n".join([*map(ast.unparse, _needed(name, _statements(module))), f"hook = {name}"])


def _is_top_level(function: Callable[..., object]) -> bool:
    return inspect.isfunction(function) and function.__qualname__.isidentifier()


@cache
def _statements(module: str) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(sys.modules[module])).body


def _needed(name: str, statements: list[ast.stmt]) -> list[ast.stmt]:
    names = {name}
    kept: list[ast.stmt] = []
    while len(more := [s for s in statements if names & set(_bound(s))]) > len(kept):
        kept = more
        names |= {name for statement in kept for name in _read(statement)}
    return kept


def _read(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if isinstance(statement, ast.FunctionDef):
        local |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return {name.id for name in names} - local


def _bound(statement: ast.stmt) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        yield statement.name
        return
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            yield (node.asname or node.name).partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        elif isinstance(node, ast.Subscript) and isinstance(node.ctx, ast.Store):
            yield ast.unparse(node.value)
