import pytest

from enigma_widgets.engine.bletchley.files.card_file import (
    MAX_CRITERION_LENGTH,
    card_text,
    parse_card,
)
from enigma_widgets.files.errors import InputError

ROW = [False] * 12


@pytest.mark.parametrize("grid", [[ROW] * 11, [ROW] * 13, [*[ROW] * 11, ROW[1:]]])
def test_a_grid_of_the_wrong_shape_is_not_written(grid):
    with pytest.raises(InputError, match="12 rows of 12 True/False values"):
        card_text(("Odd", grid))


def test_a_first_line_has_room_for_quoting_and_no_more():
    longest, text = "x" * 2 * MAX_CRITERION_LENGTH, card_text(("Odd", [ROW] * 12))
    assert parse_card(text.replace("Odd", longest), "a.txt").criterion == longest
    with pytest.raises(InputError, match="too long"):
        parse_card(text.replace("Odd", longest + "x"), "a.txt")
