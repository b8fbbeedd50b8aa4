"""The five functions of the verifier machine, which students write for themselves.

These are the kit's own. Unlike a student's, they check their input, and read files however those
were saved.
"""

import sys
import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from string import ascii_letters, ascii_uppercase

from .engine.bletchley import AddressTable, read_card, read_table, standard_table
from .engine.bletchley.lookup import SIZE
from .files.errors import InputError, brief
from .files.resources import ADDRESS_FILE

__all__ = ["checkVerifier", "getVerifierInput", "guessToIndex", "inputCard", "listCriteria"]

Verifier = list[list[bool]]
GameCard = tuple[str, Verifier]


def inputCard(filename: str) -> GameCard:
    """The gameCard in a card file: its criterion, and its 12 rows of 12 bools."""
    criterion, verifier = read_card(filename)
    return criterion, verifier


def getVerifierInput(text: str) -> list[int]:
    """Three letters as sorted indices: ``"a,B,c"`` gives ``[0, 1, 2]``."""
    letters = [part.strip() for part in text.split(",")] if isinstance(text, str) else []
    if len(letters) != 3 or not set(letters) <= set(ascii_letters):
        raise InputError(f"{brief(text)} is not three letters with commas between, like 'a,b,c'.")
    return sorted(ascii_uppercase.index(letter.upper()) for letter in letters)


def guessToIndex(guess: int) -> tuple[int, int]:
    """The ``(x, y)`` that verifierAddress.in lists for a guess: x is the row, y the column."""
    return working_table().address(guess)


def checkVerifier(gameCard: GameCard, guess: int) -> bool:
    """The card's answer to a guess."""
    _, verifier = _checked(gameCard)
    return working_table().look_up(verifier, guess)


def listCriteria(gameCards: Sequence[GameCard]) -> str:
    """How many cards there are, then a line for each with its letter and its criterion."""
    if not isinstance(gameCards, Sequence) or len(gameCards) > len(ascii_uppercase):
        raise InputError(f"{brief(gameCards)} is not a list of up to 26 gameCards.")
    lines = [f"You have {len(gameCards)} criteria"]
    for letter, gameCard in zip(ascii_uppercase, gameCards, strict=False):
        criterion, _ = _pair(gameCard)
        lines.append(f"    {letter}) {criterion}")
    return "\n".join(lines)


def working_table() -> AddressTable:
    """The verifierAddress.in of the working folder as it is now, or else the packaged one."""
    if sys.platform == "emscripten":  # a browser takes some 50 ms to open a saved file
        return _table_this_second(Path.cwd(), int(time.monotonic()))
    return _table_now()


@lru_cache(maxsize=1)
def _table_this_second(folder: Path, second: int) -> AddressTable:
    return _table_now()


def _table_now() -> AddressTable:
    local = Path(ADDRESS_FILE.name)
    return read_table(local) if local.exists() else standard_table()


def _pair(gameCard: GameCard) -> GameCard:
    if isinstance(gameCard, tuple | list) and len(gameCard) == 2 and isinstance(gameCard[0], str):
        return gameCard
    raise InputError(
        f"{brief(gameCard)} is not a gameCard: the (criterion, verifier) that inputCard returns."
    )


def _checked(gameCard: GameCard) -> GameCard:
    _, verifier = _pair(gameCard)
    try:
        whole = [len(row) for row in verifier] == [SIZE] * SIZE
    except TypeError:
        whole = False
    # The text "0" would count as True, so a grid of text must not get through.
    if not whole or any(cell not in (True, False) for row in verifier for cell in row):
        raise InputError(f"A gameCard's verifier must be {SIZE} rows of {SIZE} True/False values.")
    return gameCard
