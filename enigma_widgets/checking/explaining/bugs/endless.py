"""Why a loop or a recursion in the recorded run never ends."""

import ast
from collections.abc import Iterator
from itertools import takewhile
from types import FrameType
from typing import Any

from ....files.wording import listed
from ...causes import CAUSES
from ..trees import (
    called_name,
    called_word,
    changes_variable,
    method_call,
    repeats_with_input,
    text,
    variables_in,
    walk,
)
from ..values import UNKNOWN, is_data, shown, with_values
from .observation import Observation, Visit
from .parting import what_it_did
from .slips.slip import Slip

_NO_BASE = " It has no base case: an input that it answers without calling itself."
_CHOICES = (ast.BoolOp, ast.Try, ast.Match)  # other ways to write a base case
_DEEP = 50  # calls inside one another, after which a recursion is not going to end


def endless_run(seen: Observation) -> Iterator[Slip]:
    if seen.outcome.stopped or isinstance(seen.error, RecursionError):
        yield from _endless_recursion(seen)
    loops = [node for node in seen.statements if isinstance(node, ast.While)]
    if seen.outcome.stopped and loops:
        late = seen.visits[len(seen.visits) // 2 :]
        ending = {visit.node for visit in late if visit.is_complete and not visit.value}
        loop = max(loops, key=lambda each: (each not in ending, seen.times[each]))
        tests = [visit for visit in seen.visits if visit.node is loop]
        # It may have run to its end before, and only its last run is endless.
        tests = [*takewhile(lambda v: v.value and v.frame is tests[-1].frame, tests[::-1])][::-1]
        if len(tests) > 10:
            yield _endless_loop(seen, loop, tests)


def _endless_loop(seen: Observation, loop: ast.While, tests: list[Visit]) -> Slip:
    late, line, test = tests[len(tests) // 2 :], loop.lineno, text(loop.test)
    is_bare = isinstance(loop.test, ast.Constant)
    kept = [name for name in variables_in(loop) if name not in variables_in(loop, ast.Store)]
    names = kept if is_bare else variables_in(loop.test)
    values = {name: value for name in names if is_data(value := late[0].before.get(name, UNKNOWN))}
    moving = [n for n in values if any(visit.before.get(n) != values[n] for visit in late)]
    hint = "Something inside the loop must bring it nearer to its end on every pass."
    if is_bare:
        words = (
            f"The loop on line {line} had not got to a `return`, or to its own `break`, by then."
        )
        if values and not moving:
            words += f" Pass after pass starts with {with_values(values)}."
        return Slip("endless-loop", loop, words, hint)
    if moving:
        course = _course([visit.before.get(moving[0]) for visit in tests])
        words = f"{test} on line {line} stays true, while `{moving[0]}` goes {course}."
        return Slip(
            "endless-loop", loop, words, "Does it move the wrong way, or jump past its end?"
        )
    words = f"{test} on line {line} stays true pass after pass, with {with_values(values)}."
    stores = [n for n in walk(loop.body) for name in values if changes_variable(n, name)]
    if not values or not stores:
        nothing = f" Nothing in the loop changes {listed([f'`{n}`' for n in values], 'or')}."
        calls_out = {*map(called_word, walk(loop))} & {f.name for f in seen.tree.functions}
        words = f"{words}{'' if calls_out else nothing}" if values else f"{test} stays true."
        return Slip("endless-loop", loop, words, hint)
    store = max(stores, key=seen.times.__getitem__)
    if seen.times[store] < len(late):
        guard = seen.tree.parents[store]
        asked = (v for v in reversed(seen.visits) if v.node is guard and guard is not loop)
        why = what_it_did(seen, last) if (last := next(asked, None)) else ""
        words = f"{words} With those, line {store.lineno} is skipped. {why}".strip()
        return Slip("endless-loop", store, words, hint)
    running = [each for each in stores if seen.times[each] >= len(late)]
    if running[1:]:
        lines = listed([str(each.lineno) for each in running], "and")
        return Slip(
            "endless-loop", running[-1], f"{words} Lines {lines} together change nothing.", hint
        )
    return Slip("endless-loop", store, f"{words} Line {store.lineno} then changes nothing.", hint)


def _course(values: list[Any]) -> str:
    return f"{', '.join(map(shown, values[:5]))} and so on"


def _endless_recursion(seen: Observation) -> Iterator[Slip]:
    for function in seen.tree.functions:
        calls = (
            n for n in walk(function) if function.name in (called_name(n), *(method_call(n) or ()))
        )
        call, firsts = next(calls, None), _unended_calls(seen, function)
        if call is None or len(firsts) < _DEEP:
            continue
        courses = {n: [v.before.get(n) for v in firsts] for n in seen.tree.parameters(function)}
        moving = [name for name, values in courses.items() if values[-1] != values[-2]]
        test = next((n for n in walk(function) if isinstance(n, ast.If | ast.IfExp)), None)
        may_end = test or any(
            repeats_with_input(n) or isinstance(n, _CHOICES) for n in walk(function)
        )
        words = f"`{function.name}` calls itself over and over, until it is stopped."
        if not moving:
            same = with_values({name: values[-1] for name, values in courses.items()})
            words += f" Call after call starts with {same}, so it gets no smaller." if same else ""
            hint = "Does each call hand on a smaller problem?"
            yield Slip("endless-recursion", call, words + ("" if may_end else _NO_BASE), hint)
            continue
        words += f" In the calls that do not end, `{moving[0]}` goes {_course(courses[moving[0]])}."
        if may_end:
            if test and not _has_returned(seen, function):
                words += f" The test {text(test.test)} has not stopped it by then."
            hint = "Do the calls ever land on a case that ends them? How many calls does that take?"
            yield Slip("endless-recursion", test or call, words, hint)
        else:
            node, hint = seen.tree.statement_of(call), CAUSES["no-base-case"].hint
            yield Slip("no-base-case", node, words + _NO_BASE, hint, gap=node.lineno)


def _has_returned(seen: Observation, function: ast.FunctionDef) -> bool:
    returns = {node for node in walk(function) if isinstance(node, ast.Return)}
    return any(visit.node in returns and visit.is_complete for visit in seen.visits)


def _unended_calls(seen: Observation, function: ast.FunctionDef) -> list[Visit]:
    """Returns the first visit of each call that was still waiting for another at the end."""
    waiting: dict[FrameType, Visit] = {}
    for visit in (v for v in seen.visits if seen.tree.function_of(v.node) is function):
        waiting.setdefault(visit.frame, visit)
        while next(reversed(waiting)) is not visit.frame:  # the calls that it made have ended
            waiting.popitem()
        if isinstance(visit.node, ast.Return) and visit.is_complete:
            waiting.popitem()
    return list(waiting.values())
