"""A student's side, inside their own course folder. Only the courier goes to the class folder.

.enigma-class/member.json        the class that they are in, or were in last
.enigma-class/KEY/member.json    one for each class, so that going back to one loses nothing
.enigma-class/KEY/TRAY/          their copy of each message
"""

import hashlib
import json
import os
import re
import unicodedata
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from ..errors import InputError
from . import messages
from .messages import EVERYONE, KEY, Body, Message, Stamp, as_time

FOLDER = ".enigma-class"
ASSIGNMENT_FILE = ".enigma-assignment.json"  # marks a folder that the teacher has released
LONGEST_NAME = 80
_MEMBER_FILE = "member.json"

State = Literal["joined", "left", "ended"]


class Membership(NamedTuple):
    folder: str
    name: str
    key: str
    class_id: str = ""  # until the class has first been reached
    state: State = "joined"
    course: str = ""  # where the student joined, which tells a copy of that folder from it


class Trays(NamedTuple):
    out: Path
    delivered: Path  # a note on each message that has reached the class folder
    own: Path
    everyone: Path


def course_folder(folder: Path) -> Path:
    """An assignment's folder is part of the course around it."""
    return folder.parent if os.path.lexists(folder / ASSIGNMENT_FILE) else folder


def tag_of(key: str) -> str:
    """Tells namesakes apart in public, without giving a key away."""
    return hashlib.sha256(key.encode()).hexdigest()[:6]


def one_line(text: object, limit: int = LONGEST_NAME) -> str:
    """Without the characters that are unseen, or that reorder their neighbours."""
    words = unicodedata.normalize("NFC", text[: 4 * limit] if isinstance(text, str) else "").split()
    return "".join(c for c in " ".join(words) if c.isprintable() or c in "\u200c\u200d")[:limit]


class Mailbox:
    def __init__(self, course: Path) -> None:
        self.course = course
        self.folder = course / FOLDER

    @property
    def membership(self) -> Membership | None:
        return _membership_in(self.folder / _MEMBER_FILE)

    @property
    def memberships(self) -> list[Membership]:
        """Of every class that this course has been in, the present one first."""
        earlier = map(_membership_in, sorted(self.folder.glob(f"*/{_MEMBER_FILE}")))
        return [member for member in (self.membership, *earlier) if member]

    @property
    def is_joined(self) -> bool:
        return (membership := self.membership) is not None and membership.state == "joined"

    def save(self, member: Membership) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)  # it holds the key
        for folder in (self.folder / member.key, self.folder):
            folder.mkdir(exist_ok=True)
            messages.write(folder / _MEMBER_FILE, member._asdict())

    def trays_of(self, member: Membership | None) -> Trays:
        folder = self.folder / (member.key if member else "nobody")
        return Trays._make(folder / name for name in ("out", "delivered", "in", EVERYONE))

    def make_trays(self, member: Membership) -> Trays:
        """Any that has been lost is made again."""
        trays = self.trays_of(member)
        for folder in (trays.out.parent, *trays):
            folder.mkdir(exist_ok=True)
        return trays

    @property
    def trouble(self) -> str:
        """What the student must know, if no message can be saved."""
        present = filter(os.path.lexists, (self.folder, *self.trays_of(self.membership)))
        if all(os.access(folder, os.W_OK) and folder.is_dir() for folder in present):
            return ""
        return (
            f"Nothing can be saved in {self.folder}, so nothing new reaches your teacher. Make "
            "that folder writable, or delete it and join again."
        )

    def post(self, kind: str, body: Body) -> None:
        if (member := self.membership) is None:
            raise InputError("You are no longer in this class.")
        try:
            messages.write(self.make_trays(member).out / f"{kind}.json", body, member.name)
        except OSError as error:
            raise InputError(f"Cannot write in {self.folder}: {error.strerror}.") from None

    def path_of(self, kind: str) -> Path:
        """Of the student's own message of that kind."""
        return self.trays_of(self.membership).out / f"{kind}.json"

    def posted(self, kind: str) -> Body:
        return messages.body_in(self.path_of(kind))

    def withdraw(self, kind: str) -> None:
        self.path_of(kind).unlink(missing_ok=True)

    def delivered(self, kind: str) -> float:
        """When that message, as it now is, reached the class folder. 0 if it has not."""
        path, notes = self.path_of(kind), self.trays_of(self.membership).delivered
        note = messages.body_in(notes / path.name)
        is_current = note.get("digest") == _digest_in(path, messages.stamp_of(path))
        return as_time(note.get("at")) if is_current else 0.0

    def received(self, kind: str) -> Message | None:
        """What was sent to this student comes before what was sent to everyone."""
        trays = self.trays_of(self.membership)
        found = (messages.read(tray / f"{kind}.json") for tray in (trays.own, trays.everyone))
        return next(filter(None, found), None)

    def mail(self) -> list[tuple[str, Stamp | None]]:
        """The kind and stamp of each message that has been received."""
        trays = self.trays_of(self.membership)
        files = sorted([*messages_in(trays.own), *messages_in(trays.everyone)])
        return [(kind, messages.stamp_of(path)) for kind, path in files]

    def empty(self, member: Membership) -> None:
        for tray in self.trays_of(member):
            for _, path in messages_in(tray):
                path.unlink(missing_ok=True)


def _membership_in(path: Path) -> Membership | None:
    body = messages.body_in(path)
    values = [body.get(field) for field in Membership._fields]
    if not all(isinstance(value, str) and "\0" not in value for value in values):
        return None
    member = Membership._make(values)
    return member if re.fullmatch(KEY, member.key) and member.state in get_args(State) else None


def messages_in(folder: Path) -> list[tuple[str, Path]]:
    """By kind. A folder that nothing has been put in yet may not be there."""
    with suppress(FileNotFoundError, NotADirectoryError):
        return list(messages.files_in(folder))
    return []


def digest_of(message: Message | None) -> str:
    return hashlib.sha256(json.dumps(message).encode()).hexdigest()


@lru_cache(maxsize=64)
def _digest_in(path: Path, _stamp: Stamp | None) -> str:
    return digest_of(messages.read(path))
