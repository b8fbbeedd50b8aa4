"""What is still possible, and how a guess would split it."""

from collections.abc import Sequence

from ..errors import InputError
from ..wording import listed
from .history import History, Turn, read_history
from .position import Position, opening_position, position_after
from .rules import Rules
from .scoring import Report


class ConflictError(InputError):
    """No code fits the reports.

    `conflict` holds the indices, counted from 0, of reports that cannot all be right. It is
    minimal: without any one of them, the others in it would fit some code.
    """

    def __init__(self, turns: Sequence[Turn], conflict: Sequence[int]) -> None:
        super().__init__(turns, conflict)
        self.turns = tuple(turns)
        self.conflict = tuple(conflict)

    def __str__(self) -> str:
        named = listed(f"guess {index + 1} ({self.turns[index]})" for index in self.conflict)
        if len(self.conflict) == 1:
            return f"No code of this game gives the report for {named}. Check how it was scored."
        return (
            f"No code fits the reports for {named} together. "
            "At least one of them was scored or copied wrongly."
        )


def candidates(rules: Rules, history: History = ()) -> list[str]:
    """The codes that agree with every report, smallest first. ConflictError if there are none."""
    return read_position(rules, history).spell_all()


def partitions(rules: Rules, history: History, guess: str) -> dict[Report, list[str]]:
    """The candidates grouped by the report that each would give the guess, lowest report first."""
    position = read_position(rules, history)
    parts = position.split(rules.check_guess(guess))
    return {position.space.report(mark): part.spell_all() for mark, part in parts.items()}


def read_position(rules: Rules, history: History) -> Position:
    """The position that a user's history leads to. It is never empty."""
    turns = read_history(rules, history)
    position = position_after(rules, turns)
    if not position:
        raise ConflictError(turns, _minimal_conflict(opening_position(rules), turns))
    return position


def _minimal_conflict(position: Position, turns: Sequence[Turn]) -> list[int]:
    """The turn at which the codes run out is needed; assume it, and look again before it."""
    conflict: list[int] = []
    while position:
        conflict.append(_first_to_leave_nothing(position, turns))
        position = position.after(turns[conflict[-1]])
    return sorted(conflict)


def _first_to_leave_nothing(position: Position, turns: Sequence[Turn]) -> int:
    index = 0
    while position := position.after(turns[index]):
        index += 1
    return index
