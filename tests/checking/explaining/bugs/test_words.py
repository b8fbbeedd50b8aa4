"""The words for a repair claim just what that repair does, and those for a run just what it did."""

from collections import defaultdict

import pytest

from enigma_widgets import Case, Exercise, check, hint
from enigma_widgets.checking.explaining.values import snapshot
from tests.answers import defined

LISTS = [([1, 3],), ([4, 2, 9],), ([5, 8, 6, 7],), ([-2, 6, 0],)]
NUMBERS = [(2,), (5,), (12,), (25,), (31,)]


def told(tried, right, wrong, inputs):
    return str(tried(f"def f(a):\n {right}", f"def f(a):\n {wrong}", inputs))


@pytest.mark.parametrize(
    ("right", "wrong", "inputs", "words"),
    [
        (
            "return 8 if a < 9 else 3",
            "if a < 9:\n  t = 7\n else:\n  t = 3\n return t",
            NUMBERS,
            "Line 3 has `7`",
        ),
        (
            "return 1 + (a < 4) + 2 * (4 <= a < 9)",
            "t = 0\n if a < 4:\n  t = 1\n elif a < 9:\n  t = 2\n  t += 1\n return t",
            NUMBERS,
            "inside the `elif`",
        ),
        (
            "return [sum(a), len(a)]",
            "t = c = 0\n for n in a:\n  m = n\n t += m\n c += 1\n return [t, c]",
            LISTS,
            "The step below it goes with it.",
        ),
        (
            "return sum(a)",
            "if not a:\n  return\n return a[0] + f(a[1:])",
            LISTS,
            "The `return` on line 3 has no value",
        ),
        (
            "return [0 <= n <= 6 for n in a]",
            "if len(a) < a[0] - 90:\n  return []\n return [a[0] * 0 < n and n * 2 < 12 for n in a]",
            LISTS,
            "on line 4 decides",
        ),
        (
            "return sum(a) ** 3",
            "for n in a:\n  continue\n  print(n)\n return len(a)",
            LISTS,
            "always leaves from line 3",
        ),
        (
            "return 1",
            "if a < 2:\n  return 0\n return (1 if a < 4 else 'x' * a) + f(a - 1)",
            [(4,), (5,)],
            "`'xxxx'`",
        ),
    ],
)
def test_what_is_said_fits_the_code(tried, right, wrong, inputs, words):
    assert words in told(tried, right, wrong, inputs)


def test_a_value_that_a_pair_is_made_from_is_not_called_unused(tried):
    wrong = "x, y = 0, 0\n y = a * 2\n for i in range(3):\n  x, y = y, x + y\n return x"
    assert "never put to use" not in told(tried, "return str(a)[::-1]", wrong, NUMBERS)


def test_a_print_is_quoted_with_the_items_that_it_spreads(tried):
    assert "prints `''`" not in told(tried, "print(a[0])", "print(*a)", LISTS)


def test_a_recorded_value_does_not_change_with_the_lists_deep_inside_it():
    inner = []
    kept = snapshot([[("a", inner)], defaultdict(list, b=inner)])
    inner.append(1)
    assert kept == [[("a", [])], {"b": []}]


FLAGS = [(3, True), (3, False), (30, True), (30, False)]
ODD = "return [repr(a)[::2], 7]"  # which no small edit leads to


@pytest.mark.parametrize(
    ("right", "wrong", "inputs", "untrue"),
    [
        (ODD, "b = a * 2\n return {'b': a}", NUMBERS, "in quotes"),
        (ODD, "return ['x' in a, 1]", LISTS, "never found"),
        (ODD, "t = 0\n for n in a:\n  t = t + n\n  t = t + n\n return t", LISTS, "before line"),
        (
            "return a * 1000",
            "t = 0\n while a:\n  a, t = a // 10, t * 10 + a % 10\n return t",
            [(23456,), (12345,)],
            "makes `a`",
        ),
        ("return {}", "return dict.fromkeys(a, 0)", LISTS, "wrong order"),
        ("return '1'", "s = a\n s += '1'\n s += '2'\n return s", [("x",), ("y",)], "`'1'` should"),
        (ODD, "return a < -5000 or f(a - 1)", NUMBERS, "no base case"),
        (ODD, "b = [n for n in a[:0] if n]\n return b[0]", LISTS, "lets none"),
        ("return f'{a:.2f}'", "print(a)\n return 'pounds'", NUMBERS, "prints the right values"),
        (
            ODD,
            "rows = []\n for n in a:\n  r = []\n  rows.append(r)\n  for m in a:\n   r.append(m)\n"
            " return rows",
            LISTS,
            "is lost",
        ),
    ],
)
def test_what_is_not_so_is_not_said(tried, right, wrong, inputs, untrue):
    assert untrue not in told(tried, right, wrong, inputs)


