import pytest

from enigma_widgets.checking.comparing import difference, difference_in_members, show
from enigma_widgets.checking.plain import same

LONG = list(range(20))


@pytest.mark.parametrize(
    ("got", "expected", "sentence"),
    [
        ((2, 5), (2, 5), None),
        (0.1 + 0.2, 0.3, None),
        (3, 3.0, None),
        (3, 4, ""),
        (1, True, "Your result is a whole number (an int), and should be a bool (True or False)."),
        ([2, 5], (2, 5), "Your result is a list, and should be a tuple."),
        ([1], [1, 2], "Your result has 1 item, and should have 2."),
        ([LONG[::-1]], [LONG], "The item at `[0][0]` is `19`, and should be `0`."),
        ({1: 2}, {1: 2, 3: 4}, "Your result lacks the key `3`."),
        ({1: 2, 3: 4}, {1: 2}, "Your result should not have the key `3`."),
        ({"a": 1}, {"a": 2}, "The item at `['a']` is `1`, and should be `2`."),
        ("a\n b", "a\nb", "Line 2 is `' b'`, and should be `'b'`."),
        ("a", "a\nb", "Line 2 is missing."),
    ],
)
def test_a_difference_is_put_into_words(got, expected, sentence):
    assert difference(got, expected) == sentence
    assert same(got, expected) is (sentence is None)


def test_lists_in_any_order_are_compared_by_their_members():
    assert difference_in_members([1, 9], [1, 2]) == "Your list should not have `9`."
    assert difference_in_members([2], [1, 2]) == "Your list lacks `1`."
    assert difference_in_members([2, 1, 1], [1, 2]) == "Your list has 3 items, and should have 2."


def test_long_values_are_cut_short():
    assert show(list(range(1000))) == "[0, 1, 2, 3, ...]"
    assert len(show("x" * 1000)) <= 90
    assert show("a\n" * 1000).count("\n") == 9
