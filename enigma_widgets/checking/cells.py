"""Notebooks as plain data, and an exercise as the cells of one."""

import json
from collections.abc import Sequence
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


def text_cell(source: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def code_cell(source: str, **metadata: object) -> Cell:
    empty: Cell = {"execution_count": None, "outputs": []}
    return {"cell_type": "code", "metadata": metadata, "source": source, **empty}


def notebook_of(cells: Sequence[Cell]) -> Notebook:
    kernel = {"display_name": "Python 3", "language": "python", "name": "python3"}
    return {
        "cells": [{**cell, "id": f"cell-{number}"} for number, cell in enumerate(cells, start=1)],
        "metadata": {"kernelspec": kernel, "language_info": {"name": "python"}},
        "nbformat": 4,
        "nbformat_minor": 5,
    }


def encoded(notebook: Notebook) -> bytes:
    return (json.dumps(notebook, indent=1, ensure_ascii=False) + "\n").encode()
