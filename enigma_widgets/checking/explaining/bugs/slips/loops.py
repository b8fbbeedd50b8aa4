"""Slips in what happens before, inside and after a loop."""

import ast
from collections.abc import Iterator, Sequence

from ..observation import Observation
from ..trees import (
    Changes,
    Loop,
    assigned_name,
    called_name,
    changed,
    expression,
    method_call,
    name,
    names_in,
    read_in,
    statement,
    stored_in,
    text,
    walk,
)
from .results import GIVE_NOTHING
from .slip import Slip

_CHANGING = (*GIVE_NOTHING, "pop")
_CANNOT_SET = "the function cannot give it a new value"
_STILL_HOLDS = "it still holds what earlier calls put there"


def changes_to(variable: str, within: ast.AST | Sequence[ast.AST]) -> list[ast.stmt]:
    """The statements that change a list or dictionary in place, or add to a total."""
    return [
        node
        for node in walk(within)
        if isinstance(node, ast.stmt) and variable in _changed_by(node)
    ]


def _changed_by(node: ast.stmt) -> set[str]:
    parts: list[ast.expr] = []
    if isinstance(node, ast.AugAssign):
        parts = [node.target]
    elif isinstance(node, ast.Assign | ast.Delete):
        targets = [t for each in node.targets for t in getattr(each, "elts", [each])]
        parts = [each for each in targets if isinstance(each, ast.Subscript)]
    if isinstance(node, ast.Expr | ast.Assign | ast.Return):
        parts += [m[0] for m in map(method_call, walk(node)) if m and m[1] in _CHANGING]
    return {ast.unparse(part).partition("[")[0] for part in parts}


def _updates(variable: str, loop: Loop, start: ast.stmt) -> list[ast.stmt]:
    stores = (
        n for n in walk(loop.body) if isinstance(n, ast.Assign) and assigned_name(n) == variable
    )
    return [each for each in (*changes_to(variable, loop.body), *stores) if each is not start]


def started_too_often(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.Assign):
        variable, loops = assigned_name(node), seen.tree.loops_around(node)
        outside = [loop for loop in loops if not read_in(node.value) & stored_in(loop)]
        if variable and outside and node in loops[0].body and _updates(variable, loops[0], node):
            is_empty = ast.unparse(node.value) in ("[]", "{}", "''", "set()", "list()", "dict()")
            action = (
                f"makes `{variable}` empty again"
                if is_empty
                else f"sets `{variable}` back to {text(node.value)}"
            )
            words = (
                f"{action} each time round the loop, so all that the loop did to it before is lost."
            )
            mends: list[Changes] = [{node: [], loop: [node, loop]} for loop in outside]
            yield Slip(
                "started-in-loop",
                node,
                words,
                f"`{variable}` should be started once, before the loop.",
                mends,
            )


def started_too_seldom(seen: Observation) -> Iterator[Slip]:
    for node in filter(assigned_name, seen.tree.all(ast.Assign)):
        variable, block = assigned_name(node), seen.tree.block_of(node)
        change = f"`{variable}` should be started afresh inside the loop."
        for loop in (each for each in walk(block[block.index(node) :]) if isinstance(each, Loop)):
            mends: list[Changes] = [{loop.body[0]: [changed(node), loop.body[0]]}]
            once = f"`{variable}` only once, so the loop on line {loop.lineno}"
            is_list = isinstance(seen.value(node.value), list | dict)
            if is_list and f".append({variable})" in ast.unparse(loop):
                words = f"makes {once} adds the very same list every time."
                yield Slip("same-list-twice", node, words, change, mends)
            elif _holds_a_loop(loop) and _updates(variable, loop, node):
                words = f"sets {once} goes on each time with what was left in it before."
                yield Slip("started-before-loop", node, words, change, mends)


def _holds_a_loop(loop: Loop) -> bool:
    return any(isinstance(each, Loop) for each in walk(loop.body))


def started_outside(seen: Observation) -> Iterator[Slip]:
    hidden = seen.program.hidden if isinstance(seen.error, UnboundLocalError) else {}
    for function in seen.tree.functions:
        first = next(each for each in function.body if not isinstance(each, ast.Global))
        for variable, value in (seen.program.globals | _default_lists(function) | hidden).items():
            updates = _additions(variable, function)
            if updates and type(value) in (list, dict, set, int, float, str):
                fresh = statement(f"x = {type(value).__name__}()", x=name(variable))
                effect = _CANNOT_SET if variable in hidden else _STILL_HOLDS
                words = (
                    f"changes `{variable}`, which was started outside the function, so {effect}."
                )
                change = f"Start `{variable}` inside the function, so that each call gets its own."
                mends: list[Changes] = [{first: [fresh, first]}]
                yield Slip("started-outside", updates[0], words, change, mends, True)


def _default_lists(function: ast.FunctionDef) -> dict[str, object]:
    """A parameter's default is made once, as if it stood outside."""
    pairs = zip(reversed(function.args.args), reversed(function.args.defaults), strict=False)
    return {parameter.arg: [] for parameter, default in pairs if isinstance(default, ast.List)}


