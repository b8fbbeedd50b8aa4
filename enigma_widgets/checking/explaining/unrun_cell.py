"""Notices that a notebook's answer cell could not be run, so that Python still has an old one."""

import ast
import re
import sys
import warnings
from typing import Any

from ...drawing.notice import Facts, Notice, Words
from ..result import Result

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
    error = _syntax_error(shell, _last_definition(shell, name))
    if error is None:
        return None
    rows = (("Error", f"{type(error).__name__}: {error.msg}"), ("At", (error.text or "").strip()))
    blocks = Words(_ADVICE), Facts(tuple(row for row in rows if row[1]))
    return Result(name, "failed", "syntax-error", Notice("failed", f"{name}: not run", blocks))


def _last_definition(shell: Any, name: str) -> str:
    """Empty if the name may have been imported since."""
    for cell in reversed(shell.history_manager.input_hist_raw):
        if re.search(rf"^(\s*def\s+{name}\b|{name}\s*=(?!=))", cell, re.MULTILINE):
            return str(cell)
        if re.search(rf"import .*({name}|\*)|^%run ", cell, re.MULTILINE):
            break
    return ""


def _syntax_error(shell: Any, cell: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # the cell itself has shown them
            source = shell.transform_cell(cell)
            compile(source, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    return None
