"""Lesson 13: tests and errors."""

from collections.abc import Iterator

from ..checking.exercise import Case, Exercise, Lesson, Setting
from ..engine.bletchley import CODES
from .mistakes import lesson13 as mistakes
from .support.typed_calls import TYPING

_READ_ROW = """
    def read_row(line):
        return [value == "1" for value in line.strip().split(",")]
"""

_TEST_ROW_READER = r"""
    def test_row_reader(read_row):
        assert read_row("1,0,0") == [True, False, False]
        assert read_row("0,1\n") == [False, True]
        assert read_row("0,0,0,0,0,0,0,0,0,0,0,1") == [False] * 11 + [True]
"""

TEST_ROW_READER = Exercise(
    name="test_row_reader",
    title="Catch the row readers",
    task=r"""
        A row reader turns a line such as `"1,0"` into `[True, False]`. The line can have 1 to 12
        values, and may end with `"\n"`. Write `test_row_reader(read_row)`, with a few `assert`
        lines that call `read_row`. The check gives it one right reader, which must pass, and four
        faulty ones, which must fail.
    """,
    starter="""
        def test_row_reader(read_row):
            assert read_row("1,0") == ...
    """,
    solution=_TEST_ROW_READER,
    hints=(
        "Each test is one line: `assert read_row(a line) == the right list`.",
        r'Try `"1,0,0"`, a line that ends with `"1\n"`, and a line of 12 values.',
    ),
    tested=_READ_ROW,
    faulty=mistakes.row_readers(_READ_ROW),
)

_READ_CARD = r"""
    def read_card(text):
        lines = text.strip().split("\n")
        grid = [[value == "1" for value in line.split(",")] for line in lines[1:]]
        return (lines[0], grid)
"""

_TEST_CARD_READER = r"""
    def test_card_reader(read_card):
        assert read_card("Odd\n1,0") == ("Odd", [[True, False]])
        criterion, grid = read_card("Odd, or even\n0,1\n0,0")
        assert criterion == "Odd, or even"
        assert grid == [[False, True], [False, False]]
"""

TEST_CARD_READER = Exercise(
    name="test_card_reader",
    title="Catch the card readers",
    task=r"""
        A card reader gets a card's text. The first line is the criterion, which can be any text,
        even with commas. Each other line is a row. Small cards are enough.
        `read_card("Odd\n1,0")` gives `("Odd", [[True, False]])`. Write
        `test_card_reader(read_card)`, to pass the right reader and catch four faulty ones.
    """,
    starter=r"""
        def test_card_reader(read_card):
            assert read_card("Odd\n1,0") == ...
    """,
    solution=_TEST_CARD_READER,
    hints=(
        "The example has only one row, and a very simple criterion. What could that hide?",
        "Try two different rows, a row of only zeros, and a criterion with a comma in it.",
    ),
    tested=_READ_CARD,
    faulty=mistakes.card_readers(_READ_CARD),
)


def _code_cases(setting: Setting) -> Iterator[Case]:
    for code in (241, 135, *setting.rng.sample(CODES, 3)):
        yield Case((str(code),), code, "a code")
    for text in ("24", "2411", ""):
        yield Case((text,), raises=ValueError, group="the wrong length")
    for text in ("291", "641", "240", "two", "-24"):
        yield Case((text,), raises=ValueError, group="a wrong digit")


_TO_CODE = '''
    def to_code(text):
        """Return the code in text as an int, or raise ValueError."""
        if len(text) != 3:
            raise ValueError("A code has three digits.")
        for digit in text:
            if digit not in "12345":
                raise ValueError("Each digit is from 1 to 5.")
        return int(text)
'''

TO_CODE = Exercise(
    name="to_code",
    title="Say no clearly",
    task="""
        Write `to_code(text)`, and its docstring. If `text` is three digits, each from 1 to 5, it
        returns them as an int: `to_code("241")` gives `241`. For any other text it raises a
        `ValueError`, with a message that would help a player.
    """,
    starter='''
        def to_code(text):
            """Say here what your function does."""
            return ...
    ''',
    solution=_TO_CODE,
    hints=(
        "Deal with bad text first. If `len(text)` is not 3, `raise ValueError(...)`.",
        'Loop over the text, and raise an error for a `digit not in "12345"`.',
    ),
    cases=_code_cases,
    mistakes=mistakes.to_code(_TO_CODE),
)


def _asking_cases(setting: Setting) -> Iterator[Case]:
    for wrong in ((), ("two",), ("24", "999"), ("", "2411", "x", "206")):
        code = setting.rng.choice(CODES)
        group = "bad text first" if wrong else "a code at once"
        yield Case((), code, group, inputs=(*wrong, str(code)))
    test = 'assert prints_a_message(ask_for_code, about="two", then="241"), "Print the message."'
    yield Case(test=test, setup=TYPING, group="bad text first")


_ASK_FOR_CODE = """
    def ask_for_code():
        while True:
            try:
                return to_code(input("Your guess: "))
            except ValueError as error:
                print(error)
"""

ASK_FOR_CODE = Exercise(
    name="ask_for_code",
    title="Ask again",
    task="""
        Write `ask_for_code()`. It asks for a code with `input`, and returns `to_code` of that
        text. If `to_code` raises a `ValueError`, print the message and ask again, as often as
        needed. The check does the typing.
    """,
    starter="""
        def ask_for_code():
            return ...
    """,
    solution=_ASK_FOR_CODE,
    builds_on=(TO_CODE,),
    hints=(
        "Put `try` and `except` inside a `while True:` loop.",
        "In the `try`, return `to_code(input(...))`. If that raises an error, nothing is "
        "returned, so the loop goes round again.",
    ),
    cases=_asking_cases,
    mistakes=mistakes.ask_for_code(_ASK_FOR_CODE),
)

_STRICT_ROW = """
    def read_row(line):
        values = line.strip().split(",")
        for value in values:
            if value not in ["0", "1"]:
                raise ValueError("Each value must be 0 or 1.")
        return [value == "1" for value in values]
"""

_TEST_BAD_ROWS = """
    def test_bad_rows(read_row):
        for line in ["2,0", "0,x", "1,,0"]:
            refused = False
            try:
                read_row(line)
            except ValueError:
                refused = True
            assert refused
"""

TEST_BAD_ROWS = Exercise(
    name="test_bad_rows",
    title="Test the errors too",
    stretch=True,
    task="""
        A careful row reader raises a `ValueError` if any value in the line is not `0` or `1`.
        Write `test_bad_rows(read_row)`. It must pass the careful reader, and catch three that let
        some bad lines through. This time, a test fails when there is *no* error, so you need
        `try` and `except` as well as `assert`.
    """,
    starter="""
        def test_bad_rows(read_row):
            ...
    """,
    solution=_TEST_BAD_ROWS,
    hints=(
        "Set `refused = False`. Call `read_row` in a `try`, and set `refused = True` in the "
        "`except`. Then `assert refused`.",
        "Loop over some bad lines: one with a 2, one with a bad last value, and one with nothing "
        "between two commas.",
        "Keep your assert outside the try. An except with no error named catches a failed one too.",
    ),
    tested=_STRICT_ROW,
    faulty=mistakes.careless_readers(_STRICT_ROW),
)

LESSON = Lesson(
    "13",
    "Tests and errors",
    "13-tests-and-errors.ipynb",
    (TEST_ROW_READER, TEST_CARD_READER, TO_CODE, ASK_FOR_CODE, TEST_BAD_ROWS),
    part="More Python",
    teaches="`assert`, docstrings, `raise`, `try` and `except`",
)
