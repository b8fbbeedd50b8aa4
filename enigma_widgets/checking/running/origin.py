"""Tells a student's code from ours and from Python's."""

import os
import sysconfig
from functools import cache
from pathlib import Path

DECLARED = "<exercise>"  # the file name given to the code that an exercise declares

_LIBRARY_FOLDERS = {
    Path(__file__).parents[2],
    Path(os.__file__).parent,
    *(Path(sysconfig.get_path(name)) for name in ("purelib", "platlib")),
}
_LIBRARY_PREFIXES = ("<frozen ", *(f"{folder}{os.sep}" for folder in _LIBRARY_FOLDERS))


@cache
def is_library(filename: str) -> bool:
    return filename.startswith(_LIBRARY_PREFIXES) or "site-packages" in Path(filename).parts


@cache
def is_students(filename: str) -> bool:
    return filename != DECLARED and not is_library(filename)
