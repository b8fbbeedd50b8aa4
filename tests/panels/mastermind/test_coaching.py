import pytest

from enigma_widgets.engine import mastermind


def test_the_coach_is_off_and_a_review_afterwards_is_not_help(started):
    player = started(code="2718")
    player.guess("1234")
    assert (player.view["coach"], player.view["left"]) == (None, None)
    player.guess("2718")
    player.act("call_coach", wanted=True)
    assert len(player.view["coach"]["review"]) == 2
    assert not player.view["result"]["coached"]


def test_one_look_at_the_coach_shows_in_that_games_result(started):
    player = started(code="2718")
    player.act("call_coach", wanted=True)
    player.act("call_coach", wanted=False)
    player.guess("2718")
    assert player.view["result"]["coached"]
    assert "The coach helped" in player.tape
    player.act("start")
    player.act("give_up")
    assert not player.view["result"]["coached"]


def test_it_counts_the_codes_left(started):
    player = started(code="2718", coach=True)
    player.guess("1234")
    assert player.view["left"] == [3024, 840]


def test_it_names_the_contradicted_reports_before_and_after_the_guess_is_played(started):
    player = started(code="2718", coach=True)
    player.guess("1234", "5678", "3456")
    player.type("5612")
    warning = player.view["coach"]["warning"]
    assert warning["turns"] == [1, 2]
    assert warning["text"] == (
        "5612 cannot be the secret. It contradicts guess 2: 5678 got 2 present, 1 in place, "
        "but against 5612 it would get 2 present, 2 in place. It also contradicts guess 3."
    )
    player.act("enter")
    assert player.view["coach"]["warning"]["text"].startswith("5612 could not have been")


@pytest.mark.parametrize(("guess", "verdict"), [("2718", "fits every"), ("1122", "repeats")])
def test_a_guess_that_contradicts_nothing(started, guess, verdict):
    player = started(coach=True)
    player.type(guess)
    assert verdict in player.view["coach"]["warning"]["text"]


def test_following_its_suggestions_wins(started):
    player = started(level="senior-4", code="0770")
    while not player.game.over:
        player.act("suggest")
        guess = player.view["coach"]["suggestion"]["guess"]
        assert guess == mastermind.best_guess(player.game.rules, player.game.history)
        player.act("propose", guess=guess)
        assert player.view["coach"]["warning"] is None
        player.act("enter")
        assert not player.view["coach"].get("suggestion")
    assert (player.game.status, player.view["result"]["coached"]) == ("won", True)


def test_the_review_tells_luck_from_skill(started):
    player = started(code="2718", coach=True)
    player.guess("1111", "2718")
    wasteful, winning = player.view["coach"]["review"]
    assert (wasteful["before"], wasteful["after"], wasteful["skill"]) == (3024, 1344, "Weak")
    assert wasteful["expected"] == pytest.approx(0.991, abs=0.001)
    assert wasteful["best_bits"] > 2.8
    assert (wasteful["luck"], winning["luck"]) == ("Average", "Lucky")


def test_a_coach_opened_for_a_review_is_shut_for_the_next_game(started):
    player = started()
    player.act("give_up")
    player.act("call_coach", wanted=True)
    player.act("start")
    player.guess(player.game.code)
    assert "earned the rank of Beginner" in player.tape
