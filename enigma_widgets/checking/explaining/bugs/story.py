"""Follows a wrong result back through the run, to the lines that made it. It only reports."""

import ast
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ....files.wording import counted
from ...running.outcome import TOO_MUCH_INPUT
from ...running.plain import same
from ..trees import called_name, changes_variable, text, variable_in, variables_in, walk
from ..values import is_data, is_long, kind_of, shown, some_of, with_values
from .observation import Observation, Visit
from .parting import what_it_did
from .slips.slip import Slip

_MOST_STEPS, _MOST_CHANGES = 3, 12
_FEW = 3  # lines that work something out; among more, the last is often not the one at fault


def last_word(seen: Observation) -> Visit | None:
    """Returns the `return` or the `print` that gave the result."""
    if seen.outcome.problem:  # it asked for too much input, or too little
        return seen.visits[-1] if seen.visits else None
    is_talk = bool(seen.outcome.conversation) and isinstance(seen.outcome.value, str)
    ends = [
        visit
        for visit in seen.visits
        if (visit.printed is not None if is_talk else isinstance(visit.node, ast.Return))
    ]
    return max(ends or seen.visits, key=lambda visit: visit.ended, default=None)


def wrong_part(end: Visit, expected: Any) -> Visit:
    """Narrows a `return` of several values down to the first of them that is wrong."""
    parts = getattr(getattr(end.node, "value", None), "elts", ())
    if isinstance(expected, tuple | list) and len(expected) == len(parts):
        for part, wanted in zip(parts, expected, strict=True):
            if (names := variables_in(part)) and not same(end.values.get(part), wanted):
                return replace(end, before={n: v for n, v in end.before.items() if n in names})
    return end


def wrong_kind(seen: Observation, end: Visit, expected: Any) -> Iterator[Slip]:
    """Yields a `return` that works out the wrong kind of value, or gives a whole collection."""
    kinds = [kind_of(each) for each in (end.value, expected) if each is not None and is_data(each)]
    is_result = isinstance(end.node, ast.Return) and same(end.value, seen.outcome.value)
    is_half_way = isinstance(end.value, list | dict) and not isinstance(expected, list | dict)
    if is_result and len({*kinds}) == 2 and (is_half_way or not variable_in(end.node.value)):
        words = f"Line {end.node.lineno} gives back {kinds[0]}, where the test wants {kinds[1]}."
        yield Slip("", end.node, words, "What does the task say that the function returns here?")


def steps_behind(seen: Observation, end: Visit) -> list[Visit]:
    """Returns the visits on which its value depends, the latest first."""
    steps, needed = [end], set(end.read)
    wants_test = not needed  # a fixed result was chosen by the last test
    for visit in reversed([each for each in seen.visits if each.ended < end.ended]):
        is_here = visit.frame is end.frame
        stored = {name for name in visit.changes if is_here or "." in name} & needed
        is_test = isinstance(visit.node, ast.If | ast.While) and visit.frame is steps[-1].frame
        is_around = wants_test or steps[-1].node in walk(visit.node)
        if isinstance(visit.node, ast.While):  # its last test decides how many passes there are
            is_around = is_around or not needed.isdisjoint(variables_in(visit.node, ast.Store))
        if isinstance(visit.node, ast.For) and any(v.node is visit.node.target for v in steps):
            needed |= {n for n in visit.read if is_here or "." in n}
        if stored or (is_test and is_around):
            steps.append(visit)
            needed = (needed - stored) | {n for n in visit.read if is_here or "." in n}
            wants_test = False
    return steps


def story_of(seen: Observation, end: Visit) -> Iterator[Slip]:
    """Tells how a variable that a loop builds came by its value, or else the last steps."""
    if seen.outcome.problem and seen.outcome.problem.kind == TOO_MUCH_INPUT:
        yield _asked_again(seen, end)
    steps = steps_behind(seen, end)
    working = [
        v for v in steps if not v.is_pass and v.read.keys() - {"self"} and not _only_hands_on(v)
    ]
    used = {name for visit in steps for name in visit.read}
    skipped = (n for n in seen.tree.all(ast.stmt) if n not in seen.last)  # it may be one of these
    suspects = {n for n in skipped if any(changes_variable(n, name) for name in used)}
    ends = (n for n in seen.statements if isinstance(n, ast.Return))  # of the functions it calls
    called = {called_name(part) for visit in steps for part in visit.values}
    suspects |= {n for n in ends if seen.tree.function_of(n).name in called - {seen.function.name}}
    is_sure = len(suspects | {v.node for v in working}) <= _FEW and not seen.outcome.problem
    is_sure = is_sure and end.printed is None  # an earlier `print` may be the wrong one
    is_returned = bool(variable_in(getattr(end.node, "value", None)))
    is_plain = is_returned or end.printed is not None
    for name in dict.fromkeys(name for visit in steps for name in visit.read):
        stores = [v for v in steps[::-1] if name in v.changes and not v.is_pass]
        looped = [visit for visit in stores if seen.tree.loops_around(visit.node)]
        story = _how_built(seen, name, looped[-1]) if looped else _never_built(seen, name, end)
        if story:  # a later test or sum may be what goes wrong, so the last of those is told too
            later = [v for v in working[:1] if not looped or v.ended > looped[-1].ended]
            last = "" if is_plain or not later else what_it_did(seen, later[0])
            words = story.words if last in story.words else f"{story.words} {last}"
            is_likely = is_returned and story.is_sure and (is_sure or bool(story.hint))
            words = f"{_which_call(seen, looped[-1])} {words}".strip() if looped else words
            yield story._replace(words=words, is_sure=is_likely)
    told = working[:_MOST_STEPS]
    if words := " ".join(filter(None, (what_it_did(seen, visit) for visit in told[::-1]))):
        yield Slip("", told[0].node, words, "", is_sure=is_sure)


