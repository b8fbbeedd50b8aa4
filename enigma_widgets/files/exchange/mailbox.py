"""A student's side, inside their own course folder. Only the courier goes to the class folder."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple

from . import messages
from .messages import EVERYONE, Body, Message, Stamp

FOLDER = ".enigma-class"
LONGEST_NAME = 80


class Membership(NamedTuple):
    folder: str
    name: str
    key: str
    class_id: str = ""  # until the class has first been reached
    state: Literal["joined", "left", "ended"] = "joined"


def tag_of(key: str) -> str:
    """Tells namesakes apart in public, without giving a key away."""
    return hashlib.sha256(key.encode()).hexdigest()[:6]


def one_line(text: object, limit: int = LONGEST_NAME) -> str:
    """Without the characters that are unseen, or that reorder their neighbours."""
    words = (text if isinstance(text, str) else "")[: 4 * limit].split()
    return "".join(c for c in " ".join(words) if c.isprintable() or c in "\u200c\u200d")[:limit]


class Mailbox:
    def __init__(self, course: Path) -> None:
        self.course = course
        self.folder = course / FOLDER
        self.outbox = self.folder / "out"
        self.inboxes = (self.folder / "in", self.folder / EVERYONE)

    @property
    def membership(self) -> Membership | None:
        body = messages.body_in(self.folder / "member.json")
        values = [body.get(field) for field in Membership._fields]
        return Membership._make(values) if all(isinstance(v, str) for v in values) else None

    @property
    def is_joined(self) -> bool:
        return (membership := self.membership) is not None and membership.state == "joined"

    def save(self, membership: Membership) -> None:
        self.folder.mkdir(mode=0o700, exist_ok=True)  # it holds the key
        for folder in (self.outbox, *self.inboxes):
            folder.mkdir(exist_ok=True)
        messages.write(self.folder / "member.json", membership._asdict())

    def post(self, kind: str, body: Body) -> None:
        messages.write(self.outbox / f"{kind}.json", body)

    def posted(self, kind: str) -> Body:
        return messages.body_in(self.outbox / f"{kind}.json")

    def withdraw(self, kind: str) -> None:
        (self.outbox / f"{kind}.json").unlink(missing_ok=True)

    def received(self, kind: str) -> Message | None:
        """What was sent to this student comes before what was sent to everyone."""
        found = (messages.read(inbox / f"{kind}.json") for inbox in self.inboxes)
        return next(filter(None, found), None)

    def mail(self) -> list[tuple[str, Stamp | None]]:
        """The kind and stamp of each message that has been received."""
        files = sorted(file for inbox in self.inboxes for file in messages.files_in(inbox))
        return [(kind, messages.stamp_of(path)) for kind, path in files]

    def empty(self) -> None:
        for folder in (self.outbox, *self.inboxes):
            with suppress(FileNotFoundError):
                for _, path in list(messages.files_in(folder)):
                    path.unlink(missing_ok=True)
