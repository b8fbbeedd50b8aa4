"""Slides and lessons show their worked examples to everyone, so none may be an answer."""

import re

import nbformat
import pytest

from enigma_widgets.exercises import EXERCISES, LESSONS
from enigma_widgets.files.resources import LESSON_FOLDER
from tests.lessons.cells import exercise_cells


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.notebook)
def test_no_example_defines_an_exercises_function(lesson):
    notebook = nbformat.read(LESSON_FOLDER / lesson.notebook, as_version=4)
    of_exercises = [cell for cell, _, _ in exercise_cells(notebook)]
    shown = "\n".join(cell.source for cell in notebook.cells if cell not in of_exercises)
    assert not set(re.findall(r"def (\w+)\(", shown)) & set(EXERCISES)
