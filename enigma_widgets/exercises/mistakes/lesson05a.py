"""The mistakes that beginners make in lesson 5a.

Students choose their own words, so a function that only prints is known by its symptoms.
"""

from ...checking.exercise import Case, Mistake, Symptom
from ...checking.explaining.mistakes import edited, fails_with, text_for_bool
from ...checking.running.outcome import TOO_MUCH_INPUT, Outcome
from ...checking.saying import words_in


def another_round(solution: str) -> tuple[Mistake, ...]:
    test = 'typed.lower() == "y"'
    return (
        Mistake(
            "one-case-only",
            "A small `y` works, but a capital does not. Compare `typed.lower()` instead.",
            edited(solution, ".lower()", ""),
        ),
        Mistake(
            "returns-the-text",
            'Your function returns the text that was typed. Compare it with `"y"`, to get `True` '
            "or `False`.",
            edited(solution, test, "typed"),
            lambda case, got: str(got.value).lower() == got.conversation[1].lower(),
        ),
        Mistake(
            "always-true",
            'It gives `True` whatever is typed. `typed == "y" or "Y"` is always true: write '
            '`typed == "y" or typed == "Y"`.',
            edited(solution, test, 'bool(typed == "y" or "Y")'),
        ),
        text_for_bool(edited(solution, test, f"str({test})")),
    )


def read_guess(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "text-not-number",
            '`input` always gives text. `int("241")` turns the text into the number `241`.',
            edited(solution, "int(typed)", "typed"),
            lambda case, got: got.value == str(case.expected),
        ),
        Mistake(
            "int-too-soon",
            "`int` stops with an error if the text is not a number. Test the text first, and call "
            "`int` only once you know that it is good.",
            edited(solution, "len(typed) == 3", "int(typed) > 0 and len(typed) == 3"),
            fails_with("invalid literal for int"),
        ),
        Mistake(
            "any-length",
            "It asks for too little input, because it accepts too few or too many digits. Test "
            "`len(typed)` as well.",
            edited(solution, "len(typed) == 3", 'typed != ""'),
        ),
        Mistake(
            "any-digit",
            "It asks for too little input, because it accepts 0 and 6 to 9. Each digit must be "
            'in `"12345"`.',
            edited(solution, '"12345"', '"0123456789"'),
        ),
    )


def _takes_a_part_that_is_no_letter(case: Case, got: Outcome) -> bool:
    parts = got.conversation[-2].split(",")
    is_run_of_letters = all(part in "abcdef" for part in parts) and len(parts) == 3
    return is_run_of_letters and any(len(part) != 1 for part in parts)


def read_letters(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "repeats-allowed",
            "It asks for too little input, because it accepts the same letter twice. "
            "`parts.count(part)` says how often a part is in the list.",
            edited(solution, " or parts.count(part) > 1", ""),
        ),
        Mistake(
            "count-ignored",
            "It asks for too little input, because it accepts the letter of a verifier that this "
            'game lacks. `"abcdef"[:count]` has just the letters in use.',
            edited(solution, "[:count]", ""),
        ),
        Mistake(
            "in-a-string",
            '`"ab" in "abcd"` is true, and so is `"" in "abcd"`. Look in a list of the letters '
            'instead: `list("abcd")`.',
            edited(solution, 'list("abcdef"[:count])', '"abcdef"[:count]'),
            _takes_a_part_that_is_no_letter,
        ),
    )


def _last_words(got: Outcome) -> list[str]:
    return words_in(got.conversation[-1])


def _ends_in_silence(case: Case, got: Outcome) -> bool:
    return not got.problem and not _last_words(got)


def _refuses_later_letters(case: Case, got: Outcome) -> bool:
    asks_again = got.problem is not None and got.problem.kind == TOO_MUCH_INPUT
    return asks_again and not set(got.conversation[-2].lower()).isdisjoint("def")


def ask_round(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "return-for-print",
            "Nothing is printed after the letters are typed. The player sees only what you "
            "`print`, and not what you `return`.",
            edited(solution, "print(", "return ("),
            _ends_in_silence,
        ),
        Mistake(
            "index-for-letter",
            'It prints 0, 1 and 2, but the player knows letters. `"ABCDEF"[index]` is the letter.',
            edited(solution, '"ABCDEF"[index]', "index"),
            lambda case, got: (
                {str("ABCDEF".index(letter)) for letter in case.expected[0][2]}
                <= set(_last_words(got))
            ),
        ),
        Mistake(
            "good-letters-refused",
            "It refuses good letters. `read_letters` must be told how many verifiers this game "
            "has: `read_letters(len(gameCards))`.",
            edited(solution, "len(gameCards)", "3"),
            _refuses_later_letters,
        ),
    )


def declare_code(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "says-both",
            "It says both `lose` and `win`. Once a card has said no, leave with `return`. Print "
            "the win after the loop, when every card has been asked.",
            edited(solution, "return", "break"),
            lambda case, got: {"win", "lose"} <= set(_last_words(got)),
        ),
        Mistake(
            "first-card-only",
            "It decides after the first card. The player wins only once the loop has asked every "
            "card.",
            edited(solution, "in gameCards:", "in gameCards[:1]:"),
            pattern=lambda cases, outcomes: all(
                # A case's context is the index of the card that says no.
                ("lose" if case.context == 0 else "win") in _last_words(got)
                for case, got in zip(cases, outcomes, strict=True)
            ),
        ),
    )


def _counts(offset: int) -> Symptom:
    def symptom(case: Case, got: Outcome) -> bool:
        [(_, kind, rounds)] = case.expected
        return kind == "rounds" and str(rounds + offset) in _last_words(got)

    return symptom


def text_game(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "criteria-not-printed",
            "`listCriteria` only returns its text. To show it, write "
            "`print(listCriteria(gameCards))`.",
            edited(solution, "print(listCriteria(gameCards))", "listCriteria(gameCards)"),
            lambda case, got: not got.problem and case.expected[0][1] == "criteria",
        ),
        Mistake(
            "one-round-over",
            "Your count is one too large. Start it at 0, and add 1 for each round.",
            edited(solution, "rounds = 0", "rounds = 1"),
            _counts(+1),
        ),
        Mistake(
            "one-round-short",
            "Your count is one too small. Add 1 straight after each round, before any `break`.",
            edited(solution, ", rounds)", ", rounds - 1)"),
            _counts(-1),
        ),
    )
