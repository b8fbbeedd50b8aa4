import re
from xml.etree import ElementTree

import pytest

from enigma_widgets.drawing.asking import NOT_WRITTEN
from enigma_widgets.drawing.mastermind import draw_bars, draw_candidates, draw_pairing, draw_parts
from enigma_widgets.drawing.mastermind.hunt import draw_hunt
from enigma_widgets.engine.mastermind import GAMES, Rules


def elements(picture, name):
    return ElementTree.fromstring(picture.svg).findall(f".//{{*}}{name}")


def test_pairs_in_place_differ_from_the_others_by_more_than_colour():
    slanting, straight, *_key = elements(draw_pairing("1234", "3256"), "path")
    assert (slanting.get("d"), straight.get("d")) == ("M101 34L17 72", "M59 34L59 72")
    assert slanting.get("stroke-dasharray")
    assert not straight.get("stroke-dasharray")


def test_bars_are_in_proportion_and_labels_stay_text():
    picture = draw_bars({"<b>": 2, "other": 6, "none": 0})
    assert [float(bar.get("width")) for bar in elements(picture, "rect")[1:]] == [100, 300, 0]
    assert "<b>" in [words.text for words in elements(picture, "text")]


def test_parts_are_in_order_with_the_largest_marked():
    assert draw_parts({10: 1, 2: 5, 3: 4}).alt == "2: 5 ◂ largest; 3: 4; 10: 1"


@pytest.mark.parametrize("values", [None, {}, {"a": None}, {"a": -1}, {"a": float("nan")}])
def test_what_cannot_be_charted_is_said(values):
    assert draw_bars(values).alt.startswith("Expected")


def test_an_unfinished_exercise_is_said():
    pictures = draw_bars({"a": ...}), draw_parts(...), draw_candidates(Rules(), ...)
    assert {picture.alt for picture in pictures} == {NOT_WRITTEN}


@pytest.mark.parametrize("codes", [None, 3, "1234", [1234], [["1234"]]], ids=repr)
def test_a_wrong_kind_of_answer_is_not_drawn_as_no_candidates(codes):
    assert draw_candidates(Rules(), codes).alt == "Expected a list of codes"


@pytest.mark.parametrize("rules", [GAMES[0], GAMES[3], Rules(1, "12")], ids=str)
def test_one_square_is_lit_for_each_candidate(rules):
    codes = [code for code in rules.codes() if "2" in code]
    picture = draw_candidates(rules, codes)
    runs = re.findall(r"h(\d+)", "".join(path.get("d") for path in elements(picture, "path")))
    assert sum(map(int, runs)) == len(codes)
    assert picture.alt.startswith(f"{len(codes):,} of {rules.size:,} codes")


def test_a_catch_by_a_test_too_far_down_to_show_still_counts():
    picture = draw_hunt(["1234, 1234"] * 20, {"A": [False] * 19 + [True], "B": [False] * 20})
    words = [element.text for element in elements(picture, "text")]
    assert [word for word in words if word in ("caught", "missed")] == ["caught", "missed"]
    assert "8 more" in words
