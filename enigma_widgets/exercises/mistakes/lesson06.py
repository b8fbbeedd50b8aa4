"""The mistakes that beginners make in lesson 6."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import (
    edited,
    fails_with,
    none_for_false,
    prints_instead,
    returns_inside_loop,
)


def blank_grid(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "shared-rows",
            "Your grid holds the same list twice. The check set `grid[0][0] = True`, and another "
            "row changed too. Make a new list for each row, and add it just once.",
            "def blank_grid(size): return [[False] * size] * size",
            lambda case, got: got.value[0][:2] == got.value[1][:2] == [True, False],
        ),
        returns_inside_loop(edited(solution, "    return grid", "        return grid")),
        Mistake(
            "zeros-for-bools",
            "Your cells hold `0`. A file has 0s and 1s, but a grid has `False` and `True`.",
            edited(solution, "False", "0"),
        ),
        Mistake(
            "one-row-short",
            "Your grid is one row short. `range(1, size)` stops before `size`, so it loops once "
            "too few. `range(size)` loops `size` times.",
            edited(solution, "range(size)", "range(1, size)"),
        ),
    )


def make_grid(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "counted-from-one",
            "An index goes past the end of a list. Is your grid 12 by 12? Do you take 1 off the "
            "row and 1 off the column? Addresses count from 1, and indices from 0.",
            edited(solution, " - 1", ""),
            lambda case, got: got.problem and got.problem.error.startswith("IndexError: list"),
        ),
        Mistake(
            "row-and-column-swapped",
            "Your grid is flipped across its diagonal. The row is the first index.",
            edited(solution, "[x - 1][y - 1]", "[y - 1][x - 1]"),
        ),
        Mistake(
            "rule-not-called",
            "Every code gets a tick. Ask the rule about each one, with brackets: `rule(code)`.",
            edited(solution, "rule(code)", "True"),
        ),
        Mistake(
            "rule-stored",
            "Your result holds a function. A rule gives its reply only when called: `rule(code)`.",
            edited(solution, "rule(code)", "rule"),
            lambda case, got: "function" in repr(got.value),
        ),
        Mistake(
            "rows-all-equal",
            "Every row of your grid is the same. Store each result with `=`, in a grid whose rows "
            "are separate lists, as `blank_grid(12)` makes them.",
            edited(solution, "blank_grid(12)", "[[False] * 12] * 12"),
            lambda case, got: got.value == [got.value[0]] * 12,
        ),
        Mistake(
            "example-rule-used",
            "You always compile `has_a_five`. Call the rule that you are given: `rule(code)`.",
            edited(solution, "rule(code)", '"5" in str(code)'),
        ),
    )


def card_to_text(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "words-for-digits",
            "Your text has the word `False`. A card file has `0` for that, and `1` for `True`.",
            edited(solution, "int(cell)", "cell"),
            lambda case, got: "False" in got.value and isinstance(got.value, str),
        ),
        Mistake(
            "comma-at-the-end",
            'Each row ends in a comma. `",".join(values)` puts commas only between the values.',
            edited(solution, '",".join(values)', '",".join(values) + ","'),
            lambda case, got: all(row[-1] == "," for row in got.value.splitlines()[1:] or "?"),
        ),
        Mistake(
            "lines-not-joined",
            'You return the list of lines. `"\\n".join(lines)` makes them one string.',
            edited(solution, '"\\n".join(lines)', "lines"),
        ),
        Mistake(
            "joining-numbers",
            "`join` glues only strings together. Turn each cell into one first: `str(int(cell))`.",
            edited(solution, "str(int(cell))", "int(cell)"),
            fails_with("int found", "bool found"),
        ),
        Mistake(
            "slash-for-backslash",
            'Your slash leans the wrong way. A line break is `"\\n"`, with a backslash.',
            edited(solution, "\\n", "/n"),
            lambda case, got: "/n" in got.value,
        ),
    )


_PRIME_SUM = "triangle + square + circle in [3, 5, 7, 11, 13]"


def my_rule(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "none-for-false",
            "For some codes your function gives back `None`. Does it end without a `return`? "
            "It needs to return `True` or `False` for every code.",
            edited(solution, f"return {_PRIME_SUM}", f"if {_PRIME_SUM}: return True"),
            lambda case, got: None in got.value,
        ),
        Mistake(
            "number-for-bool",
            "Your rule gives a number. Compare it with something, using `==`, `<` or `>`, to get "
            "`True` or `False`.",
            edited(solution, _PRIME_SUM, "triangle * square % 2"),
            lambda case, got: {type(answer) for answer in got.value} in ({int}, {float}),
        ),
    )


def mystery_rule(solution: str) -> tuple[Mistake, ...]:
    return (
        none_for_false(edited(solution, "return square", "if square").rstrip() + ": return True"),
        Mistake(
            "circle-ignored",
            "You have half of the rule. The card also tests Circle.",
            edited(solution, " and circle % 2 == 1", ""),
        ),
        Mistake(
            "only-circle",
            "You have half of the rule. The card also tests the first two digits.",
            edited(solution, "square > triangle and ", ""),
        ),
        Mistake(
            "or-for-and",
            "You have found both tests, but a code has to pass both at once.",
            edited(solution, " and ", " or "),
        ),
    )
