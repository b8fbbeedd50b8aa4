"""Enigma Mastermind: rules, scoring, games, deduction, strategies and a coach.

The solver needs NumPy, so its names load on first use; the rest is standard library only.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from enigma_widgets.engine.mastermind.game import Game, Status, guess_limit
from enigma_widgets.engine.mastermind.history import History, Turn
from enigma_widgets.engine.mastermind.results import par
from enigma_widgets.engine.mastermind.rules import GAMES, LEVELS, Level, Rules, level
from enigma_widgets.engine.mastermind.scoring import Pair, Report, Score, pairing, report, score

_LAZY = {
    "coach": ("Contradiction", "GuessReview", "codes_left", "contradictions", "review"),
    "deduction": ("ConflictError", "candidates", "partitions"),
    "evaluation": ("Evaluation", "Strategy", "StrategyError", "evaluate"),
    "search": ("best_guess",),
    "strategies": ("entropy", "expected_size", "first_consistent", "minimax", "most_parts"),
}

if TYPE_CHECKING:
    from enigma_widgets.engine.mastermind.coach import (
        Contradiction,
        GuessReview,
        codes_left,
        contradictions,
        review,
    )
    from enigma_widgets.engine.mastermind.deduction import ConflictError, candidates, partitions
    from enigma_widgets.engine.mastermind.evaluation import (
        Evaluation,
        Strategy,
        StrategyError,
        evaluate,
    )
    from enigma_widgets.engine.mastermind.search import best_guess
    from enigma_widgets.engine.mastermind.strategies import (
        entropy,
        expected_size,
        first_consistent,
        minimax,
        most_parts,
    )
else:  # hidden from type checkers, which would otherwise accept any name

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = getattr(import_module(f"{__name__}.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted(__all__)


__all__ = [
    "GAMES",
    "LEVELS",
    "ConflictError",
    "Contradiction",
    "Evaluation",
    "Game",
    "GuessReview",
    "History",
    "Level",
    "Pair",
    "Report",
    "Rules",
    "Score",
    "Status",
    "Strategy",
    "StrategyError",
    "Turn",
    "best_guess",
    "candidates",
    "codes_left",
    "contradictions",
    "entropy",
    "evaluate",
    "expected_size",
    "first_consistent",
    "guess_limit",
    "level",
    "minimax",
    "most_parts",
    "pairing",
    "par",
    "partitions",
    "report",
    "review",
    "score",
]
