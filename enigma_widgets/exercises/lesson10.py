"""Lesson 10: the best question."""

from typing import Any

from ..checking.exercise import Case, Exercise, Lesson, Mistake
from ..checking.explaining.mistakes import edited, fails_with, prints_instead, returns_inside_loop
from .support import mastermind_games as games
from .support.barred import STRATEGIES, kit
from .support.split_cases import TARGET, bot_cases, bot_fault, sharpest_cases, splits
from .support.splits import average_bits, largest_part, parts, right_parts

_PART_SIZES = """
    from enigma_widgets.engine.mastermind import score


    def part_sizes(codes, guess):
        sizes = {}
        for code in codes:
            report = score(code, guess)
            if report not in sizes:
                sizes[report] = 0
            sizes[report] = sizes[report] + 1
        return sizes
"""

PART_SIZES = Exercise(
    name="part_sizes",
    title="Size up the parts",
    task="""
        Write `part_sizes(codes, guess)`. It returns a dictionary. Each key is a report that
        `score(code, guess)` gives, and its value is how many of the codes give it.
        `part_sizes(["1243", "2134", "5678"], "1234")` gives `{(4, 2): 2, (0, 0): 1}`.
    """,
    starter="""
        from enigma_widgets.engine.mastermind import score


        def part_sizes(codes, guess):
            return ...
    """,
    solution=_PART_SIZES,
    hints=(
        "Start with an empty dictionary, and work out each code's report.",
        "If the report is not a key yet, add it with the value 0. Then add 1 to its value.",
    ),
    barred=kit("partitions"),
    cases=lambda setting: [Case(args, parts(*args)) for args in splits(setting)],
    picture=right_parts,
    mistakes=(
        returns_inside_loop(edited(_PART_SIZES, "    return sizes", "        return sizes")),
        Mistake(
            "count-restarted",
            "Every part has size 1. Set a count only the first time that you see its report, and "
            "add to it after that.",
            edited(_PART_SIZES, "report not in sizes", "True"),
        ),
        Mistake(
            "key-not-there",
            "You add 1 to a count that does not exist yet. The first time that you see a report, "
            "put it in the dictionary.",
            edited(_PART_SIZES, "report not in sizes", "False"),
        ),
        Mistake(
            "first-code-missed",
            "Every count is one too small. The first code that gives a report counts too.",
            edited(_PART_SIZES, "] = 0", "] = -1"),
        ),
        Mistake(
            "codes-for-keys",
            "Your keys are the codes. Each key should be a report, and its value a count.",
            edited(_PART_SIZES, "score(code, guess)", "code"),
            lambda case, got: isinstance(got.value, dict) and set(got.value) == set(case.args[0]),
        ),
    ),
)

_WORST_CASE = """
    def worst_case(codes, guess):
        return max(part_sizes(codes, guess).values())
"""

WORST_CASE = Exercise(
    name="worst_case",
    title="The worst case",
    task="""
        Write `worst_case(codes, guess)`. It returns the size of the largest part in
        `part_sizes(codes, guess)`: the most codes that the guess could leave.
    """,
    starter="""
        def worst_case(codes, guess):
            return ...
    """,
    solution=_WORST_CASE,
    builds_on=(PART_SIZES,),
    hints=("The sizes are the dictionary's `.values()`.", "`max` gives the largest of them."),
    cases=lambda setting: [Case(args, largest_part(*args)) for args in splits(setting)],
    picture=right_parts,
    mistakes=(
        prints_instead(_WORST_CASE),
        Mistake(
            "largest-key",
            "That is the largest report. `max` of a dictionary looks at its keys, so give it "
            "`.values()`.",
            edited(_WORST_CASE, ".values()", ""),
        ),
        Mistake(
            "smallest-part",
            "That is the smallest part, which is the luckiest case. The worst is the largest.",
            edited(_WORST_CASE, "max", "min"),
        ),
        Mistake(
            "parts-counted",
            "That is how many parts there are. Find the size of the largest.",
            edited(_WORST_CASE, "max", "len"),
        ),
    ),
)

