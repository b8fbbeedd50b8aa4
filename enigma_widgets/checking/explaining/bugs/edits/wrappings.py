"""Small changes that put something around one expression, or a variable in its place."""

import ast
from collections.abc import Iterator
from itertools import product
from typing import Any

from ...trees import (
    GIVE_NOTHING,
    CodeEdit,
    assigned_name,
    called_name,
    changed,
    expression,
    filled,
    name,
    variable_in,
    variables_in,
)
from ...values import UNKNOWN
from ..observation import Observation
from .sites import is_literal, is_negative, sites
from .vocabulary import Vocabulary

_CONVERSIONS: dict[Any, str] = {
    str: "int(x); float(x); x.split(','); x.split(); list(x); len(x); x == '1'; x.splitlines()",
    int: "str(x); range(x); [x]; (x,)",
    float: "int(x); str(x)",
    bool: "int(x); str(x)",
    list: "tuple(x); len(x); enumerate(x); sum(x); max(x); min(x); ''.join(x); "
    "'\\n'.join(x); ' '.join(x); ','.join(x); [int(each) for each in x]; "
    "tuple(int(each) for each in x)",
    tuple: "list(x); len(x); enumerate(x); sum(x); tuple(int(each) for each in x)",
    set: "list(x); sorted(x); len(x)",
    dict: "x.values(); x.items()",
    object: "list(x); tuple(x)",
}
_TIDYINGS: dict[Any, dict[str, str]] = {
    str: {
        "spaces-kept": "x.strip(); x.replace(' ', '')",
        "case-kept": "x.lower(); x.upper()",
        "not-tidied": "x.replace(',', '')",
    },
    int: {"not-tidied": "abs(x); -x; x % 10; x // 10; max(x, 0)"},
    float: {"not-rounded": "round(x); round(x, 1); round(x, 2)", "not-tidied": "abs(x); -x"},
    list: {"same-list-twice": "x[:]", "out-of-order": "x[::-1]", "repeats-kept": "set(x)"},
    dict: {"same-list-twice": "x.copy()"},
    tuple: {"out-of-order": "x[::-1]"},
}
_SCALINGS = ("x / {}", "x % {}", "min(x, {})", "x - {}")
_INDEXABLE = (list, tuple, str, dict)
_PARTS = ("x[0]", "x[1]", "x[-1]", "x[1:]", "x[:-1]")


def additions(seen: Observation, words: Vocabulary) -> Iterator[CodeEdit]:
    """Yields edits that wrap an expression, or put a variable in place of a constant."""
    for node in reversed(sites(seen)):  # a part before the whole that holds it
        parent = seen.tree.parents[node]
        is_called = isinstance(parent, ast.Call) and parent.func is node
        is_bare = isinstance(parent, ast.JoinedStr | ast.Expr) or isinstance(node, ast.Slice)
        if not (is_called or is_bare or variable_in(node) in words.unneeded):
            for kind, new in _wrapped(seen, words, node):
                yield CodeEdit(node, {node: new}, kind)


def terms(seen: Observation, words: Vocabulary) -> Iterator[CodeEdit]:
    """Yields edits that bring one more of the student's numbers or calls into a calculation."""
    for node in (n for n in reversed(sites(seen)) if variable_in(n) not in words.unneeded):
        if type(seen.value(node)) in (int, float) and variables_in(node):
            for other in seen.tree.variables(node):
                is_number = type(seen.value_of_name(other, node)) in (int, float)
                for sign in "+-*" if is_number and other not in variables_in(node) else "":
                    new = expression(f"x {sign} a", x=node, a=name(other))
                    yield CodeEdit(node, {node: new}, "missing-term")
    for call in (n for n in sites(seen) if called_name(n) == seen.tree.function_of(n).name):
        for another in (n for n in seen.tree.all(ast.Call) if called_name(n) == called_name(call)):
            new = expression("x + a", x=call, a=filled(another, {}))
            yield CodeEdit(call, {call: new}, "missing-call")


def _wrapped(
    seen: Observation, words: Vocabulary, node: ast.expr
) -> Iterator[tuple[str, ast.expr]]:
    value, parent = seen.value(node), seen.tree.parents[node]
    values = {each: seen.value_of_name(each, node) for each in seen.tree.variables(node)}
    if isinstance(node, ast.Subscript) and isinstance(seen.error, KeyError):
        yield "missing-key", expression("x.get(a, 0)", x=node.value, a=node.slice)
    yield from (("whole-records", new) for new in _by_one_field(seen, node))
    if is_literal(node) or value is UNKNOWN:
        yield from _for_a_constant(
            ast.Constant(value) if is_negative(node) else node, parent, values
        )
        return
    if isinstance(node, ast.Subscript) or getattr(parent, "slice", None) is node:
        # Such as the first item, or the one before, in place of the best so far.
        alike = (each for each, its in values.items() if type(its) is type(value))
        yield from (("wrong-variable", name(each)) for each in alike)
    is_compared_item = isinstance(node, ast.Subscript) and isinstance(parent, ast.Compare)
    if type(value) in (int, float) and not is_compared_item:  # that only moves the equal case
        yield from (("off-by-one", expression(form, x=node)) for form in ("x + 1", "x - 1"))
    if getattr(parent, "test", None) is node or isinstance(value, bool):
        yield "backwards-test", expression("not x", x=node)
    if _may_be_cut(node, parent, value):
        yield from _indexed(words, node, value, values if variable_in(node) else {})
    if getattr(parent, "iter", None) is node and isinstance(value, _INDEXABLE):
        yield "index-for-item", expression("range(len(x))", x=node)
    if isinstance(node, ast.Name) and isinstance(parent, ast.Call):
        yield "not-unpacked", ast.Starred(node, ast.Load())
    yield from ((cause, expression(form, x=node)) for cause, form in _forms(words, value, parent))
    for helper in words.helpers if isinstance(node, ast.Name) else ():
        yield "not-tidied", expression(f"{helper}(x)", x=node)


