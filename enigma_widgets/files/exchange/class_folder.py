"""The teacher's side of a class folder."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from ..errors import InputError
from ..writing import require_folder
from . import messages
from .messages import CLASS_FILE, FROM_STUDENTS, KEY, KIND, TO_STUDENTS, Body

# Students can reach a file whose name they know, and list nothing. The sticky bit keeps them from
# replacing or deleting each other's.
_MODES = {FROM_STUDENTS: 0o1733, TO_STUDENTS: 0o711}


class ClassFolder:
    def __init__(self, path: Path) -> None:
        """Starts a class there, if there is none."""
        self.path = path
        require_folder(path)
        try:
            self._lay_out()
        except OSError as error:
            raise InputError(
                f"Cannot open a class in {path}: {error.strerror}. Only its teacher can, in a "
                "folder that they may write in."
            ) from None

    def _lay_out(self) -> None:
        if not self.path.exists():
            self.path.mkdir(parents=True)
            messages.set_mode(self.path, 0o755)
        for name, mode in _MODES.items():
            (self.path / name).mkdir(mode=0o700, exist_ok=True)
            messages.set_mode(self.path / name, mode)
            os.scandir(self.path / name).close()
        if not (self.path / CLASS_FILE).exists():
            self._begin_class()
        elif not messages.class_id(self.path):
            raise InputError(
                f"{self.path / CLASS_FILE} cannot be read. If the folder is still syncing, wait; "
                "if a newer enigma-widgets made it, upgrade. Or delete that file, and have the "
                "class join again."
            )

    def _begin_class(self, **about: str) -> None:
        messages.write(self.path / CLASS_FILE, {"id": secrets.token_hex(8), **about})

    def posts(self, kind: str = KIND) -> Iterator[tuple[str, str, Path]]:
        """What students have sent: each one's key, its kind and its file."""
        for stem, path in messages.files_in(self.path / FROM_STUDENTS, rf"{KEY}\.(?:{kind})"):
            yield stem[:32], stem[33:], path

    def send(self, to: str, kind: str, body: Body) -> None:
        """To a student's key, or to EVERYONE."""
        box = self.path / TO_STUDENTS / to
        try:
            box.mkdir(exist_ok=True)
            messages.set_mode(box, 0o755)
            if self.sent(to, kind) != body:
                messages.write(box / f"{kind}.json", body)
        except OSError as error:
            raise InputError(
                f"Cannot write in the class folder: {error.strerror}. Is its drive connected?"
            ) from None

    def sent(self, to: str, kind: str) -> Body:
        return messages.body_in(self.path / TO_STUDENTS / to / f"{kind}.json")

    def delete_everything(self) -> None:
        """Leaves a new, empty class. The old one's students stop sending when they see its id."""
        self._begin_class(deleted=messages.class_id(self.path))
        for name in _MODES:
            for path in (self.path / name).iterdir():
                with suppress(FileNotFoundError):  # its student has just taken it back
                    if path.is_dir() and not path.is_symlink():
                        shutil.rmtree(path)
                    else:
                        path.unlink()
