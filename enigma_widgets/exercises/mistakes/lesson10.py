"""The mistakes that beginners make in lesson 10."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import edited, fails_with, prints_instead, returns_inside_loop
from ..support.mastermind import bot_games as games
from ..support.mastermind.splits import largest_part


def part_sizes(solution: str) -> tuple[Mistake, ...]:
    return (
        returns_inside_loop(edited(solution, "    return sizes", "        return sizes")),
        Mistake(
            "count-restarted",
            "Every part has size 1. Set a count only the first time that you see its report, and "
            "add to it after that.",
            edited(solution, "report not in sizes", "True"),
        ),
        Mistake(
            "key-not-there",
            "You look up a count that does not exist yet. The first time that you see a report, "
            "put it in the dictionary.",
            edited(solution, "report not in sizes", "False"),
        ),
        Mistake(
            "first-code-missed",
            "Every count is one too small. The first code that gives a report counts too.",
            edited(solution, "] = 0", "] = -1"),
        ),
        Mistake(
            "codes-for-keys",
            "Your keys are the codes. Each key should be a report, and its value a count.",
            edited(solution, "score(code, guess)", "code"),
            lambda case, got: isinstance(got.value, dict) and set(got.value) == set(case.args[0]),
        ),
    )


def worst_case(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "largest-key",
            "That is the largest report. `max` of a dictionary looks at its keys, so give it "
            "`.values()`.",
            edited(solution, ".values()", ""),
        ),
        Mistake(
            "smallest-part",
            "That is the smallest part, which is the luckiest case. The worst is the largest.",
            edited(solution, "max", "min"),
        ),
        Mistake(
            "parts-counted",
            "That is how many parts there are. Find the size of the largest.",
            edited(solution, "max", "len"),
        ),
    )


def information(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return bits", "        return bits")),
        Mistake(
            "chance-left-out",
            "You add up every part's bits in full, but only one part will come up. Multiply each "
            "by its chance.",
            edited(solution, "chance * ", ""),
        ),
        Mistake(
            "fraction-upside-down",
            "Your result has the wrong sign. Inside `log2`, `len(codes)` goes on top.",
            edited(solution, "len(codes) / size", "chance"),
        ),
        Mistake(
            "reports-for-sizes",
            "A `Score` is a report, not a size. A loop over a dictionary gives its keys, and the "
            "sizes are its `.values()`.",
            edited(solution, ".values()", ""),
            fails_with("'Score'"),
        ),
        Mistake(
            "last-part-only",
            "Only the last part counts. Add each part's share to the total so far.",
            edited(solution, "bits + ", ""),
        ),
        Mistake(
            "fraction-dropped",
            "Your total is always 0. `//` drops the fraction, which turns each chance into 0. "
            "Divide with a single `/`.",
            edited(solution, " / ", " // "),
        ),
    )


def better_bot(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "same-guess",
            "Your bot repeats a guess that it knows to be wrong. Choose among the codes that are "
            "still possible, and measure against those.",
            edited(solution, "candidates(rules, history)", "candidates(rules, [])[:20]"),
            games.repeats_a_guess,
        ),
        Mistake(
            "no-guess-at-the-end",
            "Your bot has no guess to give when one code is left. That code gives 0 bits, so it "
            "may never beat your starting value. Begin with `best = codes[0]`.",
            edited(solution, "best = codes[0]", "best = None"),
            games.stuck_on_the_last_code,
        ),
        Mistake(
            "first-code-always",
            "Your bot always plays the first code that is possible. Check that it measures each "
            "one, that the comparison is right, and that `return` comes after the loop.",
            edited(solution, "    return best", "        return best"),
        ),
        Mistake(
            "largest-worst-case",
            "Your bot picks the guess with the largest worst case, and smaller is better. Compare "
            "with `<`, and start from a measure that any guess can beat, such as `len(codes) + 1`.",
            edited(solution, "information(", "worst_case("),
        ),
        Mistake(
            "empty-guess-measured",
            'You measure `""`, which is not a guess. Begin with a real one: `best = codes[0]`.',
            edited(solution, "most_bits = 0", 'most_bits = information(codes, "")'),
            fails_with("the guess '' has 0"),
        ),
        Mistake(
            "measure-for-guess",
            "You return a number. If that is the best measure, return the guess that earned it, "
            "as a string.",
            edited(solution, "return best", "return most_bits"),
            lambda case, got: all(isinstance(game[0], int | float) for game in got.value.values()),
        ),
    )


def sharpest_guess(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "tie-ignored",
            "Your guess has the smallest worst case, but it cannot win, and another just as good "
            "could. In a tie, prefer a guess that is in `codes`.",
            edited(solution, " or (worst == smallest and guess in codes)", ""),
            lambda case, got: (
                got.value in case.args[1]
                and largest_part(case.args[0], got.value)
                == largest_part(case.args[0], case.expected)
            ),
        ),
        Mistake(
            "only-possible-codes",
            "You choose one of `codes` when another guess is better. Try all of `guesses`.",
            edited(solution, "in guesses:", "in [g for g in guesses if g in codes]:"),
            lambda case, got: got.value in case.args[0] and case.expected not in case.args[0],
        ),
    )
