"""What a teacher types into assignment.toml."""

import pytest

from tests.grading.kit import assignment_in, enigma


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("due = 20/12/2030", "cannot be read. Write it like due = 2030-01-31"),
        ("score = 2,5", "'score = 2,5' cannot be read. Write it like guessToIndex = 7.5"),
        ("set on Monday", "start a comment with #"),
        ('title = "Again"', "'title' is set twice"),
    ],
)
def test_a_line_that_is_not_toml_is_shown_with_a_right_one(tmp_path, line, advice):
    status, said = enigma("assign", assignment_in(tmp_path, "score", extra=line))
    assert status == 2
    assert "assignment.toml, line 5: " in said
    assert advice in said


@pytest.mark.parametrize(
    ("due", "words"),
    [("2030-01-05", "5 January 2030."), ("2030-01-05T17:00:00", "5 January 2030 at 17:00.")],
)
def test_the_handout_says_when_it_is_due(tmp_path, due, words):
    enigma("assign", assignment_in(tmp_path, "score", extra=f"due = {due}"))
    assert f"Hand in by {words}" in (tmp_path / "handout/assignment.ipynb").read_text("utf-8")
