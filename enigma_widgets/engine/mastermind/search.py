"""The strongest strategy of the kit."""

import numpy as np

from enigma_widgets.engine.mastermind.deduction import read_position
from enigma_widgets.engine.mastermind.history import History
from enigma_widgets.engine.mastermind.measures import bits_left
from enigma_widgets.engine.mastermind.rules import Rules
from enigma_widgets.engine.mastermind.shortlist import shortlist

_PAIRS = 60_000_000


def best_guess(rules: Rules, history: History = ()) -> str:
    """The best guess that we can find after any history; always the same for the same history."""
    position = read_position(rules, history)
    if (sure := position.separating_code()) is not None:
        return position.spell(sure)
    position = position.narrowed()
    guesses, sizes = shortlist(position, _PAIRS)
    return position.spell(guesses[np.argmin(2 * bits_left(sizes) - sizes[-1])])
