"""An answer that lacks a part of its work is told which part."""

from enigma_widgets import Case, Exercise, check, hint
from tests.answers import defined

LISTS = [([4],), ([3, 5, 3],), ([],), ([2, 2, 2, 1],), ([1, 2],)]
TIMER = """
class f:
    def __init__(self):
        self.laps = []
    def add(self, lap):
        self.laps.append(lap)
    def best(self):
        return min(self.laps)
    def undo(self):
        self.laps.pop()
""".strip()
TWO_LAPS = "t = f()\nt.add(40)\nt.add(35)\n"
CALLS = [f"{TWO_LAPS}{last}" for last in ("t.best()", "t.best()\nt.undo()\nt.best()")]


def test_a_method_that_is_still_three_dots_is_marked(tried):
    result = tried(TIMER, TIMER.replace("return min(self.laps)", "..."), CALLS)
    assert (result.cause, result.line) == ("unfinished", 7)


def test_a_method_that_leaves_the_result_alone_is_named(tried):
    wrong = """
    class f:
        def __init__(self):
            self.low, self.count = 99, 0
        def add(self, lap):
            self.low = min(self.low, lap)
        def best(self):
            return self.low
        def undo(self):
            return self.count
    """
    result = tried(TIMER, wrong, CALLS)
    assert result.is_gap and "`self.low`, and the call to `undo` never sets it" in str(result)


def test_a_value_is_followed_back_through_what_a_loop_goes_over(tried):
    total = """
    def total(self):
        t = 0
        for n in self.laps: t += n
        return t"""
    best = "self.laps.sort()\n        return self.laps[0]"
    wrong = TIMER.replace("return min(self.laps)", best) + total
    calls = [*CALLS[:1], f"{TWO_LAPS}t.best()\nt.undo()\nt.total()"]
    result = tried(TIMER + total, wrong, calls)
    assert result.line == 7 and "Line 7 then makes it `[35, 40]`" in str(result)


def test_the_part_of_a_result_that_is_never_worked_out_is_named(tried):
    wrong = "def f(a):\n    odd = 0\n    size = len(a)\n    return size, odd"
    result = tried("def f(a): return len(a), len([n for n in a if n % 2])", wrong, LISTS[1:])
    assert (result.cause, result.line, result.is_gap) == ("never-changed", 4, True)
    assert "`odd` starts as `0` on line 2" in str(result)


def test_work_done_for_only_the_first_item_is_named(tried):
    right = (
        "def f(a):\n    left = 90\n    for n in a:\n        left = left // n + 1\n    return left"
    )
    wrong = "def f(a):\n    if not a:\n        return 90\n    n = a[0]\n    return 90 // n + 1"
    result = tried(right, wrong, LISTS)
    assert (result.cause, result.line) == ("first-item-only", 4)


def test_a_recursion_is_told_of_its_base_case_and_not_of_the_input(tried):
    result = tried("def f(a): return sum(a)", "def f(a):\n    return a[0] + f(a[1:])", LISTS)
    assert result.cause == "no-base-case" and "special case" not in str(result)


def test_a_loop_that_leaves_early_is_not_said_to_go_through_the_rest(tried):
    right = "def f(a): return next((n for at, n in enumerate(a) if n in a[:at]), None)"
    wrong = "def f(a):\n    for n in a:\n        times = a.count(n)\n        if times > 1:\n"
    inputs = [([7, 8, 8, 7],), ([1, 1],), ([1, 2],), ([4, 5, 4, 5],), ([1, 2, 3, 3, 2, 1],)]
    result = tried(right, f"{wrong}            return n", inputs)
    assert "goes through `7`." in str(result)


def test_a_hint_says_that_a_plan_looks_at_neighbours(tried):
    right = """
def f(a):
    for at in range(len(a) - 1):
        if a[at] == a[at + 1]:
            return at
    return -1
"""
    wrong = "def f(a):\n    for n in a:\n        if a.count(n) > 1:\n            return a.index(n)"
    tried(right, f"{wrong}\n    return -1", [([3, 5, 3, 3],), *LISTS])
    assert "together with the one next to it" in str([hint(tried.exercise) for _ in range(2)])


def test_a_recursion_is_followed_to_its_smallest_wrong_call(tried):
    right = "def f(n): return 1 if n == 0 else sum(f(n - k) for k in (1, 2, 5) if k <= n)"
    wrong = "def f(n):\n    if n == 0:\n        return 0\n    return f(n // 9)"
    result = tried(right, wrong, [(2,), (3,), (5,), (6,), (8,)])
    assert result.line == 3 and "`f(0)` gives `0`, and should give `1`" in str(result)


def test_a_line_that_is_never_printed_is_missing_after_the_last_print(workspace):
    wrong = "def f(n):\n    half = n // 2\n    print('Half', half)"
    right = "def f(n):\n    print(f'Half {n // 2}\\nRest {n * n % 7}')"
    cases = [Case((n,), prints=...) for n in (4, 9, 13)]
    exercise = Exercise(name="f", title="", task="", solution=right, cases=lambda _: cases)
    result = check(exercise, defined(wrong)["f"])
    assert (result.line, result.is_gap) == (4, True) and "is still to come" in str(result)


def test_a_fixed_number_of_steps_is_not_said_to_need_a_loop(tried):
    right = "def f(n):\n    t = 0\n    for k in (2, 3, 7):\n        t += n % k\n    return t"
    result = tried(right, "def f(n):\n    return n % 2", [(5,), (8,), (13,), (20,)])
    assert "loop" not in f"{result} {hint(tried.exercise)}"


def test_a_blank_method_is_not_filled_with_a_step_that_passes_by_luck(tried):
    calls = ["t = f()\nt.add(40)\nt.undo()\nt.laps"]
    result = tried(TIMER, TIMER.replace("self.laps.pop()", "..."), calls)
    assert (result.cause, result.line) == ("unfinished", 9)


def test_a_none_is_followed_back_to_the_call_that_had_no_return(tried):
    wrong = (
        "def f(a):\n    if not a:\n        return 0\n    if a[0] > 2:\n        return 1 + f(a[1:])"
    )
    result = tried("def f(a): return sum(n * n % 5 for n in a)", wrong, [([4, 2],), ([6, 1, 3],)])
    assert result.is_gap and "With `a` as `[2]`, `f` gets to no `return`" in str(result)


def test_a_method_that_does_set_the_result_is_not_said_to_leave_it(tried):
    wrong = TIMER.replace("return min(self.laps)", "self.laps = []\n        return self.laps")
    assert "never sets it" not in str(tried(TIMER, wrong, CALLS[:1]))
