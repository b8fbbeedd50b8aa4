"""Work that is begun and not finished: a blank, or a value that goes nowhere."""

import ast
from collections.abc import Iterator
from types import FrameType
from typing import Any

from ...running.plain import same
from ..trees import (
    assigned_name,
    called_name,
    called_word,
    changes_variable,
    is_docstring,
    stored_in,
    text,
    variable_in,
    variables_in,
    walk,
)
from ..values import shown, with_values
from .copying.program import PROGRAM
from .observation import Observation, Visit
from .signs import is_used
from .slips.slip import Slip
from .story import last_word, wrong_part

_FETCHING = ("get", "setdefault")


def loose_ends(seen: Observation, expected: Any) -> Iterator[Slip]:
    yield from _left_blank(seen)
    yield from _never_changed(seen, expected)
    for find in (_unused_items, _unused_results, _used_after_its_loop, _stale_record):
        yield from find(seen)


def _left_blank(seen: Observation) -> Iterator[Slip]:
    for visit in seen.visits:
        block = [n for n in seen.tree.block_of(visit.node) if not is_docstring(n)]
        is_bare = isinstance(visit.node, ast.Return) and visit.node.value is None
        is_all = is_bare and isinstance(seen.tree.parents.get(visit.node), ast.FunctionDef)
        is_blank = (isinstance(visit.node, ast.Pass) or is_all) and block == [visit.node]
        is_blank = is_blank and not isinstance(seen.tree.parents[visit.node], ast.ExceptHandler)
        if is_blank or getattr(getattr(visit.node, "value", None), "value", None) is ...:
            values = with_values(seen.loop_values(visit))
            state = "does nothing" if isinstance(visit.node, ast.Pass) else "is not filled in"
            words = f"Line {visit.node.lineno} {state}, and the test below gets to it."
            words += f" That happens with {values}." if values else ""
            yield Slip("unfinished", visit.node, words, "Does the task want something done there?")


def empty_branches(seen: Observation) -> Iterator[Slip]:
    """Yields each blank that is all of a function, or of an `if` with no `else`."""
    for blank in _left_blank(seen):
        outer = seen.tree.parents[blank.at]
        is_a_case = isinstance(outer, ast.If) and not outer.orelse and variables_in(outer.test)
        is_a_job = isinstance(outer, ast.FunctionDef) and outer.name != "__init__"
        if is_a_job or (is_a_case and outer not in _under_an_else(seen)):
            yield blank


def _under_an_else(seen: Observation) -> list[ast.stmt]:
    return [each for node in seen.tree.all(ast.If) for each in node.orelse]


def _never_changed(seen: Observation, expected: Any) -> Iterator[Slip]:
    """Yields the place of the missing work, where a variable is started and then only given out."""
    end = None if seen.outcome.problem else last_word(seen)
    is_result = end and isinstance(end.node, ast.Return) and same(end.value, seen.outcome.value)
    if end is None or not (is_result or end.printed is not None):
        return
    function = seen.tree.function_of(end.node)
    for name, value in wrong_part(end, expected).read.items():
        uses = [node for node in walk(function.body) if variable_in(node) == name]
        start: Any = seen.tree.statement_of(uses[0])
        is_idle = len(uses) == 2 and assigned_name(start) == name and not variables_in(start)
        is_lent = is_idle and called_name(seen.tree.parents[uses[1]]) in seen.program.excerpts
        if is_idle and not (value or is_lent or "." in name):
            words = (
                f"`{name}` starts as {shown(value)} on line {start.lineno}, and no line changes it."
            )
            hint = f"What should `{name}` collect? Write the step that adds to it."
            yield Slip("never-changed", end.node, words, hint, gap=end.node.lineno)


def _unused_items(seen: Observation) -> Iterator[Slip]:
    for loop in (each for each in seen.statements if isinstance(each, ast.For)):
        name, is_counting = variable_in(loop.target), called_name(loop.iter) == "range"
        if name and name != "_" and not is_counting and name not in variables_in(loop.body):
            words = (
                f"The loop on line {loop.lineno} puts each item of {text(loop.iter)} into "
                f"`{name}`, but no line inside it uses `{name}`."
            )
            looks = (n for n in walk(loop.body) if variable_in(n) == ast.unparse(loop.iter))
            if whole := next(looks, None):
                hint = f"Should that line look at all of {text(whole)}, or at one item?"
                yield Slip("never-used", whole, words, hint)


