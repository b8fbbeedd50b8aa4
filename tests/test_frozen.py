"""Files as the first release stored them. Never edit a sample: add one for each new version."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from enigma_widgets import check, course_exercise, progress
from enigma_widgets.engine.bletchley import CODES, Puzzle, compile_card
from enigma_widgets.machine import checkVerifier, guessToIndex, inputCard

FROZEN = Path(__file__).parent / "frozen"
ANSWERS = {
    name: answer
    for sample in sorted(FROZEN.glob("answers*.json"))
    for name, answer in json.loads(sample.read_bytes()).items()
}


def test_a_card_and_its_address_table_still_open(monkeypatch):
    monkeypatch.chdir(FROZEN)
    card = inputCard("card.txt")
    assert (guessToIndex(111), guessToIndex(555)) == ((3, 11), (12, 11))
    assert card[0] == "Ends in 4 (yes, no)"
    assert all(checkVerifier(card, code) is (code % 10 == 4) for code in CODES)


def test_progress_still_opens(workspace):
    shutil.copy(FROZEN / "enigma-progress.json", workspace)
    begun = {name: now for name, now in progress().statuses.items() if now != "not started"}
    assert begun == {"number_of_codes": "passed", "guessToIndex": "failed"}


@pytest.mark.parametrize(
    ("mode", "id"),
    [("classic", "CC6 H3H 94F"), ("extreme", "H9MD 3F7P 6J6P 48"), ("nightmare", "MDW WR8 WD2")],
)
def test_a_saved_puzzle_is_still_the_same_puzzle(mode, id):
    puzzle = Puzzle.from_folder(FROZEN / mode)
    assert (puzzle.mode, puzzle.id) == (mode, id)


@pytest.mark.parametrize("retyped", [str, lambda line: line.replace(",", " , ")])
def test_every_card_is_still_known_by_its_first_line(retyped):
    lines = (FROZEN / "first-lines.txt").read_text(encoding="utf-8").splitlines()
    cards = [compile_card(retyped(line), bool) for line in lines]
    assert [Puzzle.from_game_cards([card]).cards[0] for card in cards] == list(range(1, 49))


@pytest.mark.parametrize("name", ANSWERS)
def test_an_answer_that_was_right_is_still_right(name, workspace):
    """Students keep their notebooks, and so the tasks as they were worded."""
    exercise = course_exercise(name)
    if ANSWERS[name] == exercise.solution:  # which test_declarations.py runs in full
        exercise = replace(exercise, cases=lambda setting, all=exercise.cases: [*all(setting)][:1])
    assert check(exercise, exercise.answer_in(ANSWERS[name])).passed
