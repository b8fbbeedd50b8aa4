import random
from pathlib import Path

import pytest

from enigma_widgets.engine import bletchley
from enigma_widgets.engine.bletchley.files.address_file import table_text
from enigma_widgets.engine.bletchley.lookup import shuffled_table
from enigma_widgets.files.errors import InputError
from enigma_widgets.files.resources import CARD_FOLDER
from enigma_widgets.panels import play

EXAMPLES = sorted(CARD_FOLDER.glob("*.txt"))


def own_card(criterion, predicate=lambda code: code > 300):
    bletchley.write_card(bletchley.compile_card(criterion, predicate), "mine.txt")
    return play("bletchley", card_files="mine.txt")


def test_a_seed_fixes_every_game_and_the_first_is_the_generators():
    def ids():
        panel = play("bletchley", seed=7, mode="extreme", verifiers=5, difficulty="standard")
        first = panel.view["id"]
        panel.act("new_game")
        assert (panel.view["mode"], len(panel.view["letters"])) == ("extreme", 5)
        return first, panel.view["id"]

    first, second = ids()
    assert (first, second) == ids()
    assert second != first == bletchley.generate(7, 5, "standard", "extreme").id


def test_an_id_opens_its_puzzle_and_new_games_keep_its_mode():
    puzzle = bletchley.generate(seed=1, mode="nightmare")
    panel = play("bletchley", puzzle=puzzle.id.lower())
    assert panel.game.puzzle.code == puzzle.code
    panel.act("new_game")
    assert panel.game.puzzle.mode == "nightmare"


@pytest.mark.parametrize(
    ("action", "arguments"),
    [
        ("open_id", {"text": "ABC DEF"}),
        ("open_id", {"text": ""}),
        ("open_cards", {"text": "4 9 11 99", "mode": "classic"}),
        ("open_cards", {"text": "four", "mode": "classic"}),
        ("open_cards", {"text": "5/16 1/14 9", "mode": "extreme"}),
        ("open_cards", {"text": "1 2", "mode": "classic"}),
        ("new_game", {"difficulty": "silly"}),
    ],
)
def test_a_refused_set_up_keeps_the_game_in_play(example, action, arguments):
    panel = example()
    game = panel.game
    panel.act(action, **arguments)
    assert panel.game is game
    assert (panel.view["message"]["headline"], panel.view["message"]["tone"]) == ("", "warning")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"puzzle": 7}, "not a puzzle"),
        ({"puzzle": "x", "mode": "extreme"}, "puzzle= and mode="),
        ({"card_files": EXAMPLES, "verifiers": 5}, "card_files= and verifiers="),
        ({"card_files": 3}, "a folder or a list"),
        ({"card_files": []}, "1 to 6"),
        ({"card_files": "."}, "0 card files"),
        ({"answers": []}, "cards="),
        ({"seed": 1.5}, "not a seed"),
        ({"coach": "no"}, "True or False"),
        ({"mode": "hard"}, "not a mode"),
        ({"machine": print}, "not a machine"),
    ],
)
def test_bad_options_are_explained(options, words):
    with pytest.raises(InputError, match=words):
        play("bletchley", **options)


@pytest.mark.parametrize("option", ["card_files", "machine"])
def test_a_missing_file_is_named(option):
    with pytest.raises(FileNotFoundError, match="absent"):
        play("bletchley", **{option: "absent"})


def test_sound_cards_get_no_warning():
    assert play("bletchley", card_files=EXAMPLES).view["warnings"] == []


def test_cards_that_leave_several_codes_say_so_and_any_of_them_wins():
    panel = play("bletchley", card_files=[EXAMPLES[0], EXAMPLES[1], EXAMPLES[3]])
    assert "not exactly one" in panel.view["warnings"][0]
    panel.act("declare", code=314)
    assert panel.game.status == "won"
    assert panel.view["result"]["par"] is None


def test_cards_that_leave_no_code_say_so(tape):
    panel = own_card("Never", lambda code: False)
    assert "no code" in panel.view["warnings"][0]
    panel.act("give_up")
    assert tape(panel) == "You gave up. No code passes every card."


def test_cards_for_another_table_say_so():
    Path("verifierAddress.in").write_text(table_text(shuffled_table(random.Random(1))))
    assert "another address table" in play("bletchley", card_files=EXAMPLES).view["warnings"][0]


def test_a_saved_puzzle_is_read_with_its_own_table():
    puzzle = bletchley.generate(seed=2, mode="extreme")
    puzzle.save("saved")
    Path("verifierAddress.in").write_text(table_text(shuffled_table(random.Random(1))))
    assert play("bletchley", card_files="saved").view["id"] == puzzle.id


def test_a_card_that_belies_its_first_line_says_so():
    panel = own_card(bletchley.CARDS[5].criterion)
    assert "none of the options" in panel.view["warnings"][0]


@pytest.mark.parametrize(
    ("criterion", "title", "options"),
    [
        ("Sum (prime, not prime)", "Sum", ["prime", "not prime"]),
        ("Of (T, S) (max(T, S)=5, T<(C&S))", "Of (T, S)", ["max(T, S)=5", "T<(C&S)"]),
        ("Big (really)", "Big (really)", []),
        ("Odd, or even)", "Odd, or even)", []),
        ("No brackets, at all", "No brackets, at all", []),
    ],
)
def test_options_are_read_from_a_criterions_brackets(criterion, title, options):
    [[face]] = own_card(criterion).view["slots"]
    assert (face["title"], [option["label"] for option in face["options"]]) == (title, options)


def test_an_own_card_is_revealed_by_what_it_answers_like():
    panel = own_card("Size (big, small)", lambda code: code > 400)
    panel.act("give_up")
    assert "Triangle is greater than 3" in panel.view["result"]["secrets"][0]["like"]


@pytest.mark.parametrize("typed", ['"CC6 H3H 94F"', " 'cc6h3h94f' ", "“CC6 H3H 94F”"])
def test_an_id_may_be_typed_with_its_quotes(example, typed):
    panel = example()
    panel.act("open_id", text=typed)
    assert panel.view["id"] == "CC6 H3H 94F"


def test_an_empty_id_is_asked_for_and_a_check_leaves_the_game_alone(example, tape):
    panel = example()
    game = panel.game
    panel.act("open_id", text=" ", only_check=True)
    assert tape(panel).startswith("Type a puzzle id first")
    panel.act("open_id", text="CC6 H3H 94F", only_check=True)
    assert (panel.view["refused"], panel.game) == (False, game)


def test_there_is_a_way_back_from_a_seed():
    panels = [play("bletchley", seed=1, verifiers=6) for _ in range(2)]
    for panel in panels:
        panel.act("choose_random")
        panel.act("new_game")
    assert panels[0].view["id"] != panels[1].view["id"]