_INFORMATION = """
    from math import log2


    def information(codes, guess):
        bits = 0
        for size in part_sizes(codes, guess).values():
            chance = size / len(codes)
            bits = bits + chance * log2(len(codes) / size)
        return bits
"""

INFORMATION = Exercise(
    name="information",
    title="Measure the information",
    task="""
        Write `information(codes, guess)`. A part of `size` codes comes up with chance
        `size / len(codes)`, and gives `log2(len(codes) / size)` bits. Multiply the two, and return
        the total over all the parts, unrounded. Parts of 2, 1 and 1 give `1.5`.
    """,
    starter="""
        from math import log2


        def information(codes, guess):
            return ...
    """,
    solution=_INFORMATION,
    builds_on=(PART_SIZES,),
    hints=(
        "Start a total at 0, and loop over `part_sizes(codes, guess).values()`.",
        "Each time round, add `size / len(codes) * log2(len(codes) / size)`.",
    ),
    cases=lambda setting: [Case(args, average_bits(*args)) for args in splits(setting)],
    picture=right_parts,
    mistakes=(
        prints_instead(_INFORMATION),
        returns_inside_loop(edited(_INFORMATION, "    return bits", "        return bits")),
        Mistake(
            "chance-left-out",
            "You add up every part's bits in full, but only one part will come up. Multiply each "
            "by its chance.",
            edited(_INFORMATION, "chance * ", ""),
        ),
        Mistake(
            "fraction-upside-down",
            "Your answer has the wrong sign. Inside `log2`, `len(codes)` goes on top.",
            edited(_INFORMATION, "len(codes) / size", "chance"),
        ),
        Mistake(
            "reports-for-sizes",
            "You calculate with a report. A loop over a dictionary gives its keys, and the sizes "
            "are its `.values()`.",
            edited(_INFORMATION, ".values()", ""),
            fails_with("'Score'"),
        ),
        Mistake(
            "last-part-only",
            "Only the last part counts. Add each part's share to the total so far.",
            edited(_INFORMATION, "bits + ", ""),
        ),
        Mistake(
            "fraction-dropped",
            "Your total is always 0. `//` drops the fraction, which turns each chance into 0. "
            "Divide with a single `/`.",
            edited(_INFORMATION, " / ", " // "),
        ),
    ),
)


_BETTER_BOT = """
    from enigma_widgets.engine.mastermind import candidates


    def better_bot(rules, history):
        codes = candidates(rules, history)
        best = codes[0]
        most_bits = 0
        for guess in codes:
            bits = information(codes, guess)
            if bits > most_bits:
                best = guess
                most_bits = bits
        return best
"""

