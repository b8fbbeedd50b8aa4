"""The mistakes that beginners make in lesson 13, and the faulty readers for them to catch."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import edited


def row_readers(right: str) -> tuple[Mistake, ...]:
    return (
        Mistake("reader A", "It turns 0 into `True`.", edited(right, '== "1"', '!= ""')),
        Mistake("reader B", "It reads the row backwards.", edited(right, '(",")', '(",")[::-1]')),
        Mistake(
            "reader C",
            r'It gets a last 1 wrong when `"\n"` comes after it.',
            edited(right, ".strip()", ""),
        ),
        Mistake("reader D", "It stops after 11 values.", edited(right, '(",")', '(",")[:11]')),
    )


def card_readers(right: str) -> tuple[Mistake, ...]:
    return (
        Mistake("reader A", "It reads only the first row.", edited(right, "[1:]", "[1:2]")),
        Mistake("reader B", "It puts the last row first.", edited(right, "grid)", "grid[::-1])")),
        Mistake(
            "reader C",
            "It leaves out a row that has only zeros.",
            edited(right, "lines[1:]", 'lines[1:] if "1" in line'),
        ),
        Mistake(
            "reader D",
            "It cuts the criterion at a comma.",
            edited(right, "lines[0]", 'lines[0].split(",")[0]'),
        ),
    )


def careless_readers(right: str) -> tuple[Mistake, ...]:
    test = 'value not in ["0", "1"]'
    return (
        Mistake("reader A", "It allows any digit.", edited(right, test, "not value.isdigit()")),
        Mistake(
            "reader B",
            "It checks only the first value.",
            edited(right, "in values:", "in values[:1]:"),
        ),
        Mistake("reader C", "It allows an empty value.", edited(right, '"1"]:', '"1", ""]:')),
    )


def to_code(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "error-returned",
            "You return the error, so the program goes on as if all were well. Use `raise`.",
            edited(solution, "raise ValueError(", "return ValueError("),
        ),
        Mistake(
            "first-digit-only",
            "A wrong digit after the first can get through. Check all three, then `return`.",
            edited(solution, "    return int", "        return int"),
        ),
    )


def ask_for_code(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "asks-only-once",
            "After bad text, you do not ask again. Put the `try` inside a `while True:` loop.",
            edited(solution, "while True", "if True"),
        ),
    )