def _which_call(seen: Observation, visit: Visit) -> str:
    """Says which call a story is about, where the test has made several."""
    code = visit.frame.f_code
    if all(each.frame is visit.frame or each.frame.f_code is not code for each in seen.visits):
        return ""
    if given := with_values(seen.given(visit)):
        return f"Take the call of `{code.co_name}` with {given}."
    return f"Take one call of `{code.co_name}`."


def _only_hands_on(visit: Visit) -> bool:
    is_typed = "input(" in ast.unparse(visit.node) and not hasattr(visit.node, "body")
    value: Any = getattr(visit.node, "value", None)
    parts = (
        value.args[:1] if called_name(value) in ("list", "round") else getattr(value, "elts", ())
    )
    is_bare = all(map(variable_in, parts or [value]))
    is_bare = is_bare and not isinstance(visit.node, ast.AugAssign)
    return is_typed or is_bare or visit.printed is not None


def _asked_again(seen: Observation, end: Visit) -> Slip:
    words = f"Line {end.node.lineno} asks again, when the program should have stopped asking."
    hint = "What should make it stop asking? Which line looks for that, and what does it do then?"
    for loop in seen.tree.loops_around(end.node)[:1]:
        tests = [visit for visit in seen.visits if visit.node is loop]
        if isinstance(loop, ast.While) and tests[-1].read:
            words += f" {what_it_did(seen, tests[-1])}"
        elif not any(isinstance(each, ast.Break | ast.Return) for each in walk(loop)):
            words += f" The loop on line {loop.lineno} has no `break`, to end it early."
        return Slip("", loop, words, hint)
    return Slip("", end.node, words, hint)


def _how_built(seen: Observation, name: str, store: Visit) -> Slip:
    node, guard = store.node, seen.tree.parents[store.node]
    told = [
        v for v in seen.visits if (v.node, v.frame) == (node, store.frame) and name in v.changes
    ]
    at = guard if isinstance(guard, ast.If) and not guard.orelse else node
    is_sure = not isinstance(seen.tree.parents[at], ast.If) or at is node  # or either test is it
    if any(is_long(visit.changes[name]) for visit in told) or len(told) > _MOST_CHANGES:
        return Slip(
            "", at, f"Line {node.lineno} changes `{name}`, in the loop.", "", is_sure=is_sure
        )
    sentences = [*_what_it_goes_through(seen, store)]
    sentences += [what_it_did(seen, visit, to=name) for visit in told[:_MOST_STEPS]]
    if told[_MOST_STEPS:]:
        more = counted(len(told) - _MOST_STEPS, "more time")
        last = shown(told[-1].changes[name])
        sentences.append(f"That line changes it {more}, and at last makes it {last}.")
    return Slip("", at, " ".join(sentences), "", is_sure=is_sure)


def _what_it_goes_through(seen: Observation, store: Visit) -> Iterator[str]:
    own = [visit for visit in seen.visits if visit.frame is store.frame]
    for loop in (n for n in seen.tree.loops_around(store.node)[-1:] if isinstance(n, ast.For)):
        # It may leave early, or its list may change, so only the passes themselves can tell.
        passes = [tuple(visit.changes.values()) for visit in own if visit.node is loop.target]
        reached = [each if each[1:] else each[0] for each in passes if each]
        is_flat = all(map(variable_in, getattr(loop.target, "elts", ())))
        if reached and is_flat and all(is_data(each) and not is_long(each) for each in reached):
            yield f"The loop on line {loop.lineno} goes through {some_of(reached)}."


def _never_built(seen: Observation, name: str, end: Visit) -> Slip | None:
    """Tells why a line in a loop or a method, which would change a variable, did not run."""
    within = seen.tree.nodes if "." in name else walk(seen.tree.function_of(end.node))
    idle = [node for node in within if changes_variable(node, name) and node not in seen.last]
    for node in reversed(idle):
        guard = next((each for each in seen.tree.ancestors(node) if each in seen.last), node)
        is_a_test = isinstance(guard, ast.If | ast.While)
        tests = [visit for visit in seen.visits if visit.node is guard and is_a_test]
        others = (v for v in seen.visits if tests and v.frame is tests[0].frame and v.changes)
        is_looped = bool(seen.tree.loops_around(node))
        is_set = any(changes_variable(each, name) and each in seen.last for each in walk(guard))
        is_kept_out = all(bool(each.value) != (node in walk(each.node.body)) for each in tests)
        later = (v for v in seen.visits if tests and v.ended > tests[-1].ended)
        is_last = "." in name and not any(name in visit.changes for visit in later)
        if tests and is_kept_out and not is_set and (is_last or is_looped):
            test, truth = text(tests[0].node.test), "true" if tests[0].value else "false"
            values = with_values(seen.loop_values(tests[0]) | tests[0].read)
            words = (
                f"In the test below, line {node.lineno} never gets to change `{name}`, as {test} "
                f"is {truth}{' every time' if tests[1:] else ''}."
            )
            words += f" It is {'first ' if tests[1:] else ''}asked with {values}." if values else ""
            hint = f"Should `{name}` change in this test? If not, is it right as it starts?"
            return Slip("", guard, words, hint, is_sure=is_looped or not any(others))
    return None
