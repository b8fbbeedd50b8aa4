"""Lays out the course in a student's folder. Nothing that is already there is ever replaced."""

from collections.abc import Mapping
from pathlib import Path

from ..drawing import formatters
from ..drawing.notice import Notice
from ..engine.errors import InputError
from ..engine.resources import ADDRESS_FILE, CARD_FOLDER
from ..exercises import LESSONS, MACHINE
from . import notebooks

_MACHINE_HEAD = '"""My verifier machine. The five functions go here, above the last two lines."""'
_MACHINE_FOOT = """\
if __name__ == "__main__":
    pass  # Yours to experiment in. Checks never run this part.
"""


def machine_file(*functions: str) -> bytes:
    """A machine.py that holds these functions. With none, it is the starter."""
    return "\n\n\n".join([_MACHINE_HEAD, *functions, _MACHINE_FOOT]).encode()


def prepare(*, machine: bool = False) -> Notice:
    """Lays out any missing data files in the working folder; a lesson's first cell calls it.

    With ``machine=True`` it also starts a machine.py, if there is none.
    """
    formatters.register()
    starter = {"machine.py": machine_file()} if machine else {}
    lay_out(Path.cwd(), data_files() | starter)
    return Notice("passed", "Ready. The files that this lesson needs are in its folder.")


def copy_course(folder: Path) -> list[str]:
    """Copies the lessons, outputs cleared, and their data. Returns the names of the new files."""
    lessons = {each.notebook: notebooks.encoded(notebooks.blank(each)) for each in LESSONS}
    return lay_out(folder, lessons | data_files())


def copy_solutions(folder: Path) -> list[str]:
    """The same, with every exercise and machine.py filled in."""
    lessons = {each.notebook: notebooks.encoded(notebooks.solved(each)) for each in LESSONS}
    machine = {"machine.py": machine_file(*(exercise.solution for exercise in MACHINE))}
    return lay_out(folder, lessons | machine | data_files())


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
