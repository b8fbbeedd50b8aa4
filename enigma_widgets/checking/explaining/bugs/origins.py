"""Follows a bad value back through the recorded run, to the line that made it."""

import ast
import re
from collections.abc import Collection, Iterator
from typing import Any

from ...running.plain import same
from ..crash_site import Crash
from ..trees import (
    Loop,
    assigned_name,
    called_name,
    changes_variable,
    head_of,
    line_after,
    method_call,
    names_in,
    text,
    variable_in,
    variables_in,
    walk,
)
from ..values import UNKNOWN, is_data, shown, with_values
from .observation import Observation, Visit
from .parting import what_it_did
from .slips.slip import Slip

_SEQUENCES = (list, str)


def origin_of_crash(seen: Observation, reached: Collection[ast.AST]) -> Iterator[Slip]:
    """``reached`` has the statements that run in any test."""
    if (crash := seen.crash) is None or not seen.is_whole or not isinstance(crash.node, ast.expr):
        return
    visits = [visit for visit in seen.visits if visit.frame is crash.frame]
    if visits and isinstance(crash.error, IndexError):
        yield from _index_too_far(seen, crash, visits[-1])
    if "NoneType" in str(crash.error):
        yield from _gave_nothing(seen, crash)
    if isinstance(crash.error, UnboundLocalError):
        yield from _never_given(seen, crash)
    yield from _bad_value(seen, crash, visits, reached) if visits else ()


def _bad_value(
    seen: Observation, crash: Crash, visits: list[Visit], reached: Collection[ast.AST]
) -> Iterator[Slip]:
    names = variables_in(getattr(crash.node, "value", crash.node))
    yield from _one_character(seen, crash)
    for name in sorted(names, key=lambda each: visits[-1].before.get(each) is not None):
        value, stores = visits[-1].before.get(name, UNKNOWN), _stores_of(name, visits[:-1])
        if not stores or not is_data(value):
            continue
        store, function = stores[-1].node, seen.tree.function_of(crash.node)
        hint = f"Line {crash.node.lineno} may be right. Work out why `{name}` is {shown(value)}."
        idle = [n for n in walk(function) if changes_variable(n, name) and n not in reached]
        if value is None and isinstance(source := getattr(store, "value", None), ast.Call):
            words = (
                f"Line {store.lineno} stores `None` in `{name}`: that is what {text(source)} gives."
            )
            yield Slip("none-stored", store, words, hint)
        elif not value and idle and any(n.body[0] in seen.last for n in _ended(seen, idle[0])):
            words = (
                f"`{name}` is still {shown(value)} from line {store.lineno}, because line "
                f"{idle[0].lineno}, which changes it, never runs in any of the tests."
            )
            yield Slip("never-reached", idle[0], words, hint)
        elif value == []:
            yield from _emptied(seen, name, stores[-1], visits, hint)
        else:
            yield from _wrong_kind(crash, name, value, stores[-1])


def _emptied(
    seen: Observation, name: str, last: Visit, visits: list[Visit], hint: str
) -> Iterator[Slip]:
    store = last.node
    if loop := _went_round_after(last, visits):
        words = (
            f"Line {store.lineno} takes the last item out of `{name}`. But {text(loop.test)} "
            f"on line {loop.lineno} is still true then, so the loop goes round again."
        )
        tested = variables_in(loop.test)
        is_fixed = tested and not any(changes_variable(n, v) for n in walk(loop) for v in tested)
        words += " Nothing in the loop changes what that test looks at." if is_fixed else ""
        yield Slip("", loop, words, "When should the loop stop? What brings that about?")
    elif isinstance(getattr(store, "value", None), ast.ListComp):
        words = f"{what_it_did(seen, last)} Its `if` lets none of the items through."
        tests = store.value.generators[0].ifs
        yield from [Slip("", store, words, hint)] if tests and tests[0] in last.values else []
    elif last.before.get(name) and not isinstance(store, ast.Assign):
        words = f"By then, line {store.lineno} has taken the last item out of `{name}`."
        yield Slip(
            "", visits[-1].node, words, f"Should `{name}` be empty? Is it the list you want?"
        )


def _wrong_kind(crash: Crash, name: str, value: Any, last: Visit) -> Iterator[Slip]:
    store, was_text = last.node, isinstance(last.before.get(name), str)
    start, hint = f"Line {store.lineno} makes `{name}`", f"What kind of value should `{name}` hold?"
    if type(value) in (int, float) and _is_used_as_a_list(name, crash):
        yield Slip("wrong-type", store, f"{start} a number, {shown(value)}, and not a list.", hint)
    elif isinstance(value, str) and re.fullmatch(rf"{name}\[\w+]\[\w+]", ast.unparse(crash.node)):
        words = f"{start} a text, {shown(value)}, and not a list of rows."
        yield Slip("wrong-type", store, words, hint)
    elif re.match(r"TypeError.*\bstr\b", repr(crash.error)) and type(value) is str and not was_text:
        yield Slip("", crash.node, f"`{name}` became text on line {store.lineno}.", "")


