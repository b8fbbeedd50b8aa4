"""An assignment as a student has it: a folder in their course, handed in and then returned."""

import hashlib
import json
import time
from contextlib import suppress
from pathlib import Path

from ...files.errors import InputError
from ...files.exchange import messages, parcels
from ...files.exchange.mailbox import Mailbox, one_line, tag_of
from ...files.exchange.messages import Body
from ...files.writing import is_occupied, lay_out, replace_whole, unused_name

_MARKER = ".enigma-assignment.json"
FEEDBACK = "feedback.html"


def course_folder(folder: Path) -> Path:
    return folder.parent if (folder / _MARKER).is_file() else folder


class Homework:
    def __init__(self, mailbox: Mailbox, folder: Path) -> None:
        self._mailbox, self.folder = mailbox, folder
        self._marker = messages.body_in(folder / _MARKER)
        self.id = str(self._marker.get("id"))
        self.title = one_line(self._marker.get("title"))
        self.kind = f"work-{self.id}"

    @property
    def notebook(self) -> str:
        """Of the latest handout."""
        return str(self._marker.get("notebook", ""))

    @property
    def has_feedback(self) -> bool:
        return "feedback" in self._marker and (self.folder / FEEDBACK).exists()

    def take_handout(self, body: Body) -> None:
        """A corrected one is put beside the first, which may have answers in it."""
        files, taken = parcels.files_of(body), self._marker.get("handouts", [])
        if (code := parcels.receipt_for(files)) in taken:
            return
        again = f"-{len(taken) + 1}.ipynb" if taken else ".ipynb"
        named = {name.replace(".ipynb", again): data for name, data in files.items()}
        lay_out(self.folder, named)
        notebook = next((name for name in named if name.endswith(".ipynb")), "")
        self._note(title=body.get("title"), notebook=notebook, handouts=[*taken, code])

    def take_feedback(self, body: Body) -> None:
        page, path = parcels.files_of(body).get(FEEDBACK), self.folder / FEEDBACK
        if page and self._marker.get("feedback") != (code := parcels.receipt_for({FEEDBACK: page})):
            if "feedback" not in self._marker and is_occupied(path):  # it is the student's own
                path.rename(unused_name(path))
            replace_whole(path, page)
            self._note(feedback=code)

    def _note(self, **changes: object) -> None:
        self._marker |= changes
        messages.write(self.folder / _MARKER, self._marker)

    def _work(self) -> list[Path]:
        paths = (path for path in self.folder.iterdir() if path.suffix in (".ipynb", ".py"))
        return sorted(path for path in paths if path.is_file() and not path.name.startswith("."))

    def hand_in(self) -> None:
        paths = self._work()
        if not paths:
            raise InputError(f"The folder {self.folder.name} has no notebook or Python file in it.")
        if odd := [path.name for path in paths if not parcels.is_portable(path.name)]:
            raise InputError(f"Give {odd[0]} a short name, of letters and digits, and try again.")
        if sum(path.stat().st_size for path in paths) > parcels.MOST_MEGABYTES * 10**6:
            raise InputError(
                f"Your work is over {parcels.MOST_MEGABYTES} MB. Choose Clear Outputs of All Cells "
                "from the Edit menu, save, and try again."
            )
        files = {path.name: path.read_bytes() for path in paths}
        if not parcels.files_of(parcel := {"files": parcels.packed(files)}):
            raise InputError(f"Move the files that are not your answers out of {self.folder.name}.")
        self._mailbox.post(self.kind, parcel)
        saved = max(path.stat().st_mtime for path in paths)
        receipt = {"code": parcels.receipt_for(files), "files": list(files), "saved": saved}
        self._note(receipt=receipt | {"at": time.time(), "answers": _digest(paths)})

    @property
    def receipt(self) -> Body | None:
        """With whether the saved answers have changed since."""
        receipt = self._marker.get("receipt")
        if not receipt or not (self._mailbox.outbox / f"{self.kind}.json").exists():
            return None
        return {**receipt, "is_outdated": receipt["answers"] != _digest(self._work())}


def _digest(paths: list[Path]) -> str:
    return hashlib.sha256(json.dumps(list(map(_written_in, paths))).encode()).hexdigest()


def _written_in(path: Path) -> object:
    """Running a notebook changes its file, and none of its answers."""
    data = path.read_bytes()
    with suppress(ValueError, TypeError, LookupError, RecursionError):
        return [text for cell in json.loads(data)["cells"] if (text := "".join(cell["source"]))]
    return hashlib.sha256(data).hexdigest()


def unpack(mailbox: Mailbox) -> list[Homework]:
    """Lays out whatever has arrived, and returns this student's assignments."""
    member = mailbox.membership
    found = []
    for kind in dict(mailbox.mail()):
        message = mailbox.received(kind) if kind.startswith("handout-") else None
        # One that is personal may still be on its way.
        is_mine = member and message and tag_of(member.key) not in str(message.body.get("not_for"))
        if message and is_mine and parcels.files_of(message.body):
            id = kind.removeprefix("handout-")
            homework = Homework(mailbox, _folder_for(mailbox.course, id, message.body))
            homework.take_handout(message.body)
            if feedback := mailbox.received(f"feedback-{id}"):
                homework.take_feedback(feedback.body)
            found.append(homework)
    return found


def _folder_for(course: Path, id: str, handout: Body) -> Path:
    """Its marker identifies it, so it may be renamed. Among copies, the working one is meant."""
    marked = [p.parent for p in course.glob(f"*/{_MARKER}") if messages.body_in(p).get("id") == id]
    if marked:
        return min(marked, key=lambda folder: (folder != Path.cwd(), folder.name))
    name = str(handout.get("folder"))
    folder = course / (name if parcels.is_portable(name) and "/" not in name else "assignment")
    folder = unused_name(folder) if is_occupied(folder) else folder
    folder.mkdir()
    messages.write(folder / _MARKER, {"id": id})
    return folder
