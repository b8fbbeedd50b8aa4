"""Declared advice is told as fact only of code that has its bug."""

import pytest

from enigma_widgets import check
from tests.answers import defined

pytestmark = pytest.mark.usefixtures("workspace")

COUNT = "def count_yes_replies(replies):\n n = 0\n for r in replies:\n  if r:\n   {}\n return n"
OFFERED = "See if what follows is true of your code"


def checked(source):
    name = source.removeprefix("def ").partition("(")[0]
    return check(name, defined(source)[name])


def test_another_bug_with_the_same_results_gets_its_own_words_and_cause():
    result = checked(COUNT.format("n += 1\n   return n"))
    assert (result.mistake, result.cause) == ("stuck-at-one", "indented-too-far")
    assert "plus first" not in str(result)


def test_the_same_bug_in_other_names_gets_the_advice():
    result = checked("def is_even(n):\n half = n // 2\n return half == 0")
    assert result.why[0].startswith("Do you compare the result of dividing")


def test_advice_on_unlike_code_that_has_no_fix_is_only_offered():
    assert OFFERED in checked("def is_even(n):\n return n == 0").why[0]


def test_advice_on_a_function_needs_that_function_to_be_called():
    source = "def codes_from_to(low, high):\n return [c for c in CODES if low <= c < high]"
    names = defined("from enigma_widgets.engine.bletchley import CODES", source)
    assert "`range`" not in str(check("codes_from_to", names["codes_from_to"]))


def test_advice_to_write_what_is_already_there_is_left_out():
    source = "def sound_choices(menus):\n return [menus(c) for c in product(*menus)]"
    names = defined("from itertools import product", source)
    assert "star missing" not in str(check("sound_choices", names["sound_choices"]))


def test_code_that_reads_the_cards_is_searched():
    source = "def option_labels(number):\n return [o.label for o in CARDS[2].options]"
    names = defined("from enigma_widgets.engine.bletchley import CARDS", source)
    assert check("option_labels", names["option_labels"]).line == 3
