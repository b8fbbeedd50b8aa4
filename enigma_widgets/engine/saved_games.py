"""Keeps best results and unfinished games in one small file beside the lessons.

Several panels and kernels may share the file, so each change reads it afresh under a lock and
touches only its own entries.
"""

import base64
import json
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from ..files.errors import InputError
from ..files.text import MAX_BYTES, read_bytes
from ..files.writing import replace_whole, set_aside

FILENAME = "enigma-games.json"
VERSION = 1
UNAIDED = "unaided"

_KEPT_UNFINISHED = 10
_KEPT_SEEN = 500
_LOCK_SECONDS = 0.5  # a change takes milliseconds, so an older lock was left by a dead kernel

Snapshot = dict[str, Any]  # an unfinished game, as JSON values


class SaveError(InputError):
    """The file cannot be used. The message says why, in words for the player."""


@dataclass
class Record:
    """All that is kept of one kind of game."""

    # By level, then by how the game was won. Lower is better.
    best: dict[str, dict[str, list[int]]] = field(default_factory=dict)
    # The seeds and puzzle ids that have been played, and the ids of saved games that have ended.
    seen: list[str] = field(default_factory=list)
    # Packed snapshots by key, the latest last.
    unfinished: dict[str, str] = field(default_factory=dict)

    def add_win(self, level: str, how: str, cost: list[int]) -> None:
        wins = self.best.setdefault(level, {})
        wins[how] = min(cost, wins.get(how, cost))

    def add_seen(self, name: str) -> None:
        self.seen = [*(other for other in self.seen if other != name), name][-_KEPT_SEEN:]

    def keep(self, key: str, snapshot: Snapshot) -> None:
        self.drop(key)
        games = [*self.unfinished.items(), (key, _pack(snapshot))]
        self.unfinished = dict(games[-_KEPT_UNFINISHED:])

    def drop(self, key: str) -> None:
        self.unfinished.pop(key, None)

    def snapshots(self) -> Iterator[tuple[str, Snapshot]]:
        """The unfinished games that can be read, the latest first."""
        for key, packed in reversed(self.unfinished.items()):
            with suppress(ValueError, zlib.error, RecursionError):
                yield key, _unpack(packed)


def load(folder: Path, game: str) -> Record:
    """What is saved of a game: nothing, if the file is missing or cannot be used."""
    try:
        return _read(folder / FILENAME).get(game, Record())
    except (OSError, ValueError):
        return Record()


def update(folder: Path, game: str, change: Callable[[Record], None]) -> tuple[Record, str]:
    """Saves a change, or raises SaveError. The text tells of a damaged file that was set aside."""
    path = folder / FILENAME
    try:
        with _locked(path):
            records, notice = _read_or_set_aside(path)
            change(records.setdefault(game, Record()))
            document = {"version": VERSION, "games": {k: asdict(v) for k, v in records.items()}}
            replace_whole(path, f"{json.dumps(document, indent=1)}\n".encode())
    except OSError as error:
        raise SaveError(f"Games cannot be saved in this folder: {error.strerror}.") from None
    return records[game], notice


def _read_or_set_aside(path: Path) -> tuple[dict[str, Record], str]:
    try:
        return _read(path), ""
    except SaveError:
        raise
    except ValueError:
        aside = set_aside(path)
        return {}, f"The file of saved games was damaged, so it was set aside as {aside.name}."


def _read(path: Path) -> dict[str, Record]:
    """Raises SaveError for a newer kit's file, and another ValueError for a damaged one."""
    try:
        document = json.loads(read_bytes(path))
        if document["version"] > VERSION:
            raise SaveError(f"{FILENAME} is from a newer enigma-widgets. Upgrade to save games.")
        return {game: _checked(Record(**kept)) for game, kept in document["games"].items()}
    except FileNotFoundError:
        return {}
    except (TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ValueError(f"{FILENAME} is damaged") from error


def _checked(record: Record) -> Record:
    costs = [cost for wins in record.best.values() for cost in wins.values()]
    if not (
        all(cost and _is_list_of(int, cost) for cost in costs)
        and _is_list_of(str, record.seen)
        and _is_list_of(str, list(record.unfinished.values()))
    ):
        raise ValueError(f"{FILENAME} is damaged")
    return record


def _is_list_of(kind: type, value: object) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    lock = path.with_name(f".{path.name}.lock")
    deadline = time.monotonic() + _LOCK_SECONDS
    while time.monotonic() < deadline:
        with suppress(FileExistsError):
            lock.touch(exist_ok=False)
            break
        time.sleep(0.002)
    try:
        yield
    finally:
        lock.unlink(missing_ok=True)


def _pack(snapshot: Snapshot) -> str:
    """Hides the secret from a glance at the file. It is no protection against a program."""
    return base64.b64encode(zlib.compress(json.dumps(snapshot).encode())).decode()


def _unpack(packed: str) -> Snapshot:
    snapshot = json.loads(zlib.decompressobj().decompress(base64.b64decode(packed), MAX_BYTES))
    if not isinstance(snapshot, dict):
        raise ValueError("not a snapshot")
    return snapshot
