"""Ids of seeded random verifiers, and of the two ends of the range."""

import random

import pytest

from enigma_widgets.engine.bletchley import puzzle_id
from enigma_widgets.engine.bletchley.board import MODES
from enigma_widgets.engine.bletchley.catalogue import CARDS, Match
from enigma_widgets.engine.bletchley.puzzle_id import SIZES, PuzzleIdError, Secret, decode, encode

MATCHES = [
    Match(CARDS[number], option) for number in range(1, 49) for option in CARDS[number].options
]


def secret(mode, match, decoy):
    return Secret(match, CARDS[decoy] if mode == "extreme" else None)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("mode", MODES)
def test_any_verifiers_come_back_from_their_id(mode, size):
    rng = random.Random(f"{mode} {size}")
    ends = [[secret(mode, MATCHES[0], 1)] * size, [secret(mode, MATCHES[-1], 48)] * size]
    drawn = [
        [secret(mode, rng.choice(MATCHES), rng.randint(1, 48)) for _ in range(size)]
        for _ in range(30)
    ]
    for secrets in ends + drawn:
        assert decode(encode(mode, secrets)) == (mode, secrets)


def test_the_number_after_the_last_puzzle_is_refused(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(puzzle_id, "_SHIFT", puzzle_id._SHIFT + puzzle_id._SCRAMBLE)  # adds one
        beyond = encode("classic", [Secret(MATCHES[-1])] * 4)
    with pytest.raises(PuzzleIdError, match="not a puzzle id"):
        decode(beyond)
