"""The warm-up: just the Python that the course uses."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..checking.exercise import Case, Exercise, Lesson, Setting, differs_from_expected
from .mistakes import warm_up as mistakes
from .support.parts import Parts, part_cases, part_is_right

_IS_EVEN = """
    def is_even(number):
        return number % 2 == 0
"""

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
    mistakes=mistakes.is_even(_IS_EVEN),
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
        "Return your list after the loop: the `return` lines up with the `for`.",
    ),
    cases=lambda setting: [
        Case((numbers,), [n for n in numbers if n < 3], "with a 3" if 3 in numbers else "with no 3")
        for numbers in _digit_lists(setting)
    ],
    mistakes=mistakes.keep_small(_KEEP_SMALL),
)

_SHOUT = """
    def shout(text):
        words = text.split(",")
        return " ".join(words).upper()
"""


_MESSAGE_PARTS: Parts = {
    "capitals": lambda text: [*filter(str.isalpha, text)],
    "spaces": lambda text: text.upper().split(),
}


def _messages(setting: Setting) -> Iterator[Case]:
    vocabulary = ["send", "Tea", "at", "dawn", "hut", "Six", "code", "found"]
    for count in (2, 1, 3, 4, 5):
        words = setting.rng.sample(vocabulary, count)
        case = Case((",".join(words),), " ".join(words).upper(), "whole message")
        yield case
    yield from part_cases(_MESSAGE_PARTS, [case])


def _message_fault(case: Case, got: Any) -> str | None:
    return None if part_is_right(_MESSAGE_PARTS, case, got) else differs_from_expected(case, got)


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
        '`" ".join(words)` joins a list of words, and `.upper()` gives a copy in capitals.',
    ),
    cases=_messages,
    find_fault=_message_fault,
    mistakes=mistakes.shout(_SHOUT),
)


def _repeats(numbers: list[int]) -> str:
    return "with repeats" if len(set(numbers)) < len(numbers) else "with no repeats"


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
    title="Count each number",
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
        "For a number met before, add 1 to `counts[number]`. For a new one, set it to 1.",
    ),
    cases=lambda setting: [
        Case((numbers,), dict(Counter(numbers)), _repeats(numbers))
        for numbers in _digit_lists(setting)
    ],
    mistakes=mistakes.tally(_TALLY),
)

LESSON = Lesson(
    "Warm-up",
    "The Python you need",
    "00-warm-up.ipynb",
    (IS_EVEN, KEEP_SMALL, SHOUT, TALLY),
    optional=True,
    part="First steps in Python",
    teaches="arithmetic, `if`, functions, lists, `for`, `while`, strings, tuples, dictionaries",
)
