"""How much time and memory a student's code may use before the hook stops it."""

import sys
import time
from types import FrameType

MAX_MEMORY_GROWTH = 1_000_000_000
_LOOK_EVERY = 0.005  # seconds; the CPU clock and the memory cost too much to read on every line
_WAITING_ALLOWANCE = 5  # so that a busy machine fails nobody, but a sleeping loop still ends
# In a browser the CPU clock is only the wall clock, and Python is several times slower.
_CPU_ALLOWANCE = _WAITING_ALLOWANCE if sys.platform == "emscripten" else 1


class Stopped(BaseException):
    """Ends a student's code. It is no Exception, so that ``except Exception`` lets it through."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind)
        self.kind = kind


class Budget:
    """The time and memory that one or more calls may use between them."""

    def __init__(self, seconds: float) -> None:
        self._cpu_limit = time.process_time() + seconds * _CPU_ALLOWANCE
        self._wall_limit = time.monotonic() + seconds * _WAITING_ALLOWANCE
        self._memory_limit = _peak_memory() + MAX_MEMORY_GROWTH
        self.next_look = 0.0
        self._spent: str | None = None

    def spent(self, frame: FrameType) -> str | None:
        """What ran out before this frame's next step, as a problem's kind; or else None."""
        now = time.monotonic()
        if now >= self.next_look and not self._spent:
            if now > self._wall_limit or time.process_time() > self._cpu_limit:
                self._spent = "endless-loop"
            elif _peak_memory() > self._memory_limit:
                self._spent = "too-much-memory"
            else:
                self.next_look = now + _LOOK_EVERY
        return self._spent


class Unlimited(Budget):
    """For code in a process of its own, whose limits are kept from outside."""

    def __init__(self) -> None:
        self.next_look = float("inf")

    def spent(self, frame: FrameType) -> None:
        return None


class Spent(Budget):
    """For code that must end now."""

    def __init__(self, kind: str) -> None:
        super().__init__(0)
        self._spent = kind


def _peak_memory() -> int:
    if sys.platform not in ("linux", "darwin"):
        return 0
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
