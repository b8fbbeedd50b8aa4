"""Ways to judge a guess by the sizes of its parts: a column of sizes in, a cost out, least is best.

Costs are whole numbers, so ties are exact and every machine picks the same guess.
"""

from collections.abc import Callable
from functools import cache
from math import isqrt
from typing import TypeAlias

import numpy as np

from enigma_widgets.engine.mastermind.rules import MAX_CODES
from enigma_widgets.engine.mastermind.space import Costs, Counts

Measure: TypeAlias = Callable[[Counts], Costs]

BIT = 1 << 26  # logarithms are counted in these fractions of a bit


def largest_part(sizes: Counts) -> Costs:
    largest: Costs = sizes.max(axis=0).astype(np.int64)
    return largest


def empty_parts(sizes: Counts) -> Costs:
    return _column_sums((sizes == 0).view(np.uint8))


def squared_sizes(sizes: Counts) -> Costs:
    """The number of codes times the number expected to be left."""
    return _column_sums(np.square(sizes, dtype=f"u{2 * sizes.itemsize}"))


def bits_left(sizes: Counts) -> Costs:
    """The sum of size × log2(size): the number of codes times the bits expected to be missing."""
    return summed(_size_log_size(), sizes)


def summed(table: Costs, sizes: Counts) -> Costs:
    """For each guess, the sum of the table's entries for the sizes of its parts."""
    total: Costs = table.take(sizes[0])
    for row in sizes[1:]:
        total += table.take(row)
    return total


def _column_sums(values: Counts) -> Costs:
    """Summed in the values' own narrow type, which is several times faster than in 64 bits."""
    sums: Costs = values.sum(axis=0, dtype=values.dtype).astype(np.int64)
    return sums


@cache
def log_table() -> Costs:
    """log2(n) in BITs, built up from primes so that log(a × b) is exactly log(a) + log(b)."""
    numbers = np.arange(MAX_CODES + 1)
    factor = numbers.copy()
    for divisor in range(isqrt(MAX_CODES), 1, -1):
        factor[divisor * divisor :: divisor] = divisor
    factor[0] = 1
    rounded = np.rint(np.log2(factor) * BIT).astype(np.int64)
    logs = np.zeros(len(numbers), dtype=np.int64)
    while numbers.max() > 1:
        logs += rounded[numbers]
        numbers //= factor[numbers]
    return logs


@cache
def _size_log_size() -> Costs:
    return np.arange(MAX_CODES + 1, dtype=np.int64) * log_table()
