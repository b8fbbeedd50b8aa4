"""Code that only looks like a known bug is not said to have it."""

import pytest

from enigma_widgets import hint
from enigma_widgets.checking.explaining.values import with_values
from enigma_widgets.checking.last_check import FAILED

LISTS = [([1, 3],), ([4, 2, 9],), ([5, 8, 6, 7],)]
GRIDS = [([[1, 0, 0], [1, 1, 2]],), ([[3, 4, 5]],), ([[6, 7, 8], [9, 1, 2], [0, 4, 4]],)]
NUMBERS = [(2,), (5,), (25,), (31,)]
TEXTS = [("go go Go!",), (" Ab c",), ("b a b",)]


def function(body):
    return f"def f(a):\n {body}"


@pytest.mark.parametrize(
    ("inputs", "body", "untrue"),
    [
        (GRIDS, "b = [r[:] for r in a] * 2\n for r in b:\n  r.reverse()\n return b", "as it was"),
        (
            GRIDS,
            "b = [r[:] for r in a]\n for i in range(len(b)):\n  r = b[i]\n  r.reverse()\n return b",
            "never put to use",
        ),
        (
            GRIDS,
            "b = [r[:] for r in a]\n for i in range(len(b)):\n  b[i].pop(7)\n return b",
            "lose",
        ),
        (TEXTS, "b = a.split()\n c = []\n c.append(b.pop())\n return c", "never put to use"),
        (TEXTS, "b = ''\n for c in a:\n  b = b + c\n  b = b + 1\n return b", "became text"),
        (TEXTS, "for c in a:\n  if c == '?':\n   n += 1\n return n", "would give it one"),
        (
            TEXTS,
            "d = {}\n for w in a.split():\n  n = d.get(w, 0)\n  d[w] = n + 1\n return d",
            "is lost",
        ),
        (
            LISTS,
            "b = []\n for i in range(1, len(a)):\n  b.append(a[i])\n"
            " for i in range(len(a)):\n  b.append(a[i])\n return b",
            "no line sees it",
        ),
        (LISTS, "t, p = [], ''\n for n in a:\n  t += [n == p]\n  p = n\n return t", "never equal"),
        (LISTS, "b = a\n a = list(a)\n a.pop()\n b.pop()\n return a", "changes `a` itself"),
        (LISTS, "print('It is', a[0])", "prints `("),
        (LISTS, "b = a[:]\n for i in range(len(b)):\n  b.pop(0)\n return b[0]", "lose its place"),
        (LISTS, "try:\n  return int('x')\n except ValueError:\n  pass\n return a", "does nothing"),
        (LISTS, "t = 1\n if a:\n  t = +2\n return [t]", "sign after"),
        (TEXTS, "t = 'Hi {a}'\n return [t.format(a=a)]", "never filled in"),
        (LISTS, "t = 0\n for n in a:\n  t += f(a)\n return t", "no base case"),
        (NUMBERS, "while True:\n  for n in range(a):\n   break", "to a `break`"),
    ],
)
def test_a_shape_that_does_no_such_harm_is_not_said_to(tried, inputs, body, untrue):
    result = tried(function("return [repr(a)[::2], 7]"), function(body), inputs)
    assert result.status == "failed" and untrue not in str(result)


@pytest.mark.parametrize(
    ("inputs", "right", "wrong", "true"),
    [
        (
            NUMBERS,
            "return a % 3",
            "for k in (2, a + 1):\n  n = k\n  while n != 0:\n   n -= 2\n return hex(n)",
            "`n` goes `3`, `1`, `-1`",
        ),
        (
            LISTS[1:],
            "return sum(a)",
            "t = 0\n for i in a:\n  t += a[i]\n return t",
            "sets out to go through `4`, `2` and `9`",
        ),
        (
            LISTS,
            "return sorted(a[: [*a, 2].index(2)])",
            "b = []\n for n in a:\n  if n == 2:\n   break\n  b += [n]\n"
            " else:\n  b.sort()\n  return b",
            "`else` of the `for`",
        ),
    ],
)
def test_what_is_said_is_of_the_call_and_the_pass_that_it_names(tried, inputs, right, wrong, true):
    assert true in str(tried(function(right), function(wrong), inputs))


def test_a_helper_that_differs_only_in_its_last_digit_is_not_blamed(tried):
    right = "def g(c): return c * 9 / 5 + 32\ndef f(a): return g(sorted(a)[len(a) // 2])"
    wrong = "def g(c):\n return c * 1.8 + 32\ndef f(a):\n return sum(g(c) for c in a) / 3"
    inputs = [([37, 13, 21],), ([37, 2, 3, 9],)]
    assert "The trouble starts" not in str(tried(right, wrong, inputs, "Use `g(c)`."))


def test_a_fix_to_two_functions_shows_both(tried):
    right = "def g(n): return n >= 5\ndef f(a): return g(a) + 2 * (a + 3 >= 5)"
    wrong = "def g(n):\n return n > 5\ndef f(a):\n return g(a) + 2 * (a + 3 > 5)"
    tried(right, wrong, [(1,), *NUMBERS])
    fixed = FAILED["f"].finding.fixed
    assert "n >= 5" in fixed and "a + 3 >= 5" in fixed


