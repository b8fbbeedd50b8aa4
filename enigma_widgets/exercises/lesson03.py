"""Lesson 3: addresses."""

from collections.abc import Iterator
from itertools import product

from ..checking.exercise import Case, Exercise, Lesson, Setting, in_any_order
from ..engine.bletchley import CODES, digits
from .mistakes import lesson03 as mistakes
from .support.barred import kit
from .support.bletchley.cell_pictures import address_picture, holes_picture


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
    mistakes=mistakes.cell_at(_CELL_AT),
)


def _width(address: tuple[int, int]) -> str:
    return "addresses up to 9" if max(address) <= 9 else "addresses with 10, 11 or 12"


def _line_cases(setting: Setting) -> Iterator[Case]:
    for code in CODES:
        x, y = setting.table.address(code)
        yield Case((f"{code},{x},{y}\n",), (code, x, y), _width((x, y)))


_PARSE_LINE = """
    def parse_line(line):
        guess, x, y = line.strip().split(",")
        return (int(guess), int(x), int(y))
"""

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
        "Turn each piece into a number with `int`, and return the three in round brackets.",
    ),
    cases=_line_cases,
    mistakes=mistakes.parse_line(_PARSE_LINE),
)


def _address_cases(setting: Setting) -> Iterator[Case]:
    for code in CODES:
        address = setting.table.address(code)
        yield Case((code,), address, _width(address))


_GUESS_TO_INDEX = """
    def guessToIndex(guess):
        with open("verifierAddress.in") as file:
            for line in file:
                code, x, y = line.strip().split(",")
                if int(code) == guess:
                    return (int(x), int(y))
"""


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
    cases=_address_cases,
    picture=address_picture,
    mistakes=mistakes.guess_to_index(_GUESS_TO_INDEX),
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
    picture=holes_picture,
    mistakes=mistakes.open_holes(_OPEN_HOLES),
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
        Case((place, digit), _holes(setting, place, digit), ("Triangle", "Square", "Circle")[place])
        for place, digit in product(range(3), range(1, 6))
    ],
    find_fault=in_any_order,
    picture=holes_picture,
    mistakes=mistakes.punch_card(_PUNCH_CARD),
)

LESSON = Lesson(
    "3",
    "Addresses",
    "03-addresses.ipynb",
    (CELL_AT, PARSE_LINE, GUESS_TO_INDEX, OPEN_HOLES, PUNCH_CARD),
    part="The Bletchley machine",
    teaches="lists of lists, reading files",
)
