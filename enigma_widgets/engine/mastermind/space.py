"""Every code of a game as arrays, and the scoring rule in vectorised form.

A code has 2 × length *features*: "digit d is at position p" for each position, and "there is a
k-th copy of digit d" for each copy. Two codes share one feature of the first kind per digit in
place, and one of the second per digit present. A *plane* holds one feature for many guesses, so a
code's reports against them all are the sum of its planes, and no table of pairs is ever kept.

Here a digit is its place in the game's alphabet, a code is its index in ascending order, and a
report is a *mark*: one byte.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from enigma_widgets.engine.mastermind.scoring import Report, Score

Bytes: TypeAlias = NDArray[np.uint8]
Codes: TypeAlias = NDArray[np.int32]
Counts: TypeAlias = NDArray[np.unsignedinteger]
Costs: TypeAlias = NDArray[np.int64]

_BLOCK_BYTES = 400_000  # a block of marks and its scratch copy fit the processor's cache
_LONG_ROW = 12_000  # from here on, adding planes in place beats gathering copies of them


class Space:
    """All codes of `length` digits over an alphabet of `base` digits."""

    def __init__(self, length: int, base: int, duplicates: bool, twist: bool) -> None:
        self.length, self.base, self.duplicates, self.twist = length, base, duplicates, twist
        grid = np.indices((base,) * length, dtype=np.uint8).reshape(length, -1).T
        allowed = np.full(len(grid), True) if duplicates else ~_earlier_copies(grid).any(axis=1)
        self.digits: Bytes = np.ascontiguousarray(grid[allowed])
        self.size = len(self.digits)
        self.codes: Codes = np.arange(self.size, dtype=np.int32)
        self._index = np.cumsum(allowed, dtype=np.int32) - 1
        self._powers = base ** np.arange(length - 1, -1, -1, dtype=np.int32)
        self._present_weight = 1 if twist else length + 1
        self.features = self._all_features()
        self.planes = self._all_planes()
        self.marks = self._possible_marks()
        self.win = self.marks[-1]

    def index(self, digits: Bytes) -> Codes:
        """The codes that these rows of digits spell."""
        codes: Codes = self._index[digits @ self._powers]
        return codes

    def planes_for(self, guesses: Codes) -> Bytes:
        """What each feature (a row) adds to the mark of each of these guesses (a column)."""
        return self.planes if guesses is self.codes else self.planes.take(guesses, axis=1)

    def marks_of(self, guess: Bytes, codes: Codes) -> Bytes:
        """The mark that each code gives one guess, which is given by its features."""
        weights = np.zeros(len(self.planes), dtype=np.uint8)
        weights[guess[: self.length]] = 1
        weights[guess[self.length :]] = self._present_weight
        marks: Bytes = weights.take(self.features.take(codes, axis=0)).sum(axis=1, dtype=np.uint8)
        return marks

    def mark(self, report: Report) -> int:
        if isinstance(report, int):
            return report
        return report.present * self._present_weight + report.in_place

    def report(self, mark: int) -> Report:
        return mark if self.twist else Score(*divmod(mark, self._present_weight))

    def part_sizes(self, codes: Codes, planes: Bytes) -> Counts:
        """How many of the codes give each mark (a row) to each guess in `planes` (a column)."""
        width = np.min_scalar_type(len(codes))
        sizes = np.zeros((len(self.marks), planes.shape[1]), dtype=width)
        for block in _blocks(self.features.take(codes, axis=0), planes):
            for row, mark in zip(sizes, self.marks, strict=True):
                row += np.add.reduce((block == mark).view(np.uint8), axis=0, dtype=np.uint8)
        return sizes

    def _all_features(self) -> Bytes:
        places = np.arange(self.length, dtype=np.uint8)
        copies = self.length + _earlier_copies(self.digits)
        return np.hstack([places * self.base + self.digits, copies * self.base + self.digits])

    def _all_planes(self) -> Bytes:
        planes = np.zeros((2 * self.length * self.base, self.size), dtype=np.uint8)
        planes[self.features, self.codes[:, None]] = 1
        planes[self.length * self.base :] *= self._present_weight
        return planes

    def _possible_marks(self) -> list[int]:
        scores = {(p, i) for p in range(self.length + 1) for i in range(p + 1)}
        scores.discard((self.length, self.length - 1))  # the last digit has nowhere else to be
        return sorted({present * self._present_weight + in_place for present, in_place in scores})


@lru_cache(maxsize=24)
def space_of(length: int, base: int, duplicates: bool, twist: bool) -> Space:
    return Space(length, base, duplicates, twist)


def mark_table(features: Bytes, planes: Bytes) -> Bytes:
    """The mark of each code (a row) against each guess (a column)."""
    if planes.shape[1] < _LONG_ROW:
        table: Bytes = np.add.reduce(planes.take(features.T, axis=0), axis=0, dtype=np.uint8)
        return table
    table = np.empty((len(features), planes.shape[1]), dtype=np.uint8)
    for row, (first, second, *others) in zip(table, features.tolist(), strict=True):
        np.add(planes[first], planes[second], out=row)
        for feature in others:
            row += planes[feature]
    return table


def _blocks(features: Bytes, planes: Bytes) -> Iterator[Bytes]:
    """The mark table a few rows at a time; never over 255, so that a byte can count them."""
    rows = min(255, max(1, _BLOCK_BYTES // planes.shape[1]))
    for start in range(0, len(features), rows):
        yield mark_table(features[start : start + rows], planes)


def _earlier_copies(digits: Bytes) -> Bytes:
    """For each digit, how many times it has already appeared in its row."""
    copies = np.zeros(digits.shape, dtype=np.uint8)
    for later in range(digits.shape[1]):
        for earlier in range(later):
            copies[:, later] += digits[:, earlier] == digits[:, later]
    return copies
