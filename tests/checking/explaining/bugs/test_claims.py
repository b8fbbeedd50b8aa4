"""Nothing is claimed beyond what a run, or a whole fix, has shown."""

import pytest

from enigma_widgets import Case, Exercise, check
from enigma_widgets.checking.explaining import clues
from enigma_widgets.checking.explaining.bugs.finder import search
from enigma_widgets.checking.last_check import FAILED
from tests.answers import defined


@pytest.fixture
def tried(workspace, monkeypatch):
    monkeypatch.setattr(clues, "find_bug", search)

    def check_body(right, wrong, inputs):
        solution = f"def f(a):\n {right}"
        cases = [Case((each,), defined(solution)["f"](each)) for each in inputs]
        exercise = Exercise(name="f", title="", task="", solution=solution, cases=lambda _: cases)
        return check(exercise, defined(f"def f(a):\n {wrong}")["f"])

    return check_body


NUMBERS = [[3, 1], [2, 9, 4], [8, 5, 6, 7], [1, 2, 3, 4, 9]]
PAIRS = [[(1, 2), (3, 4)], [(1, 2), (1, 5)], [(2, 2), (3, 1), (2, 7)]]
GROUPS = "return {k: [v for j, v in a if j == k] for k, _ in a}"


def test_an_entry_that_is_stored_over_is_shown(tried):
    result = tried(GROUPS, "d = {}\n for k, v in a:\n  d[k] = [v]\n return d", PAIRS)
    assert (result.cause, result.line) == ("item-replaced", 4)


def test_a_written_list_is_not_blamed_for_a_later_line(tried):
    result = tried("return [a, 0]", "b = [0, 0]\n b.insert(0, a)\n return b", [1, 2, 3])
    assert result.line != 2


def test_the_first_item_for_the_last_is_not_out_by_one(tried):
    assert tried("return a[-1]", "return a[0]", NUMBERS).cause == "wrong-value"


def test_a_range_that_is_too_long_is_out_by_one(tried):
    wrong = "return [a[i + 1] for i in range(len(a))]"
    assert tried("return a[1:]", wrong, NUMBERS).cause == "off-by-one"


def test_a_loop_that_outlasts_its_list_is_marked(tried):
    wrong = "b = a[:]\n t = 0\n while t * t >= 0:\n  t += max(b) * 7\n  b.pop()\n return hex(t)"
    assert tried("return sum(a)", wrong, NUMBERS).line == 4


def test_a_loop_that_looks_at_the_whole_list_is_shown(tried):
    wrong = "t = 0\n for n in a:\n  if a == 99:\n   t = t * 7\n return hex(t * t)"
    result = tried("return sum(a)", wrong, NUMBERS)
    assert (result.cause, result.line) == ("never-used", 4)


def test_a_list_shared_by_a_class_with_no_init_is_named(tried):
    right = "class Bag:\n def __init__(self):\n  self.all = []\n def put(self, x):\n"
    right += "  self.all.append(x)"
    tests = "a, b = Bag(), Bag()\na.put(1)\nassert b.all == []"
    exercise = Exercise(name="Bag", title="", task="", solution=right, tests=tests)
    wrong = right.replace("def __init__(self):\n  self.", "")
    result = check(exercise, defined(wrong)["Bag"])
    assert (result.cause, result.line) == ("started-outside", 2)


def test_one_list_that_is_stored_on_every_pass_is_shown(tried):
    wrong = "d = {}\n g = []\n for k, v in a:\n  g.append(v)\n  d[k] = g\n return d"
    result = tried(GROUPS, wrong, PAIRS)
    assert (result.cause, result.line) == ("same-list-twice", 6)


def test_a_sort_by_the_wrong_part_is_marked(tried):
    right, wrong = "return sorted(a, key=lambda p: p[1])", "b = a[:]\n b.sort()\n return b"
    assert tried(right, wrong, [[(1, 9), (2, 3), (3, 5)], [(4, 2), (1, 7), (9, 3)]]).line == 3


def test_an_edit_that_only_helps_by_luck_is_not_advised(tried):
    wrong = "for i in range(len(a)):\n  if a[i] == a[-1 - i]:\n   return True\n return False"
    result = tried("return a == a[::-1]", wrong, ["noon", "cat", "dog", "abca", "ab", "a"])
    assert result.cause not in ("wrong-type", "not-indented")


def test_a_loop_that_never_ran_has_no_last_group(tried):
    wrong = "for n in a:\n  if not a:\n   return 0\n return n"
    assert tried("return a[-1] if a else 0", wrong, [[], *NUMBERS]).cause != "last-group"


def test_a_bare_return_is_among_the_reasons_for_none(tried):
    wrong = "a.copy().clear()\n return"
    assert "no `return` with a value" in str(tried("return sorted(a)[1] * 7", wrong, NUMBERS))


def test_a_length_is_not_called_a_variable(tried):
    wrong = "for n in a:\n  pass\n return sum(a) / n"
    assert "another variable" not in str(tried("return sum(a) / len(a)", wrong, NUMBERS))


def test_a_flag_is_not_offered_in_place_of_a_number(tried):
    wrong = "up = True\n for i in range(1, len(a)):\n  up = a[i] > a[i - 1]\n return up"
    inputs = [[1, 2, 3], [5, 1, 4], [2, 1], [9, 2, 7]]
    assert tried("return a == sorted(a)", wrong, inputs).cause != "fixed-value"


def test_an_item_that_is_expected_once_is_not_said_not_to_belong(tried):
    wrong = "b = []\n for n in a:\n  for m in 'xyz':\n   if m != n:\n    b.append(n)\n return b"
    result = tried("return [n for n in a if n not in 'xyz']", wrong, ["abx", "cyd", "zef"])
    assert result.cause == "wrong-item"
    assert "should come next" in str(result)


def test_with_two_bugs_only_the_marked_line_is_spoken_of(tried):
    wrong = "m = sum(a) // len(a)\n return [n for n in a if n >= m], m"
    right = "m = sum(a) / len(a)\n return [n for n in a if n > m], m"
    result = tried(right, wrong, [[1, 2, 3], [4, 4], [1, 2], [2, 4, 6]])
    assert "Fix this first" in str(result)
    assert f"line {5 - result.line}" not in str(result)


def test_plain_arithmetic_gets_no_hint_about_slices(tried):
    assert tried("return (a - 1) * 3", "return a * 3", [2, 5, 9]).cause == "off-by-one"
    assert "slice" not in FAILED["f"].finding.hint


def test_a_guard_that_no_test_needs_is_not_blamed(tried):
    wrong = "if len(a) > 99:\n  return False\n return hex(len(a))"
    assert tried("return sum(a)", wrong, NUMBERS).cause != "never-reached"


def test_a_conversion_that_is_not_kept_is_named(tried):
    wrong = "b = a.split()\n for n in b:\n  n = int(n)\n return b"
    result = tried("return [int(n) for n in a.split()]", wrong, ["1 2", "30 4 5"])
    assert (result.cause, result.line) == ("loop-variable-assigned", 4)


@pytest.mark.parametrize("word", ["_init_", "__init", "init"])
def test_a_misspelt_init_is_named(tried, word):
    right = "class Bag:\n def __init__(self):\n  self.all = []\n def size(self):\n"
    right += "  return len(self.all)"
    tests = "assert Bag().size() == 0"
    exercise = Exercise(name="Bag", title="", task="", solution=right, tests=tests)
    result = check(exercise, defined(right.replace("__init__", word))["Bag"])
    assert (result.cause, result.line) == ("misspelt-init", 2)
