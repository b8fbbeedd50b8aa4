"""The plain words above Python's message, when an ordinary cell stops."""

import linecache
from pathlib import Path

import pytest

from enigma_widgets.files.notebooks import code_cell, encoded, notebook_of
from enigma_widgets.student.shell.errors import explanation

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning")


def explained(cell, *earlier, cell_id=None):
    filename = f"<cell {hash(cell)}>"
    linecache.cache[filename] = (len(cell), None, cell.splitlines(keepends=True), filename)
    with pytest.raises(Exception) as caught:
        exec(compile(cell, filename, "exec"), {})
    notice = explanation(caught.value, [*earlier, cell], cell_id)
    return "" if notice is None else str(notice)


@pytest.mark.parametrize(
    ("cell", "words"),
    [
        ("if x == 1:\n  pass\nelse x == 2:\n  pass", "`else` takes no test"),
        ("if x = 1:\n  pass", "write `==`"),
        ("if x = 1 or x = 2\n  pass", "write `==`"),
        ("while x < 1\n  pass", "needs a colon"),
        ("for n in x:\nprint(n)", "indented further than line 1"),
        ("x = 1\n  y = 2", "Line 2 is indented too far"),
        ("if x:\n    a = 1\n  b = 2", "Line 3 does not line up"),
        ("print((1)", "no bracket to close it"),
        ("my name = 3", "cannot have a space"),
        ("age = '12'\nage + 1", "`age` is the text `'12'`"),
        ("a = [1, 2]\nfor i in range(3):\n  a[i]", "its last index is 1, and `i` is 2"),
        ("d = {'a': 1}\nd['b']", "Its keys are `['a']`"),
        ("total = 1\nprint(totl)", "there is a `total`"),
        ("n = 3\nfor i in n:\n  pass", "To count, use `range`"),
        ("sum = 0\nsum([1])", "taken the name of Python's own `sum`"),
        ("t = 0\ndef f():\n  t += 1\nf()", "not the `t` outside"),
        ("a = [2].sort()\na[0]", "`a` is `None`"),
        ("def f(a, b): pass\nf(1)", "is given 1 value, and needs more"),
        ("'ab'.index('c')", "`'c'` is not in it"),
        ("class A:\n  def m(): pass\nA().m()", "`def` starts with `self`"),
        ("if 1 < 2\n  and 2 < 3:\n  pass", "needs round brackets around all of it"),
        ("print(f 'a')", "right next to its quote"),
        ("def f():\n  t = 0\n  def g():\n    t += 1\n  g()\nf()", "a `t` of its own"),
    ],
)
def test_a_common_error_is_put_plainly(cell, words):
    assert words in explained(cell)


@pytest.mark.parametrize(
    "cell", ["x = 5 x 5", "raise KeyError(1)", "import json\njson.loads('x')", "assert 1 == 2"]
)
def test_nothing_is_said_when_unsure(cell):
    assert explained(cell) == ""


@pytest.mark.parametrize(
    ("cell", "untrue"),
    [
        ("def f(n):\n  sum = sum + n\nf(1)", "hides any function"),
        ("def f():\n  best = 1\nf()\nprint(best)", "needs quotes"),
        ("sorted([(1, 2), (3, 4)], key=lambda a, b: b)", "needs more"),
        ("parts = ['2.5']\nmax(parts, key=int)", "is empty"),
        ("a, b = map(int, ['1.5', '1'])", "needs 2 values"),
        ("first, *rest = []", "needs 2 values"),
        ("a = [1, 2]\na.index(1, 1)", "is not in it"),
        ("dict['a'] = 1", "is a function"),
        ("'{age}'.format(3)", "dictionary"),
        ("class A:\n  n = property(lambda self: 1)\na = A()\na.n -= 1", "has no `n`"),
        ("words = ['a']\nstr.join(words)", "every item to be text"),
        ("t = '1'\nint(t, '2')", "spells a whole number"),
        ("if x:\n  pass\nelif y = 2 or y = 3:\n  pass", "line up"),
        ("if x = 1\n  pass", "a space in it"),
        ("float x = 5.0", "a space in it"),
        ("def f():\n  return t = 1", "write `==`"),
        ("name = input 'Who?'", "side by side"),
        ("a(0) = b", "on the left"),
        ("print('a', ends='')", "cannot work with"),
        ("import io\nf = io.StringIO()\nf.close()\nf.write('a')", "cannot work with"),
        ("class A:\n  def __init__(a, b): pass\nA(1, 2)", "not the number"),
        ("def f():\n  global t\n  t = 0\nprint(t)", "stays inside"),
        ("set().pop()", "The key"),
        ("a = list[0]\na[1]", "is a function"),
        ("print('a', sep=1)", "cannot work with"),
        ("a = 1\ndel a\nprint(a)", "before any line"),
        ("double x = 5.0", "a space in it"),
        ("def int add(x): pass", "a space in it"),
        ("def f(a, b): pass\nlist(map(f, [1]))", "`list` is given"),
        ("def f(a, b, c): pass\nf(*[1, 2])", "given 1 value"),
        ("import os\nos.join('a', 'b')", "goes between"),
        ("x, y = 0, -1\nx ** y", "`y` is 0"),
    ],
)
def test_an_error_is_not_put_down_to_a_cause_that_only_looks_like_it(cell, untrue):
    assert untrue not in explained(cell)


def test_explaining_runs_none_of_the_students_code_again():
    cell = "a = [1, 2, 3]\nb = [0]\nb[a.pop()]"
    assert "There is no item at that index" in explained(cell)


def test_an_outer_variable_is_not_taken_for_a_comprehensions_own():
    assert "`i` is 9" not in explained("i, a = 9, [1]\n[a[i] for i in range(2)]")


def test_a_name_from_a_cell_that_has_not_run_leads_to_that_cell(workspace, monkeypatch):
    monkeypatch.delenv("JPY_SESSION_NAME", raising=False)
    cells = ["print(1)\nsecret = 241", "print(secret)", "print(later)", "later = 1"]
    Path("mine.ipynb").write_bytes(encoded(notebook_of(list(map(code_cell, cells)))))
    assert "secret = 241" in explained("print(secret)")
    assert "earlier cell" not in explained("print(secret)", cells[0])
    assert "earlier cell" not in explained("print(later)")
    assert "earlier cell" not in explained("print(secret)", "print(1)\nsecrte = 241")


def test_a_cell_with_an_unsaved_edit_is_not_sent_to_a_later_one(workspace, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "mine.ipynb")
    cells = map(code_cell, ["print(later, 1)", "later = 1"])
    Path("mine.ipynb").write_bytes(encoded(notebook_of(list(cells))))
    assert "later = 1" not in explained("print(later, 12)")


def test_a_cell_that_was_rewritten_is_not_sent_to_its_own_saved_text(workspace, monkeypatch):
    monkeypatch.setenv("JPY_SESSION_NAME", "mine.ipynb")
    cells = [code_cell("first = 1"), code_cell("total = 2 + 3")]
    Path("mine.ipynb").write_bytes(encoded(notebook_of(cells)))
    assert "2 + 3" not in explained("print(total)", cell_id="cell-2")
    assert "Run an earlier cell" in explained("print(first)", cell_id="cell-2")
    assert "Run another cell" in explained("print(total)", cell_id="new")
