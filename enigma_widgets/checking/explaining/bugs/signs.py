"""What the recorded run itself shows to be wrong. Each sentence is true of that run."""

import ast
from collections.abc import Collection, Iterator
from types import FrameType
from typing import Any

from ....files.wording import listed
from ...running.plain import same
from ..trees import (
    assigned_name,
    called_name,
    changes_variable,
    head_of,
    line_after,
    names_in,
    read_in,
    text,
    variables_in,
    walk,
)
from ..values import UNKNOWN, is_data, shown, with_values
from .observation import Observation, Visit
from .parting import step_name, what_it_did
from .slips.slip import Slip

_TESTS = (ast.If, ast.UnaryOp)  # of whether a list is empty


def lost_values(seen: Observation) -> Iterator[Slip]:
    """Yields each place where a value is replaced before any line has used it."""
    unused: dict[tuple[FrameType, str], Visit | None] = {}  # what stored it; None for a parameter
    frames: set[FrameType] = set()
    for visit in seen.visits:
        if visit.frame not in frames:
            frames.add(visit.frame)
            unused |= {(visit.frame, name): None for name in seen.tree.parameters(visit.node)}
        stored = visit.changes if visit.is_pass else filter(None, [assigned_name(visit.node)])
        for name in (each for each in stored if each not in visit.read and "." not in each):
            if (visit.frame, name) in unused and name in visit.changes:
                yield from _lost(seen, name, unused[visit.frame, name], visit)
        # A line that only adds to a variable has not used its value yet.
        for name in visit.read.keys() - (visit.changes.keys() if len(visit.changes) == 1 else ()):
            unused.pop((visit.frame, name), None)
        for name in visit.changes:
            unused[visit.frame, name] = visit


def _lost(seen: Observation, name: str, store: Visit | None, visit: Visit) -> Iterator[Slip]:
    """Right code drops values too, as in keeping the best so far, so only sure shapes count."""
    node, line, old = visit.node, visit.node.lineno, visit.before.get(name, UNKNOWN)
    if store is None:
        words = f"Line {line} replaces `{name}` before any line has used the value that was given."
        hint = f"The parameter `{name}` already holds a value. A new value needs a new name."
        yield Slip("parameter-overwritten", node, words, hint)
        return
    loops = seen.tree.loops_around(store.node)
    if not (visit.is_pass or is_used(name, seen.tree.function_of(node))):
        return  # that it is never used says more
    others = (each for each in seen.tree.functions if each is not seen.tree.function_of(node))
    is_shared = any(name in read_in(f) and name not in seen.tree.variables(f) for f in others)
    if store.is_pass or not is_data(old) or not loops or is_shared:
        return
    if is_used(name, loops[0], below=store.node.lineno if visit.is_pass else 0):
        return
    if visit.is_pass:
        # A change in place does reach what the loop goes through.
        if not _rebinds(store, name) or seen.tree.statement_of(node) not in loops:
            return
        words = (
            f"Line {store.node.lineno} changes only the loop's variable `{name}`, which each "
            "pass replaces. What the loop goes through stays as it was."
        )
        hint = "Did you mean another variable to change? Or to collect new items in a new list?"
        yield Slip("loop-variable-assigned", store.node, words, hint)
    elif not assigned_name(store.node) or name in store.read:
        is_a_fresh_start = seen.tree.loops_around(node) and not variables_in(node)
        if is_a_fresh_start and not (type(old) in (list, dict) and _handed_on(seen, name, store)):
            words = (
                f"Line {line} sets `{name}` to {text(node.value)} inside the loop, so what "
                f"line {store.node.lineno} had built up, {shown(old)}, is lost."
            )
            hint = f"Should `{name}` start only once, or be kept somewhere before it starts again?"
            yield Slip("started-in-loop", node, words, hint)
    elif node in loops[0].body or (store.node is not node and node in walk(loops[0])):
        words = (
            f"Line {line} replaces `{name}` inside the loop, before any line has used its value "
            f"{shown(old)}. So only the last value that it is given counts."
        )
        hint = f"`=` forgets what `{name}` held. How can an earlier pass still have its say?"
        yield Slip("replaced-in-loop", node, words, hint)


