"""Pieces of our solution, in the student's own names, to try in their code."""

import ast
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from typing import Any

from ..observation import Observation
from ..trees import Edit, filled, last_line, method_call, name, names_in, read_in, stored_in, walk

_REWRITE = "What that line works out is not what the task asks for. It needs writing afresh."
_MISSING = "A step is missing next to that line."
_MOST_NAMINGS = 12


class Solution:
    def __init__(
        self, source: str, answer: str, expected: Sequence[Any], seen: Observation
    ) -> None:
        self._seen = seen
        functions = [n for n in ast.parse(source).body if isinstance(n, ast.FunctionDef)]
        self._function = next((f for f in functions if f.name == answer), None)
        nodes = list(walk(functions))
        values = [node.value for node in nodes if isinstance(node, ast.Constant)]
        self.numbers = list(dict.fromkeys(value for value in values if type(value) is int))[:6]
        values += [*expected[:20], *(node.value for node in seen.tree.all(ast.Constant))]
        self.texts = list(dict.fromkeys(v for v in values if type(v) is str and len(v) < 30))[:12]
        methods = {method[1] for method in map(method_call, nodes) if method}
        # Where the task is to put things in order by hand, ``sorted`` would mend any answer.
        self.sorts = "sort" in methods or "sorted" in read_in(functions)
        self.helpers = sorted(seen.program.helpers)
        self.lists = [n for n, v in seen.program.globals.items() if isinstance(v, list | tuple)]

    def rewrites(self) -> Iterator[Edit]:
        """A whole condition, value or loop of the student's, replaced by one of ours."""
        ours = [part for node in self._statements() for part in _parts(node)]
        if len(self._statements()) == 1 < len(self._seen.statements):
            return  # our one line would do the whole task, wherever it stood
        tree = self._seen.tree
        for node in self._seen.statements:
            own = set(tree.variables(node)) - set(tree.parameters(node))
            for role, theirs in _parts(node):
                for piece in (piece for kind, piece in ours if kind == role):
                    for new in self._renamed(piece, node):
                        # One that skips the student's own variables would mend any answer.
                        if read_in(new) & own or not read_in(theirs) & own:
                            yield Edit(theirs, {theirs: new}, _REWRITE)

    def insertions(self) -> Iterator[Edit]:
        first = self._seen.tree.functions[0].body[0]
        for piece in self._statements():
            if isinstance(piece, ast.If) and isinstance(piece.body[0], ast.Return):
                for new in self._renamed(piece, first):
                    yield Edit(self._seen.culprit, {first: [new, first]}, _MISSING)
            elif isinstance(piece, ast.AugAssign | ast.Expr) or _is_small_assignment(piece):
                for node in self._seen.statements:
                    for new in self._renamed(piece, node):
                        yield Edit(last_line(node), {node: [node, new]}, _MISSING)

    def _statements(self) -> list[ast.stmt]:
        return [
            n
            for n in walk(self._function.body if self._function else [])
            if isinstance(n, ast.stmt)
        ]

    def _renamed(self, piece: Any, near: ast.stmt) -> Iterator[Any]:
        """Parameters match by their place. Other variables may be any of the student's."""
        assert self._function
        tree = self._seen.tree
        if tree.function_of(near) is not tree.functions[0]:
            return
        known = dict(
            zip((a.arg for a in self._function.args.args), tree.parameters(near), strict=False)
        )
        inner = {
            n for c in walk(piece) if isinstance(c, ast.comprehension) for n in stored_in(c.target)
        }
        used = [each.id for each in (*names_in(piece), *names_in(piece, ast.Store))]
        free = [
            n for n in dict.fromkeys(used) if n in stored_in(self._function) - inner - known.keys()
        ]
        nearby = read_in(near) | stored_in(near)
        theirs = [each for each in tree.variables(near) if each not in known.values()]
        theirs.sort(key=lambda each: each not in nearby)
        for chosen in islice(permutations(theirs, len(free)), _MOST_NAMINGS):
            naming = known | dict(zip(free, chosen, strict=True))
            yield filled(piece, {ours: name(their) for ours, their in naming.items()})


def _is_small_assignment(node: ast.stmt) -> bool:
    """One that did the whole task would mend any answer."""
    return isinstance(node, ast.Assign) and not any(
        isinstance(n, ast.comprehension) for n in walk(node)
    )


def _parts(node: ast.stmt) -> list[tuple[str, ast.expr]]:
    match node:
        case ast.If(test) | ast.While(test):
            return [("test", test)]
        case ast.For(_, items):
            return [("items", items)]
        case ast.Expr(ast.Call(ast.Attribute(), [value])):
            return [("value", value)]
        case ast.Return(value) | ast.Assign(_, value) | ast.AugAssign(_, _, value) if value:
            parts = value.elts if isinstance(value, ast.Tuple) else []
            return [("value", each) for each in (value, *parts)]
    return []
