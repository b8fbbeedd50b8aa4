"""Small changes that add a step which is often forgotten."""

import ast
from collections.abc import Iterator
from typing import Any

from ...trees import (
    CodeEdit,
    Loop,
    assigned_name,
    called_name,
    changed,
    expression,
    filled,
    is_docstring,
    line_after,
    method_call,
    name,
    statement,
    variable_in,
    variables_in,
    walk,
)
from ..observation import Observation
from .statements import has_acted, lines_below

_WAYS_TO_CHANGE: dict[type, tuple[str, ...]] = {
    list: ("x.append(a)", "x.remove(a)"),
    set: ("x.add(a)",),
}


def missing_steps(seen: Observation) -> Iterator[CodeEdit]:
    for node in seen.statements:
        outer = seen.tree.parents[node]
        for new in _next_steps(seen, node):
            yield CodeEdit(node, {node: [node, new]}, "missing-step", outer, line_after(node))


def record_updates(seen: Observation) -> Iterator[CodeEdit]:
    """Yields edits that bring a best so far up to date, under the test that has beaten it."""
    for node in (each for each in seen.statements if seen.tree.loops_around(each)):
        match node:
            case ast.If(ast.Compare(left, _, [right]), [*_, last]):
                for x, a in (p for p in ((left, right), (right, left)) if variable_in(p[0])):
                    changes = {last: [last, statement("x = a", x=x, a=a)]}
                    yield CodeEdit(last, changes, "missing-step", node, line_after(last))


def insertions(seen: Observation) -> Iterator[CodeEdit]:
    yield from missing_steps(seen)
    for node in seen.statements:
        outer = seen.tree.parents[node]
        for new in _kept_first(seen, node):
            yield CodeEdit(
                node, {node: [new, node]}, "missing-step", outer, getattr(node, "lineno", 0)
            )
        if isinstance(node, Loop) and node.body[0] in seen.last:
            for new in _additions_in(seen, node):
                yield CodeEdit(node, {node: [node, new]}, "last-group", node, line_after(node))
        for new in _other_branches(seen, node):
            edited = changed(node, orelse=[new])
            yield CodeEdit(node, {node: edited}, "missing-else", node, line_after(node))
        if isinstance(node, ast.For):
            yield from _unfinished(node)
    for function in seen.tree.functions:
        ran = [n for n in function.body if n in seen.last and not is_docstring(n)]
        stopped = [n for n in ran if n in seen.interrupted and not isinstance(n, ast.Return)]
        for first in (stopped or ran)[:1]:
            yield from _returns(seen, function, first)


def _returns(seen: Observation, function: ast.FunctionDef, first: ast.stmt) -> Iterator[CodeEdit]:
    last = function.body[-1]
    # Where the result is only printed, an empty text would pass as a blank line.
    texts = () if called_name(getattr(last, "value", None)) == "print" else ("''",)
    results = [*map(expression, ("False", "True", "0", "-1", *texts, "[]"))]
    variables = [name(each) for each in seen.tree.variables(function)]
    if not isinstance(last, ast.Return) and function.name != "__init__":
        for result in (*results, *variables, *(expression("len(x)", x=v) for v in variables)):
            changes = {last: [last, ast.Return(result)]}
            yield CodeEdit(last, changes, "no-return", gap=line_after(last))
    is_the_answer = function is seen.tree.functions[0] and "self" not in seen.tree.parameters(last)
    line = getattr(first, "lineno", 0)  # which a line that an earlier edit made has not
    calls = (each for each in walk(function) if called_name(each) == function.name)
    is_runaway = any(calls) and seen.outcome.problem and not isinstance(seen.error, TypeError)
    cause = "no-base-case" if is_runaway else "special-case"
    for parameter in seen.tree.parameters(function) if is_the_answer else ():
        is_number = type(seen.visits[0].before.get(parameter)) is int
        for test in ("x <= 0", "x <= 1", "x < 0") if is_number else ("not x", "len(x) < 2"):
            for result in (*results, expression("None"), expression("1"), name(parameter)):
                guard = statement(f"if {test}: return a", x=name(parameter), a=result)
                yield CodeEdit(first, {first: [guard, first]}, cause, gap=line)


