"""Lesson 4: game cards."""

from collections.abc import Iterator
from typing import Any

from ..checking.comparing import difference
from ..checking.exercise import Case, Exercise, Lesson, Setting, in_any_order
from ..drawing.bletchley import draw_codes
from ..engine.bletchley import CODES
from ..engine.bletchley.files.card_file import card_text
from ..files.wording import counted
from ..widgets.svg import Gallery
from .lesson03 import GUESS_TO_INDEX
from .mistakes import lesson04 as mistakes
from .support.barred import kit
from .support.bletchley.cell_pictures import card_picture, cell_read_picture
from .support.bletchley.sample_cards import random_card, unseen_cards
from .support.parts import Parts, part_cases, part_is_right


def _row_cases(setting: Setting) -> Iterator[Case]:
    drawn = [setting.rng.choices((True, False), k=12) for _ in range(10)]
    for row in [[False, True, False], [True, False, True], *drawn]:
        line = ",".join(str(int(value)) for value in row)
        yield Case((line + "\n",), row, "with a line ending")
        yield Case((line,), row, "with no line ending")


_PARSE_ROW = """
    def parse_row(line):
        row = []
        for value in line.strip().split(","):
            row.append(value == "1")
        return row
"""

PARSE_ROW = Exercise(
    name="parse_row",
    title="One row",
    task=r"""
        Write `parse_row(line)`. It turns a line of 0s and 1s into a list of bools, however many
        there are. The line may end with `"\n"`. `parse_row("0,1,1\n")` gives `[False, True, True]`.
    """,
    starter="""
        def parse_row(line):
            return ...
    """,
    solution=_PARSE_ROW,
    hints=(
        '`line.strip().split(",")` gives a list of strings, each `"0"` or `"1"`.',
        'Loop over the pieces, and append `value == "1"` to a new list.',
    ),
    cases=_row_cases,
    mistakes=mistakes.parse_row(_PARSE_ROW),
)

# Most of the work is in the verifier, so most of the marks are too.
_HALVES = {"criterion": 0, "verifier": 1}
_COLUMNS: Parts = {
    "first column": lambda card: [row[0] for row in card[1]],
    "last column": lambda card: [row[-1] for row in card[1]],
}


def _card_file_cases(setting: Setting) -> list[Case]:
    cases = []
    for number, card in enumerate([*unseen_cards(setting, 3), random_card(setting)], start=1):
        name = f"new_card_{number}.txt"
        cases.append(Case((name,), tuple(card), "whole card", files={name: card_text(card)}))
    return [*cases, *part_cases([*_HALVES, *_COLUMNS], cases[-2:])]


def _card_fault(case: Case, got: Any) -> str | None:
    half = _HALVES.get(case.group)
    match got:
        case (title, list(grid)) if title == case.expected[0] and half != 0:
            if len(grid) != len(case.expected[1]):
                has_rows = all(isinstance(each, list) for each in grid)
                rows = counted(len(grid), "row" if has_rows else "item")
                return f"Your grid has {rows}, and should have {len(case.expected[1])}."
    if half is not None and isinstance(got, tuple | list) and len(got) == 2:
        return difference(got[half], case.expected[half], f"[{half}]")
    if isinstance(got, tuple) and part_is_right(_COLUMNS, case, got):
        return None
    return difference(got, case.expected)


_INPUT_CARD = """
    def inputCard(filename):
        with open(filename) as file:
            criterion = file.readline().strip()
            verifier = []
            for line in file:
                row = []
                for value in line.strip().split(","):
                    row.append(value == "1")
                verifier.append(row)
        return (criterion, verifier)
"""

INPUT_CARD = Exercise(
    name="inputCard",
    title="Read a card",
    task="""
        Write `inputCard(filename)`. It reads that card file, and returns the tuple
        `(criterion, verifier)`:

        - `criterion` is the file's first line, with no line ending;
        - `verifier` is the grid: a list of 12 rows, one for each of the other lines. A row is a
          list of 12 bools: `True` for a `1`, and `False` for a `0`.
    """,
    starter="""
        def inputCard(filename):
            return ...
    """,
    solution=_INPUT_CARD,
    builds_on=(PARSE_ROW,),
    hints=(
        "Open the file whose name is in `filename`. `file.readline()` reads just its first line.",
        "After that, `for line in file:` goes through the 12 lines that are left.",
        "Turn each of the 12 lines into a list of bools, and append that to a list of your own.",
    ),
    barred=kit("read_card", "parse_card"),
    cases=_card_file_cases,
    find_fault=_card_fault,
    picture=card_picture,
    mistakes=mistakes.input_card(_INPUT_CARD),
)


