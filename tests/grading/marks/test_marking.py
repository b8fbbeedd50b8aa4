"""What the marker asks its workers to do, and makes of their answers. No worker is started."""

from pathlib import Path

import pytest

from enigma_widgets.checking.running.outcome import Outcome, Problem
from enigma_widgets.grading.assignment.settings import Assignment
from enigma_widgets.grading.intake.documents import Document
from enigma_widgets.grading.isolation.runner import Answer, Attempt
from enigma_widgets.grading.marks.marking import Marker
from enigma_widgets.grading.worker.job import Cell

WRONG = Answer("ran", outcomes=(Outcome("wrong"),), line=b"wrong")


class Scripted:
    """A runner that gives these answers, one dictionary of them for each job."""

    def __init__(self):
        self.answers, self.jobs = [], []

    def attempt(self, job):
        self.jobs.append(job)
        return Attempt(self.answers.pop(0))


def document(name, text=""):
    return Document(name, (Cell(name, text),), name.endswith(".ipynb"))


def marking(*names):
    assignment, runner = Assignment(Path(), "", "seed", dict.fromkeys(names, 1)), Scripted()
    marker = Marker(assignment, runner)
    version = assignment.version_for("token") if assignment.is_personal else None
    return marker, marker.questions(version), runner


def right(question):
    outcomes = tuple(Outcome(case.expected) for case in question.trial.cases)
    return Answer("ran", outcomes=outcomes, line=b"right")


def test_a_file_may_import_only_the_students_other_python_files():
    marker, questions, runner = marking("letter_to_index")
    runner.answers = [{"letter_to_index": WRONG}]
    files = [*map(document, ["a.py", "helper (1).py", "b.ipynb", "my notes.py"])]
    marker.mark(files[0], files, questions)
    assert runner.jobs[0].modules == (("helper.py", ""),)


@pytest.mark.parametrize(
    ("helper_is_right", "caller_is_right", "lent"),
    [(True, False, ()), (False, True, ()), (False, False, ("guessToIndex",))],
)
def test_ours_is_lent_only_where_helper_and_caller_both_fail(
    helper_is_right, caller_is_right, lent
):
    marker, (helper, caller), runner = marking("guessToIndex", "checkVerifier")
    first = {
        "guessToIndex": right(helper) if helper_is_right else WRONG,
        "checkVerifier": right(caller) if caller_is_right else WRONG,
    }
    runner.answers = [first, {"checkVerifier": right(caller)}]
    marked = marker.mark(document("a.py", "guessToIndex"), [], [helper, caller])
    assert marked.marks["checkVerifier"].lent == lent
    assert len(runner.jobs) == 1 + len(lent)


def test_a_card_read_by_eye_is_marked_on_the_handouts_table():
    marker, (question,), runner = marking("decoded_codes")
    runner.answers = [{"decoded_codes": WRONG}, {"decoded_codes": right(question)}]
    assert marker.mark(document("a.py"), [], [question]).marks["decoded_codes"].credit.share == 1


def test_feedback_is_on_the_run_with_our_helper_even_if_it_earns_no_more():
    marker, questions, runner = marking("guessToIndex", "checkVerifier")
    again = Answer("ran", outcomes=(Outcome("wrong again"),), line=b"wrong again")
    runner.answers = [{"guessToIndex": WRONG, "checkVerifier": WRONG}, {"checkVerifier": again}]
    marked = marker.mark(document("a.py", "guessToIndex"), [], questions).marks["checkVerifier"]
    assert (marked.answer, marked.lent) == (again, ("guessToIndex",))


def test_a_run_with_our_helper_never_lowers_a_mark():
    marker, questions, runner = marking("letter_to_index", "getVerifierInput")
    mostly = (*right(questions[1]).outcomes[:-1], Outcome("wrong"))
    first = Answer("ran", outcomes=mostly, line=b"mostly")
    runner.answers = [
        {"letter_to_index": WRONG, "getVerifierInput": first},
        {"getVerifierInput": WRONG},
    ]
    marked = marker.mark(document("a.py", "letter_to_index"), [], questions)
    assert len(runner.jobs) == 2
    assert marked.marks["getVerifierInput"].credit.share > 0


def test_a_value_lost_to_a_faulty_helper_is_worked_out_again_with_ours(monkeypatch):
    marker, (question,), runner = marking("decoded_codes")
    failed = Problem("exception", "IndexError", "line 1 of a.py")
    attempts = [
        Attempt({"decoded_codes": Answer("absent")}, problems=[failed]),
        Attempt({"decoded_codes": right(question)}),
    ]
    monkeypatch.setattr(runner, "attempt", lambda job: attempts.pop(0))
    work = document("a.py", "decoded_codes = [guessToIndex(111)]")
    marked = marker.mark(work, [], [question]).marks["decoded_codes"]
    assert (marked.credit.share, marked.lent) == (1, ("guessToIndex",))
