"""Choose a guess by playing the most promising ones on, further and further, within a budget.

Each round looks one guess deeper and keeps the best third of the field. Beyond the horizon a part
is priced by its size. A cost is the guesses needed to find every code of a position, in GUESSes.
"""

from collections.abc import Hashable, Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from .measures import BIT, log_table, summed
from .position import Position
from .shortlist import shortlist
from .space import Costs

GUESS = 1000

# Work is counted in pairs of code and guess scored. Splitting is charged in the same unit.
_WORK_PER_SPLIT = 150_000
_WORK_PER_CODE = 50

_MOST_FOR_ROOT = 200_000_000
_MOST_FOR_STEP = 15_000_000
_LEAST_FOR_STEP = 400_000
_TRIES_PER_PLACE = 3
_MANY_CODES = 150


class Effort(NamedTuple):
    """How many guesses enter the first round, and the work allowed in all."""

    width: int
    work: int


class _Option(NamedTuple):
    cost: int
    position: Position
    guess: str


class _OutOfWorkError(Exception):
    """The budget ran out in the middle of an option."""


def choose(position: Position, effort: Effort) -> str:
    """The best guess found for the position."""
    if (sure := position.separating_code()) is not None:
        return position.spell(sure)
    return _Search(position.narrowed(), effort).best().guess


class _Search:
    """One choice. Nothing is remembered between choices, so earlier calls cannot change it."""

    def __init__(self, root: Position, effort: Effort) -> None:
        self.root, self.effort = root, effort
        self.work_left = effort.work
        self.steps: dict[tuple[str, bytes], _Option | None] = {}
        self.splits: dict[tuple[Position, str], list[Position]] = {}

    def best(self) -> _Option:
        options = self._options(self.root, min(self.effort.work // 4, _MOST_FOR_ROOT))
        field = [next(options)]
        if field[0].cost <= 2 * len(self.root) * GUESS:
            return field[0]  # only a separating code could do better, and there is none
        field += islice(options, self.effort.width * _TRIES_PER_PLACE)
        contenders, depth = islice(self._different(field), self.effort.width), 1
        while len(finished := self._round(contenders, depth)) > 2:
            field = finished
            contenders, depth = islice(field, max(2, len(field) // 3)), depth + 1
        return (finished or field)[0]

    def _different(self, options: list[_Option]) -> Iterator[_Option]:
        """The options, leaving out any that splits the codes just as an earlier one does."""
        seen = set()
        for option in options:
            if (split := _fingerprint(self._parts(option))) not in seen:
                seen.add(split)
                yield option

    def _round(self, contenders: Iterator[_Option], depth: int) -> list[_Option]:
        """Those that there was work for, best first. A third of the work is kept for later."""
        reserve, finished = self.work_left // 3, []
        with suppress(_OutOfWorkError):
            for option in contenders:
                finished.append(option._replace(cost=self._played_on(option, depth)))
                if self.work_left < reserve and len(finished) > 1:
                    break
        return sorted(finished, key=lambda option: option.cost)

    def _played_on(self, option: _Option, depth: int) -> int:
        """The option's cost if `depth` more guesses are chosen one step at a time."""
        if depth == 0:
            return option.cost
        later = sum(self._cost(part, depth - 1) for part in self._parts(option))
        return len(option.position) * GUESS + later

    def _cost(self, position: Position, depth: int) -> int:
        key = (position.alphabet, position.codes.tobytes())
        if key not in self.steps:
            self.steps[key] = self._step(position)
        step = self.steps[key]
        return (2 * len(position) - 1) * GUESS if step is None else self._played_on(step, depth)

    def _step(self, position: Position) -> _Option | None:
        """What looks best one step ahead; None where a possible code tells the others apart."""
        if position.separating_code() is not None:
            return None
        if self.work_left < 0:
            raise _OutOfWorkError
        # A share small enough for several options to be compared, however large the root is.
        share = self.effort.work // 8 * len(position) // len(self.root)
        pairs = max(_LEAST_FOR_STEP, min(share, _MOST_FOR_STEP))
        return next(self._options(position.narrowed(), pairs))

    def _parts(self, option: _Option) -> list[Position]:
        _, position, guess = option
        if (position, guess) not in self.splits:
            self.work_left -= _WORK_PER_SPLIT + _WORK_PER_CODE * len(position)
            self.splits[position, guess] = position.unsolved_parts(guess)
        return self.splits[position, guess]

    def _options(self, position: Position, pairs: int) -> Iterator[_Option]:
        """The guesses that look best one step ahead, best first."""
        guesses, sizes, work = shortlist(position, pairs)
        self.work_left -= work
        costs = len(position) * GUESS + summed(_prices(position.space.twist), sizes[:-1])
        for index in np.argsort(costs, kind="stable"):
            yield _Option(int(costs[index]), position, position.spell(guesses[index]))


def _fingerprint(parts: list[Position]) -> Hashable:
    """Among many codes, guesses whose parts match in size are nearly always mirror images."""
    if sum(map(len, parts)) >= _MANY_CODES:
        return tuple(map(len, parts))
    return frozenset(part.codes.tobytes() for part in parts)


@cache
def _prices(twist: bool) -> Costs:
    """What a part of each size usually costs: per code, a line in log2(size), fitted to `entropy`.

    Below about five codes the line is too low. Those parts cost the ideal 2 × size − 1, plus a
    little for the chance that no possible code tells the others apart.
    """
    base, slope = (1120, 355) if twist else (1200, 285)
    logs = log_table().astype(np.int64)
    sizes = np.arange(len(logs), dtype=np.int64)
    ideal = (2 * sizes - 1) * GUESS + 150 * np.maximum(sizes - 2, 0)
    prices: Costs = np.maximum(ideal, sizes * (base + slope * logs // BIT))
    prices[:3] = 0, GUESS, 3 * GUESS
    return prices
