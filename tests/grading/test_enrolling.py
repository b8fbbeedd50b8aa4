import pytest

from enigma_widgets.grading import assignment, roster
from enigma_widgets.grading.enrolling import corrected
from enigma_widgets.grading.roster import Student
from tests.grading.kit import enigma


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (("Pupil Frist", "1"), ("Pupil First", "1")),
        (("Pupil First", "1"), ("First, Pupil Middle", "1")),
        (("Pupil First",), ("Pupil First", "1", "p@example.org")),
        (("Pupil First", "", "p@example.org"), ("Pupil First", "1", "p@example.org")),
        (("Pupil First", "", "p@example.org"), ("Another Name", "", "p@example.org")),
        (("pupil first",), ("Pupil First",)),
    ],
)
def test_a_corrected_student_keeps_their_token(before, after):
    issued = {"token": "t", "handout": "h"}
    found = corrected([Student(*before, **issued)], [Student(*after)])
    assert found == ([Student(*after, **issued)], [])


@pytest.mark.parametrize("other", [("Somebody Else", "1"), ("Pupil First", "2")])
def test_a_namesake_or_a_number_from_another_class_is_a_new_student(other):
    known = [Student("Pupil First", "1", token="t")]
    assert corrected(known, [Student(*other)]) == (known, [Student(*other)])


def test_assigning_again_says_what_it_made_of_the_new_list(tmp_path):
    def assign(text):
        (tmp_path / "class.csv").write_text(text)
        words = ["--exercises", "is_even", "--roster", tmp_path / "class.csv"]
        said = enigma("assign", tmp_path / "a", *words).said
        return roster.load(assignment.load(tmp_path / "a")), said

    first, _ = assign("name,id\nPupil Frist,1\nPupil Secnod,\n")
    second, said = assign("name,id\nPupil First,1\nPupil Second,\n")
    assert second[:2] == [first[0]._replace(name="Pupil First"), first[1]]
    assert "Pupil Frist is now Pupil First" in said
    assert "leaves out 1 of those in tokens.csv, such as Pupil Secnod" in said
