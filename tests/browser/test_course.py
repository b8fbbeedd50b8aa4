"""The course as a student meets it: started by the command, and taken in a real browser."""

import json
import os
import re
import signal
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from enigma_widgets.engine import bletchley
from enigma_widgets.engine.bletchley.codes import SHAPES
from enigma_widgets.exercises import COURSE, LESSONS
from enigma_widgets.files.resources import LESSON_FOLDER
from enigma_widgets.publishing.workspace import copy_course
from tests.browser.harness import TIMEOUT_SECONDS, private_folders, wait_until

FIRST = LESSONS[0].notebook


@pytest.fixture(scope="module")
def lesson(lab):
    copy_course(lab.root / "course", COURSE)
    opened = lab.open(f"course/{FIRST}")
    opened.run_all()
    yield opened
    opened.close()


def press(panel, name):
    panel.get_by_role("button", name=name, exact=True).click()


def propose(panel, code):
    for shape, digit in zip(SHAPES, str(code), strict=True):
        panel.get_by_role("radio", name=f"{shape} {digit}").click()


def win_bletchley(panel):
    """Plays on what the page shows: the cards, and each answer as it comes."""
    shown = re.search(r"\b[A-Z0-9]{3} [A-Z0-9]{3} [A-Z0-9]{3}\b", panel.inner_text())
    cards, answers = bletchley.Puzzle.from_id(shown[0]).cards, []
    while question := bletchley.best_question(cards, answers=answers):
        proposal, verifier = question
        letter = "ABCDEF"[verifier]
        propose(panel, proposal)
        press(panel, f"Ask {letter}")
        status = panel.get_by_role("status")
        expect(status).to_contain_text(re.compile(f"{letter} says (yes|no) to {proposal}"))
        answers.append((proposal, verifier, "says yes" in status.inner_text()))
    (code,) = bletchley.possible_codes(cards, answers=answers)
    propose(panel, code)
    press(panel, f"Final answer: {code}")
    press(panel, f"Yes, answer {code}")
    expect(panel.get_by_role("status")).to_contain_text("Cracked!")
    return answers


def test_an_untrusted_lesson_shows_a_picture_where_the_game_is(lab):
    untrusted = lab.open(LESSON_FOLDER / FIRST)
    output = untrusted.output(3)
    picture = output.get_by_role("img", name="The Bletchley machine")
    expect(picture).to_be_visible()
    expect(picture).to_have_js_property("naturalWidth", 400)
    expect(output.get_by_role("button", name="Bring it back")).to_be_visible()
    untrusted.close()


def test_lesson_0_runs_and_its_game_is_won_by_clicking(lesson):
    assert win_bletchley(lesson.panels.first)
    assert (lesson.errors(), lesson.script_errors) == ([], [])


def test_a_wrong_prediction_opens_its_own_explanation(lesson):
    explanation = lesson.page.locator("blockquote", has_text="It might be, but 1 fits too")
    expect(explanation).to_be_hidden()
    lesson.page.locator("summary", has_text=re.compile("^Its Triangle is 2$")).click()
    expect(explanation).to_be_visible()


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("exit()", "calls exit()"),
        ("quit()", "calls exit()"),
        ("return input()", "calls input()"),
        ("while True: print(square)", "did not end, so it was stopped"),
    ],
)
def test_the_kernel_outlives_a_wild_answer(lesson, body, message):
    source = f"def wild(triangle, square, circle):\n    {body}\ncheck('square_is_four', wild)"
    expect(lesson.run(source)).to_contain_text(message)
    assert lesson.evaluate("triangle") == "2"


def test_feedback_and_the_course_map_are_accessible(lesson):
    lesson.run("display(check('guessToIndex', lambda guess: (1, 1)), progress())")
    assert lesson.serious_violations(".jp-OutputArea .jp-RenderedHTML") == []


def test_both_panels_play_in_notebook_7(lab):
    notebook = lab.new(
        "from enigma_widgets import play\nplay('bletchley', seed=1)",
        "play('mastermind', code='1234')",
        app="notebooks",
    )
    assert notebook.page.evaluate("() => jupyterapp.name") == "Jupyter Notebook"
    notebook.run_all()
    win_bletchley(notebook.panels.first)
    mastermind = notebook.panels.last
    press(mastermind, "Start")
    expect(mastermind.get_by_role("button", name="Give up")).to_be_enabled()
    notebook.page.keyboard.type("1234\n")
    expect(mastermind.get_by_role("status")).to_contain_text(re.compile("won", re.IGNORECASE))
    notebook.close()


@pytest.mark.skipif(sys.platform == "win32", reason="it ends the server with a POSIX signal")
def test_enigma_start_opens_the_first_lesson_and_a_terminal_beside_it(lab, tmp_path):
    environment = {**os.environ, **private_folders(tmp_path), "PATH": os.defpath}
    environment |= {"SHELL": "bash", "HOME": str(tmp_path)}
    (tmp_path / ".bashrc").write_text("PATH=/another/python")
    settings = {
        "ServerApp": {"ip": "127.0.0.1", "port": 0},
        "LabApp": {
            "open_browser": False,
            "news_url": None,
            "extension_manager": "readonly",
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        },
    }
    (tmp_path / "config/jupyter_config.json").write_text(json.dumps(settings))
    command = [sys.executable, "-m", "enigma_widgets", "start", "my course"]
    start = subprocess.Popen(command, cwd=tmp_path, env=environment, start_new_session=True)
    page = lab.browser.new_page()
    try:
        page.goto(what_the_browser_is_given(tmp_path, start))
        heading = page.get_by_role("heading", name="Start here")
        expect(heading).to_be_visible(timeout=TIMEOUT_SECONDS * 1000)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        page.get_by_role("menuitem", name="File").click()
        for item in ("New", "Terminal"):
            page.locator(".lm-Menu").get_by_text(item, exact=True).click()
        page.locator(".xterm").click()
        page.keyboard.insert_text("python -c 'import sys; print(sys.prefix)' > prefix.txt")
        page.keyboard.press("Enter")
        written = tmp_path / "my course/prefix.txt"
        said = wait_until(lambda: written.exists() and written.read_text(), lambda: "no terminal")
        assert said.strip() == sys.prefix
    finally:
        page.close()
        os.killpg(start.pid, signal.SIGTERM)
        start.wait(timeout=TIMEOUT_SECONDS)


def what_the_browser_is_given(folder, start):
    """The address in the page that Jupyter writes for a browser to open."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while start.poll() is None and time.monotonic() < deadline:
        for file in folder.glob("runtime/jpserver-*-open.html"):
            if link := re.search(r'href="(http[^"]+)"', file.read_text()):
                return link[1]
        time.sleep(0.1)
    pytest.fail("enigma start did not bring JupyterLab up")
