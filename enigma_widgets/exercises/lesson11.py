"""Lesson 11: faster lookups."""

from collections.abc import Iterator
from typing import Any

from ..checking.exercise import Case, Exercise, Lesson, Setting, differs_from_expected
from ..drawing.algorithms.searches import WatchedCode
from ..engine.bletchley import CODES
from .mistakes import lesson11 as mistakes

_SORTING = ("sorted", "sort", "insort")
_MOST_LOOKS = 10


def _search_case(codes: list[int], target: int, **more: Any) -> Case:
    if target in codes:
        return Case((codes, target), codes.index(target), "a code that is there", **more)
    return Case((codes, target), None, "a code that is missing", **more)


def _linear_cases(setting: Setting) -> Iterator[Case]:
    for target in (135, 241, 512, 444):
        yield _search_case([241, 135, 512], target)
    yield _search_case([], 241)
    for _ in range(4):
        missing, *codes = setting.rng.sample(CODES, 8)
        yield _search_case(codes, setting.rng.choice(codes))
        yield _search_case(codes, missing)


_LINEAR_SEARCH = """
    def linear_search(codes, target):
        for index in range(len(codes)):
            if codes[index] == target:
                return index
        return None
"""

LINEAR_SEARCH = Exercise(
    name="linear_search",
    title="Find the index",
    task="""
        Write `linear_search(codes, target)`. It returns the index of `target` in the list `codes`,
        or `None` if it is not there. `linear_search([241, 135, 512], 135)` gives `1`. Use a loop,
        and not `.index`.
    """,
    starter="""
        def linear_search(codes, target):
            return ...
    """,
    solution=_LINEAR_SEARCH,
    hints=(
        "Loop over `range(len(codes))`, and return the index as soon as its code is the target.",
        "You only know that it is missing when the loop has ended. Return `None` there.",
    ),
    barred=("index",),
    cases=_linear_cases,
    mistakes=mistakes.linear_search(_LINEAR_SEARCH),
)


def _insert_cases(setting: Setting) -> Iterator[Case]:
    inputs = [([135, 512], 241), ([135, 241, 512], 111), ([135, 241], 512), ([], 241)]
    inputs += [([135, 241, 512], 241), ([241], 135)]
    for _ in range(5):
        code, *codes = setting.rng.sample(CODES, 7)
        inputs.append((sorted(codes), code))
    for codes, code in inputs:
        group = "before another code" if codes and code <= codes[-1] else "at the end"
        yield Case((codes, code), sorted([*codes, code]), group)


_INSERT_IN_ORDER = """
    def insert_in_order(codes, code):
        index = 0
        while index < len(codes) and codes[index] < code:
            index += 1
        return codes[:index] + [code] + codes[index:]
"""

INSERT_IN_ORDER = Exercise(
    name="insert_in_order",
    title="Find its place",
    task="""
        `codes` is in order, smallest first. Write `insert_in_order(codes, code)`. It returns a new
        list, with `code` added in the right place. `insert_in_order([135, 512], 241)` gives
        `[135, 241, 512]`. Do not use `sorted` or `.sort`.
    """,
    starter="""
        def insert_in_order(codes, code):
            return ...
    """,
    solution=_INSERT_IN_ORDER,
    hints=(
        "First find the index where it belongs. That is the number of codes smaller than it.",
        "Join three lists: `codes[:index] + [code] + codes[index:]`.",
    ),
    barred=_SORTING,
    cases=_insert_cases,
    mistakes=mistakes.insert_in_order(_INSERT_IN_ORDER),
)


def _sort_cases(setting: Setting) -> Iterator[Case]:
    lists = [[512, 135, 241], [241, 135], [241, 135, 241], []]
    for codes in lists + [setting.rng.sample(CODES, size) for size in (5, 8, 12)]:
        yield Case((codes,), sorted(codes))


_INSERTION_SORT = """
    def insertion_sort(codes):
        in_order = []
        for code in codes:
            in_order = insert_in_order(in_order, code)
        return in_order
"""

INSERTION_SORT = Exercise(
    name="insertion_sort",
    title="Sort them all",
    task="""
        Write `insertion_sort(codes)`. It returns a new list of the codes, smallest first. Start
        with an empty list, and add each code with `insert_in_order`. Do not use `sorted` or
        `.sort`.
    """,
    starter="""
        def insertion_sort(codes):
            return ...
    """,
    solution=_INSERTION_SORT,
    builds_on=(INSERT_IN_ORDER,),
    hints=(
        "An empty list is already in order. Begin with `in_order = []`, and loop over `codes`.",
        "`insert_in_order` returns a new list, so store it in `in_order` each time.",
    ),
    barred=_SORTING,
    cases=_sort_cases,
    mistakes=mistakes.insertion_sort(_INSERTION_SORT),
)


def _with_few_looks(answer: Any, codes: list[int], target: int) -> object:
    """Both sides are watched, so that `int(target)` hides no look."""
    watched, watched_codes = WatchedCode(target), list(map(WatchedCode, codes))
    found = answer(watched_codes, watched)
    looks = len({*watched.looked_at, *(int(code) for code in watched_codes if code.looked_at)})
    return f"{found}, after {looks} looks" if looks > _MOST_LOOKS else found


