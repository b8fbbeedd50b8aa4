"""Short ways to declare wrong solutions, and the mistakes that many exercises share."""

import re
from textwrap import dedent

from ...files.errors import InputError
from ..exercise import Case, Mistake, Symptom
from ..running.outcome import Outcome
from ..running.plain import DOTS, same


def edited(source: str, old: str, new: str) -> str:
    """Returns the source with a piece replaced wherever it stands."""
    source = dedent(source)
    if old not in source:
        raise InputError(f"Cannot replace {old!r}: it is not in this source.\n{source}")
    return source.replace(old, new)


def fails_with(*texts: str) -> Symptom:
    """Returns the symptom that the answer stops with an error that says one of these."""
    return lambda case, got: got.problem and any(each in got.problem.error for each in texts)


def prints_instead(solution: str) -> Mistake:
    advice = (
        "Your function prints its answer instead of returning it. `print` only shows a value to "
        "a person; `return` hands it to the code that made the call."
    )
    code = re.sub(r"return (.+)", r"print(\1); return", solution)
    return Mistake("print-for-return", advice, code, _printed_the_answer)


def _printed_the_answer(case: Case, outcome: Outcome) -> bool:
    gave_nothing = outcome.problem is None and outcome.value in (None, DOTS)
    return gave_nothing and bool(outcome.printed) and _ends_with(outcome.printed, case.expected)


def _ends_with(printed: str, value: object) -> bool:
    if isinstance(value, float):  # its last digits depend on how it was added up
        return same(float(printed.split()[-1]), value)
    words, wanted = _words(printed), _words(str(value))[-100:]  # only the end of printing is kept
    return words[len(words) - len(wanted) :] == wanted


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)


def list_for_tuple(code: str, example: str) -> Mistake:
    advice = (
        "The values are right, but they are in a list (square brackets). The task asks for a "
        f"tuple, which has round brackets: `{example}`."
    )
    return Mistake("list-for-tuple", advice, code, _list_of_the_right_values)


def _list_of_the_right_values(case: Case, outcome: Outcome) -> bool:
    return same(outcome.value, list(case.expected))


def text_for_numbers(code: str) -> Mistake:
    advice = (
        "Your result has text, in quotes, where it needs a number. "
        '`int("2")` turns the text `"2"` into the number `2`.'
    )
    return Mistake("text-not-numbers", advice, code, _right_numbers_as_text)


def _right_numbers_as_text(case: Case, outcome: Outcome) -> bool:
    items = outcome.value if isinstance(outcome.value, list | tuple) else ()
    return any(isinstance(item, str) for item in items) and [*map(int, items)] == [*case.expected]


def text_for_bool(code: str) -> Mistake:
    advice = 'With quotes, `"True"` is only a piece of text. Return `True` or `False`, unquoted.'
    return Mistake("text-not-bool", advice, code, lambda case, got: got.value == str(case.expected))


def none_for_false(code: str) -> Mistake:
    advice = (
        "When the answer is no, your function gives back `None`, as one does that ends without a "
        "`return`. It needs to return `False` there."
    )
    return Mistake("none-for-false", advice, code)


def returns_inside_loop(code: str) -> Mistake:
    advice = (
        "Your function acts as if it stopped after its first time round the loop. A `return` "
        "inside a loop ends it at once. Does yours need to move left, to come after the loop?"
    )
    return Mistake("return-inside-loop", advice, code)
