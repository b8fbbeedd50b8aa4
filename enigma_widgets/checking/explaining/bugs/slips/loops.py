"""Mistakes in what happens before, inside and after a loop."""

import ast
from collections.abc import Iterator

from ...trees import (
    Changes,
    assigned_name,
    called_name,
    changes_to,
    expression,
    method_call,
    name,
    read_in,
    statement,
    stored_in,
    text,
    walk,
)
from ..observation import Observation
from .slip import Slip

_CANNOT_SET = "the function cannot give it a new value"
_STILL_HOLDS = "it still holds what earlier calls put there"


def started_outside(seen: Observation) -> Iterator[Slip]:
    hidden = seen.program.hidden if isinstance(seen.error, UnboundLocalError) else {}
    for function in seen.tree.functions:
        first = next(each for each in function.body if not isinstance(each, ast.Global))
        for variable, value in (seen.program.globals | hidden).items():
            updates = _additions(variable, function)
            if updates and type(value) in (list, dict, set, int, float, str):
                fresh = statement(f"x = {type(value).__name__}()", x=name(variable))
                effect = _CANNOT_SET if variable in hidden else _STILL_HOLDS
                words = (
                    f"Line {updates[0].lineno} changes `{variable}`, which was started outside the "
                    f"function, so {effect}."
                )
                hint = f"Start `{variable}` inside the function, so that each call gets its own."
                fixes: list[Changes] = [{first: [fresh, first]}]
                yield Slip("started-outside", updates[0], words, hint, fixes, True)


def shared_default(seen: Observation) -> Iterator[Slip]:
    for function in seen.tree.functions:
        pairs = zip(reversed(function.args.args), reversed(function.args.defaults), strict=False)
        for parameter, default in pairs:
            updates, first = _additions(parameter.arg, function), function.body[0]
            if updates and isinstance(default, ast.List | ast.Dict):
                words = (
                    f"Python makes the default for `{parameter.arg}` on line {default.lineno} only "
                    f"once. Line {updates[0].lineno} changes it, so {_STILL_HOLDS}."
                )
                hint = "Let the default be `None`, and make a new one inside the function then."
                fresh = statement("if x is None: x = a", x=name(parameter.arg), a=default)
                fix: Changes = {default: ast.Constant(None), first: [fresh, first]}
                yield Slip("started-outside", function, words, hint, [fix], True)


def _additions(variable: str, function: ast.FunctionDef) -> list[ast.stmt]:
    stores = (n for n in walk(function) if isinstance(n, ast.Assign) and variable in read_in(n))
    return [*changes_to(variable, function), *(n for n in stores if assigned_name(n) == variable)]


def returns_too_early(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.Return):
        loops, parent = seen.tree.loops_around(node), seen.tree.parents[node]
        if not loops:
            continue
        is_else = isinstance(parent, ast.If) and node in parent.orelse
        if parent is loops[0] or is_else:
            when = "as soon as one item gets to the `else`" if is_else else "the first time it runs"
            words = (
                f"Line {node.lineno} ends the function {when}, so the loop on line "
                f"{loops[0].lineno} can go no further."
            )
            fixes: list[Changes] = [{node: [], loop: [loop, node]} for loop in loops]
            fixes += [{node: []}]
            hint = "Is the answer known at that `return`, or only once the loop has finished?"
            is_either_way = parent in loops[0].body and isinstance(
                vars(parent)["body"][-1], ast.Return
            )
            is_certain = (parent is loops[0] or is_either_way) and not any(
                isinstance(n, ast.Continue) for n in walk(loops[0])
            )
            if is_else and is_certain and (other := vars(parent)["body"][-1]) in seen.last:
                words = (
                    f"Lines {other.lineno} and {node.lineno} both end the function, so the loop "
                    f"on line {loops[0].lineno} only ever looks at its first item."
                )
                hint = "Which of the two answers is known only once the loop has finished?"
                node, fixes = other, [{other: [], loop: [loop, other]} for loop in loops]
            yield Slip("return-in-loop", node, words, hint, fixes, is_certain)


def changed_while_looping(seen: Observation) -> Iterator[Slip]:
    for loop in seen.tree.all(ast.For):
        items = ast.unparse(loop.iter).removeprefix("range(len(").removesuffix("))")
        for node in changes_to(items, loop.body):
            calls = filter(None, map(method_call, walk(node)))
            methods = {method for owner, method in calls if ast.unparse(owner) == items}
            grows = methods & {"append", "insert"}
            is_counted = called_name(loop.iter) and not read_in(loop.body) & stored_in(loop.target)
            # An item that is appended moves no other, and a `range` is fixed when it is made.
            may_run_on = seen.outcome.stopped and not called_name(loop.iter)
            is_harmless = is_counted or ("append" in methods and not may_run_on)
            is_last = isinstance(seen.tree.block_of(node)[-1], ast.Break | ast.Return)
            is_deleted = isinstance(node, ast.Delete) and "][" not in ast.unparse(node)
            resizes = grows or methods & {"remove", "pop"} or is_deleted
            if resizes and not (is_harmless or is_last):
                effect = "never runs out of items" if grows and may_run_on else "can lose its place"
                effect = "cannot go on" if type(seen.error) is RuntimeError else effect
                gone_through = "its positions" if called_name(loop.iter) else "it"
                words = (
                    f"Line {node.lineno} changes `{items}` while the loop on line {loop.lineno} is "
                    f"going through {gone_through}, so the loop {effect}."
                )
                hint = "Can that line wait until the loop has ended? If not, work on a copy."
                yield Slip(
                    "changed-while-looping",
                    node,
                    words,
                    hint,
                    _on_a_copy(seen, loop, items),
                    True,
                )


def _on_a_copy(seen: Observation, loop: ast.For, items: str) -> list[Changes]:
    if called_name(loop.iter) == "range" and isinstance(seen.error, IndexError):
        return []  # the error is the proof, and no small edit fixes it
    copying: Changes = {loop.iter: expression("list(x)", x=loop.iter)}
    first = seen.tree.function_of(loop).body[0]
    return [copying, {**copying, first: [statement("x = list(x)", x=name(items)), first]}]


def first_of_equals(seen: Observation) -> Iterator[Slip]:
    for loop in seen.tree.all(ast.For):
        asking = f"{ast.unparse(loop.iter)}.index({ast.unparse(loop.target)})"
        calls = [n for n in walk(loop.body) if method_call(n) and ast.unparse(n) == asking]
        if calls:
            words = (
                f"{text(calls[0])} finds the first item that equals {text(loop.target)}. "
                "That may not be the one that the loop has reached."
            )
            fix: Changes = dict.fromkeys(calls, name("position"))
            fix[loop.target] = ast.Tuple(
                [ast.Name("position", ast.Store()), loop.target], ast.Store()
            )
            fix[loop.iter] = expression("enumerate(x)", x=loop.iter)
            hint = "Keep count of the position as the loop goes, in place of searching for it."
            yield Slip("first-of-equals", calls[0], words, hint, [fix])
