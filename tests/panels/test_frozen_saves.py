"""The file of saved games as version 1 stored it. Never edit the sample."""

import shutil
from pathlib import Path

from enigma_widgets import play, progress

SAMPLE = Path(__file__).parents[1] / "frozen" / "enigma-games.json"


def test_ranks_and_unfinished_games_still_open(workspace):
    shutil.copy(SAMPLE, workspace)
    assert "Novice Code Breaker (4 digits) in 2 guesses" in repr(progress())

    panel = play("mastermind")
    panel.act("carry_on")
    assert (panel.game.code, panel.game.history) == ("2718", [("1738", (3, 2))])
    assert panel.view["notes"] == {"3": "out", "7 at 2": "in"}

    panel = play("bletchley")
    assert panel.view["best"].endswith("1 round and 1 question")
    panel.act("carry_on")
    assert (panel.view["id"], panel.game.questions) == ("CC6 H3H 94F", 1)
    assert panel.view["crossed"] == ["digits 0 1"]


def test_a_board_game_still_opens(workspace):
    shutil.copy(SAMPLE, workspace)
    panel = play("bletchley", cards=[4, 9, 11, 14])
    panel.act("carry_on")
    assert (panel.game, panel.view["log"][0]["proposal"]) == (None, 111)
