"""The built site in Chromium, on a host's sub-folder: pytest tests/web/check_site.py

Set ENIGMA_PYODIDE to a Pyodide distribution, or one is put together with npm and pip.
"""

import json
import os
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from enigma_widgets.classroom import notebooks
from enigma_widgets.cli import main
from enigma_widgets.engine import bletchley
from enigma_widgets.exercises import LESSONS, find_lesson
from tests.browser.harness import LAPTOP
from tests.browser.notebook import Notebook
from tests.web.pyodide import assemble

FIRST = LESSONS[0].notebook
SAVED = """async path => {
    const file = await jupyterapp.serviceManager.contents.get(path, {content: true});
    return JSON.stringify(file.content);
}"""
START_AT_END = """source => {
    const notebook = jupyterapp.shell.currentWidget.content;
    notebook.model.sharedModel.addCell({cell_type: "code", source});
    notebook.activeCellIndex = notebook.widgets.length - 1;
    notebook.deselectAll();
    void jupyterapp.commands.execute("notebook:run-cell");
}"""
REPLACE_CELLS = """cells => {
    const notebook = jupyterapp.shell.currentWidget.content.model.sharedModel;
    const old = notebook.cells.length;
    notebook.insertCells(old, cells.map(({id, ...cell}) => cell));
    notebook.deleteCellRange(0, old);
}"""


@pytest.fixture(scope="module")
def address(host, tmp_path_factory):
    folder, origin = host
    pyodide = os.environ.get("ENIGMA_PYODIDE") or assemble(tmp_path_factory.mktemp("pyodide"))
    assert main(["site", str(folder / "year-9"), "--pyodide", str(pyodide)]) == 0
    path = folder / "year-9/jupyter-lite.json"
    settings = json.loads(path.read_text())
    page = settings["jupyter-config-data"]
    page["exposeAppInBrowser"] = True
    page["settingsOverrides"]["@jupyterlab/notebook-extension:tracker"] = {"windowingMode": "none"}
    path.write_text(json.dumps(settings))
    return f"{origin}/year-9/"


@pytest.fixture(scope="module")
def student(browser, address):
    """One student's browser. The course's first notebook opens by itself."""
    context = browser.new_context(viewport=LAPTOP)
    asked = []
    context.on("request", lambda request: asked.append(request.url))
    page = context.new_page()
    page.set_default_timeout(180_000)
    page.on("dialog", lambda dialog: dialog.accept())
    notebook = Notebook(page, FIRST)
    page.goto(address)
    notebook.wait_until_ready()
    notebook.run_all()
    yield notebook
    context.close()
    assert {urlsplit(url).hostname for url in asked if url.startswith("http")} == {"127.0.0.1"}


def played(student, source, inputs):
    """Runs the source in a new last cell, types into each box, and returns the cell's output."""
    student.page.evaluate(START_AT_END, source)
    output = student.output(student.cells.count() - 1)
    for typed in inputs:
        box = output.locator(".jp-Stdin-input").element_handle()
        box.fill(typed)
        box.press("Enter")
        box.wait_for_element_state("hidden")
    return output


def test_the_first_lesson_runs_with_nothing_to_install(student):
    assert student.errors() == []
    expect(student.run("import sys\nsys.platform")).to_contain_text("emscripten")
    expect(student.output(1)).to_contain_text("Ready.")


def test_bletchley_is_won_by_clicking(student):
    panel = student.run('play("bletchley", puzzle="CNF 6YV H3W")').locator(".ew")
    code = bletchley.Puzzle.from_id("CNF 6YV H3W").code
    for shape, digit in zip(("Triangle", "Square", "Circle"), str(code), strict=True):
        panel.get_by_role("radio", name=f"{shape} {digit}").click()
    panel.get_by_role("button", name="Ask A", exact=True).click()
    expect(panel.get_by_role("status")).to_contain_text(f"A says yes to {code}")
    panel.get_by_role("button", name=f"Declare {code}").click()
    panel.get_by_role("button", name="Yes, declare").click()
    expect(panel.get_by_role("status")).to_contain_text("Cracked!")


