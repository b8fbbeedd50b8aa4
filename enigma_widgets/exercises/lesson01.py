"""Lesson 1: verifiers as functions."""

from collections.abc import Callable, Iterator
from itertools import product

from ..checking.exercise import Case, Exercise, Lesson, Mistake, Setting
from ..checking.explaining.mistakes import (
    edited,
    fails_with,
    list_for_tuple,
    none_for_false,
    prints_instead,
    text_for_bool,
    text_for_numbers,
)
from ..drawing.bletchley import draw_codes
from ..engine.bletchley import CARDS, CODES, digits
from .support.barred import kit

_SPLIT_CODE = """
    def split_code(code):
        triangle = code // 100
        square = code // 10 % 10
        circle = code % 10
        return (triangle, square, circle)
"""
_TUPLE = "(triangle, square, circle)"

SPLIT_CODE = Exercise(
    name="split_code",
    title="Take a code apart",
    task="""
        Write `split_code(code)`. It returns the code's three digits as a tuple of numbers:
        Triangle, Square, Circle. `split_code(241)` gives `(2, 4, 1)`.
    """,
    starter="""
        def split_code(code):
            return ...
    """,
    solution=_SPLIT_CODE,
    hints=(
        "`241 // 100` is 2, and `241 % 10` is 1. That leaves the middle digit.",
        "`241 // 10` is 24, and the middle digit is the last digit of that.",
        "Store each digit in a variable, then `return (triangle, square, circle)`.",
    ),
    # Codes with three different digits first: they show best which digit went where.
    barred=kit("digits"),
    cases=lambda setting: [
        Case((code,), digits(code)) for code in sorted(CODES, key=lambda c: -len(set(digits(c))))
    ],
    mistakes=(
        prints_instead(_SPLIT_CODE),
        list_for_tuple(edited(_SPLIT_CODE, _TUPLE, f"list({_TUPLE})"), "(2, 4, 1)"),
        text_for_numbers(edited(_SPLIT_CODE, _TUPLE, "tuple(str(code))")),
        Mistake(
            "single-slash",
            "One slash keeps the fraction: `241 / 100` is `2.41`. Two slashes drop it.",
            edited(_SPLIT_CODE, "//", "/"),
            lambda case, got: any(isinstance(digit, float) for digit in got.value),
        ),
        Mistake(
            "square-has-two-digits",
            "`241 // 10` is 24: Triangle is still in front of Square. Keep only the last digit "
            "of that, with `% 10`.",
            edited(_SPLIT_CODE, "code // 10 % 10", "code // 10"),
        ),
        Mistake(
            "square-keeps-circle",
            "`241 % 100` is 41: Circle is still behind Square. Drop it with `// 10`.",
            edited(_SPLIT_CODE, "code // 10 % 10", "code % 100"),
        ),
        Mistake(
            "triangle-only",
            "Only Triangle comes back. The first `return` ends a function, so put all three digits "
            "in one: `return (triangle, square, circle)`.",
            edited(_SPLIT_CODE, _TUPLE, "triangle"),
        ),
        Mistake(
            "reversed",
            "The digits are back to front. Triangle, the hundreds digit, comes first.",
            edited(_SPLIT_CODE, _TUPLE, "(circle, square, triangle)"),
        ),
    ),
)

_ALL_CODES = """
    def all_codes():
        codes = []
        for triangle in range(1, 6):
            for square in range(1, 6):
                for circle in range(1, 6):
                    codes.append(100 * triangle + 10 * square + circle)
        return codes
"""
_NUMBER = "100 * triangle + 10 * square + circle"

