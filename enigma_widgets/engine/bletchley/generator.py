"""Makes sound puzzles."""

import random

from ..errors import InputError, brief
from .catalogue import CARDS
from .codes import CODES
from .puzzle import Puzzle, is_sound


def generate(seed: int | None = None, verifiers: int = 4) -> Puzzle:
    """A sound classic puzzle. The same seed gives the same puzzle."""
    if verifiers not in (4, 5, 6):
        raise InputError(f"A puzzle has 4, 5 or 6 verifiers, not {brief(verifiers)}.")
    rng = random.Random(seed)
    while True:
        code = rng.choice(CODES)
        cards = [CARDS[number] for number in sorted(rng.sample(range(1, 26), verifiers))]
        choices = [(card, option) for card in cards for option in card.options if option(code)]
        if len(choices) == verifiers and is_sound([option.truth for _, option in choices]):
            return Puzzle.from_options(choices)
