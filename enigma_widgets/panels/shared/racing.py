"""A game panel's part in its class's race. It reads and writes only the student's own mailbox."""

from contextlib import suppress
from pathlib import Path

from ...engine.races import Game, Race, moves_in
from ...files.errors import InputError
from ...files.exchange.courier import courier_for
from ...files.exchange.mailbox import Mailbox
from .panel import View


class Racing:
    def __init__(self, game_name: str) -> None:
        self._game_name = game_name
        self._mailbox = Mailbox(Path.cwd())

    def follow(self, game: Game | None, is_helped: bool) -> View:
        """Sends any new moves, and says whether there is a race to offer."""
        if not self._mailbox.is_joined:
            return {}
        courier_for(self._mailbox)
        race, offer = self._current(), None
        if race and game and race.is_played_in(game):
            self._send(race, game, is_helped)
        elif race and not self._entry(race).get("over"):
            offer = "Back to the race" if self._entry(race) else "Join the race"
        return {"watching": True, "race": race and offer and [offer, race.title]}

    def enter(self) -> Game:
        """The race's game, with any moves that the student has already made in it."""
        if (race := self._current()) is None:
            raise InputError("That race has ended.")
        return race.replay(self._entry(race).get("moves", []))

    def _current(self) -> Race | None:
        message = self._mailbox.received("race")
        with suppress(InputError):  # it is a newer kit's
            match message and message.body:
                case {"level": str(level), "secret": str(secret), "is_open": True}:
                    race = Race(level, secret)
                    return race if race.game_name == self._game_name else None
        return None

    def _entry(self, race: Race) -> View:
        entry = self._mailbox.posted("race")
        return entry if entry.get("secret") == race.secret else {}

    def _send(self, race: Race, game: Game, is_helped: bool) -> None:
        """Only the first try counts. A second one beside it is help for the first."""
        old, moves = self._entry(race), moves_in(game)
        made = old.get("moves", [])
        if old.get("over"):
            return
        is_ahead, is_behind = moves[: len(made)] == made, made[: len(moves)] == moves
        is_helped = is_helped or bool(old.get("helped")) or not (is_ahead or is_behind)
        played = {"moves": moves, "over": game.status != "playing"} if is_ahead else {}
        if (entry := {**old, **played, "secret": race.secret, "helped": is_helped}) != old:
            with suppress(OSError):
                self._mailbox.post("race", entry)
                courier_for(self._mailbox).hurry()
