"""Lesson 6: making cards."""

from ..checking.exercise import Case, Exercise, Lesson, Mistake
from ..checking.explaining.mistakes import (
    edited,
    fails_with,
    none_for_false,
    prints_instead,
    returns_inside_loop,
)
from ..engine.bletchley import CODES, digits
from .support.barred import COMPILERS, kit
from .support.card_cases import (
    blank_fault,
    grid_cases,
    revealing_shared_rows,
    text_cases,
    text_fault,
)
from .support.cell_pictures import both_grids
from .support.own_rules import (
    FEWEST,
    MOST,
    answers_from_digits,
    both_rules,
    own_rule_fault,
    steady_answers,
    wrong_code,
)

_BLANK_GRID = """
    def blank_grid(size):
        grid = []
        for row in range(size):
            grid.append([False] * size)
        return grid
"""

BLANK_GRID = Exercise(
    name="blank_grid",
    title="A blank grid",
    task="""
        Write `blank_grid(size)`. It returns a list of `size` rows, each a separate list of `size`
        values, all `False`. `blank_grid(2)` gives `[[False, False], [False, False]]`.
    """,
    starter="""
        def blank_grid(size):
            return ...
    """,
    solution=_BLANK_GRID,
    hints=(
        "`[False] * size` makes one row.",
        "`for row in range(size):` loops `size` times. Each time round, make a new row and append "
        "it to the grid.",
    ),
    cases=lambda setting: [
        Case((size,), [[False] * size for _ in range(size)])
        for size in (2, 3, setting.rng.randrange(4, 12), 12)
    ],
    driver=revealing_shared_rows,
    find_fault=blank_fault,
    mistakes=(
        Mistake(
            "shared-rows",
            "Your rows are all one and the same list. The check set `grid[0][0] = True`, and every "
            "row changed. Make a new row each time round a loop.",
            "def blank_grid(size): return [[False] * size] * size",
            lambda case, got: got.value[0][:2] == got.value[1][:2] == [True, False],
        ),
        returns_inside_loop(edited(_BLANK_GRID, "    return grid", "        return grid")),
        Mistake(
            "zeros-for-bools",
            "Your cells hold `0`. A file has 0s and 1s, but a grid has `False` and `True`.",
            edited(_BLANK_GRID, "False", "0"),
        ),
        Mistake(
            "one-row-short",
            "Your grid is one row short. `range(1, size)` stops before `size`, so it loops once "
            "too few. `range(size)` loops `size` times.",
            edited(_BLANK_GRID, "range(size)", "range(1, size)"),
        ),
    ),
)


_MAKE_GRID = """
    from enigma_widgets.engine.bletchley import CODES
    from enigma_widgets.machine import guessToIndex


    def make_grid(rule):
        grid = blank_grid(12)
        for code in CODES:
            x, y = guessToIndex(code)
            grid[x - 1][y - 1] = rule(code)
        return grid
"""

MAKE_GRID = Exercise(
    name="make_grid",
    title="Compile a rule",
    task="""
        Write `make_grid(rule)`. It returns a 12 by 12 grid that holds `rule(code)` at the address
        of each code in `CODES`. The other cells are `False`. `guessToIndex(code)` gives an address:
        `(row, column)`, counted from 1.
    """,
    starter="""
        from enigma_widgets.engine.bletchley import CODES
        from enigma_widgets.machine import guessToIndex


        def make_grid(rule):
            return ...
    """,
    solution=_MAKE_GRID,
    builds_on=(BLANK_GRID,),
    hints=(
        "Start with `blank_grid(12)`, then loop over `CODES`.",
        "`x, y = guessToIndex(code)` gives the address. Python's indices are each one less.",
        "`grid[x - 1][y - 1] = rule(code)` stores one result.",
    ),
    barred=COMPILERS,
    cases=grid_cases,
    driver=lambda answer, passing: answer(lambda code: code in passing),
    picture=both_grids,
    mistakes=(
        Mistake(
            "counted-from-one",
            "An index runs off the edge. Addresses count from 1 and indices from 0, so check "
            "that you take 1 off the row and 1 off the column.",
            edited(_MAKE_GRID, " - 1", ""),
            lambda case, got: got.problem and got.problem.error.startswith("IndexError: list"),
        ),
        Mistake(
            "row-and-column-swapped",
            "Your grid is flipped across its diagonal. The row, `x`, is the first index.",
            edited(_MAKE_GRID, "[x - 1][y - 1]", "[y - 1][x - 1]"),
        ),
        Mistake(
            "rule-not-called",
            "Every code gets a tick. Ask the rule about each one, with brackets: `rule(code)`.",
            edited(_MAKE_GRID, "rule(code)", "True"),
        ),
        Mistake(
            "rule-stored",
            "Your cells hold the rule itself. Call it to get its answer: `rule(code)`.",
            edited(_MAKE_GRID, "rule(code)", "rule"),
            lambda case, got: "function" in repr(got.value),
        ),
        Mistake(
            "rows-all-equal",
            "Every row of your grid is the same. Store each result with `=`, in a grid whose rows "
            "are separate lists, as `blank_grid(12)` makes them.",
            edited(_MAKE_GRID, "blank_grid(12)", "[[False] * 12] * 12"),
            lambda case, got: got.value == [got.value[0]] * 12,
        ),
        Mistake(
            "example-rule-used",
            "You always compile `has_a_five`. Call the rule that you are given: `rule(code)`.",
            edited(_MAKE_GRID, "rule(code)", '"5" in str(code)'),
        ),
    ),
)

