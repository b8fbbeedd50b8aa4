"""A plan that is wrong or unfinished, which no small edit mends."""

from dataclasses import replace

import pytest

from enigma_widgets import Case, check, hint
from enigma_widgets.checking.last_check import FAILED
from tests.answers import defined

LIFT = """
class f:
    def __init__(self):
        self.floor = 0
    def down(self, floors):
        if floors > self.floor:
            return "no"
        self.floor -= floors
        return "yes"
    def up(self, floors):
        self.floor += floors
"""
RIDES = [f"a = f()\na.up({up})\na.down({down})" for up, down in ((5, 2), (3, 7), (4, 4), (1, 2))]
RIDES += ["a = f()\na.up(5)\na.down(3)\na.down(3)"]
UNGUARDED = """
class f:
    def __init__(self):
        self.at = 0
    def down(self, n):
        self.at -= n
        return "yes"
    def up(self, n):
        self.at += n
"""


def test_a_missing_case_is_marked_between_lines_in_the_students_names(tried):
    result = tried(LIFT, UNGUARDED, RIDES)
    assert (result.cause, result.line, result.is_gap) == ("missing-case", 5, True)
    assert "With `n` as `7` and `self.at` as `3`" in result.about_line
    assert "floor" not in str(result) and ">" not in result.about_line
    assert "if n > self.at:" in FAILED["f"].finding.fixed


POSTAGE = """
def f(grams):
    price = 2
    if grams > 100:
        price = 5
    if grams > 750:
        price = grams // 50
    return price
"""
WEIGHTS = [(20,), (100,), (101,), (750,), (800,), (2000,)]
TWO_PRICES = "def f(g):\n    p = 2\n    if g > 100:\n        p = 5\n    return p"


def test_the_part_of_the_task_with_a_number_that_the_code_lacks_is_quoted(tried):
    task = "It costs 2, or 5 over 100 g. Over 750 g, it is 1 for each 50 g. `f(800)` gives 16."
    result = tried(POSTAGE, TWO_PRICES, WEIGHTS, task)
    assert (
        "has no `750` or `50` among its numbers and texts. The task says: “Over 750 g, it is 1"
        in result.why[0]
    )
    assert "gives 16" not in str(result)


def test_with_no_solution_nothing_is_borrowed(tried):
    tried(POSTAGE, TWO_PRICES, WEIGHTS)
    cases = [Case(args, defined(POSTAGE)["f"](*args)) for args in WEIGHTS]
    handed_out = replace(tried.exercise, solution="def f(g):\n    ...", cases=lambda _: cases)
    result = check(handed_out, defined(TWO_PRICES)["f"])
    assert result.status == "failed" and not FAILED["f"].finding.fixed
    assert "750" not in f"{result}{hint(handed_out)}".replace("f(750)", "")


def test_our_whole_plan_is_no_repair_of_another(tried):
    right = "def f(a):\n    t = 0\n    for n in a:\n        t = t * 10 + n\n    return t"
    wrong = "def f(a):\n    t = 0\n    for n in a:\n        t = len(hex(n * t))\n    return t"
    tried(right, wrong, [([1],), ([2, 5],), ([7, 3, 4],)])
    assert not FAILED["f"].finding.fixed


LISTS = [([],), ([5],), ([2, 2],), ([1, 6, 1],), ([3, 8, 8, 3],), ([9, 7, 4, 2],), ([4, 4, 9],)]
DIFFERENT = "def f(a):\n    return len(set(a))"
CHANGES = "def f(a):\n    return len([i for i in range(len(a)) if i == 0 or a[i] != a[i - 1]])"
CLIMB = "def f(a):\n    return max([y - x for i, x in enumerate(a) for y in a[i:]], default=0)"
SPREAD = "def f(a):\n    return max(a) - min(a) if a else 0"


def test_a_result_that_depends_on_order_is_set_beside_one_that_is_right(tried):
    words = tried(DIFFERENT, CHANGES, LISTS).why[0]
    assert "depends on the order of the items in `a`. It is right with" in words
    assert "right with `a` as `[1, 1, 6]`, and wrong with `[1, 6, 1]`" in words


def test_a_plan_that_ignores_order_is_told_so(tried):
    words = tried(CLIMB, SPREAD, LISTS).why[0]
    assert "the order of the items in `a` did not change your result" in words


def test_an_input_is_not_put_out_of_order_if_every_test_is_in_order(tried):
    in_order = [(sorted(each),) for [each] in LISTS]
    assert "order" not in str(tried("def f(a):\n    return sum(a[::2])", SPREAD, in_order))


