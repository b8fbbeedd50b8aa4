"""Partial credit, and what counts as a constant answer."""

import pytest

from enigma_widgets import Case, Exercise
from enigma_widgets.checking.checker import Trial
from enigma_widgets.checking.running.outcome import Outcome
from enigma_widgets.engine.bletchley import standard_table
from enigma_widgets.grading.marks.credit import credit_for
from tests.grading.kit import graded

MISSES_THE_ZERO = [
    ("1234", "1243", (4, 2)),
    ("1234", "4564", (1, 1)),
    ("2775", "4476", (1, 1)),
    ("1234", "5116", (1, 0)),
    ("1122", "2211", (4, 0)),
]
FUNCTION = "def f(*_): return 1"


def share(solution, cases, values, **more):
    words = {"name": "f", "title": "", "task": "", "starter": "", "hints": [], "solution": solution}
    trial = Trial.draw(Exercise(**words, cases=lambda _: cases, **more), standard_table())
    return credit_for(trial, [Outcome(value) for value in values]).share


def test_tests_that_catch_seven_scorers_of_eight_earn_seven_eighths(tmp_path):
    results = graded(tmp_path, ["my_tests"], {"a.py": f"my_tests = {MISSES_THE_ZERO}"})
    assert results.marks("a") == [8.75]
    assert "✗ scorer H<" in results.page("a") and "earns nothing" not in results.page("a")


@pytest.mark.parametrize(
    ("solution", "second", "earned"),
    [
        (FUNCTION, Case((2,), 2, "b"), 0),
        (FUNCTION, Case((1,), 2, "b", files={"other.txt": ""}), 0),
        (FUNCTION, Case((1,), 2, "b"), 0.5),
        ("f = 1", Case((2,), 2, "b"), 0.5),
    ],
)
def test_one_result_earns_nothing_only_where_it_was_asked_different_things(
    solution, second, earned
):
    assert share(solution, [Case((1,), 1, "a"), second], [1, 1]) == earned


def test_a_result_that_a_teachers_find_fault_chokes_on_is_just_wrong():
    def find_fault(case, got):
        assert isinstance(got, int)

    cases = [Case((1,), 1, "a"), Case((2,), 2, "b")]
    assert share(FUNCTION, cases, [1, "two"], find_fault=find_fault) == 0.5


@pytest.mark.parametrize(
    ("expected", "got", "share", "constant"),
    [
        ([7], [7], 1, False),
        ([7, 7], [7, 7], 1, False),
        ([7, 8], [7, 7], 0, True),
        ([7, 8], [7, 9], 0.5, False),
        ([7, 8], [7], 0, True),
        ([7, 8], [9, 9], 0, False),
    ],
)
def test_a_constant_loses_partial_credit_but_never_full_marks(expected, got, share, constant):
    exercise = Exercise(
        name="f",
        title="F",
        task="Look it up.",
        starter="def f(n): return ...",
        solution=f"def f(n): return {expected}[n]",
        hints=["Index."],
        cases=lambda _: [Case((n,), value, f"group {n}") for n, value in enumerate(expected)],
    )
    credit = credit_for(Trial.draw(exercise, standard_table()), [*map(Outcome, got)])
    assert (credit.share, credit.constant) == (share, constant)
