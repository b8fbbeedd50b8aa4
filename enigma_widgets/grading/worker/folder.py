"""The worker's scratch folder, put back in order after anything that may have disturbed it."""

import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

_open = open  # the real one: the student's code gets a stand-in
_STAMP = 1_000_000_000  # a time long past, which any write will change


class Folder:
    def __init__(self) -> None:
        self.path = Path.cwd()
        self._written: dict[str, str] = {}

    def restore(self, files: Mapping[str, str]) -> None:
        with suppress(OSError):
            os.chdir(self.path)
        for name, text in files.items():
            if not self._is_intact(name, text):
                with suppress(OSError):  # the student's code has put something in the way
                    self._write(name, text)

    def _is_intact(self, name: str, text: str) -> bool:
        try:
            return self._written.get(name) == text and os.lstat(name).st_mtime == _STAMP
        except OSError:
            return False

    def _write(self, name: str, text: str) -> None:
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with _open(path, "wb") as file:
            file.write(text.encode(errors="replace"))
        os.utime(path, (_STAMP, _STAMP))
        self._written[name] = text
