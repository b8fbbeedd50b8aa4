"""Bletchley: find a three-digit code by questioning verifiers."""

from . import coach
from .address_file import read_table, standard_table
from .answers import Question
from .board import MODES
from .bots import play_bot
from .card_file import GameCard, read_card, write_card
from .catalogue import CARDS
from .codes import CODES, digits
from .compiler import compile_card, matching_options
from .criteria import CriterionCard, Option
from .difficulty import DIFFICULTIES, difficulty_of
from .examples import example_cards
from .game import Game
from .generator import complete_puzzle, generate
from .lookup import AddressTable
from .puzzle import Puzzle
from .solver import Par, best_question, par, possible_codes, possible_options
from .space import ContradictionError, NoPuzzleError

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
