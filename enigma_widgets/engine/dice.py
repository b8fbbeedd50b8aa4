"""Draws that a seed must repeat in every later Python: puzzles, and students' own versions."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """Uses only ``random()``, the one method whose results Python promises never to change."""

    def __init__(self, seed: str | None) -> None:
        self._random = random.Random(seed).random

    def choice(self, items: Sequence[Item]) -> Item:
        return items[int(self._random() * len(items))]

    def sample(self, items: Iterable[Item], size: int) -> list[Item]:
        pool = list(items)
        return [pool.pop(int(self._random() * len(pool))) for _ in range(size)]
