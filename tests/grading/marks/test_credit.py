"""Partial credit, and what counts as a constant answer."""

import pytest

from enigma_widgets import Case, Exercise
from enigma_widgets.checking.running.outcome import Outcome, Problem
from enigma_widgets.checking.trial import Trial
from enigma_widgets.exercises.support.course_data import standard_data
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


def credit_of(solution, cases, outcomes, **more):
    words = {"name": "f", "title": "", "task": "", "starter": "", "hints": [], "solution": solution}
    trial = Trial.draw(Exercise(**words, cases=lambda _: cases, **more), standard_data())
    return credit_for(trial, outcomes)


def share(solution, cases, values, **more):
    return credit_of(solution, cases, [*map(Outcome, values)], **more).share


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
    credit = credit_for(Trial.draw(exercise, standard_data()), [*map(Outcome, got)])
    assert (credit.share, credit.constant) == (share, constant)


@pytest.mark.parametrize(
    ("expected", "got", "earned"),
    [
        ((2, 5), [2, 5], 0.75),
        ([(2, 5)], (["2", "5\n"],), 0.75),
        ({"A": True, "B": False}, {"A": 1, "B": None}, 0.75),
        (3, 3.0, 0.75),
        ("1234", 1234, 0.75),
        ("a\n    b", "a\n\tb\n", 0.75),
        ("a\nb", ["a", "b"], 0.75),
        ((2, 5), [5, 2], 0),
        ((2, 5), [2, 5, 0], 0),
        ("0123", 123, 0),
        ("a b", "ab", 0),
        ("A", "a", 0),
        (False, "0", 0),
        (True, 2, 0),
        (1, True, 0),
        (3, 3.5, 0),
    ],
)
def test_right_content_in_the_wrong_form_earns_three_quarters(expected, got, earned):
    assert share(FUNCTION, [Case((), expected)], [got]) == earned


@pytest.mark.parametrize(
    ("outcomes", "earned"),
    [
        ([Outcome(printed="working\nTrue\n"), Outcome(printed="False\n")], 0.75),
        ([Outcome(printed="True\n"), Outcome(printed="True\n")], 0),
        ([Outcome(printed="True\n"), Outcome()], 0),
        ([Outcome(printed="(" * 3000), Outcome(printed="\0")], 0),
        ([Outcome(True), Outcome(problem=Problem("exception"))], 0),
        ([Outcome(1), Outcome(0, changed_arguments=True)], 0),
        ([Outcome(1)], 0),
    ],
)
def test_a_printed_result_is_content_but_an_error_or_silence_is_not(outcomes, earned):
    assert credit_of(FUNCTION, [Case((5,), True), Case((6,), False)], outcomes).share == earned


def test_handing_back_the_argument_is_not_right_content():
    cases = [Case((" a ",), "a"), Case(("b ",), "b")]
    assert share(FUNCTION, cases, [" a ", "b "]) == 0


def test_a_constant_in_the_wrong_form_earns_nothing():
    assert share(FUNCTION, [Case((1,), 7, "a"), Case((2,), 8, "b")], ["7", "7"]) == 0


def test_the_groups_show_both_a_wrong_part_and_a_wrong_form():
    cases = [Case((1,), (1, 2), "a"), Case((2,), (3, 4), "b")]
    credit = credit_of(FUNCTION, cases, [Outcome([1, 2]), Outcome([0, 0])])
    form = ("exact form (a quarter of the mark)", 0, 1)
    assert (credit.share, credit.groups) == (0.375, (("a", 1, 1), ("b", 0, 1), form))


def test_a_group_in_the_wrong_form_never_earns_less_than_a_wrong_one():
    cases = [Case((n,), n + 1, f"group {n}") for n in range(5)]
    assert share(FUNCTION, cases, [1, 2, 3, 4, "5"]) == 0.8
