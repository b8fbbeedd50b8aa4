"""The mistakes that beginners make in lesson 8."""

from collections.abc import Sequence

from ...checking.exercise import Case, Mistake
from ...checking.explaining.mistakes import (
    edited,
    fails_with,
    list_for_tuple,
    prints_instead,
    returns_inside_loop,
)
from ...checking.running.outcome import Outcome
from ..support.mastermind import score_patterns
from ..support.mastermind.bug_hunt import has_wrong_test, never_repeats
from ..support.mastermind.wrong_scorers import WRONG_SCORERS


def _four_digits_only(code: str) -> Mistake:
    advice = "Your function is right for 4 digits, but not for 5. `len(code)` gives their number."
    return Mistake("four-digits-only", advice, code, pattern=_fails_just_on_five_digits)


def _fails_just_on_five_digits(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    wrong = [c for c, got in zip(cases, outcomes, strict=True) if got.value != c.expected]
    return {len(case.args[0]) for case in wrong} == {5}


def count_in_place(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return count", "        return count")),
        _four_digits_only(edited(solution, "len(code)", "4")),
        Mistake(
            "anywhere-counts",
            "You count digits that are anywhere in the code. Compare `code[i]` with `guess[i]`.",
            edited(solution, "code[i] == guess[i]", "guess[i] in code"),
        ),
        Mistake(
            "digit-for-position",
            "An index must be an int. `for i in code:` gives the digits, which are text, and "
            "`for i in range(len(code)):` gives their positions.",
            edited(solution, "range(len(code))", "code"),
            fails_with("string indices must be integers"),
        ),
        Mistake(
            "every-pair-compared",
            "You compare every digit with every other. One loop is enough: compare `code[i]` with "
            "`guess[i]`.",
            "def count_in_place(code, guess): return sum(c == g for c in code for g in guess)",
        ),
        Mistake(
            "first-position-missed",
            "You skip the first digit. Positions count from 0, as `range(len(code))` does.",
            edited(solution, "range(", "range(1, "),
        ),
    )


def score(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        list_for_tuple(
            edited(edited(solution, "return (", "return ["), "guess))", "guess)]"), "(2, 1)"
        ),
        Mistake(
            "numbers-swapped",
            "You give `in_place` first. The order is `(present, in_place)`.",
            edited(solution, "guess))", "guess))[::-1]"),
            pattern=score_patterns.swapped,
        ),
        *(wrong.mistake for wrong in WRONG_SCORERS.values()),
        Mistake(
            "in-place-counted-twice",
            "Your `present` counts each digit in place twice. Pairing has found those already, so "
            "do not add them on.",
            edited(solution, "(present, ", "(present + count_in_place(code, guess), "),
            pattern=score_patterns.counted_twice,
        ),
        Mistake(
            "leftovers-counted",
            "Your `present` counts the digits that found no partner. Take that number away from "
            "`len(code)`, to get those that did.",
            edited(solution, "(present, ", "(len(unpaired), "),
            pattern=score_patterns.leftovers,
        ),
        _four_digits_only(edited(solution, "in guess:", "in guess[:4]:")),
        returns_inside_loop(edited(solution, "    return (", "        return (")),
        Mistake(
            "removed-twice",
            "You remove a value that is not in the list. Just before `remove`, ask with `in` "
            "about that same list: it shrinks as digits pair up.",
            edited(solution, "in unpaired", "in code"),
            fails_with("list.remove(x)"),
        ),
        Mistake(
            "string-crossed-off",
            "A string cannot be changed, so it has no `remove`. Cross digits off in a list: "
            "`unpaired = list(code)`.",
            edited(solution, "list(code)", "code"),
            fails_with("'str' object has no attribute 'remove'"),
        ),
        Mistake(
            "remove-stored",
            "Your list has turned into `None`. `remove` changes a list and gives nothing back, so "
            "write `unpaired.remove(digit)` with no `=` before it.",
            edited(solution, "unpaired.remove", "unpaired = unpaired.remove"),
            fails_with("argument of type 'NoneType'"),
        ),
        Mistake(
            "helper-not-called",
            "Your tuple holds a function. Call it for its number: `count_in_place(code, guess)`.",
            edited(solution, "count_in_place(code, guess))", "count_in_place)"),
            lambda case, got: "function" in repr(got.value[1]),
        ),
    )


def twist(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "in-place-left-out",
            "That is too few. In the Twist, a digit that is in place counts twice: once in each "
            "number.",
            edited(solution, " + in_place", ""),
        ),
        Mistake(
            "not-added",
            "You return both numbers. Add them together.",
            edited(solution, " + ", ", "),
        ),
        Mistake(
            "names-from-score",
            "A function's variables stay inside it, so `twist` cannot see those of `score`. Call "
            "it, and unpack the result: `present, in_place = score(code, guess)`.",
            edited(solution, "present, in_place = ", ""),
            fails_with("name 'present' is not defined"),
        ),
        Mistake(
            "tuple-added",
            "`score` gives a tuple, which cannot be added to a number. Unpack it first: "
            "`present, in_place = score(code, guess)`.",
            edited(solution, "return present", "return (present, in_place)"),
            fails_with("can only concatenate tuple"),
        ),
    )


def find_slips(solution: str) -> tuple[Mistake, ...]:
    return (
        returns_inside_loop(edited(solution, "    return wrong", "        return wrong")),
        Mistake(
            "right-ones-kept",
            "You return the tests that agree with `score`. Return those that do not.",
            edited(solution, "!=", "=="),
        ),
        Mistake(
            "only-present-compared",
            "You compare only the first number. Either can be wrong.",
            edited(solution, "guess) != expected", "guess)[0] != expected[0]"),
        ),
        Mistake(
            "part-of-the-test",
            "Your list's items are not tests. Append a whole one: `(code, guess, expected)`.",
            edited(solution, "append((code, guess, expected))", "append(expected)"),
            lambda case, got: (
                isinstance(got.value, list) and len(got.value[0]) != len(case.expected[0])
            ),
        ),
        Mistake(
            "three-appended",
            "`append` takes one value. A tuple needs brackets of its own, inside those of the "
            "call: `append((code, guess, expected))`.",
            edited(solution, "((code, guess, expected))", "(code, guess, expected)"),
            fails_with("append() takes exactly one argument"),
        ),
    )


def my_tests() -> tuple[Mistake, ...]:
    return (
        Mistake(
            "wrong-expectation",
            "One of your tests is itself wrong. Even a right scorer would fail it.",
            'my_tests = [("1234", "1122", (4, 1))]',
            has_wrong_test,
        ),
        Mistake(
            "no-repeats",
            "None of your tests repeats a digit, and that is where most bugs hide.",
            'my_tests = [("1234", "1243", (4, 2))]',
            never_repeats,
        ),
    )
