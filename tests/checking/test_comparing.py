import pytest

from enigma_widgets.checking.comparing import difference, difference_in_members, show
from enigma_widgets.checking.running.plain import same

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
        ("a\n b", "a\nb", "Line 2 of the text is `' b'`, and should be `'b'`."),
        ("a", "a\nb", "Line 2 is missing."),
        ("a\n", "a\nb\n", "Line 2 is missing."),
        ("a\nb\n", "a\n", "The text should end after line 1."),
        ("a", "a\n", "Line 1 needs a `\\n` after it."),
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


def test_a_float_in_place_of_an_int_is_the_member_to_blame():
    assert difference_in_members([1.0, 2], [1, 2]) == "Your list should not have `1.0`."


def test_an_int_may_stand_for_a_float_in_a_dictionary_but_not_the_reverse():
    assert difference({"a": 1, "b": 0}, {"a": 1.0, "b": 2}) == (
        "The item at `['b']` is `0`, and should be `2`."
    )
    assert "should be a whole number" in difference({"a": 1.0}, {"a": 1})


def test_a_value_that_just_fits_on_a_line_is_shown_whole():
    assert show([1] * 30) == repr([1] * 30)
    assert show([1] * 29 + [10]) == "[1, 1, 1, 1, ...]"


@pytest.mark.parametrize(("letters", "items"), [(28, 4), (29, 2)])
def test_a_list_that_is_still_long_when_cut_is_cut_again(letters, items):
    value = ["x" * 28] * 3 + ["x" * (letters + 2), "more"]
    assert show(value).count("'x") == items


@pytest.mark.parametrize(
    ("got", "expected", "words"),
    [
        ("ab", "ac", ""),
        ([1, 2], [1, 3], ""),
        ([1, 123456789012344], [1, 123456789012345], "The item at `[1]` is `123456789012344`"),
        ([1, "3"], [1, 3], "The item at `[1]` is text"),
        ("a\nb", "a\nc", "Line 2 of the text is `'b'`"),
    ],
)
def test_a_difference_is_pointed_out_only_where_it_is_hard_to_see(got, expected, words):
    said = difference(got, expected)
    assert said.startswith(words) if words else said == ""


def test_a_long_list_of_the_wrong_length_names_an_odd_item():
    right = list(range(20))
    assert difference(right[1:], right).endswith("should have 20. Your list lacks `0`.")
    assert difference([True, *right], right).endswith("Your list should not have `True`.")
    assert difference([5, *right], right).endswith("should have 20.")


def test_a_set_is_shown_in_order():
    assert show(set("fedcba")) == "{'a', 'b', 'c', 'd', 'e', 'f'}"
