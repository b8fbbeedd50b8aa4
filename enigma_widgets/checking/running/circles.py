"""Stops a ``while`` loop that goes round and changes nothing, before its time has run out."""

import ast
import io
import pickle
import time
from collections import Counter
from itertools import islice
from traceback import walk_stack
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType, ModuleType
from typing import Any

from .guard import Budget
from .origin import is_library, is_students
from .source import definition, names_given_to

_FIRST_WAIT = 0.25  # seconds, by when most answers have finished
_BACK_OFF = 3  # watching slows a right answer, so each wait is this many times the last
_LONGEST_WATCH = 0.5
_UNCHANGED_FOR = 0.1
_FEWEST_VISITS = 3  # Python may report one step twice, and the machine may pause in between
_MOST_FRAMES = 10
_MOST_BYTES = 1_000_000
# Nothing that these offer keeps a state which pickle cannot see, as a clock or a file does.
# The kit is not here whole, since it also draws random secrets and puzzles.
_TRANSPARENT = {
    "_operator",
    "builtins",
    "collections",
    "enigma_widgets.checking.running.loan",
    "enigma_widgets.engine.bletchley.codes",
    "enigma_widgets.engine.bletchley.criteria",
    "enigma_widgets.engine.bletchley.options",
    "enigma_widgets.engine.mastermind.deduction",
    "enigma_widgets.engine.mastermind.rules",
    "enigma_widgets.engine.mastermind.scoring",
    "itertools",
    "math",
}
_OPAQUE_BUILT_INS = {"__import__", "eval", "exec", "globals", "input", "open", "print"}


class WaryBudget(Budget):
    """Now and then, it follows the loops that are running until each has changed something."""

    is_circling = False

    def __init__(self, seconds: float) -> None:
        super().__init__(seconds)
        self._wait = _FIRST_WAIT
        self._next_watch = time.monotonic() + self._wait
        self._watch_ends = 0.0
        self._loops: list[_Loop] = []

    def spent(self, frame: FrameType) -> str | None:
        now = time.monotonic()
        if now >= self.next_look and not (self._spent or super().spent(frame)):
            self._watch(frame, now)
        return self._spent

    def _watch(self, frame: FrameType, now: float) -> None:
        if now >= self._next_watch:
            self._loops = [_Loop(each, node) for each in _stack(frame) for node in _loops_in(each)]
            self._wait *= _BACK_OFF
            self._next_watch, self._watch_ends = now + self._wait, now + _LONGEST_WATCH
        in_time = now < self._watch_ends
        self._loops = [loop for loop in self._loops if in_time and loop.may_circle(frame, now)]
        if self._loops:
            self.next_look = 0  # so that no step out of a loop is missed
        if any(loop.unchanged_for >= _UNCHANGED_FOR for loop in self._loops):
            self._spent, self.is_circling = "endless-loop", True


class _Loop:
    """One run of a loop, from when it was first watched."""

    unchanged_for = 0.0

    def __init__(self, frame: FrameType, node: ast.While) -> None:
        self._frame, self._lines = frame, _lines_of(node)
        self._first: dict[int, tuple[bytes, float]] = {}  # one line may hold several steps
        self._visits: Counter[int] = Counter()

    def may_circle(self, frame: FrameType, now: float) -> bool:
        if frame is not self._frame:
            return frame is not self._frame.f_back
        if frame.f_lineno != self._lines.start:
            return frame.f_lineno is None or frame.f_lineno in self._lines
        if (state := _state_of(frame)) is None:
            return False
        first_state, since = self._first.setdefault(frame.f_lasti, (state, now))
        self._visits[frame.f_lasti] += 1
        self.unchanged_for = now - since if self._visits[frame.f_lasti] >= _FEWEST_VISITS else 0
        return state == first_state


def _stack(frame: FrameType) -> list[FrameType]:
    frames = (each for each, _ in walk_stack(frame) if is_students(each.f_code.co_filename))
    return list(islice(frames, _MOST_FRAMES))


def _loops_in(frame: FrameType) -> list[ast.While]:
    nodes = ast.walk(definition(frame.f_code) or ast.Pass())
    loops = [n for n in nodes if isinstance(n, ast.While) and frame.f_lineno in _lines_of(n)]
    return [loop for loop in loops if not any(_moves_unseen(n, loop) for n in ast.walk(loop))]


def _moves_unseen(node: ast.AST, loop: ast.While) -> bool:
    """A generator's caller keeps the count, and a comprehension comes back to the loop's line."""
    if isinstance(node, ast.ListComp | ast.SetComp | ast.DictComp):
        return node.lineno == loop.lineno
    return isinstance(node, ast.Yield | ast.YieldFrom)


def _lines_of(loop: ast.While) -> range:
    return range(loop.lineno, (loop.body[-1].end_lineno or loop.lineno) + 1)


def _state_of(frame: FrameType) -> bytes | None:
    """All that the code's next steps depend on, or None if some of that cannot be seen."""
    try:
        kept = _SmallBuffer()
        _State(kept).dump((dict(frame.f_locals), _globals_of(frame.f_code, frame.f_globals)))
    except Exception:  # pickle has an error of its own for each thing that it cannot take
        return None
    return kept.getvalue()


def _globals_of(code: CodeType, names: dict[str, Any]) -> list[object]:
    used = names_given_to("LOAD_GLOBAL", code)
    if _OPAQUE_BUILT_INS.intersection(used) or names_given_to("IMPORT_NAME", code):
        raise pickle.PicklingError
    return [names.get(name) for name in used]


class _State(pickle.Pickler):
    """Its bytes are only compared, never loaded. No method of a student's class is run."""

    def reducer_override(self, value: Any) -> Any:
        if value is id or value is type:  # with which the others are written
            return NotImplemented
        if isinstance(value, FunctionType):
            return id, (id(value),), _kept_by(value)
        is_named = isinstance(value, BuiltinFunctionType | type | ModuleType)
        _need_transparent(value if is_named else type(value))
        return (id, (id(value),)) if is_named else NotImplemented


def _kept_by(function: FunctionType) -> list[object]:
    kept = [cell.cell_contents for cell in function.__closure__ or ()]
    if is_library(function.__code__.co_filename):
        _need_transparent(function)
        return kept
    own = function.__defaults__, function.__kwdefaults__, vars(function)
    return [*kept, *own, *_globals_of(function.__code__, function.__globals__)]


def _need_transparent(value: Any) -> None:
    module = value.__name__ if isinstance(value, ModuleType) else value.__module__
    if module not in _TRANSPARENT:
        raise pickle.PicklingError


class _SmallBuffer(io.BytesIO):
    def write(self, data: Any) -> int:
        if self.tell() + len(data) > _MOST_BYTES:
            raise pickle.PicklingError
        return super().write(data)
