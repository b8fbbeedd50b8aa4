"""Writes what a command has made. It replaces only what the same command made earlier."""

from collections.abc import Mapping
from pathlib import Path

from ..files.errors import InputError

_LARGEST_OF_OURS = 50_000_000


def write_marked(files: Mapping[Path, bytes], mark: bytes) -> None:
    """Writes all the files, or none if one would replace a file that lacks the mark."""
    for path in files:
        if occupied(path) and not _holds(path, mark):
            raise in_the_way(path)
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)


def occupied(path: Path) -> bool:
    """Whether writing there would disturb something. A broken link counts."""
    return path.exists() or path.is_symlink()


def require_folder(folder: Path) -> None:
    """The folder must exist, or be possible to make."""
    nearest = next(path for path in (folder, *folder.absolute().parents) if occupied(path))
    if not nearest.is_dir():
        raise InputError(f"{nearest} is a file, not a folder. Choose another name.")


def in_the_way(path: Path) -> InputError:
    return InputError(
        f"{path} is there already, and this command did not make it. Nothing was written. "
        "Move it, or choose another name."
    )


def _holds(path: Path, mark: bytes) -> bool:
    return path.is_file() and path.stat().st_size < _LARGEST_OF_OURS and mark in path.read_bytes()
