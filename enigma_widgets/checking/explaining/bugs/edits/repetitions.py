"""One edit to an expression, made at every place that reads like it."""

import ast
from collections.abc import Iterable, Iterator
from typing import Any

from ...trees import CodeEdit, changed, variable_in
from ..observation import Observation


def everywhere(seen: Observation, edits: Iterable[CodeEdit]) -> Iterator[CodeEdit]:
    """Makes each edit at all the places that read alike, as mistakes are often repeated."""
    alike: dict[object, list[ast.expr]] = {}
    for node in seen.tree.all(ast.expr):
        alike.setdefault(_likeness(seen, node), []).append(node)
    for edit in edits:
        places, new = alike[_likeness(seen, edit.at)], edit.changes[edit.at]
        if not places[1:] or places[0] is not edit.at:
            continue
        changes = {node: _likewise(node, edit.at, new) for node in places}
        if all(changes.values()):
            yield edit._replace(changes=changes, is_repeated=True)


def _likewise(node: Any, first: Any, new: Any) -> Any:
    """Returns what an edit of ``first`` makes of a node that is like it, or None."""
    if isinstance(node, ast.Constant) and node.value in ("True", "False"):
        return ast.Constant(node.value == "True")
    for part in ("ops", "op", "attr"):
        if hasattr(node, part):
            is_alike = type(new) is type(first) and getattr(new, part) != getattr(first, part)
            return changed(node, **{part: getattr(new, part)}) if is_alike else None
    return new


def _likeness(seen: Observation, node: ast.AST) -> object:
    parent, function = seen.tree.parents[node], seen.tree.function_of(node)
    match node:
        case ast.Compare(_, signs, [ast.Constant(int(number))]):  # in any of the functions
            return number, *map(type, signs)
        case ast.Compare(_, signs):
            return function, *map(type, signs)
        case ast.BinOp(_, sign):
            return function, type(sign)
        case ast.Attribute(_, method) if not variable_in(node):
            return function, method
        case ast.Constant("True" | "False"):
            return function, bool
        case ast.Name(_, ast.Load()) | ast.Constant():
            return function, type(parent), ast.dump(node)
    return node
