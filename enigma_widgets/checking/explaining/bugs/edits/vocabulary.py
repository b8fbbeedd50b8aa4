"""The numbers, texts and helpers that an edit may bring into a student's code."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from ...trees import called_word, changed, filled, method_call, read_in, walk
from ..observation import Observation


class Vocabulary:
    def __init__(self, solution: str, expected: Sequence[Any], seen: Observation) -> None:
        nodes = list(walk(ast.parse(solution)))
        values: list[Any] = [node.value for node in nodes if isinstance(node, ast.Constant)]
        self.numbers = list(dict.fromkeys(v for v in values if type(v) in (int, float)))[:6]
        values += [*expected[:20], *(node.value for node in seen.tree.all(ast.Constant))]
        self.texts = list(dict.fromkeys(v for v in values if type(v) is str and len(v) < 30))[:12]
        methods = {method[1] for method in map(method_call, nodes) if method}
        # Where the task is to put things in order by hand, ``sorted`` would fix any answer.
        self.sorts = "sort" in methods or "sorted" in read_in(nodes[0])
        lists = (node for node in nodes if isinstance(node, ast.List) and node.elts)
        self.fixed_lists = [filled(each, {}) for each in lists if not read_in(each)][:3]
        self._calls = [node for node in nodes if isinstance(node, ast.Call)]
        # To spoil a parameter that the solution never reads is only a way to take it out.
        own = seen.tree.functions[0]
        self.unneeded = {
            theirs.arg
            for ours in nodes
            if isinstance(ours, ast.FunctionDef) and ours.name == own.name
            for theirs, parameter in zip(own.args.args, ours.args.args, strict=False)
            if parameter.arg not in read_in(ours)
        }
        self.helpers = sorted(seen.program.helpers)
        self.lists = [n for n, v in seen.program.globals.items() if isinstance(v, list | tuple)]

    def with_more_arguments(self, call: ast.Call) -> Iterator[ast.Call]:
        """Yields the call with the fixed values that our solution also gives that function."""
        for ours in (each for each in self._calls if called_word(each) == called_word(call)):
            more, named = ours.args[len(call.args) :], ours.keywords[len(call.keywords) :]
            if (more or named) and not read_in(more):
                keywords = [*call.keywords, *filled(named, {})]
                yield changed(call, args=[*call.args, *filled(more, {})], keywords=keywords)
