"""Records one call of a copy: which lines ran, with what values, and where it stopped."""

import ast
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from types import FrameType
from typing import Any

from ...running.hook import Watcher
from ...running.outcome import Outcome
from ...running.plain import same
from ..crash_site import Crash, ErrorKeeper, entries_of, node_at
from ..trees import CodeTree, called_name, head_of, variables_in, walk
from ..values import ITEMS, UNKNOWN, is_data, snapshot
from .copying.limits import Noting
from .copying.program import COPY, PROGRAM, Program

_MOST_STEPS = 1500


@dataclass(eq=False)
class Visit:
    """One run of a statement's first line, or the start of one pass of a ``for``."""

    node: Any  # for a pass, the loop's variable
    frame: FrameType
    before: dict[str, Any]  # copies of the variables
    after: dict[str, Any] | None = None  # once a statement with no lines under it has ended
    values: dict[ast.AST, Any] = field(default_factory=dict)  # of the expressions in it
    ended: int = 0  # when it last did anything; a line that calls a function ends after that does

    @property
    def is_complete(self) -> bool:
        """Whether it was not cut short by an error."""
        if isinstance(self.node, ast.If | ast.While | ast.For | ast.Return):
            return self.value is not UNKNOWN or not head_of(self.node)
        is_jump = isinstance(self.node, ast.Break | ast.Continue | ast.Raise)
        return self.is_pass or is_jump or self.after is not None

    @property
    def is_pass(self) -> bool:
        return not isinstance(self.node, ast.stmt)

    @cached_property
    def changes(self) -> dict[str, Any]:
        if self.is_pass:
            return {v: self.before.get(v, UNKNOWN) for v in variables_in(self.node, ast.Store)}
        after = {name: value for name, value in (self.after or {}).items() if is_data(value)}
        return {n: v for n, v in after.items() if not same(self.before.get(n, UNKNOWN), v)}

    @property
    def value(self) -> Any:
        """What it tested, looped over, stored or returned."""
        parts = (getattr(self.node, part, None) for part in ("test", "iter", "value"))
        return next((self.values.get(part, UNKNOWN) for part in parts if part), UNKNOWN)

    @property
    def printed(self) -> str | None:
        call = getattr(self.node, "value", None)
        if not isinstance(call, ast.Call) or called_name(call) != "print":
            return None
        options = {each.arg: self.values.get(each.value) for each in call.keywords}
        between = options.get("sep") if isinstance(options.get("sep"), str) else " "
        parts = [part for each in call.args for part in self._spread(each)]
        is_known = "file" not in options and not any(each is UNKNOWN for each in parts)
        return str(between).join(map(str, parts)) if is_known else None

    def _spread(self, argument: ast.expr) -> Sequence[Any]:
        if not isinstance(argument, ast.Starred):
            return [self.values.get(argument, UNKNOWN)]
        whole = self.values.get(argument.value)
        return list(whole) if isinstance(whole, ITEMS) else [UNKNOWN]

    @cached_property
    def read(self) -> dict[str, Any]:
        """The variables that its line reads, as they were just before."""
        names = [] if self.is_pass else variables_in(head_of(self.node))
        parts = walk(head_of(self.node)) if names else ()
        own = variables_in([n.target for n in parts if isinstance(n, ast.comprehension)], ast.Store)
        return {n: self.before[n] for n in names if n in self.before and n not in own}


