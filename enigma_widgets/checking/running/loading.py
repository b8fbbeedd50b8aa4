"""Runs a student's Python file to get at its functions."""

import ast
import linecache
import sys
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import Any

from ...files.text import FilePath, decode, read_bytes
from .calling import call, swapped
from .outcome import Problem

_MODULE_NAME = "student_code"  # anything but "__main__", whose section is never run


@dataclass
class Loaded:
    """The names that a file defines, and what went wrong on the way."""

    names: dict[str, Any]
    problems: list[Problem] = field(default_factory=list)


def read_source(path: FilePath) -> str:
    return decode(read_bytes(path), str(path))


def load_file(path: FilePath) -> Loaded:
    """Runs the file as it is now: unlike ``import``, this never hands back an earlier version."""
    return load_source(read_source(path), Path(path))


def load_source(source: str, path: Path) -> Loaded:
    """Runs one statement at a time, so that a stray input() or exit() loses no function."""
    filename = f"<{path.name}>"  # not the path, so that linecache keeps this very text
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    module = ModuleType(_MODULE_NAME)
    module.__file__ = str(path.absolute())
    loaded = Loaded(vars(module))
    with swapped(sys.modules, {_MODULE_NAME: module}):  # dataclasses look their module up
        for code in _compiled_statements(source, filename, loaded.problems):
            problem = call(partial(exec, code, loaded.names)).problem
            loaded.problems += [problem] if problem else []
    return loaded


def _compiled_statements(source: str, filename: str, problems: list[Problem]) -> list[Any]:
    try:
        flags = compile(source, filename, "exec", dont_inherit=True).co_flags  # any __future__
        return [
            compile(ast.Module([statement], []), filename, "exec", flags, dont_inherit=True)
            for statement in ast.parse(source).body
        ]
    except SyntaxError as error:
        problems.append(syntax_problem(error, filename))
    except (RecursionError, MemoryError):
        problems.append(Problem("syntax-error", "The code is nested too deeply to read."))
    return []


def syntax_problem(error: SyntaxError, filename: str) -> Problem:
    place = f"line {error.lineno} of {filename.strip('<>')}"
    line = linecache.getline(filename, error.lineno or 0).strip()[:200]
    return Problem("syntax-error", f"{type(error).__name__}: {error.msg}", place, line)
