import subprocess
import sys

import pytest

from enigma_widgets.engine import mastermind
from enigma_widgets.engine.errors import MoveError
from enigma_widgets.engine.mastermind import GAMES, LEVELS, Rules, level
from enigma_widgets.files.errors import InputError


def test_four_options_give_sixteen_games():
    assert len({(r.length, r.zero, r.duplicates, r.twist) for r in GAMES}) == len(GAMES) == 16


def test_the_ladder():
    assert {name: (rung.rules.size, rung.rules.twist) for name, rung in LEVELS.items()} == {
        "beginner": (3024, False),
        "novice": (5040, False),
        "assistant-4": (10_000, False),
        "assistant-5": (30_240, False),
        "senior-4": (10_000, True),
        "senior-5": (100_000, False),
        "head": (100_000, True),
    }
    assert level("Head").rank == "Head of Cryptography"


@pytest.mark.parametrize("name", ["expert", None, ["head"]])
def test_an_unknown_level_lists_the_known_ones(name):
    with pytest.raises(InputError, match="beginner, novice"):
        level(name)


@pytest.mark.parametrize("rules", [Rules(), Rules(4, "123456", duplicates=True), Rules(3, "9071")])
def test_codes_are_sorted_different_and_valid(rules):
    codes = rules.codes()
    assert codes == sorted(set(map(rules.check_code, codes)))
    assert len(codes) == rules.size


def test_the_order_of_digits_does_not_matter():
    assert Rules(3, "4213") == Rules(3, "1234")


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"length": 0}, "from 1 to 6"),
        ({"length": "4"}, "from 1 to 6"),
        ({"length": 10**9}, "from 1 to 6"),
        ({"digits": 10}, "string"),
        ({"digits": "11234"}, "different digits"),
        ({"digits": "rgby"}, "different digits"),
        ({"digits": "123"}, "cannot be made"),
        ({"twist": "no"}, "True or False"),
        ({"length": 6, "duplicates": True}, "limit is 100,000"),
    ],
)
def test_bad_rules(settings, message):
    with pytest.raises(InputError, match=message):
        Rules(**settings)


@pytest.mark.parametrize(
    ("guess", "message"),
    [(1234, "in quotes"), ("123", "needs 4 digits"), ("1204", "contains '0'"), ("12²4", "'²'")],
)
def test_a_bad_guess_says_why(guess, message):
    with pytest.raises(MoveError, match=message):
        Rules().check_guess(guess)


def test_unique_limits_the_code_but_not_the_guess():
    assert Rules().check_guess("1122") == "1122"
    with pytest.raises(InputError, match="repeats 1"):
        Rules().check_code("1123")


def test_playing_loads_no_numpy():
    program = (
        "import sys; from enigma_widgets.engine import mastermind as m; rules = m.Rules();"
        "m.Game(rules).guess('1234'); m.scoring.pairing('12', '21'); m.par(rules); rules.codes();"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", program], check=False).returncode == 0


def test_every_public_name_loads_and_none_is_a_module():
    assert not any(isinstance(getattr(mastermind, name), type(sys)) for name in dir(mastermind))
    assert not hasattr(mastermind, "no_such_name")


def test_the_smallest_game_has_one_digit_of_two():
    assert Rules(1, "12").codes() == ["1", "2"]