_CARD_TO_TEXT = """
    def card_to_text(criterion, grid):
        lines = [criterion]
        for row in grid:
            values = []
            for cell in row:
                values.append(str(int(cell)))
            lines.append(",".join(values))
        return "\\n".join(lines)
"""


CARD_TO_TEXT = Exercise(
    name="card_to_text",
    title="A card as text",
    task="""
        Write `card_to_text(criterion, grid)`. It returns one string: the criterion, then a line for
        each row, with `1` for `True`, `0` for `False` and commas between.
        `card_to_text("Tiny", [[True, False], [False, False]])` gives `"Tiny\\n1,0\\n0,0"`.
    """,
    starter="""
        def card_to_text(criterion, grid):
            return ...
    """,
    solution=_CARD_TO_TEXT,
    hints=(
        "Build a list of lines, starting with the criterion.",
        'For each row, build a list of `"1"` and `"0"` strings, and join it with `",".join`.',
        'At the end, `"\\n".join(lines)` makes one string.',
    ),
    barred=kit("card_text", "write_card"),
    cases=text_cases,
    find_fault=text_fault,
    mistakes=(
        prints_instead(_CARD_TO_TEXT),
        Mistake(
            "words-for-digits",
            "Your text says `True` and `False`. A card file has `1` and `0`.",
            edited(_CARD_TO_TEXT, "int(cell)", "cell"),
            lambda case, got: "False" in got.value and isinstance(got.value, str),
        ),
        Mistake(
            "comma-at-the-end",
            'Each row ends in a comma. `",".join(values)` puts commas only between the values.',
            edited(_CARD_TO_TEXT, '",".join(values)', '",".join(values) + ","'),
            lambda case, got: all(row[-1] == "," for row in got.value.splitlines()[1:] or "?"),
        ),
        Mistake(
            "lines-not-joined",
            'You return the list of lines. `"\\n".join(lines)` makes them one string.',
            edited(_CARD_TO_TEXT, '"\\n".join(lines)', "lines"),
        ),
        Mistake(
            "joining-numbers",
            "`join` glues only strings together. Turn each cell into one first: `str(int(cell))`.",
            edited(_CARD_TO_TEXT, "str(int(cell))", "int(cell)"),
            fails_with("expected str instance"),
        ),
        Mistake(
            "slash-for-backslash",
            'Your slash leans the wrong way. A line break is `"\\n"`, with a backslash.',
            edited(_CARD_TO_TEXT, "\\n", "/n"),
            lambda case, got: "/n" in got.value,
        ),
    ),
)

_MY_RULE = """
    from enigma_widgets.engine.bletchley import digits


    def my_rule(code):
        triangle, square, circle = digits(code)
        return triangle + square + circle in [3, 5, 7, 11, 13]
"""
_PRIME_SUM = "triangle + square + circle in [3, 5, 7, 11, 13]"

