"""Lesson 15: recursion."""

from collections.abc import Callable, Iterator, Sequence
from itertools import permutations, product
from typing import Any

from ..checking.exercise import Case, Exercise, Lesson, Setting, in_any_order
from ..engine.bletchley import CODES
from .mistakes import lesson15 as mistakes

Tree = dict[str, Any]


def _count_cases(setting: Setting) -> Iterator[Case]:
    drawn = (setting.rng.randint(6, 9), setting.rng.randint(4, 7))
    for choices, length in ((5, 0), (5, 1), (5, 3), (2, 4), (10, 5), drawn):
        yield Case((choices, length), choices**length)


_COUNT_CODES = """
    def count_codes(choices, length):
        if length == 0:
            return 1
        return choices * count_codes(choices, length - 1)
"""

COUNT_CODES = Exercise(
    name="count_codes",
    title="How many codes?",
    task="""
        A code has `length` digits, with `choices` choices for each. Write
        `count_codes(choices, length)`, which calls itself. There is just one code of length 0: the
        empty one. Each extra digit multiplies the count by `choices`. `count_codes(5, 3)` gives
        `125`.
    """,
    starter="""
        def count_codes(choices, length):
            return ...
    """,
    solution=_COUNT_CODES,
    hints=(
        "Start with the base case: if `length` is 0, return 1.",
        "For any other length, multiply `choices` by the count for `length - 1`.",
    ),
    recursive=True,
    cases=_count_cases,
    mistakes=mistakes.count_codes(_COUNT_CODES),
)


def _sizes(setting: Setting) -> list[tuple[str, int]]:
    drawn = "".join(setting.rng.sample("0123456789", 4))
    return [("12", 0), ("12", 1), ("12", 2), ("123", 2), ("01", 5), (drawn, 3)]


_EVERY_CODE = """
    def every_code(digits, length):
        if length == 0:
            return [""]
        codes = []
        for digit in digits:
            for rest in every_code(digits, length - 1):
                codes.append(digit + rest)
        return codes
"""

EVERY_CODE = Exercise(
    name="every_code",
    title="Every code of any length",
    task="""
        Write `every_code(digits, length)`, which calls itself. It returns a list of all the strings
        of that length that use only `digits`, in any order. `every_code("12", 2)` gives
        `["11", "12", "21", "22"]`, and `every_code("12", 0)` gives `[""]`.
    """,
    starter="""
        def every_code(digits, length):
            return ...
    """,
    solution=_EVERY_CODE,
    hints=(
        'The base case is length 0. Return `[""]`: a list with one empty string in it.',
        "Trust `every_code(digits, length - 1)` to give all the shorter codes.",
        "Use two loops: for each digit, and for each shorter code, append the two joined by `+`.",
    ),
    recursive=True,
    cases=lambda setting: [
        Case((digits, length), ["".join(each) for each in product(digits, repeat=length)])
        for digits, length in _sizes(setting)
    ],
    find_fault=in_any_order,
    mistakes=mistakes.every_code(_EVERY_CODE),
)


def _tree(codes: Sequence[int], cut_at: Callable[[int], int]) -> Tree:
    """``cut_at`` says how many of so many codes go on the yes side."""
    if len(codes) == 1:
        return {"code": codes[0]}
    cut = cut_at(len(codes))
    yes, no = _tree(codes[:cut], cut_at), _tree(codes[cut:], cut_at)
    return {"below": codes[cut], "yes": yes, "no": no}


def _zigzag(codes: Sequence[int]) -> Tree:
    """Returns a tree in which each question rules out one code, on each side in turn."""
    return _tree(codes, lambda size: 1 if size % 2 else size - 1)


def _depth_cases(setting: Setting) -> Iterator[Case]:
    yield Case(({"code": 241},), 0)
    for yes, no in ((0, 0), (0, 1), (1, 0), (1, 1), (4, 2), (1, 3)):
        codes = sorted(setting.rng.sample(CODES, yes + no + 2))
        sides = {"yes": _zigzag(codes[: yes + 1]), "no": _zigzag(codes[yes + 1 :])}
        tree = {"below": codes[yes + 1], **sides}
        yield Case((tree,), 1 + max(yes, no), shown=repr(tree))


