"""How long a check of each of the five functions takes: ``python benchmarks/checks.py``."""

import statistics
import time
from contextlib import chdir
from tempfile import TemporaryDirectory
from textwrap import dedent
from typing import Any

from enigma_widgets import Exercise, check, prepare
from enigma_widgets.exercises import MACHINE
from enigma_widgets.files.python_source import keep_source

REPEATS = 3


def as_a_student(exercise: Exercise, source: str) -> Any:
    """With right helpers of their own, and text that a check can read, as in a notebook."""
    if exercise.program:
        return exercise.answer_in(source, f"<{hash(source)}>")
    names: dict[str, Any] = {}
    given = (text for base in exercise.foundations for text in (base.setup, base.solution))
    for text in (*given, exercise.setup, dedent(source).strip()):
        keep_source(filename := f"<{hash(text)}>", text)
        exec(compile(text, filename, "exec"), names)
    return names[exercise.name]


def seconds_to_check(exercise: Exercise, source: str) -> float:
    """From the call to finished HTML, as the median of a few runs."""
    times = []
    for _ in range(REPEATS):
        answer = as_a_student(exercise, source)
        start = time.perf_counter()
        check(exercise.name, answer)._repr_html_()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    print("| Function | Right answer | Median wrong answer | Slowest |\n|:--|--:|--:|--:|")
    for exercise in MACHINE:
        right = seconds_to_check(exercise, exercise.solution)
        wrong = [seconds_to_check(exercise, mistake.code) for mistake in exercise.mistakes]
        times = (f"{1000 * each:.0f} ms" for each in (right, statistics.median(wrong), max(wrong)))
        print(f"| `{exercise.name}` | {' | '.join(times)} |")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        prepare()
        main()
