"""Lines that spoil what the run had already stored."""

import ast
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from ...judging import holds
from ..trees import assigned_name, changes_to, text, variable_in, variables_in, walk
from ..values import shown
from .observation import Observation, Visit
from .slips.slip import Slip


def spoilt_entries(seen: Observation, expected: Any) -> Iterator[Slip]:
    for find in (_shared_entries, _replaced_entries, _replaced_again):
        yield from find(seen)
    if holds(lambda got: Counter(got) == Counter(expected), seen.outcome.value):
        yield from _first_removed(seen)  # it has the right items, so only their order is wrong


def _shared_entries(seen: Observation) -> Iterator[Slip]:
    """Yields each line that stores one and the same list on every pass, while it is changed."""
    for node in (each for each in seen.statements if seen.times[each] > 1):
        match node:
            case ast.Assign([ast.Subscript()], ast.Name(name) as part) | ast.Expr(
                ast.Call(ast.Attribute(_, "append"), [ast.Name(name) as part])
            ) if loops := seen.tree.loops_around(node):
                is_kept = name not in variables_in(loops[-1], ast.Store)
                if is_kept and type(seen.value(part)) is list and changes_to(name, loops[-1]):
                    words = (
                        f"Line {node.lineno} stores the very same list, `{name}`, each time. "
                        f"So a later change to `{name}` shows in every place that holds it."
                    )
                    hint = "Storing a list makes no copy. When is a new list needed?"
                    yield Slip("same-list-twice", node, words, hint)


def _replaced_entries(seen: Observation) -> Iterator[Slip]:
    """Yields each line that stores over a dictionary's entry without looking at the dictionary."""
    for visit in seen.visits:
        match visit.node:
            case ast.Assign([ast.Subscript(whole, key)]) if visit.changes:
                name, entry = variable_in(whole), visit.values.get(key)
                old, is_guarded = visit.before.get(name), _guard_of(seen, visit)
                around = seen.tree.loops_around(visit.node)[:1] or seen.tree.block_of(visit.node)
                looks = [n for n in walk(around) if variable_in(n) == name and n is not whole]
                is_blind = not (is_guarded or looks)
                if is_blind and isinstance(old, dict) and entry in old:
                    words = (
                        f"Line {visit.node.lineno} stores under the key {shown(entry)} again, so "
                        f"{shown(old[entry])}, which `{name}` held there, is lost."
                    )
                    hint = f"What should happen when the key is already in `{name}`?"
                    yield Slip("item-replaced", visit.node, words, hint)


def sorted_by_first_item(seen: Observation) -> Iterator[Slip]:
    """Yields each sort of pairs with no ``key``, in code that has no loop to reorder them."""
    for call in seen.tree.all(ast.Call) if not seen.tree.all(ast.For) else ():
        match call:
            case ast.Call(ast.Name("sorted"), [part]) | ast.Call(ast.Attribute(part, "sort")):
                items, has_key = seen.first.get(part), any(k.arg == "key" for k in call.keywords)
                if (
                    isinstance(items, list)
                    and items[1:]
                    and type(items[0]) is tuple
                    and not has_key
                ):
                    words = (
                        f"{text(call)} on line {call.lineno} orders items such as "
                        f"{shown(items[0])} by their first part, before any other."
                    )
                    yield Slip("", call, words, "Which part of each item should decide the order?")


def _guard_of(seen: Observation, visit: Visit) -> ast.If | None:
    outer = seen.tree.parents[visit.node]
    return outer if isinstance(outer, ast.If) and visit.node in outer.body else None


def _replaced_again(seen: Observation) -> Iterator[Slip]:
    """Yields each `replace` in a loop that changes a character which an earlier pass put there."""
    for node in seen.tree.all(ast.Assign):
        if (name := assigned_name(node)) and ast.unparse(node.value).startswith(f"{name}.replace("):
            visits = [v for v in seen.visits if v.node is node and name in v.changes][:30]
            for first, later in combinations(visits, 2):
                texts = [
                    each.get(name, "") for v in (first, later) for each in (v.before, v.changes)
                ]
                if len(set(map(len, texts))) == 1:
                    for old, new, met, last in zip(*texts, strict=True):
                        if old != new == met != last:
                            words = (
                                f"Line {node.lineno} turns {shown(old)} into {shown(new)}, and a "
                                f"later pass turns that same {shown(new)} into {shown(last)}. "
                                f"`replace` works on all of `{name}`, even the changed parts."
                            )
                            hint = (
                                "Go through the text one character at a time, and build a new one."
                            )
                            yield Slip("replaced-twice", node, words, hint)


def _first_removed(seen: Observation) -> Iterator[Slip]:
    """Yields each `remove` of a repeated item."""
    for visit in seen.visits:
        match visit.node:
            case ast.Expr(ast.Call(ast.Attribute(whole, "remove"), [part])):
                items, item = visit.before.get(variable_in(whole)), visit.values.get(part)
                held = items if isinstance(items, list) else []
                places = [at for at, each in enumerate(held) if each == item]
                if places and places[-1] - places[0] >= len(places):
                    words = (
                        f"On line {visit.node.lineno}, {text(whole)} is {shown(items)}, and "
                        f"`remove` takes out its first {shown(item)}, never a later one."
                    )
                    hint = (
                        "Which of the equal items should stay? A new list may be easier to build."
                    )
                    yield Slip("first-of-equals", visit.node, words, hint)
