"""Small changes to one statement: where it stands, what it is, or one more beside it."""

import ast
from collections.abc import Iterator

from ..observation import Observation
from ..trees import (
    Edit,
    Loop,
    assigned_name,
    changed,
    expression,
    last_line,
    method_call,
    name,
    names_in,
    statement,
    walk,
)
from .expressions import ARITHMETIC

_INDENT = "That line is indented too far, or not far enough, so it runs at the wrong times."
_ORDER = "That line runs too early or too late. It needs to move."
_NEEDLESS = "That line does something that the task does not want."
_STORING = "That line stores its value in the wrong way, or under the wrong name."
_JUMP = "That line leaves the loop in the wrong way."
_MISSING = "A step is missing next to that line."
_NO_RETURN = "Some calls get past that line without reaching a `return`."
_SPECIAL = "One kind of argument, such as an empty one, needs handling before that line."
_ONCE = "Going through that loop once is not always enough."
_NONE_FITS = "That loop can end without finding what it looks for, and nothing deals with that."
_WAYS_TO_CHANGE: dict[type, tuple[str, ...]] = {
    list: ("x.append(a)", "x.remove(a)"),
    set: ("x.add(a)",),
}
_JUMPS = (ast.Break, ast.Continue, ast.Pass)


def alterations(seen: Observation) -> Iterator[Edit]:
    """Even a line that did not run may be at fault, for where it stands."""
    for node in seen.tree.all(ast.stmt):
        if node not in seen.tree.functions:
            yield from _reindented(seen, node)
    for node in seen.statements:
        yield from _restated(seen, node)


def removals(seen: Observation) -> Iterator[Edit]:
    for node in seen.statements:
        block = seen.tree.block_of(node)
        if isinstance(node, ast.If):
            yield Edit(node, {node: node.body}, _NEEDLESS)
        if not isinstance(node, Loop | ast.With):
            yield Edit(node, {node: node.orelse if isinstance(node, ast.If) else []}, _NEEDLESS)
        if node is not block[-1]:
            after = block[block.index(node) + 1]
            yield Edit(node, {node: [], after: [after, node]}, _ORDER)


def _reindented(seen: Observation, node: ast.stmt) -> Iterator[Edit]:
    tree = seen.tree
    block, outer = tree.block_of(node), tree.parents[node]
    at = block.index(node) if node in block else 0
    while isinstance(outer, ast.stmt) and outer not in tree.functions and len(block) - at <= 2:
        rest = block[at:]  # it takes any line below it along
        yield Edit(node, {outer: [outer, *rest], **{each: [] for each in rest}}, _INDENT)
        outer = tree.parents[outer]
    inner = block[at - 1] if at else None
    while isinstance(inner, Loop | ast.If | ast.With):
        last = (getattr(inner, "orelse", None) or inner.body)[-1]
        yield Edit(node, {node: [], last: [last, node]}, _INDENT)
        if node is not block[-1]:
            pair = block[at : at + 2]
            yield Edit(node, {**{each: [] for each in pair}, last: [last, *pair]}, _INDENT)
        inner = last


def _restated(seen: Observation, node: ast.stmt) -> Iterator[Edit]:
    if isinstance(node, _JUMPS):
        yield from (Edit(node, {node: k()}, _JUMP) for k in _JUMPS if not isinstance(node, k))
    elif isinstance(node, ast.AugAssign):
        yield Edit(node, {node: ast.Assign([node.target], node.value)}, _STORING)
        for kind in ARITHMETIC[:4]:
            yield Edit(node, {node: changed(node, op=kind())}, _STORING)
        if isinstance(node.target, ast.Name):
            adding = statement("x.append(a)", x=node.target, a=node.value)
            yield Edit(node, {node: adding}, _STORING)
    elif isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name | ast.Subscript):
        adding = statement("x += a", x=node.targets[0], a=node.value)
        yield Edit(node, {node: adding}, _STORING)


def renamings(seen: Observation) -> Iterator[Edit]:
    for node in seen.statements:
        yield from _renamed(seen, node)


