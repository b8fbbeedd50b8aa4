"""Lesson 10: the best question."""

from collections.abc import Iterator
from typing import Any

from ..checking import mastermind_games as games
from ..checking.exercise import Case, Exercise, Lesson, Mistake, Setting
from ..checking.mistakes import edited, prints_instead, returns_inside_loop
from ..checking.splits import average_bits, largest_part, parts, right_parts
from ..engine.mastermind import Rules

_PRACTICE = Rules(4, "1234", duplicates=True)
# There, choosing by the worst case or by information averages under 3.6. Luck seldom gets near.
_TARGET = 3.65


def _splits(setting: Setting) -> Iterator[tuple[list[str], str]]:
    yield ["1243", "2134", "5678"], "1234"
    yield ["5678", "1243", "2134", "4321"], "1234"
    yield ["1234"], "1234"
    for size in (6, 12, 25, 60, 100):
        yield setting.rng.sample(_PRACTICE.codes(), size), setting.rng.choice(_PRACTICE.codes())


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
    cases=lambda setting: [Case(args, parts(*args)) for args in _splits(setting)],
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
    cases=lambda setting: [Case(args, largest_part(*args)) for args in _splits(setting)],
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
    cases=lambda setting: [Case(args, average_bits(*args)) for args in _splits(setting)],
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
    ),
)


def _bot_cases(setting: Setting) -> Iterator[Case]:
    wanted = f"every secret found, in {_TARGET} guesses or fewer on average"
    yield games.game_case(_PRACTICE, _PRACTICE.codes(), wanted)
    other = Rules(3, "56789")
    yield games.game_case(other, setting.rng.sample(other.codes(), 4), "every secret found")


def _bot_fault(case: Case, played: Any) -> str | None:
    if fault := games.lost_game(case, played):
        return fault
    mean = games.mean_guesses(played)
    if len(played) == _PRACTICE.size and mean > _TARGET:
        return f"It finds every secret, but takes {mean:.3f} guesses on average."
    return None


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
        history)` lists the codes still possible: measure each as a guess, and return the best. It
        must win whatever the rules (without the Twist), and average at most {_TARGET} guesses on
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
    cases=_bot_cases,
    driver=games.games_of,
    find_fault=_bot_fault,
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
    ),
)


def _sharpest_cases(setting: Setting) -> Iterator[Case]:
    """Some where only a guess that cannot win is best, and some where it merely ties."""
    family = ["1235", "1236", "1237"]
    yield _sharpest_case(family, [*family, "5896"])
    yield _sharpest_case(family[:2], ["5467", "1236", "5678"])
    for tie in (False, True) * 3:
        while True:
            codes = setting.rng.sample(_PRACTICE.codes(), 7)
            guesses = setting.rng.sample(_PRACTICE.codes(), 12)
            guesses[5:5] = [code for code in codes if code not in guesses]
            first = min(guesses, key=lambda guess: largest_part(codes, guess))
            if first not in codes and (_sharpest(codes, guesses)[0] in codes) == tie:
                yield _sharpest_case(codes, guesses)
                break


def _sharpest(codes: list[str], guesses: list[str]) -> list[str]:
    ranks = {guess: (largest_part(codes, guess), guess not in codes) for guess in guesses}
    return [guess for guess, rank in ranks.items() if rank == min(ranks.values())]


def _sharpest_case(codes: list[str], guesses: list[str]) -> Case:
    best = _sharpest(codes, guesses)
    group = "a code that could win" if best[0] in codes else "a guess that cannot win"
    return Case((codes, guesses), best[0], group, wanted=" or ".join(map(repr, best)), context=best)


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
    cases=_sharpest_cases,
    find_fault=lambda case, got: None if got in case.context else "",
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
