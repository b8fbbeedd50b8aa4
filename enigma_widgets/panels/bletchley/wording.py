"""What the tape says: each message is a headline, a detail and a tone."""

from collections.abc import Sequence

from ...engine.bletchley import Game
from ...engine.bletchley.game import Question
from ...engine.bletchley.puzzle import LETTERS
from ..shared.panel import Tone

Message = tuple[str, str, Tone]

OPENING: Message = (
    "Find the secret three-digit code.",
    "Each verifier below hides one of the options on its card, and only the code meets them all. "
    "Set a proposal, then ask a verifier: it says whether your proposal meets its hidden option.",
    "plain",
)
MACHINE_SLIPPED = (
    "Your machine slipped on the way, so the panel used the right value. See “Your machine” below."
)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def answered(question: Question) -> Message:
    letter, proposal = LETTERS[question.verifier], question.proposal
    meets, opposite = ("meets", "does not meet") if question.answer else ("does not meet", "meets")
    detail = (
        f"That means {proposal} {meets} {letter}’s hidden option. "
        f"You can cross out each option of {letter} that {proposal} {opposite}."
    )
    return f"{_says(question)} to {proposal}.", detail, "yes" if question.answer else "no"


def answered_together(questions: Sequence[Question]) -> Message:
    headline = f"To {questions[0].proposal}, {', '.join(map(_says, questions))}."
    return headline, "Yes means that your proposal meets that verifier’s hidden option.", "plain"


def repeated(question: Question) -> Message:
    headline, _, tone = answered(question)
    return headline, "You had asked that already, so it cost you nothing.", tone


def _says(question: Question) -> str:
    return f"{LETTERS[question.verifier]} says {'yes' if question.answer else 'no'}"


def ending(game: Game) -> Message:
    if game.status == "won":
        effort = f"{counted(game.rounds, 'round')} and {counted(game.questions, 'question')}"
        return f"Cracked! The code is {game.declared}.", f"You took {effort}.", "yes"
    if game.status == "failed":
        return f"{game.declared} is not the code.", f"{_solution(game)} {_refusals(game)}", "no"
    return "You gave up.", _solution(game), "plain"


def _solution(game: Game) -> str:
    codes = game.puzzle.solutions
    if len(codes) == 1:
        return f"The code was {codes[0]}."
    listed = ", ".join(map(str, codes[:8])) + (" and more" if codes[8:] else "")
    return f"These codes pass every card: {listed}." if codes else "No code passes every card."


def _refusals(game: Game) -> str:
    table, declared = game.puzzle.table, game.declared or 0
    verifiers = zip(LETTERS, game.puzzle.verifiers, strict=False)
    letters = [letter for letter, v in verifiers if not table.look_up(v.card.verifier, declared)]
    return f"{' and '.join(letters)} would have said no to {declared}."
