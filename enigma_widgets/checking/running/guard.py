"""Stops a student's code that runs for too long, from inside the process that it runs in.

This needs neither signals nor threads, so it works on Windows and in a browser too. It cannot
stop a loop inside one built-in call, such as ``sum(range(10**15))``: an interrupt does that.
"""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from opcode import opmap
from threading import get_ident
from types import CodeType, FrameType
from typing import Any

from .origin import is_library

MAX_MEMORY_GROWTH = 1_000_000_000
_LOOK_EVERY = 0.005  # seconds; the CPU clock and the memory cost too much to read on every line
_WAITING_ALLOWANCE = 5  # so that a busy machine fails nobody, but a sleeping loop still ends
# In a browser the CPU clock is only the wall clock, and Python is several times slower.
_CPU_ALLOWANCE = _WAITING_ALLOWANCE if sys.platform == "emscripten" else 1
_JUMP_TO_ITSELF = bytes([opmap["JUMP_BACKWARD"], 1])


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

    def spent(self) -> str | None:
        """What ran out, as a problem's kind; None while nothing has."""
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
        super().__init__(float("inf"))


def _peak_memory() -> int:
    if sys.platform not in ("linux", "darwin"):
        return 0
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


@contextmanager
def guarded(budget: Budget) -> Iterator[None]:
    """Raises Stopped in a student's code once the budget is spent. Library code is never cut."""
    if isinstance(budget, Unlimited):
        yield
        return
    monitoring = getattr(sys, "monitoring", None)  # Python 3.12 and later
    free = [tool for tool in (4, 3) if monitoring and monitoring.get_tool(tool) is None]
    release = _monitor(budget, monitoring, free[0]) if free else _Tracer(budget).start()
    try:
        yield
    finally:
        release()


def _monitor(budget: Budget, monitoring: Any, tool: int) -> Callable[[], None]:
    thread = get_ident()
    events = monitoring.events

    def on_event(code: CodeType, *_: int) -> object:
        if is_library(code.co_filename):
            return monitoring.DISABLE
        if (kind := budget.spent()) and get_ident() == thread:
            raise Stopped(kind)
        return None

    def release() -> None:
        monitoring.set_events(tool, 0)
        monitoring.free_tool_id(tool)

    monitoring.use_tool_id(tool, "enigma-widgets")
    # Lines as well as jumps: a jump can lie inside the ``try`` that swallows the stop.
    # Calls too: a function written on one line can call itself with neither.
    watched = (events.JUMP, events.LINE, events.PY_START)
    for event in watched:
        monitoring.register_callback(tool, event, on_event)
    monitoring.set_events(tool, sum(watched))
    return release


class _Tracer:
    """The same guard through sys.settrace, for Python 3.11."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._previous = sys.gettrace()
        self._active = False

    def start(self) -> Callable[[], None]:
        self._active = True
        sys.settrace(self._on_call)
        return self._release

    def _release(self) -> None:
        self._active = False
        sys.settrace(self._previous)

    def _on_call(self, frame: FrameType, event: str, arg: object) -> Any:
        if is_library(frame.f_code.co_filename):
            return None
        frame.f_trace_opcodes = _jumps_to_itself(frame.f_code)
        return self._on_step

    def _on_step(self, frame: FrameType, event: str, arg: object) -> Any:
        # This runs for every line, so it spares itself a call where it can.
        if time.monotonic() >= self._budget.next_look and (kind := self._budget.spent()):
            raise _Rearming(kind, self)
        return self._on_step

    def resume(self, frame: FrameType | None) -> None:
        if self._active:
            sys.settrace(self._on_call)
            while frame is not None:
                frame.f_trace = self._on_call(frame, "call", None)
                frame = None if frame.f_trace is None else frame.f_back


class _Rearming(Stopped):
    """Python drops a tracer that raises, so a loop around a bare ``except:`` would run free.

    Swallowing this exception destroys it, and that is the moment to start tracing again.
    """

    def __init__(self, kind: str, tracer: _Tracer) -> None:
        super().__init__(kind)
        self._tracer = tracer

    def __del__(self) -> None:
        self._tracer.resume(sys._getframe().f_back)


def _jumps_to_itself(code: CodeType) -> bool:
    """``while True: pass`` on one line is one instruction, which never reports a new line."""
    return _JUMP_TO_ITSELF in code.co_code
