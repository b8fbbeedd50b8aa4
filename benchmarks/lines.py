"""How often a check marks the right line: ``python benchmarks/lines.py``.

The wrong answers are model-written and model-labelled, without sight of the checker. Each lists
every line that a teacher might fairly point at.
"""

import ast
import json
import statistics
import time
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from checks import as_a_student

from enigma_widgets import Case, Exercise, check, course_exercise, prepare

FOLDER = Path(__file__).parent / "wrong_answers"


def teachers_exercise(cases: str, name: str, task: str, starter: str, solution: str) -> Exercise:
    made = [Case(*case) for case in ast.literal_eval(cases)]
    return Exercise(
        name=name,
        title=name,
        task=task,
        starter=starter,
        solution=solution,
        hints=(),
        cases=lambda _: made,
    )


def main() -> None:
    declared = json.loads((FOLDER / "exercises.json").read_bytes())
    own = {fields["name"]: teachers_exercise(**fields) for fields in declared}
    verdicts, lines_for_own, times = Counter[str](), Counter[bool](), []
    for row in map(json.loads, (FOLDER / "answers.jsonl").read_bytes().splitlines()):
        exercise = own.get(row["exercise"]) or course_exercise(row["exercise"])
        answer, start = as_a_student(exercise, row["source"]), time.process_time()
        result = check(exercise, answer)
        times.append(time.process_time() - start)
        is_right = result.line in row["lines"]
        verdicts["no line" if result.line is None else "right" if is_right else "wrong"] += 1
        if exercise.name in own and "Got:" in str(result):
            lines_for_own[result.line is not None] += 1
    for verdict, count in verdicts.most_common():
        print(f"{verdict}: {count} of {len(times)}, {count / len(times):.0%}")
    print(f"A line for {lines_for_own[True]} of {lines_for_own.total()} wrong values, undeclared")
    slow = sum(seconds > 1 for seconds in times)
    print(f"CPU: median {statistics.median(times):.2f} s, {slow} over 1 s, most {max(times):.2f} s")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        prepare()
        main()