def test_a_number_in_a_function_that_is_never_called_is_not_said_to_be_absent(tried):
    right = "def bonus(n): return n + 10\ndef f(a): return max(map(bonus, a))"
    wrong = "def bonus(n): return n + 10\ndef f(a): return len(a) ** len(a)"
    told = str(tried(right, wrong, LISTS, "`bonus(n)` adds 10. Use it on the largest."))
    assert "never calls `bonus`" in told and "`10`" not in told


def test_a_recursion_that_is_too_deep_is_not_placed_by_chance(tried):
    result = tried(function("return a"), function("return f(a - 1) * 2 + 'x'"), NUMBERS)
    assert result.error.startswith("RecursionError") and not result.error_at


def test_a_loop_in_a_recursion_is_told_of_in_its_own_call(tried):
    right = "return [s + c for s in f(a - 1) for c in sorted({*'xy'} - {*s})] if a else ['']"
    wrong = "if not a:\n  return ['']\n b = []\n for s in f(a - 1):\n  for c in 'xy':\n"
    wrong += "   if not s.endswith(c):\n    b.append(s + c)\n return b"
    told = str(tried(function(right), function(wrong), [(1,), (2,), (4,)]))
    assert "goes through `'xy'` and `'yx'`" in told


def test_a_helper_is_not_judged_on_a_call_that_the_task_rules_out(tried):
    right = "def g(n): return all(n % d for d in range(2, n))\n"
    right += "def f(a): return sum(n for n in range(2, a) if g(n))"
    wrong = "def g(n):\n return n > 1 and all(n % d for d in range(2, n))\n"
    wrong += "def f(a):\n return len(list(filter(None, [g(n) for n in range(a)]))) ** 3"
    assert "`g(0)`" not in str(tried(right, wrong, NUMBERS, "Use `g(n)`, for 2 or more."))


def test_a_result_that_holds_a_function_is_searched_although_its_address_changes(tried):
    found = tried(function("return f'{a.upper()}!'"), function("return f'{a.upper}!'"), TEXTS)
    assert found.cause == "not-called"


def test_floats_that_differ_are_not_rounded_to_look_alike():
    assert (
        with_values({"a": 0.1 + 0.2, "b": 0.3}) == "`a` as `0.30000000000000004` and `b` as `0.3`"
    )


def test_a_step_is_missing_inside_the_word_that_the_student_wrote(tried):
    right = "class f:\n n = 0\n def add(self, a):\n  self.last = a\n  self.n += 1"
    wrong = "class f:\n def __init__(self):\n  self.n = 0\n def add(self, a):\n  self.last = a"
    found = tried(right, wrong, ["c = f()\nc.add(4)\nc.n", "c = f()\nc.add(4)\nc.add(9)\nc.n"])
    assert "inside the `def` on line 4" in str(found)


def test_a_loop_over_a_list_that_shrinks_is_told_by_its_passes(tried):
    wrong = (
        "b = c = [1, 1, 1, *a]\n for n in b:\n  while c.count(n) > 1:\n   c.remove(n)\n return c"
    )
    told = str(tried(function("return [sum(a) ** 2]"), function(wrong), LISTS[1:]))
    assert "goes through `1`, `4`, `2` and `9`" in told


def test_the_fix_is_shown_whole_and_as_it_was_written(tried):
    padding = "".join(f" x{n} = {n}\n" for n in range(14))
    wrong = f"if a:\n  t = 1\n else:\n  if not a:\n   t = 7\n{padding} return t"
    tried(function("return 1 if a else 8"), function(wrong), [(0,), (3,)])
    shown = [str(hint(tried.exercise)) for _ in range(3)][-1]
    assert "→  6" in shown and "elif" not in shown and "return t" in shown


def test_a_conversion_of_the_items_too_is_not_told_as_one_of_the_whole(tried):
    right, wrong = function("return divmod(a, 10)"), function("return [str(a)[0], str(a)[1]]")
    assert "a tuple of numbers" in str(tried(right, wrong, [(25,), (31,), (78,)]))


def test_a_test_that_leaves_is_not_said_to_need_an_else(tried):
    wrong = "if not a:\n  return 0\n if a < 9:\n  t = 1\n if a > 30:\n  t = 3\n else:\n  t = 2"
    right = function("return a and 1 + (a >= 9) + (a > 30)")
    found = tried(right, function(f"{wrong}\n return t"), [(0,), *NUMBERS])
    assert (found.cause, found.line) == ("both-branches", 6)


def test_lines_are_not_compared_across_calls_that_were_given_other_values(tried):
    body = "m = a % 7\n if a < 3:\n  return m\n b = a // 2\n return m + f({})"
    told = str(tried(function(body.format("b")), function(body.format("a")), NUMBERS))
    assert "`f` is called with `a` as `5`, where a version that passes has `2`" in told
