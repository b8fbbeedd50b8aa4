"""Remembers which class folder a teacher last used, for their board and their desk."""

import os
from contextlib import suppress
from pathlib import Path

from ..files.errors import InputError
from ..files.exchange import messages
from ..files.exchange.class_folder import ClassFolder
from ..grading.assignment import settings
from .notebook import NOTEBOOK

_FILENAME = ".enigma-class-folder.json"


def typed_path(text: str, start: Path) -> Path:
    if not (typed := text.strip().strip('"')):  # Windows copies a path with its quotes
        raise InputError("Type where it is first.")
    return (start / os.path.expanduser(typed)).resolve()  # noqa: PTH111


def remembered_class(desk: Path) -> Path | None:
    folder = messages.body_in(desk / _FILENAME).get("folder")
    return Path(folder) if isinstance(folder, str) else None


def open_class(folder: Path, desk: Path) -> ClassFolder:
    private = (NOTEBOOK, settings.FILENAME, f"*/{settings.FILENAME}")
    if not messages.class_id(folder) and any(any(folder.glob(name)) for name in private):
        raise InputError(
            f"{folder} holds your assignments, which students must not see. Give the class a "
            "folder of its own."
        )
    opened = ClassFolder(folder)
    with suppress(OSError):  # the teacher is then asked again next time
        messages.write(desk / _FILENAME, {"folder": str(folder)})
    return opened
