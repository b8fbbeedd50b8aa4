"""One game at the panel: its cards and answers, and what the player has set and jotted down."""

from functools import cached_property

from ...engine.bletchley import CriterionCard, Game, digits, par, possible_codes
from ...engine.bletchley.board import Board, Cards, as_board
from ...engine.bletchley.codes import as_code
from ...engine.bletchley.solving.answers import Answers, Question, as_history
from ...engine.bletchley.solving.solver import Par
from ...engine.bletchley.verifier import OWN_CARD
from ...engine.errors import MoveError
from .card_text import describe_faces
from .dealing import Deal


class GameState:
    """Only what the player knows, which is all that the coach is given."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.faces = describe_faces(board)  # once, not with every click
        self.proposal = 111
        self.crossed: set[str] = set()  # see notes.py
        self.doubted: set[str] = set()  # the notes that the coach has queried
        self.coached = False
        self.old_answers = 0  # how many were there before the last click that asked

    @property
    def history(self) -> list[Question]:
        raise NotImplementedError

    @property
    def status(self) -> str:
        return "playing"

    @property
    def over(self) -> bool:
        return self.status != "playing"

    @property
    def coachable(self) -> bool:
        return True

    @property
    def cards(self) -> Cards:
        """As the solver and the coach take them."""
        return self.board.slots

    def pick(self, place: int, digit: int) -> None:
        chosen = list(digits(self.proposal))
        chosen[place] = digit
        self.proposal = as_code(100 * chosen[0] + 10 * chosen[1] + chosen[2])

    def asked(self, verifier: int) -> Question | None:
        """The question that already put this proposal to this verifier."""
        wanted = (self.proposal, verifier)
        return next((q for q in self.history if (q.proposal, q.verifier) == wanted), None)


class PuzzleState(GameState):
    """A game whose secret the panel holds."""

    def __init__(self, deal: Deal) -> None:
        self.deal = deal
        self.game = Game(deal.puzzle)
        self.inspected: Question | None = None
        self.par_can_wait = False
        super().__init__(_board_of(deal))

    @property
    def history(self) -> list[Question]:
        return self.game.history

    @property
    def status(self) -> str:
        return self.game.status

    @property
    def coachable(self) -> bool:
        return self.game.puzzle.coachable

    @property
    def shown_lookup(self) -> Question:
        """The lookup that Look inside shows: the one chosen, or else the latest."""
        return self.inspected or self.history[-1]

    @cached_property
    def par(self) -> Par | None:
        return par(self.cards, self.board.mode) if self.coachable else None

    def ask(self, verifier: int) -> Question:
        self.game.ask(self.proposal, verifier)
        self.inspected = self.history[-1]
        return self.inspected


class BoardGameState(GameState):
    """A play of the real board game: the player enters its answers, and we have no secret."""

    def __init__(self, cards: Cards, mode: str | None, answers: Answers = ()) -> None:
        super().__init__(as_board(cards, mode))
        self._accept(answers)
        self.proposal = self.history[-1].proposal if self.history else self.proposal

    @property
    def history(self) -> list[Question]:
        return list(self._answers)

    def take_back(self) -> Question:
        if not self._answers:
            raise MoveError("There is no answer to take back.")
        return self._answers.pop()

    def record(self, verifier: int, answer: bool) -> Question:
        self.old_answers = len(self.history)
        self._accept([*self.history, (self.proposal, verifier, answer)])
        return self.history[-1]

    def _accept(self, answers: Answers) -> None:
        history = as_history(answers, len(self.board.slots))
        possible_codes(self.cards, self.board.mode, history)  # refuses what no puzzle would give
        self._answers = history


def _board_of(deal: Deal) -> Board:
    puzzle = deal.puzzle
    if puzzle.mode == "nightmare":
        return Board(puzzle.mode, tuple((card,) for card in puzzle.verifiers[0].shown))
    slots = (v.shown or (CriterionCard(OWN_CARD, v.card.criterion, ()),) for v in puzzle.verifiers)
    return Board(puzzle.mode, tuple(slots))