def _one_character(seen: Observation, crash: Crash) -> Iterator[Slip]:
    """Yields a loop over a text of several lines, whose variable is taken for one of those."""
    for loop in (each for each in seen.tree.loops_around(crash.node) if isinstance(each, ast.For)):
        whole, line = seen.value(loop.iter), seen.tree.statement_of(crash.node)
        owners = (n.value for n in walk(line) if isinstance(n, ast.Subscript | ast.Attribute))
        given = (each for n in walk(line) if isinstance(n, ast.Call) for each in n.args)
        is_cut_up = ast.unparse(loop.target) in map(variable_in, (*owners, *given))
        if is_cut_up and isinstance(whole, str) and "\n" in whole.strip():
            words = (
                f"{text(loop.iter)} is one text, so the loop on line {loop.lineno} goes through it "
                "a character at a time, and not a line at a time."
            )
            yield Slip("wrong-type", loop, words, "Text has a method that cuts it into its lines.")


def _is_used_as_a_list(name: str, crash: Crash) -> bool:
    match crash.node:
        case ast.Compare(_, [ast.In() | ast.NotIn()], [whole]) | ast.Attribute(whole, "append"):
            return variable_in(whole) == name
    return False


def _index_too_far(seen: Observation, crash: Crash, last: Visit) -> Iterator[Slip]:
    for loop in seen.tree.loops_around(crash.node):
        head = loop.iter if isinstance(loop, ast.For) else loop.test
        counters = variables_in(getattr(loop, "target", head), ast.Store) or variables_in(head)
        for name in (n for n in variables_in(getattr(crash.node, "slice", [])) if n in counters):
            if type(value := last.before.get(name)) is int:
                words = (
                    f"In the loop on line {loop.lineno}, `{name}` gets to be {shown(value)} there."
                )
                hint = f"For which values of `{name}` does that line work? What about the others?"
                yield from _shrunk(seen, crash, loop)
                yield Slip("", crash.node, words, hint)


def _shrunk(seen: Observation, crash: Crash, loop: Loop) -> Iterator[Slip]:
    """Yields a line that has taken an item out of a list, since a `for` counted its positions."""
    name = variable_in(getattr(crash.node, "value", None))
    begun = max(at for at, visit in enumerate(seen.visits) if visit.node is loop)
    head = ast.unparse(loop.iter) if isinstance(loop, ast.For) else ""
    is_counted = head and ("len(" not in head or f"len({name})" in head)
    for store in _stores_of(name, seen.visits[begun:]) if is_counted else ():
        old, new = store.before.get(name), store.changes[name]
        if isinstance(old, _SEQUENCES) and isinstance(new, _SEQUENCES) and len(new) < len(old):
            words = (
                f"Line {store.node.lineno} has made `{name}` shorter, but the loop on line "
                f"{loop.lineno} goes on to the positions that it had when that loop began."
            )
            hint = "Should the loop end after that line? Or can you leave that list alone?"
            yield Slip("changed-while-looping", store.node, words, hint)


def _gave_nothing(seen: Observation, crash: Crash) -> Iterator[Slip]:
    """Yields the end of the student's function, if a call of it has just run off that."""
    last = next((v for v in reversed(seen.visits) if v.frame is not crash.frame), None)
    if last is None or isinstance(last.node, ast.Return):
        return
    function = seen.tree.function_of(last.node)
    calls = (each for each in walk(crash.node) if called_name(each) == function.name)
    if any(seen.value(each) is None for each in calls):
        given = with_values(seen.given(last))
        words = f"With {given or 'those values'}, `{function.name}` gets to no `return`."
        hint = "What should it give in that case? Write that part."
        yield Slip("no-return", function.body[-1], words, hint, gap=line_after(function))


def _never_given(seen: Observation, crash: Crash) -> Iterator[Slip]:
    for store in names_in(seen.tree.function_of(crash.node), ast.Store):
        line = seen.tree.statement_of(store)
        needs_it = isinstance(line, ast.AugAssign) or store.id in variables_in(head_of(line))
        if (
            store.id == variable_in(crash.node)
            and store.lineno < crash.node.lineno
            and not needs_it
        ):
            words = f"Line {store.lineno} would give it one, but does not in the test below."
            hint = "What should happen for that input? Start the variable earlier, or test first."
            yield Slip("", crash.node, words, hint)


