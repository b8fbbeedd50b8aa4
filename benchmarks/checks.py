"""How long a check of each of the five functions takes: ``python benchmarks/checks.py``."""

import statistics
import time
from contextlib import chdir
from tempfile import TemporaryDirectory

from enigma_widgets import Exercise, check, prepare
from enigma_widgets.exercises import MACHINE

REPEATS = 5
TARGET_SECONDS = 0.3


def seconds_to_check(exercise: Exercise, source: str) -> float:
    """From the call to finished HTML, as the median of a few runs."""
    times = []
    for _ in range(REPEATS):
        answer = exercise.answer_in(source)
        start = time.perf_counter()
        check(exercise.name, answer)._repr_html_()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main() -> None:
    print("| Function | Right answer | Slowest wrong answer |\n|:--|--:|--:|")
    slowest = 0.0
    for exercise in MACHINE:
        right = seconds_to_check(exercise, exercise.solution)
        wrong = max(seconds_to_check(exercise, mistake.code) for mistake in exercise.mistakes)
        slowest = max(slowest, right, wrong)
        print(f"| `{exercise.name}` | {right * 1000:.0f} ms | {wrong * 1000:.0f} ms |")
    print(f"\nSlowest: {slowest:.3f} s. Target: under {TARGET_SECONDS} s.")


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        prepare()
        main()
