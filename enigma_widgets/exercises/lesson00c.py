"""Lesson 0c: lists and loops."""

from collections.abc import Iterator
from itertools import groupby, product

from ..checking.exercise import Case, Exercise, Lesson, Setting
from ..engine.bletchley import CODES
from .mistakes import lesson00c as mistakes
from .support.records import guess_lists, reply_lists

_NEWEST_PROPOSAL = """
    def newest_proposal(guesses):
        return guesses[len(guesses) - 1]
"""

NEWEST_PROPOSAL = Exercise(
    name="newest_proposal",
    title="The newest guess",
    task="""
        Return the last item of the list, however long it is. `newest_proposal([241, 335, 152])`
        gives `152`. The list is never empty.
    """,
    starter="""
        def newest_proposal(guesses):
            return ...
    """,
    solution=_NEWEST_PROPOSAL,
    hints=(
        "With 3 items, the last index is 2. With 10 items, it is 9.",
        "So the last index is the list's `len`, minus 1. Put that in square brackets.",
    ),
    cases=lambda setting: [Case((codes,), codes[-1]) for codes in guess_lists(setting)],
    mistakes=mistakes.newest_proposal(_NEWEST_PROPOSAL),
)

_SET_ONE_DIAL = """
    def set_one_dial(index, digit):
        dials = [1, 1, 1]
        dials[index] = digit
        return dials
"""

SET_ONE_DIAL = Exercise(
    name="set_one_dial",
    title="Set one dial",
    task="""
        Three dials all show 1. Change the one at `index` to `digit`, and return the list.
        `set_one_dial(0, 4)` gives `[4, 1, 1]`.
    """,
    starter="""
        def set_one_dial(index, digit):
            # Start with dials = [1, 1, 1], change one item, and then:
            return ...
    """,
    solution=_SET_ONE_DIAL,
    hints=(
        "After `dials = [1, 1, 1]`, the line `dials[0] = 4` would put a 4 in the first place.",
        "Write that line with the two parameters in place of 0 and 4. Then return `dials`.",
    ),
    cases=lambda setting: [
        Case((index, digit), [digit if at == index else 1 for at in range(3)])
        for digit, index in product((4, 5, 3, 2, 1), range(3))
    ],
    mistakes=mistakes.set_one_dial(_SET_ONE_DIAL),
)

_COUNT_YES_REPLIES = """
    def count_yes_replies(replies):
        count = 0
        for reply in replies:
            if reply:
                count += 1
        return count
"""

COUNT_YES_REPLIES = Exercise(
    name="count_yes_replies",
    title="Count the yeses",
    task="""
        A verifier's **reply** is `True` for yes and `False` for no. Count the yeses in a list of
        replies: `count_yes_replies([True, False, True])` gives `2`.
    """,
    starter="""
        def count_yes_replies(replies):
            # Start a count at 0, loop over the replies, and then:
            return ...
    """,
    solution=_COUNT_YES_REPLIES,
    hints=(
        "Follow the shape of `count_large`. After `count = 0` comes `for reply in replies:`.",
        "A reply is `True` or `False` already, so `if reply:` is enough. Under it, add 1.",
        "Return your count after the loop: the `return` lines up with the `for`.",
    ),
    cases=lambda setting: [Case((replies,), sum(replies)) for replies in reply_lists()],
    mistakes=mistakes.count_yes_replies(_COUNT_YES_REPLIES),
)

_CODES_NOT_TRIED = """
    def codes_not_tried(codes, tried):
        left = []
        for code in codes:
            if code not in tried:
                left.append(code)
        return left
"""


