"""A beginner runs on past a check that failed. The cells after it must not end in a traceback."""

import ipywidgets
import pytest

from enigma_widgets.classroom.notebooks import exercise_cells, solved
from enigma_widgets.exercises import lesson06, lesson07, lesson08, lesson09, lesson10

LESSONS = [module.LESSON for module in (lesson06, lesson07, lesson08, lesson09, lesson10)]
WRONG_BODIES = ["return None", "return [1]", "return 1 / 0"]


def first_view(function, **controls):
    """Stands in for `interact`, which would hide an error in its own output."""
    function(**{name: values[0] for name, values in controls.items()})


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.notebook)
def test_each_cell_bears_one_wrong_function(lesson, workspace, monkeypatch):
    monkeypatch.setattr(ipywidgets, "interact", first_view)
    notebook = solved(lesson)
    of_exercises = [cell for cell, _, _ in exercise_cells(notebook)]
    names = {"display": repr}
    for cell in notebook["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] != "code" or source.startswith("check("):
            continue
        exec(source, names)
        if cell not in of_exercises:
            run_with_wrong_functions(source, lesson, names)


def run_with_wrong_functions(source, lesson, names):
    written = [each.name for each in lesson.exercises if callable(names.get(each.name))]
    if not any(name in source for name in written):
        return
    for name in written:
        right = names[name]
        for body in WRONG_BODIES:
            exec(f"def {name}(*given): {body}", names)
            exec(source, names)
        names[name] = right
