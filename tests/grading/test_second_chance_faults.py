"""A second run, on our helpers, is given where it is due and can never lower a mark."""

from enigma_widgets.checking.outcome import Outcome, Problem
from enigma_widgets.grading.session import Answer, Attempt
from tests.grading.test_marking_edges import WRONG, document, marking, right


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
