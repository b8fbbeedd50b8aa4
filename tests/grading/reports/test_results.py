"""Grading again: overrides, edits and interruptions."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from enigma_widgets.cli import assignments
from enigma_widgets.files.errors import InputError
from enigma_widgets.grading.reports.results import GRADEBOOK, GRADES, drafting
from tests.grading.kit import LETTER, Results, assignment_in, enigma, graded, write

HEAD = "student,exercise,points,reason\n"


@pytest.fixture
def course(tmp_path):
    folder = assignment_in(tmp_path / "assignment", "letter_to_index")
    source = write(tmp_path / "class", {"a.py": LETTER, "b.ipynb": "{"})
    return folder, source, tmp_path / "out"


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_overrides_and_edits_survive_grading_again(course):
    folder, _, out = course
    rows = "a;letter_to_index;7,5;Handed in late\nB;total;4;Marked by hand\nnobody;total;1;\n"
    write(folder, {"overrides.csv": HEAD.replace(",", ";") + rows})
    first = Results(*course)
    write(out, {"grades.csv": "my own marks", "feedback/extra.txt": "mine"})
    again = Results(*course)
    assert again.rows == first.rows
    assert [again.rows[student]["total"] for student in "ab"] == ["7.5", "4"]
    assert "letter_to_index from 10 to 7.5. Handed in late" in again.notes("a")
    assert "Handed in late" in again.page("a")
    assert "Your teacher set the total. Marked by hand" in again.page("b")
    assert "line 4: no student is called 'nobody'" in again.said
    assert sorted(contents(out / "edited-1").values()) == [b"mine", b"my own marks"]


def test_an_override_finds_its_student_however_accents_and_spaces_were_typed(course):
    folder, source, _ = course
    write(source, {"Zoë One.py": LETTER})
    write(folder, {"overrides.csv": HEAD + "Zoe\u0308\xa0One,total,3,"})
    assert Results(*course).rows["Zoë One"]["total"] == "3"


def test_a_column_that_the_teacher_adds_to_the_overrides_stays_private(course):
    write(course[0], {"overrides.csv": HEAD.replace("\n", ",mine\n") + "a,total,3,Agreed,Copied?"})
    page = Results(*course).page("a")
    assert "Agreed" in page and "Copied?" not in page


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        ("a,letter,1,", "'letter' is not one of letter_to_index, total"),
        ("a,total,11,", "Give 0 to 10"),
        ("a,total,7,5", "write 7.5 with a point"),
    ],
)
def test_a_bad_override_is_refused_with_its_line(course, row, complaint):
    folder, source, out = course
    write(folder, {"overrides.csv": HEAD + row})
    status, said = enigma("grade", folder, source, "--out", out)
    assert status == 2 and "overrides.csv, line 2" in said and complaint in said


def publish(out, text):
    with drafting(out, []) as draft:
        for name in ("feedback/a.html", GRADEBOOK, GRADES):
            draft.write(name, text)


def test_a_gradebook_that_is_open_in_excel_leaves_earlier_results_whole(tmp_path, monkeypatch):
    publish(tmp_path, "earlier")
    before, real = contents(tmp_path), Path.replace

    def replace(source, target):
        if tmp_path / GRADEBOOK in (source, target):
            raise PermissionError(13, "The file is being used by another process")
        return real(source, target)

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(InputError, match=r"gradebook\.csv cannot be replaced\. Close it"):
        publish(tmp_path, "later")
    assert contents(tmp_path) == before


KILLED = """
import os, pathlib, sys
from enigma_widgets.grading.reports.results import drafting
with drafting(pathlib.Path(sys.argv[1]), []):
    os._exit(0)
"""


def test_a_killed_runs_draft_is_cleared_and_a_live_runs_is_not(tmp_path):
    subprocess.run([sys.executable, "-c", KILLED, tmp_path], check=True)
    assert len(list(tmp_path.glob(".grading-*"))) == 1
    live, stale = (f".grading-{'0' * 16}-{process}-{'0' * 12}" for process in (1, 2))
    kept = {live, ".grading-notes"}
    write(tmp_path, {f"{name}/file": "x" for name in (*kept, stale, ".grading-k3_x9a0q")})
    os.utime(tmp_path / stale, (0, 0))
    with drafting(tmp_path, []) as running:
        publish(tmp_path, "marks")
        assert {path.name for path in tmp_path.glob(".grading-*")} == {*kept, running.folder.name}


def test_an_interrupted_run_leaves_earlier_results_whole(course, monkeypatch):
    folder, source, out = course
    before = contents(Results(*course).out)
    write(source, {"a.py": ""})

    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(assignments._Progress, "advanced", interrupt)
    assert enigma("grade", folder, source, "--out", out).status == 130
    assert contents(out) == before


@pytest.mark.parametrize(("name", "said"), [("getVerifierInput", False), ("checkVerifier", True)])
def test_the_reshuffle_is_mentioned_only_where_it_matters(tmp_path, name, said):
    page = graded(tmp_path, [name], {"a.py": "pass"}).page("a")
    assert ("reshuffled" in page) == said


def test_the_total_stands_beside_the_name_on_the_class_page(tmp_path):
    page = graded(tmp_path, ["score", "letter_to_index"], {"a.py": LETTER}).class_page
    words = re.findall(r">([^<\s]+)<", page.partition(">Marks<")[2])
    assert words[:8] == ["Student", "Total", "score", "letter_to_index", "a", "10", "0", "10"]
