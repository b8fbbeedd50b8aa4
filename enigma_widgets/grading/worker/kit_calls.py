"""Watches for barred calls in a worker, where following code that cannot make any is a waste."""

import re
import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from ...checking.running.barred import BarredCalls
from ...checking.running.origin import KIT
from ...checking.running.outcome import Outcome

_GAMES = tuple(f"{KIT}engine.{game}" for game in ("bletchley", "mastermind"))


class KitCalls:
    def __init__(self) -> None:
        self._barred: Collection[str] = ()
        self._watcher: BarredCalls | None = None
        sys.addaudithook(self._audit)

    @contextmanager
    def watching(self, barred: Collection[str]) -> Iterator[list[BarredCalls]]:
        """The kit's functions cannot be called before it is imported."""
        before = self._barred, self._watcher
        self._barred, self._watcher = barred, BarredCalls(barred)
        is_needed = any(_kit_is_loaded() or not name.startswith(KIT) for name in barred)
        try:
            yield [self._watcher] if is_needed else []
        finally:
            self._barred, self._watcher = before

    def run_watched(
        self, barred: Collection[str], run: Callable[[Sequence[BarredCalls]], list[Outcome]]
    ) -> list[Outcome]:
        with self.watching(barred) as watchers:
            outcomes = run(watchers)
        if barred and not watchers and _kit_is_loaded():  # the answer itself has imported it
            return self.run_watched(barred, run)
        return outcomes

    def _audit(self, event: str, arguments: Any) -> None:
        """Against fetching the text of a solution, and running that."""
        if event != "compile" or not self._watcher or str(arguments[1]).endswith((".py", ".py>")):
            return
        source = arguments[0] if isinstance(arguments[0], bytes) else b""
        for name in re.findall(r"def (\w+)\(", source.decode(errors="replace")):
            if KIT + name in self._barred:
                self._watcher.refuse(KIT + name, sys._getframe(1))


def _kit_is_loaded() -> bool:
    return any(game in sys.modules for game in _GAMES)
