import pytest

from enigma_widgets.checking.checker import Trial
from enigma_widgets.checking.exercise import Case, Exercise
from enigma_widgets.checking.outcome import Outcome
from enigma_widgets.engine.bletchley.address_file import standard_table
from enigma_widgets.grading.credit import credit_for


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
