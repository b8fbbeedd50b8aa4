import pytest

from enigma_widgets.engine.bletchley.puzzle import Puzzle
from enigma_widgets.engine.errors import InputError


def test_two_codes_are_one_too_many():
    with pytest.raises(InputError, match=r"2 codes \(111 and 112\) pass them all"):
        Puzzle.from_verifiers([("Small", lambda code: code < 113)])


@pytest.mark.parametrize("count", [0, 7])
def test_the_machine_holds_one_to_six_cards(count):
    with pytest.raises(InputError, match=f"1 to 6 cards, and got {count}"):
        Puzzle.from_game_cards([("None", [[False] * 12] * 12)] * count)


@pytest.mark.parametrize("verifiers", ["odd", 4, None])
def test_verifiers_come_in_a_list(verifiers):
    with pytest.raises(InputError, match="is not a list of verifiers"):
        Puzzle.from_verifiers(verifiers)
