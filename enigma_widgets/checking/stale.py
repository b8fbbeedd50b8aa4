"""Notices that a notebook's answer cell could not be run, so that Python still has an old one."""

import ast
import re
import sys
import warnings
from typing import Any

from ..drawing.notice import Facts, Notice, Words
from .result import Result

_ADVICE = (
    "Python could not read your answer's cell, so it still has the version from before. Mend the "
    "red error under that cell, run it, then run this check again."
)


def unread_answer(name: str, answer: object) -> Result | None:
    """Feedback on the old answer would be about code that the student can no longer see."""
    ipython = sys.modules.get("IPython")
    shell = ipython.get_ipython() if ipython else None
    if shell is None or name not in shell.user_ns or shell.user_ns[name] is not answer:
        return None
    error = _syntax_error(shell.transform_cell(_last_definition(shell, name)))
    if error is None:
        return None
    rows = (("Error", f"{type(error).__name__}: {error.msg}"), ("At", (error.text or "").strip()))
    blocks = Words(_ADVICE), Facts(tuple(row for row in rows if row[1]))
    return Result(name, "failed", "syntax-error", Notice("failed", f"{name}: not run", blocks))


def _last_definition(shell: Any, name: str) -> str:
    defines = re.compile(rf"^\s*(def {name}\b|{name}\s*=|from .* import .*({name}|\*)|%run )", re.M)
    cells = reversed(shell.history_manager.input_hist_raw)
    return next((cell for cell in cells if defines.search(cell)), "")


def _syntax_error(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # the cell itself has shown them
            compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    return None
