"""The address file and the example cards that an answer finds, for practice and for marking."""

import random
from dataclasses import replace
from functools import lru_cache

from ...checking.exercise import CourseData
from ...engine.bletchley import AddressTable, example_cards, standard_table
from ...engine.bletchley.files.address_file import table_text
from ...engine.bletchley.files.card_file import card_text
from ...engine.bletchley.lookup import shuffled_table
from ...files.course_files import data_files
from ...files.errors import FileFormatError
from ...files.resources import ADDRESS_FILE, CARD_FOLDER
from ...machine import working_table


@lru_cache(maxsize=8)
def data_for(table: AddressTable) -> CourseData:
    """The file's lines may come in any order, so all but the first are shuffled."""
    first, *lines = table_text(table).splitlines(keepends=True)
    random.Random("any order").shuffle(lines)
    cards = example_cards(table).items()
    files = {
        ADDRESS_FILE.name: "".join([first, *lines]),
        **{f"{CARD_FOLDER.name}/{name}": card_text(card) for name, card in cards},
    }
    return CourseData(table, files, ADDRESS_FILE.name)


def standard_data() -> CourseData:
    return data_for(standard_table())


def handout_data() -> CourseData:
    """Just as a student is given them."""
    files = {name: data.decode() for name, data in data_files().items()}
    return replace(standard_data(), files=files)


def practice_data() -> CourseData:
    """The student's own layout, so that a cached table passes; counted from 1, as tasks say."""
    try:
        return data_for(replace(working_table(), base=1))
    except FileFormatError as error:
        trouble = (
            f"Your address file is damaged ({error}), so this check used ours. "
            "Rename that file and run `prepare()` to get a new one."
        )
        return replace(standard_data(), trouble=trouble)


def unseen_data(secret: str = "a table that no lesson shows") -> CourseData:
    """A layout on which a pasted table is wrong."""
    return data_for(shuffled_table(random.Random(secret)))
