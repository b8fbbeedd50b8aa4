"""Starts workers: each a new Python, in a scratch folder, inside bubblewrap where that works."""

import os
import platform
import shutil
import subprocess
import sys
import sysconfig
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, gettempdir

import psutil

from ...files.resources import ADDRESS_FILE, CARD_FOLDER
from ..worker.confinement import MEMORY_VARIABLE
from ..worker.job import MAX_MEMORY

_PACKAGE = Path(__file__).resolve().parents[2]
_WORKER = "enigma_widgets.grading.worker.main"
_START = f"""
import gc, sys
gc.disable()  # nothing that importing makes is rubbish
sys.path += sys.argv[1:]
del sys.argv[1:]
from {_WORKER} import main
gc.freeze()
gc.enable()
main()
"""
_PYTHON = os.path.realpath(getattr(sys, "_base_executable", sys.executable))
_SCRATCH = "/scratch"
_SCRATCH_SIZE = 50_000_000
# A scratch folder bears its computer and its grader's process id, so that a later run can clear it.
_FOLDER_PREFIX = f"enigma-worker-{zlib.crc32(os.fsencode(platform.node())):x}-"
_APPARMOR_SETTING = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache")
_ALTERNATIVES = "/etc/alternatives"  # Debian reaches NumPy's maths libraries through these links

_INSIDE = (
    "bubblewrap. Students' code has no network and sees none of your files, only Python, its "
    "packages and a scratch folder."
)
_OUTSIDE = (
    "limits only ({why}). Time, memory and output are limited, but a determined student's code "
    "can still read and change your files, assignment.toml among them, and use the network. "
    "For full protection, {remedy}"
)
_USE_LINUX = "grade on Linux with bubblewrap."
_ALLOW_IN_APPARMOR = (
    "allow bubblewrap, which Ubuntu blocks from 24.04 on. Run this once: "
    "sudo apt install bubblewrap apparmor-profiles && "
    "sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/ && "
    "sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"
)


@dataclass(frozen=True)
class Sandbox:
    wrapper: tuple[str, ...]  # what goes before Python on the command line
    protection: str  # in words, for the teacher
    memory: int = MAX_MEMORY  # bytes that a worker may take

    @classmethod
    def best(cls, private: Sequence[Path] = ()) -> "Sandbox":
        """The strongest that works here. The private folders stay hidden wherever they lie."""
        import_module(_WORKER)  # leaves it compiled on disk, which a worker cannot do
        _clear_abandoned_folders()
        program = shutil.which("bwrap") if sys.platform == "linux" else None
        if program is None:
            return cls((), _limits_only("bubblewrap is not installed"))
        for size in (["--size", str(_SCRATCH_SIZE)], []):  # older versions have no --size
            wrapper = _bubblewrap(program, size, private)
            trial = [*wrapper, _PYTHON, "-S", "-c", "import json"]
            ended = subprocess.run(trial, capture_output=True, env=_environment(_SCRATCH))
            if ended.returncode == 0:
                return cls(wrapper, _INSIDE)
        complaint = ended.stderr.decode(errors="replace").strip()[:200]
        return cls((), _limits_only(f"bubblewrap cannot start here: {complaint}"))

    @property
    def own_processes(self) -> int:
        """How many processes make up a worker that has started no others."""
        return 3 if self.wrapper else 1

    @contextmanager
    def started(self) -> Iterator["subprocess.Popen[bytes]"]:
        """A running worker. The caller ends it."""
        with self._scratch_folder() as folder:
            paths = [str(_PACKAGE.parent), *_LIBRARIES]
            yield subprocess.Popen(
                [*self.wrapper, _PYTHON, "-S", "-P", "-B", "-c", _START, *paths],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=os.sep if self.wrapper else folder,
                env={**_environment(folder), MEMORY_VARIABLE: str(self.memory)},
                start_new_session=True,
            )

    def _scratch_folder(self) -> AbstractContextManager[str]:
        if self.wrapper:  # its folder is in memory, and goes with the worker
            return nullcontext(_SCRATCH)
        prefix = f"{_FOLDER_PREFIX}{os.getpid()}-"
        return TemporaryDirectory(prefix=prefix, ignore_cleanup_errors=True)


def _clear_abandoned_folders() -> None:
    """Those of a run that was killed."""
    for folder in Path(gettempdir()).glob(f"{_FOLDER_PREFIX}*"):
        grader = folder.name.removeprefix(_FOLDER_PREFIX).partition("-")[0]
        if grader.isdecimal() and not psutil.pid_exists(int(grader)):
            shutil.rmtree(folder, ignore_errors=True)


def _limits_only(why: str) -> str:
    is_blocked = False
    with suppress(OSError):  # only Ubuntu has this setting
        is_blocked = _APPARMOR_SETTING.read_bytes().strip() == b"1"
    return _OUTSIDE.format(why=why, remedy=_ALLOW_IN_APPARMOR if is_blocked else _USE_LINUX)


def _libraries() -> list[str]:
    """Where installed packages are, so that a student may import NumPy."""
    folders = [p for p in sys.path if Path(p).name in ("site-packages", "dist-packages")]
    numpy = find_spec("numpy")
    beside = [str(Path(numpy.origin).parent.parent)] if numpy and numpy.origin else []
    return list(dict.fromkeys([*folders, *beside]))


_LIBRARIES = _libraries()


def _environment(home: str) -> dict[str, str]:
    needed = {name: os.environ[name] for name in ("SYSTEMROOT",) if name in os.environ}
    return {
        **needed,
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), home),
        **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
        "LD_LIBRARY_PATH": str(Path(sys.base_prefix, "lib")),
        "PYTHONHASHSEED": "0",  # so that sets come out in the same order on every run
        "PYTHONUTF8": "1",
    }


def _bubblewrap(program: str, size: list[str], private: Sequence[Path]) -> tuple[str, ...]:
    python = [_PYTHON, sysconfig.get_path("stdlib"), Path(sys.base_prefix, "lib"), *_LIBRARIES]
    shown = [*_SYSTEM, _ALTERNATIVES, *python, _PACKAGE, ADDRESS_FILE, CARD_FOLDER]
    paths = list(dict.fromkeys(map(str, shown)))
    hidden = [p for p in map(Path.resolve, private) if any(map(p.is_relative_to, paths))]
    return (
        *(program, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"),
        *(word for path in paths for word in ("--ro-bind-try", path, path)),
        *(word for path in hidden if path.exists() for word in _covering(path)),
        *("--dev", "/dev", "--remount-ro", "/dev"),
        *(*size, "--tmpfs", _SCRATCH, "--chdir", _SCRATCH, "--remount-ro", "/"),
    )


def _covering(path: Path) -> tuple[str, ...]:
    if path.is_dir():
        return ("--tmpfs", str(path), "--remount-ro", str(path))
    return ("--ro-bind", os.devnull, str(path))
