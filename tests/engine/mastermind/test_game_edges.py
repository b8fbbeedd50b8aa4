import pytest

from enigma_widgets.engine.errors import InputError
from enigma_widgets.engine.mastermind.game import Game, guess_limit
from enigma_widgets.engine.mastermind.history import MAX_GUESSES
from enigma_widgets.engine.mastermind.rules import Rules


@pytest.mark.parametrize(("limit", "beyond"), [(1, 0), (MAX_GUESSES, MAX_GUESSES + 1)])
def test_the_ends_of_the_limits_range(limit, beyond):
    assert Game(Rules(), limit=limit).guesses_left == limit
    with pytest.raises(InputError, match="limit is a whole number"):
        Game(Rules(), limit=beyond)


def test_length_duplicates_and_the_twist_each_add_guesses():
    games = [Rules(4), Rules(5), Rules(4, duplicates=True), Rules(4, twist=True)]
    assert [*map(guess_limit, games)] == [12, 14, 16, 14]