def _handed_on(seen: Observation, name: str, before: Visit) -> bool:
    """Whether an earlier line read it and changed another variable, which may still hold it."""
    earlier = seen.visits[: seen.visits.index(before)]
    return any(name in visit.read and visit.changes.keys() - {name} for visit in earlier)


def _rebinds(store: Visit, name: str) -> bool:
    is_in_place = isinstance(store.node, ast.AugAssign) and type(store.before.get(name)) is list
    return name in variables_in(store.node, ast.Store) and not is_in_place


def _only_changes(node: ast.stmt, name: str) -> bool:
    """A line that keeps what `pop` gives, or sets another variable too, has used this one."""
    if not changes_variable(node, name) or {*variables_in(node, ast.Store)} - {name}:
        return False
    written = ast.unparse(node)
    return f"{name}.pop(" not in written or written.startswith(f"{name}.")


def is_used(name: str, within: Any, below: int = 0) -> bool:
    """Whether any line in there reads the variable, other than to change that same variable."""
    inside = (node for node in walk(within.body) if isinstance(node, ast.stmt))
    lines = (node for node in inside if getattr(node, "lineno", 0) > below)
    others = [head_of(node) for node in lines if not _only_changes(node, name)]
    others += [head_of(within)] if isinstance(within, ast.While) else []
    return any(name in variables_in(parts) for parts in others)


def first_item_only(seen: Observation) -> Iterator[Slip]:
    """Yields the line that picks one item of a given list, where no line looks at the others."""
    function = seen.tree.functions[0]
    for name in seen.tree.parameters(function) if seen.visits else ():
        items = seen.visits[0].before.get(name)
        uses = [seen.tree.parents[n] for n in names_in(function.body) if n.id == name]
        picks = [each for each in uses if ast.unparse(each) == f"{name}[0]" and each in seen.last]
        picks = [each for each in picks if called_name(seen.tree.parents[each]) != "len"]
        sizes = [each for each in uses if called_name(each) == "len" or isinstance(each, _TESTS)]
        is_a_series = type(items) is list and items[1:] and len({*map(type, items)}) == 1
        if is_a_series and picks and len(picks) + len(sizes) == len(uses):
            words = f"Of the items in `{name}`, only {text(picks[0])} is ever used."
            hint = f"Does every item of `{name}` need the same work? A loop does that."
            yield Slip("first-item-only", picks[0], words, hint)


def end_left_out(seen: Observation) -> Iterator[Slip]:
    """Yields a loop over positions that misses the first or the last, which no other line sees."""
    for loop in (each for each in seen.statements if isinstance(each, ast.For)):
        function, index = seen.tree.function_of(loop), ast.unparse(loop.target)
        for name in seen.tree.parameters(loop):
            ends = {f"range(1, len({name}))": "first", f"range(len({name}) - 1)": "last"}
            uses = {ast.unparse(seen.tree.parents[n]) for n in names_in(function) if n.id == name}
            end = ends.get(ast.unparse(loop.iter))
            is_alone = sum(each.id == index for each in names_in(function, ast.Store)) == 1
            if end and is_alone and uses == {f"len({name})", f"{name}[{index}]"}:
                words = (
                    f"{text(loop.iter)} leaves out the {end} item of `{name}`, so no line sees it."
                )
                hint = "Positions go from 0 to one below the length. Which does that `range` give?"
                yield Slip("off-by-one", loop, words, hint)


def negative_indexes(seen: Observation) -> Iterator[Slip]:
    """Yields each index that has come to be -1, and so wraps round to the last item."""
    for visit in seen.visits:
        for node in (each for each in visit.values if isinstance(each, ast.Subscript)):
            is_meant = not variables_in(node.slice) or ast.unparse(node.slice).startswith("-")
            is_a_list = isinstance(visit.values.get(node.value), list | tuple | str)
            if is_a_list and same(visit.values.get(node.slice), -1) and not is_meant:
                values = with_values(
                    {n: visit.before.get(n, UNKNOWN) for n in variables_in(node.slice)}
                )
                words = (
                    f"With {values or 'those values'}, the index in {text(node)} is `-1`. Python "
                    "takes that to mean the last item, and gives no error."
                )
                hint = "Is the last item the one that you meant? The first has nothing before it."
                yield Slip("negative-index", node, words, hint)


