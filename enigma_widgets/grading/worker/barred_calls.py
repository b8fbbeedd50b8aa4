"""Notices when an answer gets the kit's own function to do its work."""

import inspect
import os
import re
import sys
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from ...checking.running.origin import DECLARED

_KIT = f"{Path(__file__).parent.parent.parent}{os.sep}"
_DOES_THE_WORK = (f"{_KIT}engine{os.sep}", f"{_KIT}machine.py")
_MAY_CALL = (*_DOES_THE_WORK, f"{_KIT}exercises{os.sep}", f"{_KIT}checking{os.sep}", DECLARED)
_GAMES = tuple(f"enigma_widgets.engine.{game}" for game in ("bletchley", "mastermind"))


class HandedOverError(Exception):
    pass


def is_kits(answer: Any) -> bool:
    """Is this one of our functions, under whatever name?"""
    code = _code_of(answer)
    return code is not None and code.co_filename.startswith(_MAY_CALL)


def _code_of(answer: Any) -> CodeType | None:
    try:
        function = answer.func if isinstance(answer, partial) else answer
        function = inspect.unwrap(function)
        code = getattr(function, "__code__", None) or function.__call__.__code__
    except Exception:  # not a function, or an object that answers every question strangely
        return None
    return code if isinstance(code, CodeType) else None


class Watch:
    """Makes a student's call of a barred function fail, and remembers it."""

    def __init__(self) -> None:
        self.caught = ""  # since barring last began
        self._barred: Collection[str] = ()

    @contextmanager
    def barring(self, names: Collection[str]) -> Iterator[None]:
        # Tracing slows code down, so it waits until there is a kit to call.
        self._barred, self.caught, previous = names, "", sys.gettrace()
        finder: Any = self
        sys.meta_path.insert(0, finder)
        if names and any(game in sys.modules for game in _GAMES):
            sys.settrace(self._on_call)
        try:
            yield
        finally:
            self._barred = ()
            sys.settrace(previous)
            sys.meta_path[:] = [each for each in sys.meta_path if each is not finder]

    def find_spec(self, name: str, *_: object) -> None:
        if name in _GAMES and self._barred:
            sys.settrace(self._on_call)

    def audit(self, event: str, arguments: Any) -> None:
        """An audit hook against fetching the text of a solution and running that."""
        if event != "compile" or not self._barred or str(arguments[1]).endswith(".py"):
            return
        source = arguments[0] if isinstance(arguments[0], bytes) else b""
        for name in re.findall(r"def (\w+)\(", source.decode(errors="replace")):
            if name in self._barred:
                self._refuse(name)

    def _refuse(self, name: str) -> None:
        self.caught = name
        raise HandedOverError(f"The kit's own {name} is switched off while grading.")

    def _on_call(self, frame: FrameType, event: str, arg: object) -> None:
        code = frame.f_code
        if code.co_qualname in self._barred and code.co_filename.startswith(_DOES_THE_WORK):
            caller = frame.f_back
            if caller is None or not caller.f_code.co_filename.startswith(_MAY_CALL):
                self._refuse(code.co_qualname)
