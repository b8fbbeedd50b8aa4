"""Describes the first step at which a student's code parts from a repaired copy of it.

The repaired copy passes every test. The words use the student's names, and do not give the edit.
"""

import ast
from collections.abc import Iterator, Mapping
from itertools import pairwise, zip_longest
from typing import Any

from ....files.wording import counted
from ..trees import CodeEdit, CodeTree, called_word, place_of, text, variables_in, walk
from ..values import ITEMS, UNKNOWN, is_data, is_long, shown, some_of, with_values
from .observation import Observation, Visit

PASSING = "a version that passes"  # which may not be the only one
_PASSING = f"where {PASSING} has"
_IN_ITS_PLACE = f"In its place, {PASSING} uses"
_SOMEWHERE = "At one point in the test below,"
_JUMPS = (ast.Return, ast.Break, ast.Continue, ast.Raise)


def where_they_part(own: Observation, fixed: Observation, edit: CodeEdit) -> str:
    """Returns nothing if they part at an error, or beyond what was recorded."""
    if edit.cause == "shadowed-test":
        return next((what_it_did(own, each) for each in _kept_out(own, fixed, edit)), "")
    if edit.cause == "lost-in-swap":  # two lines have become one, so the runs cannot be lined up
        return next(
            (what_it_did(own, v) for v in own.visits if v.node is edit.at and v.changes), ""
        )
    if edit.cause in ("missing-case", "missing-test"):
        return _case_left_out(fixed, edit)
    return _first_difference(own, fixed, edit)


def _first_difference(own: Observation, fixed: Observation, edit: CodeEdit) -> str:
    is_in_place = isinstance(edit.at, ast.expr) or all(
        isinstance(new, ast.stmt) for new in edit.changes.values()
    )
    edited = place_of(own.tree.statement_of(edit.at)) if is_in_place and not edit.gap else None
    theirs, wanted = _effects(own, edited), _effects(fixed, edited)
    for at, (did, should) in enumerate(zip_longest(theirs, wanted)):
        if did and should and _gist(did) == _gist(should):
            continue
        if (did is None and not own.is_whole) or (should is None and not fixed.is_whole):
            break
        if did is None and own.outcome.problem and not edit.gap:  # the error says it all
            break
        if did and should and place_of(did.node) == place_of(should.node):
            words = _another_call(own.given(did), fixed.given(should), did)
            if words := words or _another_result(own, did, should, edit):
                return words
            continue  # a wrong start shows in what comes of it
        if edited:
            break
        if should and (place_of(should.node) is None or _is_due(should, did, edit)):
            is_in_loop = did and did.node in walk(own.tree.loops_around(edit.at)[:1])
            is_idle = isinstance(should.node, ast.Break) and not is_in_loop  # it had ended anyway
            return "" if is_idle else _left_out(fixed, should)
        if did and (not isinstance(did.node, ast.Return) or _is_same_call(own, did, fixed, should)):
            return _one_too_many(own, did, theirs[at - 1] if at else None)
        break
    return ""


def what_it_did(seen: Observation, visit: Visit, *, to: str = "") -> str:
    """Describes one run of a line, or in brief what it did to one variable. It claims no more."""
    node, loop = visit.node, seen.loop_values(visit)
    opening = _opening(loop if to and loop else visit.read | loop)
    if isinstance(node, ast.For) and isinstance(visit.value, ITEMS) and visit.value:
        items = some_of(list(visit.value))
        return f"The loop on line {node.lineno} {_goes_through(seen, node)} {items}."
    if isinstance(node, ast.If | ast.While) and visit.is_complete:
        return f"{opening} {text(node.test)} is {'true' if visit.value else 'false'}."
    if isinstance(node, ast.Return) and is_data(visit.value):
        end = ", before the loop has ended" if seen.tree.loops_around(node) else ""
        return f"{opening} line {node.lineno} gives back {shown(visit.value)}{end}."
    for name in filter(visit.changes.__contains__, [to] if to else _named_in(node)):
        start = "Line" if opening == _SOMEWHERE else f"{opening} line"
        return f"{start} {node.lineno} makes `{name}` {shown(visit.changes[name])}."
    return ""


