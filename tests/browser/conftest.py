import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from enigma_widgets.engine import saved_games
from tests.browser.harness import find_chromium, open_lab


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.browser)


# Not the whole session: Playwright keeps an event loop running, which other tests would trip on.
@pytest.fixture(scope="package")
def lab():
    """One JupyterLab server and one Chromium for all the browser tests."""
    if find_chromium() is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Chromium is not on the PATH. Install it to run the browser tests.")
    with open_lab() as running:
        yield running


@pytest.fixture(scope="module")
def notebook(lab, request):
    """One for all of a file's tests, which starts with that file's SET_UP."""
    opened = lab.new(request.module.SET_UP)
    opened.run_all()
    yield opened
    opened.close()


@pytest.fixture
def show(notebook):
    def run(source):
        panel = notebook.run(f"panel = {source}\npanel").locator(".ew")
        expect(panel).to_be_visible()
        return panel

    yield run
    (notebook.path.parent / saved_games.FILENAME).unlink(missing_ok=True)
    errors, notebook.script_errors[:] = [*notebook.errors(), *notebook.script_errors], []
    notebook.command("notebook:clear-all-cell-outputs")
    assert errors == []
