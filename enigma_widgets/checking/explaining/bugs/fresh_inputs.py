"""Makes up calls that are like an exercise's own, to try a fix or an idea beyond its tests."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import permutations
from typing import Any

from ...judging import holds
from ...running.answers import Task

Args = tuple[Any, ...]

_MOST = 60
_SEPARATORS = re.compile(r"\w[-,:;/=|\n]\w")
_ARGUMENT = re.compile(r"([(,\[]) ?(\d+)(?=[,)\]])")
# A task may promise any of these. One that every test keeps is kept by the made-up calls too.
_OF_ONE: tuple[Callable[[Any], object], ...] = (
    lambda value: list(value) == sorted(value),
    lambda value: len(set(map(repr, value))) == len(value),
    lambda value: len({item[-1] for item in value}) == len(value),
    lambda value: len(set(map(repr, value))) > 1,
    lambda value: value == " ".join(value.split()),
    lambda value: "".join(value) == "".join(value).upper(),
    lambda value: "".join(value) == "".join(value).lower(),
    lambda value: list(value.values()).count(max(value.values())) == 1,
)
_OF_TWO: tuple[Callable[[Any, Any], object], ...] = (
    lambda one, other: len(one) == len(other),
    lambda one, other: set(one) <= set(other),
    lambda one, other: one in other,
    lambda one, other: one <= other,
    lambda one, other: one <= len(other),
    lambda one, other: one < len(other),
)


class Inputs:
    """The arguments that an exercise's tests give, and so those that it may be given."""

    def __init__(self, calls: Sequence[Args]) -> None:
        self._calls, self._columns = calls, list(zip(*calls, strict=False))
        places = range(len(self._columns))
        promises: list[tuple[Callable[..., object], Sequence[int]]]
        promises = [(test, (at,)) for test in _OF_ONE for at in places]
        promises += [(test, pair) for test in _OF_TWO for pair in permutations(places, 2)]
        promises += [(test, (at,)) for at in places for test in _bounds(self._columns[at])]
        self._promises = [p for p in promises if all(_keeps(args, *p) for args in calls)]

    def with_one(self, args: Args, at: int, value: Any) -> Args | None:
        """Returns the call with another value in one place, unless the task may rule it out."""
        new = (*args[:at], value, *args[at + 1 :])
        is_fair = repr(new) != repr(args) and all(_keeps(new, *each) for each in self._promises)
        return new if is_fair else None

    def fresh(self) -> list[Args]:
        """Returns the same calls each time. Each differs from a real one in a single argument."""
        rng = random.Random(0)
        changes = [
            (args, at, other)
            for args in self._calls
            for at, column in enumerate(self._columns)
            for other in _near(args[at], column, rng)
        ]
        rng.shuffle(changes)
        made = (self.with_one(*change) for change in changes[: 4 * _MOST])
        return [*{repr(new): new for new in made if new and new not in self._calls}.values()][
            :_MOST
        ]


def varied(tasks: Sequence[Task]) -> list[Task]:
    """Returns tests that type or call as these do, but for one number or one step."""
    rng, numbers = random.Random(0), dict[object, list[int]]()
    places = [place for task in tasks for place in _numbers_in(task)]
    for slot, number, _ in places:
        numbers.setdefault(slot, []).append(number)
    made = [
        with_number(other)
        for slot, number, with_number in places
        for other in {*numbers[slot], rng.randint(min(numbers[slot]), max(numbers[slot]))}
        if other != number
    ]
    moved = [*{repr(new): new for task in tasks for new in _with_other_steps(task)}.values()]
    return [task for each in (made, moved) for task in rng.sample(each, min(len(each), _MOST // 2))]


def _with_other_steps(task: Task) -> Iterator[Task]:
    """Yields a test of an object with one of its middle lines left out, repeated or put off."""
    for script in (each for each in task.scripts if not (each.is_test or each.raises)):
        lines = script.code.strip().split("\n")
        for at in range(1, len(lines) - 1):
            above, (line, *below, last) = lines[:at], lines[at:]
            for middle in (below, [line, line, *below], [line, *below, line], [*below, line]):
                if (code := "\n".join([*above, *middle, last])) != script.code.strip():
                    yield task._replace(scripts=(script._replace(code=code),))


def _numbers_in(task: Task) -> Iterator[tuple[object, int, Callable[[int], Task]]]:
    """Yields each number, after what it shares with those of other tests that mean the same."""

    def typing(lines: Sequence[str], at: int, number: int) -> Task:
        return task._replace(inputs=((*lines[:at], str(number), *lines[at + 1 :]),))

    def calling(found: re.Match[str], number: int) -> Task:
        code = f"{found.string[: found.start(2)]}{number}{found.string[found.end(2) :]}"
        return task._replace(scripts=(task.scripts[0]._replace(code=code),))

    for lines in filter(None, task.inputs):
        numbered = ((at, int(line)) for at, line in enumerate(lines) if line.isdecimal())
        yield from ((at, number, partial(typing, lines, at)) for at, number in numbered)
    for script in (each for each in task.scripts if not (each.is_test or each.raises)):
        for found in _ARGUMENT.finditer(script.code):
            called = re.findall(r"(\w+)\(", script.code[: found.start(2)])[-1:]
            yield (*called, found[1]), int(found[2]), partial(calling, found)


def _keeps(args: Args, test: Callable[..., object], places: Sequence[int]) -> bool:
    return holds(test, *(args[at] for at in places))


def _bounds(column: Sequence[Any]) -> Iterator[Callable[[Any], object]]:
    """Yields limits on length, and on the digits of numbers that are codes."""
    if all(type(each) is int for each in column):
        if len({len(str(each)) for each in column}) == 1:
            yield lambda value: set(str(value)) <= set("".join(map(str, column)))
    elif all(hasattr(each, "__len__") for each in column):
        sizes = set(map(len, column))
        yield lambda value: len(value) in sizes if len(sizes) < 3 else len(value) >= min(sizes)


def items_of(value: Any) -> list[Any] | None:
    """Returns the parts that can be moved or left out. Text in a set format has none."""
    if type(value) is str:
        return None if _SEPARATORS.search(value) else list(value)
    if type(value) is dict:
        return list(value.items())
    return list(value) if type(value) in (list, tuple) else None


def made_of(items: Sequence[Any], like: Any) -> Any:
    return "".join(items) if isinstance(like, str) else type(like)(items)


def _near(value: Any, column: Sequence[Any], rng: random.Random) -> Iterator[Any]:
    if all(type(each) is int for each in column):
        low, high = min(column), max(column)
        yield from (number for number in (value - 1, value + 1) if low <= number <= high)
        yield from (rng.randint(low, high) for _ in range(4))
    elif items := items_of(value):
        alike = (items_of(each) for each in column if type(each) is type(value))
        pool = [item for each in alike for item in each or ()]
        for _ in range(3):
            at = rng.randrange(len(items))
            yield made_of(items[:at] + items[at + 1 :], value)
            yield made_of([*items[:at], rng.choice(pool), *items[at + 1 :]], value)
            yield made_of(rng.sample(items, len(items)), value)
            if isinstance(value, dict):
                rows = [row for _, row in pool]
                yield {key: rng.choice(rows) for key in value}
