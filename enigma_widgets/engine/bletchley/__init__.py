"""Bletchley: find a three-digit code by questioning verifiers."""

from .address_file import read_table, standard_table
from .card_file import GameCard, read_card, write_card
from .catalogue import CARDS
from .codes import CODES, digits
from .compiler import compile_card, matching_options
from .criteria import CriterionCard, Option
from .examples import example_cards
from .game import Game
from .generator import generate
from .lookup import AddressTable
from .puzzle import Puzzle

__all__ = [
    "CARDS",
    "CODES",
    "AddressTable",
    "CriterionCard",
    "Game",
    "GameCard",
    "Option",
    "Puzzle",
    "compile_card",
    "digits",
    "example_cards",
    "generate",
    "matching_options",
    "read_card",
    "read_table",
    "standard_table",
    "write_card",
]
