import builtins
import sys
from pathlib import Path
from textwrap import dedent

import pytest

from enigma_widgets.checking.running import guard
from enigma_widgets.checking.running.calling import call
from enigma_widgets.checking.running.guard import Budget
from enigma_widgets.checking.running.loading import load_source


def student(source):
    loaded = load_source(dedent(source).strip(), Path("mine.py"))
    assert loaded.problems == []
    return loaded.names["f"]


ENDLESS = {
    "loop": "def f():\n n = 0\n while True:\n  n += 1",
    "one line": "def f():\n while True: pass",
    "except Exception": "def f():\n while True:\n  try:\n   x = 1\n  except Exception:\n   pass",
    "bare except": "def f():\n while True:\n  try:\n   x = sum(range(99))\n  except:\n   pass",
    "bare except, continue": (
        "def f():\n while True:\n  try:\n   while True:\n    x = 1\n  except:\n   continue"
    ),
    "bare except around a call": (
        "def g():\n while True:\n  x = 1\n"
        "def f():\n while True:\n  try:\n   g()\n  except:\n   x = 2"
    ),
    "comprehension": "import itertools\ndef f():\n return sum(0 for _ in itertools.count())",
    "branching recursion": "def f(n=90):\n return n < 2 or f(n - 1) + f(n - 2)",
    "recursion on one line": "f = lambda n=90: n < 2 or f(n - 1) + f(n - 2)",
    "sleeping": "import time\ndef f():\n while True:\n  time.sleep(0.01)",
}


@pytest.mark.parametrize("source", ENDLESS.values(), ids=ENDLESS)
def test_an_endless_loop_is_stopped(source):
    before = sys.gettrace()
    outcome = call(student(source), budget=Budget(0.03))
    assert outcome.problem.kind == "endless-loop"
    assert sys.gettrace() is before


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        ("input('Guess? ')", "input"),
        ("while True:\n  try:\n   return int(input())\n  except:\n   print('Again')", "input"),
        ("exit()", "exit"),
        ("import sys; sys.exit(3)", "exit"),
        ("import os; os._exit(3)", "exit"),
        ("while True:\n  print('x' * 1000)", "too-much-printing"),
    ],
)
def test_what_would_block_or_end_the_kernel_is_named(body, kind, capsys):
    real_input = builtins.input
    outcome = call(student(f"def f():\n {body}"), budget=Budget(0.1))
    assert outcome.problem.kind == kind
    assert str(outcome.problem.place).endswith("of mine.py, in f")
    assert builtins.input is real_input
    assert capsys.readouterr() == ("", "")


@pytest.mark.skipif(sys.platform == "win32", reason="memory is watched on Linux and macOS only")
def test_runaway_memory_is_stopped(monkeypatch):
    monkeypatch.setattr(guard, "MAX_MEMORY_GROWTH", 20_000_000)
    doubling = student("def f():\n text = 'x'\n for _ in range(31):\n  text += text")
    assert call(doubling, budget=Budget(20)).problem.kind == "too-much-memory"


def test_an_exception_points_at_the_students_line_and_not_into_a_library():
    outcome = call(student("import json\ndef f():\n  return json.loads('{')"))
    assert outcome.problem.error.startswith("JSONDecodeError: ")
    assert outcome.problem.place == (3, "mine.py", "f")
    assert outcome.problem.source == "return json.loads('{')"


def test_endless_recursion_is_an_ordinary_error():
    assert call(student("def f():\n return f()")).problem.error.startswith("RecursionError")


def test_printing_is_counted_and_only_its_end_is_kept():
    outcome = call(student("def f():\n for n in range(5000):\n  print(n)\n return 7"))
    assert (outcome.value, outcome.problem, outcome.printed_lines) == (7, None, 5000)
    assert outcome.printed.endswith("4999\n")
    assert len(outcome.printed) <= 4000


def test_changed_arguments_are_noticed_and_the_originals_are_safe():
    card = ("title", [[True], [False]])
    assert call(student("def f(card):\n card[1][0].pop()"), [card]).changed_arguments
    assert not call(student("def f(card):\n return card[1][0][0]"), [card]).changed_arguments
    assert card == ("title", [[True], [False]])


def test_the_users_own_interrupt_gets_through():
    with pytest.raises(KeyboardInterrupt):
        call(student("def f():\n raise KeyboardInterrupt"))


@pytest.mark.parametrize(
    ("filename", "place"),
    [("mine.py", "line 1 of mine.py"), ("1234567.py", "line 1"), ("<string>", "line 1")],
)
def test_a_file_is_named_only_if_the_student_named_it(filename, place):
    assert str(call(eval(compile("lambda: 1 / 0", filename, "eval"))).problem.place) == place
