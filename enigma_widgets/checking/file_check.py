"""Checks all the functions of a student's file, such as machine.py."""

import random
import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path

from .. import machine
from ..drawing.notice import SIGNS, Block, Facts, Notice, Words
from ..engine.bletchley.lookup import shuffled_table
from ..files.text import FilePath
from .checker import Trial, check_answer
from .exercise import Exercise
from .explaining.feedback import problem_facts
from .result import FileResult, Result, overall
from .running.loading import Loaded, load_source, read_source
from .running.scratch import files_for, scratch_folder
from .student_check import noting

_RESHUFFLED = (
    "This check reshuffles `verifierAddress.in` before it runs your file, so the addresses here "
    "are not those in your folder."
)
_BORROWED = (
    "But this is the kit's function, not yours, so it would earn no marks. Delete the line that "
    "imports it from `enigma_widgets.machine`, and put in your own."
)
_UNSAVED = "Written some already? Save the file, and check again."
_INDENTED = (
    "Its `def` line is indented, so it is inside something else. Start it at the left edge, above "
    'the line `if __name__ == "__main__":`.'
)


def check_file(path: FilePath, exercises: Sequence[Exercise]) -> FileResult:
    """Loads the file beside a reshuffled address table, on which a pasted one is wrong."""
    file, source = Path(path), read_source(path)
    table = shuffled_table(random.Random("a table that no lesson shows"))
    with scratch_folder(files_for(table), imports_from=file.parent):
        loaded = load_source(source, Path(file.name))
        results = [
            _result(Trial.draw(exercise, table), loaded, exercises)
            if exercise.name in loaded.names
            else _absent(exercise.name, loaded, source)
            for exercise in exercises
        ]
    return FileResult(tuple(results), _summary(file.name, results, loaded))


def _result(trial: Trial, loaded: Loaded, exercises: Sequence[Exercise]) -> Result:
    exercise, name = trial.exercise, trial.exercise.name
    uses_table = any("verifierAddress" in e.solution for e in (exercise, *exercise.foundations))
    advice = [_RESHUFFLED] if uses_table else []
    # A helper that is not checked here gets no stand-in: without it the file would not work.
    result = check_answer(trial, loaded.names[name], may_lend=exercises, advice=advice)
    borrowed = getattr(loaded.names[name], "__module__", None) == machine.__name__
    return noting(result, _BORROWED if borrowed else "")


def _absent(name: str, loaded: Loaded, source: str) -> Result:
    if any(problem.kind == "syntax-error" for problem in loaded.problems):
        return Result(name, "failed", "syntax-error", Notice("failed", name))
    if re.search(rf"^[ \t]+def {name}\b", source, re.MULTILINE):
        return _not_found(name, "indented", _INDENTED)
    functions = [key for key, value in loaded.names.items() if callable(value)]
    if found := misspelling_of(name, functions):
        advice = f"The file has `{found}`. The name must be exactly `{name}`."
        return _not_found(name, "misspelt", advice)
    return Result(name, "not started", None, Notice("not started", name))


def _not_found(name: str, mistake: str, advice: str) -> Result:
    return Result(name, "failed", mistake, Notice("failed", f"{name}: not found", (Words(advice),)))


def misspelling_of(name: str, defined: Sequence[str]) -> str | None:
    """The defined name that was most likely meant to be this one."""
    by_letters = {other.replace("_", "").lower(): other for other in defined}
    close = get_close_matches(name.replace("_", "").lower(), by_letters, n=1, cutoff=0.88)
    return by_letters[close[0]] if close else None


def _summary(filename: str, results: Sequence[Result], loaded: Loaded) -> Notice:
    statuses = [result.status for result in results]
    rows = tuple((f"{SIGNS[r.status]} {r.name}", r.status) for r in results)
    title = f"{filename}: {statuses.count('passed')} of {len(results)} functions pass"
    unsaved = [Words(_UNSAVED)] if set(statuses) == {"not started"} else []
    return Notice(overall(results), title, (*_loading_problems(loaded), Facts(rows), *unsaved))


def _loading_problems(loaded: Loaded) -> Iterator[Block]:
    for problem in loaded.problems[:3]:
        if problem.kind == "syntax-error":
            yield Words("Python cannot read the file, so none of its functions could be tried.")
        else:
            yield Words(
                "A line outside your functions did not finish. Put experiments under "
                '`if __name__ == "__main__":`, where checks and `import` leave them alone.'
            )
        if rows := problem_facts(problem):
            yield Facts(tuple(rows))
