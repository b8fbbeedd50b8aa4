"""Cases for the exercises that build a card: its blank grid, its ticks and its text."""

from collections.abc import Iterator
from typing import Any

from ....checking.comparing import difference
from ....checking.exercise import Case, Setting, differs_from_expected
from ....checking.judging import holds
from ....engine.bletchley import CARDS, CODES, compile_card
from ....engine.bletchley.files.card_file import card_text
from ..parts import Parts, part_cases, part_is_right
from .sample_cards import random_card, unseen_cards


def grid_marked_if_rows_shared(answer: Any, size: int) -> object:
    """Calls the answer. If its rows are all one list, it sets a cell, which shows in every row."""
    grid = answer(size)
    if isinstance(grid, list) and len(grid) > 1 and grid[0] is grid[1] and grid[0]:
        grid[0][0] = True
    return grid


def blank_fault(case: Case, got: Any) -> str | None:
    if holds(lambda: got[0][0] is got[1][0] is True):
        return (
            "If two rows are one list, the check sets `grid[0][0] = True` after the call. Got is "
            "the grid after that, and the `True` shows in both rows."
        )
    return difference(got, case.expected)


def grid_cases(setting: Setting) -> Iterator[Case]:
    options = [CARDS[2].options[1], *setting.rng.sample(CARDS[48].options, 3)]
    for passing in [
        [111],
        *([code for code in CODES if option(code)] for option in options),
        list(CODES),
    ]:
        grid = compile_card("", passing.__contains__, setting.table).verifier
        yield Case((passing,), grid, shown="only_111" if passing == [111] else "rule")


_TEXT_PARTS: Parts = {
    "a line for each row": lambda text: (text.splitlines()[0], len(text.splitlines())),
    "1s and 0s": lambda text: [*filter(str.isdigit, text)],
}


def text_cases(setting: Setting) -> Iterator[Case]:
    whole = "whole text"
    yield Case(("Tiny", [[True, False], [False, False]]), "Tiny\n1,0\n0,0", whole)
    yield (tiny := Case(("Tiny", [[False, True], [False, True]]), "Tiny\n0,1\n0,1", whole))
    for card in [*unseen_cards(setting, 2), random_card(setting)]:
        yield Case(tuple(card), card_text(card).rstrip(), whole, shown=f"{card.criterion!r}, grid")
    yield from part_cases(_TEXT_PARTS, [tiny])


def text_fault(case: Case, got: Any) -> str | None:
    """Compares a card's text, allowing a line break at the end."""
    if part_is_right(_TEXT_PARTS, case, got):
        return None
    return differs_from_expected(case, got.removesuffix("\n") if isinstance(got, str) else got)
