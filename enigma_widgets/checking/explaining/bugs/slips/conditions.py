"""Mistakes in what an `if` asks."""

import ast
from collections.abc import Iterator
from itertools import pairwise

from ...trees import Changes, changed, expression, text, variables_in
from ...values import UNKNOWN, described, is_data, kind_of, shown
from ..observation import Observation
from .slip import Slip

_EACH_SIDE = "Each side of `and` or `or` is a test of its own. Write out both comparisons in full."
_NEVER_EQUAL = ({str, int}, {str, bool}, {list, tuple})
_JOINERS = (ast.Or(), ast.And())


def or_chain(seen: Observation) -> Iterator[Slip]:
    chains = list(_chains(seen))
    for slip in chains:  # it is often made on several lines
        fixes = zip(*(each.fixes for each in chains), strict=True)
        at_once = [{old: new for fix in alike for old, new in fix.items()} for alike in fixes]
        yield slip._replace(fixes=[*slip.fixes, *at_once]) if chains[1:] else slip


def _chains(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.BoolOp):
        parent = seen.tree.parents[node]
        tests = [each for each in node.values if isinstance(each, ast.Compare)]
        bare = [each for each in node.values if _is_bare(seen, each)]
        is_constant = any(isinstance(each, ast.Constant) for each in bare)
        fixes: list[Changes]
        if tests and bare:
            fixes = [{node: _spelt_out(node, bare, joiner)} for joiner in _JOINERS]
            words = _asked_alone(node, bare[0], tests[0])
            yield Slip("or-chain", node, words, _EACH_SIDE, fixes, is_constant)
        elif isinstance(parent, ast.Compare) and bare == node.values and len(parent.ops) == 1:
            sides = [{"left": v} if parent.left is node else {"comparators": [v]} for v in bare]
            each: list[ast.expr] = [changed(parent, **side) for side in sides]
            fixes = [{parent: ast.BoolOp(joiner, each)} for joiner in _JOINERS]
            words = (
                f"Line {node.lineno} works out {text(node)} first, and that is just one of those "
                "values."
            )
            yield Slip("or-chain", node, words, _EACH_SIDE, fixes, is_constant)


def _asked_alone(node: ast.BoolOp, bare: ast.expr, test: ast.Compare) -> str:
    is_true = isinstance(bare, ast.Constant) and bare.value
    effect = "always counts as true" if is_true else "is not compared with anything"
    word = "or" if isinstance(node.op, ast.Or) else "and"
    return (
        f"Line {node.lineno} asks about {text(bare)} on its own, which {effect}: `{word}` does "
        "not repeat "
        f"{text(test)}."
    )


def _is_bare(seen: Observation, node: ast.expr) -> bool:
    is_value = isinstance(node, ast.Constant | ast.Name | ast.Subscript)
    value = seen.value_of_name(node.id, node) if isinstance(node, ast.Name) else seen.value(node)
    is_skipped = isinstance(node, ast.Subscript) and value is UNKNOWN
    return is_value and not (is_skipped or isinstance(getattr(node, "value", value), bool))


def _spelt_out(node: ast.BoolOp, bare: list[ast.expr], joiner: ast.boolop) -> ast.expr:
    """Returns the test in full: ``x == 2 or 4`` repeats its left, ``a or b == 4`` its right."""
    first = next(each for each in node.values if isinstance(each, ast.Compare))
    whole, test = [], None
    for each in node.values:
        test = each if isinstance(each, ast.Compare) else test
        if each in bare:
            each = (
                changed(test, ops=test.ops[:1], comparators=[each])
                if test
                else changed(first, left=each)
            )
        whole.append(each)
    return ast.BoolOp(joiner, whole)


def never_equal(seen: Observation) -> Iterator[Slip]:
    """Yields each `==`, `in` or `count` between kinds of value that cannot be equal."""
    for node in seen.tree.nodes:
        match node:
            case ast.Compare(one, [ast.Eq() | ast.NotEq()], [other]):
                yield from _two_kinds(seen, node, one, other)
            case ast.Compare(item, [ast.In() | ast.NotIn()], [whole]) | ast.Call(
                ast.Attribute(whole, "count"), [item]
            ):
                yield from _not_among(seen, node, item, whole)


