"""Small changes to one statement: where it stands, what it is, or one more beside it."""

import ast
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ...trees import (
    Changes,
    CodeEdit,
    Loop,
    assigned_name,
    called_name,
    changed,
    changes_variable,
    expression,
    filled,
    head_of,
    is_docstring,
    line_after,
    method_call,
    name,
    names_in,
    read_in,
    statement,
    stored_in,
    variable_in,
    variables_in,
    walk,
)
from ..observation import Observation
from .expressions import ARITHMETIC

_WAYS_TO_CHANGE: dict[type, tuple[str, ...]] = {
    list: ("x.append(a)", "x.remove(a)"),
    set: ("x.add(a)",),
}
_WAYS_TO_COLLECT = (("[]", "x.append(a)"), ("[]", "x += a"), ("0", "x += a"), ("''", "x += a"))
_JUMPS = (ast.Break, ast.Continue, ast.Pass)


def alterations(seen: Observation) -> Iterator[CodeEdit]:
    """Yields edits that move or reword a statement, even one that did not run."""
    for node in seen.statements:
        yield from _made_exclusive(seen, node)
        yield from _across_a_loop(seen, node)
        yield from _other_order_of_tests(seen, node)
        yield from _started_afresh(seen, node)
        yield from _into_a_try(seen, node)
        yield from _leaving_at_once(seen, node)
    for node in seen.tree.all(ast.stmt):
        yield from _reindented(seen, node)
    for node in seen.statements:
        yield from _restated(seen, node)


def removals(seen: Observation) -> Iterator[CodeEdit]:
    for node in seen.statements:
        if isinstance(node, ast.If):
            yield CodeEdit(node, {node: node.body}, "needless-test")
        if not isinstance(node, Loop | ast.With):
            yield CodeEdit(node, {node: getattr(node, "orelse", [])}, "needless-line")
        for after in _below(seen, node)[:1]:
            yield CodeEdit(node, {node: [], after: [after, node]}, "too-early", after)


def _below(seen: Observation, node: ast.stmt) -> list[ast.stmt]:
    block = seen.tree.block_of(node)
    return block[block.index(node) + 1 :] if node in block else []


def _made_exclusive(seen: Observation, node: ast.stmt) -> Iterator[CodeEdit]:
    """Puts what follows an ``if`` into its ``else``, and makes two assignments at once."""
    if isinstance(node, ast.If) and [type(each) for each in node.orelse] == [ast.If]:
        apart = [changed(node, orelse=[]), *node.orelse]
        yield CodeEdit(node.orelse[0], {node: apart}, "one-branch", node)
        if (branches := _branches_from(seen, node))[2:] and not branches[-1].orelse:
            apart = [changed(each, orelse=[]) for each in branches]
            yield CodeEdit(node.orelse[0], {node: apart}, "one-branch", node, is_repeated=True)
    if not (below := _below(seen, node)):
        return
    if isinstance(node, ast.If) and not node.orelse:
        for rest in (below[:count] for count in range(1, min(len(below), 5) + 1)):
            joined = changed(node, orelse=_chained(rest))
            at = next((each for each in rest if _acted(seen, each)), rest[0])
            yield CodeEdit(at, {node: joined, **{each: [] for each in rest}}, "both-branches", node)
    match node, below[0]:
        case ast.Assign([x], a), ast.Assign([y], b) if ast.unparse(x) in map(ast.unparse, walk(b)):
            both = ast.copy_location(statement("x, y = a, b", x=x, y=y, a=a, b=b), node)
            yield CodeEdit(node, {node: both, below[0]: []}, "lost-in-swap", below[0])


def _other_order_of_tests(seen: Observation, node: Any) -> Iterator[CodeEdit]:
    """Lets a later branch go before the one that ran, or turns all the branches round."""
    branches = _branches_from(seen, node)
    if not branches[1:] or node.body[0] not in seen.last:
        return
    orders = [[each, *(b for b in branches if b is not each)] for each in branches[1:]]
    for order in (*orders, *([branches[::-1]] if branches[2:] else [])):
        pairs = zip(branches, order, strict=True)
        changes: Changes = {old.test: new.test for old, new in pairs}
        for old, new in zip(branches, order, strict=True):
            changes |= {each: [] for each in old.body} | {old.body[0]: list(new.body)}
        yield CodeEdit(node, changes, "shadowed-test", order[0])


def _branches_from(seen: Observation, node: ast.stmt) -> list[ast.If]:
    """Returns an ``if`` and those after it that it can keep from having their turn."""
    if not isinstance(node, ast.If):
        return []
    leaves = not node.orelse and isinstance(node.body[-1], ast.Return)
    after = _below(seen, node)[:1] if leaves else node.orelse
    return [node, *(_branches_from(seen, after[0]) if len(after) == 1 else [])]


def _leaving_at_once(seen: Observation, node: ast.stmt) -> Iterator[CodeEdit]:
    """Ends a ``while`` as soon as it has read the value that is meant to end it."""
    loop = seen.tree.parents[node]
    is_read = isinstance(loop, ast.While) and assigned_name(node) in variables_in(loop.test)
    if isinstance(loop, ast.While) and is_read and _below(seen, node):
        leaving = statement("if not x: break", x=filled(loop.test, {}))
        yield CodeEdit(node, {node: [node, leaving]}, "stop-value-used", loop, line_after(node))


