"""Lesson 3: addresses."""

from collections.abc import Iterator
from itertools import product

from ..checking.exercise import Case, Exercise, Lesson, Mistake, Setting, in_any_order
from ..checking.explaining.mistakes import edited, list_for_tuple, prints_instead, text_for_numbers
from ..checking.running.outcome import Outcome
from ..engine.bletchley import CODES, digits, standard_table
from .support.barred import kit
from .support.cell_pictures import wrong_address, wrong_holes


def _cell_cases(setting: Setting) -> Iterator[Case]:
    for rows, columns in ((2, 2), (3, 3), (2, 4)):
        names = iter(setting.rng.sample("abcdefghijklmnop", rows * columns))
        grid = [[next(names) for _ in range(columns)] for _ in range(rows)]
        for row, column in product(range(rows), range(columns)):
            yield Case((grid, row + 1, column + 1), grid[row][column])


_CELL_AT = """
    def cell_at(grid, x, y):
        return grid[x - 1][y - 1]
"""
NO_MINUS_ONE = (
    "You read one row too low and one column too far right. Addresses count from 1, but Python's "
    "lists count from 0, so take 1 from both `x` and `y`."
)
ROW_AND_COLUMN_SWAPPED = (
    "The row and the column have changed places. Here `x` is the row, so it goes in the first "
    "square brackets, and `y` is the column."
)

CELL_AT = Exercise(
    name="cell_at",
    title="Read a cell",
    task="""
        Write `cell_at(grid, x, y)`. The grid is a list of rows. Return what it holds in row `x` and
        column `y`, both **counted from 1**. `cell_at([["a", "b"], ["c", "d"]], 2, 1)` gives `"c"`.
    """,
    starter="""
        def cell_at(grid, x, y):
            return ...
    """,
    solution=_CELL_AT,
    hints=(
        "`grid[0]` is the first row, and `grid[0][0]` is the first thing in it.",
        "Row 1 has index 0 and row 2 has index 1. So what index does row `x` have?",
    ),
    cases=_cell_cases,
    mistakes=(
        prints_instead(_CELL_AT),
        Mistake("no-minus-one", NO_MINUS_ONE, edited(_CELL_AT, " - 1", "")),
        Mistake(
            "plus-one",
            "You add 1, which goes the wrong way. Row 1 has index 0, so take 1 away.",
            edited(_CELL_AT, " - 1", " + 1"),
        ),
        Mistake("swapped", ROW_AND_COLUMN_SWAPPED, edited(_CELL_AT, "x - 1][y", "y - 1][x")),
    ),
)


def _line_cases(setting: Setting) -> Iterator[Case]:
    for code in CODES:
        x, y = setting.table.address(code)
        yield Case((f"{code},{x},{y}\n",), (code, x, y))


_PARSE_LINE = """
    def parse_line(line):
        guess, x, y = line.strip().split(",")
        return (int(guess), int(x), int(y))
"""
_THREE_NUMBERS = "(int(guess), int(x), int(y))"
_ONE_CHARACTER_EACH = (
    "You take one character for each number, which fails for 10, 11 and 12. "
    '`line.split(",")` cuts at the commas, however long the numbers are.'
)

PARSE_LINE = Exercise(
    name="parse_line",
    title="From text to numbers",
    task=r"""
        Write `parse_line(line)`. It takes one line of the address file and returns its three
        numbers as a tuple. `parse_line("111,2,5\n")` gives `(111, 2, 5)`.
    """,
    starter="""
        def parse_line(line):
            return ...
    """,
    solution=_PARSE_LINE,
    hints=(
        '`line.strip().split(",")` gives a list of three strings.',
        "Turn each of them into a number with `int`, and return the three in round brackets.",
    ),
    cases=_line_cases,
    mistakes=(
        prints_instead(_PARSE_LINE),
        text_for_numbers(edited(_PARSE_LINE, _THREE_NUMBERS, "(guess, x, y)")),
        list_for_tuple(
            edited(_PARSE_LINE, _THREE_NUMBERS, f"list({_THREE_NUMBERS})"), "(111, 2, 5)"
        ),
        Mistake(
            "fixed-positions",
            _ONE_CHARACTER_EACH,
            edited(_PARSE_LINE, 'line.strip().split(",")', "line[:3], line[4], line[6]"),
        ),
    ),
)

