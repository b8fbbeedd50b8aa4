"""The mistakes that beginners make in lesson 0a."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import (
    edited,
    fails_with,
    none_for_false,
    prints_instead,
    text_for_bool,
)


def minutes_to_crack(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "still-seconds",
            "That is the time in seconds. Divide it by 60 to get minutes.",
            edited(solution, " / 60", ""),
        ),
        Mistake(
            "no-brackets",
            "Python multiplies and divides before it subtracts. Put brackets around `125 - 25`.",
            edited(solution, "(125 - 25)", "125 - 25"),
        ),
        Mistake(
            "none-ruled-out",
            "That is the time for all 125 codes. Take away the 25 that you have ruled out.",
            edited(solution, "(125 - 25)", "125"),
        ),
        Mistake(
            "text-not-number",
            "The quotes make that a string. Write the calculation without them.",
            'minutes_to_crack = "20.0"',
            lambda case, got: isinstance(got.value, str),
        ),
    )


def circle_is_odd(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "number-for-bool",
            "You return the remainder itself. Compare it with 0 to get `True` or `False`.",
            edited(solution, " != 0", ""),
        ),
        Mistake(
            "always-yes",
            "You say `True` to every code. If you divided with `/`, use `%` to get the remainder.",
            edited(solution, "%", "/"),
        ),
        Mistake(
            "backwards",
            "You say yes to the even digits. An odd digit leaves a remainder that is not 0.",
            edited(solution, "!=", "=="),
        ),
        none_for_false(edited(solution, "return circle % 2 != 0", "if circle % 2: return True")),
        text_for_bool(edited(solution, "circle % 2 != 0", "str(circle % 2 != 0)")),
    )


def square_is_middling(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "always-yes",
            "You say `True` to every code. With `or`, one true side is enough. Here both must be "
            "true, so use `and`.",
            edited(solution, " and ", " or "),
        ),
        Mistake(
            "ends-left-out",
            "Only a 3 passes, but 2 and 4 should too. `>=` and `<=` let the number itself in.",
            edited(solution, "= ", " "),
        ),
        Mistake(
            "two-left-out",
            "A Square of 2 should pass. 'At least 2' is `>= 2`.",
            edited(solution, ">=", ">"),
        ),
        Mistake(
            "four-left-out",
            "A Square of 4 should pass. 'At most 4' is `<= 4`.",
            edited(solution, "<=", "<"),
        ),
    )


def talking_verifier(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "text-not-number",
            "`input` gives a string, even when the player types digits. Put `int(...)` around it "
            "to get a number.",
            edited(solution, "int(input", "(input"),
            fails_with("not all arguments converted"),
        ),
        Mistake(
            "never-asks",
            'Your program never asks for the guess. Begin with `guess = int(input("Guess? "))`.',
            edited(solution, 'int(input("What is your guess? "))', "241"),
            lambda case, got: got.problem and got.problem.kind == "too-little-input",
        ),
        Mistake(
            "no-else",
            "Your `no` is printed for every guess. Indent it under an `else:`.",
            edited(solution, "else:\n    print", "print"),
            lambda case, got: str(got.value).lower().split()[-2:] == ["yes", "no"],
        ),
        Mistake(
            "backwards",
            "Yes and no are swapped. An even guess leaves a remainder of 0, and gets the yes.",
            edited(solution, "==", "!="),
        ),
        Mistake(
            "no-quotes",
            'Without quotes, Python takes a word for a name. A string needs them: `"yes"`.',
            edited(edited(solution, '"yes"', "yes"), '"no"', "no"),
            lambda case, got: fails_with(f"name '{case.expected}' is not defined")(case, got),
        ),
    )


def dial_advice(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "backwards",
            "Up and down are swapped. When `dial` is less than `secret`, it must go up.",
            edited(edited(solution, "dial < secret", "secret < dial"), "dial > ", "dial < "),
        ),
        Mistake(
            "never-stops",
            'You never say to stop. When the two are equal, the advice is `"stop"`.',
            edited(solution, "dial > secret", "dial >= secret"),
        ),
        Mistake(
            "no-else",
            "When the two are equal, nothing is stored in `advice`. Add an `else:` for that.",
            edited(solution, 'advice = "stop"', "pass"),
        ),
        Mistake(
            "second-if",
            'You say `"stop"` where it should be `"up"`. Is there a second `if`? That starts a new '
            "decision, with an `else` that can undo the first. `elif` keeps them as one.",
            edited(solution, "elif", "if"),
        ),
        Mistake(
            "nothing-stored",
            "Nothing is ever stored in `advice`, and `print` only shows a word. Under each part "
            'of your decision, store one: `advice = "up"`.',
            edited(solution, "advice = ", "word = "),
            fails_with("name 'advice' is not defined"),
        ),
        Mistake(
            "no-quotes",
            'Without quotes, Python takes a word for a name. A string needs them: `"up"`.',
            edited(solution, '"', ""),
            lambda case, got: fails_with(f"name '{case.expected}' is not defined")(case, got),
        ),
    )


def five_at_one_end(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "both-allowed",
            "You say yes when both ends are 5. Python's `or` allows both, so rule that out too.",
            edited(solution, " and not both", ""),
        ),
        Mistake(
            "both-needed",
            "You say yes only when both ends are 5. That is just when you should say no.",
            edited(solution, "not both", "both"),
        ),
        Mistake(
            "half-a-comparison",
            "Each side of `or` needs a whole comparison: `triangle == 5 or circle == 5`.",
            edited(solution, "triangle == 5 or", "triangle or"),
        ),
    )
