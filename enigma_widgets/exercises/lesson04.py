"""Lesson 4: game cards."""

from collections.abc import Iterator
from typing import Any

from ..checking.comparing import difference
from ..checking.exercise import Case, Exercise, Lesson, Mistake, Setting, in_any_order
from ..checking.explaining.mistakes import (
    edited,
    fails_with,
    list_for_tuple,
    none_for_false,
    prints_instead,
    text_for_bool,
)
from ..drawing.bletchley import draw_codes
from ..drawing.svg import Gallery
from ..engine.bletchley import CODES
from ..engine.bletchley.files.card_file import card_text
from .lesson03 import GUESS_TO_INDEX, NO_MINUS_ONE, ROW_AND_COLUMN_SWAPPED
from .support.barred import kit
from .support.cell_pictures import wrong_cell_read, wrong_grid
from .support.samples import random_card, unseen_cards

_BOOL_OF_TEXT = (
    'Every value came out `True`. `bool("0")` is `True`, because any text that is not empty '
    'counts as true. Compare instead: `value == "1"`.'
)
_LAST_VALUE_LOST = (
    'The last value of a row is always `False`. It is really `"1\\n"`, which does not equal '
    '`"1"`. Use `.strip()` on the line before you split it.'
)
_STILL_TEXT = 'The values are still text. `value == "1"` turns one into `True` or `False`.'
_NUMBERS = 'The values are the numbers 0 and 1. `value == "1"` gives `True` or `False` instead.'


def _row_cases(setting: Setting) -> Iterator[Case]:
    drawn = [setting.rng.choices((True, False), k=12) for _ in range(10)]
    for row in [[False, True, False], [True, False, True], *drawn]:
        line = ",".join(str(int(value)) for value in row)
        yield from (Case((line + ending,), row) for ending in ("\n", ""))


_PARSE_ROW = """
    def parse_row(line):
        row = []
        for value in line.strip().split(","):
            row.append(value == "1")
        return row
"""
_IS_ONE = 'value == "1"'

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
        'Loop over them, and append `value == "1"` to a new list.',
    ),
    cases=_row_cases,
    mistakes=(
        prints_instead(_PARSE_ROW),
        Mistake("bool-of-text", _BOOL_OF_TEXT, edited(_PARSE_ROW, _IS_ONE, "bool(value)")),
        Mistake("newline-on-last-value", _LAST_VALUE_LOST, edited(_PARSE_ROW, ".strip()", "")),
        Mistake(
            "text-not-bools",
            _STILL_TEXT,
            edited(_PARSE_ROW, _IS_ONE, "value"),
            lambda case, got: isinstance(got.value, list) and got.value[0] in ("0", "1"),
        ),
        Mistake(
            "commas-counted",
            "Each comma has become a `False`, because a loop over a string takes every character. "
            'Loop over `line.strip().split(",")` instead.',
            edited(_PARSE_ROW, '.split(",")', ""),
            lambda case, got: got.value[::2] == case.expected and set(got.value[1::2]) == {False},
        ),
        Mistake("numbers-not-bools", _NUMBERS, edited(_PARSE_ROW, _IS_ONE, "int(value)")),
        Mistake(
            "text-compared-with-number",
            'Every value came out `False`. The text `"1"` never equals the number `1`: compare '
            'with `"1"`, in quotes.',
            edited(_PARSE_ROW, _IS_ONE, "value == 1"),
        ),
    ),
)

_PARTS = {"whole card": None, "criterion": 0, "verifier": 1}


def _card_file_cases(setting: Setting) -> Iterator[Case]:
    cards = [*unseen_cards(setting, 3), random_card(setting)]
    for part in _PARTS:
        for number, card in enumerate(cards, start=1):
            name = f"new_card_{number}.txt"
            yield Case((name,), tuple(card), group=part, files={name: card_text(card)})


def _fault_in_part(case: Case, got: Any) -> str | None:
    """Each half of a card is also judged alone, so that one of them can earn its share."""
    part = _PARTS[case.group]
    if part is None or not isinstance(got, tuple | list) or len(got) != 2:
        return difference(got, case.expected)
    return difference(got[part], case.expected[part], f"[{part}]")


