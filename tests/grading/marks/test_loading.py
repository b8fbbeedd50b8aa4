"""A small class whose right work depends on how the grader loads it. It is graded once."""

import pytest

from enigma_widgets.grading.assignment import roster
from tests.grading.kit import INDEX, Results, assignment_in, notebook, write

TOKEN = "enigma-0000-0000-000a"
LETTER = "def letter_to_index(letter):\n    return ord(letter.upper()) - {}\n"
FILES = {
    "own-module/work.ipynb": notebook("from places import A", LETTER.format("A"), INDEX),
    "own-module/places.py": "A = 65",
    "plots.ipynb": notebook(
        "import matplotlib.pyplot as plt\nplt.show()",
        LETTER.format(65).replace("return", "plt.plot(); return"),
        INDEX,
    ),
    # Its second cell pops a number and then fails. A second try would pop another.
    "fails-once.ipynb": notebook(
        "starts = [0, 65, 1]", "starts.pop() / 0", LETTER.format("starts[-1]"), INDEX
    ),
    "half-read/a.py": INDEX,
    "half-read/b.ipynb": notebook(LETTER.format(65))[:30],
    "asks.ipynb": notebook(f"# {TOKEN}\nname = input()", INDEX),
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    root = tmp_path_factory.mktemp("loading")
    folder = assignment_in(root / "assignment", "letter_to_index", "guessToIndex")
    students = [
        roster.Student("asks", token=TOKEN, handout="asks"),
        roster.Student("plots", token="enigma-0000-0000-000b", handout="plots"),
        roster.Student("away\u202e", token="enigma-0000-0000-000c", handout="away"),
    ]
    write(folder, {roster.FILENAME: roster.tokens_file(students)})
    return Results(folder, write(root / "class", FILES), root / "out")


@pytest.mark.parametrize("student", ["own-module", "plots", "fails-once"])
def test_right_work_gets_full_marks(results, student):
    assert results.marks(student) == [10, 10]


def test_an_answer_that_may_be_in_an_unreadable_file_is_unmarked_and_not_nought(results):
    assert results.marks("half-read") == [None, 10]
    assert results.rows["half-read"]["total"] == ""


def test_no_token_is_missed_where_no_exercise_is_personal(results):
    assert "token" not in results.notes("plots") + results.notes("asks")


def test_the_student_is_told_why_a_line_was_stopped(results):
    assert "nobody is there to type" in results.page("asks")


def test_the_class_page_gives_the_median_of_the_totals(results):
    assert "<strong>20</strong><span>median, of 20</span>" in results.class_page


def test_an_invisible_character_in_a_name_does_not_reach_the_terminal(results):
    assert "Nothing was handed in by 1: away?" in results.said