_GUESS_TO_INDEX = """
    def guessToIndex(guess):
        with open("verifierAddress.in") as file:
            for line in file:
                code, x, y = line.strip().split(",")
                if int(code) == guess:
                    return (int(x), int(y))
"""
_ADDRESS = "(int(x), int(y))"
_PASTED = {code: standard_table().address(code) for code in CODES}
_MATCH = "if int(code) == guess:"


def _finds_only_the_first_guess(case: Case, got: Outcome) -> bool:
    """If the first guess failed as well, the function finds nothing at all."""
    return case.args[0] != CODES[0] and not got.problem and not isinstance(got.value, tuple | list)


GUESS_TO_INDEX = Exercise(
    name="guessToIndex",
    title="Find the address",
    task="""
        Write `guessToIndex(guess)`. It returns the tuple `(x, y)` that the file
        `verifierAddress.in` lists for that guess. `guessToIndex(111)` gives `(2, 5)`.

        Each line of the file is `guess,x,y`. Get the address from the file, so that your function
        still works when the file holds another layout.
    """,
    starter="""
        def guessToIndex(guess):
            return ...
    """,
    solution=_GUESS_TO_INDEX,
    builds_on=(PARSE_LINE,),
    hints=(
        'Begin with `with open("verifierAddress.in") as file:`, then `for line in file:`.',
        "Turn each line into three numbers. Is the first of them your guess?",
        "If it is, return the other two. If it is not, do nothing: the loop moves on by itself.",
    ),
    barred=kit("AddressTable.address", "AddressTable.cell"),
    reads_table=True,
    cases=lambda setting: [Case((code,), setting.table.address(code)) for code in CODES],
    picture=wrong_address,
    mistakes=(
        prints_instead(_GUESS_TO_INDEX),
        text_for_numbers(edited(_GUESS_TO_INDEX, _ADDRESS, "(x, y)")),
        list_for_tuple(edited(_GUESS_TO_INDEX, _ADDRESS, f"list({_ADDRESS})"), "(2, 5)"),
        Mistake(
            "swapped",
            "The two numbers have changed places. Return them as the file lists them: `x`, the "
            "row, and then `y`.",
            edited(_GUESS_TO_INDEX, _ADDRESS, "(int(y), int(x))"),
        ),
        Mistake(
            "minus-one-too-soon",
            "Both numbers are one too small. Return the address just as the file lists it. "
            "Taking 1 away comes later, when you read a grid.",
            edited(_GUESS_TO_INDEX, _ADDRESS, "(int(x) - 1, int(y) - 1)"),
        ),
        Mistake(
            "guess-included",
            "Your tuple starts with the guess. Return only the address: `(x, y)`.",
            edited(_GUESS_TO_INDEX, _ADDRESS, "(guess, int(x), int(y))"),
        ),
        Mistake(
            "never-found",
            "Your function gives `None` for every guess, so it never reaches a `return`. Is there "
            'one? If so, check what you compare: the text `"111"` never equals the number `111`.',
            edited(_GUESS_TO_INDEX, "int(code)", "code"),
        ),
        Mistake(
            "gives-up-after-one-line",
            "Only the file's first line is ever found. When a line does not match, do not return "
            "yet: let the loop go on to the next.",
            edited(_GUESS_TO_INDEX, _ADDRESS, f"{_ADDRESS}\n            return None"),
            _finds_only_the_first_guess,
        ),
        Mistake(
            "always-the-first-line",
            "You return the first line's address for every guess. Return only when the line's "
            "own guess is the one that you were asked for.",
            edited(_GUESS_TO_INDEX, _MATCH, "if True:"),
        ),
        Mistake(
            "always-the-last-line",
            "You return the last line's address for every guess. The `return` belongs inside the "
            "`if` that finds the guess, not after the loop.",
            edited(_GUESS_TO_INDEX, _MATCH, "pass\n        if True:"),
        ),
        Mistake(
            "fixed-positions",
            _ONE_CHARACTER_EACH,
            edited(_GUESS_TO_INDEX, _ADDRESS, "(int(line[4]), int(line[6]))"),
        ),
        Mistake(
            "pasted-table",
            "Your function gives the board game's addresses, whatever `verifierAddress.in` holds. "
            "Read them from the file in the working folder.",
            f"def guessToIndex(guess): return {_PASTED}[guess]",
        ),
    ),
)


def _holes(setting: Setting, place: int, digit: int) -> list[tuple[int, int]]:
    return [setting.table.address(code) for code in CODES if digits(code)[place] == digit]


