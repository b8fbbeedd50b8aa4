import subprocess
import sys

import pytest

# The signal comes once the launcher is waiting for its stand-in for JupyterLab.
LAUNCH = """
import os, signal, subprocess
from pathlib import Path
from enigma_widgets.classroom import launcher

class Lab(subprocess.Popen):
    def wait(self, timeout=None):
        os.kill(os.getpid(), signal.SIGTERM)
        return super().wait(timeout)

launcher.subprocess.Popen = Lab
launcher.lab_command = lambda folder, notebook: ["sleep", "20"]
print(launcher.open_in_lab(Path(), "a.ipynb"))
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows ends a process without a signal")
def test_ending_the_command_ends_jupyterlab_too():
    ran = subprocess.run([sys.executable, "-c", LAUNCH], capture_output=True, text=True)
    assert ran.stdout == "-15\n"
