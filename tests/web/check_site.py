"""The built site in Chromium, on a host's sub-folder: pytest tests/web/check_site.py"""

import json

import pytest
from playwright.sync_api import expect

from enigma_widgets.engine import bletchley, saved_games
from enigma_widgets.exercises import COURSE, LESSONS, find_lesson
from enigma_widgets.publishing import notebooks
from tests.browser.harness import wait_until
from tests.grading.kit import LETTERS, Results, assignment_in, enigma, write
from tests.grading.test_preview import BY_LINE_NUMBER
from tests.web.student import FIRST, WRITE_MACHINE, type_reply, visiting

COMPLETE = """async code => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    return (await kernel.requestComplete({code, cursor_pos: code.length})).content.matches;
}"""
KERNEL_ID = "() => jupyterapp.shell.currentWidget.sessionContext.session.kernel.id"
HAS_KEPT = """async name => {
    const [kept] = await (await caches.open("/enigma-bytecode")).matchAll();
    return (await kept?.text())?.includes(name);
}"""
RUN_ASIDE = """async code => {
    const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
    return (await kernel.requestExecute({code}).done).content.status;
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
def student(browser, address):
    with visiting(browser, address) as student:
        student.wait_until_ready()
        student.run_all()
        yield student


def played(student, source, inputs):
    """Runs the source in a new last cell, types into each box, and returns the cell's output."""
    student.page.evaluate(START_AT_END, source)
    output = student.output(student.cells.count() - 1)
    for typed in inputs:
        type_reply(output, typed)
    return output


def has_saved_game(student):
    saved = student.saved(saved_games.FILENAME)
    return saved and json.loads(saved)["games"]["bletchley"]["unfinished"]


def test_the_first_lesson_runs_with_nothing_to_install(student):
    assert student.errors() == []
    expect(student.run("import sys\nsys.platform")).to_contain_text("emscripten")
    expect(student.output(2)).to_contain_text("Ready.")


def test_the_first_lesson_needs_neither_numpy_nor_jedi_and_tab_completes(student, host):
    assert [path for path, _ in host.sent if "pyodide/numpy" in path or "parso" in path] == []
    assert student.page.evaluate(COMPLETE, "triangle_is_s") == ["triangle_is_small"]


def test_numpy_is_fetched_for_the_solver_and_a_lost_connection_can_be_made_good(student, host):
    solve = "from enigma_widgets.engine.mastermind import entropy\nentropy.__name__.upper()"
    [wheel] = host.folder.rglob("numpy-*.whl")
    hidden = wheel.rename(wheel.with_suffix(".hidden"))
    try:
        expect(student.run(solve)).to_contain_text("Check your connection")
    finally:
        hidden.rename(wheel)
    expect(student.run(solve)).to_contain_text("ENTROPY")
    expect(student.run("import numpy\nint(numpy.arange(100).sum())")).to_contain_text("4950")


def test_bletchley_is_won_by_clicking(student):
    panel = student.run('play("bletchley", puzzle="CNF 6YV H3W")').locator(".ew")
    code = bletchley.Puzzle.from_id("CNF 6YV H3W").code
    for shape, digit in zip(("Triangle", "Square", "Circle"), str(code), strict=True):
        panel.get_by_role("radio", name=f"{shape} {digit}").click()
    panel.get_by_role("button", name="Ask A", exact=True).click()
    expect(panel.get_by_role("status")).to_contain_text(f"A says yes to {code}")
    panel.get_by_role("button", name=f"Final answer: {code}").click()
    panel.get_by_role("button", name="Yes, answer").click()
    expect(panel.get_by_role("status")).to_contain_text("Cracked!")


def test_mastermind_is_won_by_clicking(student):
    panel = student.run('play("mastermind", level="beginner", code="1234")').locator(".ew")
    for key in ("Start", *"1234", "Enter"):
        panel.get_by_role("button", name=key, exact=True).click()
    expect(panel.get_by_role("status")).to_contain_text("You won in 1 guess")