def _cell_types(card: Any) -> set[type]:
    return {type(value) for row in card[1] if isinstance(row, list) for value in row}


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
_CARD = "(criterion, verifier)"

INPUT_CARD = Exercise(
    name="inputCard",
    title="Read a card",
    task="""
        Write `inputCard(filename)`. It reads that card file, and returns the tuple
        `(criterion, verifier)`:

        - `criterion` is the file's first line, with no line ending;
        - `verifier` is a list of 12 rows, one for each of the other lines. A row is a list of 12
          bools: `True` for a `1`, and `False` for a `0`.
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
        "Turn each of them into a list of bools, and append that to a list called `verifier`.",
    ),
    barred=kit("read_card", "parse_card"),
    cases=_card_file_cases,
    find_fault=_fault_in_part,
    picture=wrong_grid,
    mistakes=(
        prints_instead(_INPUT_CARD),
        list_for_tuple(edited(_INPUT_CARD, _CARD, f"list({_CARD})"), _CARD),
        Mistake(
            "newline-on-criterion",
            "The criterion still ends with `\\n`, the line ending from the file. `.strip()` gives "
            "you the line without it.",
            edited(_INPUT_CARD, "readline().strip()", "readline()"),
            lambda case, got: got.value[0] == case.expected[0] + "\n",
        ),
        Mistake(
            "criterion-split",
            "The criterion was cut at its commas. Keep the first line whole: split only the rows.",
            edited(_INPUT_CARD, "readline().strip()", 'readline().split(",")[0]'),
            lambda case, got: case.expected[0].split(",")[0] in (got.value[0], got.value[0][0]),
        ),
        Mistake(
            "bool-of-text",
            _BOOL_OF_TEXT,
            edited(_INPUT_CARD, _IS_ONE, "bool(value)"),
            lambda case, got: (
                _cell_types(got.value) == {bool} and got.value[1] == [[True] * 12] * 12
            ),
        ),
        Mistake(
            "text-not-bools",
            _STILL_TEXT,
            edited(_INPUT_CARD, _IS_ONE, "value"),
            lambda case, got: _cell_types(got.value) == {str},
        ),
        Mistake(
            "numbers-not-bools",
            _NUMBERS,
            edited(_INPUT_CARD, _IS_ONE, "int(value)"),
            lambda case, got: _cell_types(got.value) == {int},
        ),
        Mistake(
            "newline-on-last-value",
            _LAST_VALUE_LOST,
            edited(_INPUT_CARD, "line.strip().split", "line.split"),
        ),
        Mistake(
            "criterion-as-a-row",
            "Your verifier has 13 rows, because the criterion's line became one too. Start the "
            "rows from the second line.",
            edited(_INPUT_CARD, "verifier = []", "verifier = []; file.seek(0)"),
            lambda case, got: len(got.value[1]) == 13 and got.value[1][1:] == case.expected[1],
        ),
        Mistake(
            "rows-still-text",
            "Each row is still a line of text. Turn it into a list of bools before you append it, "
            "as `parse_row` does.",
            edited(_INPUT_CARD, "append(row)", "append(line)"),
            lambda case, got: (
                isinstance(got.value[1], list) and set(map(type, got.value[1])) == {str}
            ),
        ),
        Mistake(
            "one-long-row",
            "All 144 values are in one list. Start a new, empty row for each line, and append "
            "that row to the verifier.",
            edited(_INPUT_CARD, "verifier.append(row)", "verifier.extend(row)"),
            lambda case, got: len(got.value[1]) == 144 or len(got.value[1][0]) == 144,
        ),
        Mistake(
            "halves-swapped",
            f"The two halves have changed places. The criterion comes first: `{_CARD}`.",
            edited(_INPUT_CARD, _CARD, "(verifier, criterion)"),
        ),
        Mistake(
            "filename-ignored",
            "You get the example card, whichever file you are asked for. Open `filename`, the "
            "parameter, with no quotes round it.",
            edited(_INPUT_CARD, "open(filename)", 'open("cards/example_card.txt")'),
        ),
    ),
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
_CELL = "verifier[x - 1][y - 1]"


def _reading(expression: str) -> str:
    return edited(_CHECK_VERIFIER, _CELL, expression)


CHECK_VERIFIER = Exercise(
    name="checkVerifier",
    title="Ask the card",
    task="""
        Write `checkVerifier(gameCard, guess)`. The gameCard is a tuple `(criterion, verifier)`.
        Return the bool that its verifier holds at the guess's address. `guessToIndex(guess)` gives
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
        "Then get the address: `x, y = guessToIndex(guess)`.",
        "The verifier is a list of rows. Python counts from 0, so row `x` is `verifier[x - 1]`.",
    ),
    barred=kit("AddressTable.look_up"),
    cases=_lookup_cases,
    picture=wrong_cell_read,
    mistakes=(
        prints_instead(_CHECK_VERIFIER),
        none_for_false(_reading(f"{_CELL} or None")),
        text_for_bool(_reading(f"str({_CELL})")),
        Mistake("no-minus-one", NO_MINUS_ONE, _reading("verifier[x][y]")),
        Mistake("swapped", ROW_AND_COLUMN_SWAPPED, _reading("verifier[y - 1][x - 1]")),
        Mistake(
            "swapped-and-no-minus-one",
            "Two things: `x` is the row, so it goes in the first square brackets; and Python "
            "counts from 0, so take 1 from both numbers.",
            _reading("verifier[y][x]"),
        ),
        Mistake(
            "minus-one-on-row-only",
            "The row is right, but you read one column too far right. Take 1 from `y` as well.",
            _reading("verifier[x - 1][y]"),
        ),
        Mistake(
            "minus-one-on-column-only",
            "The column is right, but you read one row too low. Take 1 from `x` as well.",
            _reading("verifier[x][y - 1]"),
        ),
        Mistake(
            "card-not-unpacked",
            "You index the gameCard as if it were the grid. It is a pair, and the grid is its "
            "second half: `criterion, verifier = gameCard`.",
            _reading("gameCard[x - 1][y - 1]"),
        ),
        Mistake(
            "verifier-not-named",
            "The name `verifier` has no value yet. Take the gameCard apart first: "
            "`criterion, verifier = gameCard`.",
            edited(_CHECK_VERIFIER, "criterion, verifier = gameCard", "pass"),
            fails_with("name 'verifier' is not defined"),
        ),
        Mistake(
            "compared-with-text",
            'You say `False` to every guess. The cells are bools already, so they never equal `"1"`'
            ". Return the cell as it is.",
            _reading(f'{_CELL} == "1"'),
        ),
        Mistake(
            "hard-coded-card",
            "You give the example card's answers (Triangle equals 3), whichever card you are "
            "handed. Read the answer from `gameCard`.",
            _reading("guess // 100 == 3"),
        ),
    ),
)


