"""Lesson 0: start here."""

from itertools import product

from ..checking.exercise import Case, Exercise, Lesson, Mistake
from ..checking.explaining.mistakes import edited, none_for_false, prints_instead, text_for_bool
from ..engine.bletchley import CODES, digits

NUMBER_OF_CODES = Exercise(
    name="number_of_codes",
    title="Count the codes",
    task="""
        A code has three digits, each from 1 to 5, and digits may repeat. How many codes are there?
        Replace the `...` with a number, or with a calculation such as `2 * 7` (the `*` means
        "times").
    """,
    starter="number_of_codes = ...",
    solution="number_of_codes = 5 * 5 * 5",
    hints=(
        "Start smaller. With two digits the codes are 11, 12, 13, 14, 15, 21, 22 and so on.",
        "Each of the 5 first digits goes with each of the 5 second digits: `5 * 5` pairs.",
        "Each of those pairs can be followed by any of 5 third digits.",
    ),
    cases=lambda setting: [Case(expected=len(CODES))],
    mistakes=(
        Mistake(
            "added-the-choices",
            "That is 5 + 5 + 5. But each first digit goes with every second digit, so the "
            "choices multiply.",
            "number_of_codes = 5 + 5 + 5",
        ),
        Mistake(
            "no-repeats",
            "That counts codes with three different digits. Digits may repeat: 335 is a code too.",
            "number_of_codes = 5 * 4 * 3",
        ),
        Mistake(
            "every-number",
            "Not every number is a code: 116 and 120 are not, since digits go from 1 to 5. Count "
            "the choices for each digit instead.",
            "number_of_codes = 555",
            lambda case, got: got.value in (444, 445, 555, 900, 999, 1000),
        ),
        Mistake(
            "two-digits-only",
            "That counts codes of two digits. Each of those can be followed by a third.",
            "number_of_codes = 5 * 5",
        ),
        Mistake(
            "power-reversed",
            "That would be five digits with 3 choices each. A code is three digits with 5 each.",
            "number_of_codes = 3 ** 5",
        ),
        Mistake(
            "caret-for-power",
            "In Python, `^` does not mean 'to the power of'. Multiply instead, with `*`.",
            "number_of_codes = 5 ^ 3",
        ),
        Mistake(
            "text-not-number",
            "The quotes make that a piece of text. Write the number without them.",
            'number_of_codes = "125"',
        ),
    ),
)

_SQUARE_IS_FOUR = """
    def square_is_four(triangle, square, circle):
        return square == 4
"""
_HALF_AN_ANSWER = edited(_SQUARE_IS_FOUR, "return square == 4", "if square == 4: return True")

SQUARE_IS_FOUR = Exercise(
    name="square_is_four",
    title="Be a verifier",
    task="""
        Finish `square_is_four`. It should return `True` when `square` equals 4, and `False`
        otherwise. Only the `...` needs to change.
    """,
    starter="""
        def square_is_four(triangle, square, circle):
            return ...
    """,
    solution=_SQUARE_IS_FOUR,
    hints=(
        "Look at `triangle_is_small`. After `return` comes a comparison, which is True or False.",
        "Python asks 'are these equal?' with two equals signs, as in `circle == 2`.",
    ),
    cases=lambda setting: [Case(code, code[1] == 4) for code in product(range(1, 6), repeat=3)],
    mistakes=(
        prints_instead(_SQUARE_IS_FOUR),
        none_for_false(_HALF_AN_ANSWER),
        text_for_bool(edited(_SQUARE_IS_FOUR, "square == 4", "str(square == 4)")),
        Mistake(
            "always-yes",
            "You say `True` to every code. Return a comparison of `square` with 4: Python works "
            "out whether that is `True` or `False`.",
            edited(_SQUARE_IS_FOUR, "square == 4", "True"),
        ),
        Mistake(
            "always-no",
            'You say `False` to every code. If you wrote `"4"`, take the quotes off: a piece of '
            "text never equals a number.",
            edited(_SQUARE_IS_FOUR, "== 4", '== "4"'),
        ),
        Mistake(
            "wrong-shape",
            "Your function looks at `triangle`. This verifier is about `square`.",
            edited(_SQUARE_IS_FOUR, "square == 4", "triangle == 4"),
        ),
        Mistake(
            "less-than",
            "Your function asks whether `square` is less than 4. For 'equals', use `==`.",
            edited(_SQUARE_IS_FOUR, "square == 4", "square < 4"),
        ),
    ),
)


def _fits_the_clues(code: int) -> bool:
    triangle, square, circle = digits(code)
    return triangle < square < circle and circle % 2 == 0 and 1 not in digits(code)


MYSTERY_CODE = Exercise(
    name="mystery_code",
    title="Crack a code on paper",
    stretch=True,
    task="""
        You have worked out what three verifiers are testing:

        - each digit is larger than the one before it;
        - Circle, the last digit, is even;
        - the code has no 1s.

        Only one code passes all three. Store it in `mystery_code`, as a three-digit number.
    """,
    starter="mystery_code = ...",
    solution="mystery_code = 234",
    hints=(
        "Begin with Circle. Digits go from 1 to 5, so only two of them are even.",
        "Circle needs two smaller digits before it, and neither may be a 1.",
    ),
    cases=lambda setting: [Case(expected=next(filter(_fits_the_clues, CODES)))],
    mistakes=(
        Mistake(
            "digit-too-large",
            "The digits of a code only go from 1 to 5.",
            "mystery_code = 246",
            lambda case, got: type(got.value) is int and set(str(got.value)) & set("06789"),
        ),
        Mistake(
            "has-a-one",
            "That code has a 1 in it, so the third verifier would say no.",
            "mystery_code = 124",
            lambda case, got: got.value in CODES and 1 in digits(got.value),
        ),
        Mistake(
            "odd-circle",
            "That code ends in an odd digit, so the second verifier would say no.",
            "mystery_code = 345",
            lambda case, got: got.value in CODES and got.value % 2,
        ),
        Mistake(
            "not-rising",
            "Those digits do not keep getting larger, so the first verifier would say no.",
            "mystery_code = 224",
            lambda case, got: got.value in CODES,
        ),
        Mistake(
            "not-one-number",
            "Write the code as one number, like `555`, with no quotes and no commas.",
            'mystery_code = "234"',
            lambda case, got: isinstance(got.value, str | tuple | list),
        ),
    ),
)

LESSON = Lesson(
    "0", "Start here", "00-start-here.ipynb", (NUMBER_OF_CODES, SQUARE_IS_FOUR, MYSTERY_CODE)
)
