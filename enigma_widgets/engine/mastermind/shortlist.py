"""The most promising guesses of a position, found within a fixed amount of work.

Work is counted in pairs of code and guess scored, never in seconds, so that every machine finds
the same guesses.
"""

from typing import NamedTuple

import numpy as np

from enigma_widgets.engine.mastermind.measures import squared_sizes
from enigma_widgets.engine.mastermind.position import Position
from enigma_widgets.engine.mastermind.space import Codes, Costs, Counts
from enigma_widgets.engine.mastermind.symmetry import distinct_guesses

_WORTH_PRUNING = 60
_FINALISTS = 500
_GOLDEN = 2_654_435_761  # multiples of this, modulo 2**32, spread evenly and have no period to meet


class Shortlist(NamedTuple):
    """Guesses in ascending order, and for each a column with the sizes of its parts."""

    guesses: Codes
    sizes: Counts


def shortlist(position: Position, pairs: int) -> Shortlist:
    """The guesses that leave fewest codes on average, scoring about `pairs` pairs at most.

    Where that is too few, heats on ever larger samples of the codes thin the field first.
    """
    space = position.space
    guesses = distinct_guesses(position) if len(position) >= _WORTH_PRUNING else space.codes
    if len(guesses) * len(position) > pairs:
        pairs //= 3
    while len(guesses) * len(position) > pairs:
        sample = _sample(position.codes, max(1, pairs // len(guesses)))
        costs = squared_sizes(space.part_sizes(sample, space.planes_for(guesses)))
        guesses = guesses[least(costs, max(len(guesses) // 16, pairs // len(position)))]
    sizes = space.part_sizes(position.codes, space.planes_for(guesses))
    finalists = least(squared_sizes(sizes) - 3 * sizes[-1], _FINALISTS)
    return Shortlist(guesses[finalists], sizes[:, finalists])


def least(costs: Costs, count: int) -> Codes:
    """The indices of the `count` least costs, in ascending order. Ties go to the earliest."""
    if count >= len(costs):
        return np.arange(len(costs), dtype=np.int32)
    bar = np.partition(costs, count - 1)[count - 1]
    chosen = costs < bar
    chosen[np.flatnonzero(costs == bar)[: count - np.count_nonzero(chosen)]] = True
    return np.flatnonzero(chosen).astype(np.int32)


def _sample(codes: Codes, count: int) -> Codes:
    return codes[least(codes.astype(np.int64) * _GOLDEN % 2**32, count)]
