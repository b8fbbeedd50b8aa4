"""How often a check marks the right line: ``python benchmarks/lines.py [FOLDER] [--show]``.

A folder holds answers.jsonl and, for exercises that are not the course's, exercises.json. The wrong
answers are model-written and model-labelled, without sight of the checker. Each lists every line
that a teacher might fairly point at. A missing step is right if either line beside it is listed.
"""

import argparse
import ast
import json
import statistics
import time
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from checks import as_a_student

from enigma_widgets import Case, Exercise, check, course_exercise, hint, prepare
from enigma_widgets.checking.feedback import Feedback


def teachers_exercise(cases: str, name: str, **fields: Any) -> Exercise:
    """``cases`` is the text of a list. Each item has a Case's fields, in order or by name."""
    rows = ast.literal_eval(cases)
    made = [Case(**row) if isinstance(row, dict) else Case(*row) for row in rows]
    return Exercise(name=name, title=name, cases=lambda _: made, **{"hints": (), **fields})


def exercises_in(folder: Path) -> dict[str, Exercise]:
    path = folder / "exercises.json"
    declared = json.loads(path.read_bytes()) if path.exists() else []
    return {fields["name"]: teachers_exercise(**fields) for fields in declared}


def line_verdict(feedback: Feedback, lines: list[int]) -> str:
    if feedback.line is None:
        return "no line"
    marked = {feedback.line - 1, feedback.line} if feedback.is_gap else {feedback.line}
    return "right" if marked & set(lines) else "wrong"


def all_hints(exercise: Exercise) -> str:
    for _ in range(len(exercise.hints) + 3):
        shown = hint(exercise)
    return str(shown)


def main(folder: Path, is_shown: bool) -> None:
    own, verdicts, times = exercises_in(folder), Counter[str](), []
    rows = map(json.loads, (folder / "answers.jsonl").read_bytes().splitlines())
    for number, row in enumerate(rows, start=1):
        exercise = own.get(row["exercise"]) or course_exercise(row["exercise"])
        try:
            answer, start = as_a_student(exercise, row["source"]), time.process_time()
        except Exception as error:  # in a notebook, the cell itself would have stopped
            print(f"=== {number}. {exercise.name}: not checked, as its cell raises {error!r}")
            continue
        feedback = check(exercise, answer)
        if feedback.passed:
            continue
        times.append(time.process_time() - start)
        verdicts[line_verdict(feedback, row["lines"])] += 1
        if is_shown:
            print(f"=== {number}. {exercise.name}", exercise.task, row["source"], sep="\n")
            print("--- The check", feedback, "--- The hints", all_hints(exercise), "", sep="\n")
    for verdict, count in verdicts.most_common():
        print(f"{verdict}: {count} of {len(times)}, {count / len(times):.0%}")
    slow = sum(seconds > 1 for seconds in times)
    print(f"CPU: median {statistics.median(times):.2f} s, {slow} over 1 s, most {max(times):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    default = Path(__file__).with_name("wrong_answers")
    parser.add_argument("folder", nargs="?", type=Path, default=default)
    parser.add_argument("--show", action="store_true", help="print all that a student is told")
    options = parser.parse_args()
    answers = options.folder.absolute()
    with TemporaryDirectory() as workspace, chdir(workspace):
        prepare()
        main(answers, options.show)
