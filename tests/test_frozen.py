"""Files as the first release stored them. Never edit a sample: add one for each new version."""

import shutil
from pathlib import Path

from enigma_widgets import progress
from enigma_widgets.engine.bletchley import CODES
from enigma_widgets.machine import checkVerifier, guessToIndex, inputCard

FROZEN = Path(__file__).parent / "frozen"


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
