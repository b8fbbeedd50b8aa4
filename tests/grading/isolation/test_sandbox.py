"""Grading where bubblewrap is missing or blocked."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from enigma_widgets.grading.isolation import sandbox
from enigma_widgets.grading.isolation.sandbox import Sandbox

KILLED_RUN = """
import os
from enigma_widgets.grading.isolation.sandbox import Sandbox
with Sandbox((), "").started() as worker:
    worker.kill()
    worker.wait()
    os._exit(1)
"""


def test_a_killed_runs_scratch_folder_is_cleared_and_a_living_ones_is_not(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    subprocess.run([sys.executable, "-c", KILLED_RUN], env={**os.environ, "TMPDIR": str(tmp_path)})
    [abandoned] = tmp_path.iterdir()
    with Sandbox((), "").started() as worker, worker:
        Sandbox.best()
        left = list(tmp_path.iterdir())
        worker.kill()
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
