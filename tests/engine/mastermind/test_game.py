import random

import pytest

from enigma_widgets.engine.errors import MoveError
from enigma_widgets.engine.mastermind import GAMES, LEVELS, Game, Rules, candidates
from enigma_widgets.engine.mastermind.game import guess_limit
from enigma_widgets.engine.mastermind.history import MAX_GUESSES
from enigma_widgets.files.errors import InputError


def test_a_won_game():
    game = Game(Rules(), code="1234")
    assert (game.guess("1325"), game.status) == ((3, 1), "playing")
    assert (game.guess("1234"), game.status) == ((4, 4), "won")
    assert game.history == [("1325", (3, 1)), ("1234", (4, 4))]


@pytest.mark.parametrize(("last", "status"), [("1234", "won"), ("1243", "failed")])
def test_the_last_guess_counts(last, status):
    game = Game(Rules(twist=True), code="1234", limit=2)
    assert game.guess("1325") == 4
    game.guess(last)
    assert (game.status, game.guesses_left) == (status, 0)


def test_giving_up_reveals_the_code_and_ends_the_game():
    game = Game(Rules(), code="1234")
    assert "1234" not in repr(game)
    game.give_up()
    assert game.code == "1234"
    for move in (game.give_up, lambda: game.guess("1234")):
        with pytest.raises(MoveError, match="given up"):
            move()


def test_an_invalid_guess_costs_nothing():
    game = Game(Rules(), limit=1)
    with pytest.raises(MoveError):
        game.guess("0123")
    assert (game.history, game.guesses_left, game.status) == ([], 1, "playing")


def test_seeds_never_change_their_secrets():
    assert Game(LEVELS["head"].rules, seed=1).code == "12660"
    assert Game(Rules(), seed="owl").code == "1752"


def test_a_seed_may_be_copied_loosely():
    assert Game(Rules(), seed=7).code == Game(Rules(), seed="7").code
    assert Game(Rules(), seed="Owl ").code == Game(Rules(), seed="owl").code


@pytest.mark.parametrize("duplicates", [False, True])
def test_secrets_cover_the_codes_and_nothing_else(duplicates):
    rules = Rules(2, "013", duplicates)
    assert {Game(rules, seed=seed).code for seed in range(200)} == set(rules.codes())
    assert {Game(rules).code for _ in range(500)} == set(rules.codes())


@pytest.mark.parametrize(
    "settings",
    [
        {"code": "1123"},
        {"code": 1234},
        {"code": "1234", "seed": 0},
        {"seed": 1.5},
        {"limit": 0},
        {"limit": True},
        {"limit": 10**6},
    ],
)
def test_bad_settings(settings):
    with pytest.raises(InputError):
        Game(Rules(), **settings)


def test_a_level_name_is_not_rules():
    with pytest.raises(InputError, match=r"level\("):
        Game("beginner")


@pytest.mark.parametrize("rules", GAMES[:8], ids=str)
def test_guessing_possible_codes_at_random_wins_within_the_limit(rules):
    chance = random.Random(0)
    for seed in range(20):
        game = Game(rules, seed=seed)
        while not game.over:
            game.guess(chance.choice(candidates(rules, game.history)))
        assert game.status == "won"


@pytest.mark.parametrize(("limit", "beyond"), [(1, 0), (MAX_GUESSES, MAX_GUESSES + 1)])
def test_the_ends_of_the_limits_range(limit, beyond):
    assert Game(Rules(), limit=limit).guesses_left == limit
    with pytest.raises(InputError, match="limit is a whole number"):
        Game(Rules(), limit=beyond)


def test_length_duplicates_and_the_twist_each_add_guesses():
    games = [Rules(4), Rules(5), Rules(4, duplicates=True), Rules(4, twist=True)]
    assert [*map(guess_limit, games)] == [12, 14, 16, 14]