def _by_one_field(seen: Observation, node: ast.expr) -> Iterator[ast.expr]:
    """Compares the same part of two records, in place of the whole of each."""
    match node:
        case ast.Compare(one, [_], [other]) if (
            type(seen.value(one)) is type(seen.value(other)) is tuple
        ):
            for form in ("x[0]", "x[1]", "x[-1]"):
                left, right = (expression(form, x=side) for side in (one, other))
                yield changed(node, left=left, comparators=[right])


def _forms(words: Vocabulary, value: Any, parent: ast.AST) -> Iterator[tuple[str, str]]:
    """Yields the ways to tidy or convert a value of that type, each after its cause."""
    kind = next(each for each in type(value).__mro__ if each in _CONVERSIONS)
    # To change a copy only takes the line out, and a bool made into text is always true.
    if getattr(parent, "attr", "") in GIVE_NOTHING or (kind is bool and hasattr(parent, "test")):
        return
    for cause, tidyings in _TIDYINGS.get(kind, {}).items():
        # With no repeats to take out, a set would only shuffle the items, and by chance.
        if cause != "repeats-kept" or len(set(map(repr, value))) < len(value):
            yield from ((cause, form) for form in tidyings.split("; "))
    cause = "keys-only" if kind is dict else "wrong-type"
    forms = _CONVERSIONS[kind].split("; ")
    is_numbers = kind is list and all(type(each) in (int, float) for each in value)
    yield from ((cause, form) for form in forms if is_numbers or form[:3] not in ("min", "max"))
    if kind is str and isinstance(parent, ast.BinOp | ast.AugAssign):
        yield from (("not-tidied", form) for form in ("x + '\\n'", "'\\n' + x"))
    if kind is list and words.sorts:
        yield "out-of-order", "sorted(x)"
    for number in words.numbers if kind in (int, float) else ():
        yield from (("number-left-out", form.format(number)) for form in _SCALINGS if number > 2)


def _may_be_cut(node: ast.expr, parent: ast.AST, value: Any) -> bool:
    """Whether taking a part is more than a roundabout way to make up for another bug."""
    if isinstance(node, ast.List | ast.Tuple):
        return False
    is_nested = isinstance(value, list) and any(isinstance(each, _INDEXABLE) for each in value)
    return called_name(parent) != "len" or not isinstance(value, str | list) or is_nested


def _indexed(
    words: Vocabulary, node: ast.expr, value: Any, others: dict[str, Any]
) -> Iterator[tuple[str, ast.expr]]:
    """Puts an item in place of its list or its position, and a position in place of its item."""
    if isinstance(value, _INDEXABLE):
        indices = (v for v, its in others.items() if type(its) is int or isinstance(value, dict))
        yield from (("whole-for-part", expression(form, x=node)) for form in _PARTS)
        yield from (("whole-for-part", expression("x[a]", x=node, a=name(i))) for i in indices)
    elif type(value) is int:
        wholes = [name(each) for each, its in others.items() if isinstance(its, _INDEXABLE)]
        for whole, form in product(wholes, ("len(a)", "len(a[0])")):
            yield "wrong-variable", expression(form, a=whole)
        wholes += [ast.Constant(text) for text in words.texts if others and len(text) > 3]
        yield from (("index-for-item", expression("a[x]", a=whole, x=node)) for whole in wholes)
        for each, form in product(map(name, words.lists), ("a[x]", "a.index(x)")):
            yield "index-for-item", expression(form, a=each, x=node)


def _for_a_constant(
    node: ast.expr, parent: ast.AST, values: dict[str, Any]
) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(node, ast.Name):  # which Python did not know
        yield "quotes-missing", ast.Constant(node.id)
    if not isinstance(node, ast.Constant):
        return
    if isinstance(parent, ast.BinOp):  # a flag would pass for 0 or 1 only by luck
        values = {each: its for each, its in values.items() if not isinstance(its, bool)}
    cause = "wrong-start" if isinstance(parent, ast.Assign) else "fixed-value"
    yield from ((cause, name(each)) for each in values if each != assigned_name(parent))
    if isinstance(node.value, bool) and isinstance(parent, ast.Return):
        yield from ((cause, expression("not x", x=name(each))) for each in values)
        for each, its in values.items():
            count = name(each) if type(its) is int else expression("len(x)", x=name(each))
            yield from ((cause, expression(form, x=count)) for form in ("x > 0", "x == 1"))
    if type(node.value) is int:
        sized = [name(each) for each, its in values.items() if isinstance(its, list | tuple | str)]
        for form in ("x[0]", "len(x)", "len(x) - 1"):
            yield from ((cause, expression(form, x=each)) for each in sized)
        cause = "wrong-start" if isinstance(parent, ast.Assign) else "wrong-value"
        yield from ((cause, expression(form)) for form in ("float('inf')", "-float('inf')"))
