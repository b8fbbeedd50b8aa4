"""One play of a puzzle: rounds, questions and the ending."""

from typing import Literal, NamedTuple

from ..errors import MoveError, brief
from .codes import as_code
from .puzzle import LETTERS, Puzzle

QUESTIONS_PER_ROUND = 3

Status = Literal["playing", "won", "failed", "given up"]


class Question(NamedTuple):
    round: int  # counted from 1
    proposal: int
    verifier: int  # 0 is A
    answer: bool


class Game:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle = puzzle
        self.status: Status = "playing"
        self.history: list[Question] = []
        self.declared: int | None = None

    def __repr__(self) -> str:
        return f"<Bletchley game: {self.status}, rounds={self.rounds}, questions={self.questions}>"

    @property
    def rounds(self) -> int:
        return self.history[-1].round if self.history else 0

    @property
    def questions(self) -> int:
        return len(self.history)

    def round_for(self, proposal: int) -> int:
        """The round that a question about this proposal would fall in."""
        asked = [question for question in self.history if question.round == self.rounds]
        carries_on = 0 < len(asked) < QUESTIONS_PER_ROUND and asked[0].proposal == proposal
        return self.rounds if carries_on else self.rounds + 1

    def ask(self, proposal: int, verifier: int) -> bool:
        """Shows a proposal to one verifier (0 is A), which looks its answer up on its card."""
        self._require_playing()
        proposal = as_code(proposal)
        self._require_verifier(verifier)
        grid = self.puzzle.verifiers[verifier].card.verifier
        answer = self.puzzle.table.look_up(grid, proposal)
        self.history.append(Question(self.round_for(proposal), proposal, int(verifier), answer))
        return answer

    def declare(self, code: int) -> bool:
        """Names the code, and ends the game whether it is right or wrong."""
        self._require_playing()
        self.declared = as_code(code)
        self.status = "won" if self.declared in self.puzzle.solutions else "failed"
        return self.status == "won"

    def give_up(self) -> None:
        self._require_playing()
        self.status = "given up"

    def _require_playing(self) -> None:
        if self.status != "playing":
            raise MoveError(f"This game is over ({self.status}). Start a new one.")

    def _require_verifier(self, verifier: int) -> None:
        last = len(self.puzzle.verifiers) - 1
        if isinstance(verifier, bool | float) or verifier not in range(last + 1):
            raise MoveError(
                f"There is no verifier {brief(verifier)}. "
                f"Give a number from 0 (for A) to {last} (for {LETTERS[last]})."
            )
