"""Describes a game to the browser. Nothing secret gets in until the game is over."""

from itertools import groupby

from ...drawing.bletchley.stack import lookup_stack
from ...engine.bletchley import AddressTable, digits, matching_options
from ...engine.bletchley.board import LETTERS
from ...engine.bletchley.coach.afterwards import race_result
from ...engine.bletchley.puzzle import Puzzle
from ...engine.bletchley.solving.answers import QUESTIONS_PER_ROUND, round_for
from ...engine.bletchley.verifier import Verifier
from ..shared.panel import View
from .faces import option_note
from .state import PuzzleSitting, Sitting


def board(sitting: Sitting) -> View:
    """What the player can see and has written."""
    return {
        "status": sitting.status,
        "mode": sitting.board.mode,
        "proposal": list(digits(sitting.proposal)),
        "round": _round(sitting),
        "letters": list(LETTERS[: len(sitting.board.slots)]),
        "slots": sitting.faces,
        "crossed": sorted(sitting.crossed),
        "doubted": sorted(sitting.doubted & sitting.crossed),
        "log": _log(sitting),
    }


def _round(sitting: Sitting) -> View:
    """The round that the next question would fall in."""
    number = round_for(sitting.history, sitting.proposal)
    used = sum(question.round == number for question in sitting.history)
    return {"number": number, "left": QUESTIONS_PER_ROUND - used, "of": QUESTIONS_PER_ROUND}


def _log(sitting: Sitting) -> list[View]:
    rounds = groupby(enumerate(sitting.history), lambda q: (q[1].round, q[1].proposal))
    return [
        {
            "round": number,
            "proposal": proposal,
            "questions": [{"index": n, "verifier": q.verifier, "answer": q.answer} for n, q in qs],
        }
        for (number, proposal), qs in rounds
    ]


def puzzle(sitting: PuzzleSitting) -> View:
    """What there is to add when the panel holds the secret."""
    return {
        "id": sitting.game.puzzle.id,
        "warnings": list(sitting.deal.warnings),
        "result": _result(sitting) if sitting.over else None,
    }


def _result(sitting: PuzzleSitting) -> View:
    game = sitting.game
    return {
        "codes": list(game.puzzle.solutions),
        "rounds": game.rounds,
        "questions": game.questions,
        "par": None if sitting.par_can_wait or not sitting.par else sitting.par._asdict(),
        "line": race_result(game.puzzle.id, game.history, game.status, sitting.coached),
        "secrets": [_secret(sitting, n, v) for n, v in enumerate(game.puzzle.verifiers)],
    }


def _secret(sitting: PuzzleSitting, index: int, verifier: Verifier) -> View:
    if verifier.active is None:
        return {"note": None, "card": None, "like": _lookalike(sitting.game.puzzle, verifier)}
    card, option = verifier.active
    marked = option_note(sitting.board, index, card, card.options.index(option))
    return {"note": marked, "card": card.number, "like": None}


def _lookalike(puzzle: Puzzle, verifier: Verifier) -> str:
    """The most that can be said of a card whose options are only words to us."""
    if matches := matching_options(verifier.card, puzzle.table):
        return f"It answers like “{matches[0].option}”."
    return f"It says yes to {puzzle.table.truth_in(verifier.card.verifier).bit_count()} codes."


def inside(sitting: PuzzleSitting, table: AddressTable) -> View | None:
    """A lookup that has been paid for, laid out by the table that the machine is running on."""
    if not sitting.history:
        return None
    question = sitting.on_show
    row, column = table.address(question.proposal)
    return {
        "index": sitting.history.index(question),
        "letter": LETTERS[question.verifier],
        "proposal": question.proposal,
        "answer": question.answer,
        "row": row,
        "column": column,
    }


def stack(sitting: PuzzleSitting, table: AddressTable) -> str:
    """That lookup drawn. Its number is in the markup, so that each new one slides in afresh."""
    question = sitting.on_show
    whole_card = _grid(sitting.game.puzzle, question.verifier, table) if sitting.over else None
    drawing = lookup_stack(table, question.proposal, question.answer, whole_card)
    return f"{drawing}<!-- {sitting.history.index(question)} -->"


def _grid(puzzle: Puzzle, verifier: int, table: AddressTable) -> list[list[bool]]:
    return table.grid_for(puzzle.table.truth_in(puzzle.verifiers[verifier].card.verifier))
