"""As much of W3C WebDriver as the checks need, since Playwright cannot drive a stock Firefox."""

import base64
import json
import os
import re
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from tests.browser.harness import (
    CHROMIUM_FLAGS,
    TIMEOUT_SECONDS,
    find_chromium,
    free_port,
    running,
    wait_until,
)

# Both browsers send this name to 127.0.0.1, but do not count it as a secure origin.
PLAIN_HOST = "school.test"
ENTER, CONTROL, END, LEFT, UP, RIGHT, DOWN = "\ue007\ue009\ue010\ue012\ue013\ue014\ue015"

_FIREFOX_SETTINGS = {
    "network.dns.localDomains": PLAIN_HOST,
    "dom.w3c_touch_events.enabled": 1,
    # No look-ups, updates, telemetry or other background traffic.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.safebrowsing.update.enabled": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "toolkit.telemetry.enabled": False,
}
# A part of the newest panel: by its label, or else by its words.
_FIND = """(selector, name) => {
    const panel = [...document.querySelectorAll(".ew")].at(-1);
    const found = [...panel?.querySelectorAll(selector) ?? []].find(
        part => !name || (part.ariaLabel ?? part.textContent.trim()) === name);
    found?.scrollIntoView({block: "nearest"});
    return found;
}"""


def _firefox():
    return {"moz:firefoxOptions": {"args": ["-headless"], "prefs": _FIREFOX_SETTINGS}}


def _chromium():
    flags = [flag.replace("MAP *", f"MAP {PLAIN_HOST} 127.0.0.1, MAP *") for flag in CHROMIUM_FLAGS]
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    options = {"binary": find_chromium(), "args": ["--headless", *flags, *as_root]}
    return {"goog:chromeOptions": options}


DRIVERS = {"firefox": ("geckodriver", _firefox), "chromium": ("chromedriver", _chromium)}


@contextmanager
def open_browser(name, scratch):
    program, options = DRIVERS[name]
    port, log = free_port(), scratch / "driver.log"
    with running([program, f"--port={port}"], log):
        wait_until(
            lambda: re.search("Listening on|started success", log.read_text()), log.read_text
        )
        wanted = {**options(), "timeouts": {"script": TIMEOUT_SECONDS * 1000}}
        address = f"http://127.0.0.1:{port}/session"
        session = _send("POST", address, {"capabilities": {"alwaysMatch": wanted}})
        browser = Browser(f"{address}/{session['sessionId']}")
        try:
            browser.post("window/rect", width=1366, height=900)
            yield browser
        finally:
            _send("DELETE", browser.address)


def _send(method, address, body=None):
    data = None if body is None else json.dumps(body).encode()
    request = Request(address, data, {"Content-Type": "application/json"}, method=method)
    try:
        with build_opener(ProxyHandler({})).open(request) as reply:
            return json.load(reply)["value"]
    except HTTPError as error:
        raise RuntimeError(json.load(error)["value"]["message"]) from None


class Browser:
    def __init__(self, address):
        self.address = address

    def post(self, command, **body):
        return _send("POST", f"{self.address}/{command}", body)

    def evaluate(self, function, *arguments):
        return self.post(
            "execute/sync", script=f"return ({function})(...arguments)", args=arguments
        )

    def find(self, selector, name=None):
        """Waits for a part of the newest panel."""
        return wait_until(
            lambda: self.evaluate(_FIND, selector, name), lambda: f"No {selector} {name!r}"
        )

    def expect(self, words, selector="[role=status]"):
        def text():
            script = "selector => [...document.querySelectorAll(selector)].at(-1)?.textContent"
            return self.evaluate(script, selector) or ""

        wait_until(lambda: words in text(), lambda: f"{words!r} is not in {text()!r}")

    def press(self, *names, by="mouse"):
        for name in names:
            self.drag(self.find("button", name), by=by)

    def drag(self, start, *stops, by="mouse"):
        """Presses on an element, and lets go at the last (element, pixels right, pixels down)."""
        moves = [
            {"type": "pointerMove", "origin": part, "x": x, "y": y, "duration": 50}
            for part, x, y in [(start, 0, 0), *stops]
        ]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        pointer = {"type": "pointer", "id": by, "parameters": {"pointerType": by}}
        self.post("actions", actions=[{**pointer, "actions": [moves[0], down, *moves[1:], up]}])

    def type(self, keys, holding=""):
        steps = [("keyDown", key) for key in holding]
        steps += [(kind, key) for key in keys for kind in ("keyDown", "keyUp")]
        steps += [("keyUp", key) for key in holding]
        actions = [{"type": kind, "value": key} for kind, key in steps]
        self.post("actions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def focus(self, selector, name=None):
        self.evaluate("part => part.focus()", self.find(selector, name))

    def screenshot(self, path):
        Path(path).write_bytes(base64.b64decode(_send("GET", f"{self.address}/screenshot")))
