"""What the wrong results have in common: how they relate to the right ones, and to the inputs."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from string import punctuation
from typing import Any

from ...files.python_source import definition_in, statements_of
from ..judging import WrongCase, holds
from ..running.answers import run
from ..running.guard import Budget
from ..running.outcome import Outcome
from ..running.plain import same
from ..trial import Trial
from .clues import Clues
from .quoting import shapes_in
from .trees import read_in, repeats_with_input
from .values import is_data, shown, without_spaces

_ENOUGH = 3  # tests, for what they share not to be chance
_SECONDS = 0.1
_HIDDEN_LOOPS = {
    "sort",
    "sorted",
    "sum",
    "join",
    "replace",
    "map",
    "filter",
    "set",
    "max",
    "min",
    "fromkeys",
}
_SEQUENCES = (list, tuple, str)

# Each is given a wrong result and the right one.
_RELATIONS: dict[str, Callable[[Any, Any], object]] = {
    "is the right one backwards": lambda got, right: got == right[::-1],
    "differs from the right one only in its capital letters": lambda g, r: g.lower() == r.lower(),
    "has extra space at its start or end": lambda got, right: got.strip() == right,
    "differs from the right one only in its spaces or line breaks": lambda g, r: (
        without_spaces(g) == without_spaces(r)
    ),
    "has the right items in the wrong order": lambda g, r: (
        isinstance(g, _SEQUENCES) and Counter(g) == Counter(r)
    ),
    "lacks only the last item": lambda got, right: got == right[:-1],
    "lacks only the first item": lambda got, right: got == right[1:],
    "has one item too many, at its end": lambda got, right: got[:-1] == right,
    "has one item too many, at its start": lambda got, right: got[1:] == right,
    "holds only the first of the right items": lambda got, right: got and got == right[:1],
    "holds only the last of the right items": lambda got, right: got and got == right[-1:],
    "is right as far as it goes, but stops too soon": lambda g, r: g and g == r[: len(g)],
    "has the right items, but some of them too often": lambda g, r: (
        Counter(g) > Counter(r) and set(g) == set(r) and isinstance(g, _SEQUENCES)
    ),
    "has all the right items, and others that should be left out": lambda g, r: (
        isinstance(g, list) and Counter(g) > Counter(r)
    ),
    "has the wrong sign": lambda got, right: got == -right,
    "is the right one with its fraction cut off": lambda got, right: got == int(right),
    "is `False` where it should be `True`": lambda got, right: got is False and right is True,
    "is `True` where it should be `False`": lambda got, right: got is True and right is False,
    "is too small": lambda got, right: type(right) in (int, float) and got < right,
    "is too large": lambda got, right: type(right) in (int, float) and got > right,
}
_PARTS = {
    "is as if only the last item of `{}` counted": slice(-1, None),
    "is as if only the first item of `{}` counted": slice(1),
    "is as if the last item of `{}` were not there": slice(-1),
    "is as if the first item of `{}` were not there": slice(1, None),
}
_EXTREMES: dict[str, Callable[[Any], object]] = {
    "is empty": lambda value: len(value) == 0,
    "has just one item": lambda value: not isinstance(value, str) and len(value) == 1,
    "is 0": lambda value: value == 0 and value is not False,
}
_FEATURES: dict[str, Callable[[Any], object]] = {
    "is negative": lambda value: value < 0,
    "has a capital letter": lambda value: "".join(value) != "".join(value).lower(),
    "has a space": lambda value: isinstance(value, str) and " " in value,
    "has punctuation": lambda value: not set(value.strip()).isdisjoint(punctuation),
    "holds a negative number": lambda value: min(value) < 0,
    "holds only negative numbers": lambda value: max(value) < 0,
    "has the same item more than once": lambda value: len(set(value)) < len(value),
    "has a tie for its largest item": lambda v: type(v) is not str and v.count(max(v)) > 1,
    "has a tie for its smallest item": lambda v: type(v) is not str and v.count(min(v)) > 1,
    "has the same digit more than once": lambda v: len(set(_digits(v))) < len(_digits(v)),
    "has a tie for its smallest digit": lambda v: _digits(v).count(min(_digits(v))) > 1,
    "has an odd number of items": lambda value: isinstance(value, list) and len(value) % 2,
    "has an even number of items": lambda value: isinstance(value, list) and len(value) % 2 == 0,
}


def patterns_in(
    trial: Trial, outcomes: Sequence[Outcome], faults: Sequence[WrongCase], clues: Clues
) -> list[str]:
    """Returns a sentence or two, each true of every failing test. Call it in the trial's folder."""
    exercise, task, source = trial.exercise, trial.task, clues.source
    is_plain = exercise.is_function and not (task.driver or task.scripts or any(task.inputs))
    is_plain = is_plain and not exercise.only_prints  # whose result is not what it gives back
    if not is_plain or outcomes[-1].stopped or any(w.is_repeat or w.case.wanted for w in faults):
        return []
    names = _parameters(
        definition_in(source, exercise.name) or definition_in(task.starter, task.name)
    )
    found = [_unused(trial, source), _shared(trial, faults, names)]
    if not (clues.finding and (clues.finding.fixed or clues.finding.contrast)):  # those say more
        found.insert(1, _relations(trial, outcomes, faults, names))
    if not (
        clues.finding and clues.finding.cause not in ("", "stops-short", "wrong-item", "never-used")
    ):
        found.insert(0, _no_loop(trial, source))
    return list(filter(None, (next(sentences, "") for sentences in found)))[:2]


