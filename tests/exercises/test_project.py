"""The project takes any of its three briefs, written in a file, and comes with its rubric."""

import json
from runpy import run_path

import pytest

from enigma_widgets import check
from enigma_widgets.exercises import COURSE, find_lesson
from enigma_widgets.grading.assignment import settings
from enigma_widgets.grading.assignment.sample import filled_in
from enigma_widgets.teaching.desk.setting import SetStep
from tests.grading.kit import Results, enigma, write

PROJECT = find_lesson("16")
FIRST, SECOND = (each.solution for each in PROJECT.exercises[:2])
REST = "\n".join(each.solution[each.solution.rindex("def ") :] for each in PROJECT.exercises[2:])
MAIN = '\nif __name__ == "__main__":\n    play_game(input())\n'
TREASURE = """
BRIEF = "B"
def is_allowed(text):
    return len(text) == 2 and text[0] in "abcdefgh" and text[1] in "12345678"
def give_clue(secret, guess):
    return sum(abs(ord(a) - ord(b)) for a, b in zip(secret, guess))
"""
MEETING = """
BRIEF = "C"
def is_allowed(text):
    return text in [f"{h:02}:{m:02}" for h in range(24) for m in range(60)]
def minutes(time):
    return int(time[:2]) * 60 + int(time[3:])
def give_clue(secret, guess):
    gap = minutes(secret) - minutes(guess)
    return "much " * (abs(gap) > 60) + ("later" if gap > 0 else "earlier") if gap else "right"
"""
PROGRAMS = {
    "words": f"{FIRST}\n{SECOND}\n",
    "treasure": TREASURE,
    "meeting": MEETING,
    "edge": MEETING.replace("> 60", ">= 60"),
    "lazy": 'BRIEF = "B"\ndef is_allowed(text): return True\ndef give_clue(a, b): return 5\n',
    "unknown": TREASURE.replace('"B"', '"D"'),
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project") / "set"
    assert enigma("assign", folder, "--exercises", "16").status == 0
    return folder


@pytest.fixture(scope="module")
def results(folder):
    blank = json.loads((folder / "handout/assignment.ipynb").read_bytes())
    loading = filled_in(blank, PROJECT.exercises, lambda *_: "%run -n project.py")
    for name, program in PROGRAMS.items():
        files = {"assignment.ipynb": json.dumps(loading), "project.py": program + REST + MAIN}
        write(folder.parent / "class" / name, files)
    return Results(folder, folder.parent / "class", folder.parent / "out")


@pytest.mark.parametrize("student", ["words", "treasure", "meeting"])
def test_each_brief_can_earn_every_milestone(results, student):
    assert results.marks(student)[:4] == [10] * 4


def test_a_wrong_edge_loses_points_and_other_briefs_cases_earn_none(results):
    assert 0 < float(results.rows["edge"]["give_clue"]) < 10
    assert results.marks("unknown")[:2] == results.marks("lazy")[:2] == [0, 0]


def test_choosing_the_lesson_sets_its_rubric(folder, tmp_path):
    assert tuple(item[:3] for item in settings.load(folder, COURSE).by_hand) == PROJECT.rubric
    groups = SetStep(COURSE, tmp_path, None).describe()["lessons"]
    offered = [item["name"] for group in groups for item in group["by_hand"]]
    assert offered == [name for name, _, _ in PROJECT.rubric]


def test_the_whole_file_is_kept_for_marking_by_hand(folder, results):
    kept = [json.loads(path.read_bytes())["program"] for path in folder.glob("*/graded/*.json")]
    assert (TREASURE + REST + MAIN).strip() in map(str.strip, kept)


@pytest.mark.parametrize("student", ["words", "treasure", "meeting"])
def test_removing_secrets_from_the_list_being_looped_over_fails(workspace, student):
    skipping = """
def secrets_left(secrets, history):
    left = list(secrets)
    for guess, clue in history:
        for each in left:
            if give_clue(each, guess) != clue:
                left.remove(each)
    return left
"""
    write(workspace, {"project.py": PROGRAMS[student] + skipping})
    answer = run_path(str(workspace / "project.py"))["secrets_left"]
    assert check("secrets_left", answer).status == "failed"


def test_feedback_shows_the_file_as_it_is_after_an_edit(workspace):
    for body in ("return text[0]", "return text[0] + text[1]"):
        write(workspace, {"project.py": f'BRIEF = "B"\ndef is_allowed(text):\n    {body} + 1\n'})
        answer = run_path(str(workspace / "project.py"))["is_allowed"]
        assert body in check("is_allowed", answer).code
