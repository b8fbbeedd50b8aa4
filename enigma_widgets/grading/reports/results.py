"""The results folder. New results are built aside, and take the old ones' place at the end."""

import hashlib
import json
import shutil
import signal
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ...files.errors import InputError
from ...files.sheets import for_excel, written
from ...files.writing import unused_name
from ..assignment.settings import Assignment
from ..marks.records import Record

GRADES = "grades.csv"
GRADEBOOK = "gradebook.csv"
CLASS_PAGE = "class.html"
_LEDGER = ".enigma-results.json"  # a digest of each file as the grader wrote it


def mark_sheet(assignment: Assignment, records: Sequence[Record]) -> bytes:
    names, out_of = list(assignment.points), written(assignment.out_of)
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
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".grading-", dir=out, ignore_cleanup_errors=True) as folder:
        draft = Draft(Path(folder))
        yield draft
        with _uninterrupted():
            remarks += _keep_edited(out)
            _publish(draft, out)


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


def _keep_edited(out: Path) -> list[str]:
    """Copies aside whatever is about to be replaced and is not as the grader left it."""
    ledger = _ledger(out)
    paths = [out / GRADES, out / GRADEBOOK, out / CLASS_PAGE, *(out / "feedback").rglob("*")]
    names = [path.relative_to(out).as_posix() for path in paths if path.is_file()]
    edited = [name for name in names if ledger.get(name) != _digest((out / name).read_bytes())]
    if not edited:
        return []
    aside = unused_name(out / "edited")
    for name in edited:
        (aside / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(out / name, aside / name)
    return [
        f"Files that you had changed ({', '.join(edited[:5])}) are kept in {aside}. "
        "Put marks that should outlast grading in the assignment's overrides.csv."
    ]


def _ledger(out: Path) -> dict[str, str]:
    try:
        return dict(json.loads((out / _LEDGER).read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _publish(draft: Draft, out: Path) -> None:
    (draft.folder / _LEDGER).write_text(json.dumps({"version": 1, "files": draft.digests}))
    for name in (GRADES, GRADEBOOK, CLASS_PAGE, "feedback", _LEDGER):
        new, old = draft.folder / name, out / name
        try:
            if old.exists() and (name == "feedback" or not new.exists()):
                old.rename(draft.folder / f"old-{name}")  # a stale gradebook must not be uploaded
            if new.exists():
                new.replace(old)
        except PermissionError:
            raise InputError(f"{old} cannot be replaced. Close it, and grade again.") from None


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