def _stack_cases(setting: Setting) -> Iterator[Case]:
    a, b, c = (1, 1), (1, 2), (2, 1)
    yield Case(([a, b, c], [b, c], [a, b]), [b])
    yield Case(([a, b], [a, c], [b, c]), [])
    yield Case(([a, b, c], [a, c], [a, b, c]), [a, c])
    for code in setting.rng.sample(CODES, 10):
        cards = [_holes(setting, place, digit) for place, digit in enumerate(digits(code))]
        yield Case(tuple(cards), [setting.table.address(code)])


_OPEN_HOLES = """
    def open_holes(first, second, third):
        still_open = []
        for hole in first:
            if hole in second and hole in third:
                still_open.append(hole)
        return still_open
"""
_IN_BOTH = "hole in second and hole in third"

OPEN_HOLES = Exercise(
    name="open_holes",
    title="Stack the cards",
    task="""
        A punch card is a list of holes, and each hole is an `(x, y)`. Write
        `open_holes(first, second, third)`. It returns a list of the holes that all three cards
        have, in any order.
    """,
    starter="""
        def open_holes(first, second, third):
            return ...
    """,
    solution=_OPEN_HOLES,
    hints=(
        "Only a hole of the first card can stay open, so loop over those.",
        "`hole in second` is `True` when the second card has that hole too.",
        "Append the holes that are in `second` and in `third` to a new list.",
    ),
    cases=_stack_cases,
    find_fault=in_any_order,
    picture=wrong_holes,
    mistakes=(
        prints_instead(_OPEN_HOLES),
        Mistake(
            "or-for-and",
            "You keep a hole that only two cards have. One card without it blocks it: use `and`.",
            edited(_OPEN_HOLES, " and ", " or "),
        ),
        Mistake(
            "lists-anded",
            "You get the third card back, whole. `and` does not combine lists: test each hole.",
            edited(_OPEN_HOLES, "return still_open", "return first and second and third"),
        ),
        Mistake(
            "third-card-ignored",
            "The third card makes no difference. `hole in second and third` does not test it: "
            f"write `{_IN_BOTH}`.",
            edited(_OPEN_HOLES, _IN_BOTH, "hole in second and third"),
        ),
    ),
)

_PUNCH_CARD = """
    from enigma_widgets.engine.bletchley import CODES


    def punch_card(place, digit):
        holes = []
        for code in CODES:
            if str(code)[place] == str(digit):
                holes.append(guessToIndex(code))
        return holes
"""

PUNCH_CARD = Exercise(
    name="punch_card",
    title="Punch your own card",
    stretch=True,
    task="""
        Write `punch_card(place, digit)`. It returns a list, in any order, of the addresses of all
        the codes that have that digit in that place. Place 0 is Triangle, 1 is Square and 2 is
        Circle. So `punch_card(1, 4)` gives the 25 holes of the card "Square 4".
    """,
    starter="""
        from enigma_widgets.engine.bletchley import CODES


        def punch_card(place, digit):
            return ...
    """,
    solution=_PUNCH_CARD,
    builds_on=(GUESS_TO_INDEX,),
    hints=(
        "Loop over `CODES`, and pick out the codes that have the digit in that place.",
        '`str(241)[1]` is `"4"`. That is text, so use `int` before you compare it with `digit`.',
        "For each code that you pick, append `guessToIndex(code)` to your list.",
    ),
    cases=lambda setting: [
        Case((place, digit), _holes(setting, place, digit))
        for place, digit in product(range(3), range(1, 6))
    ],
    find_fault=in_any_order,
    picture=wrong_holes,
    mistakes=(
        Mistake(
            "no-holes",
            'Your list is always empty. Check what you compare: the text `"4"` never equals the '
            "number `4`.",
            edited(_PUNCH_CARD, "str(digit)", "digit"),
        ),
        Mistake(
            "codes-for-addresses",
            "You found the right codes. Now turn each into its address, with `guessToIndex`.",
            edited(_PUNCH_CARD, "guessToIndex(code)", "code"),
        ),
        Mistake(
            "place-from-one",
            "You look one place too early. Places are counted from 0, just as Python counts.",
            edited(_PUNCH_CARD, "[place]", "[place - 1]"),
        ),
    ),
)

LESSON = Lesson(
    "3",
    "Addresses",
    "03-addresses.ipynb",
    (CELL_AT, PARSE_LINE, GUESS_TO_INDEX, OPEN_HOLES, PUNCH_CARD),
)
