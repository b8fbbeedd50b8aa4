"""Puts a plain explanation above Python's own message, when any cell stops with an error."""

import linecache
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from difflib import get_close_matches
from functools import wraps
from pathlib import Path
from typing import Any

from ...checking.explaining.crash_site import crash_in_real_code, entries_of
from ...checking.explaining.crashes import why_it_stopped
from ...checking.explaining.syntax import why_unreadable
from ...checking.running.origin import is_students
from ...course.needs import names_bound
from ...files.errors import InputError
from ...files.notebooks import code_cells, read_notebook
from ...files.python_source import statements_of
from ...widgets.notice import Code, Notice, Words

Cells = list[tuple[str | None, str]]  # the id and the source of each

_NOT_RUN = (
    "Python does not know `{}` yet. It comes from {} cell, which has not run since Python last "
    "started. Run the cell that has this line, then run this one again:"
)
_MOST_NOTEBOOKS = 60
_ALIKE = 0.85  # of the characters in two versions of a cell


def explain_errors(shell: Any) -> None:
    explained: list[BaseException | None] = [None]  # one error can pass through both methods

    def explaining(show: Callable[..., None]) -> Callable[..., None]:
        @wraps(show)
        def explain_and_show(*args: Any, **options: Any) -> None:
            given = args[0] if args else options.get("exc_tuple")
            error = given[1] if isinstance(given, tuple) else sys.exception()
            if error is not None and error is not explained[0]:
                explained[0] = error
                _display(shell, error)
            show(*args, **options)

        return explain_and_show

    shell.showtraceback = explaining(shell.showtraceback)
    shell.showsyntaxerror = explaining(shell.showsyntaxerror)


def _display(shell: Any, error: BaseException) -> None:
    from IPython.display import display

    with suppress(Exception):  # nothing here may hide Python's own message
        request = getattr(shell, "parent_header", None) or {}
        cell_id = request.get("metadata", {}).get("cellId")
        if notice := explanation(error, shell.history_manager.input_hist_raw, cell_id):
            display(notice)  # type: ignore[no-untyped-call]


def explanation(
    error: BaseException, cells_run: list[str], cell_id: str | None = None
) -> Notice | None:
    """Returns None if there is nothing sure to say. ``cells_run`` ends with the one that failed."""
    if isinstance(error, SyntaxError):
        return _on_syntax(error)
    if hasattr(error, "_render_traceback_") or not (crash := crash_in_real_code(error)):
        return None
    if type(error) is NameError and (
        notice := _on_unrun_cell(error.name or "", cells_run, cell_id)
    ):
        return notice
    function = crash.frame.f_code.co_name
    place = f"line {crash.node.lineno}" + (f", in {function}" if function.isidentifier() else "")
    words = why_it_stopped(crash)
    return Notice("help", f"Why Python stopped at {place}", (Words(words),)) if words else None


def _on_syntax(error: SyntaxError) -> Notice | None:
    filename, number = error.filename or "", error.lineno or 0
    if not number and (entries := entries_of(error, is_students)):  # a program raises it when run
        filename, number = entries[-1].tb_frame.f_code.co_filename, entries[-1].tb_lineno
    words = why_unreadable(error.msg, number, "".join(linecache.getlines(filename)))
    return (
        Notice("help", f"Why Python cannot read line {number}", (Words(words),)) if words else None
    )


def _on_unrun_cell(name: str, cells_run: list[str], cell_id: str | None) -> Notice | None:
    """Quotes the line that defines the name, in a saved cell above this one that has not run."""
    ran = [cell.strip() for cell in cells_run]
    cells = _saved_cells(ran[-1])
    sources = [source for _, source in cells]
    own = dict(cells).get(cell_id or "") or _version_of(ran[-1], sources)
    which = "an earlier" if own else "another"  # a new cell has no place in the saved file yet
    for cell in sources[: sources.index(own)] if own else sources:
        for statement in statements_of(cell):
            if name in names_bound(statement) and not _version_of(cell, ran):
                words, line = _NOT_RUN.format(name, which), cell.split("\n")[statement.lineno - 1]
                return Notice("help", f"Run {which} cell first", (Words(words), Code(line)))
    return None


def _version_of(cell: str, cells: list[str]) -> str:
    """Returns the same cell, or one much like it, since an edit may not have been saved yet."""
    return next(iter(get_close_matches(cell, cells, 1, _ALIKE)), "")


def _own_notebook() -> Path | None:
    """Returns the running notebook, if its name is known. The site and Colab do not give it."""
    path = Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name)
    return path if path.suffix == ".ipynb" and path.is_file() else None


def _saved_cells(source: str) -> Cells:
    """Returns those of the running notebook, or else of the only one that has this cell."""
    if own := _own_notebook():
        return _cells_in(own)
    notebooks = map(_cells_in, sorted(Path.cwd().glob("*.ipynb"))[:_MOST_NOTEBOOKS])
    found = [cells for cells in notebooks if any(each == source for _, each in cells)]
    return found[0] if len(found) == 1 else []


def _cells_in(path: Path) -> Cells:
    with suppress(InputError, OSError):
        return [(c.get("id"), c["source"].strip()) for c in code_cells(read_notebook(path))]
    return []
