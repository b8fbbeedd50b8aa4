"""An exercise as a teacher declares it, with public names only."""

from dataclasses import replace

import pytest

from enigma_widgets import Case, Exercise, check, course_exercise, hint
from enigma_widgets.files.errors import InputError

ROW = Exercise(
    name="row_of",
    title="The row",
    task="Return a guess's row.",
    starter="def row_of(guess):\n    return ...",
    solution="def row_of(guess):\n    return guessToIndex(guess)[0]",
    hints=["Use `guessToIndex`."],
    cases=lambda setting: [Case((241,), setting.table.address(241)[0])],
    builds_on=[course_exercise("guessToIndex")],
)


def test_it_can_build_on_one_of_the_courses(workspace):
    assert check(ROW, ROW.answer_in(ROW.solution)).passed


def test_its_hints_point_to_nothing_that_is_not_there():
    assert "solution" not in str(hint(ROW, 1))
    assert "has no hints" in str(hint(replace(ROW, hints=[])))


@pytest.mark.parametrize(
    ("slip", "complaint"),
    [
        ({"builds_on": ["guessToIndex"]}, "course_exercise"),
        ({"cases": [Case()]}, "takes a function"),
        ({"mistakes": ["off by one"]}, "Mistake values"),
        ({"cases": lambda setting: [Case("abc", 3)]}, r"write \('abc',\)"),
        ({"picture": lambda failure: "<svg/>"}, "draw_ function"),
    ],
)
def test_a_slip_in_the_declaration_is_not_blamed_on_the_student(slip, complaint, workspace):
    with pytest.raises(InputError, match=complaint):
        check(replace(ROW, **slip), lambda guess: -guess)
