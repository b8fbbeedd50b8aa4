"""One game at the panel: the game itself, and what the player has set and jotted down."""

from ...engine.bletchley import Game, digits
from ...engine.bletchley.codes import as_code
from ...engine.bletchley.game import Question
from .dealing import Deal


class Sitting:
    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.game = Game(deal.puzzle)
        self.proposal = 111
        self.crossed: set[str] = set()  # the ids that the view gives to options and digits
        self.inspected: Question | None = None

    @property
    def over(self) -> bool:
        return self.game.status != "playing"

    def pick(self, place: int, digit: int) -> None:
        chosen = list(digits(self.proposal))
        chosen[place] = digit
        self.proposal = as_code(100 * chosen[0] + 10 * chosen[1] + chosen[2])

    def asked(self, verifier: int) -> Question | None:
        """The question that already put this proposal to this verifier."""
        wanted = (self.proposal, verifier)
        return next((q for q in self.game.history if (q.proposal, q.verifier) == wanted), None)

    def ask(self, verifier: int) -> Question:
        self.game.ask(self.proposal, verifier)
        self.inspected = self.game.history[-1]
        return self.inspected
