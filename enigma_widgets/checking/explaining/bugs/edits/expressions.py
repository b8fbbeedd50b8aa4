"""Small changes to one expression, the likeliest first."""

import ast
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any

from ..observation import NOT_RUN, Observation
from ..trees import Edit, called_name, changed, expression, method_call, name
from .solution import Solution

_SIGN = "A sign on that line, such as `<`, `+` or `and`, is not the one that you need."
_NUMBER = "A value that is written on that line is not the one that you need."
_VARIABLE = "That line uses the wrong variable in one place."
_ORDER = "Two things on that line need to change places."
_FUNCTION = "That line uses a function or method that does a slightly different job."
_TOO_MUCH = "That line does something that it should not. Take a part of it out."
_BY_ONE = "A number on that line comes out one too large, or one too small."
_CONVERSION = "A value on that line needs converting or tidying before it is used."
_PART = "That line uses a whole list or text where it needs a part of it, or the reverse."
_BRACKETS = "The brackets on that line are the wrong kind, or in the wrong place."
_CONDITION = "The condition on that line is the wrong way round."

_COMPARISONS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)
_MEMBERSHIP = (ast.In, ast.NotIn, ast.Eq, ast.NotEq)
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
        "int float str bool round",
        "list tuple set sorted reversed",
    )
]
_WRAPPINGS: dict[Any, str] = {
    str: "int(x); x.strip(); x.lower(); x.upper(); x.split(','); x.split(); list(x); len(x); "
    "x == '1'; x.splitlines(); x.replace(',', ''); range(len(x))",
    int: "str(x); range(x); abs(x); -x; [x]; x % 10; bool(x); x // 10",
    float: "int(x); round(x); abs(x); -x",
    bool: "int(x); str(x)",
    list: "tuple(x); len(x); x[:]; x[::-1]; range(len(x)); enumerate(x); sum(x); "
    "max(x); set(x); ''.join(x); '\\n'.join(x); ' '.join(x); ','.join(x); "
    "[int(each) for each in x]; tuple(int(each) for each in x)",
    tuple: "list(x); len(x); range(len(x)); enumerate(x); sum(x); x[::-1]; "
    "tuple(int(each) for each in x)",
    set: "list(x); sorted(x); len(x)",
    dict: "x.values(); x.items(); len(x); list(x)",
    object: "list(x); tuple(x)",
}
_INDEXABLE = (list, tuple, str, dict)
_PARTS = ("x[0]", "x[1]", "x[-1]", "x[1:]", "x[:-1]")


def sites(seen: Observation) -> list[ast.expr]:
    """The expressions that took part in the failing call."""
    return [
        node
        for node in seen.tree.all(ast.expr)
        if isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        and not isinstance(node, ast.Starred | ast.FormattedValue)
        and (seen.ran(node) or _is_written_text(seen, node))
        and not _is_comment(seen, node)
    ]


def _is_written_text(seen: Observation, node: ast.expr) -> bool:
    parent = seen.tree.parents[node]
    return (
        isinstance(node, ast.Slice | ast.Constant)
        and parent in seen.last
        and isinstance(parent, ast.expr)
    )


def _is_comment(seen: Observation, node: ast.expr) -> bool:
    """A docstring, or a ``print`` that the exercise takes no notice of."""
    owner = seen.tree.statement_of(node)
    if not isinstance(owner, ast.Expr) or owner in seen.interrupted:
        return False
    return isinstance(owner.value, ast.Constant) or (
        called_name(owner.value) == "print" and seen.outcome.value is not None
    )


def replacements(seen: Observation, solution: Solution) -> Iterator[Edit]:
    """One word, sign or number for another."""
    for node in sites(seen):
        for kind, new in (*_other_signs(node), *_other_words(seen, solution, node)):
            yield Edit(node, {node: new}, kind)
        for kind, made in (
            (_ORDER, _reordered),
            (_BRACKETS, _rebracketed),
            (_TOO_MUCH, _shortened),
        ):
            yield from (Edit(node, {node: new}, kind) for new in made(node))


def everywhere(seen: Observation, edits: Iterable[Edit]) -> Iterator[Edit]:
    """Each edit made at all the places that read alike, since a slip is often repeated."""
    alike: dict[object, list[ast.expr]] = {}
    for node in seen.tree.all(ast.expr):
        alike.setdefault(_likeness(seen, node), []).append(node)
    for edit in edits:
        places, new = alike[_likeness(seen, edit.at)], edit.changes[edit.at]
        if not places[1:] or places[0] is not edit.at:
            continue
        edit = edit._replace(is_repeated=True)
        if not isinstance(edit.at, ast.Compare):
            yield edit._replace(changes=dict.fromkeys(places, new))
        elif isinstance(new, ast.Compare):
            yield edit._replace(changes={node: changed(node, ops=new.ops) for node in places})


