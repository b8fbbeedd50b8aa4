import os
import random
from dataclasses import replace
from pathlib import Path

import pytest

from enigma_widgets.engine.bletchley import CODES, standard_table
from enigma_widgets.engine.bletchley.files.address_file import table_text
from enigma_widgets.engine.bletchley.lookup import shuffled_table
from enigma_widgets.files.errors import InputError
from enigma_widgets.files.resources import CARD_FOLDER
from enigma_widgets.machine import (
    checkVerifier,
    getVerifierInput,
    guessToIndex,
    inputCard,
    listCriteria,
)

pytestmark = pytest.mark.usefixtures("workspace")

CARDS = [inputCard(str(path)) for path in sorted(CARD_FOLDER.iterdir())]


def test_a_game_card_is_a_plain_tuple_of_text_and_bools():
    criterion, verifier = CARDS[0]
    assert type(CARDS[0]) is tuple
    assert criterion == "The Triangle Compared to 3 (T<3, T=3, T>3)"
    assert [[type(cell) for cell in row] for row in verifier] == [[bool] * 12] * 12


def test_the_example_card_reads_as_triangle_equals_3():
    assert all(checkVerifier(CARDS[0], code) is (code // 100 == 3) for code in CODES)


def test_the_example_cards_leave_341():
    assert [code for code in CODES if all(checkVerifier(card, code) for card in CARDS)] == [341]


@pytest.mark.parametrize(
    ("text", "indices"), [("a,B,c", [0, 1, 2]), ("F,a,D", [0, 3, 5]), (" e , b,c\n", [1, 2, 4])]
)
def test_letters_become_sorted_indices(text, indices):
    assert getVerifierInput(text) == indices


@pytest.mark.parametrize(
    "text", ["", "a,b", "a,b,c,d", "abc", "a,,c", "a,b,1", "ab,c,d", "é,a,b", 3]
)
def test_anything_but_three_letters_is_refused(text):
    with pytest.raises(InputError, match="three letters"):
        getVerifierInput(text)


def test_criteria_are_listed_under_their_letters():
    assert listCriteria([CARDS[0], CARDS[3]]) == (
        "You have 2 criteria\n"
        "    A) The Triangle Compared to 3 (T<3, T=3, T>3)\n"
        "    B) Number of Even numbers compared to Odd (Even>Odd, Even<Odd)"
    )


@pytest.mark.parametrize(
    "card",
    ["cards/example_card.txt", CARDS[0][1], ("x", [[True]]), ("x", [["0"] * 12] * 12), ("x", 5)],
)
def test_what_is_no_game_card_is_refused(card):
    with pytest.raises(InputError, match="gameCard"):
        checkVerifier(card, 111)


def test_one_card_is_no_list_of_cards():
    with pytest.raises(InputError, match="not a gameCard"):
        listCriteria(CARDS[0])


def test_the_working_folders_table_is_used_and_its_changes_are_noticed():
    assert guessToIndex(111) == (2, 5)
    local = Path("verifierAddress.in")
    for seed in (1, 2):  # same time stamp, and nearly the same size
        table = shuffled_table(random.Random(seed))
        local.write_text(table_text(table))
        os.utime(local, (0, 0))
        assert [guessToIndex(code) for code in CODES] == [table.address(code) for code in CODES]
    assert standard_table().address(111) == (2, 5)
    local.unlink()
    assert guessToIndex(111) == (2, 5)


def test_a_table_counted_from_0_gives_its_own_addresses_and_the_same_answers():
    Path("verifierAddress.in").write_text(table_text(replace(standard_table(), base=0)))
    assert guessToIndex(111) == (1, 4)
    assert all(checkVerifier(CARDS[0], code) is (code // 100 == 3) for code in CODES)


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
