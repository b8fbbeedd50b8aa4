"""The mistakes that beginners make in lesson 4."""

from typing import Any

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import (
    edited,
    fails_with,
    list_for_tuple,
    none_for_false,
    prints_instead,
    text_for_bool,
)
from ...engine.bletchley import CODES
from .lesson03 import NO_MINUS_ONE, ROW_AND_COLUMN_SWAPPED

_BOOL_OF_TEXT = (
    'Every value came out `True`. `bool("0")` is `True`, because any text that is not empty '
    'counts as true. Compare instead: `value == "1"`.'
)
_LAST_VALUE_LOST = (
    'A 1 at the end of a line comes out `False`. With its line ending it is `"1\\n"`, which does '
    'not equal `"1"`. Use `.strip()` on each value, or on the line before you split it.'
)
_STILL_TEXT = 'The values are still text. `value == "1"` turns one into `True` or `False`.'
_NUMBERS = 'The values are the numbers 0 and 1. `value == "1"` gives `True` or `False` instead.'
_IS_ONE = 'value == "1"'


def parse_row(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake("bool-of-text", _BOOL_OF_TEXT, edited(solution, _IS_ONE, "bool(value)")),
        Mistake("newline-on-last-value", _LAST_VALUE_LOST, edited(solution, ".strip()", "")),
        Mistake(
            "text-not-bools",
            _STILL_TEXT,
            edited(solution, _IS_ONE, "value"),
            lambda case, got: isinstance(got.value, list) and got.value[0] in ("0", "1"),
        ),
        Mistake(
            "commas-counted",
            "Each comma has become a `False`, because a loop over a string takes every character. "
            'Loop over `line.strip().split(",")` instead.',
            edited(solution, '.split(",")', ""),
            lambda case, got: got.value[::2] == case.expected and set(got.value[1::2]) == {False},
        ),
        Mistake("numbers-not-bools", _NUMBERS, edited(solution, _IS_ONE, "int(value)")),
        Mistake(
            "text-compared-with-number",
            'Every value came out `False`. The text `"1"` never equals the number `1`: compare '
            'with `"1"`, in quotes.',
            edited(solution, _IS_ONE, "value == 1"),
        ),
    )


def _cell_types(card: Any) -> set[type]:
    return {type(value) for row in card[1] if isinstance(row, list) for value in row}


_CARD = "(criterion, verifier)"


def input_card(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        list_for_tuple(edited(solution, _CARD, f"list({_CARD})"), _CARD),
        Mistake(
            "newline-on-criterion",
            "The criterion still ends with `\\n`, the line ending from the file. `.strip()` gives "
            "you the line without it.",
            edited(solution, "readline().strip()", "readline()"),
            lambda case, got: got.value[0] == case.expected[0] + "\n",
        ),
        Mistake(
            "criterion-split",
            "The criterion was cut at its commas. Keep the first line whole: split only the rows.",
            edited(solution, "readline().strip()", 'readline().split(",")[0]'),
            lambda case, got: (
                got.value[0] != case.expected[0]
                and case.expected[0].split(",")[0] in (got.value[0], got.value[0][0])
            ),
        ),
        Mistake(
            "bool-of-text",
            _BOOL_OF_TEXT,
            edited(solution, _IS_ONE, "bool(value)"),
            lambda case, got: (
                _cell_types(got.value) == {bool} and got.value[1] == [[True] * 12] * 12
            ),
        ),
        Mistake(
            "text-not-bools",
            _STILL_TEXT,
            edited(solution, _IS_ONE, "value"),
            lambda case, got: _cell_types(got.value) == {str},
        ),
        Mistake(
            "numbers-not-bools",
            _NUMBERS,
            edited(solution, _IS_ONE, "int(value)"),
            lambda case, got: _cell_types(got.value) == {int},
        ),
        Mistake(
            "newline-on-last-value",
            _LAST_VALUE_LOST,
            edited(solution, "line.strip().split", "line.split"),
        ),
        Mistake(
            "criterion-as-a-row",
            "Your grid has 13 rows, because the criterion's line became one too. Start the "
            "rows from the second line.",
            edited(solution, "verifier = []", "verifier = []; file.seek(0)"),
            lambda case, got: len(got.value[1]) == 13 and got.value[1][1:] == case.expected[1],
        ),
        Mistake(
            "rows-still-text",
            "Each row is still a line of text. Turn it into a list of bools before you append it, "
            "as `parse_row` does.",
            edited(solution, "append(row)", "append(line)"),
            lambda case, got: (
                isinstance(got.value[1], list)
                and set(map(type, got.value[1])) == {str}
                and max(map(len, got.value[1])) >= 12
            ),
        ),
        Mistake(
            "one-long-row",
            "All 144 values are in one list. Start a new, empty row for each line, and append "
            "that row to the grid.",
            edited(solution, "verifier.append(row)", "verifier.extend(row)"),
            lambda case, got: any(
                len(values) == 144 and not isinstance(values[0], list)
                for values in (got.value[1], got.value[1][0])
            ),
        ),
        Mistake(
            "halves-swapped",
            f"The two halves have changed places. The criterion comes first: `{_CARD}`.",
            edited(solution, _CARD, "(verifier, criterion)"),
        ),
        Mistake(
            "filename-ignored",
            "You get the example card, whichever file you are asked for. Open `filename`, the "
            "parameter, with no quotes around it.",
            edited(solution, "open(filename)", 'open("cards/example_card.txt")'),
        ),
    )