def _tried_cases(setting: Setting) -> Iterator[Case]:
    yield Case(([241, 335, 152], [335]), [241, 152])
    for codes in guess_lists(setting):
        tried = setting.rng.sample(codes, len(codes) // 2) + setting.rng.sample(CODES, 1)
        yield Case((codes, tried), [code for code in codes if code not in tried])
    yield Case(([111, 222], []), [111, 222])
    yield Case(([111, 222], [222, 111]), [])


CODES_NOT_TRIED = Exercise(
    name="codes_not_tried",
    title="What is left to try?",
    task="""
        Return a new list of the codes that are not in `tried`, in the same order.
        `codes_not_tried([241, 335, 152], [335])` gives `[241, 152]`.
    """,
    starter="""
        def codes_not_tried(codes, tried):
            # Start an empty list, loop over the codes, and then:
            return ...
    """,
    solution=_CODES_NOT_TRIED,
    hints=(
        "Follow the shape of `even_codes`. Start with `left = []`, and loop over `codes`.",
        "Inside the loop, ask `if code not in tried:`. If so, append the code to `left`.",
        "Return your list after the loop: the `return` lines up with the `for`.",
    ),
    cases=_tried_cases,
    mistakes=mistakes.codes_not_tried(_CODES_NOT_TRIED),
)

_CODES_FROM_TO = """
    from enigma_widgets.engine.bletchley import CODES


    def codes_from_to(low, high):
        found = []
        for number in range(low, high + 1):
            if number in CODES:
                found.append(number)
        return found
"""


def _span_cases(setting: Setting) -> Iterator[Case]:
    drawn = [(low, low + setting.rng.randrange(5, 30)) for low in setting.rng.sample(CODES, 8)]
    spans = [(114, 122), (111, 113), (113, 118), (241, 241), (153, 210), (116, 120), *drawn]
    for low, high in spans:
        group = "ending on a code" if high in CODES else "ending between codes"
        yield Case((low, high), [code for code in CODES if low <= code <= high], group)


CODES_FROM_TO = Exercise(
    name="codes_from_to",
    title="From here to there",
    task="""
        Return a list of the codes from `low` up to and including `high`. A number is a code only
        if it is in `CODES`. `codes_from_to(114, 122)` gives `[114, 115, 121, 122]`.
    """,
    starter="""
        from enigma_widgets.engine.bletchley import CODES


        def codes_from_to(low, high):
            return ...
    """,
    solution=_CODES_FROM_TO,
    hints=(
        "As in the last exercise, you can use an empty list, a loop and an `if`.",
        "`range` stops before its second number, so loop over `range(low, high + 1)`.",
        "Append a number only `if number in CODES:`.",
    ),
    cases=_span_cases,
    mistakes=mistakes.codes_from_to(_CODES_FROM_TO),
)

_LONGEST_YES_RUN = """
    def longest_yes_run(replies):
        longest = 0
        run = 0
        for reply in replies:
            if reply:
                run += 1
            else:
                run = 0
            if run > longest:
                longest = run
        return longest
"""


def _run_case(replies: list[bool]) -> Case:
    runs = [len(list(run)) for reply, run in groupby(replies) if reply]
    group = "several runs" if len(runs) > 1 else "one run or none"
    return Case((replies,), max(runs, default=0), group)


LONGEST_YES_RUN = Exercise(
    name="longest_yes_run",
    title="Yeses in a row",
    stretch=True,
    task="""
        Return the largest number of yeses that come one straight after another.
        `longest_yes_run([True, True, False, True])` gives `2`. With no yeses, return `0`.
    """,
    starter="""
        def longest_yes_run(replies):
            return ...
    """,
    solution=_LONGEST_YES_RUN,
    hints=(
        "Keep two counts: the run that you are in now, and the longest run so far.",
        "A yes adds 1 to the run. A no sets it back to 0.",
        "Each time round the loop, ask `if run > longest:`. If so, you have a new longest.",
    ),
    cases=lambda setting: map(_run_case, reply_lists()),
    mistakes=mistakes.longest_yes_run(_LONGEST_YES_RUN),
)

LESSON = Lesson(
    "0c",
    "Lists and loops",
    "00c-lists-and-loops.ipynb",
    (
        NEWEST_PROPOSAL,
        SET_ONE_DIAL,
        COUNT_YES_REPLIES,
        CODES_NOT_TRIED,
        CODES_FROM_TO,
        LONGEST_YES_RUN,
    ),
    optional=True,
    part="First steps in Python",
    teaches="lists, `for`, `range`",
)
