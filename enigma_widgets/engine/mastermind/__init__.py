"""Enigma Mastermind: rules, scoring, games, deduction, strategies and a coach.

The solver needs NumPy, so its names load on first use; the rest is standard library only.
"""

from typing import TYPE_CHECKING

from ..errors import ConflictError
from ..lazy import on_first_use
from .game import Game
from .rules import GAMES, LEVELS, Rules, level
from .scoring import report, score
from .solving.results import par

if TYPE_CHECKING:
    from . import coach as coach  # for the panel; not public
    from .deduction import candidates, partitions
    from .solving.evaluation import StrategyError, evaluate
    from .solving.search import best_guess
    from .solving.strategies import entropy, expected_size, first_consistent, minimax, most_parts
else:
    __getattr__, __dir__ = on_first_use(
        __name__,
        {
            "coach": ["coach"],
            "deduction": ["candidates", "partitions"],
            "solving.evaluation": ["StrategyError", "evaluate"],
            "solving.search": ["best_guess"],
            "solving.strategies": [
                "entropy",
                "expected_size",
                "first_consistent",
                "minimax",
                "most_parts",
            ],
        },
    )

__all__ = [
    "GAMES",
    "LEVELS",
    "ConflictError",
    "Game",
    "Rules",
    "StrategyError",
    "best_guess",
    "candidates",
    "entropy",
    "evaluate",
    "expected_size",
    "first_consistent",
    "level",
    "minimax",
    "most_parts",
    "par",
    "partitions",
    "report",
    "score",
]