def _goes_through(seen: Observation, loop: ast.For) -> str:
    leaves = any(isinstance(each, ast.Return | ast.Break) for each in walk(loop))
    resizes = {"remove", "pop", "insert"} & set(map(called_word, walk(loop)))
    may_leave = leaves or resizes or seen.outcome.problem
    return "sets out to go through" if may_leave else "goes through"


def _kept_out(own: Observation, fixed: Observation, edit: CodeEdit) -> Iterator[Visit]:
    """Yields each run of a test at which a later branch acts in the repaired copy."""
    tests = (
        [v for v in run.visits if place_of(v.node) == place_of(edit.at)] for run in (own, fixed)
    )
    return (did for did, should in zip(*tests, strict=False) if did.value and should.value)


def _named_in(node: ast.AST) -> list[str]:
    return [*variables_in(node, ast.Store), *variables_in(node)]


def _effects(seen: Observation, edited: object) -> list[Visit]:
    """Returns the visits that did something, or are to the edited line, as they were completed."""
    done = (
        visit
        for visit in seen.visits
        if visit.is_complete
        and (
            visit.changes
            or visit.printed is not None
            or isinstance(visit.node, _JUMPS)
            or (edited and place_of(visit.node) == edited)
        )
    )
    return sorted(done, key=lambda visit: visit.ended)


def _gist(visit: Visit) -> object:
    value = visit.value if is_data(visit.value) else None
    if isinstance(visit.node, ast.If | ast.While):
        value = bool(visit.value)
    elif isinstance(visit.node, ast.For):
        value = list(visit.value) if isinstance(visit.value, ITEMS) else None
    elif not isinstance(visit.node, ast.Return):
        value = None
    changes = {name: each for name, each in visit.changes.items() if is_data(each)}
    return place_of(visit.node), repr((value, changes, visit.printed))


def _is_due(should: Visit, did: Visit | None, edit: CodeEdit) -> bool:
    """Whether it is the line at fault that should run here, and another that does."""
    lines = range(edit.at.lineno, (edit.at.end_lineno or 0) + 1)  # type: ignore[attr-defined]
    return should.node.lineno in lines and not (did and did.node.lineno in lines)


def _opening(values: Mapping[str, Any]) -> str:
    """Claims only one moment, where the values that can be shown do not settle what happens."""
    if not (words := with_values(values)):
        return _SOMEWHERE
    is_all = all(f"`{name}` as" in words for name in values.keys() - {"self"})
    return f"With {words}," if is_all else f"At one point, with {words},"


def _another_call(theirs: Mapping[str, Any], wanted: Mapping[str, Any], did: Visit) -> str:
    """Describes a call that is given other values, whose lines cannot be compared."""
    for name, value in theirs.items():
        if (
            is_data(value)
            and is_data(due := wanted.get(name, UNKNOWN))
            and shown(value) != shown(due)
        ):
            called = f"`{did.frame.f_code.co_name}` is called with `{name}` as {shown(value)}"
            return f"{_SOMEWHERE} {called}, {_PASSING} {shown(due)}."
    return ""