class Observation:
    def __init__(
        self, program: Program, tree: CodeTree, run: Callable[[Any, Sequence[Watcher]], Outcome]
    ) -> None:
        self.program, self.tree = program, tree
        self.visits: list[Visit] = []  # the first of them, if there are very many
        self.first: dict[ast.AST, Any] = {}
        self.last: dict[ast.AST, Any] = {}  # in the order in which they last ran
        self.times: Counter[ast.AST] = Counter()
        self._clock = 0
        self._current: dict[FrameType, Visit] = {}
        # In a recursion, an expression's last value may be that of another call.
        self._last_in: dict[FrameType, dict[ast.AST, Any]] = defaultdict(dict)
        self._noting, keeper = Noting(tree.nodes), ErrorKeeper()
        hooks = {"<note>": self._note, "<start>": self._start, "<end>": self._end}
        self.outcome = run(program.answer(tree.root, self._noting, **hooks), [keeper])
        self.error = keeper.error

    @property
    def is_whole(self) -> bool:
        return len(self.visits) < _MOST_STEPS

    def _keep(self, node: ast.AST, value: Any) -> None:
        self.first.setdefault(node, value)
        self.last.pop(node, None)
        self.last[node] = value
        self.times[node] += 1
        self._clock += 1

    def _note(self, number: int, value: Any) -> Any:
        node, kept, frame = self._noting.nodes[number], snapshot(value), sys._getframe(1)
        self._keep(node, kept)
        while frame.f_code.co_name.startswith("<") and frame.f_back:  # a comprehension's
            frame = frame.f_back
        self._last_in[frame][node] = kept
        if visit := self._current.get(frame):
            visit.values.setdefault(node, kept)
            visit.ended = self._clock
        return value

    def _start(self, number: int) -> bool:
        node, frame = self._noting.nodes[number], sys._getframe(1)
        self._keep(node, True)
        if self.is_whole:
            self._current[frame] = Visit(node, frame, self._variables(frame), ended=self._clock)
            self.visits.append(self._current[frame])
        else:
            self._current.clear()
        return True

    def _end(self) -> None:
        if visit := self._current.get(frame := sys._getframe(1)):
            visit.after = self._variables(frame)

    def _variables(self, frame: FrameType) -> dict[str, Any]:
        names = frame.f_globals if frame.f_code.co_name == PROGRAM else frame.f_locals
        found = {name: snapshot(value) for name, value in names.items() if name[0] not in "_<"}
        attributes = getattr(found.get("self"), "__dict__", {})
        return found | {f"self.{name}": snapshot(value) for name, value in attributes.items()}

    @property
    def function(self) -> ast.FunctionDef:
        """The one that ended the call, and so gave its result."""
        last = max(self.visits, key=lambda visit: visit.ended, default=None)
        return self.tree.function_of(last.node) if last else self.tree.functions[0]

    def ran(self, node: ast.AST) -> bool:
        """Whether the node ran, or is part of a statement that an error cut short."""
        return node in self.last or self.tree.statement_of(node) in self.interrupted

    @cached_property
    def interrupted(self) -> list[ast.stmt]:
        """The statements that were under way at the error, outermost call first."""
        return [self.tree.statement_of(crash.node) for crash in self._crashes]

    @property
    def crash(self) -> Crash | None:
        return self._crashes[-1] if self._crashes else None

    @cached_property
    def _crashes(self) -> list[Crash]:
        crashes = []
        entries = entries_of(self.error, COPY.__eq__) if self.error else []
        for entry in entries[:10] + entries[10:][-1:]:  # a recursion has a thousand
            owner = entry.tb_frame.f_code.co_qualname.partition(".")[0]
            written = [each for each in self.tree.root.body if getattr(each, "name", "") == owner]
            node = node_at(entry, list(walk(written or self.tree.root)))
            if self.error and node in self.tree.nodes:
                inside = entry.tb_next is not None and not isinstance(node, ast.Call | ast.BinOp)
                values = self.last | self._last_in[entry.tb_frame]
                parts = (entry.tb_frame, self.tree.parents, inside, values)
                crashes.append(Crash(self.error, node, *parts))
        return crashes

    def value(self, node: ast.AST) -> Any:
        """Returns the last value that an expression had."""
        return self.last.get(node, UNKNOWN)

    def value_of_name(self, name: str, near: ast.AST) -> Any:
        """Returns a variable's last recorded value in the function that holds ``near``."""
        function = self.tree.function_of(near).name
        own = (v for v in reversed(self.visits) if v.frame.f_code.co_name == function)
        return next(((v.after or v.before).get(name, UNKNOWN) for v in own), UNKNOWN)

    @property
    def statements(self) -> list[ast.stmt]:
        """The statements that ran, the latest last."""
        return [node for node in self.last if isinstance(node, ast.stmt)]

    def given(self, visit: Visit) -> dict[str, Any]:
        """Returns the parameters as they were when the call that made this visit began."""
        first = next(each for each in self.visits if each.frame is visit.frame)
        return {name: first.before.get(name, UNKNOWN) for name in self.tree.parameters(visit.node)}

    def loop_values(self, visit: Visit) -> dict[str, Any]:
        """Returns the variables that tell which pass of its loops a visit is in."""
        loops = self.tree.loops_around(visit.node)
        parts = [loop.target if isinstance(loop, ast.For) else loop.test for loop in loops]
        names = [*variables_in(parts, ast.Store), *variables_in(parts)]
        return {name: visit.before[name] for name in names if name in visit.before and name != "_"}
