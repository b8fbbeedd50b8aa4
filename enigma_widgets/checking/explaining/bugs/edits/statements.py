"""Small changes to one statement: where it stands, or what it is."""

import ast
from collections.abc import Iterator
from itertools import pairwise, product
from typing import Any

from ...trees import (
    Changes,
    CodeEdit,
    Loop,
    assigned_name,
    changed,
    changes_variable,
    expression,
    filled,
    head_of,
    line_after,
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

_WAYS_TO_COLLECT = (("[]", "x.append(a)"), ("[]", "x += a"), ("0", "x += a"), ("''", "x += a"))
_EXITS = (ast.Break, ast.Continue, ast.Return, ast.Raise)
_JUMPS = (ast.Break, ast.Continue, ast.Pass)


def alterations(seen: Observation) -> Iterator[CodeEdit]:
    """Yields edits that move or reword a statement, even one that did not run."""
    for node in seen.statements:
        yield from _made_exclusive(seen, node)
        yield from _else_moved(node)
        yield from _else_narrowed(node)
        yield from _across_a_loop(seen, node)
        yield from _other_order_of_tests(seen, node)
        yield from _started_again(seen, node)
        yield from _into_a_try(seen, node)
        yield from _leaving_at_once(seen, node)
        yield from _leaving_both_loops(seen, node)
    for node in seen.tree.all(ast.stmt):
        yield from _before_its_loop(seen, node)
        yield from _reindented(seen, node)
    for node in seen.statements:
        yield from _restated(seen, node)


def removals(seen: Observation) -> Iterator[CodeEdit]:
    for node in seen.statements:
        if isinstance(node, ast.If):
            yield CodeEdit(node, {node: node.body}, "needless-test")
        if not isinstance(node, Loop | ast.With):
            yield CodeEdit(node, {node: getattr(node, "orelse", [])}, "needless-line")
        for after in (n for n in lines_below(seen, node)[:1] if not isinstance(n, _EXITS)):
            yield CodeEdit(node, {node: [], after: [after, node]}, "too-early", after)


def lines_below(seen: Observation, node: ast.stmt) -> list[ast.stmt]:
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
    if not (below := lines_below(seen, node)):
        return
    if isinstance(node, ast.If) and not node.orelse and not isinstance(node.body[-1], _EXITS):
        for rest in (below[:count] for count in range(1, min(len(below), 5) + 1)):
            joined = changed(node, orelse=_chained(rest))
            at = next((each for each in rest if has_acted(seen, each)), rest[0])
            yield CodeEdit(at, {node: joined, **{each: [] for each in rest}}, "both-branches", node)
    match node, below[0]:
        case ast.Assign([x], a), ast.Assign([y], b) if ast.unparse(x) in {
            *map(ast.unparse, walk(b))
        } - {ast.unparse(y)}:
            both = ast.copy_location(statement("x, y = a, b", x=x, y=y, a=a, b=b), node)
            yield CodeEdit(node, {node: both, below[0]: []}, "lost-in-swap", below[0])
        case ast.Assign([x]), ast.Return(a) if (
            a and "." in variable_in(x) and variable_in(x) in variables_in(a)
        ):
            kept = [statement("result = a", a=filled(a, {})), node]
            changes = {node: kept, below[0]: changed(below[0], value=name("result"))}
            yield CodeEdit(node, changes, "lost-in-swap", below[0])


def _else_moved(outer: ast.stmt) -> Iterator[CodeEdit]:
    """Hands an ``else`` from an ``if`` to the one around it, or to the one inside it."""
    if not isinstance(outer, ast.If) or not isinstance(inner := outer.body[-1], ast.If):
        return
    for owner, other in ((outer, inner), (inner, outer)):
        if owner.orelse and not (other.orelse or isinstance(owner.orelse[0], ast.If)):
            body = [*outer.body[:-1], changed(inner, orelse=outer.orelse)]
            moved = changed(outer, body=body, orelse=inner.orelse)
            yield CodeEdit(owner.orelse[0], {outer: moved}, "else-misplaced", owner)


def _else_narrowed(node: ast.stmt) -> Iterator[CodeEdit]:
    match node:
        case ast.If(ast.Compare(x, [ast.Lt() | ast.Gt()], [a]), _, [first, *_]) if not isinstance(
            first, ast.If
        ):
            narrowed = ast.If(filled(expression("x != a", x=x, a=a), {}), node.orelse, [])
            yield CodeEdit(first, {node: changed(node, orelse=[narrowed])}, "else-too-wide", node)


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
    after = lines_below(seen, node)[:1] if leaves else node.orelse
    return [node, *(_branches_from(seen, after[0]) if len(after) == 1 else [])]


def _leaving_at_once(seen: Observation, node: ast.stmt) -> Iterator[CodeEdit]:
    """Ends a ``while`` as soon as it has read the value that is meant to end it."""
    loop = seen.tree.parents[node]
    is_read = isinstance(loop, ast.While) and assigned_name(node) in variables_in(loop.test)
    if isinstance(loop, ast.While) and is_read and lines_below(seen, node):
        leaving = statement("if not x: break", x=filled(loop.test, {}))
        yield CodeEdit(node, {node: [node, leaving]}, "stop-value-used", loop, line_after(node))


def _leaving_both_loops(seen: Observation, node: ast.stmt) -> Iterator[CodeEdit]:
    end, is_nested = seen.tree.function_of(node).body[-1], seen.tree.loops_around(node)[1:]
    if is_nested and isinstance(node, ast.Break) and isinstance(end, ast.Return):
        yield CodeEdit(node, {node: ast.copy_location(filled(end, {}), node)}, "inner-break")


def _into_a_try(seen: Observation, node: ast.stmt) -> Iterator[CodeEdit]:
    below = lines_below(seen, node)[:2] if node in seen.interrupted else []
    for at, later in enumerate(below):
        if isinstance(later, ast.Try):
            moved = [node, *below[:at]]
            changes: Changes = {each: [] for each in moved}
            changes[later.body[0]] = [*moved, later.body[0]]
            yield CodeEdit(node, changes, "outside-try", later)


def _chained(nodes: list[ast.stmt]) -> list[ast.stmt]:
    first, *rest = nodes
    is_open = isinstance(first, ast.If) and not first.orelse and rest
    return [changed(first, orelse=_chained(rest))] if is_open else nodes


def has_acted(seen: Observation, node: ast.stmt) -> bool:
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
    for loop in (each for each in walk(lines_below(seen, node)) if isinstance(each, Loop)):
        repeated = loop.body if isinstance(loop, ast.For) else loop
        # A line that fails would only be moved to where it does not run.
        if variable in variables_in(repeated) and node not in seen.interrupted:
            first, last, again = loop.body[0], loop.body[-1], filled(node, {})
            if read_in(node.value):  # the line is right, and is needed twice
                yield CodeEdit(
                    node, {last: [last, again]}, "done-only-once", loop, line_after(last)
                )
            yield CodeEdit(node, {first: [again, first]}, "done-only-once", loop)
            if not isinstance(node.value, ast.Constant):
                yield CodeEdit(node, {node: [], first: [node, first]}, "done-only-once", loop)


def _before_its_loop(seen: Observation, node: ast.stmt) -> Iterator[CodeEdit]:
    """Moves a test that is the same on every pass out of a loop that had no pass at all."""
    if not isinstance(node, ast.If) or not isinstance(node.body[-1], ast.Return):
        return
    for loop in seen.tree.loops_around(node)[-1:]:
        is_empty = loop in seen.last and loop.body[0] not in seen.last
        if is_empty and not read_in([node.test, *node.body]) & stored_in(loop):
            moved = {node: node.orelse, loop: [changed(node, orelse=[]), loop]}
            yield CodeEdit(node, moved, "guard-in-loop", loop)


def _started_again(seen: Observation, loop: ast.stmt) -> Iterator[CodeEdit]:
    """Starts an attribute again before a loop adds to it, as `__init__` first did."""
    for start in seen.tree.all(ast.Assign) if isinstance(loop, Loop) else ():
        is_first = seen.tree.function_of(start).name == "__init__" and not read_in(start.value)
        if is_first and any(changes_variable(n, assigned_name(start)) for n in walk(loop)):
            again = {loop: [filled(start, {}), loop]}
            yield CodeEdit(loop, again, "not-started-again", start, getattr(loop, "lineno", 0))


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
        is_under_elif = tree.is_elif(outer) and node in walk(vars(outer)["body"])
        cause = "too-many-tests" if is_under_elif else "indented-too-far"
        yield CodeEdit(node, moved, cause, outer)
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
        counts = () if tree.is_elif(last) else (1, 2)  # no indenting puts a line beside an elif
        for lines in (block[at : at + count] for count in counts if at + count <= len(block)):
            moved = {**{each: [] for each in lines}, last: [last, *lines]}
            yield CodeEdit(node, moved, "not-indented", inner)
        inner = last


def _restated(seen: Observation, node: ast.stmt) -> Iterator[CodeEdit]:
    def as_if(new: ast.stmt, cause: str) -> CodeEdit:
        return CodeEdit(node, {node: ast.copy_location(new, node)}, cause)

    match node:
        case ast.Expr(ast.Call(ast.Attribute(whole, "insert"), [index, item])):
            yield as_if(statement("x[a] = b", x=whole, a=index, b=item), "wrong-storing")
        case ast.Break() | ast.Continue() | ast.Pass():
            yield from (as_if(k(), "wrong-jump") for k in _JUMPS if not isinstance(node, k))
        case ast.Return(None):
            results = ("0", "1", "-1", "False", "True", "''", "[]", *seen.tree.variables(node))
            yield from (as_if(statement(f"return {each}"), "bare-return") for each in results)
        case ast.While(test, body, []):
            yield as_if(ast.If(test, body, []), "while-for-if")
        case ast.If(test, body, []) if not isinstance(body[-1], ast.Break | ast.Return):
            yield as_if(ast.While(test, body, []), "if-for-while")
        case ast.AugAssign(target, _, value):
            yield as_if(ast.Assign([target], value), "wrong-storing")
            yield from (as_if(changed(node, op=k()), "wrong-storing") for k in ARITHMETIC[:4])
            yield as_if(statement("x.append(a)", x=target, a=value), "wrong-storing")
        case ast.Assign([target], ast.UnaryOp(ast.USub(), value)) if variables_in(
            value
        ) or seen.tree.loops_around(node):
            yield as_if(statement("x -= a", x=target, a=value), "sign-after-equals")
        case ast.Assign([ast.Name() | ast.Subscript() | ast.Attribute() as target], value) if (
            ast.unparse(target) not in map(ast.unparse, walk(value))
        ):
            yield from _added_to(seen, node)


def _added_to(seen: Observation, node: ast.Assign) -> Iterator[CodeEdit]:
    """Makes a line add to what it replaces: a total, a list, or a dictionary's entry."""
    target = node.targets[0]

    def as_if(form: str, **parts: ast.AST) -> CodeEdit:
        new = ast.copy_location(statement(form, x=target, a=node.value, **parts), node)
        return CodeEdit(node, {node: new}, "replaced-in-loop")

    yield as_if("x += a")
    is_asked_first = isinstance(seen.tree.parents[node], ast.If)  # so that test is at fault
    if (
        isinstance(target, ast.Subscript)
        and type(seen.value(target.value)) is dict
        and not is_asked_first
    ):
        yield as_if("x = b.get(c, 0) + a", b=target.value, c=target.slice)
    loops = seen.tree.loops_around(node)[-1:] if variable_in(target) else []
    for loop, (start, adding) in product(loops, _WAYS_TO_COLLECT):
        edit = as_if(adding)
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
