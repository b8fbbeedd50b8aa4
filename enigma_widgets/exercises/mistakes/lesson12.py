"""The mistakes that beginners make in lesson 12."""

from ...checking.exercise import Case, Mistake
from ...checking.explaining.mistakes import edited, fails_with
from ...checking.running.outcome import Outcome


def codes_that_fit(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "tests-for-codes",
            "Your list holds `True` and `False`. Put `code` before the `for`, and the test at the "
            "end, after `if`.",
            edited(
                solution,
                "code for code in codes if score(code, guess) == report",
                "score(code, guess) == report for code in codes",
            ),
        ),
        Mistake(
            "wrong-ones-kept",
            "You return the codes that are ruled out. Return the others.",
            edited(solution, "==", "!="),
        ),
    )


def shared_digits(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "strings-for-sets",
            "`&` works on two sets. Make each string into a set first, with `set`.",
            edited(solution, "set(code) & set(guess)", "code & guess"),
            fails_with("for &: 'str' and 'str'"),
        ),
        Mistake(
            "in-either",
            "`|` gives the digits that are in either set. `&` gives those that are in both.",
            edited(solution, "&", "|"),
        ),
        Mistake(
            "and-for-sets",
            "The word `and` does not compare two sets. Use the sign `&`.",
            edited(solution, "&", "and"),
        ),
    )


def same_places(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "every-pair-counted",
            "You count every pair, equal or not. `len` counts `False` too, but `sum` does not.",
            edited(solution, "sum", "len"),
        ),
        Mistake(
            "every-digit-with-every-digit",
            "You compare each digit with all the digits of the other string. Use one `for`, with "
            "`zip`.",
            edited(solution, "mine, yours in zip(code, guess)", "mine in code for yours in guess"),
        ),
    )


def _is_not_joined(case: Case, got: Outcome) -> bool:
    """Most cases collect the codes in a set, which refuses a list but takes `str` of one."""
    if got.problem:
        return "unhashable type: 'list'" in got.problem.error
    return "['" in str(got.value) if case.args else "\"['" in str(got.value)


def random_code(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "digits-repeat",
            "Some of your codes have the same digit twice. `random.sample` never picks an item "
            "twice.",
            edited(solution, "sample(digits, length)", "choices(digits, k=length)"),
            lambda case, got: (
                isinstance(got.value, list)
                and any(len(set(str(code))) < len(str(code)) for code in got.value)
            ),
        ),
        Mistake(
            "not-joined",
            'Your result has the brackets of a list. `"".join(...)` makes a list into a string.',
            edited(solution, '"".join', "str"),
            _is_not_joined,
        ),
        Mistake(
            "never-changes",
            "You give the same code every time. Pick the digits with `random.sample`.",
            edited(solution, "random.sample(digits, length)", "digits[:length]"),
        ),
    )


def average_guesses(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "not-rounded",
            "The average is right. Now round it, with `round(number, 2)`.",
            edited(solution, ", 2)", ", 20)"),
        ),
        Mistake(
            "rounded-to-whole",
            "With one argument, `round` gives a whole number. Give it 2 as a second argument.",
            edited(solution, ", 2)", ")"),
        ),
        Mistake(
            "fraction-lost",
            "`//` throws away what comes after the decimal point. Use `/`.",
            edited(solution, "/", "//"),
        ),
    )


def one_digit_lost(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "nothing-lost",
            "No digit is lost. The second slice must start after the index, at `index + 1`.",
            edited(solution, "index + 1 :", "index:"),
        ),
    )