BETTER_BOT = Exercise(
    name="better_bot",
    title="A better bot",
    task=f"""
        Write `better_bot(rules, history)`, which returns the next guess. `candidates(rules,
        history)` lists the codes still possible. Measure each as a guess against that same list,
        with `information` or `worst_case`, and return the best.

        It must win whatever the rules (without the Twist), and average at most {TARGET} guesses on
        four digits from 1 to 4, with repeats.
    """,
    starter="""
        from enigma_widgets.engine.mastermind import candidates


        def better_bot(rules, history):
            return ...
    """,
    solution=_BETTER_BOT,
    builds_on=(WORST_CASE, INFORMATION),
    hints=(
        "Store `codes = candidates(rules, history)`. Then loop with `for guess in codes:`.",
        "Keep the best guess so far, and its measure. The best has the largest "
        "`information(codes, guess)`, or the smallest `worst_case(codes, guess)`.",
        "Begin with `best = codes[0]`. When one code is left, no guess gives any information.",
    ),
    barred=STRATEGIES,
    cases=bot_cases,
    driver=games.games_of,
    find_fault=bot_fault,
    remark=games.against_ours,
    seconds=30,
    mistakes=(
        Mistake(
            "same-guess",
            "Your bot repeats a guess that it knows to be wrong. Choose among the codes that are "
            "still possible, and measure against those.",
            edited(_BETTER_BOT, "candidates(rules, history)", "candidates(rules, [])[:20]"),
            games.repeats_a_guess,
        ),
        Mistake(
            "no-guess-at-the-end",
            "Your bot has no guess to give when one code is left. That code gives 0 bits, so it "
            "may never beat your starting value. Begin with `best = codes[0]`.",
            edited(_BETTER_BOT, "best = codes[0]", "best = None"),
            games.stuck_on_the_last_code,
        ),
        Mistake(
            "first-code-always",
            "Your bot always plays the first code that is possible, so its measuring changes "
            "nothing. Check the comparison, and that `return` comes after the loop.",
            edited(_BETTER_BOT, "    return best", "        return best"),
        ),
        Mistake(
            "empty-guess-measured",
            'You measure `""`, which is not a guess. Begin with a real one: `best = codes[0]`.',
            edited(_BETTER_BOT, "most_bits = 0", 'most_bits = information(codes, "")'),
            fails_with("the guess '' has 0"),
        ),
        Mistake(
            "measure-for-guess",
            "You return a number. If that is the best measure, return the guess that earned it, "
            "as a string.",
            edited(_BETTER_BOT, "return best", "return most_bits"),
            lambda case, got: all(isinstance(game[0], int | float) for game in got.value.values()),
        ),
    ),
)


def _blunter_guess(case: Case, got: Any) -> str | None:
    codes, guesses = case.args
    if got in case.context:
        return None
    if got not in guesses:
        return "That is not one of the `guesses`."
    theirs, ours = (largest_part(codes, guess) for guess in (got, case.expected))
    return f"The worst case of {got} is {theirs}, and that of {case.expected} is {ours}."


_SHARPEST_GUESS = """
    def sharpest_guess(codes, guesses):
        best = None
        smallest = len(codes) + 1
        for guess in guesses:
            worst = worst_case(codes, guess)
            if worst < smallest or (worst == smallest and guess in codes):
                best = guess
                smallest = worst
        return best
"""

SHARPEST_GUESS = Exercise(
    name="sharpest_guess",
    title="A guess that cannot win",
    stretch=True,
    task="""
        Write `sharpest_guess(codes, guesses)`. Of all the `guesses`, it returns one with the
        smallest `worst_case(codes, guess)`. In a tie, prefer one that is in `codes`, since it might
        win. Any tie after that is yours to settle.
    """,
    starter="""
        def sharpest_guess(codes, guesses):
            return ...
    """,
    solution=_SHARPEST_GUESS,
    builds_on=(WORST_CASE,),
    hints=(
        "Loop over `guesses`, but measure against `codes`. Keep the best so far, and its measure.",
        "A guess takes over if its worst case is smaller, or if it is equal and `guess in codes`.",
    ),
    cases=sharpest_cases,
    find_fault=_blunter_guess,
    mistakes=(
        Mistake(
            "tie-ignored",
            "Your guess has the smallest worst case, but it cannot win, and another just as sharp "
            "could. In a tie, prefer a guess that is in `codes`.",
            edited(_SHARPEST_GUESS, " or (worst == smallest and guess in codes)", ""),
            lambda case, got: (
                got.value in case.args[1]
                and largest_part(case.args[0], got.value)
                == largest_part(case.args[0], case.expected)
            ),
        ),
        Mistake(
            "only-possible-codes",
            "You choose one of `codes` when another guess is sharper. Try all of `guesses`.",
            edited(_SHARPEST_GUESS, "in guesses:", "in [g for g in guesses if g in codes]:"),
            lambda case, got: got.value in case.args[0] and case.expected not in case.args[0],
        ),
    ),
)

LESSON = Lesson(
    "10",
    "The best question",
    "10-the-best-question.ipynb",
    (PART_SIZES, WORST_CASE, INFORMATION, BETTER_BOT, SHARPEST_GUESS),
)