ALL_CODES = Exercise(
    name="all_codes",
    title="List every code",
    task="""
        Write `all_codes()`. It returns a list of all 125 codes as numbers, smallest first:
        `[111, 112, 113, 114, 115, 121, ...]`.
    """,
    starter="""
        def all_codes():
            return ...
    """,
    solution=_ALL_CODES,
    hints=(
        "The two-digit example has a loop inside a loop. Three digits need one loop more.",
        f"The digits make the number `{_NUMBER}`.",
        "Append that number in the innermost loop. Return the list after all three loops.",
    ),
    cases=lambda setting: [Case(expected=list(CODES))],
    picture=lambda failure: (
        draw_codes(failure.outcome.value, "Your list")
        if isinstance(failure.outcome.value, list)
        else None
    ),
    mistakes=(
        prints_instead(_ALL_CODES),
        Mistake(
            "range-stops-early",
            "No code in your list has a 5. `range` stops just before its second number, so "
            "1 to 5 is `range(1, 6)`.",
            edited(_ALL_CODES, "range(1, 6)", "range(1, 5)"),
        ),
        Mistake(
            "range-from-zero",
            "Your digits start at 0, as `range(5)` does. For 1 to 5, write `range(1, 6)`.",
            edited(_ALL_CODES, "range(1, 6)", "range(5)"),
            lambda case, got: got.value[:2] == [0, 1],
        ),
        Mistake(
            "every-number",
            "Not every number from 111 to 555 is a code: 116 and 120 are not. Build each code "
            "from three digits instead.",
            "def all_codes(): return list(range(111, 556))",
            lambda case, got: got.value[:6] == [111, 112, 113, 114, 115, 116],
        ),
        Mistake(
            "digits-added",
            "The digits are simply added up. Triangle counts hundreds, and Square counts tens.",
            edited(_ALL_CODES, _NUMBER, "triangle + square + circle"),
        ),
        Mistake(
            "three-appended",
            "`append` takes one value. Make one number of the digits first: Triangle counts "
            "hundreds, and Square counts tens.",
            edited(_ALL_CODES, _NUMBER, "triangle, square, circle"),
            fails_with("append() takes exactly one argument"),
        ),
        Mistake(
            "digits-kept-apart",
            "Each code is still three separate digits. Make one number of them: Triangle counts "
            "hundreds, and Square counts tens.",
            edited(_ALL_CODES, _NUMBER, _TUPLE),
            lambda case, got: got.value[0] in ((1, 1, 1), [1, 1, 1]),
        ),
        Mistake(
            "return-inside-loop",
            "Your list starts well, then stops. `return` ends the function at once, so it must "
            "come after all three loops, lined up with the first `for`.",
            edited(_ALL_CODES, "    return codes", "        return codes"),
            lambda case, got: any(got.value == case.expected[:size] for size in (1, 5, 25)),
        ),
    ),
)

_TRIANGLE_OPTION = """
    def triangle_option(code):
        triangle, square, circle = split_code(code)
        if triangle < 3:
            return "T<3"
        elif triangle == 3:
            return "T=3"
        else:
            return "T>3"
"""

TRIANGLE_OPTION = Exercise(
    name="triangle_option",
    title="Which option?",
    task="""
        Write `triangle_option(code)`. It returns the option that the code meets, as one of the
        strings `"T<3"`, `"T=3"` and `"T>3"`. `triangle_option(241)` gives `"T<3"`.
    """,
    starter="""
        def triangle_option(code):
            return ...
    """,
    solution=_TRIANGLE_OPTION,
    builds_on=(SPLIT_CODE,),
    hints=(
        "Get the digits first: `triangle, square, circle = split_code(code)`.",
        "There are three possibilities, so use `if`, `elif` and `else`, each with a `return`.",
    ),
    cases=lambda setting: [
        Case((code,), option.short, group=option.short)
        for option in CARDS[2].options
        for code in filter(option, CODES)
    ],
    mistakes=(
        prints_instead(_TRIANGLE_OPTION),
        Mistake(
            "whole-code-compared",
            'You always get "T>3", as if the whole code were compared with 3. Compare only its '
            "first digit.",
            edited(_TRIANGLE_OPTION, "if triangle", "if code"),
        ),
        Mistake(
            "circle-for-triangle",
            "Your function looks at the last digit. Triangle is the first.",
            edited(_TRIANGLE_OPTION, "if triangle", "if circle"),
        ),
        Mistake(
            "three-counts-as-less",
            "A Triangle of 3 lands in your 'less than' branch. Use `<`, not `<=`.",
            edited(_TRIANGLE_OPTION, "triangle < 3", "triangle <= 3"),
        ),
        Mistake(
            "spelling",
            'You found the right option, but its spelling differs. Use exactly `"T<3"`, `"T=3"` '
            'and `"T>3"`.',
            edited(_TRIANGLE_OPTION, '"T=3"', '"T == 3"'),
            lambda case, got: (
                got.value.upper().replace(" ", "").replace("==", "=") == case.expected
            ),
        ),
    ),
)


def _pairs(card: int, kind: Callable[[int], object]) -> Callable[[Setting], Iterator[Case]]:
    """Pairs of guess and answer, with every kind of guess against every kind of answer."""

    def cases(setting: Setting) -> Iterator[Case]:
        kinds: dict[object, list[int]] = {}
        for code in CODES:
            kinds.setdefault(kind(code), []).append(code)
        for _, guesses, answers in product(range(5), kinds.values(), kinds.values()):
            pair = setting.rng.choice(guesses), setting.rng.choice(answers)
            yield Case(pair, CARDS[card].same_option(*pair))

    return cases


_COMPARISON = "triangle_option(guess) == triangle_option(answer)"
_TRIANGLE_VERIFIER = f"""
    def triangle_verifier(guess, answer):
        return {_COMPARISON}
"""

