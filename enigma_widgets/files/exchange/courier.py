"""Carries messages between a mailbox and the class folder, in a thread that nothing waits for.

Each round makes the copies match their originals, so whatever a slow or missing folder held up
goes in a later one. Every kernel has a courier of its own, and they all carry the same messages.
"""

import atexit
import os
import threading
import time
from pathlib import Path
from typing import Literal

from . import messages
from .mailbox import Mailbox, Membership, Trays, digest_of, messages_in
from .messages import CLASS_FILE, EVERYONE, FROM_STUDENTS, TO_STUDENTS, Message, Stamp, as_time

ROUND_SECONDS = 2.0
PATIENCE_SECONDS = 2.0  # the longest that a student waits for a round
PASSING_KINDS = ("report", "help", "race")  # these are taken back when a student leaves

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
    deadline = time.monotonic() + PATIENCE_SECONDS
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
        self._in_order: dict[Path, list[Stamp | None]] = {}  # by the original

    @property
    def connection(self) -> Connection:
        began = self._busy_since
        is_slow = began and time.monotonic() - began > 3 * PATIENCE_SECONDS
        return "away" if is_slow else self._connection

    def hurry(self) -> int:
        with self._turns:
            self._asked += 1
            self._turns.notify_all()
            return self._asked

    def wait_for_round(self, seconds: float | None = None) -> None:
        """For a whole round that begins after this call, but no longer than this."""
        seconds = PATIENCE_SECONDS if seconds is None else seconds
        wanted = self.hurry()
        with self._turns:
            self._turns.wait_for(lambda: self._done >= wanted or not self.is_alive(), seconds)

    def run(self) -> None:
        while os.path.lexists(self._mailbox.folder):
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
        if (member := self._mailbox.membership) is None:
            return "away"
        folder = Path(member.folder)
        class_id = messages.class_id(folder)
        if not class_id and (member.class_id or not _is_own(folder)):
            return "away"
        if class_id != member.class_id:
            member = self._follow(member, class_id)
        if not class_id:  # a synced folder, whose teacher has yet to open it
            (folder / FROM_STUDENTS).mkdir(exist_ok=True)
        trays = self._mailbox.make_trays(member)
        self._send(member, trays)
        if member.state == "joined":
            for box, tray in [(member.key, trays.own), (EVERYONE, trays.everyone)]:
                for _, path in messages_in(folder / TO_STUDENTS / box):
                    self._copy(path, tray / path.name)
        return "connected" if class_id else "away"

    def _follow(self, member: Membership, class_id: str) -> Membership:
        """The first class that is found is the student's. Another means that theirs has ended."""
        about = messages.body_in(Path(member.folder) / CLASS_FILE)
        if about.get("deleted") == member.class_id:
            # A round that was under way may have put back what the teacher deleted.
            for kind, _ in messages_in(self._mailbox.trays_of(member).out):
                _copy_of(member, kind).unlink(missing_ok=True)
        if self._mailbox.membership != member:
            raise InterruptedError  # they joined or left while the folder was being read
        if member.class_id:
            self._mailbox.empty(member)
            member = member._replace(state="left" if member.state == "left" else "ended")
        self._mailbox.save(member := member._replace(class_id=class_id))
        return member

    def _send(self, member: Membership, trays: Trays) -> None:
        """Small messages go first, so that a hand-in that does not fit holds up no other."""
        posted = dict(messages_in(trays.out))
        for kind in dict.fromkeys([*PASSING_KINDS, *posted]):
            if kind in posted and (member.state == "joined" or kind not in PASSING_KINDS):
                note = trays.delivered / posted[kind].name
                self._copy(posted[kind], _copy_of(member, kind), note)
            else:
                _copy_of(member, kind).unlink(missing_ok=True)

    def _copy(self, original: Path, copy: Path, note: Path | None = None) -> None:
        """``note`` records the delivery. Files that were found in order are not read again."""
        stamps = [messages.stamp_of(path) for path in (original, copy, note) if path]
        if self._in_order.get(original) == stamps or (message := messages.read(original)) is None:
            return
        there, digest = messages.read(copy), digest_of(message)
        is_noted = note is not None and messages.body_in(note).get("digest") == digest
        if not (there and (_is_same(there, message) or (is_noted and _is_later(there, message)))):
            messages.write(copy, message.body, message.name)
            if note:
                messages.write(note, {"digest": digest, "at": time.time()})
        elif note and not is_noted:  # another kernel has just carried it
            messages.write(note, {"digest": digest, "at": there.sent})
        else:
            self._in_order[original] = stamps


def _copy_of(member: Membership, kind: str) -> Path:
    return Path(member.folder) / FROM_STUDENTS / f"{member.key}.{kind}.json"


def _is_same(one: Message, other: Message) -> bool:
    return (one.body, one.name) == (other.body, other.name)


def _is_later(one: Message, other: Message) -> bool:
    """A backup of a course folder must not put its old hand-in over a newer one."""
    return as_time(one.body.get("at")) > as_time(other.body.get("at"))


def _is_own(folder: Path) -> bool:
    """A student must not make, and so own, a part of a folder that is the teacher's."""
    return not hasattr(os, "getuid") or folder.stat().st_uid == os.getuid()
