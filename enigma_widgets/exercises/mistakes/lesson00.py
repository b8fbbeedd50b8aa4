"""The mistakes that beginners make in lesson 0."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import edited, none_for_false, prints_instead, text_for_bool
from ...engine.bletchley import CODES, digits


def number_of_codes() -> tuple[Mistake, ...]:
    return (
        Mistake(
            "added-the-choices",
            "That is the same as 5 + 5 + 5. But each first digit goes with every second digit, so "
            "the choices multiply.",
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
            "Did you use `^`? In Python, it does not mean 'to the power of'. Multiply, with `*`.",
            "number_of_codes = 5 ^ 3",
        ),
        Mistake(
            "text-not-number",
            "The quotes make that a piece of text. Write the number without them.",
            'number_of_codes = "125"',
        ),
    )


def square_is_four(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        none_for_false(edited(solution, "return square == 4", "if square == 4: return True")),
        text_for_bool(edited(solution, "square == 4", "str(square == 4)")),
        Mistake(
            "always-yes",
            "You say `True` to every code. Return a comparison of `square` with 4: Python works "
            "out whether that is `True` or `False`.",
            edited(solution, "square == 4", "True"),
        ),
        Mistake(
            "always-no",
            'You say `False` to every code. If you wrote `"4"`, take the quotes off: a piece of '
            "text never equals a number.",
            edited(solution, "== 4", '== "4"'),
        ),
        Mistake(
            "wrong-shape",
            "Your function looks at `triangle`. This verifier is about `square`.",
            edited(solution, "square == 4", "triangle == 4"),
        ),
        Mistake(
            "less-than",
            "Your function asks whether `square` is less than 4. For 'equals', use `==`.",
            edited(solution, "square == 4", "square < 4"),
        ),
    )


def mystery_code() -> tuple[Mistake, ...]:
    return (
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
            "Write the code as one number, like `555`, with no quotes, commas or brackets.",
            'mystery_code = "234"',
            lambda case, got: isinstance(got.value, str | tuple | list),
        ),
    )
