"""An assignment through a class folder: released, handed in, collected and returned."""

import json
import os
import time
from contextlib import chdir

import nbformat
import pytest

from enigma_widgets import join, teacher_desk
from enigma_widgets.exercises import personal
from enigma_widgets.files.exchange import parcels
from enigma_widgets.files.exchange.class_folder import ClassFolder
from enigma_widgets.files.exchange.messages import EVERYONE
from enigma_widgets.grading.assignment.roster import TOKEN
from tests.grading.kit import assignment_in, enigma
from tests.teaching.school import EARLY_RETURN, RIGHT


def press(desk, action, **arguments):
    desk.act(action, **arguments)
    assert not desk.view["refused"], desk.view["message"]
    return desk.view["message"]["detail"]


def desk_for(school, *names, roster=None, extra=""):
    folder = assignment_in(school.root / "week1", "keep_small", *names, extra=extra)
    (school.root / "list.txt").write_text(roster or "")
    assert enigma("assign", folder, *["--roster", "list.txt"] * bool(roster)).status == 0
    desk = teacher_desk(school.root)
    press(desk, "open_assignment", name="week1")
    return desk


def answer(pupil, source):
    pupil.sees()
    path = pupil.folder / "week1/assignment.ipynb"
    work = json.loads(path.read_bytes())
    for cell in work["cells"]:
        if cell["source"].startswith("def keep_small"):
            cell["source"] = source
    path.write_text(json.dumps(work))


def hand_in(pupil):
    with chdir(pupil.folder / "week1"):
        panel = join()
        panel.act("hand_in", id=panel.view["assignments"][0]["id"])
    assert not panel.view["refused"], panel.view["message"]
    return pupil.sees()["assignments"][0]["receipt"]


def grade(desk):
    press(desk, "grade")
    deadline = time.monotonic() + 120
    while desk.view["pending"] and time.monotonic() < deadline:
        time.sleep(0.05)
        desk.refresh()
    press(desk, "go", step="return")
    return {name: total for name, total, _ in desk.view["screen"]["rows"]}


def test_namesakes_each_get_their_own_mark_and_feedback(school):
    desk = desk_for(school, extra="due = 2999-01-01\nlate_penalty_percent = 50")
    first = school.pupil("Sam")
    assert "1 student" in press(desk, "release")
    answer(first, RIGHT)
    nbformat.validate(nbformat.read(first.folder / "week1/assignment.ipynb", 4))
    receipt = hand_in(first)
    assert receipt["is_delivered"] and receipt["files"] == ["assignment.ipynb"]
    press(desk, "collect")
    assert desk.view["exchange"]["receipts"] == {"Sam": receipt["code"]}

    late_joiner, idle = school.pupil("Sam"), school.pupil("Idle")
    answer(late_joiner, EARLY_RETURN)
    hand_in(late_joiner)
    for path in school.posts.glob("*.work-*"):  # from a computer whose clock is centuries fast
        os.utime(path, (9e9, 9e9))
    press(desk, "collect")
    totals = grade(desk)
    assert totals.pop("Sam") == "10"
    assert list(totals) == [f"Sam-{late_joiner.sees()['tag']}"]
    assert "2 students" in press(desk, "send_feedback")
    for pupil, has_slip in [(first, False), (late_joiner, True)]:
        page = pupil.folder / pupil.sees()["assignments"][0]["feedback"]
        assert ("return kept" in page.read_text(encoding="utf-8")) is has_slip
    assert idle.sees()["assignments"][0]["feedback"] is None


def test_a_personal_version_goes_only_to_a_name_that_settles_who_it_is(school):
    desk = desk_for(school, personal.NAMES[2], roster="Student A\nStudent B\nStudent C\n")
    pupils = [school.pupil(name) for name in ("student a", "Student B", "Student B", "Other")]
    said = press(desk, "release")
    assert "goes to 1 student" in said and "Other; Student B (" in said
    texts = []
    for pupil in pupils:
        texts.append((pupil.folder / pupil.sees()["assignments"][0]["notebook"]).read_text("utf-8"))
    own = (school.root / "week1/handout/Student-A/assignment.ipynb").read_text("utf-8")
    assert [TOKEN.findall(text) for text in texts] == [TOKEN.findall(own), [], [], []]
    assert ["handout.sign_in(" in text for text in texts] == [False, True, True, True]


def test_releasing_again_replaces_no_work(school):
    desk, pupil = desk_for(school), school.pupil("Student A")
    (pupil.folder / "week1").mkdir()
    press(desk, "release")
    assert pupil.sees()["assignments"][0]["notebook"] == "week1-1/assignment.ipynb"
    mine = (pupil.folder / "week1-1").rename(pupil.folder / "mine")
    (mine / "assignment.ipynb").write_text("my answers")
    press(desk, "release")
    assert pupil.sees()["assignments"][0]["notebook"] == "mine/assignment.ipynb"
    settings = school.root / "week1/assignment.toml"
    settings.write_text(settings.read_text().replace("= 10", "= 5"))
    enigma("assign", settings.parent)
    press(desk, "release")
    assert pupil.sees()["assignments"][0]["notebook"] == "mine/assignment-2.ipynb"
    assert (mine / "assignment.ipynb").read_text() == "my answers"


def test_a_receipt_says_when_work_is_undelivered_or_has_changed(school):
    desk, pupil = desk_for(school), school.pupil("Student A")
    press(desk, "release")
    answer(pupil, EARLY_RETURN)
    away = school.folder.rename(school.root / "away")
    assert not hand_in(pupil)["is_delivered"]
    away.rename(school.folder)
    receipt = pupil.sees()["assignments"][0]["receipt"]
    assert receipt["is_delivered"] and not receipt["is_outdated"]
    press(desk, "collect")
    answer(pupil, RIGHT)
    assert pupil.sees()["assignments"][0]["receipt"]["is_outdated"]
    again = hand_in(pupil)
    pupil.press("leave")
    press(desk, "collect")
    assert desk.view["exchange"]["receipts"] == {"Student-A": again["code"]}
    earlier = school.root / "week1/uploads/class-folder-earlier-1/Student-A/assignment.ipynb"
    assert "return kept" in earlier.read_text()


@pytest.mark.parametrize("name", ["../out.py", "/out.py", "a\\..\\b.py", "C:b.py", ".x", "NUL", ""])
def test_a_parcel_cannot_write_outside_its_folder(school, name):
    pupil, files = school.pupil("Student A"), parcels.packed({name: b"x", "a.ipynb": b"{}"})
    ClassFolder(school.folder).send(
        EVERYONE, f"handout-{'0' * 16}", {"folder": "..", "files": files}
    )
    assert pupil.sees()["assignments"] == []
    assert [path.name for path in pupil.folder.iterdir()] == [".enigma-class"]


def test_work_that_cannot_be_read_is_counted_and_stops_nobody_elses(school):
    desk, pupil = desk_for(school), school.pupil("Student A")
    press(desk, "release")
    desk.act("collect")
    assert "Nobody has handed this in" in desk.view["message"]["detail"]
    answer(pupil, RIGHT)
    hand_in(pupil)
    [good] = school.posts.glob("*.work-*")
    document = json.loads(good.read_bytes())
    for number, files in enumerate([{"a": "eA==", "a/b": "eA=="}, {"a.py": 7}, {"a.py": "!"}]):
        bad = good.with_name(f"{number:032x}{good.name[32:]}")
        bad.write_text(json.dumps(document | {"name": "Other", "body": {"files": files}}))
    press(desk, "collect")
    assert desk.view["message"]["headline"].startswith(
        "Collected from 1 student. 3 files could not"
    )
