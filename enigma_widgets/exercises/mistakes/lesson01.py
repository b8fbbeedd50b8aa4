"""The mistakes that beginners make in lesson 1."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import (
    edited,
    fails_with,
    list_for_tuple,
    none_for_false,
    prints_instead,
    text_for_bool,
    text_for_numbers,
)

_TUPLE = "(triangle, square, circle)"


def split_code(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        list_for_tuple(edited(solution, _TUPLE, f"list({_TUPLE})"), "(2, 4, 1)"),
        text_for_numbers(edited(solution, _TUPLE, "tuple(str(code))")),
        Mistake(
            "single-slash",
            "One slash keeps the fraction: `241 / 100` is `2.41`. Two slashes drop it.",
            edited(solution, "//", "/"),
            lambda case, got: any(isinstance(digit, float) for digit in got.value),
        ),
        Mistake(
            "square-has-two-digits",
            "`241 // 10` is 24: Triangle is still in front of Square. Keep only the last digit "
            "of that, with `% 10`.",
            edited(solution, "code // 10 % 10", "code // 10"),
        ),
        Mistake(
            "square-keeps-circle",
            "`241 % 100` is 41: Circle is still behind Square. Drop it with `// 10`.",
            edited(solution, "code // 10 % 10", "code % 100"),
        ),
        Mistake(
            "triangle-only",
            "Only Triangle comes back. The first `return` ends a function, so put all three digits "
            "in one: `return (triangle, square, circle)`.",
            edited(solution, _TUPLE, "triangle"),
        ),
        Mistake(
            "reversed",
            "The digits are back to front. Triangle, the hundreds digit, comes first.",
            edited(solution, _TUPLE, "(circle, square, triangle)"),
        ),
    )


_NUMBER = "100 * triangle + 10 * square + circle"


def all_codes(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "range-stops-early",
            "No code in your list has a 5. `range` stops just before its second number, so "
            "1 to 5 is `range(1, 6)`.",
            edited(solution, "range(1, 6)", "range(1, 5)"),
        ),
        Mistake(
            "range-from-zero",
            "Your list starts at 0, as `range(5)` does. For digits 1 to 5, write `range(1, 6)`.",
            edited(solution, "range(1, 6)", "range(5)"),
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
            edited(solution, _NUMBER, "triangle + square + circle"),
        ),
        Mistake(
            "three-appended",
            "`append` takes one value. Make one number of the digits first: Triangle counts "
            "hundreds, and Square counts tens.",
            edited(solution, _NUMBER, "triangle, square, circle"),
            fails_with("append() takes exactly one argument"),
        ),
        Mistake(
            "digits-kept-apart",
            "Each code is still three separate digits. Make one number of them: Triangle counts "
            "hundreds, and Square counts tens.",
            edited(solution, _NUMBER, _TUPLE),
            lambda case, got: got.value[0] in ((1, 1, 1), [1, 1, 1]),
        ),
        Mistake(
            "return-inside-loop",
            "Your list starts well, then stops. Does `return` come only after all three loops? "
            "It ends the function at once.",
            edited(solution, "    return codes", "        return codes"),
            lambda case, got: any(got.value == case.expected[:size] for size in (1, 5, 25)),
        ),
    )


def triangle_option(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "whole-code-compared",
            'You always get "T>3", as if the whole code were compared with 3. Compare only its '
            "first digit.",
            edited(solution, "if triangle", "if code"),
        ),
        Mistake(
            "circle-for-triangle",
            "Your function looks at the last digit. Triangle is the first.",
            edited(solution, "if triangle", "if circle"),
        ),
        Mistake(
            "three-counts-as-less",
            "A Triangle of 3 goes to your 'less than' branch. Use `<`, not `<=`.",
            edited(solution, "triangle < 3", "triangle <= 3"),
        ),
        Mistake(
            "spelling",
            'You found the right option, but its spelling differs. Use exactly `"T<3"`, `"T=3"` '
            'and `"T>3"`.',
            edited(solution, '"T=3"', '"T == 3"'),
            lambda case, got: (
                got.value.upper().replace(" ", "").replace("==", "=") == case.expected
            ),
        ),
    )


_COMPARISON = "triangle_option(guess) == triangle_option(answer)"


def triangle_verifier(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        none_for_false(edited(solution, _COMPARISON, f"{_COMPARISON} or None")),
        text_for_bool(edited(solution, _COMPARISON, f"str({_COMPARISON})")),
        Mistake(
            "digits-compared",
            "You compare the two Triangles. They need not be equal: 1 and 2 differ, but both "
            "meet T<3. Compare the options that they meet.",
            edited(solution, _COMPARISON, "guess // 100 == answer // 100"),
        ),
        Mistake(
            "always-no",
            "You say `False` to every guess. An option never equals a code, so find the option of "
            "the guess and the option of the secret, and compare those.",
            edited(solution, "triangle_option(answer)", "answer"),
        ),
        Mistake(
            "option-returned",
            "You return an option. Ask whether the two options are equal: that takes `==`, where "
            "`and` would only hand one of them back.",
            edited(solution, "==", "and"),
            lambda case, got: got.value in ("T<3", "T=3", "T>3"),
        ),
        Mistake(
            "secret-for-answer",
            "The parameter `answer` holds the secret, so use that name.",
            edited(solution, "triangle_option(answer)", "triangle_option(secret)"),
            fails_with("name 'secret' is not defined"),
        ),
        Mistake(
            "codes-compared",
            "You say yes only to the secret itself. Any guess that meets its option gets a yes.",
            edited(solution, _COMPARISON, "guess == answer"),
        ),
    )


def smallest_verifier(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "two-ties-agree",
            "When both codes have a tie, you say yes. A tie meets no option, so two ties do not "
            "meet the same one.",
            edited(solution, 'option != "tie" and ', ""),
        ),
        Mistake(
            "tie-goes-to-the-first",
            "With a tie, you take the first of the small digits as the smallest. The smallest "
            "must be less than both others.",
            edited(solution, " < ", " <= "),
        ),
        Mistake(
            "tie-goes-to-circle",
            "You treat every tie as 'Circle is smallest'. Circle needs its own test too, and "
            "what is left after that is a tie.",
            edited(solution, 'return "tie"', 'return "C"'),
        ),
        Mistake(
            "values-compared",
            "You compare the smallest digits' values. What matters is which shape holds them.",
            "def smallest_verifier(guess, answer): return min(str(guess)) == min(str(answer))",
        ),
    )
