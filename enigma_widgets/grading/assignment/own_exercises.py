"""Loads the exercises that a teacher has declared in a Python file."""

import hashlib
import linecache
import sys
import traceback
from collections.abc import Iterable
from pathlib import Path
from types import ModuleType

from ...checking.exercise import Exercise
from ...checking.running.loading import read_source
from ...exercises import EXERCISES, personal
from ...files.errors import FileFormatError

# The columns of grades.csv, and the names that a handout's own cells use.
_RESERVED = ("student", "total", "out_of", "notes", "check", "hint", "handout", "marking")


def declared_in(path: Path, taken: Iterable[str] = ()) -> list[Exercise]:
    """The course's names are ``taken`` only for a new assignment: a later release may add more."""
    values = vars(_module(path)).values()
    found = [v for v in values if isinstance(v, Exercise) and EXERCISES.get(v.name) is not v]
    if not found:
        cause = "no exercise is declared here. Write one as NAME = Exercise(...)"
        raise FileFormatError(str(path), None, cause)
    for exercise in found:
        if exercise.name in (*taken, *personal.NAMES, *_RESERVED):
            cause = f"the name {exercise.name} is taken. Give your exercise another"
            raise FileFormatError(str(path), None, cause)
    return list(dict.fromkeys(found))


def _module(path: Path) -> ModuleType:
    source, filename = read_source(path), str(path.absolute())
    module = ModuleType(f"own_exercises_{hashlib.sha256(source.encode()).hexdigest()[:12]}")
    module.__file__ = filename
    sys.modules[module.__name__] = module
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    try:
        exec(compile(source, filename, "exec", dont_inherit=True), vars(module))
    except Exception as error:
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == filename]
        line = frames[-1].lineno if frames else getattr(error, "lineno", None)
        raise FileFormatError(str(path), line, f"{type(error).__name__}: {error}") from None
    return module
