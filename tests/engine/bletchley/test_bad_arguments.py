import copy
import pickle
import random

import pytest

from enigma_widgets.engine import bletchley
from enigma_widgets.engine.bletchley import Game, Puzzle, generate, standard_table
from enigma_widgets.engine.bletchley.lookup import shuffled_table
from enigma_widgets.files.errors import InputError
from enigma_widgets.files.resources import CARD_FOLDER

CARD = bletchley.compile_card("Even", lambda code: code % 2 == 0)


@pytest.mark.parametrize(
    ("call", "complaint"),
    [
        (lambda: bletchley.write_card("x.txt", CARD), "not a gameCard"),
        (lambda: bletchley.write_card(CARD, None), "not a file name"),
        (lambda: bletchley.write_card(("Even", [["0"] * 12] * 12), "x.txt"), "True/False"),
        (lambda: bletchley.matching_options(CARD.verifier), "not a gameCard"),
        (lambda: bletchley.compile_card("Even", bool, table="file"), "not an address table"),
        (lambda: Puzzle.from_game_cards(["a.txt"]), "not a gameCard"),
        (lambda: Puzzle.from_game_cards(4), "not a list of gameCards"),
        (lambda: standard_table().holes(3, 1), "no punch card"),
        (lambda: standard_table().holes(0, 6), "no punch card"),
        (lambda: standard_table().look_up(CARD, 241), "12 rows"),
    ],
)
def test_the_wrong_kind_of_argument_is_explained(call, complaint, workspace):
    with pytest.raises(InputError, match=complaint):
        call()
    assert list(workspace.iterdir()) == []


def test_a_history_is_a_copy_in_the_shape_that_bots_get():
    game = Game(generate(1))
    answers = [(code, 0, game.ask(code, "A")) for code in (241, 111)]
    game.history.clear()
    for history in (
        game.history,
        copy.deepcopy(game.history),
        pickle.loads(pickle.dumps(game.history)),
    ):
        assert history == answers
        assert [question.round for question in history] == [1, 2]


def test_any_folder_of_cards_opens_but_not_without_the_table_that_it_needs(workspace):
    assert Puzzle.from_folder(CARD_FOLDER).code == 341
    card = bletchley.compile_card("Any", bool, shuffled_table(random.Random(1)))
    bletchley.write_card(card, "card_a.txt")
    with pytest.raises(InputError, match="address table of their own"):
        Puzzle.from_folder(workspace)
