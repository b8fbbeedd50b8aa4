"""What happened in one failing call: which parts ran, with what values, and where it stopped."""

import ast
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from itertools import islice
from types import TracebackType
from typing import Any

from ...running.outcome import Outcome
from .copying.limits import Noting
from .copying.program import COPY, Program
from .trees import Tree, walk

NOT_RUN: Any = object()


class Observation:
    def __init__(self, program: Program, tree: Tree, run: Callable[[Any], Outcome]) -> None:
        self.program, self.tree = program, tree
        self.first: dict[ast.AST, Any] = {}
        self.last: dict[ast.AST, Any] = {}  # in the order in which they last ran
        self.times: Counter[ast.AST] = Counter()
        self.error: BaseException | None = None
        self._noting = Noting(tree.root)
        self._answer = program.answer(tree.root, self._noting, **{"<note>": self._note})
        self.outcome = run(self._watched)

    def _note(self, number: int, value: Any) -> Any:
        node = self._noting.nodes[number]
        self.first.setdefault(node, value)
        self.last.pop(node, None)
        self.last[node] = value
        self.times[node] += 1
        return value

    def _watched(self, *args: Any) -> Any:
        try:
            return self._answer(*args)
        except Exception as error:
            self.error = error
            raise

    def ran(self, node: ast.AST) -> bool:
        """A part of a statement that stopped with an error may have been the one to stop it."""
        return node in self.last or self.tree.statement_of(node) in self.interrupted

    @cached_property
    def interrupted(self) -> list[ast.stmt]:
        """The statements that were under way at the error, outermost call first."""
        return [self.tree.statement_of(node) for node in self.error_nodes]

    @cached_property
    def error_nodes(self) -> list[ast.AST]:
        trace = self.error.__traceback__ if self.error else None
        found = []
        while trace:
            if trace.tb_frame.f_code.co_filename == COPY and (node := self._node_at(trace)):
                found.append(node)
            trace = trace.tb_next
        return list(dict.fromkeys(found[::-1]))[::-1]

    def _node_at(self, trace: TracebackType) -> ast.AST | None:
        code = trace.tb_frame.f_code
        line, last_line, column, last_column = next(
            islice(code.co_positions(), trace.tb_lasti // 2, None)
        )
        owner = code.co_qualname.partition(".")[0]
        nodes = [
            node
            for function in self.tree.functions
            for node in (walk(function.body) if function.name == owner else ())
            if isinstance(node, ast.expr | ast.stmt) and hasattr(node, "lineno")
        ]
        ending = [n for n in nodes if (n.end_lineno, n.end_col_offset) == (last_line, last_column)]
        exact = [n for n in ending if (n.lineno, n.col_offset) == (line, column)]
        on_line = [n for n in nodes if n.lineno == line and isinstance(n, ast.stmt)]
        return (exact or ending or on_line or [None])[-1]

    def value(self, node: ast.AST) -> Any:
        """The last that an expression had."""
        return self.last.get(node, NOT_RUN)

    def value_of_name(self, name: str, near: ast.AST) -> Any:
        function = self.tree.function_of(near)
        for node in reversed(self.last):
            owner = self.tree.parents.get(node)
            is_read = isinstance(node, ast.Name) and node.id == name
            is_stored = isinstance(owner, ast.Assign) and ast.unparse(owner.targets[0]) == name
            if (is_read or is_stored) and self.tree.function_of(node) is function:
                return self.last[node]
        return NOT_RUN

    @property
    def statements(self) -> list[ast.stmt]:
        """Those that ran, the latest last."""
        return [node for node in self.last if isinstance(node, ast.stmt)]

    @property
    def culprit(self) -> ast.stmt:
        """Where a call that lacks a special case comes to grief."""
        loops = [node for node in self.statements if isinstance(node, ast.While)]
        if self.outcome.stopped and loops:
            return max(loops, key=lambda loop: self.times[loop.test])
        return self.interrupted[0] if self.interrupted else self.statements[-1]
