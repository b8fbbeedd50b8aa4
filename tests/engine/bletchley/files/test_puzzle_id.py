import random

import pytest

from enigma_widgets.engine.bletchley import Puzzle, generate
from enigma_widgets.engine.bletchley.board import MODES
from enigma_widgets.engine.bletchley.catalogue import CARDS, Match
from enigma_widgets.engine.bletchley.files import puzzle_id
from enigma_widgets.engine.bletchley.files.puzzle_id import (
    ALPHABET,
    SIZES,
    PuzzleIdError,
    Secret,
    decode,
    encode,
)

# Ids are kept for ever: these must open the same puzzles in every later version.
FROZEN = [
    ("C2N 6P6 NNC", "classic", [33, 39, 43, 45], "S odd, S>1, T=S, one 3", 553),
    ("DHCX TVJC WPF", "classic", [27, 31, 33, 37, 46], "T<4, S>1, T even, S+C=4, one 3", 231),
    (
        "FYVF 6WKC NMJ6",
        "classic",
        [18, 24, 26, 39, 44, 45],
        "sum even, none count up, T<3, T>1, S>T, one 3",
        253,
    ),
    (
        "HW7D NTXK 8WW3 NH",
        "extreme",
        [(2, 27), (16, 19), (25, 42), (26, 46)],
        "C<4, T+S=6, S smallest, no 3s",
        512,
    ),
    (
        "JCJ 7NC RPN C44 43R 8K",
        "extreme",
        [(1, 8), (2, 7), (13, 29), (17, 46), (31, 36)],
        "no 1s, C odd, S>C, two even digits, multiple of 3",
        243,
    ),
    (
        "KVKC 5CRM 8XNX 5KRP 9FCM",
        "extreme",
        [(10, 23), (17, 21), (19, 46), (22, 34), (29, 39), (35, 38)],
        "two 4s, two even digits, no 3s, S smallest or tied, S>1, C largest or tied",
        445,
    ),
    (
        "M6D J2H FXH",
        "nightmare",
        [21, 29, 35, 36],
        "no pair, T=3, multiple of 5, S largest or tied",
        352,
    ),
    (
        "NRCH TDHV DCH",
        "nightmare",
        [12, 16, 20, 34, 46],
        "S smallest or tied, one 3, more even, all different, T>C",
        423,
    ),
    (
        "P9XP M79D HP77",
        "nightmare",
        [2, 4, 7, 9, 33, 47],
        "no 1s, no 3s, T>3, S>4, T even, C odd",
        455,
    ),
]
IDS = [row[0] for row in FROZEN]


@pytest.mark.parametrize(("text", "mode", "cards", "options", "code"), FROZEN)
def test_frozen_ids(text, mode, cards, options, code):
    puzzle = Puzzle.from_id(text)
    assert (puzzle.id, puzzle.mode, puzzle.cards, puzzle.code) == (text, mode, cards, code)
    assert ", ".join(verifier.option.short for verifier in puzzle.verifiers) == options


def test_case_spaces_and_dashes_do_not_matter():
    for typed in (IDS[0].lower(), " ".join(IDS[0]), IDS[0].replace(" ", "-") + "\n"):
        assert Puzzle.from_id(typed).id == IDS[0]


def slips(text):
    for place in range(len(text)):
        before, after = text[:place], text[place + 1 :]
        yield before + after
        yield before + after[:1] + text[place] + after[1:]
        for mark in ALPHABET + "01OIS":
            yield before + mark + after
            yield before + mark + text[place:]


@pytest.mark.parametrize("text", IDS)
def test_every_slip_is_caught_without_relying_on_soundness(text):
    text = text.replace(" ", "")
    for slip in set(slips(text)) - {text}:
        with pytest.raises(PuzzleIdError):
            puzzle_id.decode(slip)


def test_a_well_formed_id_of_an_unsound_puzzle_is_refused():
    mode, secrets = puzzle_id.decode(IDS[0])
    with pytest.raises(PuzzleIdError, match="not a puzzle id"):
        Puzzle.from_id(puzzle_id.encode(mode, [secrets[0]] * 4))


def test_ids_of_one_code_look_unrelated():
    by_code = {}
    for puzzle in map(generate, range(60)):
        by_code.setdefault(puzzle.code, set()).add(puzzle.id.replace(" ", ""))
    ids = max(by_code.values(), key=len)
    assert len(ids) > 2
    assert all(len(set(marks)) > 1 for marks in list(zip(*ids, strict=True))[1:])


def test_a_later_version_is_recognised():
    text = "R2345678"
    with pytest.raises(PuzzleIdError, match="newer enigma-widgets"):
        Puzzle.from_id(text + puzzle_id._check_character(text))


@pytest.mark.parametrize(
    ("typed", "message"),
    [("CS2", "Could it be 5"), ("", "9 to 20"), (241, "in quotes"), ("C" * 10**6, "9 to 20")],
    ids=["look-alike", "empty", "number", "huge"],
)
def test_text_that_is_no_id(typed, message):
    with pytest.raises(PuzzleIdError, match=message):
        Puzzle.from_id(typed)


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