def _another_result(own: Observation, did: Visit, should: Visit, edit: CodeEdit) -> str:
    node, context = did.node, did.read | own.loop_values(did)
    if isinstance(node, ast.For) and all(isinstance(v.value, ITEMS) for v in (did, should)):
        return _other_items(own, did, list(should.value))
    if isinstance(node, ast.If | ast.While):
        context.pop(ast.unparse(node.test), None)
        return f"{_opening(context)} {_wrong_test(own, did)}{_part_of_test(own, did, should, edit)}"
    if part := _other_value(own, did, should, edit):
        context = {n: v for n, v in did.read.items() if n in variables_in(part[0])}
        context = {
            n: v for n, v in (context | own.loop_values(did)).items() if n != ast.unparse(part[0])
        }
        if any(hasattr(each, "generators") for each in own.tree.ancestors(part[0])):
            context = {}  # a comprehension's own variable, which is not recorded, matters too
        return f"{_opening(context)} {text(part[0])} is {part[1]}. {_IN_ITS_PLACE} {part[2]}."
    if did.printed is not None:
        return f"{_opening(context)} line {node.lineno} prints {shown(did.printed)}."
    if isinstance(node, ast.Return) and is_data(did.value) and is_data(should.value):
        given = {name: did.before.get(name, UNKNOWN) for name in own.tree.parameters(node)}
        return f"{_opening(given)} line {node.lineno} gives back {shown(did.value)}."
    names = [each for each in did.changes | should.changes if each in _named_in(node)]
    variable = next((n for n in names if did.changes.get(n) != should.changes.get(n)), "")
    got, wanted = ((v.after or v.before).get(variable, UNKNOWN) for v in (did, should))
    is_a_start = not did.is_pass and not context  # the right value would be the edit itself
    if is_a_start or not (is_data(got) and is_data(wanted)) or shown(got) == shown(wanted):
        return ""
    return (
        f"{_opening({} if did.is_pass else context)} line {node.lineno} leaves `{variable}` as "
        f"{shown(got)}, {_PASSING} {shown(wanted)}."
    )


def step_name(tree: CodeTree, node: ast.stmt) -> str:
    """Names a statement by its line, unless it shares that with the test above it."""
    is_shared = getattr(tree.parents[node], "lineno", 0) == node.lineno
    return text(node) if is_shared else f"line {node.lineno}"


def _wrong_test(own: Observation, did: Visit) -> str:
    test, step = text(did.node.test), step_name(own.tree, did.node.body[0])
    if isinstance(did.node, ast.While) and did.value:
        return f"{test} is true, so the lines in the loop run, where {PASSING} stops."
    if isinstance(did.node, ast.While):
        return f"{test} is false, so the loop ends. In {PASSING}, its lines run then."
    if did.value:
        return f"{test} is true, so {step} runs. In {PASSING}, it does not run then."
    return f"{test} is false, so {step} is skipped. In {PASSING}, it runs then."


def _part_of_test(own: Observation, did: Visit, should: Visit, edit: CodeEdit) -> str:
    part = _other_value(own, did, should, edit)
    if part is None or isinstance(part[0], ast.Compare | ast.BoolOp) or part[0] is did.node.test:
        return ""
    return f" Just then, {text(part[0])} is {part[1]}, and that version uses {part[2]}."


def _other_value(
    own: Observation, did: Visit, should: Visit, edit: CodeEdit
) -> tuple[ast.expr, str, str] | None:
    """Returns the smallest part of the line whose value is wrong, its value and the right one."""
    by_place = {(place_of(node), type(node)): value for node, value in should.values.items()}
    for node in (edit.at, *own.tree.ancestors(edit.at)):
        if not isinstance(node, ast.expr):
            break
        got, wanted = did.values.get(node, UNKNOWN), by_place.get((place_of(node), type(node)))
        if isinstance(new := edit.changes.get(node), ast.AST):
            wanted = should.values.get(new, UNKNOWN)
        if variables_in(node) and is_data(got) and is_data(wanted) and shown(got) != shown(wanted):
            return node, shown(got), shown(wanted)
    return None


def _other_items(own: Observation, did: Visit, wanted: list[Any]) -> str:
    loop, got = did.node, list(did.value)
    opening = _opening(did.read) if own.times[loop] > 1 else "In the test below,"
    start, other = f"{opening} the loop on line {loop.lineno}", f"At that point in {PASSING}, it"
    if any(map(is_long, (*got[:3], *wanted[:3]))):
        sizes = f"{start} gets {counted(len(got), 'item')}. {other} gets {len(wanted)}."
        return sizes if len(got) != len(wanted) else ""
    if not got:
        return f"{start} has nothing to go through. {other} gets {some_of(wanted)}."
    start = f"{start} {_goes_through(own, loop)} {some_of(got)}."
    return f"{start} {other} {words}." if (words := _other_course(got, wanted)) else start


