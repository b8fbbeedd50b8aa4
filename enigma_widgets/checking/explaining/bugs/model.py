"""Sets a student's run beside that of our solution, to find where the two first differ."""

import ast
import re
from collections.abc import Collection, Iterator, Sized
from typing import Any

from ....files.wording import listed
from ...running.plain import same
from ..trees import called_name, changes_variable, line_after, walk
from ..values import is_data, is_long, shown
from .observation import Observation, Visit
from .origins import maker_of
from .slips.slip import Slip
from .story import last_word, steps_behind, story_of

_MOST_CALLS = 60
_MOST_VALUES = 3


def wrong_helper(seen: Observation, ours: Observation, task: str) -> Iterator[Slip]:
    """Yields each call of a function that the task names, where the same call of ours differs.

    A call that our solution does not make may be one that the task rules out.
    """
    right = {_call_of(ours, end): end.value for end in _inner_ends(ours)}
    for end in _inner_ends(seen):
        name, due = seen.tree.function_of(end.node).name, right.get(_call_of(seen, end), end.value)
        is_named = name == seen.tree.functions[0].name or re.search(rf"\b{name}\(", task)
        if is_named and due != end.value and not same(due, end.value):
            is_bulky = any(map(is_long, seen.given(end).values()))
            call = f"{name}(...)" if is_bulky else _call_of(seen, end)
            words = (
                f"On the way, the call `{call}` gives {shown(end.value)}, and should give "
                f"{shown(due)}."
            )
            story = next(story_of(seen, end), Slip("", end.node, "", ""))
            story = story if end.read else story._replace(at=end.node)
            hint = "Try that call by itself in a new cell, until it is right."
            yield Slip("wrong-helper", story.at, f"{words} {story.words}".strip(), hint)


def _inner_ends(run: Observation) -> list[Visit]:
    """Returns the `return` of each call that its own code made, as those ended."""
    ends = (v for v in run.visits if isinstance(v.node, ast.Return) and is_data(v.value))
    called = set(map(called_name, run.tree.all(ast.Call)))
    inner = (v for v in ends if run.tree.function_of(v.node).name in called)
    own = (visit for visit in inner if visit.frame is not run.visits[0].frame)
    return sorted(own, key=lambda visit: visit.ended)[:_MOST_CALLS]


def _call_of(run: Observation, end: Visit) -> str:
    given = ", ".join(map(repr, run.given(end).values()))
    return f"{run.tree.function_of(end.node).name}({given})"


def _courses_in(seen: Observation) -> dict[str, list[Any]]:
    """Returns the values that each variable was given, in turn. Loops' own are left out."""
    first = seen.visits[0] if seen.visits else None
    given = seen.tree.parameters(first.node) if first else []
    courses = {name: [first.before[name]] for name in given if first and name in first.before}
    for visit in (each for each in seen.visits if not each.is_pass):
        for name, value in visit.changes.items():
            courses.setdefault(name, []).append(value)
    return {name: values for name, values in courses.items() if all(map(is_data, values))}


def where_ours_differs(seen: Observation, end: Visit, ours: Observation) -> Iterator[Slip]:
    """Yields each step at which a variable that kept pace with one of ours stops doing so."""
    theirs, our_courses = _courses_in(seen), _courses_in(ours)
    for visit in reversed(steps_behind(seen, end)):
        for name in () if visit.is_pass else visit.changes.keys() & theirs.keys():
            value = visit.changes[name]
            before = theirs[name][: next(n for n, v in enumerate(theirs[name]) if v is value)]
            worked_out = [each for each in before if each not in seen.visits[0].before.values()]
            if not any(map(_is_telling, worked_out)) or any(map(is_long, [*before, value])):
                continue
            alike = (c for each, c in our_courses.items() if ("." in each) == ("." in name))
            for rest in (_after(before, course) for course in alike):
                if rest and value not in rest and _is_alike(before[-1], value, rest[0]):
                    so_far = listed([shown(each) for each in before[-_MOST_VALUES:]], "and then")
                    words = (
                        f"In the test below, `{name}` is {so_far}, as a variable is in one right "
                        f"answer. Line {visit.node.lineno} then makes it {shown(value)}, where "
                        f"that variable goes on to {shown(rest[0])}."
                    )
                    hint = f"How would you get to {shown(rest[0])} by hand? What differs?"
                    yield Slip("", maker_of(seen, visit, name), words, hint)


def _is_telling(value: Any) -> bool:
    """Whether two variables would not hold it just by chance."""
    return bool(value) and value not in range(10) and not (type(value) is str and len(value) < 2)


def _is_alike(old: Any, new: Any, ours: Any) -> bool:
    """A list that grows and one that shrinks have different jobs, even if they start the same."""
    if all(isinstance(each, Sized) for each in (old, new, ours)):
        return not is_long(ours) and (len(new) - len(old)) * (len(ours) - len(old)) >= 0
    return not is_long(ours)


def _after(values: list[Any], course: list[Any]) -> list[Any]:
    """Returns what follows these values, if the course has them one after another."""
    ends = range(len(values), len(course))
    return next((course[end:] for end in ends if course[end - len(values) : end] == values), [])


def method_left_out(seen: Observation, end: Visit, ours: Observation) -> Iterator[Slip]:
    """Yields a method that leaves alone what the result comes from, where ours changes that."""
    if (our_end := last_word(ours)) is None:
        return
    theirs, wanted = (
        {run.tree.function_of(visit.node).name for visit in steps_behind(run, last)}
        for run, last in ((seen, end), (ours, our_end))
    )
    called = {seen.tree.function_of(visit.node) for visit in seen.visits}
    for method in (f for f in seen.tree.functions if f in called and f.name in wanted - theirs):
        sets_one = _may_set(seen, method, end.read.keys())
        for name in (each for each in end.read if "." in each and not sets_one):
            words = (
                f"The result comes from `{name}`, and the call to `{method.name}` never sets it."
            )
            hint = f"What must `{method.name}` do to it? Does the object keep enough for that?"
            leaving = (n for n in method.body if any(isinstance(r, ast.Return) for r in walk(n)))
            gap = next((each.lineno for each in leaving), line_after(method))
            yield Slip("", method.body[-1], words, hint, gap=gap)


def _may_set(seen: Observation, method: ast.FunctionDef, names: Collection[str]) -> bool:
    """Whether it changes one of these: by itself, through a call, or on another object."""
    own = (visit for visit in seen.visits if seen.tree.function_of(visit.node) is method)
    attributes = (each for each in walk(method) if isinstance(each, ast.Attribute))
    changed = {name for visit in own for name in visit.changes}
    changed |= {f"self.{each.attr}" for each in attributes if isinstance(each.ctx, ast.Store)}
    is_written = any(changes_variable(node, name) for node in walk(method) for name in names)
    return is_written or not changed.isdisjoint(names)
