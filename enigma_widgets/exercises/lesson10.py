"""Lesson 10: the best question."""

from typing import Any

from ..checking.exercise import Case, Exercise, Lesson
from .mistakes import lesson10 as mistakes
from .support.barred import STRATEGIES, kit
from .support.mastermind import bot_games as games
from .support.mastermind.split_cases import TARGET, bot_cases, bot_fault, sharpest_cases, splits
from .support.mastermind.splits import average_bits, largest_part, parts, parts_picture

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
    title="Measure the parts",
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
    picture=parts_picture,
    mistakes=mistakes.part_sizes(_PART_SIZES),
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
    hints=("The sizes are the dictionary's `.values()`.", "`max` gives the largest of the sizes."),
    cases=lambda setting: [Case(args, largest_part(*args)) for args in splits(setting)],
    picture=parts_picture,
    mistakes=mistakes.worst_case(_WORST_CASE),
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
    picture=parts_picture,
    mistakes=mistakes.information(_INFORMATION),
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
    remark=games.average_remark,
    seconds=30,
    mistakes=mistakes.better_bot(_BETTER_BOT),
)


def _sharpest_guess_fault(case: Case, got: Any) -> str | None:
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
        win. Any tie after that is your choice.
    """,
    starter="""
        def sharpest_guess(codes, guesses):
            return ...
    """,
    solution=_SHARPEST_GUESS,
    builds_on=(WORST_CASE,),
    hints=(
        "Loop over `guesses`, but measure against `codes`. Keep the best so far, and its measure.",
        "A guess is better if its worst case is smaller, or if it is equal and `guess in codes`.",
    ),
    cases=sharpest_cases,
    find_fault=_sharpest_guess_fault,
    mistakes=mistakes.sharpest_guess(_SHARPEST_GUESS),
)

LESSON = Lesson(
    "10",
    "The best question",
    "10-the-best-question.ipynb",
    (PART_SIZES, WORST_CASE, INFORMATION, BETTER_BOT, SHARPEST_GUESS),
    part="Enigma Mastermind",
    teaches="counting with a dictionary, finding the best, `log2`",
    makes="a bot that chooses its best guess",
)
