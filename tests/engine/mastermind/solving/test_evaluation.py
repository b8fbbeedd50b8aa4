from collections import Counter

import pytest

from enigma_widgets.engine.mastermind import (
    Game,
    Rules,
    StrategyError,
    candidates,
    evaluate,
    first_consistent,
)
from enigma_widgets.engine.mastermind.solving import evaluation
from enigma_widgets.engine.mastermind.solving.evaluation import MAX_IDLE_GUESSES
from enigma_widgets.files.errors import InputError

SMALL = Rules(3, "01234", duplicates=True, twist=True)


def last_possible(rules, history):
    return candidates(rules, history)[-1]


def guesses_taken(strategy, code):
    game = Game(SMALL, code=code, limit=100)
    while not game.over:
        game.guess(strategy(SMALL, game.history))
    return len(game.history)


def test_walking_the_tree_equals_playing_every_game():
    taken = {code: guesses_taken(last_possible, code) for code in SMALL.codes()}
    result = evaluate(last_possible, SMALL)
    assert result.counts == Counter(taken.values())
    assert (result.total, result.worst) == (sum(taken.values()), max(taken.values()))
    assert (result.mean, result.hardest) == (result.total / 125, max(taken, key=taken.get))


@pytest.mark.parametrize("rules", [Rules(1, "123"), SMALL, Rules()], ids=str)
def test_progress_rises_to_the_total_in_at_most_a_hundred_steps(rules):
    calls = []
    evaluate(first_consistent, rules, progress=lambda *call: calls.append(call))
    assert calls == sorted(set(calls))
    assert (len(calls), calls[-1]) == (min(100, rules.size), (rules.size, rules.size))


def test_a_fixed_plan_may_waste_guesses_and_repeat_digits():
    def digit_by_digit(rules, history):
        if len(history) < len(rules.digits):
            return rules.digits[len(history)] * rules.length
        return first_consistent(rules, history)

    assert min(evaluate(digit_by_digit, Rules(2)).counts) == 10


def test_a_strategy_may_spoil_the_list_it_is_given():
    def careless(rules, history):
        guess = first_consistent(rules, history)
        history.clear()
        return guess

    assert evaluate(careless, SMALL) == evaluate(first_consistent, SMALL)


@pytest.mark.parametrize(
    ("strategy", "message"),
    [
        (lambda rules, history: "1234", "no progress when the secret is 5678"),
        (lambda rules, history: ["1234", "5678"][len(history) % 2], "no progress"),
        (lambda rules, history: None, "first guess.*return missing"),
        (lambda rules, history: 1234, "in quotes"),
        (lambda rules, history: "12" if history else "1234", r"after 1234 → \(0, 0\).*4 digits"),
    ],
)
def test_a_strategy_that_cannot_finish_is_stopped(strategy, message):
    with pytest.raises(StrategyError, match=message):
        evaluate(strategy, Rules())


def test_a_strategy_keeps_its_own_error_and_learns_when_it_arose():
    with pytest.raises(IndexError) as caught:
        evaluate(lambda rules, history: history[-1], Rules())
    assert "history is empty" in caught.value.__notes__[0]


def test_the_strategy_must_be_a_function():
    with pytest.raises(InputError, match="without brackets"):
        evaluate("1234", Rules())


RULES = Rules(2, "123")


def test_idle_guesses_are_counted_from_the_last_useful_one():
    with pytest.raises(StrategyError, match="ruled nothing out") as error:
        evaluate(lambda rules, history: "33", RULES)
    assert len(error.value.history) == 1 + MAX_IDLE_GUESSES


def test_a_strategy_that_never_learns_has_its_idle_guesses_and_no_fewer():
    with pytest.raises(StrategyError, match="ruled nothing out") as error:
        evaluate(lambda rules, history: "11", Rules(2, "12"))
    assert len(error.value.history) == MAX_IDLE_GUESSES


def test_a_strategy_is_stopped_at_the_most_guesses(monkeypatch):
    monkeypatch.setattr(evaluation, "MAX_GUESSES", 3)
    with pytest.raises(StrategyError, match="not won after 3 guesses") as error:
        evaluate(lambda rules, history: "33", RULES)
    assert len(error.value.history) == 3


@pytest.mark.parametrize(("turns", "cut"), [(5, False), (6, True)])
def test_dots_stand_only_for_turns_that_are_left_out(turns, cut):
    with pytest.raises(StrategyError, match="Is a return missing") as error:
        evaluate(lambda rules, history: "33" if len(history) < turns else None, RULES)
    assert ("…" in str(error.value)) == cut
