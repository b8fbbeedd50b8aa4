from math import log2

import pytest

from enigma_widgets.engine.errors import MoveError
from enigma_widgets.engine.mastermind import (
    ConflictError,
    Rules,
    candidates,
    entropy,
    level,
    partitions,
    report,
)
from enigma_widgets.engine.mastermind.coach import codes_left, contradictions, review


def played(rules, code, *guesses):
    return [(guess, report(rules, code, guess)) for guess in guesses]


def test_a_contradiction_says_which_report_and_what_it_would_have_been():
    history = [("1234", (2, 0)), ("5678", (1, 0))]
    assert contradictions(Rules(), history, "2156") == [(1, "5678", (1, 0), (2, 0))]
    with pytest.raises(MoveError):
        contradictions(Rules(), history, "21")


def test_exactly_the_candidates_contradict_nothing():
    rules = Rules(3, twist=True)
    history = played(rules, "719", "123", "771")
    left = [code for code in rules.codes() if not contradictions(rules, history, code)]
    assert left == candidates(rules, history)
    assert len(left) == codes_left(rules, history)


def test_a_review_tells_luck_from_skill():
    rules = Rules()
    poor, lucky = review(rules, played(rules, "9876", "1111", "9876"))
    assert (poor.before, poor.after, poor.possible, poor.best) == (3024, 1680, False, "1234")
    assert poor.skill < 0.5
    assert (lucky.before, lucky.after, lucky.best, lucky.skill) == (1680, 1, "9876", 1)
    assert lucky.luck == pytest.approx(log2(1680) - lucky.expected_bits)
    assert lucky.luck > 5


def test_luck_averages_nothing_over_all_secrets():
    rules, history = Rules(), [("1234", (2, 1))]
    parts = partitions(rules, history, "1567")
    lucks = [len(parts[r]) * review(rules, [*history, ("1567", r)])[1].luck for r in parts]
    assert sum(lucks) == pytest.approx(0, abs=1e-6)


def test_the_best_is_the_entropy_guess_in_a_small_game():
    history = played(Rules(), "4719", "1234", "1235", "1111")
    assert review(Rules(), history)[1].best == entropy(Rules(), history[:1])


def test_with_one_code_left_only_naming_it_is_skilful():
    rules = Rules(2, "12")
    _, wasted, named = review(rules, played(rules, "21", "12", "11", "21"))
    assert (wasted.best, wasted.skill, named.skill, named.luck) == ("21", 0, 1, 0)


def test_a_review_of_poor_play_in_the_largest_game():
    rules = level("head").rules
    reviews = review(rules, played(rules, "90417", "01111", "22322", "01111"))
    assert [entry.before for entry in reviews] == [100_000, reviews[0].after, reviews[1].after]
    assert all(entry.best_bits > 2 > entry.skill >= 0 for entry in reviews)
    assert reviews[2].expected_bits == 0


def test_impossible_reports_cannot_be_reviewed():
    with pytest.raises(ConflictError):
        review(Rules(), [("1234", (1, 0)), ("1234", (2, 0))])
