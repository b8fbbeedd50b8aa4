"""Brings lessons up to date: `python -m tests.lessons.refresh [NOTEBOOK ...]`.

Copies each exercise's task, starter and check from its declaration, then runs the lesson in an
empty folder and stores the outputs that nbval compares against.
"""

import math
import sys
from contextlib import suppress
from pathlib import Path
from queue import Empty
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient

from enigma_widgets.checking.cells import declared_sources
from enigma_widgets.exercises import LESSONS
from enigma_widgets.files.resources import LESSON_FOLDER
from tests.lessons.cells import exercise_cells

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
WIDGET_STATE = "application/vnd.jupyter.widget-state+json"


def execute(notebook, folder, kernel=None):
    """In a new kernel, unless it is given the manager of one."""
    resources = {"metadata": {"path": str(folder)}}
    client = NotebookClient(notebook, kernel, timeout=300, record_timing=False, resources=resources)
    client.on_notebook_start = lambda **_: poll_often(client.kc.shell_channel)
    client.execute()
    if kernel:
        client.kc.stop_channels()


def poll_often(channel):
    """While it mimics an Output widget, nbclient can sleep through a reply until its timeout."""
    get_msg = channel.get_msg

    async def get_msg_promptly(timeout):
        for _ in range(math.ceil(timeout)):
            with suppress(Empty):
                return await get_msg(timeout=1)
        raise Empty

    channel.get_msg = get_msg_promptly


def explorer_pictures(output, models):
    """What an `interact` drew first: a viewer with no kernel shows that in place of the sliders."""
    view = output.get("data", {}).get(WIDGET_VIEW)
    children = models[view["model_id"]]["state"].get("children", []) if view else []
    states = [models[child.removeprefix("IPY_MODEL_")]["state"] for child in children]
    return [nbformat.from_dict(drawn) for state in states for drawn in state.get("outputs", [])]


def make_static(notebook):
    models = notebook.metadata.pop("widgets", {}).get(WIDGET_STATE, {}).get("state", {})
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [
                o for old in cell.outputs for o in explorer_pictures(old, models) or [old]
            ]
            for output in cell.outputs:
                # The id changes on every run, and leads nowhere once the kernel is gone.
                output.get("data", {}).pop(WIDGET_VIEW, None)
    notebook.metadata["language_info"] = {"name": "python"}


def refresh(lesson):
    path = LESSON_FOLDER / lesson.notebook
    notebook = nbformat.read(path, as_version=4)
    for cell, exercise, part in exercise_cells(notebook):
        cell.source = declared_sources(exercise, lesson.exercises.index(exercise) + 1)[part]
    with TemporaryDirectory() as folder:
        execute(notebook, folder)
    make_static(notebook)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    wanted = {Path(name).name for name in sys.argv[1:]}
    for lesson in LESSONS:
        if lesson.notebook in wanted or not wanted:
            refresh(lesson)
            print(lesson.notebook)
