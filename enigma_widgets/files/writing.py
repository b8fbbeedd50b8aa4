"""The files that a student's folder needs, and ways to write files that lose nothing."""

import os
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from .errors import InputError
from .resources import ADDRESS_FILE, CARD_FOLDER

_MACHINE_HEAD = '"""My verifier machine. Your functions go here, above the last two lines."""'
_MACHINE_FOOT = """\
if __name__ == "__main__":
    pass  # Yours to experiment in. Checks never run this part.
"""


def machine_file(*functions: str) -> bytes:
    """A machine.py that holds these functions. With none, it is the starter."""
    return "\n\n\n".join([_MACHINE_HEAD, *functions, _MACHINE_FOOT]).encode()


def data_files() -> dict[str, bytes]:
    paths = [ADDRESS_FILE, *sorted(CARD_FOLDER.glob("*.txt"))]
    return {path.relative_to(ADDRESS_FILE.parent).as_posix(): path.read_bytes() for path in paths}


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
