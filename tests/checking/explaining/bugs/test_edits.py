"""Repairs whose kind names the cause."""

import pytest

DICTIONARIES = [({"a": 3, "b": 1},), ({"x": 1, "y": 2},), ({"k": 5, "m": 9, "z": 0},)]
TRIPLES = [(a, b, c) for a in (0, 9) for b in (0, 9) for c in (0, 9)]
LISTS = [([4, 6, 5, 8],), ([3, 1, 9, 2],), ([7],), ([2, 1],), ([1, 8, 7, 6, 3],)]
LOWEST = """
def f(a):
    low = 0
    for at in range(1, len(a)):
        if a[at] < a[at - 1]:
            low = at
    return low
"""
CHAIN = """
def f(a, b, c):
    n = 0
    if a > 5:
        n += 1
    elif b > 5:
        n += 1
    elif c > 5:
        n += 1
    return n
"""
BILL = """
class f:
    def __init__(self, prices):
        self.prices = prices
        self.sum = 0
    def total(self):
        for price in self.prices:
            self.sum += price
        return self.sum
"""


@pytest.mark.parametrize(
    ("right", "wrong", "inputs", "cause", "line"),
    [
        *(
            (
                "def f(n): return -(-n // 6)",
                f"def f(n):\n    return {sums}",
                [(n,) for n in (1, 6, 7, 12, 14)],
                "wrong-rounding",
                2,
            )
            for sums in ("n // 6 + 1", "n // 6", "round(n / 6)")
        ),
        (
            "def f(d): return max(d, key=d.get)",
            "def f(d):\n    return max(d)",
            DICTIONARIES,
            "keys-compared",
            2,
        ),
        (
            "def f(n): return round(n / 3, 2)",
            "def f(n):\n    return round(n / 3), 2",
            [(1,), (5,), (8,)],
            "wrong-brackets",
            2,
        ),
        ("def f(a): return a.index(min(a))", LOWEST, LISTS, "wrong-variable", 4),
        ("def f(a, b, c): return (a > 5) + (b > 5) + (c > 5)", CHAIN, TRIPLES, "one-branch", 5),
        (
            "class f:\n def __init__(self, p): self.p = p\n def total(self): return sum(self.p)",
            BILL,
            ["f([2, 3]).total()", "b = f([4, 1])\nb.total()\nb.total()"],
            "not-started-afresh",
            6,
        ),
    ],
)
def test_a_repair_names_its_cause(tried, right, wrong, inputs, cause, line):
    result = tried(right, wrong, inputs)
    assert (result.cause, result.line) == (cause, line)
