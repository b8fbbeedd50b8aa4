from functools import cache

import pytest

from enigma_widgets.checking.running.answers import is_stub, with_helpers
from enigma_widgets.checking.running.guard import Budget
from enigma_widgets.checking.running.outcome import Outcome
from tests.answers import defined


def test_a_cached_answer_remembers_nothing_across_a_loan():
    answer = cache(defined("def helper(): return 'theirs'", "def f(): return helper()")["f"])
    assert answer() == "theirs"
    with with_helpers({"helper": lambda: "ours"}, answer):
        assert answer() == "ours"
    assert answer() == "theirs"


@pytest.mark.parametrize(("value", "stub"), [(..., True), (None, True), (0, False), ("", False)])
def test_a_value_is_a_stub_only_while_it_is_dots_or_none(value, stub):
    assert is_stub(value, [], None, Budget(1)) is stub


@pytest.mark.parametrize(("value", "stub"), [(..., True), (None, False)])
def test_with_no_parameters_to_look_at_only_dots_make_a_stub(value, stub):
    assert is_stub(lambda: value, [Outcome()], 0, Budget(1)) is stub


def test_a_function_that_ignores_its_argument_for_a_value_is_no_stub():
    assert not is_stub(lambda n: 0, [], 1, Budget(1))
