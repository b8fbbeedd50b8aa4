"""The words for a repair claim just what that repair does, and those for a run just what it did."""

from collections import defaultdict

import pytest

from enigma_widgets.checking.explaining.values import snapshot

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