_CELL = "verifier[x - 1][y - 1]"


def check_verifier(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        none_for_false(edited(solution, _CELL, f"{_CELL} or None")),
        text_for_bool(edited(solution, _CELL, f"str({_CELL})")),
        Mistake("no-minus-one", NO_MINUS_ONE, edited(solution, _CELL, "verifier[x][y]")),
        Mistake(
            "swapped", ROW_AND_COLUMN_SWAPPED, edited(solution, _CELL, "verifier[y - 1][x - 1]")
        ),
        Mistake(
            "swapped-and-no-minus-one",
            "Two things: `x` is the row, so it goes in the first square brackets; and Python "
            "counts from 0, so take 1 from both numbers.",
            edited(solution, _CELL, "verifier[y][x]"),
        ),
        Mistake(
            "minus-one-on-row-only",
            "The row is right, but you read one column too far right. Take 1 from `y` as well.",
            edited(solution, _CELL, "verifier[x - 1][y]"),
        ),
        Mistake(
            "minus-one-on-column-only",
            "The column is right, but you read one row too low. Take 1 from `x` as well.",
            edited(solution, _CELL, "verifier[x][y - 1]"),
        ),
        Mistake(
            "card-not-unpacked",
            "You index the gameCard as if it were the grid. It is a pair, and the grid is its "
            "second half: `criterion, verifier = gameCard`.",
            edited(solution, _CELL, "gameCard[x - 1][y - 1]"),
        ),
        Mistake(
            "verifier-not-named",
            "The name `verifier` has no value yet. Take the gameCard apart first: "
            "`criterion, verifier = gameCard`.",
            edited(solution, "criterion, verifier = gameCard", "pass"),
            fails_with("name 'verifier' is not defined"),
        ),
        Mistake(
            "compared-with-text",
            'You say `False` to every guess. The cells are bools already, so they never equal `"1"`'
            ". Return the cell as it is.",
            edited(solution, _CELL, f'{_CELL} == "1"'),
        ),
        Mistake(
            "hard-coded-card",
            "You give the example card's replies (Triangle equals 3), whichever card you are "
            "handed. Read the reply from `gameCard`.",
            edited(solution, _CELL, "guess // 100 == 3"),
        ),
    )


def crack(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "any-card",
            "You keep a code as soon as one card says yes. Decide only after asking all of them.",
            edited(solution, "if passes:", "if any(checkVerifier(c, code) for c in gameCards):"),
            lambda case, got: set(got.value) == {code for code in CODES if any(case.context[code])},
        ),
        Mistake(
            "last-card-only",
            "Only the last card counts. Once any card says no to a code, the answer must stay no.",
            edited(solution, "if passes:", "if checkVerifier(gameCard, code):"),
        ),
        Mistake(
            "first-card-only",
            "Only the first card counts. Ask all the others too before you decide.",
            edited(solution, "in gameCards:", "in gameCards[:1]:"),
        ),
    )
