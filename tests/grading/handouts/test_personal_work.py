"""A personal handout, from the student's folder to their feedback page."""

import json
from pathlib import Path

import pytest

from enigma_widgets.exercises import EXERCISES
from enigma_widgets.files.errors import InputError
from tests.grading.kit import LETTERS, Results, assignment_in, enigma, notebook, write

DECODING = """\
rows = [line.strip().split(",") for line in open({path!r})][1:]
decoded_codes = []
for line in open("verifierAddress.in"):
    code, x, y = map(int, line.split(","))
    if rows[x - 1][y - 1] == "1":
        decoded_codes.append(code)
"""


@pytest.fixture
def folder(tmp_path):
    folder = assignment_in(tmp_path / "week", "getVerifierInput", "decoded_codes")
    write(tmp_path, {"class.txt": "Ann Lee\nBen Cole\n"})
    assert enigma("assign", folder, "--roster", tmp_path / "class.txt").status == 0
    return folder


def results_of(folder, files):
    return Results(folder, write(folder.parent / "class", files), folder.parent / "out")


def opened(handout):
    cells = json.loads((handout / "assignment.ipynb").read_bytes())["cells"]
    names = {}
    exec("".join(cells[1]["source"]), names)
    return names["handout"]


@pytest.mark.parametrize(
    ("path", "mark"),
    [
        ("C:\\Users\\Ann\\my_card.txt", 10),
        ("/Users/ann/my_card.txt", 10),
        ("C:/Users/Ann/another.txt", 0),
        ("nowhere/my_card.txt", 0),
    ],
)
def test_a_card_is_found_by_its_full_path_at_home(folder, path, mark):
    results = results_of(folder, {"Ann Lee.ipynb": notebook(DECODING.format(path=path))})
    assert results.marks("Ann Lee") == [0, mark]


def test_a_value_lost_to_a_faulty_helper_is_worked_out_again_with_ours(folder):
    cells = (
        "def inputCard(name):\n    return [][0]",
        "from enigma_widgets.engine.bletchley import CODES\ncard = inputCard('my_card.txt')",
        "decoded_codes = [code for code in CODES if checkVerifier(card, code)]",
    )
    results = results_of(folder, {"Ann Lee.ipynb": notebook(*cells)})
    assert results.marks("Ann Lee") == [0, 10]


def test_a_wrong_value_is_shown_with_the_cell_that_worked_it_out(folder):
    cell = DECODING.format(path="my_card.txt").replace("append(code)", "append(x)")
    results = results_of(folder, {"Ann Lee.ipynb": notebook("unrelated = 1", cell)})
    for page in (results.page("Ann-Lee"), results.class_page):
        assert "append(x)" in page
        assert "unrelated" not in page


def test_work_with_no_answer_gets_nothing_and_is_flagged(folder):
    untouched = (folder / "handout/Ann-Lee/assignment.ipynb").read_bytes()
    results = results_of(folder, {"Ann Lee.ipynb": untouched, "Ben Cole.py": LETTERS})
    assert results.marks("Ann Lee") == [0, 0]
    assert "Ann Lee: No answer was found in Ann Lee.ipynb." in results.said
    assert "It may be the wrong file" in results.page("Ann-Lee")
    assert "No answer" not in results.notes("Ben Cole")


def test_a_page_from_canvas_is_headed_with_the_rosters_name(folder):
    results = results_of(folder, {"leeann_12_345_machine.py": LETTERS})
    assert "<title>Ann Lee: Homework" in results.page("Ann-Lee")


def test_another_card_in_the_folder_is_set_aside_once(folder, tmp_path, monkeypatch):
    ann = folder / "handout/Ann-Lee"
    monkeypatch.chdir(write(tmp_path / "home", {"my_card.txt": "last week's"}))
    opened(ann)
    card = (ann / "my_card.txt").read_bytes()
    assert Path("my_card.txt").read_bytes() == card
    Path("my_card.txt").write_bytes(card.replace(b"\n", b"\r\n"))
    opened(ann)
    assert [path.read_text() for path in Path().glob("my_card-*")] == ["last week's"]


def test_a_notebook_handed_out_alone_says_how_to_get_a_machine_file(folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="New > Python File"):
        opened(folder / "handout/Ann-Lee").check("machine.py")


@pytest.mark.parametrize("assigned", [["read_guess"], ["read_guess", "inputCard"]])
def test_a_text_game_in_a_file_is_checked_on_its_assigned_parts(assigned, workspace):
    assert enigma("assign", assignment_in(workspace / "week", *assigned)).status == 0
    parts = (EXERCISES[name].whole_solution for name in ("another_round", "read_guess"))
    write(workspace, {"game.py": "\n".join(parts)})
    checked = opened(workspace / "week/handout").check("game.py")
    assert [(result.name, result.passed) for result in checked.results] == [("read_guess", True)]


def test_a_handout_with_nothing_for_a_file_says_so(workspace):
    assert enigma("assign", assignment_in(workspace / "week", "score")).status == 0
    with pytest.raises(InputError, match=r'checks no files.*"score"'):
        opened(workspace / "week/handout").check("game.py")
