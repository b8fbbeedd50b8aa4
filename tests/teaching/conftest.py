import shutil

import pytest

from tests.teaching.school import School


@pytest.fixture
def school(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    opened = School(tmp_path)
    yield opened
    shutil.rmtree(tmp_path, ignore_errors=True)  # which ends the couriers
