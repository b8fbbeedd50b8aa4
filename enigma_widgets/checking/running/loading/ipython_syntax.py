"""Turns what IPython accepts in a cell, such as magics and pasted prompts, into Python."""

import re
import sys
from functools import cache
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any, NamedTuple

_RUN_THEIR_CELL = ("time", "capture", "prun", "trace")
_WRITE_THEIR_CELL = ("writefile", "file")


class Translation(NamedTuple):
    """Both keep the cell's line numbers."""

    run: str  # what the notebook runs
    shown: str = ""  # code that stands in the cell, but defines nothing in the notebook


def without_cell_magic(text: str) -> Translation:
    magic = re.match(r"(\s*)%%(\w+)(.*)", text)
    if magic is None:
        return Translation(text)
    name, argument, body = magic[2], magic[3].strip(), text[magic.end() :]
    padded = "\n" * magic[1].count("\n") + body
    if name in _RUN_THEIR_CELL:
        return without_cell_magic(padded)
    if name in _WRITE_THEIR_CELL:
        writing = f"get_ipython().run_cell_magic('writefile', {argument!r}, {body[1:]!r})"
        return Translation(writing, padded if argument.endswith(".py") else "")
    return Translation("", padded if name == "timeit" else "")


def as_python(text: str) -> str:
    body = re.sub(r"\A\s*\n", "", text)
    try:
        return "\n" * (text.count("\n") - body.count("\n")) + str(_transformer()(body))
    except Exception:  # IPython gives up on it too, in one of many ways
        return text


@cache
def _transformer() -> Any:
    """IPython's own. Starting all of IPython would take ten times as long as marking a file."""
    spec = None if "IPython" in sys.modules else find_spec("IPython")
    if spec:
        sys.modules["IPython"] = module_from_spec(spec)  # a package whose __init__ has not run
    try:
        return import_module("IPython.core.inputtransformer2").TransformerManager().transform_cell
    finally:
        for name in [name for name in sys.modules if spec and name.split(".")[0] == "IPython"]:
            del sys.modules[name]
