import json

import pytest

from enigma_widgets.engine import mastermind
from enigma_widgets.engine.mastermind import Game, Rules
from enigma_widgets.files.errors import InputError

OPTIONS = ("length", "zero", "duplicates", "twist")


def test_the_four_options_reach_all_sixteen_games(ready):
    player, seen = ready(), set()
    for step in range(1, 17):
        seen.add(player.game.rules)
        player.act("switch", option=OPTIONS[min(3, (step & -step).bit_length() - 1)])
    assert seen == set(mastermind.GAMES)


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        *(("switch", {"option": option}) for option in OPTIONS),
        ("choose_level", {"name": "head"}),
        ("start_seed", {"text": "owl"}),
        ("start_secret", {"text": "1234"}),
        ("start", {}),
    ],
)
def test_a_running_game_cannot_be_replaced(started, action, arguments):
    player = started()
    game = player.game
    player.act(action, **arguments)
    assert player.game is game
    assert player.view["message"]["tone"] == "warning"


def test_a_class_stays_in_step_however_it_got_its_seed(ready, started):
    first, second = started(seed="owl"), ready(level="head")
    second.act("choose_level", name="beginner")
    second.act("start_seed", text=" Owl ")
    for seed in ("owl", "owl-2", "owl-3"):
        assert first.game.code == second.game.code == Game(Rules(), seed=seed).code
        assert first.view["seed"] == seed
        for player in (first, second):
            player.act("give_up")
            player.act("start")


def test_a_friends_secret_is_played_and_never_sent_back(ready):
    player = ready()
    player.act("start_secret", text="2771")
    assert player.tape.endswith("It must be 4 digits from 1 to 9, all different.")
    assert "2771" not in json.dumps(player.view)
    player.act("start_secret", text="27 18")
    assert (player.game.code, player.view["status"]) == ("2718", "playing")
    assert "2718" not in json.dumps(player.view)


def test_a_chosen_code_waits_for_its_own_options(ready):
    player = ready(code="2718")
    player.act("switch", option="zero")
    assert not player.view["chosen"]
    assert "chosen secret is kept" in player.tape
    player.act("switch", option="zero")
    assert player.game.code == "2718"


def test_a_teachers_limit_holds_at_every_level(ready):
    player = ready(limit=3)
    player.act("choose_level", name="head")
    assert player.game.limit == 3


def test_other_rules_have_no_rank_or_par_and_can_be_got_back(ready):
    rules = Rules(length=3, digits="1234")
    player = ready(rules=rules)
    assert (player.view["rules"]["rank"], player.view["rules"]["par"]) == (None, None)
    player.act("switch", option="duplicates")
    for option in ("length", "length", "length", "duplicates"):
        player.act("switch", option=option)
    player.act("start")
    player.guess(player.game.code)
    assert player.game.rules == rules
    assert player.tape == f"You won in 1 guess. The code was {player.game.code}."


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"level": "expert"}, "Choose from beginner"),
        ({"level": "head", "rules": Rules()}, "cannot be used together"),
        ({"rules": "head"}, "Expected the rules"),
        ({"code": 1234}, "in quotes"),
        ({"code": "0123"}, "only the digits"),
        ({"code": "1234", "seed": 1}, "not both"),
        ({"limit": 0}, "from 1 to"),
        ({"coach": "yes"}, "True or False"),
        ({"score": (2, 1)}, "without brackets"),
        ({"bot": "1234"}, "without brackets"),
        ({"size": "huge"}, "not a size"),
    ],
)
def test_bad_options_say_what_would_be_right(ready, options, why):
    with pytest.raises(InputError, match=why):
        ready(**options)


def test_start_uses_what_is_typed_under_set_secret(ready):
    player = ready()
    player.act("start", secret="9876", seed="owl")
    assert player.view["status"] == "ready"
    player.act("start", secret="9876")
    assert (player.view["status"], player.game.code) == ("playing", "9876")


def test_a_seed_may_be_quoted_and_there_is_a_way_back_to_random_games(ready):
    player = ready()
    player.act("start", seed='"owl"')
    assert player.game.code == ready(seed="owl").game.code
    player.act("give_up")
    player.act("choose_random")
    player.act("start")
    assert player.game.seed is None
