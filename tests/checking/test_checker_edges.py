from pathlib import Path

import pytest

from enigma_widgets.checking.checker import Trial, check_answer, conclude
from enigma_widgets.checking.exercise import Case, Exercise, Mistake
from enigma_widgets.checking.outcome import Outcome, Problem
from enigma_widgets.engine.bletchley.address_file import standard_table

pytestmark = pytest.mark.usefixtures("workspace")

CRASH = Outcome(problem=Problem("exception", "ValueError: oops"))
STOPPED = Outcome(problem=Problem("endless-loop"))


def halving(*mistakes, **changes):
    exercise = Exercise(
        name="half",
        title="Half",
        task="Halve it.",
        starter="def half(n): return ...",
        solution="def half(n): return n // 2",
        hints=["Divide."],
        cases=lambda _: [Case((n,), n // 2, files={"n.txt": "9"}) for n in (2, 4, 6)],
        mistakes=mistakes,
        **changes,
    )
    return Trial.draw(exercise, standard_table())


def test_no_picture_is_drawn_of_a_call_that_gave_no_value():
    drawn = []
    check_answer(halving(picture=drawn.append), lambda n: n // 0)
    assert drawn == []
    check_answer(halving(picture=drawn.append), lambda n: n)
    assert [failure.outcome.value for failure in drawn] == [2]


def test_a_mistake_is_named_though_the_answer_spoilt_its_file():
    def half(n):
        Path("n.txt").write_text("0")
        return 9

    reads = Mistake(
        "reads",
        "No.",
        "from pathlib import Path\ndef half(n): return int(Path('n.txt').read_text())",
    )
    assert check_answer(halving(reads), half).mistake == "reads"


def test_a_float_is_not_diagnosed_as_a_mistake_that_gives_an_int():
    trial = halving(Mistake("unchanged", "Divide.", "def half(n): return n"))
    assert check_answer(trial, lambda n: n).mistake == "unchanged"
    assert check_answer(trial, float).mistake is None


def test_a_mistake_with_a_symptom_is_named_by_its_symptom_alone():
    unseen = Mistake("unchanged", "Divide.", "def half(n): return n", symptom=lambda *_: False)
    assert check_answer(halving(unseen), lambda n: n).mistake is None


def test_a_run_that_was_stopped_shows_that_call_with_no_tally_and_no_diagnosis():
    trial = halving(Mistake("any", "Guesswork.", "", symptom=lambda *_: True))
    text = str(conclude(trial, [Outcome(1), Outcome(0), STOPPED], abs))
    assert "half(6)" in text
    assert "It passes" not in text and "Guesswork" not in text


def test_with_nothing_to_draw_the_simplest_fault_is_shown():
    trial = halving(Mistake("any", "Guesswork.", "", symptom=lambda *_: True))
    assert "half(2)" in str(conclude(trial, [CRASH, Outcome(0), Outcome(3)], abs))


def test_with_no_helper_to_lend_a_wrong_answer_is_not_run_again():
    given = []
    check_answer(halving(), lambda n: given.append(n) or 0)
    assert given == [2, 4, 6]
