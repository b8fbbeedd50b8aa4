"""An exercise as the cells of a notebook."""

import json
from typing import Any

from .exercise import Exercise

Notebook = dict[str, Any]
Cell = dict[str, Any]


def declared_sources(exercise: Exercise, number: int) -> dict[str, str]:
    """What each of an exercise's three cells holds, by part."""
    stretch = " ★ stretch" if exercise.stretch else ""
    return {
        "task": f"### Exercise {number}{stretch}: {exercise.title}\n\n{exercise.task}",
        "answer": exercise.starter,
        "check": f'check("{exercise.name}", {exercise.name})',
    }


def encoded(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
