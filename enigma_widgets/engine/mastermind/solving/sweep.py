"""Part sizes for every guess of a game with duplicates, eight codes to a byte.

A *tally* says, for each count k and each guess, which codes share exactly k features with it: one
bit for each code. Guesses are built from the last place to the first, so a tally for all endings is
extended by one digit at a time, and no guess is scored from scratch.
"""

from functools import lru_cache

import numpy as np

from .space import Bytes, Codes, Space

MAX_SWEPT = 248  # whole bytes of codes, and few enough for a byte to count


def sweep(space: Space, codes: Codes) -> Bytes:
    """How many of the codes give each mark (a row) to each guess of the space (a column)."""
    holders = np.packbits(space.planes.take(codes, axis=1), axis=1).T
    by_place = holders.reshape(len(holders), -1, space.base, 1)
    *later_copies, first_copies = _copy_features(space)
    in_place = present = np.packbits(np.full(len(codes), True)).reshape(1, -1, 1)
    for ending, copies in enumerate(later_copies):
        in_place = _extend(in_place, by_place[:, space.length - 1 - ending])
        present = _extend(present, holders.take(copies, axis=1))
    sizes = np.zeros((len(space.marks), space.size), dtype=np.uint8)
    for byte, held in enumerate(holders):  # the last step is the large one: a byte fits the cache
        whole_present = _extend(present[:, byte], _look_up(held, first_copies))
        _count(space, whole_present, _extend(in_place[:, byte], by_place[byte, 0]), sizes)
    return sizes


def _extend(tally: Bytes, hits: Bytes) -> Bytes:
    """Put each digit in front of each ending. The codes in `hits` move up one count."""
    before = tally[..., None, :]
    after = np.empty((len(tally) + 1, *hits.shape[:-1], tally.shape[-1]), dtype=np.uint8)
    steps = before.copy()
    steps[1:] ^= before[:-1]
    np.bitwise_and(steps, hits, out=after[:-1])
    after[:-1] ^= before
    np.bitwise_and(before[-1], hits, out=after[-1])
    return after.reshape(*after.shape[:-2], -1)


def _count(space: Space, present: Bytes, in_place: Bytes, sizes: Bytes) -> None:
    for row, (first, *others) in zip(sizes, space.scores.values(), strict=True):
        givers = present[first.present] & in_place[first.in_place]
        for score in others:
            givers |= present[score.present] & in_place[score.in_place]
        row += np.bitwise_count(givers, out=givers)


def _look_up(table: Bytes, indices: Bytes) -> Bytes:
    """`table[indices]`, but twice as fast, since NumPy would first widen every index."""
    found = indices.tobytes().translate(table.tobytes().ljust(256))
    return np.frombuffer(found, dtype=np.uint8).reshape(indices.shape)


@lru_cache(maxsize=8)
def _copy_features(space: Space) -> list[Bytes]:
    """For each length of ending, the copy feature that each digit (a row) adds to each ending."""
    digits = np.arange(space.base, dtype=np.uint8)[:, None]
    features = []
    for length in range(space.length):
        endings = space.digits[: space.base**length, space.length - length :]
        copies = (endings == digits[:, :, None]).sum(axis=2, dtype=np.uint8)
        features.append((space.length + copies) * space.base + digits)
    return features
