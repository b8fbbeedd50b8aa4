"""The site and the decks in Chromium. These fetch from npm and pip, so they run only by name.

Set ENIGMA_PYODIDE to a Pyodide distribution, or one is put together with npm and pip.
"""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from enigma_widgets.cli import main
from tests.browser.harness import CHROMIUM_FLAGS, find_chromium
from tests.web.host import expose_app, serving
from tests.web.student import PATIENCE


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("host")) as host:
        yield host


@pytest.fixture(scope="session")
def address(host, tmp_path_factory):
    """Of the built site, in a sub-folder of the host."""
    from tests.web.pyodide import assemble  # the slides need no `site` extra

    pyodide = os.environ.get("ENIGMA_PYODIDE") or assemble(tmp_path_factory.mktemp("pyodide"))
    assert main(["site", str(host.folder / "year-9"), "--pyodide", str(pyodide)]) == 0
    expose_app(host.folder / "year-9", every_cell=True)
    return f"{host.origin}/year-9/"
