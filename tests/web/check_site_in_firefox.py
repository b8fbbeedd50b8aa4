"""The built site in Firefox: pytest tests/web/check_site_in_firefox.py

It needs Firefox and geckodriver on the PATH, and leaves screenshots in its temporary folder.
"""

import zipfile

from tests.browser.harness import wait_until
from tests.browser.notebook import READY, RUN_AT_END
from tests.firefox.check_firefox import BLETCHLEY, MASTERMIND, win_bletchley
from tests.firefox.webdriver import CONTROL, ENTER, open_browser
from tests.web.student import WRITE_MACHINE

_FIND = """(selector, words) => {
    const all = [...document.querySelectorAll(selector)];
    const found = all.find(part => part.textContent.includes(words));
    found?.scrollIntoView({block: "center"});
    return found;
}"""
OUTPUT = ".jp-OutputArea"


def find(browser, selector, words=""):
    return wait_until(
        lambda: browser.evaluate(_FIND, selector, words), lambda: f"No {selector} has {words!r}"
    )


def click(browser, selector, words):
    browser.drag(find(browser, selector, words))


def wait_for_python(browser):
    wait_until(lambda: browser.evaluate(READY), lambda: "Python did not start")


def run_all(browser):
    wait_for_python(browser)
    browser.evaluate("async () => void await jupyterapp.commands.execute('notebook:run-all-cells')")


def restore(browser, path):
    [picker] = find(browser, "#enigma-backup input").values()
    browser.post(f"element/{picker}/value", text=str(path))


def work_and_download(browser, folder):
    wait_for_python(browser)
    click(browser, ".cm-content", "number_of_codes = ")
    browser.type("a", holding=CONTROL)
    browser.type("number_of_codes = 5 * 25")
    run_all(browser)
    find(browser, OUTPUT, "✓ number_of_codes")
    browser.evaluate(RUN_AT_END, f"{WRITE_MACHINE}check('machine.py')")
    browser.expect("5 of 5", OUTPUT)
    browser.evaluate(RUN_AT_END, MASTERMIND)
    browser.press("Start", *"2718", "Enter")
    browser.expect("You won in 1 guess")
    browser.evaluate(RUN_AT_END, BLETCHLEY)
    win_bletchley(browser)
    click(browser, "button", "Download my work")
    browser.drag(find(browser, ".enigma-dialog input"))
    browser.screenshot(folder / "download.png")
    browser.type(f"Student A{ENTER}")
    return wait_until(
        lambda: next(filter(zipfile.is_zipfile, folder.rglob("Student A - enigma*.zip")), None),
        lambda: "Nothing was downloaded",
    )


def test_a_lesson_is_done_and_its_backup_is_restored_in_a_new_profile(
    address, tmp_path, monkeypatch
):
    monkeypatch.setenv("HOME", str(tmp_path))  # where Firefox puts its downloads
    with open_browser("firefox", tmp_path) as browser:
        browser.post("url", url=address)
        backup = work_and_download(browser, tmp_path)
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-30])

    with open_browser("firefox", tmp_path) as browser:
        browser.post("url", url=address)
        wait_for_python(browser)
        restore(browser, tmp_path / "cut.zip")
        browser.expect("damaged or cut short", ".enigma-dialog")
        click(browser, ".jp-Dialog button", "OK")
        restore(browser, backup)
        browser.expect("Restored: 00-start-here.ipynb, machine.py.", ".enigma-dialog")
        browser.screenshot(tmp_path / "restore.png")
        click(browser, ".jp-Dialog button", "OK")
        find(browser, ".cm-content", "number_of_codes = 5 * 25")
        wait_for_python(browser)
        browser.evaluate(RUN_AT_END, "import enigma_widgets as e; e.progress()")
        browser.expect("✓ Count the codes", OUTPUT)
        browser.evaluate(RUN_AT_END, "e.check('machine.py')")
        browser.expect("5 of 5", OUTPUT)
