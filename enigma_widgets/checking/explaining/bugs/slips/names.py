"""Mistakes in what a name stands for."""

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import product
from types import BuiltinFunctionType, GenericAlias, MethodType

from ...trees import (
    GIVE_NOTHING,
    Changes,
    assigned_name,
    called_name,
    called_word,
    changes_to,
    expression,
    filled,
    name,
    names_in,
    read_in,
    statement,
    text,
    variable_in,
)
from ..observation import Observation
from .slip import Slip

_TAKE_FUNCTIONS = ("map", "filter", "min", "max", "sorted")


def not_called(seen: Observation) -> Iterator[Slip]:
    for node in (*seen.tree.all(ast.Attribute), *seen.tree.all(ast.Name)):
        value, parent = seen.value(node), seen.tree.parents[node]
        is_used = getattr(parent, "func", None) is node or isinstance(
            parent, ast.keyword | ast.ExceptHandler
        )
        if not callable(value) or is_used or isinstance(value, type | GenericAlias):
            continue
        if _is_meant_as_a_variable(seen, node):
            continue
        variables = [name(each) for each in seen.tree.variables(node)]
        is_method = isinstance(node, ast.Attribute) and isinstance(
            value, BuiltinFunctionType | MethodType
        )
        arguments = [
            [],
            *([each] for each in variables),
            *map(list, product(variables[:4], repeat=2)),
        ]
        fixes: list[Changes] = [{node: ast.Call(node, list(given), [])} for given in arguments]
        words = f"Line {node.lineno} names {text(node)} but never calls it, so it gets no result."
        hint = "A call needs round brackets, with any values that it takes inside them."
        is_misused = isinstance(parent, ast.Compare | ast.Subscript | ast.BinOp | ast.Expr | ast.If)
        is_misused = is_misused or (isinstance(parent, ast.Return) and bool(seen.error))
        is_pythons = variable_in(node) in vars(builtins)  # as when `sum` was never started
        is_certain = (is_method and called_name(parent) not in _TAKE_FUNCTIONS) or is_misused
        is_certain = is_certain and not (is_pythons and isinstance(parent, ast.Compare | ast.BinOp))
        yield Slip("not-called", node, words, hint, fixes, is_certain)


def _is_meant_as_a_variable(seen: Observation, node: ast.expr) -> bool:
    """Whether it was never started, and so found a function that happens to have its name."""
    parent, word = seen.tree.parents[node], getattr(node, "id", "")
    is_a_helper = word in seen.program.excerpts and word != seen.tree.function_of(node).name
    is_returned = isinstance(parent, ast.Return) and not is_a_helper
    return bool(word) and (is_returned or getattr(parent, "attr", "") in GIVE_NOTHING)


def in_quotes(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.Constant):
        if not isinstance(node.value, str) or isinstance(
            seen.tree.parents[node], ast.JoinedStr | ast.Expr
        ):
            continue
        variables = seen.tree.variables(node)
        if node.value in variables:
            words = (
                f"Line {node.lineno} has {text(node)} in quotes, which is just that word, and not "
                f"the value of your variable `{node.value}`."
            )
            hint = "A variable's name is written with no quotes."
            is_unread = node.value not in read_in(seen.tree.function_of(node))
            is_unread = is_unread and not _may_be_a_label(node, seen.tree.parents[node])
            yield Slip("name-in-quotes", node, words, hint, [{node: name(node.value)}], is_unread)
        elif set(re.findall(r"\w+", " ".join(re.findall(r"\{(.*?)\}", node.value)))) & set(
            variables
        ):
            yield from _missing_f(seen, node)


def _may_be_a_label(node: ast.Constant, parent: ast.AST) -> bool:
    is_a_key = node in getattr(parent, "keys", ()) or node is getattr(parent, "slice", None)
    return is_a_key or node in [*getattr(parent, "args", ()), *getattr(parent, "elts", ())][:-1]


def _missing_f(seen: Observation, node: ast.Constant) -> Iterator[Slip]:
    try:
        new = filled(ast.parse(f"f{node.value!r}", mode="eval").body, {})
    except SyntaxError:
        return
    fills_it_in = {"format", "replace"} & set(map(called_word, seen.tree.nodes))
    if not fills_it_in:
        words = (
            f"Line {node.lineno} has curly brackets in plain quotes, so they are never filled in."
        )
        hint = "Only an f-string fills in its curly brackets."
        yield Slip("missing-f", node, words, hint, [{node: new}], True)


def same_list_twice(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.BinOp):
        match node.left, seen.value(node):
            case ast.List([row]), [list(), list(), *_]:
                words = (
                    f"Line {node.lineno} does not copy {text(row)}. `*` repeats the very same "
                    "list, "
                    "so a change to one row shows in all."
                )
                fix = expression("[list(x) for _ in range(a)]", x=row, a=node.right)
                hint = "Make each row separately, in a loop."
                yield Slip("same-list-twice", node, words, hint, [{node: fix}])


def changed_argument(seen: Observation) -> Iterator[Slip]:
    function = seen.function
    first = function.body[0]
    for parameter in seen.tree.parameters(function) if seen.outcome.changed_arguments else ():
        if not isinstance(seen.value_of_name(parameter, function), list | dict | set):
            continue
        updates = [each for each in changes_to(parameter, function) if each in seen.last]
        copies = [n.lineno for n in seen.statements if assigned_name(n) == parameter]
        for update in [n for n in updates if n.lineno <= min(copies, default=n.lineno)][:1]:
            words = (
                f"Line {update.lineno} changes `{parameter}` itself, so whoever passed it in would "
                "find it changed."
            )
            fixes: list[Changes] = [{first: [statement("x = x.copy()", x=name(parameter)), first]}]
            yield Slip(
                "changed-arguments", update, words, "Make a copy, and change that.", fixes, True
            )


def opened_outside(seen: Observation) -> Iterator[Slip]:
    for node in names_in(seen.tree.nodes):
        is_file = hasattr(seen.program.globals.get(node.id), "readline")
        if is_file and ".seek(" not in ast.unparse(seen.tree.root):
            words = (
                f"`{node.id}` is a file that was opened outside the function. An open file can be "
                "read through only once."
            )
            yield Slip(
                "opened-outside", node, words, "Open the file inside the function.", [], True
            )
            return