def _likeness(seen: Observation, node: ast.AST) -> object:
    parent, function = seen.tree.parents[node], seen.tree.function_of(node)
    if isinstance(node, ast.Compare):
        return function, *map(type, node.ops)
    if isinstance(node, ast.Name | ast.Constant) and not isinstance(
        getattr(node, "ctx", 0), ast.Store
    ):
        return function, type(parent), ast.dump(node)
    return node


def additions(seen: Observation, solution: Solution) -> Iterator[Edit]:
    """Something put around an expression, or a variable in place of a constant."""
    for node in sites(seen):
        parent = seen.tree.parents[node]
        is_called = isinstance(parent, ast.Call) and parent.func is node
        if not (
            is_called or isinstance(parent, ast.JoinedStr | ast.Expr) or isinstance(node, ast.Slice)
        ):
            for kind, new in _wrapped(seen, solution, node):
                yield Edit(node, {node: new}, kind)


def _other_signs(node: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(node, ast.Compare):
        for at, old in enumerate(node.ops):
            kinds = _COMPARISONS if isinstance(old, _COMPARISONS) else _MEMBERSHIP
            for kind in (*kinds, *_LOOK_ALIKES.get(type(old), ())):
                if not isinstance(old, kind):
                    yield _SIGN, changed(node, ops=[*node.ops[:at], kind(), *node.ops[at + 1 :]])
    elif isinstance(node, ast.BinOp):
        yield from (
            (_SIGN, changed(node, op=k())) for k in ARITHMETIC if not isinstance(node.op, k)
        )
    elif isinstance(node, ast.BoolOp):
        yield _SIGN, changed(node, op=ast.Or() if isinstance(node.op, ast.And) else ast.And())
    elif isinstance(node, ast.List | ast.Tuple):
        yield (
            _BRACKETS,
            (ast.Tuple if isinstance(node, ast.List) else ast.List)(node.elts, node.ctx),
        )
        yield from (
            [] if node.elts else [(_BRACKETS, expression("{}")), (_BRACKETS, expression("''"))]
        )
    elif isinstance(node, ast.Dict) and not node.keys:
        yield _BRACKETS, expression("[]")


def _other_words(
    seen: Observation, solution: Solution, node: ast.expr
) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(node, ast.Constant):
        in_f_string = isinstance(seen.tree.parents[node], ast.JoinedStr)
        for value in _other_values(node.value, solution):
            if (type(value), value) != (type(node.value), node.value) and (
                isinstance(value, str) or not in_f_string
            ):
                yield _NUMBER, ast.Constant(value)
    elif isinstance(node, ast.Name):
        is_function = callable(seen.value(node)) and node.id not in seen.tree.variables(node)
        for other in () if is_function else seen.tree.variables(node):
            yield from [(_VARIABLE, name(other))] * (other != node.id)
        for other in (*_like(node.id), *(solution.helpers if is_function else ())):
            yield _FUNCTION, name(other)
    elif isinstance(node, ast.Attribute):
        yield from ((_FUNCTION, changed(node, attr=other)) for other in _like(node.attr))


def _like(word: str) -> list[str]:
    return [other for words in _ALIKE if word in words for other in words if other != word]


def _other_values(value: Any, solution: Solution) -> list[Any]:
    if isinstance(value, bool) or value is None:
        return [True, False, 0, -1] if value is None else [not value]
    if isinstance(value, int | float):
        return list(dict.fromkeys([value + 1, value - 1, 0, 1, -1, *solution.numbers]))
    if not isinstance(value, str):
        return []
    number = [int(value)] if value.isdecimal() and len(value) < 9 else []
    truth = [value.lower() == "true"] if value.lower() in ("true", "false") else []
    spacing = [value.strip(), f"{value} ", f" {value}", f"{value}\n", f"\n{value}", ""]
    cases = [value.lower(), value.upper(), value.replace("/n", "\n"), value.replace(",", "")]
    return list(dict.fromkeys([*number, *truth, *solution.texts, *cases, *spacing]))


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
        case ast.BinOp(left, _, right):
            yield changed(node, left=right, right=left)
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
        case ast.Subscript(whole, ast.Tuple([row, column])):
            yield expression("x[a][b]", x=whole, a=row, b=column)
        case ast.Subscript(whole, index) if not isinstance(index, ast.Slice):
            yield expression("x(a)", x=whole, a=index)
        case ast.Call(ast.Attribute(), [_, _, *_] as arguments):
            yield changed(node, args=[ast.Tuple(arguments, ast.Load())])
        case ast.Call(ast.Name() as whole, [index]):
            yield expression("x[a]", x=whole, a=index)


def _shortened(node: ast.expr) -> Iterator[ast.expr]:
    kept: list[ast.expr] = []
    match node:
        case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]):
            kept = [left, right]
        case ast.UnaryOp(_, operand):
            kept = [operand]
        case ast.BoolOp(_, values):
            others = ([v for v in values if v is not gone] for gone in values)
            kept = [changed(node, values=rest) if rest[1:] else rest[0] for rest in others]
        case ast.Subscript(whole, index):
            kept = [whole] if isinstance(index, ast.Slice) else [whole, index]
        case ast.List([only]):
            kept = [only]
        case ast.Tuple(parts) | ast.List(parts) if len(parts) < 5:
            kept = [changed(node, elts=[p for p in parts if p is not gone]) for gone in parts]
        case ast.Call(_, arguments):
            kept = [*(method_call(node) or ())[:1], *arguments[:1]]
            kept += [
                changed(node, args=[a for a in arguments if a is not gone]) for gone in arguments
            ]
            kept += [changed(node, keywords=[])] * bool(node.keywords)
    yield from (each for each in kept if not isinstance(each, ast.Starred))


