"""The mistakes that beginners make in the warm-up."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import (
    edited,
    none_for_false,
    prints_instead,
    returns_inside_loop,
    text_for_bool,
)

_DIVIDED = "Do you compare the result of dividing? What matters is the remainder: `%` gives it."


def is_even(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        none_for_false(
            edited(solution, "return number % 2 == 0", "if number % 2 == 0: return True")
        ),
        text_for_bool(edited(solution, "number % 2 == 0", "str(number % 2 == 0)")),
        Mistake(
            "remainder-returned",
            "You return the remainder itself. Compare it with 0 to get `True` or `False`.",
            edited(solution, " == 0", ""),
        ),
        Mistake("divided", _DIVIDED, edited(solution, "%", "/")),
        Mistake("divided", _DIVIDED, edited(solution, "%", "//")),
        Mistake(
            "backwards",
            "Your results are the wrong way round. An even number leaves a remainder of 0.",
            edited(solution, "== 0", "== 1"),
        ),
    )


def keep_small(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return kept", "        return kept")),
        Mistake(
            "list-restarted",
            "Only the last number counts. Is the empty list made just once, before the loop? Is "
            "each small number appended inside the loop?",
            edited(solution, "if number < 3:", "kept = []\n        if number < 3:"),
            pattern=lambda cases, outcomes: all(
                got.value == [n for n in case.args[0][-1:] if n < 3]
                for case, got in zip(cases, outcomes, strict=True)
                if case.args[0]
            ),
        ),
        Mistake(
            "whole-list-appended",
            "You append the whole list, `numbers`. Append the one number that the loop is at.",
            edited(solution, "append(number)", "append(numbers)"),
        ),
        Mistake(
            "three-included",
            "Your list keeps the 3s too. 'Less than 3' is `< 3`, which leaves 3 out.",
            edited(solution, "< 3", "<= 3"),
        ),
    )


def shout(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "not-capitals",
            "The letters are not in capitals yet. `.upper()` does not change a string: it gives "
            "back a new one, which you need to keep or return.",
            edited(solution, ".upper()", ""),
        ),
        Mistake(
            "commas-left-in",
            "The commas are still there. Split the text at them, and join the words with spaces.",
            edited(solution, '" ".join(words)', "text"),
            lambda case, got: got.value.upper() == case.args[0].upper(),
        ),
        Mistake(
            "not-joined",
            'The words are still in a list. `" ".join(words)` makes one string of them.',
            edited(solution, '" ".join(words).upper()', "words"),
            lambda case, got: [word.upper() for word in got.value] == case.expected.split(),
        ),
        Mistake(
            "no-spaces",
            'There are no spaces. What stands before `.join` goes between them: use `" "`, '
            "with a space inside the quotes.",
            edited(solution, '" ".join', '"".join'),
        ),
        Mistake(
            "space-at-the-end",
            'There is a space after the last word. `" ".join(words)` puts spaces only between.',
            edited(solution, ".upper()", '.upper() + " "'),
        ),
    )


def tally(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return counts", "        return counts")),
        Mistake(
            "starts-at-zero",
            "Every count is one too few. When you first meet a number, you have seen it once.",
            edited(solution, "counts[number] = 1", "counts[number] = 0"),
        ),
        Mistake(
            "never-counts-up",
            "Every count stays at 1. When a number is in the dictionary already, add 1 to its "
            "count, and store the result.",
            edited(solution, "counts[number] + 1", "1"),
        ),
        Mistake(
            "list-for-dictionary",
            "You keep the counts in a list. An empty dictionary has curly brackets: `{}`.",
            edited(solution, "{}", "[]"),
        ),
        Mistake(
            "key-not-there-yet",
            "You read a number's count before it has one. Check `if number in counts:` first.",
            edited(solution, "if number in counts", "if True"),
        ),
    )