def _digits(number: int) -> str:
    return f"{abs(number):d}"


def _parameters(node: ast.stmt | None) -> list[str]:
    return [each.arg for each in node.args.args] if isinstance(node, ast.FunctionDef) else []


def _unused(trial: Trial, source: str) -> Iterator[str]:
    name = trial.exercise.name
    theirs, ours = definition_in(source, name), definition_in(trial.exercise.solution, name)
    for own, needed in zip(_parameters(theirs), _parameters(ours), strict=False):
        if theirs and ours and own not in read_in(theirs) and needed in read_in(ours):
            yield f"Your function never uses `{own}`. One plan that works does."


def _no_loop(trial: Trial, source: str) -> Iterator[str]:
    def has_a_loop(code: str) -> bool:
        nodes = ast.walk(ast.Module(statements_of(code), []))
        return any(map(repeats_with_input, nodes))

    is_one_call = source.count("def ") == source.count(f"{trial.exercise.name}(") == 1
    repeats = has_a_loop(source) or "for " in source or shapes_in(source) & _HIDDEN_LOOPS
    if is_one_call and not repeats and has_a_loop(trial.exercise.solution):
        yield "Your function has no loop, so each line runs once at most, whatever it is given."


def _relations(
    trial: Trial, outcomes: Sequence[Outcome], faults: Sequence[WrongCase], names: Sequence[str]
) -> Iterator[str]:
    pairs = [(wrong.outcome.value, wrong.case.expected) for wrong in faults]
    if any(
        not is_data(got) or got is None or got == right or same(got, right) for got, right in pairs
    ):
        return
    if len(outcomes) >= _ENOUGH and all(same(each.value, pairs[0][0]) for each in outcomes):
        yield f"Your function gives {shown(pairs[0][0])} in every test."
    if len(outcomes) == len(pairs) > 1 and all(got is (not right) for got, right in pairs):
        yield "In every test, your result is the opposite of the right one."
    if any(type(got) is not type(right) and not _are_numbers(got, right) for got, right in pairs):
        return
    start = "In every test that fails, your result" if len(pairs) > 1 else "Your result"
    if len(pairs) >= _ENOUGH:
        yield from (f"{start} {words}." for words in _trends(trial, faults, names))
    item = "character" if isinstance(pairs[0][1], str) else "item"
    for words, relation in _RELATIONS.items():
        is_plain_to_see = len(pairs) < _ENOUGH and not isinstance(pairs[0][1], _SEQUENCES)
        if not is_plain_to_see and all(holds(relation, *pair) for pair in pairs):
            yield f"{start} {words.replace('item', item)}."


