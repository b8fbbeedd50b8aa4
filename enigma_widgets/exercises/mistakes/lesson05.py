"""The mistakes that beginners make in lesson 5."""

import re
from collections.abc import Sequence

from ...checking.exercise import Case, Mistake
from ...checking.explaining.mistakes import edited, prints_instead, returns_inside_loop
from ...checking.running.outcome import Outcome
from ...checking.running.plain import same

_FROM_ONE = "Your indices are one too large. Python counts from 0, so A is 0."


def letter_to_index(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake("counts-from-one", _FROM_ONE, edited(solution, "lower())", "lower()) + 1")),
        Mistake(
            "always-zero",
            'Every letter gives 0. With `index`, search all six letters, `"abcdef"`. With `if`, '
            '`letter == "a" or "A"` is always true: write `letter == "a" or letter == "A"`.',
            'def letter_to_index(letter): return 0 if letter == "a" or "A" else 1',
        ),
        Mistake(
            "never-found",
            "`index` finds none of the letters. The six letters go before the dot and yours in the "
            'brackets, and both must be small (or both capitals): `"abcdef".index("c")`.',
            edited(solution, "abcdef", "ABCDEF"),
        ),
        Mistake(
            "capitals-only",
            "Capitals work, but small letters do not. `letter.upper()` gives a capital copy of the "
            "letter: use that copy.",
            edited(solution, '"abcdef".index(letter.lower())', '"ABCDEF".index(letter)'),
        ),
        Mistake(
            "one-case-only",
            "Small letters work, but capitals do not. `letter.lower()` gives a small copy of the "
            "letter: use that copy.",
            edited(solution, ".lower()", ""),
        ),
    )


_SORTED = "sorted(indices)"
_CAPITALS = (
    "Small letters work, but capitals do not. `text.lower()` gives a copy in small letters: "
    "work on that copy."
)


def get_verifier_input(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "unsorted",
            "The indices are right, but they are in the order in which the letters were typed. "
            "`sorted(indices)` gives a new list, smallest first: return that.",
            edited(solution, _SORTED, "indices"),
        ),
        Mistake(
            "sorted-before-lowering",
            "The order goes wrong when capitals and small letters are mixed, because Python sorts "
            "every capital before every small letter. Sort the indices instead of the letters.",
            edited(
                edited(solution, _SORTED, "indices"),
                'text.lower().split(",")',
                'map(str.lower, sorted(text.split(",")))',
            ),
        ),
        Mistake(
            "returns-none",
            "Your function gives `None`. Is its `return` missing? Or does it return "
            "`indices.sort()`, which sorts the list but gives nothing back? Use `sorted(indices)`.",
            edited(solution, _SORTED, "indices.sort()"),
        ),
        Mistake("counts-from-one", _FROM_ONE, edited(solution, '"abcdef"', '" abcdef"')),
        Mistake("one-case-only", _CAPITALS, edited(solution, ".lower()", "")),
        Mistake(
            "one-case-only",
            _CAPITALS,
            edited(
                edited(solution, ".lower()", ""),
                '"abcdef".index(letter)',
                "ord(letter) - 97",
            ),
        ),
        Mistake(
            "not-split",
            "`index` is asked for something that it cannot find. Is that a comma? "
            '`text.split(",")` gives just the letters.',
            edited(solution, '.split(",")', ""),
        ),
        Mistake(
            "letters-not-indices",
            "You return the letters themselves. Turn each into its index: A is 0, B is 1.",
            edited(solution, '"abcdef".index(letter)', "letter"),
            lambda case, got: (
                sorted(map(str.lower, got.value)) == ["abcdef"[i] for i in case.expected]
            ),
        ),
        Mistake(
            "only-four-letters",
            "A to D work, but a puzzle can have six verifiers. Allow E and F too.",
            edited(solution, "abcdef", "abcd"),
        ),
        Mistake(
            "tuple-for-list",
            "The indices are right, but the task asks for a list, which has square brackets.",
            edited(solution, _SORTED, f"tuple({_SORTED})"),
            lambda case, got: same(got.value, tuple(case.expected)),
        ),
        returns_inside_loop(edited(solution, "    return", "        return")),
    )


def _one_count_for_all(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    (first_line,) = {got.value.partition("\n")[0] for got in outcomes}
    return bool(re.fullmatch(r"You have \d+ criteria", first_line))


def list_criteria(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return", "        return")),
        Mistake(
            "count-hard-coded",
            "Your first line gives the same number, however many cards there are. Use "
            "`len(gameCards)`.",
            edited(solution, "{len(gameCards)}", "2"),
            pattern=_one_count_for_all,
        ),
        Mistake(
            "wrong-indent",
            "Each card's line must start with exactly four spaces: no fewer, and no tab.",
            edited(solution, "    {letter}", r"\t{letter}"),
            lambda case, got: (
                [line.lstrip() for line in got.value.split("\n")]
                == [line.lstrip() for line in case.expected.split("\n")]
                and got.value.startswith("You")
            ),
        ),
        Mistake(
            "no-f",
            "The curly brackets were not filled in. That takes an `f` just before the opening "
            "quote.",
            edited(solution, 'f"', '"'),
            lambda case, got: isinstance(got.value, str) and re.search(r"\{[a-zA-Z]", got.value),
        ),
        Mistake(
            "numbers-for-letters",
            'The cards have numbers, and need letters. `"ABCDEF"[index]` is the letter.',
            edited(solution, "{letter}", "{index + 1}"),
            lambda case, got: re.match(r"\s*[01]\)", got.value.split("\n")[1]),
        ),
        Mistake(
            "small-letters",
            "The cards' letters must be capitals: A, B, C.",
            edited(solution, "ABCDEF", "abcdef"),
        ),
        Mistake(
            "letter-never-changes",
            "Every card gets the letter A. The index has to go up by one for each card, which "
            "`enumerate` does for you.",
            edited(solution, "[index]", "[0]"),
        ),
        Mistake(
            "whole-card-shown",
            "Your text shows a grid. Show only the first half of each gameCard, the criterion.",
            edited(solution, "{criterion}", "{gameCard}"),
            lambda case, got: isinstance(got.value, str) and "[[" in got.value,
        ),
        Mistake(
            "no-line-breaks",
            'It is all on one line. Put `"\\n"` between the lines, as `"\\n".join(lines)` does.',
            edited(solution, r'"\n".join', '"".join'),
            lambda case, got: got.value == case.expected.replace("\n", ""),
        ),
        Mistake(
            "list-of-lines",
            'The lines are right, but they are still a list. `"\\n".join(lines)` makes one string.',
            edited(solution, r'"\n".join(lines)', "lines"),
        ),
        Mistake(
            "only-four-letters",
            "Four cards work, but a puzzle can have six. Allow E and F too.",
            edited(solution, "ABCDEF", "ABCD"),
        ),
    )


def play_round(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return", "        return")),
        Mistake(
            "indices-as-keys",
            'The replies are right, but the keys are indices. `"ABCDEF"[index]` is the letter.',
            edited(solution, "replies[letter]", "replies[index]"),
        ),
        Mistake(
            "list-for-card",
            "Something has more parts than Python expects. Do you hand `checkVerifier` the whole "
            "list? It takes one card: `gameCards[index]`.",
            edited(solution, "gameCards[index]", "gameCards"),
        ),
        Mistake(
            "every-card-asked",
            "You ask every card. A round asks only the three that the text names.",
            edited(solution, "getVerifierInput(text)", "range(len(gameCards))"),
        ),
    )
