"""A student at the site, in a browser profile that has never been there."""

import io
import re
import zipfile
from contextlib import contextmanager
from urllib.parse import urlsplit

from enigma_widgets.exercises import LESSONS
from tests.browser.harness import LAPTOP
from tests.browser.notebook import Notebook

FIRST = LESSONS[0].notebook
PATIENCE = 300_000  # milliseconds: Python starts slowly on a busy machine
WRITE_MACHINE = """\
from enigma_widgets.exercises import MACHINE
from enigma_widgets.exercises.support.course_data import machine_file
with open('machine.py', 'wb') as file:
    file.write(machine_file(*(each.solution for each in MACHINE)))
"""
_SAVED = """async path => {
    const {contents} = jupyterapp.serviceManager;
    const file = await contents.get(path, {content: true, format: "text"}).catch(() => null);
    return file?.content;
}"""
_START_ALL = """() => {
    window.hasRunAll = false;
    jupyterapp.commands.execute("notebook:run-all-cells").finally(() => (window.hasRunAll = true));
}"""
_ASKS_OR_ENDS = '() => document.querySelector(".jp-Stdin-input") ? "asks" : window.hasRunAll'


def type_reply(area, reply):
    """Types into the box of an `input` in a page or a part of it, and waits for that box to go."""
    # A locator would find the next question's box, and so might never see this one go.
    box = area.locator(".jp-Stdin-input").element_handle()
    box.fill(reply)
    box.press("Enter")
    box.wait_for_element_state("hidden")


class Student(Notebook):
    def answer(self, name, source):
        """Types over an exercise's answer."""
        self.cells.filter(has_text=f"{name} = ").locator(".cm-content").first.click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def run_all_typing(self, reply):
        """Runs every cell, and gives the same reply to each program that asks."""
        self.page.evaluate(_START_ALL)
        while self.page.wait_for_function(_ASKS_OR_ENDS).json_value() == "asks":
            type_reply(self.page, reply)

    def saved(self, path):
        return self.page.evaluate(_SAVED, path)

    def download(self, name=None):
        self.page.get_by_role("button", name="Download my work").click()
        if name is not None:
            self.page.get_by_label("Your name").fill(name)
        with self.page.expect_download() as download:
            self.page.get_by_role("button", name="Download", exact=True).click()
        return download.value

    def choose(self, data):
        with self.page.expect_file_chooser() as chooser:
            self.page.get_by_role("button", name="Restore my work").click()
        chooser.value.set_files({"name": "work.zip", "mimeType": "application/zip", "buffer": data})

    def restore(self, data):
        """Returns what the site says about it."""
        self.choose(data)
        return self.read_dialog()

    def read_dialog(self, button="OK"):
        dialog = self.page.locator(".jp-Dialog-content", has=self.page.locator(".enigma-dialog"))
        okay = dialog.get_by_role("button", name=button)
        okay.wait_for()
        dialog.locator(".jp-Dialog-header", has_text=re.compile(r"\w")).wait_for()  # drawn last
        said = dialog.inner_text()
        okay.click()
        dialog.wait_for(state="detached")
        return said


@contextmanager
def visiting(browser, address, *, python=True, service_worker=True):
    """The course's first notebook opens by itself. Without ``python``, its kernel never starts."""
    workers = "allow" if python and service_worker else "block"  # one would get past the route
    with browser.new_context(viewport=LAPTOP, service_workers=workers) as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url))
        if not python:
            context.route("**/pyodide.mjs", lambda route: route.fulfill(**_NEVER_LOADS))
        if not service_worker:  # as on plain http
            context.add_init_script("delete Navigator.prototype.serviceWorker")
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(address)
        student = Student(page, FIRST)
        student.cells.first.wait_for()
        yield student
    assert {urlsplit(url).hostname for url in asked if url.startswith("http")} == {"127.0.0.1"}


_NEVER_LOADS = {"content_type": "text/javascript", "body": "await new Promise(() => {});"}


def files_in(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