def _search_fault(case: Case, got: object) -> str | None:
    return "" if str(got).endswith(" looks") else differs_from_expected(case, got)


def _binary_cases(setting: Setting) -> Iterator[Case]:
    for target in (241, 334, 135, 512, 111, 222, 555, 100, 400):
        yield _search_case([111, 135, 241, 334, 512], target)
    yield _search_case([], 241)
    for target in (*setting.rng.sample(CODES[20:-20], 4), 360, CODES[0], CODES[-1]):
        index = CODES.index(target) if target in CODES else None
        yield Case(
            (list(CODES), target),
            index,
            "few looks in a long list",
            shown=f"all 125 codes in order, {target}",
            wanted=f"{index}, after at most {_MOST_LOOKS} looks",
        )


_BINARY_SEARCH = """
    def binary_search(codes, target):
        low = 0
        high = len(codes) - 1
        while low <= high:
            middle = (low + high) // 2
            if codes[middle] == target:
                return middle
            if codes[middle] < target:
                low = middle + 1
            else:
                high = middle - 1
        return None
"""

BINARY_SEARCH = Exercise(
    name="binary_search",
    title="Search by halves",
    task=f"""
        `codes` is in order. Write `binary_search(codes, target)`. It returns the index of `target`,
        or `None` if it is not there. In a list of 125 codes, it may take at most
        {_MOST_LOOKS} looks.
    """,
    starter="""
        def binary_search(codes, target):
            low = 0
            high = len(codes) - 1
            return ...
    """,
    solution=_BINARY_SEARCH,
    hints=(
        "Repeat while `low <= high`. Each time, work out `middle = (low + high) // 2`.",
        "If `codes[middle]` is the target, return `middle`. If it is too small, set "
        "`low = middle + 1`. If it is too big, move `high` in the same way.",
        "If the loop ends, no codes are left to look at. Return `None`.",
    ),
    barred=("bisect", "bisect_left", "bisect_right"),
    cases=_binary_cases,
    driver=_with_few_looks,
    find_fault=_search_fault,
    mistakes=mistakes.binary_search(_BINARY_SEARCH),
)


def _position_cases(setting: Setting) -> Iterator[Case]:
    for codes in ([241, 135], [512], [], setting.rng.sample(CODES, 6)):
        yield Case((codes,), {code: index for index, code in enumerate(codes)})


_INDEX_BY_CODE = """
    def index_by_code(codes):
        indices = {}
        for index, code in enumerate(codes):
            indices[code] = index
        return indices
"""

INDEX_BY_CODE = Exercise(
    name="index_by_code",
    title="Build a dictionary",
    task="""
        Write `index_by_code(codes)`. It returns a dictionary. Each key is a code, and its value is
        that code's index. `index_by_code([241, 135])` gives `{241: 0, 135: 1}`.
    """,
    starter="""
        def index_by_code(codes):
            return ...
    """,
    solution=_INDEX_BY_CODE,
    hints=(
        "Start with an empty dictionary, and loop with `for index, code in enumerate(codes):`.",
        "`indices[code] = index` adds one pair.",
    ),
    cases=_position_cases,
    mistakes=mistakes.index_by_code(_INDEX_BY_CODE),
)


def _merge_cases(setting: Setting) -> Iterator[Case]:
    pairs = [([111, 334], [241, 512]), ([241, 512], [135]), ([], [241]), ([241], [241, 334])]
    for size in (2, 3, 4, 5, 6):
        codes = setting.rng.sample(CODES, 8)
        pairs.append((sorted(codes[:size]), sorted(codes[size:])))
    for left, right in pairs:
        yield Case((left, right), sorted(left + right))


_MERGE_IN_ORDER = """
    def merge_in_order(left, right):
        merged = []
        i = 0
        j = 0
        while i < len(left) and j < len(right):
            if left[i] < right[j]:
                merged.append(left[i])
                i += 1
            else:
                merged.append(right[j])
                j += 1
        return merged + left[i:] + right[j:]
"""

MERGE_IN_ORDER = Exercise(
    name="merge_in_order",
    title="Two piles into one",
    stretch=True,
    task="""
        `left` and `right` are each in order. Write `merge_in_order(left, right)`. It returns one
        new list of all their codes, in order. Keep taking the smaller of the two front codes. Do
        not use `sorted` or `.sort`. A fast way to sort, **merge sort**, is built on this step.
    """,
    starter="""
        def merge_in_order(left, right):
            return ...
    """,
    solution=_MERGE_IN_ORDER,
    hints=(
        "Keep an index for each list. Append the smaller code, and move only that list's index.",
        "Stop when either list is used up. Then add what is left of both.",
    ),
    barred=(*_SORTING, "merge"),
    cases=_merge_cases,
    mistakes=mistakes.merge_in_order(_MERGE_IN_ORDER),
)

LESSON = Lesson(
    "11",
    "Faster lookups",
    "11-faster-lookups.ipynb",
    (LINEAR_SEARCH, INSERT_IN_ORDER, INSERTION_SORT, BINARY_SEARCH, INDEX_BY_CODE, MERGE_IN_ORDER),
    part="More Python",
    teaches="linear and binary search, insertion sort, counting steps",
)