def _unfinished(loop: ast.For) -> Iterator[CodeEdit]:
    """Yields edits for a sort that needs more passes, or whose item finds no place."""
    for node in walk(loop.body):
        match node:
            case ast.Assign([ast.Subscript(whole) | ast.Tuple([ast.Subscript(whole), _])]):
                passes = ast.For(name("_", ast.Store), filled(whole, {}), [loop], [])
                yield CodeEdit(loop, {loop: passes}, "one-pass")
                return
            case ast.Call(ast.Attribute(whole, "insert"), [_, item]):
                at_the_end = statement("x.append(a)", x=whole, a=item)
                yield CodeEdit(loop, {loop: changed(loop, orelse=[at_the_end])}, "nothing-found")
                return


def _next_steps(seen: Observation, node: ast.stmt) -> Iterator[ast.stmt]:
    """Yields what is often forgotten at the end of a block in a loop or a method."""
    tree = seen.tree
    is_a_step = "self" in tree.parameters(node) and tree.function_of(node).name != "__init__"
    is_repeated = tree.loops_around(node) or is_a_step
    if (
        not is_repeated
        or lines_below(seen, node)
        or isinstance(node, ast.Return | ast.Break | ast.Continue)
    ):
        return
    yield ast.Break()
    started = {assigned_name(each): each for each in reversed(tree.all(ast.Assign))}
    counted = _loop_variables(seen)
    values = {each: seen.value_of_name(each, node) for each in tree.variables(node)}
    for variable, value in values.items():
        if variable in started:
            yield filled(started[variable], {})
        if type(value) is int and variable not in counted:
            yield from (statement(form, x=name(variable)) for form in ("x += 1", "x -= 1"))
        forms = _WAYS_TO_CHANGE.get(type(value), ())
        for other in (each for each in values if each != variable):
            is_alike = variable in started and type(values[other]) is type(value)
            for form in forms or (["x = a"] if is_alike or value is None else []):
                yield statement(form, x=name(variable), a=name(other))


def _loop_variables(seen: Observation) -> list[str]:
    return variables_in([loop.target for loop in seen.tree.all(ast.For)], ast.Store)


def _other_branches(seen: Observation, node: Any) -> Iterator[ast.stmt]:
    """Yields what an ``if`` does, with another value, for it to do in an ``else``."""
    if not isinstance(node, ast.If) or node.orelse:
        return
    if seen.tree.loops_around(node) and has_acted(seen, node):
        yield ast.Break()
    values = [*map(name, seen.tree.variables(node)), *map(ast.Constant, (0, 1, False))]
    for value in values:
        match node.body[-1]:
            case ast.AugAssign(target) | ast.Assign([target]):
                yield from (statement(form, x=target, a=value) for form in ("x += a", "x = a"))
            case ast.Expr(ast.Call(ast.Attribute(target, "append"))):
                yield statement("x.append(a)", x=target, a=value)


def _kept_first(seen: Observation, node: ast.stmt) -> Iterator[ast.stmt]:
    """Yields ways to hand a variable's value on to another, before a loop replaces it."""
    if (variable := assigned_name(node)) and seen.tree.loops_around(node):
        counted = _loop_variables(seen)
        for other in (v for v in seen.tree.variables(node) if v not in (variable, *counted)):
            yield statement("x = a", x=name(other), a=name(variable))


def _additions_in(seen: Observation, loop: Loop) -> Iterator[ast.stmt]:
    """Yields each statement that adds to something, alone or under an ``if``."""
    for node in walk(loop):
        is_update = assigned_name(node) in variables_in(node) or isinstance(node, ast.AugAssign)
        if is_update or (isinstance(node, ast.Expr) and method_call(node.value)):
            yield filled(node, {})
        match node:
            case ast.Expr(ast.Call(ast.Attribute(), [ast.Name() as group])):
                yield ast.If(filled(group, {}), [filled(node, {})], [])
        if isinstance(node, ast.If) and len(node.body) < 3:
            yield filled(changed(node, body=node.body[:1], orelse=[]), {})
