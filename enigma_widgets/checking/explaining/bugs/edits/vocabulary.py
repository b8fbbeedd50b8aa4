"""The numbers, texts and helpers that an edit may bring into a student's code."""

import ast
from collections.abc import Sequence
from typing import Any

from ...trees import method_call, read_in, walk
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
        self.helpers = sorted(seen.program.helpers)
        self.lists = [n for n, v in seen.program.globals.items() if isinstance(v, list | tuple)]