def _unused_results(seen: Observation) -> Iterator[Slip]:
    for idle in (each for each in seen.tree.all(ast.Expr) if isinstance(each.value, ast.Compare)):
        words = f"{text(idle.value)} on line {idle.lineno} only compares. It stores nothing."
        yield Slip("compared-not-stored", idle, words, "Two equals signs compare, and one stores.")
    for idle in (each for each in seen.tree.all(ast.Expr) if isinstance(each.value, ast.BinOp)):
        words = f"Line {idle.lineno} has {text(idle.value)} alone, which stores its result nowhere."
        yield Slip("result-thrown-away", idle, words, "Which variable should get that result?")
    for node in reversed(seen.statements):
        name = variable_in(node.target) if isinstance(node, ast.AugAssign) else assigned_name(node)
        is_worked_out = variables_in(node) or isinstance(node, ast.AugAssign)
        if name.isidentifier() and is_worked_out and not _may_be_used(seen, node, name):
            words = f"Line {node.lineno} works out `{name}`, but its value is never put to use."
            hint = f"What did you mean to do with `{name}`? Write that step, or check the name."
            yield Slip("never-used", node, words, hint)


def _may_be_used(seen: Observation, node: ast.stmt, name: str) -> bool:
    """Whether a line reads what this one stores, or could reach it by another name."""
    function = seen.tree.function_of(node)
    own = function.body[1:] if function.name == PROGRAM else function.body  # its `global` is ours
    is_global = any(isinstance(each, ast.Global | ast.Nonlocal) for each in own)
    value = getattr(node, "value", None)
    is_made_here = isinstance(value, ast.Call | ast.BinOp) and called_word(value) not in _FETCHING
    is_an_alias = not is_made_here and type(seen.value_of_name(name, node)) in (list, dict, set)
    return is_global or is_an_alias or is_used(name, function)


def _used_after_its_loop(seen: Observation) -> Iterator[Slip]:
    stores: dict[tuple[FrameType, str], Visit] = {}
    for visit in seen.visits:
        for name, value in visit.read.items():
            store = stores.get((visit.frame, name))
            loop: Any = store and store.is_pass and seen.tree.statement_of(store.node)
            inside = [*walk(loop)] if loop else [visit.node]
            if visit.node not in inside and not any(isinstance(n, ast.Break) for n in inside):
                words = (
                    f"Line {visit.node.lineno} uses `{name}` after the loop on line {loop.lineno} "
                    f"has ended, when it just holds that loop's last value, {shown(value)}."
                )
                hint = (
                    "Is that the item that you want? Another can be kept in a variable of its own."
                )
                yield Slip("used-after-loop", visit.node, words, hint)
        stored = [*visit.changes, assigned_name(visit.node)]  # even if the value is the same
        stores |= {(visit.frame, name): visit for name in stored}


def _stale_record(seen: Observation) -> Iterator[Slip]:
    """Yields each test in a loop against a best so far, which nothing brings up to date."""
    for node in (n for n in seen.statements if seen.tree.loops_around(n)):
        match node:
            case ast.If(ast.Compare(one, [ast.Lt() | ast.Gt() | ast.LtE() | ast.GtE()], [other])):
                function = seen.tree.function_of(node)
                for name in filter(None, map(variable_in, (one, other))):
                    stores = [n for n in walk(function) if changes_variable(n, name)]
                    stores += [n for n in seen.tree.all(ast.For) if name in stored_in(n.target)]
                    start = ast.unparse(stores[0]) if len(stores) == 1 else ""
                    tests = [n for n in seen.tree.all(ast.Compare) if name in variables_in(n)]
                    is_start = start.endswith((" = 0", "[0]")) and not tests[1:]  # or a pivot
                    if is_start and not seen.tree.loops_around(stores[0]):
                        words = (
                            f"Line {node.lineno} compares with `{name}` in the loop, but `{name}` "
                            f"stays as line {stores[0].lineno} left it: the loop never changes it."
                        )
                        hint = (
                            f"If `{name}` is the best so far, what should happen when it is beaten?"
                        )
                        yield Slip("never-updated", node, words, hint)
