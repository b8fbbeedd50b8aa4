"""The step viewer in real JupyterLab."""

from playwright.sync_api import expect

from tests.browser.panel import CLIPPED, button, press, tape

SET_UP = "from enigma_widgets import prepare\nprepare()"
CELL = """%%trace
grid = [[1, 0], [0, 1]]
total = 0
for y in range(2):
    row = grid[y]
    total += grid[y][1]
    print("<b>", total)"""


def test_a_cell_is_stepped_through_by_keyboard_and_is_accessible_everywhere(notebook):
    panel = notebook.run(CELL).locator(".ew")
    button(panel, "Next →").press("Enter")
    cells = [(cell["cell_type"], cell["source"]) for cell in notebook.contents()["cells"]]
    keyboard = notebook.page.keyboard
    keyboard.type("xddm")
    for key in ("End", "ArrowLeft", "ArrowLeft"):
        keyboard.press(key)
    expect(tape(panel)).to_contain_text("Line 6. total is now 1.")
    expect(panel.locator(".ew-grid .ew-read")).to_have_text("1")
    expect(panel).to_contain_text("the same list as grid[1]")
    panel.get_by_role("slider").press("ArrowRight")
    expect(tape(panel)).to_contain_text("It prints <b> 1.")
    assert [(cell["cell_type"], cell["source"]) for cell in notebook.contents()["cells"]] == cells
    assert notebook.serious_violations() == []
    notebook.set_theme("Dark")
    with notebook.resized(width=360):
        assert notebook.serious_violations() == []
        assert [part for part in panel.evaluate(CLIPPED) if "ew-passes" not in part] == []
    notebook.set_theme("Light")
    press(panel, "Start")
    expect(panel.get_by_role("slider")).to_have_value("0")
    assert notebook.evaluate("total") == "1"
    assert [*notebook.errors(), *notebook.script_errors] == []