def _into_a_try(seen: Observation, node: ast.stmt) -> Iterator[CodeEdit]:
    for later in _below(seen, node)[:2] if node in seen.interrupted else ():
        if isinstance(later, ast.Try):
            moved = [node, *_below(seen, node)[: _below(seen, node).index(later)]]
            changes: Changes = {each: [] for each in moved}
            changes[later.body[0]] = [*moved, later.body[0]]
            yield CodeEdit(node, changes, "outside-try", later)


def _chained(nodes: list[ast.stmt]) -> list[ast.stmt]:
    first, *rest = nodes
    is_open = isinstance(first, ast.If) and not first.orelse and rest
    return [changed(first, orelse=_chained(rest))] if is_open else nodes


def _acted(seen: Observation, node: ast.stmt) -> bool:
    inside = [*node.body, *node.orelse] if isinstance(node, ast.If) else [node]
    return any(each in seen.last for each in inside)


def _across_a_loop(seen: Observation, node: ast.stmt) -> Iterator[CodeEdit]:
    """Moves an assignment out to before its loop, or into a later loop."""
    if not isinstance(node, ast.Assign) or not (variable := assigned_name(node)):
        return
    for loop in seen.tree.loops_around(node):
        if (
            not read_in(node.value) & stored_in(loop)
            and node in seen.tree.loops_around(node)[0].body
        ):
            yield CodeEdit(node, {node: [], loop: [node, loop]}, "started-in-loop", loop)
    for loop in (each for each in walk(_below(seen, node)) if isinstance(each, Loop)):
        repeated = loop.body if isinstance(loop, ast.For) else loop
        # A line that fails would only be moved to where it does not run.
        if variable in variables_in(repeated) and node not in seen.interrupted:
            first, last, again = loop.body[0], loop.body[-1], filled(node, {})
            yield CodeEdit(node, {first: [again, first]}, "done-only-once", loop)
            if not isinstance(node.value, ast.Constant):
                yield CodeEdit(node, {last: [last, again]}, "done-only-once", loop)
                yield CodeEdit(node, {node: [], first: [node, first]}, "done-only-once", loop)


def _started_afresh(seen: Observation, loop: ast.stmt) -> Iterator[CodeEdit]:
    """Starts an attribute again before a loop adds to it, as `__init__` first did."""
    for start in seen.tree.all(ast.Assign) if isinstance(loop, Loop) else ():
        is_first = seen.tree.function_of(start).name == "__init__" and not read_in(start.value)
        if is_first and any(changes_variable(n, assigned_name(start)) for n in walk(loop)):
            again = {loop: [filled(start, {}), loop]}
            yield CodeEdit(loop, again, "not-started-afresh", start, getattr(loop, "lineno", 0))


def _reindented(seen: Observation, node: ast.stmt) -> Iterator[CodeEdit]:
    tree = seen.tree
    block, outer = tree.block_of(node), tree.parents[node]
    at = block.index(node) if node in block else 0
    is_needed = at > 0 or len(block) == 1 or not isinstance(outer, ast.If)  # or a later line is it
    while (
        is_needed
        and isinstance(outer, ast.stmt)
        and outer not in tree.functions
        and len(block) - at <= 2
    ):
        rest = block[at:]  # it takes any line below it along
        moved = {outer: [outer, *rest], **{each: [] for each in rest}}
        above: Any = tree.parents[outer]  # an `elif` stands under its `if`, with no indent between
        is_elif = getattr(above, "orelse", None) == [outer] and outer.col_offset == above.col_offset
        yield CodeEdit(node, moved, "too-many-tests" if is_elif else "indented-too-far", outer)
        outer = tree.parents[outer]
    if (
        isinstance(node, ast.If)
        and isinstance(loop := tree.parents[node], Loop)
        and block[at + 1 :]
    ):
        yield CodeEdit(node, {node: [], loop: [loop, node]}, "indented-too-far", loop)
    inner = block[at - 1] if at else None
    while isinstance(inner, Loop | ast.If | ast.With):
        last = (getattr(inner, "orelse", None) or inner.body)[-1]
        for lines in (block[at : at + count] for count in (1, 2) if at + count <= len(block)):
            moved = {**{each: [] for each in lines}, last: [last, *lines]}
            yield CodeEdit(node, moved, "not-indented", inner)
        inner = last