def test_a_flag_that_was_skipped_is_not_taken_for_half_a_comparison(tried):
    right, wrong = (f"def f(a, b): return a > 9 {word} b" for word in ("and", "or"))
    assert tried(right, wrong, FLAGS[::-1]).cause == "or-for-and"


def test_a_method_that_is_called_for_its_effect_has_no_result_to_keep(tried):
    start = "class f:\n n = 0\n def add(self, a):\n  self.n += a\n  return self.n\n"
    right, wrong = (
        f"{start} def twice(self, a):\n  self.add(a)\n  return {end}"
        for end in ("self.add(a)", "0")
    )
    assert "not kept" not in str(tried(right, wrong, ["f().twice(2)", "f().twice(5)"]))


@pytest.mark.parametrize(
    ("right", "wrong", "inputs", "cause", "line"),
    [
        (
            "return [n if n > 4 else -1 for n in a if n <= 4 or n % 2]",
            "b = []\n for n in a:\n  if n > 4:\n   if n % 2:\n    b += [n]\n   else:\n"
            "    b += [-1]\n return b",
            LISTS,
            "else-misplaced",
            8,
        ),
        ("return a.split()", "return a.split(' ')", [("a b",), ("a  b",)], "needless-argument", 2),
        ("return [*range(a + 1)][:0:-1]", "return [*range(a, 0)]", NUMBERS, "missing-argument", 2),
        (
            "return sorted(a, key=int)[-1]",
            "return max(a)",
            [(["9", "10"],), (["3", "25", "7"],)],
            "wrong-type",
            2,
        ),
    ],
)
def test_a_common_slip_is_named_for_what_it_is(tried, right, wrong, inputs, cause, line):
    found = tried(f"def f(a):\n {right}", f"def f(a):\n {wrong}", inputs)
    assert (found.cause, found.line) == (cause, line)


def test_a_negative_number_is_quoted_and_changed_whole(tried):
    assert "has `-1`" in told(tried, "return [a, 1]", "return [a, -1]", NUMBERS)


def test_a_step_on_the_line_of_its_test_is_named_by_its_text(tried):
    wrong = "if a > 12: return 'big'\n return 'small'"
    assert "`return 'big'` is skipped" in told(tried, wrong.replace(">", ">="), wrong, NUMBERS)


def test_a_result_is_not_called_right_for_looking_right_when_cut_short(tried):
    right, wrong = "return [*a, 1]", "a.append(2)\n return a"
    assert "itself is right" not in told(tried, right, wrong, [([*range(100, 140)],)])


def test_a_flag_is_not_said_to_have_repeats(tried):
    right, wrong = "def f(a, b): return a ** 2 % 7 if b else a", "def f(a, b): return a"
    assert "repeats" not in str(tried(right, wrong, [*FLAGS, (5, True), (9, True), (4, False)]))


@pytest.mark.parametrize(("name", "is_warned"), [("total", False), ("t", True)])
def test_a_hint_in_our_names_says_so_to_a_student_with_others(workspace, name, is_warned):
    exercise = Exercise(
        name="f",
        title="",
        task="",
        solution="def f(a): return sum(a)",
        hints=["Begin with `total = 0`."],
        cases=lambda _: [Case(each, ...) for each in LISTS],
    )
    check(exercise, defined(f"def f(a):\n {name} = str(a)\n return {name}")["f"])
    assert ("names may differ" in str([hint(exercise) for _ in range(3)])) is is_warned


@pytest.mark.parametrize(
    ("inputs", "gain"),
    [([(0,), (1,), (4,)], "more tests pass"), ([(4,), (7,)], "comes nearer to the right one")],
)
def test_the_first_of_two_fixes_claims_only_what_it_gains(tried, inputs, gain):
    right = "b = a // 2\n c = a + 100 if a > 2 else 0\n return [b, c]"
    wrong = right.replace("//", "/").replace("100", "101")
    assert gain in told(tried, right, wrong, inputs)