def _trends(trial: Trial, faults: Sequence[WrongCase], names: Sequence[str]) -> Iterator[str]:
    for at, name in enumerate(names[: min(len(each.case.args) for each in faults)]):
        if all(same(each.outcome.value, each.case.args[at]) for each in faults):
            yield f"is just `{name}`, as it was given"
        yield from _as_if(trial, faults, at, name)
    pairs = [(wrong.outcome.value, wrong.case.expected) for wrong in faults]
    gaps = {round(got - right, 9) if _are_numbers(got, right) else 0 for got, right in pairs}
    if len(gaps) == 1 and (gap := gaps.pop()):
        yield f"is {gap} too large" if gap > 0 else f"is {-gap} too small"


def _are_numbers(*values: object) -> bool:
    return all(type(value) in (int, float) for value in values)


def _as_if(trial: Trial, faults: Sequence[WrongCase], at: int, name: str) -> Iterator[str]:
    """Yields each part of an argument for which our solution gives the student's results."""
    calls, got = [wrong.case.args for wrong in faults], [wrong.outcome.value for wrong in faults]
    if not all(isinstance(args[at], _SEQUENCES) for args in calls) or len(set(map(repr, got))) < 2:
        return
    solution = trial.exercise.answer_in(trial.exercise.solution)
    for words, part in _PARTS.items():
        cut = tuple((*args[:at], args[at][part], *args[at + 1 :]) for args in calls)
        results = run(
            trial.task._replace(calls=cut, barred=frozenset()), solution, Budget(_SECONDS)
        )
        if all(same(each.value, value) for each, value in zip(results, got, strict=False)):
            yield words.format(name)


def _shared(trial: Trial, faults: Sequence[WrongCase], names: Sequence[str]) -> Iterator[str]:
    """Yields what is true of the input in every test that fails, and in none that passes."""
    failing = [wrong.case.args for wrong in faults]
    failed = {id(wrong.case) for wrong in faults}
    passing = [case.args for case in trial.cases if id(case) not in failed]
    if len(passing) < _ENOUGH or any(len(args) != len(names) for args in (*failing, *passing)):
        return
    calls = (*failing, *passing)
    wanted = [True] * len(failing) + [False] * len(passing)
    for words, has_it, is_extreme in _features(names, calls, len(failing)):
        # One failing test has any number of things that are its own, unless it is an extreme.
        if has_it == wanted and (len(failing) > 1 or is_extreme):
            yield f"In these tests, it fails just when {words}."


def _features(
    names: Sequence[str], calls: Sequence[Sequence[Any]], failing: int
) -> Iterator[tuple[str, list[bool], bool]]:
    """Yields each feature's words, which calls have it, and whether it is an extreme case."""
    columns = dict(zip(names, zip(*calls, strict=True), strict=True))
    for name, column in columns.items():
        for words, test in (_EXTREMES | _FEATURES).items():
            yield f"`{name}` {words}", [holds(test, each) for each in column], words in _EXTREMES
    for (name, column), (other, others) in combinations(columns.items(), 2):
        yield f"`{name}` and `{other}` are equal", list(map(same, column, others)), False
    for name, column in columns.items():
        if _are_numbers(*column):
            low, high = min(column[:failing]), max(column[:failing])
            if len(names) == 1:  # with more, one of them is often the same by chance
                yield f"`{name}` is {low}", [each == low for each in column], False
            if failing >= _ENOUGH:
                yield f"`{name}` is {low} or more", [each >= low for each in column], False
                yield f"`{name}` is {high} or less", [each <= high for each in column], False
