import random
from collections import Counter
from itertools import product

import pytest

from enigma_widgets.engine.mastermind import Rules, report, score
from enigma_widgets.engine.mastermind.rules import GAMES
from enigma_widgets.engine.mastermind.scoring import pairing
from enigma_widgets.files.errors import InputError


@pytest.mark.parametrize(
    ("code", "guess", "expected"),
    [
        ("23678", "13245", (2, 1)),
        ("26667", "61234", (2, 0)),
        ("12345", "12244", (3, 3)),
        ("1234", "1122", (2, 1)),
        ("2775", "4476", (1, 1)),
        ("6678", "6797", (2, 1)),
        ("1234", "4564", (1, 1)),
        ("1122", "2211", (4, 0)),
        ("0123", "1230", (4, 0)),
    ],
)
def test_known_scores(code, guess, expected):
    assert score(code, guess) == expected


def test_the_twist_reports_only_the_sum():
    assert report(Rules(5), "23678", "13245") == (2, 1)
    assert report(Rules(5, twist=True), "23678", "13245") == 3


def test_score_and_pairing_agree_with_counting_on_every_small_pair():
    for code, guess in product(Rules(4, "012", duplicates=True).codes(), repeat=2):
        present = (Counter(code) & Counter(guess)).total()
        in_place = sum(a == b for a, b in zip(code, guess, strict=True))
        pairs = pairing(code, guess)
        assert score(code, guess) == (present, in_place)
        assert (len(pairs), sum(pair.in_place for pair in pairs)) == (present, in_place)
        assert all(guess[g] == code[c] for g, c in pairs)
        assert len({g for g, _ in pairs}) == len({c for _, c in pairs}) == present


def test_a_digit_in_place_is_not_spent_on_an_earlier_copy():
    assert pairing("1234", "4564") == [(3, 3)]


@pytest.mark.parametrize("function", [score, pairing])
@pytest.mark.parametrize(("code", "guess"), [(1234, "1234"), ("1234", None), ("1234", "123")])
def test_what_cannot_be_compared(function, code, guess):
    with pytest.raises(InputError):
        function(code, guess)


@pytest.mark.parametrize("rules", GAMES, ids=str)
def test_seeded_pairs_score_as_counting_says_whichever_is_the_code(rules):
    rng = random.Random(str(rules))
    for _ in range(100):
        code = "".join(rng.choices(rules.digits, k=rules.length))
        guess = "".join(rng.choices(code + rules.digits[:3], k=rules.length))
        present = (Counter(code) & Counter(guess)).total()
        in_place = sum(a == b for a, b in zip(code, guess, strict=True))
        assert score(code, guess) == score(guess, code) == (present, in_place)
        assert score(code[::-1], guess[::-1]) == (present, in_place)
        assert len(pairing(code, guess)) == present
        told = present + in_place if rules.twist else (present, in_place)
        assert report(rules, code, guess) == told


@pytest.mark.parametrize("function", [score, pairing])
def test_a_refusal_says_which_is_the_code_and_which_the_guess(function):
    with pytest.raises(InputError, match="code '123' has 3 digits and the guess '12' has 2"):
        function("123", "12")