def _additions(variable: str, function: ast.FunctionDef) -> list[ast.stmt]:
    stores = (n for n in walk(function) if isinstance(n, ast.Assign) and variable in read_in(n))
    return [*changes_to(variable, function), *(n for n in stores if assigned_name(n) == variable)]


def variable_assigned(seen: Observation) -> Iterator[Slip]:
    for loop in (each for each in seen.tree.all(ast.For) if isinstance(each.iter, ast.Name)):
        variable, kept = ast.unparse(loop.target), name("<kept>")
        stores = [each for each in names_in(loop.body, ast.Store) if each.id == variable]
        reads = [each for each in names_in(loop.body) if each.id == variable]
        if stores and all(each.lineno <= stores[-1].lineno for each in reads):
            words = (
                f"changes only the loop's variable `{variable}`. {text(loop.iter)} stays as it was."
            )
            collecting = changed(
                loop, body=[*loop.body, statement("x.append(a)", x=kept, a=loop.target)]
            )
            mend = [
                statement("x = []", x=kept),
                collecting,
                statement("x = a", x=loop.iter, a=kept),
            ]
            change = "Collect the new values in a new list."
            node = seen.tree.statement_of(stores[-1])
            yield Slip("loop-variable-assigned", node, words, change, [{loop: mend}], True)


def returns_too_early(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.Return):
        loops, parent = seen.tree.loops_around(node), seen.tree.parents[node]
        if not loops:
            continue
        is_else = isinstance(parent, ast.If) and node in parent.orelse
        if parent is loops[0] or is_else:
            when = "as soon as one item fails the `if`" if is_else else "the first time round"
            words = (
                f"ends the function {when}, so the loop on line {loops[0].lineno} never gets to "
                "the rest."
            )
            mends: list[Changes] = [{node: [], loop: [loop, node]} for loop in loops]
            mends += [{node: []}]
            change = "That `return` should wait until the loop has finished."
            is_certain = parent is loops[0] and not any(
                isinstance(n, ast.Continue) for n in walk(parent)
            )
            yield Slip("return-in-loop", node, words, change, mends, is_certain)


def changed_while_looping(seen: Observation) -> Iterator[Slip]:
    for loop in seen.tree.all(ast.For):
        items = ast.unparse(loop.iter).removeprefix("range(len(").removesuffix("))")
        for node in changes_to(items, loop.body):
            methods = {method[1] for method in map(method_call, walk(node)) if method}
            grows = methods & {"append", "insert"}
            if grows or methods & {"remove", "pop"} or isinstance(node, ast.Delete):
                effect = "never runs out of items" if grows else "loses its place"
                words = (
                    f"changes `{items}` while the loop on line {loop.lineno} is going through it, "
                    f"so the loop {effect}."
                )
                change = "Leave the list alone, and collect what you want in a new one."
                yield Slip(
                    "changed-while-looping",
                    node,
                    words,
                    change,
                    _on_a_copy(seen, loop, items),
                    True,
                )


def _on_a_copy(seen: Observation, loop: ast.For, items: str) -> list[Changes]:
    if called_name(loop.iter) == "range" and isinstance(seen.error, IndexError):
        return []  # the error is the proof, and no small edit mends it
    copying: Changes = {loop.iter: expression("list(x)", x=loop.iter)}
    first = seen.tree.function_of(loop).body[0]
    return [copying, {**copying, first: [statement("x = list(x)", x=name(items)), first]}]


def replaced_each_time(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.Assign):
        variable, loops, value = assigned_name(node), seen.tree.loops_around(node), node.value
        if not variable or not loops or variable in read_in(loops[0]):
            continue
        target, loop = name(variable), loops[-1]
        mends: list[Changes] = [{node: statement("x += a", x=target, a=value)}]
        for start, adding in (
            ("[]", "x.append(a)"),
            ("[]", "x += a"),
            ("{}", "x.update(a)"),
            ("0", "x += a"),
        ):
            started = statement(f"x = {start}", x=target)
            mends.append({loop: [started, loop], node: statement(adding, x=target, a=value)})
        words = f"replaces `{variable}` each time round the loop, so only the last value is left."
        yield Slip(
            "replaced-in-loop",
            node,
            words,
            f"Add to `{variable}`, in place of replacing it.",
            mends,
        )


def first_of_equals(seen: Observation) -> Iterator[Slip]:
    for loop in seen.tree.all(ast.For):
        asking = f"{ast.unparse(loop.iter)}.index({ast.unparse(loop.target)})"
        calls = [n for n in walk(loop.body) if method_call(n) and ast.unparse(n) == asking]
        if calls:
            words = (
                f"uses {text(calls[0])}, which finds the first item that equals "
                f"{text(loop.target)}. That may not be the one that the loop has reached."
            )
            mend: Changes = dict.fromkeys(calls, name("<at>"))
            mend[loop.target] = ast.Tuple([ast.Name("<at>", ast.Store()), loop.target], ast.Store())
            mend[loop.iter] = expression("enumerate(x)", x=loop.iter)
            change = "Keep count of the position as the loop goes, in place of searching for it."
            yield Slip("first-of-equals", calls[0], words, change, [mend])
