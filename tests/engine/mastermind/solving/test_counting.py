"""Ties every vectorised form of the scoring rule to `score`."""

import random
from collections import Counter

import numpy as np
import pytest

from enigma_widgets.engine.mastermind import GAMES, Rules, report
from enigma_widgets.engine.mastermind.solving.counting import part_sizes
from enigma_widgets.engine.mastermind.solving.position import opening_position
from enigma_widgets.engine.mastermind.solving.sweep import sweep

SMALL = [Rules(1, "12", True), Rules(3, "0247", True), Rules(6, "12", True, twist=True)]


def sample(space, count):
    chosen = random.Random(count).sample(range(space.size), min(count, space.size))
    return np.array(sorted(chosen), dtype=np.int32)


def check_columns(rules, codes, guesses, sizes, columns):
    position = opening_position(rules)
    spelt = [position.spell(code) for code in codes]
    for column in columns:
        guess = position.spell(guesses[column])
        rows = zip(position.space.marks, sizes[:, column].tolist(), strict=True)
        found = {position.space.report(mark): size for mark, size in rows if size}
        assert found == Counter(report(rules, code, guess) for code in spelt)


@pytest.mark.parametrize("rules", [*GAMES, *SMALL], ids=str)
@pytest.mark.parametrize(
    ("codes", "guesses"), [(3, 100_000), (259, 100_000), (9, 40_000), (600, 300), (40, 7)]
)
def test_part_sizes_agree_with_score(rules, codes, guesses):
    space = opening_position(rules).space
    codes = sample(space, codes)
    guesses = space.codes if guesses >= space.size else sample(space, guesses)
    columns = [random.Random(seed).randrange(len(guesses)) for seed in range(6)]
    check_columns(rules, codes, guesses, part_sizes(space, codes, guesses), columns)


@pytest.mark.parametrize(
    "rules", [*SMALL, Rules(5, "123", True), Rules(5, "123", True, True)], ids=str
)
def test_a_sweep_agrees_with_score_on_every_guess(rules):
    space = opening_position(rules).space
    codes = sample(space, 77)
    check_columns(rules, codes, space.codes, sweep(space, codes), range(space.size))


def test_parts_too_large_for_two_bytes():
    space = opening_position(GAMES[-1]).space
    sizes = part_sizes(space, space.codes, space.codes[:1])
    assert (sizes[0, 0], sizes.sum()) == (9**5, 100_000)
