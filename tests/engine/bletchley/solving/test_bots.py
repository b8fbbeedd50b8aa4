import pytest

from enigma_widgets.engine.bletchley import best_question, generate, play_bot, possible_codes
from enigma_widgets.files.errors import InputError

PUZZLE = generate(5, difficulty="standard")


def perfect(cards, answers):
    return best_question(cards, answers=answers) or possible_codes(cards, answers=answers)[0]


def test_a_perfect_bot_makes_par():
    result = play_bot(perfect, PUZZLE)
    assert (result.won, result.lucky, result.made_par) == (True, False, True)
    assert f"found {PUZZLE.code}" in str(result)
    assert f"Par is {result.par}." in str(result)


def test_a_wasteful_bot_wins_over_par():
    def wasteful(cards, answers):
        return (111, 0) if len(answers) < 9 else perfect(cards, answers)

    result = play_bot(wasteful, PUZZLE)
    assert (result.won, result.made_par) == (True, False)


def test_a_lucky_guess_does_not_make_par():
    result = play_bot(lambda cards, answers: PUZZLE.code, PUZZLE)
    assert (result.won, result.lucky, result.made_par) == (True, True, False)


def test_a_wrong_code_loses():
    result = play_bot(lambda cards, answers: 111 if PUZZLE.code != 111 else 112, PUZZLE)
    assert (result.won, result.lucky) == (False, False)
    assert "not the code" in str(result)


def test_a_bot_that_never_declares_is_stopped_even_if_it_wipes_its_answers():
    def forgetful(cards, answers):
        answers.clear()
        return 111, 0

    result = play_bot(forgetful, PUZZLE, limit=7)
    assert (result.stopped, result.won, result.questions) == (True, False, 7)


@pytest.mark.parametrize(
    ("move", "message"), [(None, "returned None"), ((111, 9), "no verifier 9"), (0, "not a code")]
)
def test_a_bad_move_is_explained(move, message):
    with pytest.raises(InputError, match=f"move 1: .*{message}"):
        play_bot(lambda cards, answers: move, PUZZLE)
