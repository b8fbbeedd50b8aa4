from textwrap import dedent

import pytest

from enigma_widgets import Case, Exercise, check
from enigma_widgets.checking import hints
from enigma_widgets.checking.explaining import clues
from enigma_widgets.checking.explaining.bugs.finder import search
from tests.answers import defined

LISTS = [[], [4], [1, 2], [7, 3, 8], [5, 5, 2, 6], [9, 4, 4, 1, 10, 3]]
WORDS = ["", "a", "Tea", " at Dawn ", "send MORE tea"]
# A teacher's own: nothing is declared but a solution and cases.
SOLUTIONS = {
    "evens": ("def evens(numbers):\n    return [n for n in numbers if n % 2 == 0]", LISTS),
    "total": ("def total(numbers):\n    return sum(numbers)", LISTS),
    "has_nine": ("def has_nine(numbers):\n    return 9 in numbers or 3 in numbers", LISTS),
    "doubled": ("def doubled(numbers):\n    return [2 * n for n in numbers]", LISTS),
    "places": ("def places(numbers):\n    return list(range(len(numbers)))  # with no sort", LISTS),
    "by_size": (
        "def by_size(a):\n    return [n for n in range(10, 0, -1) for m in a if m == n]",
        [*LISTS, [3, 2, 1], [1, 2, 3, 4]],
    ),
    "tidy": ("def tidy(text):\n    return text.strip().lower()", WORDS),
    "size": ("def size(n):\n    return 'SML'[(n >= 3) + (n >= 6)]", range(9)),
    "rows": (
        "def rows(n):\n    return [[0] * r + [1] + [0] * (n - r - 1) for r in range(n)]",
        range(1, 5),
    ),
}


def exercise(name):
    solution, arguments = SOLUTIONS[name]
    right = defined(solution)[name]
    return Exercise(
        name=name,
        title=name,
        task="As its name says.",
        starter=f"def {name}(given):\n    return ...",
        solution=solution,
        hints=["Start small."],
        cases=lambda _: [Case((each,), right(each)) for each in arguments],
        seconds=0.2,
    )


@pytest.fixture
def checked(workspace, monkeypatch):
    """Checks the last function of some source. A fault in the search itself is not hidden."""
    monkeypatch.setattr(clues, "find_bug", search)

    def check_source(source):
        source = dedent(source).strip()
        name = source.rpartition("def ")[2].partition("(")[0]
        check_source.exercise, check_source.names = exercise(name), defined(source)
        return check(check_source.exercise, check_source.names[name])

    return check_source


@pytest.fixture
def tried(workspace, monkeypatch):
    """Checks `f` against a solution. An input is a tuple of arguments, or source that calls it."""
    monkeypatch.setattr(clues, "find_bug", search)
    monkeypatch.setattr(hints, "_shown", type(hints._shown)())

    def check_source(right, wrong, inputs, task=""):
        cases = [
            Case(expected=..., **{"calls" if isinstance(each, str) else "args": each})
            for each in inputs
        ]
        check_source.exercise = Exercise(
            name="f", title="", task=task, solution=right, cases=lambda _: cases
        )
        return check(check_source.exercise, defined(dedent(wrong).strip())["f"])

    return check_source
