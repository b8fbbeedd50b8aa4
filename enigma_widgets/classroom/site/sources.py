"""The folder from which JupyterLite builds: the course, the wheels and the settings."""

import json
import shutil
from importlib import metadata
from pathlib import Path

from ...checking.cells import encoded
from ...exercises import COURSE
from ...exercises.courses.course import Course
from ...files.errors import InputError
from ...files.wheel import Wheel, own_wheel, packed
from ...files.writing import lay_out
from .. import extensions, notebooks
from ..handing_out.contents import other_files
from . import backup_buttons

_KERNEL = {"name": "python", "display_name": "Python (Pyodide)", "language": "python"}
_KERNEL_EXTENSION = "@jupyterlite/pyodide-kernel-extension"
_FROM_PYODIDE = ("numpy", "typing-extensions")
_FROM_HERE = ("anywidget", "charset_normalizer", "comm", "ipywidgets", "psygnal")
# The kernel fetches from its own script's folder, extensions/<scope>/<name>/static.
_WHEELS_FROM_KERNEL = "../../../../pypi"
_AUTOSAVE_SECONDS = 5  # a closed lid or tab gives no chance to save


def lay_out_sources(folder: Path, pyodide: Path | None, course: Course = COURSE) -> None:
    if pyodide is not None:
        _require_pyodide(pyodide)
        shutil.copytree(pyodide, folder / "static" / "pyodide")
    wheels = [own_wheel(), *map(_repacked, _FROM_HERE)]
    settings = {
        "jupyter_lite_config.json": _build_settings(),
        "jupyter-lite.json": _page_settings(wheels),
        "overrides.json": {
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": _AUTOSAVE_SECONDS}
        },
        "workspaces/default.jupyterlab-workspace": _first_layout(course.lessons[0].notebook),
    }
    lay_out(folder, {name: json.dumps(value).encode() for name, value in settings.items()})
    lay_out(folder / backup_buttons.NAME, backup_buttons.extension_files())
    lay_out(folder / "pypi", dict(wheels))
    lay_out(folder / "files", _lessons(course) | other_files(course))


def _require_pyodide(folder: Path) -> None:
    try:
        packages = json.loads((folder / "pyodide-lock.json").read_bytes())["packages"]
        needed = [packages[name]["file_name"] for name in (*_FROM_PYODIDE, "ipython", "micropip")]
    except (OSError, ValueError, LookupError, TypeError):
        needed = []
    if not needed or not all((folder / name).is_file() for name in ("pyodide.mjs", *needed)):
        raise InputError(
            f"{folder} is not a full Pyodide distribution. Give the unpacked folder that holds "
            "pyodide.mjs, pyodide-lock.json and the wheels of NumPy and IPython."
        )


def _lessons(course: Course) -> dict[str, bytes]:
    files = {}
    for lesson in course.lessons:
        notebook = notebooks.blank(lesson, course)
        notebook["metadata"]["kernelspec"] = _KERNEL
        files[lesson.notebook] = encoded(notebook)
    return files


def _repacked(name: str) -> Wheel:
    """The installed version, which matches its browser extension, without any compiled parts."""
    installed = metadata.distribution(name)
    paths = [path for path in installed.files or () if path.parts[0] == name]
    wanted = [path for path in paths if path.suffix in (".py", ".json")]
    return packed(installed, {path.as_posix(): path.read_binary() for path in wanted})


def _build_settings() -> dict[str, object]:
    """Only our extensions: one of the teacher's own might need a server."""
    folders = [backup_buttons.NAME]
    for name in (extensions.WIDGETS, extensions.ANYWIDGET, _KERNEL_EXTENSION):
        if (found := extensions.find(name)) is None:
            raise InputError(f"The JupyterLab extension {name} is missing. Run `enigma doctor`.")
        folders.append(str(found.folder))
    return {
        "LiteBuildConfig": {
            "apps": ["lab"],
            "federated_extensions": folders,
            "ignore_sys_prefix": ["federated_extensions"],
            "no_sourcemaps": True,
        }
    }


def _page_settings(wheels: list[Wheel]) -> dict[str, object]:
    """Every kernel starts with the kit loaded, so no notebook needs a cell to install it."""
    packages = [*_FROM_PYODIDE, *(f"{_WHEELS_FROM_KERNEL}/{wheel.filename}" for wheel in wheels)]
    kernel = {"loadPyodideOptions": {"packages": packages}}
    page = {
        "appName": "Enigma widgets",
        "litePluginSettings": {f"{_KERNEL_EXTENSION}:kernel": kernel},
        **backup_buttons.page_settings(),
    }
    return {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}


def _first_layout(notebook: str) -> dict[str, object]:
    """The layout that a first visit sees: this notebook, with no file list to crowd a phone."""
    tab = f"notebook:{notebook}"
    layout = {
        "main": {"dock": {"type": "tab-area", "currentIndex": 0, "widgets": [tab]}, "current": tab},
        "left": {"collapsed": True, "visible": True},
    }
    document = {"data": {"path": notebook, "factory": "Notebook"}}
    return {"data": {"layout-restorer:data": layout, tab: document}, "metadata": {"id": "default"}}
