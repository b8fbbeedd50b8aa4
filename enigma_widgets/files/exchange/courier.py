"""Carries messages between a mailbox and the class folder, in a thread that nothing waits for.

Each round makes the copies match their originals, so whatever a slow or missing folder held up
goes in a later one. Every kernel has a courier of its own, and they all carry the same messages.
"""

import atexit
import os
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Literal

from . import messages
from .mailbox import Mailbox, Membership
from .messages import EVERYONE, FROM_STUDENTS, TO_STUDENTS, Stamp

ROUND_SECONDS = 2.0
_SLOW_SECONDS = 6.0
_PARTING_SECONDS = 2.0
PASSING_KINDS = ("report", "help", "race")  # these are taken back when their original goes

Connection = Literal["connecting", "connected", "away"]

_couriers: dict[Path, "Courier"] = {}


def courier_for(mailbox: Mailbox) -> "Courier":
    """The one that serves this mailbox. It is started if need be."""
    courier = _couriers.get(mailbox.folder)
    if courier is None or not courier.is_alive():
        courier = _couriers[mailbox.folder] = Courier(mailbox)
        courier.start()
    return courier


@atexit.register
def _finish_rounds() -> None:
    """So that a script's last check is not left behind."""
    deadline = time.monotonic() + _PARTING_SECONDS
    for courier in _couriers.values():
        courier.wait_for_round(deadline - time.monotonic())


class Courier(threading.Thread):
    def __init__(self, mailbox: Mailbox) -> None:
        super().__init__(name="enigma courier", daemon=True)
        self._mailbox = mailbox
        self._turns = threading.Condition()
        self._asked = self._done = 0
        self._busy_since: float | None = None
        self._connection: Connection = "connecting"
        self._copied: dict[Path, tuple[Stamp | None, Stamp | None, str]] = {}  # by the copy
        self._sent: dict[str, Stamp | None] = {}
        self._taken_back: set[Path] = set()

    @property
    def connection(self) -> Connection:
        began = self._busy_since
        return "away" if began and time.monotonic() - began > _SLOW_SECONDS else self._connection

    def has_sent(self, kind: str) -> bool:
        """Whether the class folder holds that message as it now is."""
        stamp = messages.stamp_of(self._mailbox.outbox / f"{kind}.json")
        return stamp is not None and self._sent.get(kind) == stamp

    def hurry(self) -> int:
        with self._turns:
            self._asked += 1
            self._turns.notify_all()
            return self._asked

    def wait_for_round(self, seconds: float) -> None:
        """For a whole round that begins after this call, but no longer than this."""
        wanted = self.hurry()
        with self._turns:
            self._turns.wait_for(lambda: self._done >= wanted or not self.is_alive(), seconds)

    def run(self) -> None:
        while self._mailbox.folder.is_dir():
            asked, self._busy_since = self._asked, time.monotonic()
            try:
                self._connection = self._round()
            except (OSError, MemoryError):  # a check may have used up the kernel's memory
                self._connection = "away"
            with self._turns:
                self._done, self._busy_since = asked, None
                self._turns.notify_all()
                self._turns.wait_for(lambda: self._asked > self._done, ROUND_SECONDS)

    def _round(self) -> Connection:
        if (member := self._mailbox.membership) is None or member.state == "ended":
            return "away"
        folder = Path(member.folder)
        class_id = messages.class_id(folder)
        if not class_id and (member.class_id or not _is_own(folder)):
            return "away"
        if class_id != member.class_id:
            member = self._follow(member, class_id)
        if not class_id:  # a synced folder, whose teacher has yet to open it
            (folder / FROM_STUDENTS).mkdir(exist_ok=True)
        self._send(member, folder / FROM_STUDENTS)
        if member.state == "joined":
            for box, inbox in zip((member.key, EVERYONE), self._mailbox.inboxes, strict=True):
                self._fetch(folder / TO_STUDENTS / box, inbox)
        return "connected" if class_id else "away"

    def _follow(self, member: Membership, class_id: str) -> Membership:
        """The first class that is found is the student's. Another means that theirs was deleted."""
        if self._mailbox.membership != member:
            raise InterruptedError  # they joined or left while the folder was being read
        if member.class_id:
            self._mailbox.empty()
            member = member._replace(state="left" if member.state == "left" else "ended")
        self._mailbox.save(member := member._replace(class_id=class_id))
        return member

    def _send(self, member: Membership, to: Path) -> None:
        waiting = dict(messages.files_in(self._mailbox.outbox))
        for kind, path in waiting.items():
            copy, stamp = to / f"{member.key}.{kind}.json", messages.stamp_of(path)
            self._taken_back.discard(copy)
            self._sent[kind] = stamp if self._copy(path, copy, member.name) else None
        for copy in (to / f"{member.key}.{k}.json" for k in PASSING_KINDS if k not in waiting):
            if copy not in self._taken_back:
                copy.unlink(missing_ok=True)
                self._taken_back.add(copy)

    def _fetch(self, box: Path, inbox: Path) -> None:
        with suppress(FileNotFoundError):  # the teacher has sent nothing yet
            for _, path in messages.files_in(box):
                self._copy(path, inbox / path.name)

    def _copy(self, original: Path, copy: Path, name: str = "") -> bool:
        """Reads neither file while both are as this left them."""
        stamp = messages.stamp_of(original)
        if self._copied.get(copy) == (stamp, messages.stamp_of(copy), name):
            return True
        if (message := messages.read(original)) is None:
            return False
        there = messages.read(copy)
        if there is None or (there.body, there.name) != (message.body, name):
            messages.write(copy, message.body, name)
        self._copied[copy] = stamp, messages.stamp_of(copy), name
        return True


def _is_own(folder: Path) -> bool:
    """A student must not make, and so own, a part of a folder that is the teacher's."""
    return not hasattr(os, "getuid") or folder.stat().st_uid == os.getuid()
