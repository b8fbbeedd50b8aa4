from collections import Counter
from itertools import product

import pytest

from enigma_widgets.engine.bletchley import (
    CODES,
    Puzzle,
    complete_puzzle,
    difficulty_of,
    digits,
    generate,
    par,
    possible_codes,
)
from enigma_widgets.engine.bletchley.board import MODES, as_board
from enigma_widgets.engine.bletchley.solving import generator
from enigma_widgets.engine.bletchley.solving.difficulty import DIFFICULTIES
from enigma_widgets.engine.bletchley.solving.space import space_of
from enigma_widgets.files.errors import InputError


def prime_sum(code):
    return sum(digits(code)) in (3, 5, 7, 11, 13)


@pytest.mark.parametrize(("size", "level", "mode"), list(product((4, 5, 6), DIFFICULTIES, MODES)))
def test_every_kind_is_sound_as_asked_for_and_needs_a_question(size, level, mode):
    puzzle = generate(2, size, level, mode)
    options = [verifier.option for verifier in puzzle.verifiers]
    assert [code for code in CODES if all(option(code) for option in options)] == [puzzle.code]
    for dropped in options:
        assert sum(all(o(code) for o in options if o is not dropped) for code in CODES) > 1
    assert (len(puzzle.cards), puzzle.mode) == (size, mode)
    assert difficulty_of(puzzle.cards, mode) == level
    assert {puzzle.code} < set(possible_codes(puzzle.cards, mode))
    assert Puzzle.from_id(puzzle.id) == puzzle


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ((7,), "CRM D59 K93"),
        (("class 8b",), "C9R 53V 6RR"),
        ((7, 5, "hard", "classic"), "DVJJ XNWY 5Y8"),
        ((7, 5, "hard", "extreme"), "J98 N3M 82J H5H 5V5 M5"),
        ((7, 6, "standard", "nightmare"), "PMNN 3DRC 9T6X"),
    ],
)
def test_a_seed_gives_the_same_puzzle_everywhere(arguments, expected):
    assert generate(*arguments).id == expected


def test_the_default_is_a_first_game():
    puzzle = generate()
    assert (puzzle.mode, len(puzzle.cards)) == ("classic", 4)
    assert max(puzzle.cards) <= 25
    assert par(puzzle.cards).questions in (1, 2)


def test_seeds_differ():
    assert len({generate(seed).id for seed in range(20)}) == 20


def test_harder_levels_take_more_questions():
    totals = [
        sum(par(generate(seed, difficulty=level).cards).questions for seed in range(8))
        for level in DIFFICULTIES
    ]
    assert totals[0] < totals[1] < totals[2]


def test_a_code_with_many_combinations_is_no_likelier():
    sound = space_of(as_board([12, 19, 26, 33])).combinations
    assert len(set(Counter(combination.code for combination in sound).values())) > 1
    dice = generator._dice(0, "")
    drawn = Counter(generator._random_combination(dice, sound).code for _ in range(3000))
    assert len(drawn) == 6
    assert all(430 < times < 570 for times in drawn.values())


def test_a_verifiers_place_does_not_give_away_its_card():
    nightmares = [generate(seed, mode="nightmare") for seed in range(25)]
    assert {p.cards.index(p.verifiers[0].active.card.number) for p in nightmares} == {0, 1, 2, 3}
    extremes = [generate(seed, mode="extreme") for seed in range(10)]
    assert {p.cards[0].index(p.verifiers[0].active.card.number) for p in extremes} == {0, 1}


def test_a_puzzle_is_completed_around_a_students_verifier():
    options = {"prime": prime_sum, "not prime": lambda code: not prime_sum(code)}
    puzzle = complete_puzzle([("Is the sum prime?", prime_sum, options)], seed=1)
    assert puzzle.verifiers[0].card.criterion == "Is the sum prime?"
    assert (len(puzzle.verifiers), puzzle.sound, puzzle.id) == (4, True, None)
    assert prime_sum(puzzle.code)
    assert {puzzle.code} < set(possible_codes(puzzle.cards))


def test_a_verifier_that_stops_nothing_cannot_be_completed():
    with pytest.raises(InputError, match="must stop a code"):
        complete_puzzle([("Anything goes", lambda code: True)], seed=1)


@pytest.mark.parametrize(
    "bad", [{"verifiers": 3}, {"verifiers": 4.0}, {"difficulty": "evil"}, {"mode": 1}, {"seed": []}]
)
def test_bad_arguments(bad):
    with pytest.raises(InputError, match="not"):
        generate(**bad)


def test_a_seed_is_the_same_however_it_is_typed():
    assert generate(seed=" Owl ").id == generate(seed="owl").id != generate(seed="owls").id
