import pytest

from enigma_widgets.engine.mastermind.history import read_history
from enigma_widgets.engine.mastermind.rules import Rules
from enigma_widgets.files.errors import InputError


@pytest.mark.parametrize("entry", [("1234", (1, 0), "more"), ("1234",), "12", 7])
def test_an_entry_is_a_pair_and_nothing_else(entry):
    with pytest.raises(InputError, match=r"Entry 1 of the history: Expected a \(guess, report\)"):
        read_history(Rules(), [entry])


@pytest.mark.parametrize("history", ["1234", "", 7, None])
def test_a_history_is_a_list(history):
    with pytest.raises(InputError, match="A history is a list"):
        read_history(Rules(), history)


@pytest.mark.parametrize(("twist", "win", "beyond"), [(False, (4, 4), (5, 4)), (True, 8, 9)])
def test_a_win_is_the_highest_report(twist, win, beyond):
    assert read_history(Rules(twist=twist), [("1234", win)]) == (("1234", win),)
    with pytest.raises(InputError, match="from 0 to"):
        read_history(Rules(twist=twist), [("1234", beyond)])
