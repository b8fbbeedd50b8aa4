import re

import pytest

from enigma_widgets.engine.bletchley.board import MODES
from enigma_widgets.files.resources import CARD_FOLDER
from enigma_widgets.panels import play


def said(panel, topic=None):
    if topic:
        panel.act("advise", topic=topic)
    return " ".join(panel.view["coach"]["advice"]["lines"])


def test_the_coach_is_silent_unless_called(example):
    panel = example()
    panel.act("ask", verifier=2)
    assert panel.view["coach"] is None


def test_an_open_coach_explains_each_answer(example):
    panel = example(coach=True)
    panel.act("propose", code=341)
    panel.act("ask", verifier=2)
    assert said(panel) == "C said yes to 341, so it is not 'S smallest'."
    panel.act("ask", verifier=0)
    assert "did not need to ask" in said(panel)


def test_the_coach_judges_a_proposal_and_lists_codes(example):
    panel = example()
    assert "A about 111: This question can tell you nothing new" in said(panel, "proposal")
    assert "314 and 341" in said(panel, "codes")
    assert "needless" in said(panel, "reasons")


@pytest.mark.parametrize(("topic", "ending"), [(None, "no coach"), ("codes", "with the coach")])
def test_only_advice_during_the_game_goes_on_the_result(example, topic, ending):
    panel = example()
    panel.act("call_coach", wanted=True)
    if topic:
        panel.act("advise", topic=topic)
    panel.act("declare", code=341)
    assert "341 was a guess" in said(panel)
    assert panel.view["result"]["line"].endswith(ending)


@pytest.mark.parametrize("mode", MODES)
def test_following_the_coach_wins(mode):
    panel = play("bletchley", seed=4, mode=mode, difficulty="standard")
    for _ in range(20):
        advice = said(panel, "suggest")
        panel.act("propose", code=panel.view["coach"]["advice"]["proposal"])
        if advice.startswith("Declare"):
            break
        panel.act("ask", verifier="ABCDEF".index(re.search(r"[Aa]sk ([A-F])", advice)[1]))
    panel.act("declare", code=panel.view["coach"]["advice"]["proposal"])
    assert panel.game.status == "won"
    assert panel.game.rounds <= panel.view["result"]["par"]["rounds"]


def _sheet(view):
    """Every note that the browser offers."""
    notes = [f"digits {place} {digit}" for place in range(3) for digit in range(1, 6)]
    everyone = range(len(view["letters"]))
    for index, slot in enumerate(view["slots"]):
        holders = {"classic": [], "extreme": [index], "nightmare": everyone}[view["mode"]]
        for face in slot:
            notes += [option["note"] for option in face["options"]]
            notes += [f"not_cards {verifier} {face['number']}" for verifier in holders]
    return notes


@pytest.mark.parametrize("mode", MODES)
def test_every_note_can_be_checked_and_a_sheet_can_be_made_perfect(mode):
    panel = play("bletchley", seed=5, mode=mode)
    panel.act("ask", verifier=0)
    assert "You could cross out" in said(panel, "notes")
    for note in _sheet(panel.view):
        panel.act("cross", note=note, crossed=True)
    assert said(panel, "notes").startswith("Look again")
    assert f"digits 0 {panel.game.puzzle.code // 100}" in panel.view["doubted"]
    for note in panel.view["doubted"]:
        panel.act("cross", note=note, crossed=False)
    assert said(panel, "notes") == "No mistakes. And you have missed nothing."


def test_the_coach_admits_what_it_cannot_do():
    panel = play("bletchley", card_files=CARD_FOLDER / "example_card.txt", coach=True)
    panel.act("ask", verifier=0)
    assert panel.view["coach"]["able"] is False
    assert panel.view["message"]["tone"] == "no"


def test_board_game_answers_are_recorded_and_taken_back(tape):
    panel = play("bletchley", cards=[4, 9, 11, 14])
    assert panel.game is None
    panel.act("propose", code=221)
    panel.act("record", verifier=0, answer=True)
    assert said(panel, "codes") == "Only one code is left: 221."
    panel.act("undo")
    assert tape(panel) == "Taken back: A said yes to 221."
    assert "221 and 241" in said(panel, "codes")


def test_an_impossible_board_game_answer_is_refused():
    panel = play("bletchley", cards=[4, 9, 11, 14], answers=[(221, "A", True)])
    panel.act("record", verifier=0, answer=False)
    assert panel.view["message"]["tone"] == "warning"
    assert [len(row["questions"]) for row in panel.view["log"]] == [1]


def test_typed_cards_pair_up_in_extreme_mode_and_the_coach_leaves_with_them(example):
    panel = example()
    panel.act("open_cards", text="5/16, 1/14, 9/13, 3/18", mode="extreme")
    pairs = [[face["number"] for face in slot] for slot in panel.view["slots"]]
    assert pairs == [[5, 16], [1, 14], [9, 13], [3, 18]]
    assert panel.view["coach"]["able"]
    panel.act("new_game")
    assert panel.view["coach"] is None
