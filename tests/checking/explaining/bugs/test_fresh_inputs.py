import pytest

from enigma_widgets.checking.explaining.bugs.fresh_inputs import Inputs

LISTS = [[1], [2, 5], [1, 4, 6], [3, 5, 7, 9]]


@pytest.mark.parametrize(
    ("calls", "promise"),
    [
        ([(each,) for each in LISTS], lambda a: a and a == sorted(set(a))),
        ([(each, len(each) - 1) for each in LISTS], lambda a, k: 0 <= k < len(a)),
        ([(each, each[0]) for each in LISTS], lambda a, item: item in a),
        ([("ab", "ba"), ("x", "y"), ("cat", "act")], lambda a, b: len(a) == len(b)),
        ([(111,), (245,), (532,)], lambda code: set(str(code)) <= set("12345")),
    ],
)
def test_made_up_calls_keep_what_every_test_keeps(calls, promise):
    fresh = Inputs(calls).fresh()
    assert len(fresh) > 2 and fresh == Inputs(calls).fresh()
    assert all(promise(*args) and args not in calls for args in fresh)


def test_text_in_a_set_format_is_left_whole():
    assert Inputs([("1,2",), ("10,20,30",), ("4,5,6,7",)]).fresh() == []


def test_an_edit_that_suits_only_the_tested_order_of_calls_is_no_fix(tried):
    start = (
        "class f:\n def __init__(self):\n  self.a = []\n def add(self, x):\n  self.a.append(x)\n"
        " def size(self, x):\n  t = 0\n  for n in self.a:\n   if {}:\n    t += 1\n  return t"
    )
    calls = ["c = f()\nc.add('Al')\nc.add('Alma')\nc.size('Al')", "c = f()\nc.size('Al')"]
    found = tried(start.format("x == n"), start.format("x in n"), calls)
    assert found.line == 9
