import os
from pathlib import Path

import pytest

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
