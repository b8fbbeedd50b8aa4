"""What the tape says."""

from ...engine.mastermind import LEVELS, Game, Rules, par
from ...engine.mastermind.rules import Level
from ...engine.mastermind.scoring import Report, Score
from ...engine.wording import counted
from ..shared.panel import Message
from .state import GameState

CODE_WAITS = "The chosen secret is kept for the options that it was set with."
SCORE_WRONG = "Your score function went wrong here, so this report is ours. See below."


def guesses(number: int) -> str:
    return counted(number, "guess", "guesses")


def level_of(rules: Rules) -> Level | None:
    return next((level for level in LEVELS.values() if level.rules == rules), None)


def code_in_words(rules: Rules) -> str:
    digits = rules.digits
    span = f"{digits[0]} to {digits[-1]}" if digits in "0123456789" else ", ".join(digits)
    repeats = "which may repeat" if rules.duplicates else "all different"
    return f"{counted(rules.length, 'digit')} from {span}, {repeats}"


def report_in_words(report: Report) -> str:
    if isinstance(report, Score):
        return f"{report.present} present, {report.in_place} in place"
    return f"a sum of {report}"


def ready(game: Game) -> Message:
    return "Press Start.", _task(game), "plain"


def opening(game: Game, *, bot: bool) -> Message:
    move = "Press Next guess to see your bot move." if bot else "Type a guess, then press Enter."
    return move, _task(game), "plain"


def _task(game: Game) -> str:
    twist = " With the Twist, a report is one number: present plus in place."
    task = f"The secret is {code_in_words(game.rules)}. The limit is {guesses(game.limit)}."
    return task + twist * game.rules.twist


def reported(game: Game) -> Message:
    guess, report = game.history[-1]
    left = f"{guesses(game.guesses_left)} left."
    return f"{guess}: {report_in_words(report)}.", left, "plain"


def ending(state: GameState, *, bot: bool) -> Message:
    game = state.game
    secret = f"The code was {game.code}."
    helped = " The coach helped." if state.coached else ""
    if game.status == "won":
        headline = f"{'Your bot' if bot else 'You'} won in {guesses(len(game.history))}."
        return headline, secret + _against_par(game) + helped, "yes"
    if game.status == "failed":
        return "Out of guesses: this attempt failed.", secret + helped, "no"
    return "You have given up.", secret + helped, "no"


def _against_par(game: Game) -> str:
    mean = par(game.rules)
    if mean is None:
        return ""
    if len(game.history) < mean:
        return f" That beats par: our solver averages {mean:.2f}."
    return f" Par is {mean:.2f}, the average of our solver."
