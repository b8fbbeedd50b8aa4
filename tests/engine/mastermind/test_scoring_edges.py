import random
from collections import Counter

import pytest

from enigma_widgets.engine.errors import InputError
from enigma_widgets.engine.mastermind.rules import GAMES
from enigma_widgets.engine.mastermind.scoring import pairing, report, score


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
