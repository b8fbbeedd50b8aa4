"""Bletchley: find a three-digit code by questioning verifiers."""

from importlib import import_module
from typing import TYPE_CHECKING

from .address_file import read_table, standard_table
from .card_file import GameCard, read_card, write_card
from .catalogue import CARDS
from .codes import CODES, digits
from .compiler import compile_card, matching_options
from .criteria import CriterionCard, Option
from .examples import example_cards
from .lookup import AddressTable

if TYPE_CHECKING:
    from . import coach
    from .answers import Question
    from .board import MODES
    from .bots import play_bot
    from .difficulty import DIFFICULTIES, difficulty_of
    from .game import Game
    from .generator import complete_puzzle, generate
    from .puzzle import Puzzle
    from .solver import Par, best_question, par, possible_codes, possible_options
    from .space import ContradictionError, NoPuzzleError
else:
    # The game loads on first use: a grader starts many processes that need only the cards.
    _NAMES_IN = {
        "answers": ["Question"],
        "board": ["MODES"],
        "bots": ["play_bot"],
        "difficulty": ["DIFFICULTIES", "difficulty_of"],
        "game": ["Game"],
        "generator": ["complete_puzzle", "generate"],
        "puzzle": ["Puzzle"],
        "solver": ["Par", "best_question", "par", "possible_codes", "possible_options"],
        "space": ["ContradictionError", "NoPuzzleError"],
    }

    def __getattr__(name: str) -> object:
        if name == "coach":
            return import_module(".coach", __name__)
        for module, names in _NAMES_IN.items():
            if name in names:
                return getattr(import_module(f".{module}", __name__), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__


__all__ = [
    "CARDS",
    "CODES",
    "DIFFICULTIES",
    "MODES",
    "AddressTable",
    "ContradictionError",
    "CriterionCard",
    "Game",
    "GameCard",
    "NoPuzzleError",
    "Option",
    "Par",
    "Puzzle",
    "Question",
    "best_question",
    "coach",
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
