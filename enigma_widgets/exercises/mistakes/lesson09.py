"""The mistakes that beginners make in lesson 9."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import edited, fails_with, returns_inside_loop
from ...engine.mastermind import Rules
from ..support.mastermind import bot_games as games


def keep_matching(solution: str) -> tuple[Mistake, ...]:
    return (
        returns_inside_loop(edited(solution, "    return kept", "        return kept")),
        Mistake(
            "wrong-ones-kept",
            "You return the codes that are ruled out. Return the others.",
            edited(solution, "==", "!="),
        ),
        Mistake(
            "only-present-compared",
            "You compare only the first number. Both have to match.",
            edited(solution, " == report", "[0] == report[0]"),
        ),
        Mistake(
            "guess-kept",
            "Your list holds the guess, over and over. Append the code that fits.",
            edited(solution, "append(code)", "append(guess)"),
        ),
    )


def still_possible(solution: str) -> tuple[Mistake, ...]:
    return (
        returns_inside_loop(edited(solution, "    return codes", "        return codes")),
        Mistake(
            "last-report-only",
            "Only the last report counts. Does each one start again from all the codes? Give "
            "`keep_matching` what the report before it left.",
            edited(solution, "(codes, guess", "(rules.codes(), guess"),
            pattern=lambda cases, outcomes: all(
                got.value == games.fitting(Rules(*case.args[0]).codes(), case.args[1][-1:])
                for case, got in zip(cases, outcomes, strict=False)
                if case.args[1]
            ),
        ),
        Mistake(
            "nothing-kept",
            "You return every code. `keep_matching` gives back a new list, so store it: "
            "`codes = keep_matching(...)`.",
            edited(solution, "codes = keep", "keep"),
        ),
        Mistake(
            "lists-in-a-list",
            "Your list holds lists. Do not append what `keep_matching` gives: let it replace the "
            "codes that you had.",
            edited(solution, "return codes", "return [codes]"),
            pattern=lambda cases, outcomes: isinstance(outcomes[0].value[0], list),
        ),
        Mistake(
            "another-games-codes",
            "A code and a guess differ in length. Start from `rules.codes()`: the Beginner codes "
            "further up the notebook belong to another game.",
            edited(solution, "rules.codes()", '["1234", "1235"]'),
            pattern=lambda cases, outcomes: fails_with("the same length")(cases[0], outcomes[0]),
        ),
    )


def counterexamples(solution: str) -> tuple[Mistake, ...]:
    return (
        returns_inside_loop(edited(solution, "    return found", "        return found")),
        Mistake(
            "examples-kept",
            "You return the codes that do contain the digit. Return those that do not.",
            edited(solution, "not in", "in"),
        ),
        Mistake(
            "always-nine",
            "You always look for a 9. Use the parameter, `digit`.",
            edited(solution, "if digit", 'if "9"'),
        ),
        Mistake(
            "every-code-kept",
            "You keep every code. Look for the digit inside one code at a time: "
            "`digit not in code`, with no s.",
            edited(solution, "not in code:", "not in codes:"),
        ),
    )


def first_bot(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "list-for-guess",
            "You return a list. A bot makes one guess at a time, so pick one code out of it.",
            edited(solution, "[0]", ""),
            lambda case, got: all(isinstance(game[0], list) for game in got.value.values()),
        ),
        Mistake(
            "same-guess",
            "Your bot repeats a guess that it knows to be wrong. Let the history decide.",
            edited(solution, "history)[0]", "[])[0]"),
            games.repeats_a_guess,
        ),
    )


def suspects(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "counted-from-one",
            "Your numbers are each one too big. Indices count from 0.",
            edited(solution, "append(index)", "append(index + 1)"),
        ),
        Mistake(
            "innocent-kept",
            "You return the other reports. A report is a suspect if some code fits all the others.",
            edited(solution, "> 0", "== 0"),
        ),
        Mistake(
            "first-suspect-only",
            "You stop at the first suspect. There may be more.",
            edited(solution, "found.append(index)", "return [index]"),
        ),
        Mistake(
            "pairs-for-indices",
            "Your list holds tuples. Return the reports' indices, which `range(len(history))` "
            "counts.",
            edited(solution, "append(index)", "append(history[index])"),
            lambda case, got: isinstance(got.value[0], tuple),
        ),
        Mistake(
            "nobody-suspected",
            "No test gets a suspect. Leave one pair out, and ask whether `still_possible` gives "
            "a list with something in it: its `len` is more than 0.",
            edited(solution, "rules, others", "rules, history"),
        ),
    )
