"""What the tape says: each message is a headline, a detail and a tone."""

from collections.abc import Sequence

from ...engine.bletchley import Game
from ...engine.bletchley.board import LETTERS, Mode
from ...engine.bletchley.coach.afterwards import against_par
from ...engine.bletchley.solving.answers import Question, yes_or_no
from ...engine.bletchley.solving.solver import Par
from ...engine.bletchley.wording import effort, some_codes
from ...engine.wording import listed
from ..shared.panel import Message, Tone

_WHAT_IS_HIDDEN = {
    "classic": "Each verifier below hides one of the options on its card",
    "extreme": "Each verifier hides just one option from its two cards",
    "nightmare": "Each verifier has one of the cards (you don’t know which) and hides one option",
}
BOARD_GAME: Message = (
    "Playing the board game.",
    "Set the proposal that you made at the table, then press the answer that each verifier gave.",
    "plain",
)
MACHINE_WRONG = (
    "Your machine slipped on the way, so the panel used the right value. See “Your machine” below."
)


def opening(mode: Mode) -> Message:
    detail = (
        f"{_WHAT_IS_HIDDEN[mode]}, and only the code meets them all. Set a proposal, "
        "then ask a verifier: it says whether your proposal meets its hidden option."
    )
    return "Find the secret three-digit code.", detail, "plain"


def answered(questions: Sequence[Question], mode: Mode) -> Message:
    return _answered_together(questions) if questions[1:] else _answered(questions[0], mode)


def _answered(question: Question, mode: Mode) -> Message:
    letter, proposal = LETTERS[question.verifier], question.proposal
    meets, opposite = ("meets", "does not meet") if question.answer else ("does not meet", "meets")
    step = f"On {letter}, cross out any option that {proposal} {opposite}."
    if mode == "nightmare":
        step = f"So {letter} cannot be using any option that {proposal} {opposite}."
    caution = " It is not a verdict on your digits." if question.round == 1 else ""
    detail = f"That means {proposal} {meets} {letter}’s hidden option.{caution} {step}"
    return _headline(question), detail, _tone(question)


def _answered_together(questions: Sequence[Question]) -> Message:
    headline = f"To {questions[0].proposal}, {listed(map(_says, questions))}."
    return headline, "Yes means that your proposal meets that verifier’s hidden option.", "plain"


def repeated(question: Question) -> Message:
    return _headline(question), "You had asked that already, so it cost nothing.", _tone(question)


def _headline(question: Question) -> str:
    return f"{_says(question)} to {question.proposal}."


def _says(question: Question) -> str:
    return f"{LETTERS[question.verifier]} says {yes_or_no(question.answer)}"


def _tone(question: Question) -> Tone:
    return "yes" if question.answer else "no"


def ending(game: Game, par: Par | None) -> Message:
    if game.status == "won":
        score = (game.rounds, game.questions)
        detail = against_par(*score, par) if par else f"You took {effort(*score)}."
        return f"Cracked! The code is {game.declared}.", detail, "yes"
    if game.status == "failed":
        return f"{game.declared} is not the code.", f"{_solution(game)} {_refusals(game)}", "no"
    return "You gave up.", _solution(game), "plain"


def _solution(game: Game) -> str:
    codes = game.puzzle.solutions
    if len(codes) == 1:
        return f"The code was {codes[0]}."
    return f"{some_codes(codes)} pass every card." if codes else "No code passes every card."


def _refusals(game: Game) -> str:
    table, declared = game.puzzle.table, game.declared or 0
    verifiers = zip(LETTERS, game.puzzle.verifiers, strict=False)
    letters = [letter for letter, v in verifiers if not table.look_up(v.card.verifier, declared)]
    return f"{listed(letters)} would say no to {declared}."
