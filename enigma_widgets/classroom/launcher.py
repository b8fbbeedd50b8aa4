"""Opens a workspace in JupyterLab."""

import os
import signal
import subprocess
import sys
from pathlib import Path


def lab_command(folder: Path, notebook: str) -> list[str]:
    """Through this very Python, so that the kernel has the kit even if no environment is active."""
    command = [sys.executable, "-m", "jupyterlab", f"--ServerApp.root_dir={folder}"]
    command.append("--log-level=WARN")  # its address is still shown
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        command.append("--allow-root")  # as in a container; Jupyter would refuse to start
    return [*command, f"--LabApp.default_url=/lab/tree/{notebook}"]


def open_in_lab(folder: Path, notebook: str) -> int:
    """Runs JupyterLab until the user ends it, and returns its exit status."""
    command = lab_command(folder.resolve(), notebook)
    # Not from inside the folder, where a student's random.py would take the place of Python's.
    with subprocess.Popen(command, cwd=Path(sys.executable).parent) as lab:
        signal.signal(signal.SIGTERM, lambda *_: lab.terminate())  # or it would outlive us
        while True:
            try:
                return lab.wait()
            except KeyboardInterrupt:
                continue  # Jupyter got the Ctrl-C too, and asks whether to shut down