def _lookup_cases(setting: Setting) -> Iterator[Case]:
    for card in (*unseen_cards(setting, 1), random_card(setting)):
        for code in CODES:
            expected = setting.table.look_up(card.verifier, code)
            yield Case((tuple(card), code), expected, shown=f"gameCard, {code}")


_CHECK_VERIFIER = """
    def checkVerifier(gameCard, guess):
        criterion, verifier = gameCard
        x, y = guessToIndex(guess)
        return verifier[x - 1][y - 1]
"""


CHECK_VERIFIER = Exercise(
    name="checkVerifier",
    title="Ask the card",
    task="""
        Write `checkVerifier(gameCard, guess)`. The gameCard is a tuple `(criterion, verifier)`.
        Return the bool that its grid holds at the guess's address. `guessToIndex(guess)` gives
        that address as `(x, y)`: `x` is the row and `y` the column, both counted from 1.
    """,
    starter="""
        def checkVerifier(gameCard, guess):
            return ...
    """,
    solution=_CHECK_VERIFIER,
    builds_on=(GUESS_TO_INDEX,),
    hints=(
        "Take the card apart first: `criterion, verifier = gameCard`.",
        "Get the address: `x, y = guessToIndex(guess)`.",
        "The grid is a list of rows. Python counts from 0, so row `x` is `verifier[x - 1]`.",
    ),
    barred=kit("AddressTable.look_up"),
    cases=_lookup_cases,
    picture=cell_read_picture,
    mistakes=mistakes.check_verifier(_CHECK_VERIFIER),
)


def _crack_cases(setting: Setting) -> Iterator[Case]:
    """Makes cases in which the first and the last code pass, so that a loop must reach both."""
    for count, needed in ((1, {CODES[0]}), (2, {CODES[-1]}), (3, set())):
        passing = None
        while passing is None or not needed.issubset(passing):
            cards = [(text, grid) for text, grid in unseen_cards(setting, count)]
            said = {c: [setting.table.look_up(grid, c) for _, grid in cards] for c in CODES}
            passing = [code for code in CODES if all(said[code])]
        names = ", ".join(f"card{letter}" for letter in "ABC"[:count])
        yield Case((cards,), passing, counted(count, "card"), shown=f"[{names}]", context=said)


_CRACK = """
    from enigma_widgets.engine.bletchley import CODES


    def crack(gameCards):
        codes = []
        for code in CODES:
            passes = True
            for gameCard in gameCards:
                if not checkVerifier(gameCard, code):
                    passes = False
            if passes:
                codes.append(code)
        return codes
"""

CRACK = Exercise(
    name="crack",
    title="Crack the machine",
    stretch=True,
    task="""
        Write `crack(gameCards)`. It takes a list of gameCards, and returns a list of the codes to
        which **every** one of those cards says `True`.
    """,
    starter="""
        from enigma_widgets.engine.bletchley import CODES


        def crack(gameCards):
            return ...
    """,
    solution=_CRACK,
    builds_on=(CHECK_VERIFIER,),
    hints=(
        "You need a loop inside a loop: each code, and for that code each card.",
        "Set `passes = True` before the inner loop. Make it `False` when any card says no.",
        "After the inner loop, append the code if `passes` is still `True`.",
    ),
    cases=_crack_cases,
    find_fault=in_any_order,
    picture=lambda failure: Gallery(
        (
            draw_codes(list(failure.outcome.value), "Yours"),
            draw_codes(failure.case.expected, "Expected"),
        )
    ),
    mistakes=mistakes.crack(_CRACK),
)

LESSON = Lesson(
    "4",
    "Game cards",
    "04-game-cards.ipynb",
    (PARSE_ROW, INPUT_CARD, CHECK_VERIFIER, CRACK),
    part="The Bletchley machine",
    teaches="turning text into data",
)
