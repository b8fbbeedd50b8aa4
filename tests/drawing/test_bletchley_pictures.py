from xml.etree import ElementTree

import pytest

from enigma_widgets.drawing.asking import NOT_WRITTEN
from enigma_widgets.drawing.bletchley import (
    draw_addresses,
    draw_card,
    draw_codes,
    draw_holes,
    draw_table,
)
from enigma_widgets.drawing.bletchley.cards import draw_stack
from enigma_widgets.engine.bletchley import CARDS, CODES, compile_card, standard_table
from enigma_widgets.files.errors import InputError

CARD = compile_card('<b>&"mine"', CARDS[2].options[1])


@pytest.mark.parametrize(
    ("picture", "caption"),
    [
        (draw_codes(CARDS[2].options[0]), "Triangle is less than 3: 50 of 125 codes"),
        (draw_codes([241, 999]), "1 of 125 codes"),
        (draw_table(CARDS[2].same_option), "5,625 of 15,625"),
        (draw_table({answer: [g == answer for g in CODES] for answer in CODES}), "125 of 15,625"),
        (draw_addresses(), "125 codes"),
        (draw_addresses(lambda code: standard_table().address(code)[::-1]), "117 codes not in"),
        (draw_addresses(lambda code: (2, 5)), "125 codes not in"),
        (draw_stack(2, 4), "5 holes"),
        (draw_stack(1, 1, 1), "one hole, at row 2, column 5"),
        (draw_holes([(1, 1), (12, 12), (0, 0), "x"]), "2 holes"),
        (draw_card(CARD, 334), "334 is at row 1, column 4: True"),
        (draw_card(CARD), '<b>&"mine"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_picture_is_well_formed_and_says_what_it_shows(picture, caption):
    assert caption in "".join(ElementTree.fromstring(picture.svg).itertext())
    assert caption in picture.alt
    assert "<b>" not in picture.html


@pytest.mark.parametrize("draw", [draw_codes, draw_table, draw_addresses])
def test_an_unfinished_or_broken_function_still_gives_a_picture(draw):
    assert NOT_WRITTEN in draw(lambda *_: ...).alt
    assert "ZeroDivisionError" in draw(lambda *_: 1 / 0).alt
    assert "Expected" in draw(lambda *_: "yes").alt


@pytest.mark.parametrize("draw", [draw_codes, draw_table, draw_holes, draw_card])
def test_the_result_of_a_stub_still_gives_a_picture(draw):
    assert NOT_WRITTEN in draw(...).alt


def test_a_stack_needs_digits():
    with pytest.raises(InputError, match="digits from 1 to 5"):
        draw_stack(241)


@pytest.mark.parametrize(
    ("picture", "lines"),
    [
        (draw_stack(2, 4, 1), ["T=2 + S=4 + C=1:", "one hole, at row 11, column 8"]),
        (
            draw_card(("Which number is smaller than either of the others", CARD.verifier)),
            ["Which number is smaller than either of", "the others"],
        ),
    ],
)
def test_a_caption_too_long_for_the_card_takes_two_lines(picture, lines):
    written = ElementTree.fromstring(picture.svg).findall("{*}text")
    assert [line.text for line in written] == lines
    assert float(written[-1].get("y")) < picture.height