def ordered_as_text(seen: Observation) -> Iterator[Slip]:
    """Yields each comparison of numerals that comes out otherwise than it would for numbers."""
    for visit in seen.visits:
        for node in visit.values:
            match node:
                case ast.Compare(one, [ast.Lt() | ast.LtE() | ast.Gt() | ast.GtE()], [other]):
                    texts: object = [visit.values.get(one), visit.values.get(other)]
                    fix: Changes = {n: expression("int(x)", x=n) for n in (one, other)}
                case ast.Call(ast.Name("min" | "max" | "sorted"), [whole], []):
                    texts, by_size = visit.values.get(whole), ast.keyword("key", expression("int"))
                    fix = {node: changed(node, keywords=[by_size])}
                case _:
                    continue
            for small, large in _out_of_order(texts):
                words = (
                    f"{text(node)} on line {node.lineno} compares texts, and not numbers. Texts go "
                    f"by their characters, so {shown(large)} comes before {shown(small)}."
                )
                yield Slip(
                    "wrong-type", node, words, "`int` turns a text into a number.", [fix], True
                )
                return


def _out_of_order(texts: object) -> Iterator[tuple[str, str]]:
    if isinstance(texts, list) and all(type(each) is str and each.isdecimal() for each in texts):
        yield from (
            (a, b) for a, b in pairwise(sorted(texts, key=int)) if b < a and int(a) < int(b)
        )


def _two_kinds(seen: Observation, node: ast.Compare, *sides: ast.expr) -> Iterator[Slip]:
    values = [seen.first.get(side, UNKNOWN) for side in sides]
    kinds = {type(value) for value in values}
    is_lazy = any(isinstance(value, Iterator) for value in values)  # as `reversed` gives
    is_steady = kinds == {type(seen.value(side)) for side in sides}  # and not only as it starts
    if (kinds in _NEVER_EQUAL and is_steady) or (is_lazy and kinds & {str, list}):
        fixes: list[Changes] = [
            {side: expression(f"{type(other).__name__}(x)", x=side)}
            for side, other in zip(sides, values[::-1], strict=True)
        ]
        fixes += [{side: expression("''.join(x)", x=side)} for side in sides if is_lazy]
        fixes += [{side: ast.Constant(True)} for side in sides if bool in kinds]
        facts = " and ".join(f"{text(side)} is {described(seen.first[side])}" for side in sides)
        words = f"Line {node.lineno} compares two kinds of value that are never equal: {facts}."
        hint = "Make both sides the same kind of value before you compare them."
        yield Slip("text-and-number", node, words, hint, fixes, str in kinds)


def _is_meant(value: object, item: object) -> bool:
    """Whether it is there in another form. If not, this test may just be one that lacks it."""
    whole, part = sorted((value, item), key=lambda each: not isinstance(each, list | tuple))
    parts = [*whole, list(whole), tuple(whole)] if isinstance(whole, list | tuple) else [whole]
    return str(part) in map(str, parts)


def _not_among(
    seen: Observation, node: ast.expr, item: ast.expr, whole: ast.expr
) -> Iterator[Slip]:
    value, items = seen.value(item), seen.value(whole)
    kinds = set(map(kind_of, items)) if isinstance(items, list | tuple | dict | set) else set()
    is_steady = kind_of(seen.first.get(item)) == kind_of(value)
    if (
        len(kinds) == 1
        and is_steady
        and is_data(value)
        and not {kind_of(value), "a bool", "a value"} & kinds
        and (variables_in(item) or any(_is_meant(value, each) for each in items))
    ):
        words = (
            f"Line {node.lineno} looks for {text(item)}, which is {described(value)}, in "
            f"{text(whole)}. But each item there is {kinds.pop()}, so it is never found."
        )
        hint = f"What does one item of {text(whole)} look like? Compare like with like."
        yield Slip("text-and-number", node, words, hint, [], type(value) in (int, str))
