"""Describes a game to the browser. Nothing secret gets in until the game is over."""

from itertools import groupby

from ...drawing.bletchley.stack import lookup_stack
from ...engine.bletchley import AddressTable, digits
from ...engine.bletchley.game import QUESTIONS_PER_ROUND
from ...engine.bletchley.puzzle import LETTERS, Verifier
from ..shared.panel import View
from .faces import Face, faces_of
from .sitting import Sitting


def board(sitting: Sitting) -> View:
    verifiers = sitting.game.puzzle.verifiers
    return {
        "status": sitting.game.status,
        "proposal": list(digits(sitting.proposal)),
        "round": _round(sitting),
        "letters": list(LETTERS[: len(verifiers)]),
        "cards": [_card(n, verifier, sitting.over) for n, verifier in enumerate(verifiers)],
        "crossed": sorted(sitting.crossed),
        "log": _log(sitting),
        "warnings": sitting.deal.warnings,
        "result": _result(sitting) if sitting.over else None,
    }


def _round(sitting: Sitting) -> View:
    """The round that the next question would fall in."""
    number = sitting.game.round_for(sitting.proposal)
    used = sum(question.round == number for question in sitting.game.history)
    return {"number": number, "left": QUESTIONS_PER_ROUND - used, "of": QUESTIONS_PER_ROUND}


def _card(index: int, verifier: Verifier, over: bool) -> View:
    faces = enumerate(faces_of(verifier))
    revealed = verifier if over else None
    return {"faces": [_face(f"option-{index}-{n}", face, revealed) for n, face in faces]}


def _face(prefix: str, face: Face, revealed: Verifier | None) -> View:
    active = revealed.option if revealed else None
    options = [
        {"id": f"{prefix}-{n}", "short": line.short, "label": line.label}
        | ({"active": True} if active and line.option is active else {})
        for n, line in enumerate(face.lines)
    ]
    return {"title": face.title, "number": face.number, "options": options}


def _log(sitting: Sitting) -> list[View]:
    rounds = groupby(enumerate(sitting.game.history), lambda q: (q[1].round, q[1].proposal))
    return [
        {
            "round": number,
            "proposal": proposal,
            "questions": [{"index": n, "verifier": q.verifier, "answer": q.answer} for n, q in qs],
        }
        for (number, proposal), qs in rounds
    ]


def _result(sitting: Sitting) -> View:
    game = sitting.game
    return {
        "codes": list(game.puzzle.solutions),
        "rounds": game.rounds,
        "questions": game.questions,
    }


def inside(sitting: Sitting, table: AddressTable) -> View | None:
    """A lookup that has been paid for, laid out by the table that the machine is running on."""
    if not sitting.game.history:
        return None
    question = sitting.inspected or sitting.game.history[-1]
    puzzle = sitting.game.puzzle
    truth = puzzle.table.truth_in(puzzle.verifiers[question.verifier].card.verifier)
    whole_card = table.grid_for(truth) if sitting.over else None
    row, column = table.address(question.proposal)
    return {
        "index": sitting.game.history.index(question),
        "letter": LETTERS[question.verifier],
        "proposal": question.proposal,
        "answer": question.answer,
        "row": row,
        "column": column,
        "drawing": lookup_stack(table, question.proposal, question.answer, whole_card),
    }
