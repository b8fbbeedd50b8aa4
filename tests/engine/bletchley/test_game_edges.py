import pytest

from enigma_widgets.engine.bletchley.game import Game
from enigma_widgets.engine.bletchley.puzzle import Puzzle
from enigma_widgets.engine.errors import InputError, MoveError

ID, CODE = "C2N 6P6 NNC", 553


@pytest.mark.parametrize(
    "move",
    [Game.give_up, lambda game: game.declare(111), lambda game: game.ask(111, 0)],
    ids=["give up", "declare", "ask"],
)
def test_no_move_takes_a_win_away(move):
    game = Game(Puzzle.from_id(ID))
    game.declare(CODE)
    with pytest.raises(MoveError, match=r"over \(won\)"):
        move(game)
    assert (game.status, game.declared, game.history) == ("won", CODE, [])


def test_an_id_is_not_a_puzzle():
    with pytest.raises(InputError, match="from_id"):
        Game(ID)
