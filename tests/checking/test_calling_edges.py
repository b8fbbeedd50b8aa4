import pytest

from enigma_widgets.checking.calling import call


@pytest.mark.parametrize(
    ("filename", "place"),
    [("mine.py", "line 1 of mine.py"), ("1234567.py", "line 1"), ("<string>", "line 1")],
)
def test_a_file_is_named_only_if_the_student_named_it(filename, place):
    assert call(eval(compile("lambda: 1 / 0", filename, "eval"))).problem.place == place
