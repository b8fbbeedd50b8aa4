import pytest

from enigma_widgets.engine.mastermind import evaluation
from enigma_widgets.engine.mastermind.evaluation import MAX_IDLE_GUESSES, StrategyError, evaluate
from enigma_widgets.engine.mastermind.rules import Rules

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