_MOST_QUESTIONS = """
    def most_questions(tree):
        if "code" in tree:
            return 0
        return 1 + max(most_questions(tree["yes"]), most_questions(tree["no"]))
"""

MOST_QUESTIONS = Exercise(
    name="most_questions",
    title="The longest way down",
    task="""
        Write `most_questions(tree)`, which calls itself. It returns the largest number of questions
        on any way from the top to a leaf. A leaf, such as `{"code": 241}`, needs 0. Any other tree
        asks one question, and then goes on to `tree["yes"]` or `tree["no"]`.
    """,
    starter="""
        def most_questions(tree):
            return ...
    """,
    solution=_MOST_QUESTIONS,
    hints=(
        'The base case is a leaf: `if "code" in tree:`.',
        "Call the function on both smaller trees. Take the `max`, and add 1 for this question.",
    ),
    recursive=True,
    cases=_depth_cases,
    mistakes=mistakes.most_questions(_MOST_QUESTIONS),
)


def _build_cases(setting: Setting) -> Iterator[Case]:
    yield Case(([241],), {"code": 241})
    yield Case(([135, 241],), {"below": 241, "yes": {"code": 135}, "no": {"code": 241}})
    for size in (3, 4, 5, 7):
        codes = sorted(setting.rng.sample(CODES, size))
        yield Case((codes,), _tree(codes, lambda size: size // 2))


_BUILD_TREE = """
    def build_tree(codes):
        if len(codes) == 1:
            return {"code": codes[0]}
        middle = len(codes) // 2
        yes = build_tree(codes[:middle])
        no = build_tree(codes[middle:])
        return {"below": codes[middle], "yes": yes, "no": no}
"""

BUILD_TREE = Exercise(
    name="build_tree",
    title="Grow a tree",
    task="""
        `codes` is a sorted list of one code or more. Write `build_tree(codes)`, which calls itself.
        For one code, return a leaf. Otherwise, take `middle = len(codes) // 2`, and return a
        dictionary with three keys:

        - `"below"`: the code at `middle`;
        - `"yes"`: a tree of the codes before `middle`;
        - `"no"`: a tree of the codes from `middle` on.
    """,
    starter="""
        def build_tree(codes):
            return ...
    """,
    solution=_BUILD_TREE,
    hints=(
        'The base case is one code. Return `{"code": codes[0]}`.',
        "The two smaller trees are `build_tree(codes[:middle])` and `build_tree(codes[middle:])`.",
    ),
    recursive=True,
    cases=_build_cases,
    mistakes=mistakes.build_tree(_BUILD_TREE),
)

_WITHOUT_REPEATS = """
    def without_repeats(digits, length):
        if length == 0:
            return [""]
        codes = []
        for digit in digits:
            others = [other for other in digits if other != digit]
            for rest in without_repeats("".join(others), length - 1):
                codes.append(digit + rest)
        return codes
"""

WITHOUT_REPEATS = Exercise(
    name="without_repeats",
    title="Each digit once",
    stretch=True,
    task="""
        Write `without_repeats(digits, length)`, which calls itself. It is like `every_code`, but no
        code may use a digit twice. `without_repeats("12", 2)` gives `["12", "21"]`. Can you do it
        without making any code that you then throw away?
    """,
    starter="""
        def without_repeats(digits, length):
            return ...
    """,
    solution=_WITHOUT_REPEATS,
    hints=(
        "Start from your `every_code`. Once the first digit is chosen, which are left?",
        "Inside the first loop, make a string of the other digits. Give that to the next call.",
    ),
    recursive=True,
    cases=lambda setting: [
        Case((digits, length), ["".join(each) for each in permutations(digits, length)])
        for digits, length in _sizes(setting)
    ],
    find_fault=in_any_order,
    mistakes=mistakes.without_repeats(_WITHOUT_REPEATS),
)

LESSON = Lesson(
    "15",
    "Recursion",
    "15-recursion.ipynb",
    (COUNT_CODES, EVERY_CODE, MOST_QUESTIONS, BUILD_TREE, WITHOUT_REPEATS),
    part="More Python",
    teaches="recursion, the call stack, trees",
    makes="a program that finds your code",
)
