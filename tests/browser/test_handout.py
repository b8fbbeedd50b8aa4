"""A handout in real JupyterLab, alone in an empty folder."""

from playwright.sync_api import expect

from tests.grading.frozen_work import ANSWERS_OF_A, FROZEN, answered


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
