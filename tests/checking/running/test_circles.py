"""A loop that changes nothing is stopped early, and one that is only slow never is."""

import itertools
from types import SimpleNamespace

import pytest

from enigma_widgets import check
from enigma_widgets.checking import trial
from enigma_widgets.checking.running import circles
from enigma_widgets.checking.running.calling import call
from enigma_widgets.checking.running.circles import WaryBudget
from tests.checking.running.test_calling import student


@pytest.fixture(autouse=True)
def counted_time(monkeypatch):
    """Each step takes a millisecond, whatever the machine. Loops are watched from the first."""
    ticks = itertools.count(1e9, 0.001)
    monkeypatch.setattr(circles, "time", SimpleNamespace(monotonic=ticks.__next__))
    monkeypatch.setattr("enigma_widgets.checking.running.guard._LOOK_EVERY", 0)
    monkeypatch.setattr(circles, "_FIRST_WAIT", 0.02)
    monkeypatch.setattr(circles, "_BACK_OFF", 2)
    monkeypatch.setattr(circles, "_UNCHANGED_FOR", 0.01)


CIRCLING = {
    "one line": "def f():\n while True: pass",
    "no step forward": "def f(xs=[3, 1]):\n i = 0\n while i < len(xs):\n  x = xs[i]",
    "continue": "def f():\n i = 0\n while i < 3:\n  if i == 1:\n   continue\n  i += 1",
    "the same list anew": "def f():\n xs = [1, 2]\n while len(xs) > 1:\n  xs = [x for x in xs]",
    "for inside": "def f():\n while True:\n  for x in 'ab':\n   y = x",
    "inside for": "def f():\n for x in 'ab':\n  while x:\n   y = x",
    "inside a loop that counts": "def f(i=0):\n while i < 9:\n  i += 1\n  while i:\n   y = i",
    "in a helper": "def g(n):\n while n:\n  m = n\ndef f():\n return g(2)",
    "with helpers": (
        "import math\nfrom enigma_widgets.engine.mastermind import score\n"
        "def g(n):\n return n and g(n - 1) + math.log2(2) + score('1234', '1243')[0]\n"
        "def f():\n while True:\n  x = g(1)"
    ),
    "bare except": "def f():\n while True:\n  try:\n   x = int('a')\n  except:\n   pass",
}


@pytest.mark.parametrize("source", CIRCLING.values(), ids=CIRCLING)
def test_a_loop_that_changes_nothing_is_not_waited_for(source):
    budget = WaryBudget(10)
    assert call(student(source), budget=budget).problem.kind == "endless-loop"
    assert budget.is_circling


WAIT = "\ndef f():\n while more():\n  pass\n return 'ended'"
MASTERMIND = "enigma_widgets.engine.mastermind"
UNTIL_WON = "def more():\n return {0}Game({0}Rules(4, '123456789')).guess('1234') != (4, 4)"
ENDING = {
    "counting": "def f(i=0):\n while i < 500:\n  i += 1\n return 'ended'",
    "a way out inside": "def f(i=0):\n while True:\n  i += 1\n  if i > 500:\n   return 'ended'",
    "a slow test": (
        "def more(i):\n for _ in range(40):\n  pass\n return i < 30\n"
        "def f(i=0):\n while (more(i) and\n  more(i)):\n  i += 1\n return 'ended'"
    ),
    "a list that shrinks": "def f(xs=[0] * 500):\n while xs:\n  xs.pop()\n return 'ended'",
    "a list too big to compare": (
        "def f(xs=[0.5] * 200_000):\n while len(xs) > 199_500:\n  xs.pop()\n return 'ended'"
    ),
    "an iterator": "def f(i=iter(range(500))):\n while next(i) < 499:\n  pass\n return 'ended'",
    "a global": "xs = [1] * 500\ndef more():\n return xs and xs.pop()" + WAIT,
    "a default": "def more(xs=[1] * 500):\n return xs and xs.pop()" + WAIT,
    "a closure": "more = (lambda xs: lambda: xs and xs.pop())([1] * 500)" + WAIT,
    "a bound method": "more = iter(range(500, -1, -1)).__next__" + WAIT,
    "an attribute": "def more():\n more.n -= 1\n return more.n\nmore.n = 500" + WAIT,
    "a class": "class C:\n n = 500\ndef more():\n C.n -= 1\n return C.n" + WAIT,
    "a generator": "ns = (n for n in range(500, -1, -1))\ndef more():\n return next(ns)" + WAIT,
    "chance": "import random\nrandom.seed(1)\ndef more():\n return random.randrange(999)" + WAIT,
    "the kit's chance": f"from {MASTERMIND} import Game, Rules\n{UNTIL_WON.format('')}" + WAIT,
    "the kit's chance, by its package": (
        f"import {MASTERMIND} as kit\n{UNTIL_WON.format('kit.')}" + WAIT
    ),
    "a late import": (
        "import random as r\nr.seed(1)\ndef more():\n import random\n return random.randrange(999)"
        + WAIT
    ),
    "a file": (
        "def more():\n with open('n', 'a') as file:\n  file.write('x')\n  return file.tell() < 200"
        + WAIT
    ),
    "a generator's caller": (
        "from itertools import islice\ndef ones():\n while True:\n  yield 1\n"
        "def f():\n return sum(islice(ones(), 500)) and 'ended'"
    ),
    "equal items in its test": (
        "def f(xs=[0] * 500):\n while [x for x in xs if x]:\n  pass\n return 'ended'"
    ),
    "equal items around it": (
        "def f():\n for x in [0] * 500:\n  while x:\n   pass\n return 'ended'"
    ),
    "equal calls of it": (
        "def g():\n while True:\n  return 1\n"
        "def f():\n return sum(g() for _ in [0] * 500) and 'ended'"
    ),
}


@pytest.mark.parametrize("source", ENDING.values(), ids=ENDING)
def test_a_loop_that_will_end_is_left_to_run(source, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(circles, "_UNCHANGED_FOR", 1e-4)  # as if the machine paused at every step
    draws = iter(range(200, -1, -1))  # the last secret is 1234
    secrets = SimpleNamespace(randbelow=lambda _: next(draws))
    monkeypatch.setattr(f"{MASTERMIND}.game.secrets", secrets)
    outcome = call(student(source), budget=WaryBudget(60))
    assert (outcome.value, outcome.problem) == ("ended", None)


@pytest.mark.parametrize("step", ["time.time()", "print(end='')"])
def test_a_loop_that_cannot_be_seen_into_still_runs_out_of_time(step):
    budget = WaryBudget(0.1)
    endless = student(f"import time\ndef f():\n while True:\n  {step}")
    assert call(endless, budget=budget).problem.kind == "endless-loop"
    assert not budget.is_circling


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("first_bot", "f(rules, history):\n while True:\n  x = still_possible(rules, history)"),
        ("sound_choices", "f(menus):\n while menus:\n  x = passing_codes(menus[0][:1])"),
    ],
)
def test_a_check_waits_neither_for_the_answer_nor_for_it_with_our_helpers(
    name, body, workspace, monkeypatch
):
    budgets = []
    monkeypatch.setattr(circles, "_LONGEST_WATCH", 1000)
    monkeypatch.setattr(trial, "WaryBudget", lambda s: budgets.append(WaryBudget(s)) or budgets[-1])
    helpers = "def still_possible(*_): return []\ndef passing_codes(*_): return []\n"
    assert check(name, student(f"{helpers}def {body}")).mistake == "endless-loop"
    assert [budget.is_circling for budget in budgets] == [True, True]
