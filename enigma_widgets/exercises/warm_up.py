"""The warm-up: just the Python that the course uses."""

from collections import Counter
from collections.abc import Iterator

from ..checking.exercise import Case, Exercise, Lesson, Mistake, Setting
from ..checking.explaining.mistakes import (
    edited,
    none_for_false,
    prints_instead,
    returns_inside_loop,
    text_for_bool,
)

_IS_EVEN = """
    def is_even(number):
        return number % 2 == 0
"""
_DIVIDED = "You compare the result of dividing. It is the remainder that matters, and `%` gives it."

IS_EVEN = Exercise(
    name="is_even",
    title="Even or odd",
    task="Finish `is_even(number)`. It returns `True` if the number is even, and `False` if not.",
    starter="""
        def is_even(number):
            return ...
    """,
    solution=_IS_EVEN,
    hints=(
        "An even number leaves no remainder when you divide it by 2.",
        "`number % 2` is that remainder. Compare it with 0, using `==`.",
    ),
    cases=lambda setting: [Case((n,), n % 2 == 0) for n in [*range(1, 30), 0]],
    mistakes=(
        prints_instead(_IS_EVEN),
        none_for_false(
            edited(_IS_EVEN, "return number % 2 == 0", "if number % 2 == 0: return True")
        ),
        text_for_bool(edited(_IS_EVEN, "number % 2 == 0", "str(number % 2 == 0)")),
        Mistake(
            "remainder-returned",
            "You return the remainder itself. Compare it with 0 to get `True` or `False`.",
            edited(_IS_EVEN, " == 0", ""),
        ),
        Mistake("divided", _DIVIDED, edited(_IS_EVEN, "%", "/")),
        Mistake("divided", _DIVIDED, edited(_IS_EVEN, "%", "//")),
        Mistake(
            "backwards",
            "Your answers are the wrong way round. An even number leaves a remainder of 0.",
            edited(_IS_EVEN, "== 0", "== 1"),
        ),
    ),
)


def _digit_lists(setting: Setting) -> list[list[int]]:
    drawn = [setting.rng.choices(range(1, 6), k=size) for size in range(3, 15)]
    return [[4], [1], [1, 2], [2, 4], *drawn, [], [0, 9]]


_KEEP_SMALL = """
    def keep_small(numbers):
        kept = []
        for number in numbers:
            if number < 3:
                kept.append(number)
        return kept
"""

KEEP_SMALL = Exercise(
    name="keep_small",
    title="Keep the small ones",
    task="""
        Write `keep_small(numbers)`. It returns a new list of the numbers that are less than 3, in
        the order in which they came. `keep_small([2, 5, 1, 3])` gives `[2, 1]`.
    """,
    starter="""
        def keep_small(numbers):
            # Start an empty list, loop over the numbers, and then:
            return ...
    """,
    solution=_KEEP_SMALL,
    hints=(
        "Start with an empty list, `kept = []`, and go through `numbers` with a `for` loop.",
        "Inside the loop, use `if` to decide whether to `kept.append(number)`.",
        "Return `kept` after the loop: the `return` lines up with the `for`.",
    ),
    cases=lambda setting: [
        Case((numbers,), [n for n in numbers if n < 3]) for numbers in _digit_lists(setting)
    ],
    mistakes=(
        prints_instead(_KEEP_SMALL),
        returns_inside_loop(edited(_KEEP_SMALL, "    return kept", "        return kept")),
        Mistake(
            "list-restarted",
            "Only the last number counts. Make the empty list once, before the loop.",
            edited(_KEEP_SMALL, "if number < 3:", "kept = []\n        if number < 3:"),
            pattern=lambda cases, outcomes: all(
                got.value == [n for n in case.args[0][-1:] if n < 3]
                for case, got in zip(cases, outcomes, strict=True)
                if case.args[0]
            ),
        ),
        Mistake(
            "whole-list-appended",
            "You append the whole list, `numbers`. Append the one number that the loop is at.",
            edited(_KEEP_SMALL, "append(number)", "append(numbers)"),
        ),
        Mistake(
            "three-included",
            "Your list keeps the 3s too. 'Less than 3' is `< 3`, which leaves 3 out.",
            edited(_KEEP_SMALL, "< 3", "<= 3"),
        ),
    ),
)

