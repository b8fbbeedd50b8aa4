"""A handout in real JupyterLab, alone in an empty folder."""

import shutil

from playwright.sync_api import expect

from tests.grading.frozen_work import ANSWERS_OF_A, FROZEN, answered

PACKET_2 = FROZEN / "packet-2"


def test_a_handout_checks_the_courses_the_teachers_and_the_personal_exercises(lab, tmp_path):
    path = tmp_path / "assignment.ipynb"
    path.write_text(answered(FROZEN / "handout-a.json", ANSWERS_OF_A), encoding="utf-8")
    notebook = lab.open(path)
    notebook.run_all()
    assert notebook.errors() == []
    for name in ANSWERS_OF_A:
        expect(notebook.page.get_by_text(f"✓ {name}: passed")).to_have_count(1)
    last_hint = notebook.run('hint("digit_sum", 2)')
    expect(last_hint).to_contain_text("That was the last hint.")
    expect(last_hint).not_to_contain_text("solution")
    notebook.close()


def test_a_student_signs_in_to_the_single_handout_and_run_all_never_stops(lab, tmp_path):
    notebook = lab.open(shutil.copy(PACKET_2 / "single.json", tmp_path / "assignment.ipynb"))
    notebook.run_all()
    assert notebook.errors() == []
    expect(notebook.page.get_by_text("cracked_code: sign in first")).to_have_count(2)
    expect(notebook.run('handout.sign_in("1001")')).to_contain_text("Signed in as 1001")
    task = notebook.run('handout.task("cracked_code")')
    expect(task.locator("strong").first).to_have_text("present")
    assert (notebook.path.parent / "my_card.txt").is_file()
    notebook.close()
