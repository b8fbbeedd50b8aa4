"""The Bletchley widget: what each click does."""

from pathlib import Path

from ...drawing.bletchley.stack import fanned_cards
from ...drawing.svg import Picture
from ...engine.bletchley import AddressTable, Game
from ...engine.bletchley.codes import as_code
from ...engine.bletchley.solving.answers import Question
from ...engine.errors import MoveError
from ..shared.assets import script, styles
from ..shared.panel import Panel, View, action
from . import views, wording
from .coaching import Advice, advise
from .dealing import Dealer, cards_in_text, deal_puzzle
from .poster import poster
from .state import BoardGameSitting, PuzzleSitting, Sitting
from .student_machine import StudentMachine

_WEB = Path(__file__).parent / "web"


class BletchleyPanel(Panel):
    title = "Bletchley"
    _esm = script(_WEB / "board.js")
    _css = styles(*sorted(_WEB.glob("*.css")))

    def __init__(
        self,
        sitting: Sitting,
        dealer: Dealer,
        machine: StudentMachine | None,
        *,
        coach: bool,
        size: str,
    ) -> None:
        super().__init__(size, coach=coach)
        self._dealer = dealer
        self._machine = machine
        self._sitting = sitting
        self._advice: Advice | None = None
        self._games = 0
        self._looking = False
        self._start(sitting)
        self.refresh()

    @property
    def game(self) -> Game | None:
        """The game in play; None while helping with the board game, whose secret we don't have."""
        return self._sitting.game if isinstance(self._sitting, PuzzleSitting) else None

    def picture(self) -> Picture:
        return poster()

    def describe(self) -> View:
        sitting = self._sitting
        advice = self._advice._asdict() if self._advice else None
        coach = {"able": sitting.coachable, "advice": advice, "helped": sitting.coached}
        return views.board(sitting) | {
            "game": self._games,
            "settings": dict(self._dealer.settings),
            "coach": coach if self._coaching else None,
            **(self._describe(sitting) if isinstance(sitting, PuzzleSitting) else {"table": True}),
        }

    def _describe(self, sitting: PuzzleSitting) -> View:
        return views.puzzle(sitting) | {
            "looking": self._looking,
            "inside": views.inside(sitting, self._table(sitting)) if self._looking else None,
            "machine": self._machine.describe() if self._machine else None,
        }

    def draw_artwork(self) -> dict[str, str]:
        sitting = self._sitting
        if self._looking and sitting.history and isinstance(sitting, PuzzleSitting):
            lookup = f"{self._games}-{sitting.history.index(sitting.on_show)}"
            return {"stack": views.stack(sitting, self._table(sitting)), "lookup": lookup}
        return {"fan": fanned_cards()}

    def _table(self, sitting: PuzzleSitting) -> AddressTable:
        return self._machine.table if self._machine else sitting.game.puzzle.table

    @action
    def new_game(
        self, mode: str | None = None, verifiers: int | None = None, difficulty: str | None = None
    ) -> None:
        self._start(PuzzleSitting(self._dealer.deal(mode, verifiers, difficulty)))

    @action
    def open_id(self, text: str) -> None:
        self._start(PuzzleSitting(deal_puzzle(text)))

    @action
    def open_cards(self, text: str, mode: str) -> None:
        self._start(BoardGameSitting(cards_in_text(text, mode), mode))

    @action
    def pick(self, place: int, digit: int) -> None:
        self._sitting.pick(place, digit)

    @action
    def propose(self, code: int) -> None:
        self._sitting.proposal = as_code(code)

    @action
    def ask(self, verifier: int) -> None:
        if earlier := self._puzzle.asked(verifier):
            self._puzzle.inspected = earlier
            self.say(*wording.repeated(earlier))
        else:
            self._put_to([verifier], self._faults)

    @action
    def ask_letters(self, text: str) -> None:
        if self._machine is None:
            raise MoveError("Letters go to your own getVerifierInput. Give play() a machine=.")
        faults = self._faults
        self._put_to(self._machine.verifiers_in(text), faults)

    @action
    def record(self, verifier: int, answer: bool) -> None:
        sitting = self._board_game
        if (earlier := sitting.asked(verifier)) and earlier.answer == answer:
            self.say(*wording.repeated(earlier))
        else:
            self.say(*wording.answered([sitting.record(verifier, answer)], sitting.board.mode))
            self._volunteer("latest")

    @action
    def undo(self) -> None:
        self.say("Taken back:", f"{self._board_game.take_back()}.")
        self._advice = None

    @action
    def cross(self, note: str, crossed: bool) -> None:
        (self._sitting.crossed.add if crossed else self._sitting.crossed.discard)(str(note))
        self._sitting.doubted.discard(note)

    @action
    def look(self, looking: bool, question: int | None = None) -> None:
        if question is not None:
            self._puzzle.inspected = self._puzzle.history[question]
        self._looking = bool(looking)

    @action
    def call_coach(self, wanted: bool) -> None:
        self._coaching = bool(wanted)
        self._volunteer("review" if self._sitting.over else None)

    @action
    def advise(self, topic: str) -> None:
        self._coaching = True
        self._advice = advise(self._sitting, topic)

    @action
    def declare(self, code: int) -> None:
        self._puzzle.game.declare(code)
        self._finish()

    @action
    def give_up(self) -> None:
        self._puzzle.game.give_up()
        self._finish()

    @property
    def _puzzle(self) -> PuzzleSitting:
        if not isinstance(self._sitting, PuzzleSitting):
            raise MoveError("The secret is on your table, so only the board game can say.")
        return self._sitting

    @property
    def _board_game(self) -> BoardGameSitting:
        if not isinstance(self._sitting, BoardGameSitting):
            raise MoveError("In this game the answers come from the verifiers.")
        return self._sitting

    @property
    def _faults(self) -> int:
        return self._machine.faults if self._machine else 0

    def _start(self, sitting: Sitting) -> None:
        if isinstance(sitting, PuzzleSitting):
            if self._machine:
                self._machine.start(sitting.deal)
            self._coaching &= isinstance(self._sitting, PuzzleSitting)  # or it was not asked for
            self.say(*wording.opening(sitting.board.mode))
        else:
            self._coaching = True
            self.say(*wording.BOARD_GAME)
        self._dealer.follow(sitting.board)
        self._sitting, self._advice = sitting, None
        self._games += 1

    def _ask(self, verifier: int) -> Question:
        question = self._puzzle.ask(verifier)
        if self._machine:
            self._machine.look_up(question.proposal, question.verifier, question.answer)
        return question

    def _put_to(self, verifiers: list[int], faults_before: int) -> None:
        sitting = self._puzzle
        sitting.old_answers = len(sitting.history)
        questions = [sitting.asked(verifier) or self._ask(verifier) for verifier in verifiers]
        headline, detail, tone = wording.answered(questions, sitting.board.mode)
        if self._faults > faults_before:
            detail, tone = wording.MACHINE_SLIPPED, "warning"
        self.say(headline, detail, tone)
        self._volunteer("latest")

    def _finish(self) -> None:
        sitting = self._puzzle
        if sitting.board.shuffled:  # its par can take a second or two, so the verdict goes ahead
            self.say(*wording.ending(sitting.game, None))
            sitting.par_can_wait = True
            self.refresh()
            sitting.par_can_wait = False
        self.say(*wording.ending(sitting.game, sitting.par))
        self._volunteer("review")

    def _volunteer(self, topic: str | None) -> None:
        """The coach speaks unasked only while its sheet is open."""
        listening = self._coaching and self._sitting.coachable
        self._advice = advise(self._sitting, topic) if topic and listening else None
