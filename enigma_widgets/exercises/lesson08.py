"""Lesson 8: scoring."""

from collections.abc import Iterator, Sequence

from ..checking.exercise import Case, Exercise, Failure, Lesson, Mistake, Setting, in_any_order
from ..checking.explaining.mistakes import (
    edited,
    fails_with,
    list_for_tuple,
    prints_instead,
    returns_inside_loop,
)
from ..checking.running.outcome import Outcome
from ..drawing.mastermind import draw_pairing
from ..drawing.svg import Picture
from ..engine.mastermind import score
from .support import score_patterns
from .support.barred import kit
from .support.bug_hunt import BugHunt, expects_wrongly, never_repeats, wrong_tests
from .support.wrong_scorers import RIGHT, WRONG_SCORERS

# Simplest first. Between them they tell each known mistake from the others, whatever is drawn.
_PAIRS = """
    1234 5678  1234 1567  1234 5167  1234 1243  1234 1234  1234 4321  23678 13245  12345 12354
    1234 1156  1234 5116  1123 1456  1123 4516  1123 4156  1234 4564  4564 1234  1234 1122
    1123 1145  1123 4511  1122 2211  2775 4476  4476 2775  6678 6797  6797 6678  1121 3111
    1213 4411  4411 1213  1112 2221  26667 61234  12345 12244  11211 21122  12131 41111
    1234 1500  1500 1234  1023 3201  0123 1230  0123 4567  1230 0123  0012 0021  01234 01243
"""


def _pairs(setting: Setting) -> Iterator[tuple[str, str]]:
    listed = _PAIRS.split()
    yield from zip(listed[::2], listed[1::2], strict=True)
    for length, variety in [(4, 3), (4, 5), (5, 3), (5, 6)] * 15:
        digits = setting.rng.sample("123456789", variety)
        code, guess = ("".join(setting.rng.choices(digits, k=length)) for _ in range(2))
        yield code, guess


def _group(code: str, guess: str) -> str:
    if "0" in code + guess:
        return "zeros"
    repeats = sum(len(set(side)) < len(side) for side in (code, guess))
    return ("no repeats", "repeats on one side", "repeats on both sides")[repeats]


def _pairing(failure: Failure) -> Picture:
    return draw_pairing(*failure.case.args)


def _four_digits_only(code: str) -> Mistake:
    advice = "Your function is right for 4 digits, but not for 5. Use `len(code)` in place of 4."
    return Mistake("four-digits-only", advice, code, pattern=_fails_just_on_five_digits)


