"""Small changes to one expression, the likeliest first."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from ...trees import (
    CodeEdit,
    assigned_name,
    called_name,
    called_word,
    changed,
    expression,
    filled,
    method_call,
    name,
    names_in,
    variable_in,
    variables_in,
)
from ..observation import Observation
from .sites import is_literal, is_negative, sites
from .vocabulary import Vocabulary

_COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_MEMBERSHIP = (ast.In, ast.NotIn, ast.Eq, ast.NotEq)
_DIVISIONS: dict[tuple[type, type], str] = {
    (ast.Div, ast.FloorDiv): "fraction-kept",
    (ast.FloorDiv, ast.Div): "fraction-lost",
}
_PLAINEST_FIRST = ("boundary", "backwards-test", "wrong-comparison")
# A call with so many arguments, and what comes next.
_OFTEN_FORGOTTEN = {("range", 2): "-1", ("pop", 0): "0", ("replace", 2): "1"}
_EMPTY = ("[]", "{}", "''", "0", "set()")
_LOOK_ALIKES: dict[type, tuple[type, ...]] = {ast.Eq: (ast.In, ast.Is), ast.NotEq: (ast.IsNot,)}
ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Div, ast.Pow)
_ALIKE = [
    each.split()
    for each in (
        "append extend add",
        "remove pop",
        "lower upper",
        "keys values items",
        "read readline readlines",
        "strip split splitlines",
        "index count find",
        "startswith endswith",
        "sort reverse",
        "min max sum len",
        "any all",
        "int float round",
        "list tuple set sorted reversed",
    )
]


def replacements(seen: Observation, words: Vocabulary) -> Iterator[CodeEdit]:
    """Yields edits that put one word, sign or number for another."""
    for node in sites(seen):
        if isinstance(node, ast.BinOp) and ast.unparse(node).endswith((" + 1", " - 1")):
            yield CodeEdit(node, {node: node.left}, "off-by-one")
        elif node in _ends_of_range(seen.tree.parents[node]):
            yield CodeEdit(node, {node: expression("x + 1", x=node)}, "off-by-one")
    for node in sites(seen):
        for kind, new in (
            *_other_signs(node),
            *_other_starts(node),
            *_idioms(seen, node),
            *_other_words(seen, words, node),
        ):
            yield CodeEdit(node, {node: new}, kind)
    # These come second, since they can often do the same as a plainer edit of the same line.
    for kind, made in (
        ("wrong-order", _reordered),
        ("wrong-brackets", _rebracketed),
        ("too-much", _shortened),
    ):
        yield from (CodeEdit(node, {node: new}, kind) for node in sites(seen) for new in made(node))


def _ends_of_range(node: ast.AST) -> list[ast.expr]:
    ends = node.args[:2][-1:] if isinstance(node, ast.Call) and called_name(node) == "range" else []
    return [each for each in ends if not is_literal(each)]


def _other_signs(node: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(node, ast.Compare):
        for at, old in enumerate(map(type, node.ops)):
            kinds = _COMPARISONS if old in _COMPARISONS else _MEMBERSHIP
            others = (kind for kind in (*kinds, *_LOOK_ALIKES.get(old, ())) if kind is not old)
            causes = {kind: _comparison_cause({old, kind}) for kind in others}
            for kind in sorted(causes, key=lambda each: _PLAINEST_FIRST.index(causes[each])):
                yield causes[kind], changed(node, ops=[*node.ops[:at], kind(), *node.ops[at + 1 :]])
    elif isinstance(node, ast.BinOp):
        for kind in (each for each in ARITHMETIC if not isinstance(node.op, each)):
            yield _DIVISIONS.get((type(node.op), kind), "wrong-operator"), changed(node, op=kind())
    elif isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or):
        yield "or-for-and", changed(node, op=ast.And())
    elif isinstance(node, ast.BoolOp):
        yield "and-for-or", changed(node, op=ast.Or())
    elif isinstance(node, ast.List | ast.Tuple):
        other = ast.Tuple if isinstance(node, ast.List) else ast.List
        yield "wrong-brackets", other(node.elts, node.ctx)


def _other_starts(node: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    if ast.unparse(node) in _EMPTY:
        yield from (("wrong-start", expression(each)) for each in _EMPTY)
    elif isinstance(node, ast.List):
        yield "wrong-start", expression("[]")


def _idioms(seen: Observation, node: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    """Yields the right way to do a job that beginners often half know."""
    match _spelt_out(seen, node):
        case ast.Call(ast.Name("min" | "max" as best), [whole]) if type(seen.value(whole)) is dict:
            yield "keys-compared", expression(f"{best}(x, key=x.get)", x=whole)
        case (
            ast.BinOp(
                ast.BinOp(whole, ast.FloorDiv(), size)
                | ast.Call(ast.Name("int"), [ast.BinOp(whole, ast.Div(), size)]),
                ast.Add(),
                ast.Constant(1),
            )
            | ast.BinOp(whole, ast.FloorDiv(), size)
            | ast.Call(ast.Name("round" | "int"), [ast.BinOp(whole, ast.Div(), size)])
        ):
            yield "wrong-rounding", expression("(x + a - 1) // a", x=whole, a=size)
        case ast.Subscript(whole, index) if type(seen.value(whole)) is str and is_literal(index):
            if ast.unparse(index) != "-1":  # where a slice would take no more
                yield "one-character", expression("x[a:]", x=whole, a=index)


def _spelt_out(seen: Observation, node: ast.expr) -> ast.expr:
    """Looks through a variable that only holds a division, as if that were written in its place."""
    if not isinstance(node, ast.BinOp | ast.Call):
        return node
    stores = Counter(n.id for n in names_in(seen.tree.function_of(node), ast.Store))
    for each in seen.tree.all(ast.Assign):
        is_division = isinstance(getattr(each.value, "op", None), ast.Div | ast.FloorDiv)
        if is_division and stores[held := assigned_name(each)] == 1 and held in variables_in(node):
            return filled(node, {held: each.value})  # type: ignore[no-any-return]
    return node


def _comparison_cause(signs: set[type]) -> str:
    less, more = {ast.Lt, ast.LtE}, {ast.Gt, ast.GtE}
    if signs in (less, more):
        return "boundary"
    is_opposite = signs in ({ast.Eq, ast.NotEq}, {ast.In, ast.NotIn}) or signs <= less | more
    return "backwards-test" if is_opposite else "wrong-comparison"


def _other_words(
    seen: Observation, words: Vocabulary, node: ast.expr
) -> Iterator[tuple[str, ast.expr]]:
    variables, own = seen.tree.variables(node), variable_in(node)
    if isinstance(node, ast.List) and not variables_in(node):
        yield from (("wrong-value", each) for each in words.fixed_lists)
        sized = (
            v for v in variables if isinstance(seen.value_of_name(v, node), str | list | tuple)
        )
        for each in sized if node.elts else ():
            yield "fixed-value", expression("range(len(x))", x=name(each))
    elif isinstance(node, ast.Call):
        yield from _other_arguments(words, node)
    elif is_literal(node):
        yield from _other_constants(seen, words, node)
    elif own and isinstance(seen.tree.parents[node], ast.While):
        return  # any variable that happens to be 0 or empty would end the loop
    elif own and (own in variables or not callable(seen.value(node))):
        yield from _other_variables(seen, node)
    elif isinstance(node, ast.Name):
        others = (each for each in _like(own) if each != "sorted" or words.sorts)
        yield from (("wrong-function", name(other)) for other in (*others, *words.helpers))
    elif isinstance(node, ast.Attribute):
        yield from (("wrong-function", changed(node, attr=other)) for other in _like(node.attr))


def _other_variables(seen: Observation, node: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    parent = seen.tree.parents[node]
    if assigned_name(parent).startswith("self.") and type(seen.value(node)) is int:
        yield "wrong-start", ast.Constant(0)
    for other in seen.tree.variables(node):
        # `x = x` only takes the line out, and beside `and` or `or` most values only mean "true".
        is_idle = (
            isinstance(parent, ast.BoolOp) and type(seen.value_of_name(other, node)) is not bool
        )
        if not is_idle and other not in (variable_in(node), assigned_name(parent)):
            yield _variable_cause(seen, node, other), name(other)


def _other_arguments(words: Vocabulary, call: ast.Call) -> Iterator[tuple[str, ast.expr]]:
    yield from (("missing-argument", each) for each in words.with_more_arguments(call))
    if more := _OFTEN_FORGOTTEN.get((called_word(call), len(call.args))):
        yield "missing-argument", changed(call, args=[*call.args, expression(more)])
    is_fixed = call.args and not variables_in(call.args[-1])
    if is_fixed and called_name(call) not in ("print", "input"):
        yield "needless-argument", changed(call, args=call.args[:-1])


def _other_constants(
    seen: Observation, words: Vocabulary, node: ast.expr
) -> Iterator[tuple[str, ast.expr]]:
    parent, old = seen.tree.parents[node], getattr(node, "value", seen.value(node))
    for value in _other_values(old, words):
        is_new = (type(value), value) != (type(old), old)
        if is_new and (isinstance(value, str) or not isinstance(parent, ast.JoinedStr)):
            yield _constant_cause(parent, old, value), ast.Constant(value)


def _constant_cause(parent: ast.AST, old: Any, new: Any) -> str:
    if str(old).lower() == str(new).lower() and type(old) is not type(new):
        return "wrong-type"
    if isinstance(parent, ast.Assign):
        return "wrong-start"
    is_position = isinstance(parent, ast.Slice | ast.Subscript) or called_name(parent) == "range"
    is_near = type(old) is type(new) is int and abs(old - new) == 1 and old + new != -1
    return "off-by-one" if is_position and is_near else "wrong-value"


def _variable_cause(seen: Observation, node: ast.expr, other: str) -> str:
    if other == f"self.{variable_in(node)}":
        return "missing-self"
    loops = (loop for loop in seen.tree.loops_around(node) if isinstance(loop, ast.For))
    pairs = [(ast.unparse(loop.iter), ast.unparse(loop.target)) for loop in loops]
    return "whole-for-part" if (variable_in(node), other) in pairs else "wrong-variable"


def _like(word: str) -> list[str]:
    return [other for group in _ALIKE if word in group for other in group if other != word]


def _other_values(value: Any, words: Vocabulary) -> list[Any]:
    if isinstance(value, bool) or value is None:
        return [True, False, 0, -1] if value is None else [not value]
    if isinstance(value, int | float):
        return list(dict.fromkeys([value + 1, value - 1, 0, 1, -1, *words.numbers]))
    if not isinstance(value, str):
        return []
    number = [int(value)] if value.isdecimal() and len(value) < 9 else []
    truth = [each for each in (True, False, None) if str(each).lower() == value.lower()]
    spacing = [value.strip(), f"{value} ", f" {value}", f"{value}\n", f"\n{value}", ""]
    cases = [value.lower(), value.upper(), value.replace("/n", "\n"), value.replace(",", "")]
    return list(dict.fromkeys([*number, *truth, *words.texts, *cases, *spacing]))


def _reordered(node: ast.expr) -> Iterator[ast.expr]:
    for field in ("args", "elts"):
        parts = getattr(node, field, None)
        for one, other in combinations(range(len(parts[:4]) if isinstance(parts, list) else 0), 2):
            swapped = list(parts or [])
            swapped[one], swapped[other] = swapped[other], swapped[one]
            yield changed(node, **{field: swapped})
    match node:
        case ast.Call(ast.Name("sorted") | ast.Attribute(attr="sort"), _, keywords):
            others = [each for each in keywords if each.arg != "reverse"]
            backwards = ast.keyword("reverse", ast.Constant(others == keywords))
            yield changed(node, keywords=[*others, backwards])
        case ast.BinOp(left, _, right) if not ast.unparse(node).endswith(" - 1"):
            yield changed(node, left=right, right=left)
        case ast.BoolOp(_, sides):
            yield changed(node, values=sides[::-1])
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
            yield changed(node, left=right, comparators=[left])
        case ast.Subscript(ast.Subscript(whole, row), column):
            yield expression("x[b][a]", x=whole, a=row, b=column)
        case ast.Call(ast.Attribute(owner) as method, [argument]):
            yield changed(node, func=changed(method, value=argument), args=[owner])


def _rebracketed(node: ast.expr) -> Iterator[ast.expr]:
    match node:
        case ast.BinOp(left, op, ast.BinOp() as right):
            yield ast.BinOp(ast.BinOp(left, op, right.left), right.op, right.right)
        case ast.BinOp(ast.BinOp() as left, op, right):
            yield ast.BinOp(left.left, left.op, ast.BinOp(left.right, op, right))
        case ast.BinOp(ast.Subscript() as left, op, right):
            yield changed(left, slice=ast.BinOp(left.slice, op, right))
        case ast.Call(ast.Name(), [*others, ast.BinOp(left, op, right)]):
            yield ast.BinOp(changed(node, args=[*others, left]), op, right)
        case ast.Tuple([ast.Call(_, arguments) as call, last]):
            yield changed(call, args=[*arguments, last])
        case ast.Subscript(whole, ast.Tuple([row, column])):
            yield expression("x[a][b]", x=whole, a=row, b=column)
        case ast.Subscript(whole, index) if not isinstance(index, ast.Slice):
            yield expression("x(a)", x=whole, a=index)
        case ast.Call(ast.Attribute(), [_, _, *_] as arguments):
            yield changed(node, args=[ast.Tuple(arguments, ast.Load())])
        case ast.Call(ast.Name(word) as whole, [index]):
            yield expression("[a]" if word == "list" else "x[a]", x=whole, a=index)


def _shortened(node: ast.expr) -> Iterator[ast.expr]:
    kept: list[ast.expr] = []
    match node:
        case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]):
            kept = [left, right]
        case ast.UnaryOp(_, operand) if not is_negative(node):
            kept = [operand]
        case ast.BoolOp(_, values):
            others = ([v for v in values if v is not gone] for gone in values)
            kept = [changed(node, values=rest) if rest[1:] else rest[0] for rest in others]
        case ast.Subscript(whole, index):
            kept = [whole] if isinstance(index, ast.Slice | ast.Constant) else [whole, index]
        case ast.List([only]):
            kept = [only]
        case ast.Tuple(parts) | ast.List(parts) if len(parts) < 5 and variables_in(node):
            kept = [changed(node, elts=[p for p in parts if p is not gone]) for gone in parts]
        case ast.Call(_, arguments):
            kept = [*(method_call(node) or ())[:1], *arguments[:1]]
            kept += [
                changed(node, args=[a for a in arguments if a is not gone]) for gone in arguments
            ]
            kept += [changed(node, keywords=[])] if node.keywords else []
    yield from (each for each in kept if not isinstance(each, ast.Starred))
