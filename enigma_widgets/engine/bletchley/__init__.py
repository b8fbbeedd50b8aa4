"""Bletchley: find a three-digit code by questioning verifiers.

The game loads on first use: a grader starts many processes that need only the cards.
"""

from typing import TYPE_CHECKING

from ..errors import ConflictError
from ..lazy import on_first_use
from .catalogue import CARDS
from .codes import CODES, digits
from .compiler import compile_card, matching_options
from .criteria import CriterionCard, Option
from .examples import example_cards
from .files.address_file import read_table, standard_table
from .files.card_file import GameCard, read_card, write_card
from .lookup import AddressTable

if TYPE_CHECKING:
    from .game import Game
    from .puzzle import Puzzle
    from .solving.bots import play_bot
    from .solving.difficulty import difficulty_of
    from .solving.generator import complete_puzzle, generate
    from .solving.solver import best_question, par, possible_codes, possible_options
    from .solving.space import NoPuzzleError
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            "solving.bots": ["play_bot"],
            "solving.difficulty": ["difficulty_of"],
            "game": ["Game"],
            "solving.generator": ["complete_puzzle", "generate"],
            "puzzle": ["Puzzle"],
            "solving.solver": ["best_question", "par", "possible_codes", "possible_options"],
            "solving.space": ["NoPuzzleError"],
        },
    )

__all__ = [
    "CARDS",
    "CODES",
    "AddressTable",
    "ConflictError",
    "CriterionCard",
    "Game",
    "GameCard",
    "NoPuzzleError",
    "Option",
    "Puzzle",
    "best_question",
    "compile_card",
    "complete_puzzle",
    "difficulty_of",
    "digits",
    "example_cards",
    "generate",
    "matching_options",
    "par",
    "play_bot",
    "possible_codes",
    "possible_options",
    "read_card",
    "read_table",
    "standard_table",
    "write_card",
]