def _renamed(seen: Observation, node: ast.stmt) -> Iterator[Edit]:
    targets = getattr(node, "targets", None) or [getattr(node, "target", ast.Pass())]
    for target in names_in(targets, ast.Store):
        for other in seen.tree.variables(node):
            if other not in (target.id, *seen.tree.parameters(node)):
                yield Edit(node, {target: changed(target, id=other)}, _STORING)
    for names in (each for each in targets if isinstance(each, ast.Tuple)):
        for first, second in zip(names.elts, names.elts[1:], strict=False):
            yield Edit(node, {first: second, second: first}, _STORING)


def insertions(seen: Observation) -> Iterator[Edit]:
    function = seen.tree.functions[0]
    last = last_line(function)
    variables = [name(each) for each in seen.tree.variables(function)]
    results = [*map(expression, ("False", "True", "0", "-1", "''", "[]")), *variables]
    if seen.outcome.value is None and not seen.outcome.problem:
        lengths = [statement("return len(x)", x=each) for each in variables]
        for new in (*map(ast.Return, results), *lengths):
            yield Edit(last, {function.body[-1]: [function.body[-1], new]}, _NO_RETURN)
    for node in seen.statements:
        for new in _next_steps(seen, node):
            yield Edit(last_line(node), {node: [node, new]}, _MISSING)
        if isinstance(node, ast.For):
            yield from _unfinished(seen, node)
    culprit = seen.culprit
    for parameter in seen.tree.parameters(function):
        for result in results[:6]:
            guard = statement("if not x: return a", x=name(parameter), a=result)
            yield Edit(culprit, {function.body[0]: [guard, function.body[0]]}, _SPECIAL)


def _unfinished(seen: Observation, loop: ast.For) -> Iterator[Edit]:
    """As in sorting: one pass where many are needed, or an item that finds no place."""
    for node in walk(loop.body):
        match node:
            case ast.Assign([ast.Subscript(whole) | ast.Tuple([ast.Subscript(whole), _])]):
                passes = ast.For(ast.Name("<pass>", ast.Store()), changed(whole), [loop], [])
                yield Edit(loop, {loop: passes}, _ONCE)
                return
            case ast.Call(ast.Attribute(whole, "insert"), [_, item]):
                at_the_end = statement("x.append(a)", x=whole, a=item)
                yield Edit(loop, {loop: changed(loop, orelse=[at_the_end])}, _NONE_FITS)
                return


def _next_steps(seen: Observation, node: ast.stmt) -> Iterator[ast.stmt]:
    """What is often forgotten at the end of a block in a loop, or just after one."""
    tree = seen.tree
    if isinstance(node, Loop):  # the last group, which no next one came to close
        yield from _additions_in(seen, node)
    if not tree.loops_around(node) or node is not tree.block_of(node)[-1]:
        return
    if isinstance(node, ast.Return | ast.Break | ast.Continue):
        return
    yield ast.Break()
    started = {assigned_name(each): each for each in reversed(tree.all(ast.Assign))}
    values = {each: seen.value_of_name(each, node) for each in tree.variables(node)}
    for variable, value in values.items():
        if variable in started:
            yield changed(started[variable])
        if type(value) is int and variable in started:
            yield from (statement(form, x=name(variable)) for form in ("x += 1", "x -= 1"))
        forms = _WAYS_TO_CHANGE.get(type(value), ())
        for other in (each for each in values if each != variable):
            is_alike = variable in started and type(values[other]) is type(value)
            for form in forms or ["x = a"] * (is_alike or value is None):
                yield statement(form, x=name(variable), a=name(other))


def _additions_in(seen: Observation, loop: Loop) -> Iterator[ast.stmt]:
    """Each alone, and under its ``if``."""
    for node in walk(loop):
        if isinstance(node, ast.Expr) and method_call(node.value):
            yield changed(node)
            if isinstance(guard := seen.tree.parents[node], ast.If) and node in guard.body:
                yield changed(guard, body=[changed(node)], orelse=[])
