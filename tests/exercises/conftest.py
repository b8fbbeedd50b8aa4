import pytest

from enigma_widgets.checking.explaining import clues


@pytest.fixture(autouse=True)
def without_the_search(monkeypatch):
    """These tests are about what exercises declare. The search would double their time."""
    monkeypatch.setattr(clues, "find_bug", lambda *_: None)
