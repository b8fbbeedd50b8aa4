"""Starts workers: each a new Python, in a scratch folder, inside bubblewrap where that works."""

import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ...files.resources import ADDRESS_FILE, CARD_FOLDER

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
_SYSTEM = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/etc/ld.so.cache")
_ALTERNATIVES = "/etc/alternatives"  # Debian reaches NumPy's maths libraries through these links

_INSIDE = (
    "bubblewrap. Students' code has no network and sees none of your files, only Python, its "
    "packages and a scratch folder."
)
_OUTSIDE = (
    "limits only ({why}). Time, memory and output are limited, but a determined student's code "
    "can still read and change your files, assignment.toml among them, and use the network. "
    "For full protection, grade on Linux with bubblewrap."
)


@dataclass(frozen=True)
class Sandbox:
    wrapper: tuple[str, ...]  # what goes before Python on the command line
    protection: str  # in words, for the teacher

    @classmethod
    def best(cls, private: Sequence[Path] = ()) -> "Sandbox":
        """The strongest that works here. The private folders stay hidden wherever they lie."""
        import_module(_WORKER)  # leaves it compiled on disk, which a worker cannot do
        program = shutil.which("bwrap") if sys.platform == "linux" else None
        if program is None:
            return cls((), _OUTSIDE.format(why="bubblewrap is not installed"))
        for size in (["--size", str(_SCRATCH_SIZE)], []):  # older versions have no --size
            wrapper = _bubblewrap(program, size, private)
            trial = [*wrapper, _PYTHON, "-S", "-c", "import json"]
            ended = subprocess.run(trial, capture_output=True, env=_environment(_SCRATCH))
            if ended.returncode == 0:
                return cls(wrapper, _INSIDE)
        complaint = ended.stderr.decode(errors="replace").strip()[:200]
        return cls((), _OUTSIDE.format(why=f"bubblewrap cannot start here: {complaint}"))

    @property
    def own_processes(self) -> int:
        """How many processes make up a worker that has started no others."""
        return 3 if self.wrapper else 1

    @contextmanager
    def started(self) -> Iterator["subprocess.Popen[bytes]"]:
        """A running worker. The caller ends it."""
        with TemporaryDirectory(prefix="enigma-", ignore_cleanup_errors=True) as folder:
            paths = [str(_PACKAGE.parent), *_LIBRARIES]
            yield subprocess.Popen(
                [*self.wrapper, _PYTHON, "-S", "-P", "-B", "-c", _START, *paths],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                cwd=folder,
                env=_environment(_SCRATCH if self.wrapper else folder),
                start_new_session=True,
            )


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
