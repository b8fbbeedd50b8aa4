from pathlib import Path

import pytest

from enigma_widgets.checking.comparing import difference
from enigma_widgets.checking.file_check import check_file
from enigma_widgets.checking.running.calling import call
from enigma_widgets.checking.running.guard import Budget
from enigma_widgets.checking.running.plain import plain
from enigma_widgets.exercises import EXERCISES
from enigma_widgets.exercises.support.course_data import unseen_data
from tests.answers import defined

pytestmark = pytest.mark.usefixtures("workspace")


def test_a_call_gets_only_what_is_left_of_the_budget_that_it_is_given():
    assert call(lambda: 1).value == 1
    assert call(lambda: 1, budget=Budget(-1)).stopped


def test_a_result_that_is_too_big_to_look_at_is_called_so():
    growing = []
    growing.append(growing)
    assert "far too big" in difference(plain(growing), [1])


def test_an_error_inside_our_helper_is_placed_at_the_students_call_of_it():
    helper = EXERCISES["letter_to_index"]
    answer = defined("def f(helper):\n    return helper(None)")["f"]
    problem = call(answer, [helper.answer_in(helper.solution)]).problem
    assert (str(problem.place), problem.source) == (
        "line 2 of mine.py, in f",
        "return helper(None)",
    )


@pytest.mark.parametrize(
    ("source", "words"),
    [("def f(:", "Python cannot read the file"), ("1 / 0", "A line outside your functions")],
)
def test_a_syntax_error_is_told_from_a_line_that_fails(source, words):
    Path("mine.py").write_text(source)
    assert words in str(check_file("mine.py", [EXERCISES["letter_to_index"]], unseen_data()))