def unreached_lines(
    seen: Observation, reached: Collection[ast.AST], expected: Any
) -> Iterator[Slip]:
    """Yields each branch that is not among the statements that any test has ``reached``.

    A line below a `return` comes first, as it can be why a test is never true.
    """
    for node in sorted(seen.tree.all(ast.stmt), key=lambda n: seen.tree.block_of(n)[:1] == [n]):
        block, outer = seen.tree.block_of(node), seen.tree.parents[node]
        at = block.index(node) if node in block else 0
        if node in reached or isinstance(node, ast.Raise | ast.Pass | ast.FunctionDef | ast.Global):
            continue
        if _is_spare_guard(node, expected):
            continue
        step = step_name(seen.tree, node)
        start = f"{step[0].upper()}{step[1:]} never runs, in any of the tests"
        hint = f"Find an input for which {step} should run, and follow it by hand."
        if at and block[at - 1] in seen.last and not isinstance(block[at - 1], ast.Global):
            words = f"{start}: the code always leaves from {_lines_of(block[at - 1])} first."
            yield Slip("never-reached", block[at - 1], words, hint)
        elif not at and isinstance(outer, ast.For) and outer in seen.last and node in outer.body:
            words = f"{start}: {text(outer.iter)} gives the loop nothing to go through."
            yield Slip(
                "never-reached",
                outer,
                words,
                "Which items should the loop get, from which to which?",
            )
        elif (
            not at
            and isinstance(outer, ast.If | ast.While)
            and _is_on_the_way(seen, outer, reached)
        ):
            truth = "never" if node in outer.body else "always"
            words = (
                f"{start}: when line {outer.lineno} is reached, {text(outer.test)} is {truth} true."
            )
            words += _when_asked([visit for visit in seen.visits if visit.node is outer])
            yield Slip("never-reached", outer, words, hint)


def _when_asked(tests: list[Visit]) -> str:
    if not (tests and (values := with_values(tests[0].read, "is"))):
        return ""
    return f" {'The first time in' if tests[1:] else 'In'} the test below, {values}."


def _lines_of(node: ast.stmt) -> str:
    first, last = node.lineno, node.end_lineno
    return f"line {first}" if first == last else f"within lines {first} to {last}"


def _is_spare_guard(node: ast.AST, expected: Any) -> bool:
    """Whether it returns a fixed value that the failing test does not want."""
    is_fixed = isinstance(node, ast.Return) and not variables_in(node)
    return is_fixed and ast.unparse(node) != f"return {expected!r}"


def _is_on_the_way(seen: Observation, test: ast.AST, reached: Collection[ast.AST]) -> bool:
    """Whether a test ran in the failing call, or is an ``elif`` that an earlier one kept out."""
    outer = seen.tree.parents[test]
    is_elif = test in reached and getattr(outer, "orelse", None) == [test]
    return test in seen.last or (is_elif and _is_on_the_way(seen, outer, reached))


def missing_return(seen: Observation) -> Iterator[Slip]:
    function = seen.function
    returns = [n for n in seen.tree.all(ast.Return) if seen.tree.function_of(n) is function]
    if (
        seen.outcome.value is None
        and not seen.outcome.problem
        and returns
        and not any(each in seen.last for each in returns)
    ):
        lines = listed([str(each.lineno) for each in returns], "or")
        words = (
            f"In the test below, the function never gets to a `return` (line {lines}). It runs off "
            "its end, and so gives `None`."
        )
        own = [v for v in seen.visits if seen.tree.function_of(v.node) is function]
        if isinstance(own[-1].node, ast.If) and with_values(own[-1].read):
            words += f" {what_it_did(seen, own[-1])}"
        for loop in dict.fromkeys(v.node for v in own if isinstance(v.node, ast.For)):
            if loop.body[0] not in seen.last:
                words += f" The loop on line {loop.lineno} has no items, so nothing inside it runs."
        hint = "What should the function give for this input? Which line should `return` that?"
        end = function.body[-1]
        yield Slip("no-return", end, words, hint, gap=line_after(end))
