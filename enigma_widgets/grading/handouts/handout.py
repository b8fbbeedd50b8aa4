"""A handout as its student uses it: checks and hints, but no solutions."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ...checking.exercise import Exercise
from ...checking.file_check import check_file
from ...checking.hints import next_hint
from ...checking.result import FileResult, Result
from ...checking.student_check import NO_ANSWER, student_check
from ...checking.trial import Trial
from ...drawing import formatters
from ...drawing.notice import Notice
from ...exercises import MACHINE, personal
from ...exercises.support.course_data import practice_data, standard_data, unseen_data
from ...files.course_files import data_files
from ...files.errors import InputError, brief
from ...files.writing import lay_out, unused_name
from .packet import decode_packet

_NO_FILE = (
    "There is no {name} beside this notebook. You can answer in the notebook instead, or make "
    "that file with File > New > Python File, and rename it."
)


def open_handout(packet: str) -> "Handout":
    """Lays out a handout's missing data files; its first cell calls this."""
    handout = Handout(packet)
    formatters.register()
    files = files_needed(list(handout.exercises.values()))
    if personal.CARD_FILE in files:
        _make_way(Path(personal.CARD_FILE), files[personal.CARD_FILE])
    lay_out(Path.cwd(), files)
    return handout


def _make_way(path: Path, card: bytes) -> None:
    """An earlier assignment may have left another card under this name."""
    if path.is_file() and path.read_bytes().split() != card.split():
        kept = path.rename(unused_name(path))
        print(f"{path} is now this assignment's card. The one that was there is kept as {kept}.")


def files_needed(exercises: Sequence[Exercise]) -> dict[str, bytes]:
    """The course's data files, and a student's own card."""
    own = [Trial.draw(e, standard_data()) for e in exercises if e.name in personal.NAMES]
    cards = {name: text.encode() for t in own for c in t.cases for name, text in c.files.items()}
    return data_files() | cards


def helpers_to_give(exercises: Sequence[Exercise]) -> list[Exercise]:
    """What the exercises build on, and students were not asked to write."""
    bases = dict.fromkeys(base for exercise in exercises for base in exercise.foundations)
    return [base for base in bases if base not in exercises]


class Handout:
    def __init__(self, packet: str) -> None:
        exercises, self._ready_made = decode_packet(packet)
        self.exercises = {exercise.name: exercise for exercise in exercises}

    def __repr__(self) -> str:
        return f"<handout: {', '.join(self.exercises)}>"

    def check(self, name: str, answer: object = NO_ANSWER) -> Result | FileResult:
        """Checks an answer on practice cases. ``check("machine.py")`` checks that file."""
        machine = [exercise for exercise in MACHINE if exercise.name in self.exercises]
        if machine and str(name).endswith(".py"):
            if not Path(name).exists():  # the notebook may have been handed out alone
                raise InputError(_NO_FILE.format(name=name))
            return check_file(name, machine, unseen_data())
        exercise = self._find(name)
        data = standard_data if name in self._ready_made else practice_data
        return student_check(exercise, answer, data, f'hint("{name}")' if exercise.hints else "")

    def hint(self, name: str, step: int | None = None) -> Notice:
        """Shows one more hint each time that you call it, or the hints up to ``step``."""
        return next_hint(self._find(name), step)

    def helper(self, name: str) -> Any:
        """A function that the exercises build on, and that you were not asked to write."""
        for helper in helpers_to_give(list(self.exercises.values())):
            if helper.name == name:
                return helper.answer_in(helper.solution)
        raise InputError(f"This handout has no helper called {brief(name)}.")

    def _find(self, name: str) -> Exercise:
        if not isinstance(name, str) or name not in self.exercises:
            names = ", ".join(f'"{known}"' for known in self.exercises)
            raise InputError(f"Give an exercise's name first, in quotes. This handout has {names}.")
        return self.exercises[name]
