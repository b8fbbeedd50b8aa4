import pytest

from enigma_widgets.checking.running.source import excerpt_of, is_stub
from tests.answers import defined

SCAFFOLD = "def f(items):\n    total = 0\n    for item in items:\n        ...\n    return total"


@pytest.mark.parametrize(("value", "stub"), [(..., True), (None, False), (0, False), ("", False)])
def test_a_value_is_a_stub_only_while_it_is_the_starters(value, stub):
    assert is_stub(value) is stub
    assert is_stub(None, "total = None")


@pytest.mark.parametrize(
    ("body", "stub"),
    [
        ("return ...", True),
        ("'''Words.'''\n pass", True),
        ("raise NotImplementedError('later')", True),
        ("return 0", False),
        ("for line in []: return line", False),
        ("total = 0", False),
        ("return ...\n return 2 * n", False),
    ],
)
def test_a_function_is_a_stub_only_while_nothing_is_written_in_it(body, stub):
    assert is_stub(defined(f"def f(n):\n {body}")["f"]) is stub


def test_a_starter_with_scaffolding_is_a_stub_until_it_is_changed():
    assert is_stub(defined(SCAFFOLD)["f"], SCAFFOLD)
    assert not is_stub(defined(SCAFFOLD.replace("...", "total = item"))["f"], SCAFFOLD)


def test_a_function_is_cut_out_with_its_line_number():
    names = defined("x = 1\nif x:\n    def f(n):\n        return n\ny = 2")
    assert excerpt_of(names["f"]) == ("mine.py", 3, "    def f(n):\n        return n")
