"""One game as the panel holds it: the engine's game, and what the player has typed and noted."""

from dataclasses import dataclass, field

from ...engine.errors import MoveError
from ...engine.mastermind import Game
from ...files.errors import InputError, brief

MARKS = ("out", "in")


@dataclass
class GameState:
    game: Game
    chosen: bool = False  # somebody picked the secret
    started: bool = False
    coached: bool = False
    draft: str = ""
    suggested: str = ""  # the coach's latest suggestion
    # "7" is a note on the digit, and "7 at 2" on that digit in the second place.
    notes: dict[str, str] = field(default_factory=dict)

    @property
    def status(self) -> str:
        return self.game.status if self.started else "ready"

    @property
    def running(self) -> bool:
        return self.status == "playing"

    def require_running(self) -> None:
        if not self.started:
            raise MoveError("Press Start first. Then enter a guess.")
        if self.game.over:
            raise MoveError(f"This game is over ({self.game.status}). Press Start to play again.")

    def press(self, digit: str) -> None:
        self.require_running()
        rules = self.game.rules
        if digit not in list(rules.digits):
            raise MoveError(f"There is no {digit} in this game. Its digits are {rules.digits}.")
        if len(self.draft) == rules.length:
            raise MoveError(
                f"A guess has only {rules.length} digits. "
                f"Press Enter to play {self.draft}, or Backspace to change it."
            )
        self.draft += digit

    def enter(self) -> None:
        self.require_running()
        length = self.game.rules.length
        if len(self.draft) < length:
            raise MoveError(
                f"A guess needs {length} digits, and you have entered {len(self.draft) or 'none'}. "
                "That did not use up a guess."
            )
        self.game.guess(self.draft)
        self.draft = ""

    def note(self, name: str, mark: str | None) -> None:
        if mark is None:
            self.notes.pop(name, None)
        elif mark in MARKS:
            self.notes[str(name)] = mark
        else:
            raise InputError(f'A note is "out", "in" or None, not {brief(mark)}.')
