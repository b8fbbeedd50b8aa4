"""A student's own panel: what is shared, asking for help, handing in, and leaving."""

import time
from pathlib import Path

from ...files.errors import InputError
from ...files.exchange.courier import courier_for
from ...files.exchange.mailbox import Mailbox, one_line, tag_of
from ...panels.shared.assets import script, styles
from ...panels.shared.panel import Panel, View, action
from . import homework, reporting
from .homework import FEEDBACK, Homework
from .joining import leave

_WEB = Path(__file__).with_name("web")
_LONGEST_QUESTION = 200
_HAND_IN_SECONDS = 3.0
SHARED = (
    "Your teacher can see your name, which exercises you have passed, where you used a hint or the "
    "solution, your moves in a race, and the code of your latest check if it failed."
)


class ClassPanel(Panel):
    title = "Your class"
    _esm = script(_WEB / "board.js")
    _css = styles(_WEB / "class.css")

    def __init__(self, mailbox: Mailbox) -> None:
        super().__init__()
        self._mailbox = mailbox
        self._homework: list[Homework] = []
        self._unpacked: object = None
        self.refresh()

    @action
    def ask(self, question: str = "") -> None:
        self._require_class()
        body = {"asked": time.time(), "question": one_line(question, _LONGEST_QUESTION)}
        self._mailbox.post("help", body)
        courier_for(self._mailbox).hurry()

    @action
    def never_mind(self) -> None:
        self._mailbox.withdraw("help")
        courier_for(self._mailbox).hurry()

    @action
    def hand_in(self, id: str) -> None:
        self._require_class()
        for each in homework.unpack(self._mailbox):
            if each.id == id:
                each.hand_in()
        courier_for(self._mailbox).wait_for_round(_HAND_IN_SECONDS)

    @action
    def leave(self) -> None:
        leave(self._mailbox)

    @action
    def come_back(self) -> None:
        if (member := self._mailbox.membership) and member.state == "left":
            self._mailbox.save(member._replace(state="joined"))
            reporting.report(self._mailbox)

    def _require_class(self) -> None:
        if not self._mailbox.is_joined:
            raise InputError("You are no longer in this class.")

    def describe(self) -> View:
        member = self._mailbox.membership
        if member is None or member.state != "joined":
            return {"state": member.state if member else "ended"}
        courier = courier_for(self._mailbox)
        return {
            "state": "joined",
            "watching": True,
            "name": member.name,
            "tag": tag_of(member.key),
            "folder": member.folder,
            "shared": SHARED,
            "connection": courier.connection,
            "help": self._help(),
            "assignments": [
                _assignment(each, courier.has_sent(each.kind)) for each in self._mail()
            ],
        }

    def _help(self) -> str | None:
        asked, answer = self._mailbox.posted("help"), self._mailbox.received("helped")
        if not asked or (answer and answer.body.get("asked") == asked.get("asked")):
            return None
        return "sent" if courier_for(self._mailbox).has_sent("help") else "waiting"

    def _mail(self) -> list[Homework]:
        """Handouts are large, so they are read only when something has changed."""
        mailbox = self._mailbox
        mail = mailbox.mail()
        if mail != self._unpacked or not all(each.folder.is_dir() for each in self._homework):
            self._homework, self._unpacked = homework.unpack(mailbox), mail
        return [Homework(mailbox, each.folder) for each in self._homework]

    def __repr__(self) -> str:
        member = self._mailbox.membership
        if member is None or member.state != "joined":
            return "You are in no class, and nothing is shared."
        return (
            f"You are in the class at {member.folder}, as {member.name}. {SHARED} To stop, run "
            "join() in a notebook and press Leave."
        )


def _assignment(work: Homework, is_delivered: bool) -> View:
    receipt = work.receipt
    return {
        "id": work.id,
        "title": work.title,
        "notebook": f"{work.folder.name}/{work.notebook}",
        "is_here": work.folder == Path.cwd(),
        "receipt": receipt and receipt | {"is_delivered": is_delivered},
        "feedback": f"{work.folder.name}/{FEEDBACK}" if work.has_feedback else None,
    }