def _crack_cases(setting: Setting) -> Iterator[Case]:
    for count in (1, 2, 3):
        cards = [(text, grid) for text, grid in unseen_cards(setting, count)]
        said = {c: [setting.table.look_up(grid, c) for _, grid in cards] for c in CODES}
        passing = [code for code in CODES if all(said[code])]
        names = ", ".join(f"card{letter}" for letter in "ABC"[:count])
        yield Case((cards,), passing, shown=f"[{names}]", context=said)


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
    mistakes=(
        Mistake(
            "any-card",
            "You keep a code as soon as one card says yes. Decide only after asking all of them.",
            edited(_CRACK, "if passes:", "if any(checkVerifier(c, code) for c in gameCards):"),
            lambda case, got: set(got.value) == {code for code in CODES if any(case.context[code])},
        ),
        Mistake(
            "last-card-only",
            "Only the last card counts: its yes wipes out an earlier no. Once `passes` is `False` "
            "for a code, it must stay `False`.",
            edited(_CRACK, "if passes:", "if checkVerifier(gameCard, code):"),
        ),
        Mistake(
            "first-card-only",
            "Only the first card counts. Let the inner loop reach the others before you decide.",
            edited(_CRACK, "in gameCards:", "in gameCards[:1]:"),
        ),
    ),
)

LESSON = Lesson(
    "4", "Game cards", "04-game-cards.ipynb", (PARSE_ROW, INPUT_CARD, CHECK_VERIFIER, CRACK)
)