_SHOUT = """
    def shout(text):
        words = text.split(",")
        return " ".join(words).upper()
"""


def _messages(setting: Setting) -> Iterator[Case]:
    vocabulary = ["send", "Tea", "at", "dawn", "hut", "Six", "code", "found"]
    for count in (2, 1, 3, 4, 5):
        words = setting.rng.sample(vocabulary, count)
        yield Case((",".join(words),), " ".join(word.upper() for word in words))


SHOUT = Exercise(
    name="shout",
    title="Shout a message",
    task="""
        Write `shout(text)`. The text is some words with commas between them. Return the words in
        capitals, with spaces between them. `shout("send,more,tea")` gives `"SEND MORE TEA"`.
    """,
    starter="""
        def shout(text):
            return ...
    """,
    solution=_SHOUT,
    hints=(
        '`text.split(",")` gives you a list of the words.',
        '`" ".join(words)` puts them together again, and `.upper()` gives a copy in capitals.',
    ),
    cases=_messages,
    mistakes=(
        prints_instead(_SHOUT),
        Mistake(
            "not-capitals",
            "The letters are not in capitals yet. `.upper()` does not change a string: it gives "
            "back a new one, which you need to keep or return.",
            edited(_SHOUT, ".upper()", ""),
        ),
        Mistake(
            "commas-left-in",
            "The commas are still there. Split the text at them, and join the words with spaces.",
            edited(_SHOUT, '" ".join(words)', "text"),
            lambda case, got: got.value.upper() == case.args[0].upper(),
        ),
        Mistake(
            "not-joined",
            'The words are still in a list. `" ".join(words)` makes one string of them.',
            edited(_SHOUT, '" ".join(words).upper()', "words"),
            lambda case, got: [word.upper() for word in got.value] == case.expected.split(),
        ),
        Mistake(
            "no-spaces",
            'The words run together. What stands before `.join` goes between them: use `" "`, '
            "with a space inside the quotes.",
            edited(_SHOUT, '" ".join', '"".join'),
        ),
        Mistake(
            "space-at-the-end",
            'There is a space after the last word. `" ".join(words)` puts spaces only between.',
            edited(_SHOUT, ".upper()", '.upper() + " "'),
        ),
    ),
)

_TALLY = """
    def tally(numbers):
        counts = {}
        for number in numbers:
            if number in counts:
                counts[number] = counts[number] + 1
            else:
                counts[number] = 1
        return counts
"""

TALLY = Exercise(
    name="tally",
    title="Keep a tally",
    stretch=True,
    task="""
        Write `tally(numbers)`. It returns a dictionary from each number in the list to how often
        that number appears. `tally([3, 5, 3])` gives `{3: 2, 5: 1}`.
    """,
    starter="""
        def tally(numbers):
            return ...
    """,
    solution=_TALLY,
    hints=(
        "Start with an empty dictionary, `counts = {}`, and loop over the numbers.",
        "`if number in counts:` tells you whether you have met this number before.",
        "If you have, add 1 to `counts[number]`. If not, set `counts[number]` to 1.",
    ),
    cases=lambda setting: [
        Case((numbers,), dict(Counter(numbers))) for numbers in _digit_lists(setting)
    ],
    mistakes=(
        prints_instead(_TALLY),
        returns_inside_loop(edited(_TALLY, "    return counts", "        return counts")),
        Mistake(
            "starts-at-zero",
            "Every count is one too few. When you first meet a number, you have seen it once.",
            edited(_TALLY, "counts[number] = 1", "counts[number] = 0"),
        ),
        Mistake(
            "never-counts-up",
            "Every count stays at 1. When a number is in the dictionary already, add 1 to its "
            "count, and store the result.",
            edited(_TALLY, "counts[number] + 1", "1"),
        ),
        Mistake(
            "list-for-dictionary",
            "You keep the counts in a list. An empty dictionary has curly brackets: `{}`.",
            edited(_TALLY, "{}", "[]"),
        ),
        Mistake(
            "key-not-there-yet",
            "You read a number's count before it has one. Check `if number in counts:` first.",
            edited(_TALLY, "if number in counts", "if True"),
        ),
    ),
)

LESSON = Lesson(
    "Warm-up",
    "The Python you need",
    "00-warm-up.ipynb",
    (IS_EVEN, KEEP_SMALL, SHOUT, TALLY),
    optional=True,
)
