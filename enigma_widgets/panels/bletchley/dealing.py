"""Where a panel's puzzles come from: the generator, or card files."""

import os
import random
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from ...engine.bletchley import Puzzle, generate, read_card, read_table
from ...engine.bletchley.puzzle import LETTERS
from ...engine.errors import InputError, brief
from ...engine.resources import ADDRESS_FILE
from ...engine.textfile import FilePath
from ...machine import working_table

_CARD_SUFFIXES = (".txt", ".csv")


@dataclass(frozen=True)
class Deal:
    """A puzzle, and the files that it was read from, if any."""

    puzzle: Puzzle
    files: tuple[Path, ...] = ()

    @property
    def warnings(self) -> list[str]:
        """What the player should know before spending time on these cards."""
        return [*self._misfits(), *self._unsound()]

    def _misfits(self) -> list[str]:
        cards = zip(LETTERS, self.puzzle.verifiers, strict=False)
        letters = [letter for letter, v in cards if not self.puzzle.table.fits(v.card.verifier)]
        if not letters:
            return []
        which = f"Cards {', '.join(letters)} were" if letters[1:] else f"Card {letters[0]} was"
        return [
            f"{which} made for another address table, so the answers may make no sense. "
            f"Put the right {ADDRESS_FILE.name} in the notebook's folder."
        ]

    def _unsound(self) -> list[str]:
        count = len(self.puzzle.solutions)
        if count == 0:
            return ["These cards leave no code: none passes them all, so this game cannot be won."]
        if count > 1:
            return [f"These cards leave {count} codes, not exactly one. Any of them wins."]
        return []


class Dealer:
    """Generates one puzzle after another. A seed fixes them all."""

    def __init__(self, seed: int | None) -> None:
        if seed is not None and (isinstance(seed, bool) or not hasattr(seed, "__index__")):
            raise InputError(f"{brief(seed)} is not a seed. Give a whole number, such as seed=7.")
        self._seed = random.SystemRandom().getrandbits(48) if seed is None else int(seed)

    def deal(self) -> Deal:
        puzzle = generate(seed=self._seed)
        self._seed = random.Random(self._seed).getrandbits(48)
        return Deal(puzzle)


def deal_card_files(card_files: FilePath | Iterable[FilePath]) -> Deal:
    """The puzzle on some card files, or on those of a folder, which may bring its own table."""
    if isinstance(card_files, str | os.PathLike) and Path(card_files).is_dir():
        own_table = Path(card_files, ADDRESS_FILE.name)
        table = read_table(own_table) if own_table.is_file() else working_table()
        files = _cards_in(Path(card_files))
    else:
        table, files = working_table(), _listed(card_files)
    puzzle = Puzzle.from_game_cards([read_card(file) for file in files], table)
    return Deal(puzzle, tuple(Path(file).absolute() for file in files))


def _cards_in(folder: Path) -> list[FilePath]:
    files = [f for f in folder.iterdir() if f.suffix.lower() in _CARD_SUFFIXES and f.name[0] != "."]
    if not 1 <= len(files) <= len(LETTERS):
        raise InputError(
            f"The folder {folder} has {len(files)} card files (.txt or .csv), and the machine "
            f"holds 1 to {len(LETTERS)}. List the ones to play: card_files=[...]."
        )
    return [*sorted(files, key=lambda file: file.stem.lower())]


def _listed(card_files: FilePath | Iterable[FilePath]) -> list[FilePath]:
    if isinstance(card_files, str | os.PathLike):
        return [card_files]
    if not isinstance(card_files, Iterable):
        raise InputError(f"card_files= takes a folder or a list of files, not {brief(card_files)}.")
    return list(card_files)
