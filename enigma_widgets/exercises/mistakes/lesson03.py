"""The mistakes that beginners make in lesson 3."""

from collections.abc import Sequence

from ...checking.exercise import Case, Mistake
from ...checking.explaining.mistakes import (
    edited,
    fails_with,
    list_for_tuple,
    prints_instead,
    text_for_numbers,
)
from ...checking.running.outcome import Outcome
from ...engine.bletchley import CODES, standard_table

NO_MINUS_ONE = (
    "You read one row too low and one column too far right. Addresses count from 1, but Python's "
    "lists count from 0, so take 1 from both `x` and `y`."
)
ROW_AND_COLUMN_SWAPPED = (
    "The row and the column have changed places. Here `x` is the row, so it goes in the first "
    "square brackets, and `y` is the column."
)


def cell_at(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake("no-minus-one", NO_MINUS_ONE, edited(solution, " - 1", "")),
        Mistake(
            "plus-one",
            "You add 1, which goes the wrong way. Row 1 has index 0, so take 1 away.",
            edited(solution, " - 1", " + 1"),
        ),
        Mistake("swapped", ROW_AND_COLUMN_SWAPPED, edited(solution, "x - 1][y", "y - 1][x")),
    )


_THREE_NUMBERS = "(int(guess), int(x), int(y))"
_ONE_CHARACTER_EACH = (
    "You take a fixed number of characters, which fails for 10, 11 and 12. "
    '`line.split(",")` cuts at the commas, however long the numbers are.'
)


def parse_line(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        text_for_numbers(edited(solution, _THREE_NUMBERS, "(guess, x, y)")),
        list_for_tuple(edited(solution, _THREE_NUMBERS, f"list({_THREE_NUMBERS})"), "(111, 2, 5)"),
        Mistake(
            "fixed-positions",
            _ONE_CHARACTER_EACH,
            edited(solution, 'line.strip().split(",")', "line[:3], line[4], line[6]"),
        ),
        Mistake(
            "whole-list-converted",
            "`int` takes one string at a time, and not a list. Use it on each of the three pieces.",
            edited(solution, _THREE_NUMBERS, 'int(line.split(","))'),
            fails_with("not 'list'"),
        ),
    )


_ADDRESS = "(int(x), int(y))"
_PASTED = {code: standard_table().address(code) for code in CODES}
_BY_NUMBER = "for line in file.readlines()[int(str(guess - 111), 5) :]:"
_MATCH = "if int(code) == guess:"


def _finds_only_the_first_guess(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    """Whether the first guess in the file gets its address, and no other does."""
    first, *others = outcomes
    return first.value == cases[0].expected and not any(
        got.problem or isinstance(got.value, tuple | list) for got in others
    )


def guess_to_index(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        text_for_numbers(edited(solution, _ADDRESS, "(x, y)")),
        list_for_tuple(edited(solution, _ADDRESS, f"list({_ADDRESS})"), "(2, 5)"),
        Mistake(
            "swapped",
            "The two numbers have changed places. Return them as the file lists them: `x`, the "
            "row, and then `y`.",
            edited(solution, _ADDRESS, "(int(y), int(x))"),
        ),
        Mistake(
            "minus-one-too-soon",
            "Both numbers are one too small. Return the address just as the file lists it. "
            "Taking 1 away comes later, when you read a grid.",
            edited(solution, _ADDRESS, "(int(x) - 1, int(y) - 1)"),
        ),
        Mistake(
            "guess-included",
            "Your tuple starts with the guess. Return only the address: `(x, y)`.",
            edited(solution, _ADDRESS, "(guess, int(x), int(y))"),
        ),
        Mistake(
            "never-found",
            "Your function gives `None` for every guess. Is there a `return` for the address? "
            'If so, check what you compare: the text `"111"` never equals the number `111`.',
            edited(solution, "int(code)", "code"),
        ),
        Mistake(
            "gives-up-after-one-line",
            "Only the file's first line is ever found. When a line does not match, do not return "
            "yet: go on to the next line.",
            edited(solution, _ADDRESS, f"{_ADDRESS}\n            return None"),
            pattern=_finds_only_the_first_guess,
        ),
        Mistake(
            "always-the-first-line",
            "You return the first line's address for every guess. Return only when the line's "
            "own guess is the one that you were asked for.",
            edited(solution, _MATCH, "if True:"),
        ),
        Mistake(
            "always-the-last-line",
            "You return the last line's address for every guess. The `return` belongs inside the "
            "`if` that finds the guess, not after the loop.",
            edited(solution, _MATCH, "pass\n        if True:"),
        ),
        Mistake(
            "fixed-positions",
            _ONE_CHARACTER_EACH,
            edited(solution, _ADDRESS, "(int(line[4]), int(line[6]))"),
        ),
        Mistake(
            "line-number-worked-out",
            "You work out which line to read from the guess, but the file's lines may come in any "
            "order. Look for the line that starts with the guess.",
            edited(solution, "for line in file:", _BY_NUMBER).replace(_MATCH, "if True:"),
        ),
        Mistake(
            "pasted-table",
            "Your function gives the board game's addresses, whatever `verifierAddress.in` holds. "
            "Read them from the file in the working folder.",
            f"def guessToIndex(guess): return {_PASTED}[guess]",
        ),
    )


_IN_BOTH = "hole in second and hole in third"


def open_holes(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "or-for-and",
            "You keep a hole that only two cards have. One card without it blocks it: use `and`.",
            edited(solution, " and ", " or "),
        ),
        Mistake(
            "lists-anded",
            "You get the third card back, whole. `and` does not combine lists: test each hole.",
            edited(solution, "return still_open", "return first and second and third"),
        ),
        Mistake(
            "third-card-ignored",
            "The third card makes no difference. `hole in second and third` does not test it: "
            f"write `{_IN_BOTH}`.",
            edited(solution, _IN_BOTH, "hole in second and third"),
        ),
    )


def punch_card(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "no-holes",
            'Your list is always empty. Check what you compare: the text `"4"` never equals the '
            "number `4`.",
            edited(solution, "str(digit)", "digit"),
        ),
        Mistake(
            "codes-for-addresses",
            "You found the right codes. Now turn each into its address, with `guessToIndex`.",
            edited(solution, "guessToIndex(code)", "code"),
        ),
        Mistake(
            "place-from-one",
            "You look one place too early. Places are counted from 0, just as Python counts.",
            edited(solution, "[place]", "[place - 1]"),
        ),
    )
