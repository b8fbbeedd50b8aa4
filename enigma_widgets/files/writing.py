"""Ways to write files that lose nothing."""

import os
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from .errors import InputError


def lay_out(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Writes those of the files that are missing, and returns their names."""
    try:
        return [name for name, data in files.items() if _create(folder / name, data)]
    except OSError as error:
        raise InputError(
            f"Cannot write the course's files in {folder}: {error.strerror} ({error.filename}). "
            "Use a folder that you may write in."
        ) from None


def _create(path: Path, data: bytes) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(data)
    except FileExistsError:
        return False
    return True


def replace_whole(path: Path, data: bytes) -> None:
    """Never leaves half a file, even if the process dies or another writes at the same time."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def unused_name(path: Path) -> Path:
    """Where a file can be set aside: notes-1.txt for notes.txt, or the next that is free."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return next(name for name in names if not name.exists())