def _other_course(got: list[Any], wanted: list[Any]) -> str:
    if not wanted:
        return "does not go round at all"
    if got == wanted[: len(got)]:
        return f"goes further, to {some_of(wanted[len(got) :])}"
    if wanted == got[: len(wanted)]:
        return f"stops before {shown(got[len(wanted)])}"
    if got == wanted[-len(got) :]:
        return f"starts sooner, with {some_of(wanted[: -len(got)])}"
    if wanted == got[-len(wanted) :]:
        return f"starts later, and leaves out {some_of(got[: -len(wanted)])}"
    if wanted == [each for each in got if each in wanted]:
        return f"leaves out {some_of([each for each in got if each not in wanted])}"
    return f"gets {some_of(wanted)}" if some_of(got) != some_of(wanted) else ""


def _case_left_out(fixed: Observation, edit: CodeEdit) -> str:
    """Describes the values for which a test that the student lacks makes a difference."""
    for visit, after in pairwise(fixed.visits + fixed.visits[-1:]):
        if isinstance(visit.node, ast.If) and place_of(visit.node) is None:
            opening = _opening(visit.read | fixed.loop_values(visit))
            if edit.cause == "missing-test" and not visit.value:
                return f"{opening} it runs, where {PASSING} leaves it out."
            if (
                edit.cause == "missing-case"
                and after is not visit
                and after.node in walk(visit.node)
            ):
                if isinstance(after.node, ast.Return) and is_data(after.value):
                    step = f"gives back {shown(after.value)}"
                else:
                    step = "takes another way"
                return f"{opening} your code goes straight on, where a version that passes {step}."
    return ""


def _left_out(fixed: Observation, should: Visit) -> str:
    """Describes a step that the repaired copy takes, and the student's code does not."""
    is_new, variable = place_of(should.node) is None, next(iter(should.changes), "")
    context = {n: v for n, v in fixed.loop_values(should).items() if n != variable}
    if not is_new:
        words = f"line {should.node.lineno} does not run at that point. In {PASSING}, it does."
        return f"{_opening(context)} {words}" if context else ""  # or there is no point to name
    if isinstance(should.node, ast.Break):
        return f"{_opening(context)} the loop goes on from there, where {PASSING} ends it."
    if is_data(old := should.before.get(variable, UNKNOWN)) and not should.is_pass:
        new = shown(should.changes[variable])
        change = "changes it" if new == shown(old) else f"makes it {new}"
        words = f"`{variable}` stays {shown(old)}, where {PASSING} {change}."
        return f"{_opening(context)} {words}"
    return ""


def _is_same_call(own: Observation, did: Visit, fixed: Observation, should: Visit | None) -> bool:
    if should is None or did.frame.f_code.co_name != should.frame.f_code.co_name:
        return False
    return not _another_call(own.given(did), fixed.given(should), did)


def _one_too_many(own: Observation, did: Visit, before: Visit | None) -> str:
    """Describes a step that the student's code takes, and the repaired copy does not."""
    opening, line = _opening(own.loop_values(did) or did.read), did.node.lineno
    variable = next((name for name, value in did.changes.items() if is_data(value)), "")
    if isinstance(did.node, ast.Return):
        return f"{opening} line {line} ends the function, where {PASSING} has more to do."
    if isinstance(did.node, ast.Break):
        return f"{opening} line {line} ends the loop, where {PASSING} goes on."
    if did.printed is not None:
        return f"{opening} line {line} prints {shown(did.printed)}."
    if did.is_pass or not variable:
        return ""
    is_second = before and not before.is_pass and variable in before.changes
    if is_second and before and before.node is not did.node and variable in before.before:
        opening = _opening(own.loop_values(before) or before.read)
        return f"{opening} lines {before.node.lineno} and {line} both change `{variable}`."
    value = shown(did.changes[variable])
    return f"{opening} line {line} sets `{variable}` to {value}."