def _restated(seen: Observation, node: ast.stmt) -> Iterator[CodeEdit]:
    def as_if(new: ast.stmt, cause: str) -> CodeEdit:
        return CodeEdit(node, {node: ast.copy_location(new, node)}, cause)

    match node:
        case ast.Break() | ast.Continue() | ast.Pass():
            yield from (as_if(k(), "wrong-jump") for k in _JUMPS if not isinstance(node, k))
        case ast.While(test, body, []):
            yield as_if(ast.If(test, body, []), "while-for-if")
        case ast.If(test, body, []):
            yield as_if(ast.While(test, body, []), "if-for-while")
        case ast.AugAssign(target, _, value):
            yield as_if(ast.Assign([target], value), "wrong-storing")
            yield from (as_if(changed(node, op=k()), "wrong-storing") for k in ARITHMETIC[:4])
            yield as_if(statement("x.append(a)", x=target, a=value), "wrong-storing")
        case ast.Assign([target], ast.UnaryOp(ast.USub(), value)) if variables_in(value):
            yield as_if(statement("x -= a", x=target, a=value), "sign-after-equals")
        case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target], value):
            yield as_if(statement("x += a", x=target, a=value), "replaced-in-loop")
            for loop in seen.tree.loops_around(node)[-1:] if variable_in(target) else ():
                for start, adding in _WAYS_TO_COLLECT:
                    edit = as_if(statement(adding, x=target, a=value), "replaced-in-loop")
                    edit.changes[loop] = [statement(f"x = {start}", x=target), loop]
                    yield edit


def renamings(seen: Observation) -> Iterator[CodeEdit]:
    for node in seen.statements:
        targets = getattr(node, "targets", None) or [getattr(node, "target", ast.Pass())]
        stored = (n for n in walk(targets) if isinstance(getattr(n, "ctx", None), ast.Store))
        for target in filter(variable_in, stored):
            own = variable_in(target)
            if "self" in seen.tree.parameters(node) and "." not in own:
                yield CodeEdit(target, {target: name(f"self.{own}", ast.Store)}, "missing-self")
            for other in seen.tree.variables(node):
                if other not in (own, *seen.tree.parameters(node)):
                    stored_as = {target: name(other, ast.Store)}
                    yield CodeEdit(node, stored_as, "wrong-storing")
                    if reads := [n for n in names_in(head_of(node)) if n.id == own]:
                        renamed = stored_as | dict.fromkeys(reads, name(other))
                        yield CodeEdit(target, renamed, "wrong-variable")
        for names in (each for each in targets if isinstance(each, ast.Tuple)):
            for first, second in pairwise(names.elts):
                yield CodeEdit(names, {first: second, second: first}, "wrong-order")


def missing_steps(seen: Observation) -> Iterator[CodeEdit]:
    for node in seen.statements:
        outer = seen.tree.parents[node]
        for new in _next_steps(seen, node):
            yield CodeEdit(node, {node: [node, new]}, "missing-step", outer, line_after(node))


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
        for first in [n for n in function.body if n in seen.last and not is_docstring(n)][:1]:
            yield from _returns(seen, function, first)


def _returns(seen: Observation, function: ast.FunctionDef, first: ast.stmt) -> Iterator[CodeEdit]:
    last, results = function.body[-1], [*map(expression, ("False", "True", "0", "-1", "''", "[]"))]
    variables = [name(each) for each in seen.tree.variables(function)]
    if not isinstance(last, ast.Return) and function.name != "__init__":
        for result in (*results, *variables, *(expression("len(x)", x=v) for v in variables)):
            changes = {last: [last, ast.Return(result)]}
            yield CodeEdit(last, changes, "no-return", gap=line_after(last))
    is_the_answer = function is seen.tree.functions[0] and "self" not in seen.tree.parameters(last)
    line = getattr(first, "lineno", 0)  # which a line that an earlier edit made has not
    cause = "no-base-case" if function.name in map(called_name, walk(function)) else "special-case"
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
    is_repeated = tree.loops_around(node) or "self" in tree.parameters(node)
    if not is_repeated or _below(seen, node) or isinstance(node, (ast.Return, *_JUMPS[:2])):
        return
    yield ast.Break()
    match tree.parents[node]:  # a record that was beaten, and is not brought up to date
        case ast.If(ast.Compare(left, _, [right])):
            pairs = ((left, right), (right, left))
            yield from (statement("x = a", x=x, a=a) for x, a in pairs if variable_in(x))
    started = {assigned_name(each): each for each in reversed(tree.all(ast.Assign))}
    counted = variables_in([loop.target for loop in tree.all(ast.For)], ast.Store)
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


def _other_branches(seen: Observation, node: Any) -> Iterator[ast.stmt]:
    """Yields what an ``if`` does, with another value, for it to do in an ``else``."""
    if not isinstance(node, ast.If) or node.orelse:
        return
    if seen.tree.loops_around(node) and _acted(seen, node):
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
        for other in (each for each in seen.tree.variables(node) if each != variable):
            yield statement("x = a", x=name(other), a=name(variable))


def _additions_in(seen: Observation, loop: Loop) -> Iterator[ast.stmt]:
    """Yields each statement that adds to something, alone and under its ``if``."""
    for node in walk(loop):
        is_update = assigned_name(node) in variables_in(node) or isinstance(node, ast.AugAssign)
        if is_update or (isinstance(node, ast.Expr) and method_call(node.value)):
            yield filled(node, {})
        if isinstance(node, ast.If) and len(node.body) < 3:
            yield filled(changed(node, body=node.body[:1], orelse=[]), {})
