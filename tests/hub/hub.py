"""The hub that docs/jupyterhub.md describes, in a temporary folder and with throwaway accounts."""

import grp
import json
import pwd
import re
import secrets
import subprocess
import sys
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import psutil

from tests.browser.harness import (
    LAB_FLAGS,
    LAB_SETTINGS,
    LAPTOP,
    TIMEOUT_SECONDS,
    free_port,
    running,
    wait_until,
)
from tests.browser.notebook import Notebook

ROOT = Path(__file__).resolve().parents[2]
GROUP = "enigma-test-class"
USERS = TEACHER, STUDENT_A, STUDENT_B = "enigma-teacher", "enigma-student-a", "enigma-student-b"
_PYTHON = "/usr/bin/python3"  # one that every user can run


def _run(*command, **options):
    subprocess.run(list(map(str, command)), check=True, text=True, umask=0o022, **options)


def install(folder, source=ROOT):
    """The hub, its proxy, and the kit from a wheel."""
    _run(_PYTHON, "-m", "venv", folder)
    _run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, source)
    _run(folder / "bin/pip", "install", "-q", "jupyterhub", *folder.glob("*.whl"))
    _run("npm", "install", "--silent", "-g", "--prefix", folder, "configurable-http-proxy")
    settings = folder / "share/jupyter/lab/settings"
    settings.mkdir(exist_ok=True)
    plugins = {f"@jupyterlab/{name.replace('/', ':')}": to for name, to in LAB_SETTINGS.items()}
    (settings / "overrides.json").write_text(json.dumps(plugins))


@contextmanager
def accounts(homes, password):
    """Only an account that this has just made is given a password, or removed."""
    there = {user.pw_name for user in pwd.getpwall()} | {group.gr_name for group in grp.getgrall()}
    if taken := there & {GROUP, *USERS}:
        raise RuntimeError(f"{sorted(taken)} exist already, and are left alone.")
    with ExitStack() as made:
        _run("groupadd", GROUP)
        made.callback(_run, "groupdel", GROUP)
        for name in USERS:
            home = ["-m", "-d", homes / name, "-K", "HOME_MODE=0700"]
            _run("useradd", *home, "-G", GROUP, "-s", "/usr/sbin/nologin", name)
            made.callback(_remove, name)
            _run("chpasswd", input=f"{name}:{password}")
        yield


def _remove(name):
    def processes():
        return [p for p in psutil.process_iter(["username"]) if p.info["username"] == name]

    wait_until(lambda: not processes(), lambda: f"{name} still runs {processes()}")
    _run("userdel", name)


def _config(environment, class_folder, port):
    """The page's, with our names, folders and ports."""
    page = (ROOT / "docs/jupyterhub.md").read_text(encoding="utf-8")
    config = re.search(r"```py\n(c\..*?)```", page, re.DOTALL)[1]
    ours = {
        "/opt/enigma": environment,
        "/srv/class": class_folder,
        '"teacher"': repr(TEACHER),
        '"class"': repr(GROUP),
        ":8000": f":{port}",
    }
    for shown, used in ours.items():
        assert shown in config
        config = config.replace(shown, str(used))
    return f"""{config}
c.JupyterHub.hub_port = {free_port()}
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{free_port()}"
c.ConfigurableHTTPProxy.command = ["{environment}/bin/configurable-http-proxy"]
c.Spawner.args += {LAB_FLAGS}
c.Spawner.http_timeout = {TIMEOUT_SECONDS}
"""


@contextmanager
def open_hub(environment=None):
    """``environment`` is a folder that install() has filled. By default a new one is made."""
    with tempfile.TemporaryDirectory() as name:
        folder, port = Path(name), free_port()
        folder.chmod(0o755)
        hub = Hub(folder, Path(environment or folder / "env"), f"http://127.0.0.1:{port}")
        with accounts(folder, hub.password):
            if environment is None:
                install(hub.environment)
            _run("install", "-d", "-o", TEACHER, "-g", GROUP, "-m", "750", hub.class_folder)
            (own := folder / "hub").mkdir(mode=0o700)
            config, log = own / "jupyterhub_config.py", own / "hub.log"
            config.write_text(_config(hub.environment, hub.class_folder, port))
            command, path = [hub.environment / "bin/jupyterhub"], {"PATH": "/usr/bin:/bin"}
            with running(command, log, cwd=own, env=path) as hub.process:
                wait_until(lambda: "is now running" in log.read_text(), log.read_text)
                yield hub


class Hub:
    def __init__(self, folder, environment, address):
        self.folder, self.environment, self.address = folder, environment, address
        self.class_folder = folder / "class"
        self.password = secrets.token_urlsafe()
        self.process = None

    def log_in(self, browser, name):
        """The notebook that opens by itself."""
        page = browser.new_page(viewport=LAPTOP)
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page.goto(self.address)
        page.get_by_label("Username").fill(name)
        page.get_by_label("Password").fill(self.password)
        page.get_by_label("Password").press("Enter")
        page.wait_for_url(f"**/user/{name}/lab/**")
        notebook = Notebook(page, self.folder / name / "enigma-course")
        notebook.wait_until_ready()
        return notebook

    def run_as(self, name, *command):
        """A command as one of our users, with their groups."""
        return subprocess.run(
            list(map(str, command)),
            user=name,
            group=name,
            extra_groups=[GROUP],
            cwd="/",
            env={"PATH": "/usr/bin:/bin"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            errors="replace",
        )

    def listening_addresses(self):
        hub = psutil.Process(self.process.pid)
        sockets = [s for p in (hub, *hub.children(recursive=True)) for s in p.net_connections()]
        return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}
