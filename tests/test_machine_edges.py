import pytest

from enigma_widgets.engine.errors import InputError
from enigma_widgets.machine import listCriteria

CARD = ("Odd", [[False] * 12] * 12)


def test_there_is_a_letter_for_each_of_26_cards():
    assert listCriteria([CARD] * 26).endswith("\n    Z) Odd")


@pytest.mark.parametrize("cards", [[CARD] * 27, None], ids=["27 cards", "no list"])
def test_what_cannot_be_lettered_is_refused(cards):
    with pytest.raises(InputError, match="up to 26 gameCards"):
        listCriteria(cards)


@pytest.mark.parametrize("card", ["ab", ("Odd",), (7, CARD[1]), None])
def test_each_must_be_a_card(card):
    with pytest.raises(InputError, match="is not a gameCard"):
        listCriteria([card])
