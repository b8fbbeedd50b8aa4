import pytest

from enigma_widgets.files.errors import InputError
from enigma_widgets.grading.assignment.settings import Assignment
from enigma_widgets.grading.marks.overrides import Overrides
from enigma_widgets.grading.marks.records import Record


def overrides(folder, text):
    (folder / "overrides.csv").write_text(text)
    return Overrides(Assignment(folder, "Homework", "", {"score": 10}))


def test_full_marks_may_be_given(tmp_path):
    record = Record("a")
    overrides(tmp_path, "student,exercise,points,reason\na,score,10,\n").apply(record)
    assert (record.points, record.total) == ({"score": 10}, 10)


def test_a_first_override_is_not_taken_for_the_headings(tmp_path):
    with pytest.raises(InputError, match="line 1: the first line must be student,exercise"):
        overrides(tmp_path, "a,score,5,\n")
