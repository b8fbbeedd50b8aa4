"""The results folder. New results are built aside, and take the old ones' place at the end."""

import hashlib
import json
import os
import platform
import re
import shutil
import signal
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from ...files.errors import InputError
from ...files.sheets import for_excel, written
from ...files.writing import draft_folder, lay_out, swap_in, unused_name
from ..assignment.settings import Assignment
from ..marks.records import Record

GRADES = "grades.csv"
GRADEBOOK = "gradebook.csv"
CLASS_PAGE = "class.html"
COPIES_PAGE = "similar.html"
_LEDGER = ".enigma-results.json"  # a digest of each file as the grader wrote it
# A draft is named after its computer and process. The first release used eight random letters.
_DRAFT_NAME = re.compile(r"\.grading-(?:(?P<computer>\w{16})-(?P<process>\d{1,9})-\w{12}|\w{8})")
_LONGEST_RUN = 24 * 3600  # seconds


def mark_sheet(assignment: Assignment, records: Sequence[Record]) -> bytes:
    names, out_of = list(assignment.worth), written(assignment.out_of)
    rows = (
        [
            record.label,
            *(written(record.points.get(name)) for name in names),
            *(written(record.total), out_of, " ".join([*record.flags, *record.notes])),
        ]
        for record in records
    )
    return for_excel([["student", *names, "total", "out_of", "notes"], *rows])


class Draft:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.digests: dict[str, str] = {}
        (folder / "feedback").mkdir()

    def write(self, name: str, content: str | bytes) -> None:
        data = content.encode(errors="replace") if isinstance(content, str) else content
        (self.folder / name).write_bytes(data)
        self.digests[name] = _digest(data)


@contextmanager
def drafting(out: Path, remarks: list[str]) -> Iterator[Draft]:
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Name a folder for the results.")
    _clear_abandoned_drafts(out)
    with draft_folder(out, f".grading-{_computer()}-{os.getpid()}") as folder:
        draft = Draft(folder)
        yield draft
        # An earlier gradebook goes even if there is no new one: it must not be uploaded.
        names = sorted({GRADEBOOK, COPIES_PAGE, *(path.name for path in folder.iterdir())})
        with _uninterrupted():
            remarks += _keep_edited(out, names)
            _publish(draft, out, names)


def _computer() -> str:
    return _digest(os.fsencode(platform.node()))


def _clear_abandoned_drafts(out: Path) -> None:
    for path in out.glob(".grading-*"):
        with suppress(OSError):  # another run may be clearing it too
            if _is_abandoned(path):
                shutil.rmtree(path)


def _is_abandoned(draft: Path) -> bool:
    """Whether its run was killed. Of another computer's run on a shared drive, only age tells."""
    name = _DRAFT_NAME.fullmatch(draft.name)
    if name is None:
        return False
    if name["process"] is None or time.time() - draft.stat().st_mtime > _LONGEST_RUN:
        return True
    return name["computer"] == _computer() and not psutil.pid_exists(int(name["process"]))


@contextmanager
def _uninterrupted() -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = {kind: signal.signal(kind, signal.SIG_IGN) for kind in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield
    finally:
        for kind, handler in before.items():
            signal.signal(kind, handler)


def _keep_edited(out: Path, replaced: list[str]) -> list[str]:
    """Copies aside whatever is about to be replaced and is not as the grader left it."""
    ledger = _ledger(out)
    paths = [path for name in replaced for path in (out / name, *(out / name).rglob("*"))]
    names = [path.relative_to(out).as_posix() for path in paths if path.is_file()]
    edited = [name for name in names if ledger.get(name) != _digest((out / name).read_bytes())]
    if not edited:
        return []
    aside = unused_name(out / "edited")
    for name in edited:
        lay_out(aside, {name: (out / name).read_bytes()})
    return [
        f"Files that you had changed ({', '.join(edited[:5])}) are kept in {aside}. "
        "Put marks that should outlast grading in the assignment's overrides.csv."
    ]


def _ledger(out: Path) -> dict[str, str]:
    try:
        return dict(json.loads((out / _LEDGER).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _publish(draft: Draft, out: Path, names: list[str]) -> None:
    (draft.folder / _LEDGER).write_text(json.dumps({"version": 1, "files": draft.digests}))
    try:
        swap_in(draft.folder, out, [*names, _LEDGER])
    except PermissionError as error:
        raise InputError(
            f"{error.filename} cannot be replaced. Close it, and grade again. "
            "The earlier results are as they were."
        ) from None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
