"""Grading where bubblewrap is missing or blocked."""

import os
import subprocess
import sys
import tempfile
import threading
from pathlib import Path

import pytest

from enigma_widgets.grading.isolation import sandbox, supervision
from enigma_widgets.grading.isolation.processes import Fresh
from enigma_widgets.grading.isolation.sandbox import Sandbox

KILLED_RUN = """
import os
from enigma_widgets.grading.isolation.sandbox import Sandbox
with Sandbox((), "").started() as worker:
    os._exit(1)
"""
OFF_LINUX = """
import sys, time
from enigma_widgets.grading.worker import confinement
confinement.SLEEP_SHOWS = False
channel = confinement.private_channel()
channel.write(b"ready\\n")
channel.flush()
import stalled
channel.write(b"imported\\n")
channel.flush()
time.sleep(60)
"""


def test_off_linux_a_stalled_import_is_waited_for_and_plain_sleep_is_not(tmp_path, monkeypatch):
    (tmp_path / "stalled.py").write_text("import time\ntime.sleep(0.7)")
    for name, value in {"SLEEP_SHOWS": False, "_IDLE_LOOKS": 2}.items():
        monkeypatch.setattr(supervision, name, value)
    process = Fresh([sys.executable, "-c", OFF_LINUX], str(tmp_path), os.environ, processes=2)
    worker = supervision.Supervisor(process, threading.Event())
    try:
        worker.begin(b"", 10_000)
        assert [worker.next_line(5), worker.next_line(5)] == [b"ready\n", b"imported\n"]
        with pytest.raises(supervision.WorkerEndedError, match="waiting"):
            worker.next_line(5)
    finally:
        process.end()


def test_a_killed_runs_scratch_folder_is_cleared_and_a_living_ones_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    subprocess.run([sys.executable, "-c", KILLED_RUN], env={**os.environ, "TMPDIR": str(tmp_path)})
    [abandoned] = tmp_path.iterdir()
    with Sandbox((), "") as living, living.started():
        Sandbox.best()
        left = list(tmp_path.iterdir())
    assert len(left) == 1 and left != [abandoned]


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has bubblewrap.")
@pytest.mark.parametrize(("setting", "is_told"), [("1\n", True), ("0\n", False)])
def test_ubuntus_step_is_given_where_apparmor_blocks_bubblewrap(
    tmp_path, monkeypatch, setting, is_told
):
    blocked = Path(tmp_path, "bwrap")
    blocked.write_text("#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2; exit 1")
    blocked.chmod(0o755)
    (tmp_path / "setting").write_text(setting)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(sandbox, "_APPARMOR_SETTING", tmp_path / "setting")
    protection = Sandbox.best().protection
    assert "uid map: Permission denied" in protection
    assert ("sudo apparmor_parser -r" in protection) == is_told
