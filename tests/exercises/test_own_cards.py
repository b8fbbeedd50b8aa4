"""Inventing a rule, decoding one, and saving a card."""

import nbformat
import pytest

from enigma_widgets import check
from enigma_widgets.classroom.notebooks import solved
from enigma_widgets.engine.bletchley import CODES, digits, read_card, standard_table
from enigma_widgets.exercises.lesson06 import LESSON, MY_RULE

pytestmark = pytest.mark.usefixtures("workspace")


def test_any_new_rule_passes():
    assert "yes to 61 of the 125" in str(check("my_rule", lambda code: "5" in str(code)))


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        (lambda code: True, "Make it harder"),
        (lambda code: code == 111, "Make it easier"),
        (lambda code: code < 300, "Triangle is less than 3"),
        (lambda code: code % 7, "not `True` or `False`"),
    ],
)
def test_a_rule_that_will_not_do_is_told_why(rule, words):
    result = check("my_rule", rule)
    assert result.status == "failed"
    assert words in str(result)


def test_any_rule_with_the_cards_truth_table_decodes_it():
    def reworded(code):
        return not (code % 10 in (2, 4) or digits(code)[0] >= digits(code)[1])

    assert check("mystery_rule", reworded).passed
    nearly = check("mystery_rule", lambda code: reworded(code) or code == 555)
    assert "For 555 your rule gives `True`" in str(nearly)


def test_saving_a_card_never_replaces_one(workspace):
    (workspace / "my_card_1.txt").write_text("mine")
    cells = nbformat.from_dict(solved(LESSON)).cells
    saving = next("".join(c.source) for c in cells if '"x"' in "".join(c.source) and "outputs" in c)
    exec("\n".join([*(exercise.solution for exercise in LESSON.exercises), saving]), {})
    assert (workspace / "my_card_1.txt").read_text() == "mine"
    grid, rule = read_card("my_card_2.txt").verifier, MY_RULE.answer_in(MY_RULE.solution)
    assert all(standard_table().look_up(grid, code) == rule(code) for code in CODES)