def test_work_that_needs_repeating_is_marked_after_the_loop(tried):
    right = "def f(s):\n    while '()' in s:\n        s = s.replace('()', '')\n    return s"
    wrong = "def f(s):\n    t = ''\n    for p in s.split('()'):\n        t += p\n    return t"
    result = tried(right, wrong, [("()",), ("a",), ("(())",), ("a((()))",), ("()()",)])
    assert (result.cause, result.line, result.is_gap) == ("stops-short", 5, True)
    assert "Given its own result, `'()'`, it goes on to `''`" in result.about_line


def test_a_result_that_is_right_so_far_says_what_is_left(tried):
    right = "def f(a, b):\n    return [x for p in zip(a, b) for x in p] + a[len(b):] + b[len(a):]"
    wrong = "def f(a, b):\n    c = []\n    for p in zip(a, b):\n        c += p\n    return c"
    result = tried(right, wrong, [([1], [2]), ([1, 3], [2]), ([4], [5, 6, 7]), ([], [])])
    assert (result.line, result.is_gap) == (5, True)
    assert "`[1, 2]`, which is right as far as it goes. It lacks `[3]`" in str(result)


GROWTH = """
def f(cells, most):
    hours = 0
    while cells < most:
        cells = cells * 3 // 2
        hours += 1
    return hours
"""
STEADY = """
def f(size, goal):
    n = 0
    while size < goal:
        size = sum([size, 20])
        n += 1
    return n
"""


def test_a_variable_is_followed_to_where_it_leaves_ours(tried):
    result = tried(GROWTH, STEADY, [(40, 50), (40, 90), (20, 200), (10, 10)])
    assert result.line == 4
    assert "`size` is `40` and then `60`" in result.about_line
    assert "makes it `80`, where that variable goes on to `90`" in result.about_line


def test_the_first_hint_gives_an_idea_that_the_code_lacks_and_none_of_our_code(tried):
    tried(GROWTH, "def f(a, b):\n    return int(b > a)", [(40, 50), (40, 90), (10, 10)])
    words = str(hint(tried.exercise))
    assert "uses a loop" in words and "//" not in words


def test_a_wrong_helper_is_named_with_a_call_of_its_own(tried):
    main = "\ndef f(words):\n    return [w for w in words if worth(w) > 4]"
    right = "def worth(w):\n    return sum(ord(c) - 96 for c in w)" + main
    wrong = "def worth(w):\n    return len(w.title())" + main
    result = tried(right, wrong, [(["a"],), (["z"],), (["abc", "b"],)], "Write `worth(word)` too.")
    assert (result.cause, result.line) == ("wrong-helper", 2)
    assert "`worth('z')` gives `1`, and should give `26`" in result.about_line


def test_among_many_steps_none_is_blamed_but_the_code_is_numbered(tried):
    wrong = "def f(a):\n    b = a << 3\n    c = b ^ 21\n    d = c | a\n    return d & 29"
    result = tried("def f(a):\n    return a**2", wrong, [(3,), (4,), (9,)])
    assert result.line is None and "  3      c = b ^ 21" in str(result) and "→" not in str(result)
    assert "With `b` as `24`, line 3 makes `c` `13`." in result.about_line


@pytest.mark.parametrize(
    ("wrong", "cause", "words"),
    [
        (
            "for x, y in zip('ab', 'bc'):\n  s = s.replace(x, y)\n return s",
            "replaced-twice",
            "turns `'a'` into `'b'`, and a later pass turns that same `'b'` into `'c'`",
        ),
        (
            "top = 0\n for c in s:\n  if ord(c) > top:\n   w = c * 9\n return w",
            "never-updated",
            "the loop never changes it",
        ),
        (
            "return [i for i in range(len(s)) if i in ['a', 'b']]",
            "text-and-number",
            "each item there is text, so it is never found",
        ),
        ("t = list(s)\n return t.sort() == t", "none-stored", "gets `None` from `t.sort()`"),
        ("return g(s)\ndef g(s):\n return", "unfinished", "Line 4 is not filled in"),
    ],
)
def test_what_the_run_shows_is_named_without_a_repair(tried, wrong, cause, words):
    right = "def f(s):\n    return s.translate({97: 98, 98: 99})"
    result = tried(right, f"def f(s):\n {wrong}", [("ab",), ("b",), ("cab",)])
    assert result.cause == cause and words in str(result)


def test_an_attribute_that_hides_a_method_is_named(tried):
    result = tried(LIFT, UNGUARDED.replace("self.at", "self.up"), RIDES)
    assert (result.cause, result.line) == ("method-hidden", 3)
