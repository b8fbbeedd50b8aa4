"""The folder in which an answer runs: it finds the files it needs, and can spoil no others."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from ...engine.bletchley import AddressTable, example_cards
from ...engine.bletchley.files.address_file import table_text
from ...engine.bletchley.files.card_file import card_text
from ...files.resources import ADDRESS_FILE, CARD_FOLDER
from ..exercise import Case


def files_for(table: AddressTable, cases: Iterable[Case] = ()) -> dict[str, str]:
    """The address file, the example cards made for it, and the cases' own files, by name."""
    cards = example_cards(table).items()
    return {
        ADDRESS_FILE.name: table_text(table),
        **{f"{CARD_FOLDER.name}/{name}": card_text(card) for name, card in cards},
        **{name: text for case in cases for name, text in case.files.items()},
    }


def write_files(files: Mapping[str, str]) -> None:
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8", newline="\n")


@contextmanager
def scratch_folder(files: Mapping[str, str], imports_from: Path | None = None) -> Iterator[None]:
    """Works in a new folder that holds these files. The student's own modules stay importable."""
    home = str((imports_from or Path.cwd()).absolute())
    with TemporaryDirectory(prefix="enigma-", ignore_cleanup_errors=True) as folder, chdir(folder):
        write_files(files)
        sys.path.append(home)
        try:
            yield
        finally:
            sys.path.reverse()  # to take out our entry, not an earlier one of the same name
            sys.path.remove(home)
            sys.path.reverse()
