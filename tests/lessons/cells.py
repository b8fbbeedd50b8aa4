"""The metadata that ties a cell of the kit's own lessons to its exercise's declaration."""

from enigma_widgets.exercises import EXERCISES


def exercise_cells(notebook):
    """Each cell with its exercise, and its part: task, answer or check."""
    for cell in notebook["cells"]:
        about = cell["metadata"].get("enigma", {})
        if "exercise" in about:
            yield cell, EXERCISES[about["exercise"]], about["part"]
