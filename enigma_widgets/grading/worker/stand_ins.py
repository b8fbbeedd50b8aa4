"""A notebook's surroundings, without a screen, a clock to wait for, or chance."""

import builtins
import io
import os
import random
import sys
import time
from collections.abc import Iterable, Mapping
from importlib.machinery import ModuleSpec
from pathlib import Path, PureWindowsPath
from types import ModuleType
from typing import Any

TABLE_FILE = "verifierAddress.in"

_FOR_SHOW = (
    *("IPython", "ipywidgets", "matplotlib", "google.colab"),
    *("enigma_widgets.panels", "enigma_widgets.classroom"),
)
_PRINTS_KEPT = 20_000  # for each exercise; the rest are dropped, so that they cost no time


class Inert(ModuleType):
    """Accepts whatever is done with it, as a module, a widget or a decorator."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, *args: Any, **_: Any) -> Any:
        return args[0] if len(args) == 1 and callable(args[0]) else self

    def __enter__(self) -> "Inert":
        return self

    def __exit__(self, *_: object) -> None:
        return None


class _Handout(Inert):
    def __init__(self, helpers: Mapping[str, object]) -> None:
        super().__init__("handout")
        self.helper = helpers.__getitem__


class _Importer:
    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, is_package=True) if _within(name, _FOR_SHOW) else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return Inert(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        return None


def _within(name: str, packages: tuple[str, ...]) -> bool:
    return any(name == package or name.startswith(f"{package}.") for package in packages)


class Surroundings:
    def __init__(self, helpers: Mapping[str, object], files: Iterable[str]) -> None:
        self._prints = 0
        self._print, self._open = print, open
        self._ours = {Path(name).name: Path(name).absolute() for name in (*files, TABLE_FILE)}
        inert = Inert("inert")
        kit = vars(sys.modules["enigma_widgets"])
        kit.update(dict.fromkeys(kit["__all__"], inert), open_handout=lambda *_: _Handout(helpers))
        sys.meta_path.insert(0, _Importer())
        vars(builtins).update(display=inert, get_ipython=inert, help=inert, breakpoint=inert)
        vars(builtins).update(exit=sys.exit, quit=sys.exit, print=self.print, open=self.open)
        vars(io)["open"] = self.open
        vars(time)["sleep"] = lambda seconds: None
        _remove_chance()

    def reset(self) -> None:
        """So that no exercise's mark depends on what ran before it."""
        self._prints = 0
        _ENTROPY.seed(0)
        random.seed(0)

    def print(self, *values: object, **options: Any) -> None:
        self._prints += 1
        if self._prints <= _PRINTS_KEPT or not _is_console(options.get("file") or sys.stdout):
            self._print(*values, **options)

    def open(self, file: Any, mode: str = "r", *args: Any, **options: Any) -> Any:
        """Our files are found wherever the student kept theirs. The table cannot be replaced."""
        name, writing = str(file).replace("\\", "/").rpartition("/")[2], set(mode) & set("wax")
        if name == TABLE_FILE:
            file = os.devnull if writing else str(self._ours[name])
        elif name in self._ours and not writing and _is_elsewhere(str(file)):
            file = str(self._ours[name])
        return self._open(file, mode, *args, **options)


def _is_elsewhere(path: str) -> bool:
    """A full path on the student's own computer. A wrong relative one failed there too."""
    return bool(PureWindowsPath(path).root) and not os.path.exists(path)  # noqa: PTH110


def _is_console(stream: object) -> bool:
    return type(stream).__name__ == "_Console"


_ENTROPY = random.Random(0)


def _remove_chance() -> None:
    """Generators that were given no seed, NumPy's among them, start alike on every run."""
    seed = random.Random.seed

    def seeded(generator: random.Random, a: Any = None, version: int = 2) -> None:
        seed(generator, _ENTROPY.getrandbits(64) if a is None else a, version)

    random.Random.seed = seeded  # type: ignore[method-assign, assignment]
    vars(random).update(_urandom=_ENTROPY.randbytes, seed=vars(random)["_inst"].seed)