TRIANGLE_VERIFIER = Exercise(
    name="triangle_verifier",
    title="A whole verifier",
    task="""
        Write `triangle_verifier(guess, answer)`. It returns `True` when the guess and the answer
        meet the same option of "Triangle compared to 3", and `False` otherwise.
    """,
    starter="""
        def triangle_verifier(guess, answer):
            return ...
    """,
    solution=_TRIANGLE_VERIFIER,
    builds_on=(TRIANGLE_OPTION,),
    hints=(
        "You already have a function that tells you which option a code meets.",
        "Call `triangle_option` twice, and compare the two results with `==`.",
    ),
    cases=_pairs(2, lambda code: digits(code)[0]),
    mistakes=(
        prints_instead(_TRIANGLE_VERIFIER),
        none_for_false(edited(_TRIANGLE_VERIFIER, _COMPARISON, f"{_COMPARISON} or None")),
        text_for_bool(edited(_TRIANGLE_VERIFIER, _COMPARISON, f"str({_COMPARISON})")),
        Mistake(
            "digits-compared",
            "You compare the two Triangles. They need not be equal: 1 and 2 differ, but both "
            "meet T<3. Compare the options that they meet.",
            edited(_TRIANGLE_VERIFIER, _COMPARISON, "guess // 100 == answer // 100"),
        ),
        Mistake(
            "always-no",
            "You say `False` to every guess. An option never equals a code, so find the option of "
            "the guess and the option of the answer, and compare those.",
            edited(_TRIANGLE_VERIFIER, "triangle_option(answer)", "answer"),
        ),
        Mistake(
            "option-returned",
            "You return an option. Ask whether the two options are equal: that takes `==`, where "
            "`and` would only hand one of them back.",
            edited(_TRIANGLE_VERIFIER, "==", "and"),
            lambda case, got: got.value in ("T<3", "T=3", "T>3"),
        ),
        Mistake(
            "codes-compared",
            "You say yes only to the answer itself. Any guess that meets its option gets a yes.",
            edited(_TRIANGLE_VERIFIER, _COMPARISON, "guess == answer"),
        ),
    ),
)

_SMALLEST_VERIFIER = """
    def smallest_option(code):
        triangle, square, circle = split_code(code)
        if triangle < square and triangle < circle:
            return "T"
        if square < triangle and square < circle:
            return "S"
        if circle < triangle and circle < square:
            return "C"
        return "tie"


    def smallest_verifier(guess, answer):
        option = smallest_option(answer)
        return option != "tie" and smallest_option(guess) == option
"""

SMALLEST_VERIFIER = Exercise(
    name="smallest_verifier",
    title="Mind the ties",
    stretch=True,
    task="""
        Write `smallest_verifier(guess, answer)` for card 14. It returns `True` when the guess and
        the answer have their smallest digit in the same place, as 241 and 453 do. If either code
        has a tie for the smallest digit, as 115 does, it meets no option: return `False`.
    """,
    starter="""
        def smallest_verifier(guess, answer):
            return ...
    """,
    solution=_SMALLEST_VERIFIER,
    builds_on=(SPLIT_CODE,),
    hints=(
        'Write a helper function first, which returns "T", "S", "C" or "tie" for one code.',
        "Triangle is the smallest when `triangle < square and triangle < circle`.",
        'Two ties are equal to each other, but must still give `False`. Test for "tie" first.',
    ),
    cases=_pairs(14, lambda code: tuple(digit == min(digits(code)) for digit in digits(code))),
    mistakes=(
        Mistake(
            "two-ties-agree",
            "When both codes have a tie, you say yes. A tie meets no option, so two ties do not "
            "meet the same one.",
            edited(_SMALLEST_VERIFIER, 'option != "tie" and ', ""),
        ),
        Mistake(
            "tie-goes-to-the-first",
            "With a tie, you take the first of the small digits as the smallest. The smallest "
            "must be less than both others.",
            edited(_SMALLEST_VERIFIER, " < ", " <= "),
        ),
        Mistake(
            "tie-goes-to-circle",
            "You treat every tie as 'Circle is smallest'. Circle needs its own test too, and "
            "what is left after that is a tie.",
            edited(_SMALLEST_VERIFIER, 'return "tie"', 'return "C"'),
        ),
        Mistake(
            "values-compared",
            "You compare the smallest digits' values. What matters is which shape holds them.",
            "def smallest_verifier(guess, answer): return min(str(guess)) == min(str(answer))",
        ),
    ),
)

LESSON = Lesson(
    "1",
    "Verifiers as functions",
    "01-verifiers-as-functions.ipynb",
    (SPLIT_CODE, ALL_CODES, TRIANGLE_OPTION, TRIANGLE_VERIFIER, SMALLEST_VERIFIER),
)
