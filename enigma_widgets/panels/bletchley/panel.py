"""The Bletchley widget: what each click does."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ...drawing.bletchley.poster import poster
from ...drawing.svg import Picture
from ...engine.bletchley import Game
from ...engine.bletchley.game import Question
from ...engine.errors import MoveError
from ..shared.assets import script, styles
from ..shared.panel import Panel, View, action
from . import views, wording
from .dealing import Deal, Dealer
from .sitting import Sitting
from .student_machine import StudentMachine

_WEB = Path(__file__).parent / "web"


class BletchleyPanel(Panel):
    title = "Bletchley"
    _esm = script(_WEB / "board.js")
    _css = styles(*sorted(_WEB.glob("*.css")))

    def __init__(
        self, deal: Deal, dealer: Dealer, machine: StudentMachine | None, size: str
    ) -> None:
        super().__init__(size)
        self._dealer = dealer
        self._machine = machine
        self._games = 0
        self._looking = False
        self._start(deal)
        self.refresh()

    @property
    def game(self) -> Game:
        """The game in play."""
        return self._sitting.game

    def picture(self) -> Picture:
        return poster()

    def describe(self) -> View:
        table = self._machine.table if self._machine else self.game.puzzle.table
        return views.board(self._sitting) | {
            "game": self._games,
            "looking": self._looking,
            "inside": views.inside(self._sitting, table) if self._looking else None,
            "machine": self._machine.describe() if self._machine else None,
        }

    @action
    def new_game(self) -> None:
        self._start(self._dealer.deal())

    @action
    def pick(self, place: int, digit: int) -> None:
        self._sitting.pick(place, digit)

    @action
    def ask(self, verifier: int) -> None:
        if earlier := self._sitting.asked(verifier):
            self._sitting.inspected = earlier
            self.say(*wording.repeated(earlier))
            return
        with self._mentioning_faults():
            self.say(*wording.answered(self._ask(verifier)))

    @action
    def ask_letters(self, text: str) -> None:
        if self._machine is None:
            raise MoveError("Letters go to your own getVerifierInput. Give play() a machine=.")
        with self._mentioning_faults():
            verifiers = self._machine.verifiers_in(text)
            questions = [self._sitting.asked(index) or self._ask(index) for index in verifiers]
            self.say(*wording.answered_together(questions))

    @action
    def cross(self, note: str, crossed: bool) -> None:
        (self._sitting.crossed.add if crossed else self._sitting.crossed.discard)(str(note))

    @action
    def look(self, looking: bool, question: int | None = None) -> None:
        self._looking = bool(looking)
        if question is not None:
            self._sitting.inspected = self.game.history[question]

    @action
    def declare(self, code: int) -> None:
        self.game.declare(code)
        self.say(*wording.ending(self.game))

    @action
    def give_up(self) -> None:
        self.game.give_up()
        self.say(*wording.ending(self.game))

    def _start(self, deal: Deal) -> None:
        if self._machine:
            self._machine.start(deal)
        self._sitting = Sitting(deal)
        self._games += 1
        self.say(*wording.OPENING)

    def _ask(self, verifier: int) -> Question:
        question = self._sitting.ask(verifier)
        if self._machine:
            self._machine.look_up(question.proposal, question.verifier, question.answer)
        return question

    @contextmanager
    def _mentioning_faults(self) -> Iterator[None]:
        """Adds to the tape's message if the student's code slipped meanwhile."""
        before = self._machine.faults if self._machine else 0
        yield
        if self._machine and self._machine.faults > before:
            self.say(str(self._message["headline"]), wording.MACHINE_SLIPPED, "warning")
