"""Makes up calls that are like an exercise's own, to try a fix or an idea beyond its tests."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations
from typing import Any

from ...judging import holds

Args = tuple[Any, ...]

_MOST = 60
_SEPARATORS = re.compile(r"\w[-,:;/=|\n]\w")
# A task may promise any of these. One that every test keeps is kept by the made-up calls too.
_OF_ONE: tuple[Callable[[Any], object], ...] = (
    lambda value: list(value) == sorted(value),
    lambda value: len(set(map(repr, value))) == len(value),
    lambda value: len({item[-1] for item in value}) == len(value),
    lambda value: len(set(map(repr, value))) > 1,
    lambda value: value == " ".join(value.split()),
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
