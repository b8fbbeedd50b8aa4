"""Joins and leaves a class."""

import getpass
import os
import secrets
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ...files.errors import InputError, brief, called_by_students
from ...files.exchange import messages
from ...files.exchange.courier import PASSING_KINDS, courier_for
from ...files.exchange.mailbox import LONGEST_NAME, Mailbox, Membership, one_line
from ...files.exchange.messages import CLASS_FILE, FROM_STUDENTS
from ...files.text import FilePath
from . import reporting
from .homework import course_folder

if TYPE_CHECKING:
    from .panel import ClassPanel

CLASS_VARIABLE = "ENIGMA_CLASS"
_HOW = 'join("the folder that your teacher gave you", "Your Name")'
_FIRST_ROUND_SECONDS = 2.0


@called_by_students
def join(folder: FilePath | None = None, name: str | None = None) -> "ClassPanel":
    """From now on, this course folder reports to a class folder. ``join()`` shows your class."""
    from .panel import ClassPanel  # a check must not wait for the widget libraries

    if sys.platform == "emscripten":
        raise InputError("This site cannot reach a class folder. Download your work to hand it in.")
    mailbox = Mailbox(course_folder(Path.cwd()))
    if folder is not None or name is not None:
        _join(mailbox, _class_folder(folder), _name(name))
    elif mailbox.membership is None and not _join_the_hubs_class(mailbox):
        raise InputError(f"This folder is in no class yet. To join one, write {_HOW}.")
    reporting.report(mailbox)
    courier_for(mailbox).wait_for_round(_FIRST_ROUND_SECONDS)
    return ClassPanel(mailbox)


def show_class() -> None:
    """At the top of a lesson, so that nobody is seen by a teacher without knowing it."""
    mailbox = Mailbox(course_folder(Path.cwd()))
    ipython = sys.modules.get("IPython")
    if not (ipython and ipython.get_ipython()):
        return
    with suppress(InputError):  # a folder that cannot be written in stops no lesson
        _join_the_hubs_class(mailbox)
    if mailbox.is_joined:
        from IPython.display import display

        from .panel import ClassPanel

        reporting.report(mailbox)
        display(ClassPanel(mailbox))  # type: ignore[no-untyped-call]


def _join_the_hubs_class(mailbox: Mailbox) -> bool:
    """Unless the student has left it, or has joined another. It never waits for the folder."""
    folder, member = os.environ.get(CLASS_VARIABLE), mailbox.membership
    if not folder or (member and member.state != "ended"):
        return False
    name = one_line(os.environ.get("JUPYTERHUB_USER") or getpass.getuser())
    _save(mailbox, Membership(folder, name, secrets.token_hex(16)))
    return True


def _class_folder(folder: object) -> Path:
    if not isinstance(folder, str | os.PathLike) or not str(folder).strip():
        raise InputError(f"Give the class folder first, in quotes: {_HOW}.")
    if not str(folder).isprintable():
        raise InputError(f"Python changed a backslash in {brief(folder)}. Put r before its quotes.")
    path = Path(os.path.expanduser(str(folder).strip())).absolute()  # noqa: PTH111
    try:
        is_class = (path / CLASS_FILE).exists() or _is_waiting_for_a_class(path)
    except OSError as error:
        raise InputError(
            f"The folder {path} cannot be opened: {error.strerror}. Check its spelling, and that "
            "this computer can reach it."
        ) from None
    if not is_class:
        raise InputError(f"There is no class in {path}. Ask your teacher for the right folder.")
    return path


def _is_waiting_for_a_class(folder: Path) -> bool:
    names = (path.name for path in folder.iterdir())
    return all(name.startswith(".") or name in (FROM_STUDENTS, "desktop.ini") for name in names)


def _name(name: object) -> str:
    if not (tidy := one_line(name, LONGEST_NAME + 1)):
        raise InputError(f"Give your name too, in quotes: {_HOW}.")
    if len(tidy) > LONGEST_NAME:
        raise InputError(f"A name can have up to {LONGEST_NAME} characters.")
    return tidy


def _join(mailbox: Mailbox, folder: Path, name: str) -> None:
    old, class_id = mailbox.membership, messages.class_id(folder)
    # The same class may be reached by another path, or before it has an id.
    if old and (
        old.class_id == class_id if old.class_id and class_id else old.folder == str(folder)
    ):
        _save(mailbox, Membership(str(folder), name, old.key, class_id or old.class_id))
        return
    if old:
        leave(mailbox)
        mailbox.empty()
    _save(mailbox, Membership(str(folder), name, secrets.token_hex(16), class_id))


def _save(mailbox: Mailbox, membership: Membership) -> None:
    try:
        mailbox.save(membership)
    except OSError as error:
        raise InputError(f"Cannot write in {mailbox.course}: {error.strerror}.") from None


def leave(mailbox: Mailbox) -> None:
    """Takes back all that was shared, but for work that was handed in."""
    if (member := mailbox.membership) and member.state == "joined":
        _save(mailbox, member._replace(state="left"))
        for kind in PASSING_KINDS:
            mailbox.withdraw(kind)
        courier_for(mailbox).wait_for_round(_FIRST_ROUND_SECONDS)
