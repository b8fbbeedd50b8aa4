"""What a lesson's cells and stored outputs become on a slide."""

import json
import re

import nbformat
from nbformat import NotebookNode

from ...checking.exercise import Lesson
from ...exercises import COURSE
from ...exercises.courses.course import Course
from .. import notebooks

_WIDGET = "application/vnd.jupyter.widget-view+json"
_PANEL = re.compile(r"<(.+) panel: ")
_PICTURE = re.compile(r"<img [^>]*>")
_UNFINISHED = re.compile("then run this again|Ellipsis")
# These calls' output stays off the slides: it is a solution, or one student's progress.
_PRIVATE_CALL = re.compile(r"^[^#\n]*\b(solution|progress|check)\(", re.MULTILINE)


def deck_name(lesson: Lesson) -> str:
    return lesson.notebook.removesuffix(".ipynb") + ".slides.html"


def for_slides(lesson: Lesson, course: Course = COURSE) -> NotebookNode:
    text = json.dumps(notebooks.with_outputs(lesson, course))
    notebook: NotebookNode = nbformat.reads(text, 4)  # type: ignore[no-untyped-call]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _linked_to_decks(cell.source, course)
        elif cell.cell_type == "code":
            outputs = [] if _PRIVATE_CALL.search(cell.source) else cell.outputs
            cell.outputs = [_without_widget(output) for output in outputs if _worth_showing(output)]
    return notebook


def _linked_to_decks(markdown: str, course: Course) -> str:
    for lesson in course.lessons:
        markdown = markdown.replace(f"]({lesson.notebook}", f"]({deck_name(lesson)}")
    return markdown


def _worth_showing(output: NotebookNode) -> bool:
    """Not a widget with no picture, nor the blank that stands in until an exercise is done."""
    data = output.get("data", {})
    bare_widget = _WIDGET in data and "text/html" not in data
    return not bare_widget and not _UNFINISHED.search(
        data.get("text/plain", output.get("text", ""))
    )


def _without_widget(output: NotebookNode) -> NotebookNode:
    """A panel becomes its picture. The advice stored with it, to run the cell, fits no slide."""
    data = output.get("data", {})
    data.pop(_WIDGET, None)
    if panel := _PANEL.match(data.get("text/plain", "")):
        pictures = "".join(_PICTURE.findall(data.get("text/html", "")))
        caption = f"<figcaption>Play {panel[1]} in the notebook.</figcaption>"
        data["text/html"] = f"<figure>{pictures}{caption}</figure>"
    return output
