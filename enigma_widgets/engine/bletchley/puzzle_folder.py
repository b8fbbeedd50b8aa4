"""A puzzle as a folder: a card file for each verifier, and the address table that they share."""

import errno
import os
from collections.abc import Sequence
from pathlib import Path

from ..errors import InputError, brief
from ..resources import ADDRESS_FILE
from ..textfile import FilePath
from ..wording import listed
from .address_file import read_table, table_text
from .board import LETTERS
from .card_file import GameCard, card_text, read_card
from .lookup import AddressTable

CARD_FILES = tuple(f"card_{letter.lower()}.txt" for letter in LETTERS)


def write_folder(
    cards: Sequence[GameCard], table: AddressTable, folder: FilePath, overwrite: bool
) -> list[Path]:
    """Checks every file before it writes one, so a refusal leaves the folder as it was."""
    folder = _as_folder(folder)
    texts = {folder / name: card_text(card) for name, card in zip(CARD_FILES, cards, strict=False)}
    card_paths = list(texts)
    texts[folder / ADDRESS_FILE.name] = table_text(table)
    # A fifth card left over from another puzzle would be read as part of this one.
    leftovers = [folder / name for name in CARD_FILES[len(cards) :] if (folder / name).exists()]
    different = [path for path, text in texts.items() if path.exists() and not _holds(path, text)]
    _require_room(folder, different + leftovers, overwrite)
    folder.mkdir(parents=True, exist_ok=True)
    for path in leftovers:
        path.unlink()
    for path, text in texts.items():
        if path in different or not path.exists():
            path.write_text(text, encoding="utf-8", newline="\n")
    return card_paths


def read_folder(folder: FilePath) -> tuple[list[GameCard], AddressTable]:
    folder = _as_folder(folder)
    present = [n for n, name in enumerate(CARD_FILES) if (folder / name).exists()]
    if not present:
        cause = f"There is no saved puzzle ({CARD_FILES[0]} and so on) in this folder"
        raise FileNotFoundError(errno.ENOENT, cause, str(folder))
    cards = [read_card(folder / name) for name in CARD_FILES[: present[-1] + 1]]
    return cards, read_table(folder / ADDRESS_FILE.name)


def _as_folder(folder: FilePath) -> Path:
    if not isinstance(folder, str | os.PathLike):
        raise InputError(f"{brief(folder)} is not a folder name. Give its name in quotes.")
    for path in (Path(folder), *Path(folder).parents):
        if path.is_file():
            raise InputError(f"{path} is a file, not a folder. Choose another name.")
    return Path(folder)


def _holds(path: Path, text: str) -> bool:
    wanted = text.encode()
    if not path.is_file() or path.stat().st_size > 2 * len(wanted):
        return False
    return path.read_bytes().replace(b"\r\n", b"\n") == wanted


def _require_room(folder: Path, in_the_way: list[Path], overwrite: bool) -> None:
    for path in in_the_way:
        if path.is_dir():
            raise InputError(f"{path} is a folder, so nothing was saved. Choose another place.")
    if in_the_way and not overwrite:
        raise InputError(
            f"Nothing was saved: {folder} already holds {listed(p.name for p in in_the_way)}, "
            "from something else. Choose another folder, or add overwrite=True to replace them."
        )