def test_a_handouts_last_cell_previews_the_saved_notebook(browser, address, tmp_path):
    assert enigma("assign", tmp_path, "--exercises", "getVerifierInput,guessToIndex").status == 0
    cells = json.loads((tmp_path / "handout/assignment.ipynb").read_bytes())["cells"]
    answers = [c for c in cells if c["cell_type"] == "code" and c["source"].startswith("def ")]
    answers[0]["source"], answers[1]["source"] = LETTERS, BY_LINE_NUMBER
    with visiting(browser, address) as student:
        student.wait_until_ready()
        student.page.evaluate(REPLACE_CELLS, cells[:-1])
        student.run_all()
        student.command("docmanager:save")
        output = student.run(cells[-1]["source"])
        expect(output).to_contain_text("What the grader finds")
        assert (
            "✓ getVerifierInput" in output.inner_text() and "another order" in output.inner_text()
        )
        expect(student.run("check('guessToIndex', guessToIndex)")).to_contain_text("passed")


def test_an_endless_loop_is_stopped(student):
    endless = "def f(t, s, c):\n    while True: pass\ncheck('square_is_four', f).mistake"
    expect(student.run(endless)).to_contain_text("endless-loop")


def test_a_notebook_and_a_machine_file_can_each_be_downloaded(student):
    page = student.page
    student.answer("mystery_code", "mystery_code = 234")
    student.command("docmanager:save")
    page.get_by_role("menuitem", name="File", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Download", exact=True).click()
    assert download.value.suggested_filename == FIRST
    cells = json.loads(download.value.path().read_text())["cells"]
    assert "mystery_code = 234" in ["".join(cell["source"]) for cell in cells]

    student.run(WRITE_MACHINE)
    student.command("filebrowser:activate")
    student.command("filebrowser:refresh")
    page.locator(".jp-DirListing-item", has_text="machine.py").click(button="right")
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Download", exact=True).click()
    assert "def guessToIndex" in download.value.path().read_text()


def test_a_backup_brings_it_all_to_a_wiped_browser_and_is_graded(
    student, browser, address, tmp_path
):
    student.answer("number_of_codes", "number_of_codes = 5 * 25")
    student.page.keyboard.press("Shift+Enter")
    student.page.keyboard.press("Shift+Enter")
    expect(student.cells.filter(has_text="✓ number_of_codes")).to_have_count(1)
    expect(student.run(f"{WRITE_MACHINE}check('machine.py')")).to_contain_text("5 of 5")
    student.run("open('cards/mine.txt', 'w').write('Carré')")
    panel = student.run('play("bletchley", seed=7)').locator(".ew")
    panel.get_by_role("button", name="Ask A", exact=True).click()
    expect(panel.get_by_role("status")).to_contain_text("A says")
    wait_until(lambda: has_saved_game(student), lambda: "The game was not saved")
    download = student.download("Student A")
    backup = download.path().read_bytes()

    with visiting(browser, address) as wiped:
        wiped.wait_until_ready()
        wiped.page.evaluate(RUN_ASIDE, "import enigma_widgets as e; e.prepare(machine=True)")
        assert "both versions" not in wiped.restore(backup)
        expect(wiped.cells.filter(has_text="number_of_codes = 5 * 25")).to_have_count(1)
        wiped.wait_until_ready()
        expect(wiped.run("e.progress()")).to_contain_text("✓ Count the codes")
        expect(wiped.run("import machine; machine.guessToIndex(111)")).to_contain_text("(2, 5)")
        expect(wiped.run("open('cards/mine.txt').read().upper()")).to_contain_text("CARRÉ")
        expect(wiped.run('e.play("bletchley", seed=7)')).to_contain_text("Carry on")

    folder = assignment_in(tmp_path / "assignment", "number_of_codes", "guessToIndex")
    source = write(tmp_path, {download.suggested_filename: backup}) / download.suggested_filename
    assert Results(folder, source, tmp_path / "out").marks("Student A") == [10, 10]


def test_the_text_game_is_played_by_typing_and_from_its_file(student):
    lesson = find_lesson("5a")
    student.run("%reset -f")
    for cell in notebooks.solved(lesson, COURSE)["cells"]:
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
    cells = [
        cell for cell in notebooks.solved(lesson, COURSE)["cells"] if cell["cell_type"] == "code"
    ]
    student.page.evaluate(REPLACE_CELLS, [{**c, "source": "".join(c["source"])} for c in cells])
    student.run_all_typing("4")
    assert student.errors() == []
    for trouble in ("Loading widget", "Error displaying widget", "Failed to load"):
        expect(student.cells.filter(has_text=trouble)).to_have_count(0)
    shown = student.contents()["cells"]
    checks = [cell for cell in shown if cell["metadata"].get("enigma", {}).get("part") == "check"]
    verdicts = ["".join(cell["outputs"][-1]["data"]["text/plain"]) for cell in checks]
    assert len(verdicts) == len(lesson.exercises)
    assert [verdict for verdict in verdicts if not verdict.startswith("✓")] == []


def test_the_next_lesson_takes_the_waiting_python_and_finds_the_files(browser, address):
    kernels = "() => [...jupyterapp.serviceManager.sessions.running()].map(s => s.kernel.id)"
    with visiting(browser, address) as student:
        student.wait_until_ready()
        student.page.wait_for_function(f"({kernels})().length === 2")
        spare = student.page.evaluate(kernels)[1]
        student.run("open('helper.py', 'w').write('ANSWER = 6 * 7')")
        student.command("docmanager:open", path=LESSONS[1].notebook)
        student.wait_until_ready()
        assert student.page.evaluate(KERNEL_ID) == spare
        source = "from enigma_widgets import *; import helper; assert helper.ANSWER == 42"
        assert student.page.evaluate(RUN_ASIDE, source) == "ok"
        student.page.wait_for_function(f"({kernels})().length === 3")


def test_a_later_start_uses_the_kept_bytecode(browser, address):
    is_kept = "'/lib/python314.zip/colorsys.py' in __import__('sitecustomize')._compiled"
    with visiting(browser, address) as student:
        student.wait_until_ready()
        student.page.evaluate(RUN_ASIDE, "import colorsys")
        wait_until(lambda: student.page.evaluate(HAS_KEPT, "colorsys.py"), lambda: "Not kept")
        student.page.reload()
        student.wait_until_ready()
        assert student.page.evaluate(RUN_ASIDE, f"assert {is_kept}") == "ok"


def test_with_no_service_worker_nothing_says_ready(browser, address):
    with visiting(browser, address, service_worker=False) as student:
        expect(student.page.locator("#enigma-backup")).to_contain_text("cannot be saved")
        student.wait_until_ready()
        shown = student.run("from enigma_widgets import prepare\nprepare()")
        expect(shown).to_contain_text("cannot save files")
        expect(shown).not_to_contain_text("Ready")


@pytest.mark.parametrize("source", ["while True:\n    print(triangle)", "while True: pass"])
def test_an_endless_cell_is_stopped_and_the_session_kept(student, source):
    student.run("triangle = 2")
    expect(student.run(source)).to_contain_text("This cell was stopped")
    expect(student.run("triangle * 111")).to_contain_text("222")


def test_the_stop_button_ends_a_loop_that_asks_for_ever(student):
    student.run("triangle = 2")
    output = played(student, "while True:\n    input('Again? ')", ["y"])
    output.locator(".jp-Stdin-input").wait_for()
    student.command("notebook:interrupt-kernel")
    expect(output).to_contain_text("You stopped this cell")
    student.wait_until_ready()
    expect(student.run("triangle * 111")).to_contain_text("222")
