"""Names with accents, on computers whose own encoding cannot hold them."""

import os
import subprocess
import sys

import pytest

from tests.grading.kit import LETTERS, enigma, graded, write, zipped

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
WESTERN_OUTPUT = {"PYTHONIOENCODING": "cp1252"}
NAMES = ["Zoë Müller", "Łukasz Żółć", "李 明"]

any_bytes = pytest.mark.skipif(sys.platform != "linux", reason="file names must be Unicode")


def run(folder, settings, *words):
    command = [sys.executable, "-m", "enigma_widgets", *words]
    ended = subprocess.run(command, cwd=folder, env=os.environ | settings, capture_output=True)
    assert ended.returncode == 0, ended.stderr


@pytest.mark.parametrize("settings", [ASCII, WESTERN_OUTPUT], ids=["ascii", "cp1252"])
def test_a_class_with_accents_is_assigned_graded_and_exported(tmp_path, settings):
    work = zipped({f"{name}/é.py": LETTERS for name in NAMES[:2]})
    write(tmp_path, {"class.txt": "\n".join(NAMES), "work.zip": work})
    run(tmp_path, settings, "assign", "łódź", "--exercises=getVerifierInput", "--roster=class.txt")
    run(tmp_path, settings, "grade", "łódź", "work.zip", "--out", "résultats")
    run(tmp_path, settings, "export", "łódź", "--to", "nbgrader")
    handout = tmp_path / "łódź/handout/李-明/assignment.ipynb"
    assert "# łódź" in handout.read_text(encoding="utf-8")
    assert "Łukasz Żółć,10," in (tmp_path / "résultats/grades.csv").read_text(encoding="utf-8")
    assert (tmp_path / "résultats/feedback/Zoë-Müller.html").exists()
    assert (tmp_path / "łódź/nbgrader/source/łódź").is_dir()


@any_bytes
def test_a_students_name_in_western_bytes_keeps_its_accents(tmp_path):
    results = graded(tmp_path, ["getVerifierInput"], {os.fsdecode(b"Zo\xeb.py"): LETTERS})
    assert results.marks("Zoë") == [10]


@any_bytes
def test_a_folders_name_in_western_bytes_makes_a_title(tmp_path):
    ran = enigma("assign", tmp_path / os.fsdecode(b"caf\xe9"), "--exercises", "score")
    assert ran.said.startswith("café: 1 exercise")


def test_a_tick_and_a_cross_differ_where_the_output_cannot_hold_them(tmp_path):
    write(tmp_path, {"machine.py": f"{LETTERS}def guessToIndex(guess):\n    return 1"})
    command = [sys.executable, "-m", "enigma_widgets", "check"]
    ended = subprocess.run(
        command, cwd=tmp_path, env=os.environ | WESTERN_OUTPUT, capture_output=True
    )
    assert b"[ok] getVerifierInput" in ended.stdout and b"[x] guessToIndex" in ended.stdout
