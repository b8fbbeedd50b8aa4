"""The commands of docs/grading.md, as a teacher would type them."""

import re
import shlex
from pathlib import Path

from tests.grading.kit import enigma, write

PAGE = (Path(__file__).parents[2] / "docs/grading.md").read_text(encoding="utf-8")


def test_the_pages_commands_work_and_give_the_marks_that_it_shows(workspace):
    write(workspace, dict(re.findall(r"(?s)as `([\w.]+)`:\n\n```\w+\n(.*?)```", PAGE)))
    commands = "".join(re.findall(r"(?s)```sh\n(.*?)```", PAGE)).splitlines()
    assert len(commands) >= 6
    for command in commands:
        status, said = enigma(*shlex.split(command, comments=True)[1:])
        assert status == 0, said
    sheet = (workspace / "homework/results/grades.csv").read_text(encoding="utf-8-sig").splitlines()
    shown = re.search(r"(?s)```csv\n(student,getV.*?)```", PAGE)[1].splitlines()
    assert len(shown) > 3 and set(shown) <= set(sheet)