def _went_round_after(store: Visit, visits: list[Visit]) -> ast.While | None:
    """Returns the ``while`` that began another pass after a line in it had emptied a list."""
    later = visits[visits.index(store) :]
    is_emptied = not isinstance(store.node, ast.Assign) or store.changes.keys() & store.read.keys()
    tests = (v.node for v in later if isinstance(v.node, ast.While) and v.is_complete and v.value)
    return next((loop for loop in tests if is_emptied and store.node in walk(loop)), None)


def _ended(seen: Observation, node: Any) -> list[Loop]:
    """Returns the loops around a node that had ended by the time of the error."""
    return [
        n
        for n in seen.tree.loops_around(node)
        if n not in seen.tree.loops_around(seen.interrupted[-1])
    ]


def _stores_of(name: str, visits: list[Visit]) -> list[Visit]:
    return [visit for visit in visits if name in visit.changes and not visit.is_pass]


def origin_of_result(seen: Observation, end: Visit, expected: Any) -> Iterator[Slip]:
    """Yields the step that put the first wrong item into a list or a text."""
    part, got = getattr(end.node, "value", None), end.value
    if not same(got, seen.outcome.value):  # a driver or a test made something else of it
        return
    if isinstance(part, ast.Tuple) and type(expected) is tuple and len(expected) == len(got):
        triples = zip(part.elts, got, expected, strict=False)
        part, got, expected = next((t for t in triples if not same(*t[1:])), (part, got, expected))
    name = variable_in(part)
    stores = _stores_of(name, [visit for visit in seen.visits if visit.frame is end.frame])
    methods = (each[1] for each in map(method_call, seen.tree.nodes) if each)
    goes_in_front = any(ast.unparse(visit.node).endswith(f" + {name}") for visit in stores)
    is_in_order = not ("insert" in methods or goes_in_front)  # or an item may come before its turn
    if (
        is_in_order
        and len(stores) > 1
        and type(got) is type(expected)
        and isinstance(got, _SEQUENCES)
    ):
        yield from _first_wrong_item(seen, name, stores, expected)


def _first_wrong_item(
    seen: Observation, name: str, stores: list[Visit], expected: Any
) -> Iterator[Slip]:
    steps = [(visit.before.get(name, expected[:0]), visit.changes[name]) for visit in stores]
    if any(
        {type(old), type(new)} != {type(expected)} or new[: len(old)] != old for old, new in steps
    ) or any(name not in variables_in(v.node) and assigned_name(v.node) for v in stores[1:]):
        return  # it is not built up from its start
    for visit, (old, new) in zip(stores, steps, strict=True):
        if same(new, expected[: len(new)]):
            continue
        if not same(old, expected[: len(old)]):  # it was wrong as it was given
            return
        added, due = new[len(old) :], expected[len(old) : len(new)]
        is_one = isinstance(added, list) and len(added) == 1
        item = added[0] if is_one else added
        read = {each: value for each, value in visit.read.items() if each != name}
        values = with_values(seen.loop_values(visit) | read)
        start = f"With {values}, line" if values else "Line"
        start = f"{start} {visit.node.lineno} adds {shown(item)} to `{name}`"
        guard = seen.tree.parents[visit.node]
        is_unwanted = is_one and (item in old or item not in expected)
        is_extra = not due or (is_unwanted and len(steps[-1][1]) > len(expected))
        wanted = due[0] if is_one and due else due
        if due:
            words = f"{start}, where {shown(wanted)} should come next."
        else:
            words = f"{start}, which is already long enough."
        if is_extra:
            hint = f"What lets line {visit.node.lineno} run that time? Should it?"
        else:
            hint = f"How would you get {shown(wanted)} there by hand? What differs?"
        is_early = is_one and item in expected[len(new) :]  # so another item was passed over
        is_in_kind = not due or _is_like(item, wanted)  # or the line itself is at fault
        is_let_in = (is_extra or is_early) and is_in_kind and isinstance(guard, ast.If)
        yield Slip("wrong-item", guard if is_let_in else maker_of(seen, visit, name), words, hint)
        return


def _is_like(one: Any, other: Any) -> bool:
    if type(one) is type(other) is list and one and other:
        return _is_like(one[0], other[0])
    return type(one) is type(other)


def maker_of(seen: Observation, visit: Visit, name: str) -> ast.AST:
    """Returns the line that worked out an item, where the one that adds it only hands it on."""
    is_bare = not any(isinstance(each, ast.BinOp | ast.Subscript) for each in walk(visit.node))
    earlier = [each for each in seen.visits[: seen.visits.index(visit)] if not each.is_pass]
    for other in (each for each in visit.read if each != name and is_bare):
        for store in (each for each in _stores_of(other, earlier)[-1:] if each.read):
            guard = seen.tree.parents[store.node]
            return (
                guard if isinstance(guard, ast.If) and visit.node not in walk(guard) else store.node
            )
    return visit.node  # type: ignore[no-any-return]
