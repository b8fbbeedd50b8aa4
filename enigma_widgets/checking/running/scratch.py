"""The folder in which an answer runs: it finds the files it needs, and can spoil no others."""

import builtins
import io
import os
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, chdir, contextmanager, suppress
from pathlib import Path
from typing import Any

from .calling import EXCLUSIVE, swapped

_STAMP = 1_000_000_000  # a time long past, which any write will change


class Folder:
    """The working folder, with files that are put back whenever the code has disturbed them."""

    def __init__(self, stands_for: Callable[[str, str], bool]) -> None:
        """``stands_for(path, name)`` says whether a path that ends in our file's name means it."""
        self.path = Path.cwd()
        self.opened: set[str] = set()  # the names of our files that the code has read
        self._stands_for = stands_for
        self._written: dict[str, str] = {}
        self._by_last_part: dict[str, str] = {}

    def restore(self, files: Mapping[str, str]) -> None:
        with suppress(OSError):
            os.chdir(self.path)
        for name, text in files.items():
            if not self._is_intact(name, text):
                with suppress(OSError):  # the student's code has put something in the way
                    self._write(name, text)

    def write(self, files: Mapping[str, str]) -> None:
        """The student's own files, which are theirs to change."""
        self.restore(files)
        self._written.clear()
        self._by_last_part.clear()

    def _is_intact(self, name: str, text: str) -> bool:
        try:
            return self._written.get(name) == text and os.lstat(name).st_mtime == _STAMP
        except OSError:
            return False

    def _write(self, name: str, text: str) -> None:
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        with io.BufferedWriter(io.FileIO(path, "w")) as file:  # ``open`` may be the student's
            file.write(text.encode(errors="replace"))
        os.utime(path, (_STAMP, _STAMP))
        self._written[name], self._by_last_part[path.name] = text, name

    def _ours(self, file: Any) -> str | None:
        """The name of our file whose name this path ends in."""
        if not isinstance(file, str | os.PathLike):
            return None
        return self._by_last_part.get(str(file).replace("\\", "/").rpartition("/")[2])

    def _resolved(self, file: Any) -> Any:
        name = self._ours(file)
        if name is None or not self._stands_for(str(file), name):
            return file
        return os.fspath(self.path / name)

    @contextmanager
    def redirecting(self) -> Iterator[None]:
        real_open, real_stat = io.open, os.stat

        def open_(file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
            self.opened.add(self._ours(file) or "")
            return real_open(self._resolved(file), mode, *args, **options)

        def stat(path: Any, **options: Any) -> os.stat_result:
            return real_stat(self._resolved(path), **options)

        with open_swapped(open_), swapped(vars(os), {"stat": stat}):
            yield


@contextmanager
def open_swapped(stand_in: Callable[..., Any]) -> Iterator[None]:
    """Under each name by which a student's code reaches ``open``."""
    notebook = vars(sys.modules["__main__"])  # IPython keeps an ``open`` of its own there
    is_ipythons = hasattr(notebook.get("open"), "__wrapped__")
    with ExitStack() as stack:
        for names in (vars(builtins), vars(io), *[notebook] * is_ipythons):
            stack.enter_context(swapped(names, {"open": stand_in}))
        yield


@contextmanager
def scratch_folder(files: Mapping[str, str], home: Path | None = None) -> Iterator[Folder]:
    """Works in a new folder that holds these files, and stands in for the student's own.

    Their own modules stay importable.
    """
    from tempfile import TemporaryDirectory  # a worker has its folder, and starts sooner without

    with EXCLUSIVE:
        left = (home or Path.cwd()).absolute()
        checker = threading.get_ident()

        def stands_for(file: str, name: str) -> bool:
            # Another thread is not part of this check, and means the real file.
            return threading.get_ident() == checker and file != name and Path(file) == left / name

        with TemporaryDirectory(prefix="enigma-", ignore_cleanup_errors=True) as path, chdir(path):
            folder = Folder(stands_for)
            folder.restore(files)
            with folder.redirecting(), importable(str(left)):
                yield folder


@contextmanager
def importable(folder: str) -> Iterator[None]:
    """Last on the path, so that a student's random.py hides nothing."""
    sys.path.append(folder)
    try:
        yield
    finally:
        sys.path.reverse()  # to take out our entry, not an earlier one of the same name
        sys.path.remove(folder)
        sys.path.reverse()
