from enigma_widgets.engine.mastermind.rules import Rules


def test_the_smallest_game_has_one_digit_of_two():
    assert Rules(1, "12").codes() == ["1", "2"]
