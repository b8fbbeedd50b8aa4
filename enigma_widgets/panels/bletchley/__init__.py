"""The Bletchley panel."""

from collections.abc import Iterable

from ...engine.bletchley import Puzzle
from ...engine.errors import InputError, brief
from ...engine.textfile import FilePath
from .dealing import Deal, Dealer, deal_card_files
from .panel import BletchleyPanel
from .student_machine import StudentMachine


def open_panel(
    *,
    puzzle: Puzzle | None = None,
    card_files: FilePath | Iterable[FilePath] | None = None,
    seed: int | None = None,
    machine: object = None,
    size: str = "normal",
) -> BletchleyPanel:
    """What ``play("bletchley", ...)`` returns."""
    dealer = Dealer(seed)
    students = None if machine is None else StudentMachine(machine)
    return BletchleyPanel(_first_deal(puzzle, card_files, dealer), dealer, students, size)


def _first_deal(
    puzzle: Puzzle | None, card_files: FilePath | Iterable[FilePath] | None, dealer: Dealer
) -> Deal:
    if puzzle is not None and card_files is not None:
        raise InputError("Give puzzle= or card_files=, not both: each is a whole puzzle.")
    if card_files is not None:
        return deal_card_files(card_files)
    if puzzle is None:
        return dealer.deal()
    if not isinstance(puzzle, Puzzle):
        raise InputError(f"{brief(puzzle)} is not a puzzle. bletchley.generate() makes one.")
    return Deal(puzzle)
