"""Syntax trees that are never changed: an edit makes a new tree, which shares the other nodes."""

import ast
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Loop = ast.For | ast.While
Changes = dict[Any, Any]  # from a node to another, or from a statement to a list of them

BLOCKS = ("body", "orelse", "finalbody")


class Edit(NamedTuple):
    at: ast.AST  # what a student is pointed to
    changes: Changes
    kind: str = ""  # what sort of change it is, in words that do not give it away
    is_repeated: bool = False  # in several places that read alike


def changed(node: Node, **fields: Any) -> Node:
    """A shallow copy."""
    copy = type(node).__new__(type(node))
    vars(copy).update(vars(node), **fields)
    return copy


def expression(template: str, **parts: ast.AST) -> ast.expr:
    """As in ``expression("len(x) - 1", x=node)``."""
    if template not in _TEMPLATES:
        _TEMPLATES[template] = ast.parse(template, mode="eval").body
    return filled(_TEMPLATES[template], parts)  # type: ignore[no-any-return]


def statement(template: str, **parts: ast.AST) -> ast.stmt:
    if template not in _TEMPLATES:
        _TEMPLATES[template] = ast.parse(template).body[0]
    return filled(_TEMPLATES[template], parts)  # type: ignore[no-any-return]


_TEMPLATES: dict[str, ast.AST] = {}


def filled(node: Any, parts: dict[str, Any]) -> Any:
    """A copy with no positions, in which each of these names is replaced."""
    if isinstance(node, list):
        return [filled(each, parts) for each in node]
    if isinstance(node, ast.Name) and node.id in parts:
        part = parts[node.id]
        return changed(part, ctx=node.ctx) if hasattr(part, "ctx") else part
    if not isinstance(node, ast.AST) or not node._fields:
        return node
    return type(node)(**{name: filled(value, parts) for name, value in ast.iter_fields(node)})


def name(identifier: str) -> ast.Name:
    return ast.Name(identifier, ast.Load())


def walk(node: ast.AST | Sequence[ast.AST]) -> Iterator[ast.AST]:
    """In the order of the text, unlike ``ast.walk``."""
    waiting = [node] if isinstance(node, ast.AST) else list(reversed(node))
    while waiting:
        yield (each := waiting.pop())
        waiting += reversed(list(ast.iter_child_nodes(each)))


def names_in(node: ast.AST | Sequence[ast.AST], context: type = ast.Load) -> list[ast.Name]:
    return [n for n in walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)]


def read_in(node: ast.AST | Sequence[ast.AST]) -> set[str]:
    return {each.id for each in names_in(node)}


def stored_in(node: ast.AST | Sequence[ast.AST]) -> set[str]:
    return {each.id for each in names_in(node, ast.Store)}


def last_line(node: ast.AST) -> ast.stmt:
    """The statement just above anything that is put after this one."""
    return [each for each in walk(node) if isinstance(each, ast.stmt)][-1]


def method_call(node: ast.AST | None) -> tuple[ast.expr, str] | None:
    """What a method is called on, and the method's name."""
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        return node.func.value, node.func.attr
    return None


def called_name(node: ast.AST | None) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def assigned_name(node: ast.AST) -> str:
    """Of a plain ``name = value``."""
    is_plain = isinstance(node, ast.Assign) and len(node.targets) == 1
    target = node.targets[0] if isinstance(node, ast.Assign) and is_plain else None
    return target.id if isinstance(target, ast.Name) else ""


def text(node: ast.AST) -> str:
    """For quoting in a sentence."""
    written = ast.unparse(node).partition("\n")[0].replace("`", "'")
    written = written if '"' in written else written.replace("'", '"')
    return f"`{written if len(written) <= 50 else written[:47] + '...'}`"


class Tree:
    """The student's functions, the answer first."""

    def __init__(self, root: ast.Module) -> None:
        self.root = root
        self.functions = [node for node in root.body if isinstance(node, ast.FunctionDef)]

    @cached_property
    def nodes(self) -> list[ast.AST]:
        return [node for node in walk(self.root) if node._fields]

    @cached_property
    def parents(self) -> dict[ast.AST, ast.AST]:
        return {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    def all(self, kind: type[Node]) -> list[Node]:
        return [node for node in self.nodes if isinstance(node, kind)]

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            yield (node := self.parents[node])

    def function_of(self, node: ast.AST) -> ast.FunctionDef:
        return next(f for f in self.functions if f is node or f in self.ancestors(node))

    def statement_of(self, node: ast.AST) -> ast.stmt:
        return next(each for each in (node, *self.ancestors(node)) if isinstance(each, ast.stmt))

    def block_of(self, node: ast.AST) -> list[ast.stmt]:
        blocks = (getattr(self.parents.get(node), block, []) for block in BLOCKS)
        return next((block for block in blocks if isinstance(block, list) and node in block), [])

    def loops_around(self, node: ast.AST) -> list[Loop]:
        """Innermost first."""
        pairs = pairwise([node, *self.ancestors(node)])
        return [outer for inner, outer in pairs if isinstance(outer, Loop) and inner in outer.body]

    def parameters(self, node: ast.AST) -> list[str]:
        return [argument.arg for argument in self.function_of(node).args.args]

    def variables(self, node: ast.AST) -> list[str]:
        """Those of the node's function."""
        function = self.function_of(node)
        if function not in self._variables:
            stored = (each.id for each in names_in(function, ast.Store))
            self._variables[function] = list(dict.fromkeys([*self.parameters(node), *stored]))
        return self._variables[function]

    @cached_property
    def _variables(self) -> dict[ast.AST, list[str]]:
        return {}

    def edited(self, changes: Changes) -> ast.Module:
        spine = {above for node in changes for above in self.ancestors(node)}

        def rebuilt(node: Any) -> Any:
            if isinstance(node, list):
                parts = [rebuilt(each) for each in node]
                flat = [each for p in parts for each in (p if isinstance(p, list) else [p])]
                return flat or [ast.Pass()] * bool(node)
            if not isinstance(node, ast.AST) or (node not in spine and node not in changes):
                return node
            if node not in spine:
                return changes[node]
            copy = changed(node, **{f: rebuilt(value) for f, value in ast.iter_fields(node)})
            new = changes.get(node, node)  # which may put the node, itself edited, among others
            return [copy if n is node else n for n in new] if isinstance(new, list) else copy

        return rebuilt(self.root)  # type: ignore[no-any-return]