MY_RULE = Exercise(
    name="my_rule",
    title="Invent a rule",
    task=f"""
        Write `my_rule(code)`: any test that you like, returning `True` or `False`. Between {FEWEST}
        and {MOST} of the 125 codes must pass it, and it must differ from every option in the game.
        `digits(241)` gives `(2, 4, 1)`.
    """,
    starter="""
        from enigma_widgets.engine.bletchley import digits


        def my_rule(code):
            return ...
    """,
    solution=_MY_RULE,
    hints=(
        "Begin with `triangle, square, circle = digits(code)`.",
        "No card of the game multiplies digits, subtracts them, or counts 2s or 5s.",
    ),
    cases=lambda setting: [
        Case(shown="each code in turn", wanted=f"True for {FEWEST} to {MOST} codes, else False")
    ],
    driver=steady_answers,
    find_fault=own_rule_fault,
    remark=lambda cases, outcomes: (
        f"A new rule! It says yes to {sum(outcomes[0].value)} of the 125 codes."
    ),
    mistakes=(
        Mistake(
            "none-for-false",
            "For some codes your function ends without a `return`, so it gives back `None`. "
            "It needs to return `True` or `False` for every code.",
            edited(_MY_RULE, f"return {_PRIME_SUM}", f"if {_PRIME_SUM}: return True"),
            lambda case, got: None in got.value,
        ),
        Mistake(
            "number-for-bool",
            "Your rule gives a number. Compare it with something, using `==`, `<` or `>`, to get "
            "`True` or `False`.",
            edited(_MY_RULE, _PRIME_SUM, "triangle * square % 2"),
            lambda case, got: {type(answer) for answer in got.value} in ({int}, {float}),
        ),
    ),
)


def _mystery(code: int) -> bool:
    triangle, square, circle = digits(code)
    return square > triangle and circle % 2 == 1


_MYSTERY_RULE = """
    from enigma_widgets.engine.bletchley import digits


    def mystery_rule(code):
        triangle, square, circle = digits(code)
        return square > triangle and circle % 2 == 1
"""

MYSTERY_RULE = Exercise(
    name="mystery_rule",
    title="Decode the card",
    stretch=True,
    task="""
        A card with no title has these results, with `1` for yes. In each group of five, Circle goes
        from 1 to 5. Write `mystery_rule(code)`, which works out the same `True` or `False` from the
        code's digits, without looking it up.

        ```text
             S=1   S=2   S=3   S=4   S=5
        T=1 00000 10101 10101 10101 10101
        T=2 00000 00000 10101 10101 10101
        T=3 00000 00000 00000 10101 10101
        T=4 00000 00000 00000 00000 10101
        T=5 00000 00000 00000 00000 00000
        ```
    """,
    starter="""
        from enigma_widgets.engine.bletchley import digits


        def mystery_rule(code):
            return ...
    """,
    solution=_MYSTERY_RULE,
    hints=(
        "A code has to pass two tests at once. Look for one at a time.",
        "Which last digits never get a yes?",
        "Which Squares get a yes when Triangle is 1? And when it is 2, 3, 4 or 5?",
    ),
    # One case, or a rule that always says no would earn most of the marks.
    cases=lambda setting: [
        Case((), [*map(_mystery, CODES)], shown="each code in turn", wanted="the card's answers")
    ],
    driver=answers_from_digits,
    find_fault=wrong_code,
    picture=both_rules,
    mistakes=(
        none_for_false(
            edited(_MYSTERY_RULE, "return square", "if square").rstrip() + ": return True"
        ),
        Mistake(
            "circle-ignored",
            "You have half of the rule. The card also tests Circle.",
            edited(_MYSTERY_RULE, " and circle % 2 == 1", ""),
        ),
        Mistake(
            "only-circle",
            "You have half of the rule. The card also tests the first two digits.",
            edited(_MYSTERY_RULE, "square > triangle and ", ""),
        ),
        Mistake(
            "or-for-and",
            "You have found both tests, but a code has to pass both at once.",
            edited(_MYSTERY_RULE, " and ", " or "),
        ),
    ),
)

LESSON = Lesson(
    "6",
    "Making cards",
    "06-making-cards.ipynb",
    (BLANK_GRID, MAKE_GRID, CARD_TO_TEXT, MY_RULE, MYSTERY_RULE),
)
