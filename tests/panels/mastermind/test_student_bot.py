import pytest

from enigma_widgets.engine import mastermind
from enigma_widgets.panels.mastermind import student_bot


def endless(rules, history):
    while True:
        pass


def test_a_bot_makes_one_guess_a_press_until_it_wins(ready):
    player = ready(code="2718", bot=mastermind.first_consistent)
    player.act("next_guess")
    assert player.game.history == [("1234", (2, 0))]
    assert player.view["left"] == [3024, 840]
    for _ in range(player.game.limit):
        if not player.game.over:
            player.act("next_guess")
    assert player.tape.startswith(f"Your bot won in {len(player.game.history)} guesses.")


def test_a_bot_that_learns_nothing_runs_out_of_guesses_and_cannot_change_the_history(ready):
    def forgetful(rules, history):
        print(len(history), "so far")
        history.clear()
        return "1234"

    player = ready(code="2718", bot=forgetful, limit=3)
    for _ in range(3):
        player.act("next_guess")
    assert (player.game.status, player.view["bot"]["printed"]) == ("failed", "2 so far")


@pytest.mark.parametrize(
    ("bot", "state", "why"),
    [
        (lambda rules, history: ..., "unwritten", "not written yet"),
        (lambda rules, history: history[0], "error", "IndexError"),
        (lambda history: "1234", "error", "TypeError"),
        (lambda rules, history: 1234, "invalid", "in quotes"),
        (lambda rules, history: "0123", "invalid", "only the digits"),
        (lambda rules, history: None, "invalid", "Is a return missing?"),
        (lambda rules, history: print("1234"), "invalid", "Printing is not returning"),
        (endless, "error", "loop that never ends"),
    ],
)
def test_a_bot_that_cannot_move_gets_a_reason_and_loses_nothing(
    started, monkeypatch, bot, state, why
):
    monkeypatch.setattr(student_bot, "SECONDS_PER_GUESS", 0.1)
    player = started(bot=bot)
    player.act("next_guess")
    assert player.view["bot"]["state"] == state
    assert player.tape.startswith("Your bot")
    assert why in player.tape + str(player.view["bot"]["messages"])
    assert (player.game.status, player.game.history) == ("playing", [])