def _wrapped(
    seen: Observation, solution: Solution, node: ast.expr
) -> Iterator[tuple[str, ast.expr]]:
    value, parent = seen.value(node), seen.tree.parents[node]
    variables = [name(each) for each in seen.tree.variables(node)]
    if isinstance(node, ast.Constant) or value is NOT_RUN:
        yield from ((_VARIABLE, each) for each in variables if isinstance(node, ast.Constant))
        yield from _for_a_number(seen, node, variables)
        return
    if type(value) in (int, float):
        yield from ((_BY_ONE, expression(form, x=node)) for form in ("x + 1", "x - 1"))
    if getattr(parent, "test", None) is node:
        yield _CONDITION, expression("not x", x=node)
    yield from ((_PART, new) for new in _indexed(seen, solution, node, variables))
    if isinstance(node, ast.Name) and isinstance(parent, ast.Call):
        yield _BRACKETS, ast.Starred(node, ast.Load())
    forms = _WRAPPINGS[next(each for each in type(value).__mro__ if each in _WRAPPINGS)].split("; ")
    if isinstance(value, str) and isinstance(parent, ast.BinOp | ast.AugAssign):
        forms += ["x + '\\n'", "'\\n' + x"]
    if isinstance(value, list) and solution.sorts:
        forms += ["sorted(x)"]
    yield from ((_CONVERSION, expression(form, x=node)) for form in forms)
    for helper in solution.helpers if isinstance(node, ast.Name) else ():
        yield _CONVERSION, expression("f(x)", f=name(helper), x=node)


def _indexed(
    seen: Observation, solution: Solution, node: ast.expr, variables: list[ast.Name]
) -> Iterator[ast.expr]:
    """An item in place of its list or its position, and a position in place of its item."""
    value = seen.value(node)
    others = {v: seen.value_of_name(v.id, node) for v in variables if isinstance(node, ast.Name)}
    if isinstance(value, _INDEXABLE):
        yield from (expression(form, x=node) for form in _PARTS)
        indices = (v for v, its in others.items() if type(its) is int or isinstance(value, dict))
        yield from (expression("x[a]", x=node, a=index) for index in indices)
    elif type(value) is int:
        wholes: list[ast.expr] = [v for v, its in others.items() if isinstance(its, _INDEXABLE)]
        yield from (expression("len(a)", a=whole) for whole in wholes)
        wholes += [ast.Constant(text) for text in solution.texts if others and len(text) > 3]
        yield from (expression("a[x]", a=whole, x=node) for whole in wholes)
        yield from (expression("a.index(x)", a=name(each), x=node) for each in solution.lists)


def _for_a_number(
    seen: Observation, node: ast.expr, variables: list[ast.Name]
) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from ((_NUMBER, expression(form)) for form in ("float('inf')", "-float('inf')"))
        for each in variables:
            if isinstance(seen.value_of_name(each.id, node), list | tuple | str):
                yield from (
                    (_NUMBER, expression(f, x=each)) for f in ("len(x)", "len(x) - 1", "x[0]")
                )
    elif isinstance(node, ast.Name):  # which Python did not know
        yield from ((_NUMBER, ast.Constant(value)) for value in (node.id, True, False))
