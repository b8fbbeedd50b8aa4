"""Writes files again without losing what a teacher has changed in them."""

from collections.abc import Iterable
from pathlib import Path

from ..files.writing import lay_out


def write_renewing(root: Path, files: Iterable[tuple[str, bytes]], aside: Path) -> bool:
    """An earlier file that differs may hold the teacher's own words, so it is moved aside."""
    for name, data in files:
        if (root / name).is_file() and (root / name).read_bytes() != data:
            (aside / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).rename(aside / name)
        lay_out(root, {name: data})
    return aside.exists()