def test_mastermind_is_won_by_clicking(student):
    panel = student.run('play("mastermind", level="beginner", code="1234")').locator(".ew")
    for key in ("Start", *"1234", "Enter"):
        panel.get_by_role("button", name=key, exact=True).click()
    expect(panel.get_by_role("status")).to_contain_text("You won in 1 guess")


def test_an_endless_loop_is_stopped(student):
    endless = "def f(t, s, c):\n    while True: pass\ncheck('square_is_four', f).mistake"
    expect(student.run(endless)).to_contain_text("endless-loop")


def test_a_pass_and_the_work_survive_a_reload_and_can_be_downloaded(student):
    page = student.page
    student.cells.filter(has_text="number_of_codes = ").locator(".cm-content").first.click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("number_of_codes = 5 * 25")
    page.keyboard.press("Shift+Enter")
    page.keyboard.press("Shift+Enter")
    expect(student.cells.filter(has_text="✓ number_of_codes")).to_have_count(1)
    for _ in range(60):  # nobody presses Save
        if "✓ number_of_codes" in page.evaluate(SAVED, FIRST):
            break
        page.wait_for_timeout(500)
    page.reload()
    student.wait_until_ready()
    progress = student.run("from enigma_widgets import progress\nprogress()")
    expect(progress).to_contain_text("✓ Count the codes")
    page.get_by_role("menuitem", name="File", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Download", exact=True).click()
    assert download.value.suggested_filename == FIRST
    cells = json.loads(download.value.path().read_text())["cells"]
    assert "number_of_codes = 5 * 25" in ["".join(cell["source"]) for cell in cells]


def test_a_machine_file_is_checked_and_can_be_downloaded(student):
    student.run(
        "from enigma_widgets import check\n"
        "from enigma_widgets.files.course_files import machine_file\n"
        "from enigma_widgets.exercises import MACHINE\n"
        "with open('machine.py', 'wb') as file:\n"
        "    file.write(machine_file(*(each.solution for each in MACHINE)))\n"
    )
    expect(student.run("check('machine.py')")).to_contain_text("5 of 5")
    student.command("filebrowser:activate")
    student.command("filebrowser:refresh")
    student.page.locator(".jp-DirListing-item", has_text="machine.py").click(button="right")
    with student.page.expect_download() as download:
        student.page.get_by_role("menuitem", name="Download", exact=True).click()
    assert "def guessToIndex" in download.value.path().read_text()


def test_the_text_game_is_played_by_typing_and_from_its_file(student):
    lesson = find_lesson("5a")
    student.run("%reset -f")
    for cell in notebooks.solved(lesson)["cells"]:
        if cell["cell_type"] == "code":
            student.run("".join(cell["source"]))
    for source in ("text_game(cards)", "%run game.py"):
        screen = played(student, source, ["9", "241", "a,b,c", "n", "341"])
        expect(screen).to_contain_text("Three digits: 241")
        expect(screen).to_contain_text("You win!")


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.notebook)
def test_every_lesson_runs_and_its_solutions_pass(student, lesson):
    """All in one kernel, since starting one is the slow part."""
    student.run("%reset -f")
    cells = [cell for cell in notebooks.solved(lesson)["cells"] if cell["cell_type"] == "code"]
    student.page.evaluate(REPLACE_CELLS, [{**c, "source": "".join(c["source"])} for c in cells])
    student.run_all()
    assert student.errors() == []
    for trouble in ("Loading widget", "Error displaying widget", "Failed to load"):
        expect(student.cells.filter(has_text=trouble)).to_have_count(0)
    shown = student.contents()["cells"]
    checks = [cell for cell in shown if cell["metadata"].get("enigma", {}).get("part") == "check"]
    verdicts = ["".join(cell["outputs"][-1]["data"]["text/plain"]) for cell in checks]
    assert len(verdicts) == len(lesson.exercises)
    assert [verdict for verdict in verdicts if not verdict.startswith("✓")] == []
