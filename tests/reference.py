"""Answers worked out elsewhere. They are not part of the project, so their tests may skip."""

from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "reference"


def reference_text(name):
    if not (FOLDER / name).is_file():
        pytest.skip(f"the outside reference file {name} is not beside this checkout")
    return (FOLDER / name).read_text(encoding="utf-8")