def _fails_just_on_five_digits(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    wrong = [c for c, got in zip(cases, outcomes, strict=True) if got.value != c.expected]
    return {len(case.args[0]) for case in wrong} == {5}


_COUNT_IN_PLACE = """
    def count_in_place(code, guess):
        count = 0
        for i in range(len(code)):
            if code[i] == guess[i]:
                count = count + 1
        return count
"""

COUNT_IN_PLACE = Exercise(
    name="count_in_place",
    title="In place",
    task="""
        `code` and `guess` are strings of 4 or 5 digits, both the same length. Write
        `count_in_place(code, guess)`. It returns the number of positions where they have the same
        digit. `count_in_place("1234", "1243")` gives `2`.
    """,
    starter="""
        def count_in_place(code, guess):
            return ...
    """,
    solution=_COUNT_IN_PLACE,
    hints=(
        "`for i in range(len(code)):` visits every position.",
        "Start a count at 0, and add 1 whenever `code[i] == guess[i]`.",
    ),
    barred=kit("score", "pairing"),
    cases=lambda setting: [Case(p, score(*p).in_place, _group(*p)) for p in _pairs(setting)],
    picture=_pairing,
    mistakes=(
        prints_instead(_COUNT_IN_PLACE),
        returns_inside_loop(edited(_COUNT_IN_PLACE, "    return count", "        return count")),
        _four_digits_only(edited(_COUNT_IN_PLACE, "len(code)", "4")),
        Mistake(
            "anywhere-counts",
            "You count digits that are anywhere in the code. Compare `code[i]` with `guess[i]`.",
            edited(_COUNT_IN_PLACE, "code[i] == guess[i]", "guess[i] in code"),
        ),
        Mistake(
            "digit-for-position",
            "You use a digit as an index. `for i in code:` gives the digits, and `for i in "
            "range(len(code)):` gives their positions.",
            edited(_COUNT_IN_PLACE, "range(len(code))", "code"),
            fails_with("string indices must be integers"),
        ),
        Mistake(
            "every-pair-compared",
            "You compare every digit with every other. One loop is enough: compare `code[i]` with "
            "`guess[i]`.",
            "def count_in_place(code, guess): return sum(c == g for c in code for g in guess)",
        ),
        Mistake(
            "first-position-missed",
            "You skip the first digit. Positions count from 0, as `range(len(code))` does.",
            edited(_COUNT_IN_PLACE, "range(", "range(1, "),
        ),
    ),
)

_AS_LIST = edited(edited(RIGHT, "return (", "return ["), "guess))", "guess)]")

SCORE = Exercise(
    name="score",
    title="Score a guess",
    task="""
        Write `score(code, guess)`, for strings of 4 or 5 digits from 0 to 9. It returns the tuple
        `(present, in_place)`. `present` counts the guess's digits that pair with an equal digit of
        the code, in place or not. No digit pairs twice. `in_place` counts the positions that agree.
        `score("23678", "13245")` gives `(2, 1)`, and so does `score("1234", "1122")`.
    """,
    starter="""
        def score(code, guess):
            return ...
    """,
    solution=RIGHT,
    builds_on=(COUNT_IN_PLACE,),
    hints=(
        "The two numbers are separate jobs, and `count_in_place` does the second. For `present`, "
        "forget about positions.",
        "`unpaired = list(code)` gives you a copy of the code in which to cross digits off.",
        "For each digit of the guess: if it is in `unpaired`, remove it from there and count it.",
    ),
    barred=kit("report", "pairing"),
    cases=lambda setting: [Case(p, tuple(score(*p)), _group(*p)) for p in _pairs(setting)],
    picture=_pairing,
    mistakes=(
        prints_instead(RIGHT),
        list_for_tuple(_AS_LIST, "(2, 1)"),
        Mistake(
            "numbers-swapped",
            "You give `in_place` first. The order is `(present, in_place)`.",
            edited(RIGHT, "guess))", "guess))[::-1]"),
            pattern=score_patterns.swapped,
        ),
        *(wrong.mistake for wrong in WRONG_SCORERS.values()),
        Mistake(
            "in-place-counted-twice",
            "Your `present` counts each digit in place twice. Pairing has found those already, so "
            "do not add them on.",
            edited(RIGHT, "(present, ", "(present + count_in_place(code, guess), "),
            pattern=score_patterns.counted_twice,
        ),
        _four_digits_only(edited(RIGHT, "in guess:", "in guess[:4]:")),
        returns_inside_loop(edited(RIGHT, "    return (", "        return (")),
        Mistake(
            "removed-twice",
            "You remove a digit that is not in the list. Just before `remove`, ask with `in` "
            "about that same list: it shrinks as digits pair up.",
            edited(RIGHT, "in unpaired", "in code"),
            fails_with("list.remove(x)"),
        ),
        Mistake(
            "string-crossed-off",
            "A string cannot be changed, so it has no `remove`. Cross digits off in a list: "
            "`unpaired = list(code)`.",
            edited(RIGHT, "list(code)", "code"),
            fails_with("'str' object has no attribute 'remove'"),
        ),
        Mistake(
            "remove-stored",
            "Your list has turned into `None`. `remove` changes a list and gives nothing back, so "
            "write `unpaired.remove(digit)` with no `=` before it.",
            edited(RIGHT, "unpaired.remove", "unpaired = unpaired.remove"),
            fails_with("argument of type 'NoneType'"),
        ),
        Mistake(
            "helper-not-called",
            "Your tuple holds a function. Call it for its number: `count_in_place(code, guess)`.",
            edited(RIGHT, "count_in_place(code, guess))", "count_in_place)"),
            lambda case, got: "function" in repr(got.value[1]),
        ),
    ),
)

_TWIST = """
    def twist(code, guess):
        present, in_place = score(code, guess)
        return present + in_place
"""

TWIST = Exercise(
    name="twist",
    title="The Twist",
    task="""
        Write `twist(code, guess)`. It returns one number: the sum of the two that `score` gives.
        `twist("23678", "13245")` gives `3`.
    """,
    starter="""
        def twist(code, guess):
            return ...
    """,
    solution=_TWIST,
    builds_on=(SCORE,),
    hints=(
        "Do not count again. Call `score`.",
        "`present, in_place = score(code, guess)` unpacks the tuple.",
    ),
    barred=kit("report"),
    cases=lambda setting: [Case(p, sum(score(*p)), _group(*p)) for p in _pairs(setting)],
    picture=_pairing,
    mistakes=(
        prints_instead(_TWIST),
        Mistake(
            "in-place-left-out",
            "That is `present` alone. In the Twist a digit in place counts twice: once in each "
            "number.",
            edited(_TWIST, " + in_place", ""),
        ),
        Mistake(
            "not-added",
            "You return both numbers. Add them together.",
            edited(_TWIST, " + ", ", "),
        ),
        Mistake(
            "names-from-score",
            "A function's variables stay inside it, so `twist` cannot see those of `score`. Call "
            "it, and unpack the result: `present, in_place = score(code, guess)`.",
            edited(_TWIST, "present, in_place = ", ""),
            fails_with("name 'present' is not defined"),
        ),
        Mistake(
            "tuple-added",
            "`score` gives a tuple, which cannot be added to a number. Unpack it first: "
            "`present, in_place = score(code, guess)`.",
            edited(_TWIST, "return present", "return (present, in_place)"),
            fails_with("can only concatenate tuple"),
        ),
    ),
)


def _slip_cases(setting: Setting) -> Iterator[Case]:
    pairs = list(_pairs(setting))
    for slips in ([(1, 0)], [(0, 0)], [(0, 0), (0, 1)], [(1, 1), (0, 0), (1, 0)]):
        tests = []
        for (code, guess), (up, down) in zip(setting.rng.sample(pairs, 3), slips, strict=False):
            present, in_place = score(code, guess)
            tests.append((code, guess, (present + up, abs(in_place - down))))
        yield Case((tests,), wrong_tests(tests))


_FIND_SLIPS = """
    def find_slips(tests):
        slips = []
        for code, guess, expected in tests:
            if score(code, guess) != expected:
                slips.append((code, guess, expected))
        return slips
"""

FIND_SLIPS = Exercise(
    name="find_slips",
    title="Test the tests",
    task="""
        A test is a tuple `(code, guess, expected)`, such as `("1234", "1243", (4, 2))`. Write
        `find_slips(tests)`. It returns a list of the tests whose `expected` is not what `score`
        gives.
    """,
    starter="""
        def find_slips(tests):
            return ...
    """,
    solution=_FIND_SLIPS,
    builds_on=(SCORE,),
    hints=(
        "`for code, guess, expected in tests:` unpacks each test in turn.",
        "Tuples can be compared whole: `score(code, guess) != expected`. Append the whole test.",
    ),
    cases=_slip_cases,
    find_fault=in_any_order,
    mistakes=(
        returns_inside_loop(edited(_FIND_SLIPS, "    return slips", "        return slips")),
        Mistake(
            "right-ones-kept",
            "You return the tests that agree with `score`. Return those that do not.",
            edited(_FIND_SLIPS, "!=", "=="),
        ),
        Mistake(
            "only-present-compared",
            "You compare only the first number. A slip can be in either.",
            edited(_FIND_SLIPS, "guess) != expected", "guess)[0] != expected[0]"),
        ),
        Mistake(
            "part-of-the-test",
            "Your list holds only part of each test. Append it all: `(code, guess, expected)`.",
            edited(_FIND_SLIPS, "append((code, guess, expected))", "append(expected)"),
            lambda case, got: (
                isinstance(got.value, list) and len(got.value[0]) != len(case.expected[0])
            ),
        ),
        Mistake(
            "three-appended",
            "`append` takes one value. A tuple needs brackets of its own, inside those of the "
            "call: `append((code, guess, expected))`.",
            edited(_FIND_SLIPS, "((code, guess, expected))", "(code, guess, expected)"),
            fails_with("append() takes exactly one argument"),
        ),
    ),
)

_HUNT = BugHunt(SCORE)

MY_TESTS = Exercise(
    name="my_tests",
    title="The bug hunt",
    task="""
        We have planted eight wrong scorers, A to H. Make `my_tests` a list of tests that catches
        them all. A test is a code, a guess and their right score, so you might begin with
        `[("1234", "1243", (4, 2))]`. It catches any scorer that gives a different score. Codes and
        guesses have 4 or 5 digits, from 0 to 9, and may repeat them.
    """,
    starter="my_tests = ...",
    solution="""
        my_tests = [
            ("1234", "1243", (4, 2)),  # digits in place
            ("1234", "4564", (1, 1)),  # a repeat in the guess, in place the second time
            ("2775", "4476", (1, 1)),  # a repeat in the code, in place the second time
            ("1234", "5116", (1, 0)),  # a repeat in the guess, never in place
            ("1122", "2211", (4, 0)),  # repeats on both sides
            ("0123", "1230", (4, 0)),  # a zero at the front
        ]
    """,
    hints=(
        "Start with one test and run the check. It describes a scorer that slipped through.",
        "Most bugs hide in repeated digits. Try a repeat in the guess, in the code, and in both.",
        "Try a repeated digit whose second copy is in place, and a code that starts with 0.",
    ),
    cases=_HUNT.cases,
    cases_called="checks",
    find_fault=_HUNT.find_fault,
    picture=_HUNT.picture,
    remark=lambda cases, outcomes: "You caught all eight scorers.",
    mistakes=(
        Mistake(
            "wrong-expectation",
            "One of your tests is itself wrong. Even a right scorer would fail it.",
            'my_tests = [("1234", "1122", (4, 1))]',
            expects_wrongly,
        ),
        Mistake(
            "no-repeats",
            "None of your tests repeats a digit, and that is where most bugs hide.",
            'my_tests = [("1234", "1243", (4, 2))]',
            never_repeats,
        ),
    ),
)

ONE_TEST = Exercise(
    name="one_test",
    title="Eight at one blow",
    stretch=True,
    task="""
        A single test can catch all eight planted scorers. Find one, and store it in `one_test`, in
        the form `("1234", "1243", (4, 2))`. The score that you expect must be right.
    """,
    starter="one_test = ...",
    solution='one_test = ("0011", "1121", (2, 1))',
    hints=(
        "Run the check on your best test, and change one digit at a time.",
        "Start the code with 0. Put another digit twice in the code, and three times in the guess.",
        "Of the three copies in the guess, the last should be in place and the other two not.",
    ),
    cases=lambda setting: [Case(wanted="one right test that catches all eight scorers")],
    find_fault=_HUNT.one_test_fault,
    picture=_HUNT.picture,
)

LESSON = Lesson(
    "8",
    "Scoring",
    "08-scoring.ipynb",
    (COUNT_IN_PLACE, SCORE, TWIST, FIND_SLIPS, MY_TESTS, ONE_TEST),
)
