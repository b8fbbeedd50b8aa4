import pytest

from enigma_widgets.engine.bletchley import Game, Puzzle, example_cards, generate
from enigma_widgets.engine.errors import MoveError
from enigma_widgets.files.errors import InputError


@pytest.fixture
def game():
    return Game(Puzzle.from_game_cards(example_cards().values()))


def test_a_new_proposal_or_a_fourth_question_opens_a_round(game):
    for proposal, verifier in [(341, 0), (341, 1), (341, 2), (341, 3), (111, "a"), (341, 0)]:
        game.ask(proposal, verifier)
    assert [question.round for question in game.history] == [1, 1, 1, 2, 3, 4]
    assert [question.answer for question in game.history] == [True] * 4 + [False, True]
    assert (game.rounds, game.questions) == (4, 6)


def test_answers_come_from_the_card():
    puzzle = generate(1)
    row, column = puzzle.table.cell(puzzle.code)
    puzzle.verifiers[0].card.verifier[row][column] = False
    assert Game(puzzle).ask(puzzle.code, 0) is False


@pytest.mark.parametrize(("code", "status"), [(341, "won"), (314, "failed")])
def test_declaring_ends_the_game(game, code, status):
    assert game.declare(code) == (status == "won")
    assert game.status == status
    with pytest.raises(MoveError, match="over"):
        game.ask(111, 0)


@pytest.mark.parametrize("move", [(341, 4), (341, -1), (341, True), (341, "AB"), (361, 0)])
def test_a_bad_move_costs_nothing(game, move):
    with pytest.raises(InputError):
        game.ask(*move)
    assert (game.status, game.history) == ("playing", [])


def test_a_game_needs_a_puzzle():
    with pytest.raises(InputError, match="from_id"):
        Game(generate(1).id)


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
