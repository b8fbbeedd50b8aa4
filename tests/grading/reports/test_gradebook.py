import pytest

from enigma_widgets.files.errors import InputError
from enigma_widgets.grading.assignment.settings import Assignment
from enigma_widgets.grading.marks.records import Record
from enigma_widgets.grading.reports.gradebook import Gradebook

MOODLE = "Identifier,Full name,Status,Grade,Maximum Grade\nParticipant 1,Student A,,,10\n"
CANVAS = "Student,ID,Homework (8)\nPoints Possible,,10\nStudent A,1,\n"


def opened(folder, text, column=None):
    (folder / "sheet.csv").write_text(text)
    return Gradebook(
        folder / "sheet.csv", Assignment(folder, "Homework", "", {"score": 10}), column
    )


@pytest.mark.parametrize("text", [MOODLE, CANVAS], ids=["Moodle", "Canvas"])
def test_no_other_column_stands_in_for_one_that_was_asked_for(tmp_path, text):
    with pytest.raises(InputError, match="no column is called 'Quiz'"):
        opened(tmp_path, text, "Quiz")


def test_a_scale_is_refused(tmp_path):
    with pytest.raises(InputError, match="graded on a scale"):
        opened(tmp_path, "Identifier,Full name,Grade,Scale,Changed\nParticipant 1,A,,Good,-\n")


def test_a_title_above_the_headings_is_kept_and_only_students_are_reported(tmp_path):
    book = opened(tmp_path, f"Course,Term 1\n{CANVAS}")
    records = [Record("A", "Student A", total=7), Record("B", "Student B", total=3, page="b.html")]
    assert book.fill_in(records) == ["B is not matched in the gradebook."]
    assert book.sheet.encoded().decode().split() == f"Course,Term 1\n{CANVAS[:-1]}7".split()
