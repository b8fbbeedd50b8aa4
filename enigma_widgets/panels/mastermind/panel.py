"""The Mastermind widget: what each click does."""

from pathlib import Path

from ...drawing.svg import Picture
from ...engine import mastermind
from ...engine.errors import MoveError
from ...engine.mastermind import Game, Rules
from ..shared.assets import script, styles
from ..shared.panel import Panel, View, action
from . import coaching, views, wording
from .dealing import Dealer
from .poster import poster
from .student_bot import StudentBot
from .student_score import StudentScore

_WEB = Path(__file__).parent / "web"


class MastermindPanel(Panel):
    title = "Enigma Mastermind"
    _esm = script(_WEB / "board.js")
    _css = styles(*sorted(_WEB.glob("styles/*.css")))

    def __init__(
        self,
        dealer: Dealer,
        scorer: StudentScore | None,
        bot: StudentBot | None,
        *,
        coach: bool,
        size: str,
    ) -> None:
        super().__init__(size, coach=coach)
        self._dealer = dealer
        self._scorer = scorer
        self._bot = bot
        self._fewest: dict[Rules, int] = {}
        self._suggestion: View | None = None
        self._games = 0
        self._deal()
        self.refresh()

    @property
    def game(self) -> Game:
        """The game in play, or the one that Start will begin."""
        return self._state.game

    def picture(self) -> Picture:
        return poster()

    def _send_view(self) -> None:
        self._follow_game()
        super()._send_view()

    def describe(self) -> View:
        counting = self._coaching or self._bot
        return views.board(self._state) | {
            "game": self._games,
            "ladder": views.ladder(self.game.rules, self._fewest),
            "left": coaching.codes_left(self.game) if counting else None,
            "coach": self._coach() if self._coaching else None,
            "score": self._scorer.describe(self.game) if self._scorer else None,
            "bot": self._bot.describe() if self._bot else None,
        }

    @action
    def start(self) -> None:
        if self._state.running:
            raise MoveError("A game is running. Finish it, or press Give up.")
        if self.game.over:
            self._deal()
        self._begin()

    @action
    def switch(self, option: str) -> None:
        self._require_unlocked()
        self._dealer.switch(option)
        self._deal()

    @action
    def choose_level(self, name: str) -> None:
        self._require_unlocked()
        self._dealer.rules = mastermind.level(name).rules
        self._deal()

    @action
    def start_seed(self, text: str) -> None:
        self._require_unlocked()
        self._dealer.choose_seed(text)
        self._deal()
        self._begin()

    @action
    def start_secret(self, text: str) -> None:
        self._require_unlocked()
        self._dealer.choose_code(text)
        self._deal()
        self._begin()

    @action
    def press(self, digit: str) -> None:
        if not self.game.over:  # a key pressed too late must not wipe the result off the tape
            self._state.press(digit)

    @action
    def erase(self) -> None:
        self._state.draft = self._state.draft[:-1]

    @action
    def propose(self, guess: str) -> None:
        self._state.require_running()
        self._state.draft = self.game.rules.check_guess(guess)

    @action
    def enter(self) -> None:
        if not self.game.over:
            self._state.enter()

    @action
    def next_guess(self) -> None:
        if self._bot is None:
            raise MoveError("There is no bot in this game. Give play() a bot=.")
        if not self._state.started:
            self._begin()
        self._state.require_running()
        self.game.guess(self._bot.next_guess(self.game))

    @action
    def give_up(self) -> None:
        self._state.require_running()
        self.game.give_up()

    @action
    def note(self, name: str, mark: str | None) -> None:
        self._state.note(name, mark)

    @action
    def call_coach(self, wanted: bool) -> None:
        self._coaching = bool(wanted)

    @action
    def suggest(self) -> None:
        self._state.require_running()
        self._coaching = True
        self._suggestion = coaching.suggestion(self.game)
        self._state.suggested = self._suggestion["guess"]

    def _require_unlocked(self) -> None:
        if self._state.running:
            raise MoveError("The options are locked while a game runs. Finish it, or give up.")

    def _deal(self) -> None:
        self._state = self._dealer.deal()
        self._suggestion = None
        self._announced = (
            0,
            False,
        )  # guesses announced, and whether the end was
        for student in (self._scorer, self._bot):
            if student:
                student.start()
        headline, detail, tone = wording.ready(self.game)
        waits = f" {wording.CODE_WAITS}" if self._dealer.holding_code else ""
        self.say(headline, detail + waits, tone)

    def _begin(self) -> None:
        self._state.started = True
        self._dealer.mark_played(self._state)
        self._games += 1
        self.say(*wording.opening(self.game, bot=bool(self._bot)))

    def _follow_game(self) -> None:
        """Follows the game, whether its moves were made by clicks or on ``.game`` from Python."""
        game, state = self.game, self._state
        now = (len(game.history), game.over)
        if now != self._announced:
            if not state.started:
                self._begin()
            unchecked, self._announced = game.history[self._announced[0] :], now
            self._suggestion = None
            wrong = [self._is_wrong_on(turn.guess) for turn in unchecked]
            self._announce(score_wrong=any(wrong))
        state.coached |= self._coaching and state.running and not self._bot

    def _is_wrong_on(self, guess: str) -> bool:
        return self._scorer is not None and self._scorer.is_wrong_on(self.game.code, guess)

    def _announce(self, *, score_wrong: bool) -> None:
        game = self.game
        if game.status == "won":
            taken = len(game.history)
            self._fewest[game.rules] = min(taken, self._fewest.get(game.rules, taken))
        if game.over:
            self.say(*wording.ending(self._state, bot=bool(self._bot)))
        elif score_wrong:
            self.say(wording.reported(game)[0], wording.SCORE_WRONG, "warning")
        else:
            self.say(*wording.reported(game))

    def _coach(self) -> View:
        if self.game.over:
            return {"review": coaching.review(self.game)}
        return {"warning": coaching.warning(self._state), "suggestion": self._suggestion}
