import csv
import io

import pytest

from enigma_widgets.engine.bletchley import (
    CARDS,
    CODES,
    compile_card,
    digits,
    example_cards,
    matching_options,
    read_card,
)
from enigma_widgets.engine.bletchley.files.card_file import card_text
from enigma_widgets.files.errors import InputError
from enigma_widgets.files.resources import CARD_FOLDER
from tests.reference import reference_text

OPTIONS = [option for card in CARDS.values() for option in card.options]


def test_there_are_183_options_with_98_different_tables():
    assert list(CARDS) == list(range(1, 49))
    assert len(OPTIONS) == 183
    assert len({option.truth for option in OPTIONS}) == 98


def test_every_option_agrees_with_the_reference():
    rows = csv.DictReader(io.StringIO(reference_text("criteria.tsv")), delimiter="\t")
    assert [
        (number, "".join(str(int(option(code))) for code in CODES))
        for number, card in CARDS.items()
        for option in card.options
    ] == [(int(row["card"]), row["truth_111_to_555"]) for row in rows]


@pytest.mark.parametrize(
    ("card", "code", "labels"),
    [
        (4, 241, ["Square equals 4"]),
        (9, 335, ["The code has exactly two 3s"]),
        (14, 115, []),
        (19, 425, ["Triangle plus Square equals 6"]),
        (25, 232, ["The longest run up or down is two digits, as in 215 or 232"]),
        (34, 115, ["No digit is smaller than Triangle", "No digit is smaller than Square"]),
    ],
)
def test_labels_say_what_the_options_do(card, code, labels):
    assert [option.label for option in CARDS[card].options if option(code)] == labels


def test_an_example_in_a_label_meets_its_option():
    examples = [
        (o, o.label.partition("as in ")[2].split(" or ")) for o in OPTIONS if "as in" in o.label
    ]
    assert len(examples) == 6
    assert all(option(int(code)) for option, codes in examples for code in codes)


def test_only_cards_1_to_25_are_functions_of_guess_and_answer():
    assert [number for number, card in CARDS.items() if not card.overlaps] == list(range(1, 26))
    assert CARDS[2].same_option(425, 541)
    assert not CARDS[2].same_option(341, 541)
    assert not CARDS[14].same_option(115, 115)
    with pytest.raises(InputError, match="several options of card 26"):
        CARDS[26].same_option(111, 111)


@pytest.mark.parametrize("number", [0, 49, "4", None, [4]])
def test_an_unknown_card_is_a_clear_error(number):
    with pytest.raises(InputError, match=r"^There is no criterion card .* 1 to 48"):
        CARDS[number]


@pytest.mark.parametrize("code", [110, 611, 24, "241", 241.0, None, True, [2, 4, 1]])
def test_what_is_not_a_code_is_refused(code):
    with pytest.raises(InputError, match="is not a code"):
        digits(code)


def test_the_example_cards_are_what_the_engine_compiles():
    shipped = {path.name: path.read_text() for path in CARD_FOLDER.iterdir()}
    assert shipped == {name: card_text(card) for name, card in example_cards().items()}


def test_a_card_matches_every_option_with_its_table():
    matches = matching_options(read_card(CARD_FOLDER / "example_card.txt"))
    assert [(card.number, option.short) for card, option in matches] == [
        (2, "T=3"),
        (29, "T=3"),
        (40, "T=3"),
    ]
    assert matching_options(compile_card("Just 241", lambda code: code == 241)) == []


@pytest.mark.parametrize("predicate", [lambda code: None, lambda code: "yes", lambda code: code, 3])
def test_only_a_yes_or_no_function_compiles(predicate):
    with pytest.raises(InputError, match=r"True or False|not a function"):
        compile_card("Mine", predicate)
