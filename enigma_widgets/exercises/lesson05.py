"""Lesson 5: the machine."""

import re
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any

from ..checking.exercise import Case, Exercise, Lesson, Mistake, Setting
from ..checking.explaining.mistakes import edited, prints_instead, returns_inside_loop
from ..checking.running.outcome import Outcome
from ..checking.running.plain import same
from ..engine.bletchley import CODES
from ..machine import listCriteria
from .lesson04 import CHECK_VERIFIER
from .support.samples import unseen_cards

_LETTERS = "abcdef"
_FROM_ONE = "Your indices are one too large. Python counts from 0, so A is 0."

_LETTER_TO_INDEX = """
    def letter_to_index(letter):
        return "abcdef".index(letter.lower())
"""

LETTER_TO_INDEX = Exercise(
    name="letter_to_index",
    title="From a letter to an index",
    task="""
        Write `letter_to_index(letter)`. It turns a letter from A to F, capital or small, into an
        index from 0 to 5. Both `"c"` and `"C"` give `2`.
    """,
    starter="""
        def letter_to_index(letter):
            return ...
    """,
    solution=_LETTER_TO_INDEX,
    hints=(
        "Make the letter small first, with `.lower()`. Then there is only one case to deal with.",
        '`"abcdef".index("c")` is 2.',
    ),
    cases=lambda setting: [
        Case((written,), index, group=group)
        for group, letters in (("small", _LETTERS), ("capital", _LETTERS.upper()))
        for index, written in enumerate(letters)
    ],
    mistakes=(
        prints_instead(_LETTER_TO_INDEX),
        Mistake("counts-from-one", _FROM_ONE, edited(_LETTER_TO_INDEX, "lower())", "lower()) + 1")),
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
            edited(_LETTER_TO_INDEX, "abcdef", "ABCDEF"),
        ),
        Mistake(
            "capitals-only",
            "Capitals work, but small letters do not. `letter.upper()` gives a capital copy of the "
            "letter: use that copy.",
            edited(_LETTER_TO_INDEX, '"abcdef".index(letter.lower())', '"ABCDEF".index(letter)'),
        ),
        Mistake(
            "one-case-only",
            "Small letters work, but capitals do not. `letter.lower()` gives a small copy of the "
            "letter: use that copy.",
            edited(_LETTER_TO_INDEX, ".lower()", ""),
        ),
    ),
)


def _letter_cases(setting: Setting) -> Iterator[Case]:
    """Every way to type three different letters: in order first, and small ones first."""
    orders = sorted(permutations(range(6), 3), key=lambda order: list(order) != sorted(order))
    for styles, order in product(product((str.lower, str.upper), repeat=3), orders):
        text = ",".join(style(_LETTERS[at]) for style, at in zip(styles, order, strict=True))
        group = "in order" if list(order) == sorted(order) else "any order"
        yield Case((text,), sorted(order), group=group if text.islower() else f"capitals, {group}")


_GET_VERIFIER_INPUT = """
    def getVerifierInput(text):
        indices = []
        for letter in text.lower().split(","):
            indices.append("abcdef".index(letter))
        return sorted(indices)
"""
_SORTED = "sorted(indices)"
_CAPITALS = (
    "Small letters work, but capitals do not. `text.lower()` gives a copy in small letters: "
    "work on that copy."
)

GET_VERIFIER_INPUT = Exercise(
    name="getVerifierInput",
    title="Read the player's choice",
    task="""
        Write `getVerifierInput(text)`. The text is three letters from A to F with commas between
        them, in any order, capital or small. Return their indices as a sorted list, where A is 0.
        `getVerifierInput("c,A,b")` gives `[0, 1, 2]`. You need not check the text for mistakes.
    """,
    starter="""
        def getVerifierInput(text):
            return ...
    """,
    solution=_GET_VERIFIER_INPUT,
    builds_on=(LETTER_TO_INDEX,),
    hints=(
        '`text.split(",")` gives you the three letters.',
        "Loop over them, and append each letter's index to a new list.",
        "Sort the numbers, not the letters, and do it last: `return sorted(indices)`.",
    ),
    cases=_letter_cases,
    mistakes=(
        prints_instead(_GET_VERIFIER_INPUT),
        Mistake(
            "unsorted",
            "The indices are right, but they are in the order in which the letters were typed. "
            "`sorted(indices)` gives a new list, smallest first: return that.",
            edited(_GET_VERIFIER_INPUT, _SORTED, "indices"),
        ),
        Mistake(
            "sorted-before-lowering",
            "The order goes wrong when capitals and small letters are mixed, because Python sorts "
            "every capital before every small letter. Sort the indices instead of the letters.",
            edited(
                edited(_GET_VERIFIER_INPUT, _SORTED, "indices"),
                'text.lower().split(",")',
                'map(str.lower, sorted(text.split(",")))',
            ),
        ),
        Mistake(
            "returns-none",
            "Your function gives `None`. Either its `return` is missing, or it returns "
            "`indices.sort()`, which sorts the list but gives nothing back. Use `sorted(indices)`.",
            edited(_GET_VERIFIER_INPUT, _SORTED, "indices.sort()"),
        ),
        Mistake("counts-from-one", _FROM_ONE, edited(_GET_VERIFIER_INPUT, '"abcdef"', '" abcdef"')),
        Mistake("one-case-only", _CAPITALS, edited(_GET_VERIFIER_INPUT, ".lower()", "")),
        Mistake(
            "one-case-only",
            _CAPITALS,
            edited(
                edited(_GET_VERIFIER_INPUT, ".lower()", ""),
                '"abcdef".index(letter)',
                "ord(letter) - 97",
            ),
        ),
        Mistake(
            "not-split",
            "`index` is asked for something that it cannot find. Is that a comma? "
            '`text.split(",")` gives just the letters.',
            edited(_GET_VERIFIER_INPUT, '.split(",")', ""),
        ),
        Mistake(
            "letters-not-indices",
            "Your list holds the letters themselves. Turn each into its index: A is 0, B is 1.",
            edited(_GET_VERIFIER_INPUT, '"abcdef".index(letter)', "letter"),
            lambda case, got: (
                sorted(map(str.lower, got.value)) == [_LETTERS[i] for i in case.expected]
            ),
        ),
        Mistake(
            "only-four-letters",
            "A to D work, but a puzzle can have six verifiers. Allow E and F too.",
            edited(_GET_VERIFIER_INPUT, "abcdef", "abcd"),
        ),
        Mistake(
            "tuple-for-list",
            "The indices are right, but the task asks for a list, which has square brackets.",
            edited(_GET_VERIFIER_INPUT, _SORTED, f"tuple({_SORTED})"),
            lambda case, got: same(got.value, tuple(case.expected)),
        ),
        returns_inside_loop(edited(_GET_VERIFIER_INPUT, "    return", "        return")),
    ),
)


def _listing_cases(setting: Setting) -> Iterator[Case]:
    for count in range(2, 7):
        cards = [(criterion, grid) for criterion, grid in unseen_cards(setting, count)]
        names = ", ".join(f"card{letter}" for letter in _LETTERS.upper()[:count])
        yield Case((cards,), listCriteria(cards), shown=f"[{names}]")


def _forgiving_one_newline(answer: Any, cards: object) -> object:
    text = answer(cards)
    return text.removesuffix("\n") if isinstance(text, str) else text


def _one_count_for_all(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> bool:
    (first_line,) = {got.value.partition("\n")[0] for got in outcomes}
    return bool(re.fullmatch(r"You have \d+ criteria", first_line))


_LIST_CRITERIA = r"""
    def listCriteria(gameCards):
        lines = [f"You have {len(gameCards)} criteria"]
        for index, gameCard in enumerate(gameCards):
            criterion, verifier = gameCard
            letter = "ABCDEF"[index]
            lines.append(f"    {letter}) {criterion}")
        return "\n".join(lines)
"""

LIST_CRITERIA = Exercise(
    name="listCriteria",
    title="List the criteria",
    task="""
        Write `listCriteria(gameCards)`. It takes a list of 2 to 6 gameCards, and returns (not
        prints) one string like this:

        ```text
        You have 2 criteria
            A) How many 1s (no 1s, one 1, two 1s, three 1s)
            B) Circle even or odd (C even, C odd)
        ```

        Each card's line is four spaces, a capital letter, `)`, a space and the card's criterion.
    """,
    starter="""
        def listCriteria(gameCards):
            return ...
    """,
    solution=_LIST_CRITERIA,
    hints=(
        'Build a list of lines. The first is `f"You have {len(gameCards)} criteria"`.',
        "`enumerate(gameCards)` gives each card with its index. Get its letter on a line of its "
        'own: `letter = "ABCDEF"[index]`.',
        'The criterion is `gameCard[0]`. At the end, `"\\n".join(lines)` makes one string.',
    ),
    cases=_listing_cases,
    driver=_forgiving_one_newline,
    mistakes=(
        prints_instead(_LIST_CRITERIA),
        returns_inside_loop(edited(_LIST_CRITERIA, "    return", "        return")),
        Mistake(
            "count-hard-coded",
            "Your first line gives the same number, however many cards there are. Use "
            "`len(gameCards)`.",
            edited(_LIST_CRITERIA, "{len(gameCards)}", "2"),
            pattern=_one_count_for_all,
        ),
        Mistake(
            "wrong-indent",
            "Each card's line must start with exactly four spaces: no fewer, and no tab.",
            edited(_LIST_CRITERIA, "    {letter}", r"\t{letter}"),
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
            edited(_LIST_CRITERIA, 'f"', '"'),
            lambda case, got: isinstance(got.value, str) and re.search(r"\{[a-zA-Z]", got.value),
        ),
        Mistake(
            "numbers-for-letters",
            'The cards have numbers, and need letters. `"ABCDEF"[index]` is the letter.',
            edited(_LIST_CRITERIA, "{letter}", "{index + 1}"),
            lambda case, got: re.match(r"\s*[01]\)", got.value.split("\n")[1]),
        ),
        Mistake(
            "small-letters",
            "The cards' letters must be capitals: A, B, C.",
            edited(_LIST_CRITERIA, "ABCDEF", "abcdef"),
        ),
        Mistake(
            "letter-never-changes",
            "Every card gets the letter A. The index has to go up by one for each card, which "
            "`enumerate` does for you.",
            edited(_LIST_CRITERIA, "[index]", "[0]"),
        ),
        Mistake(
            "whole-card-shown",
            "You show the whole gameCard, grid and all. Show only its first half, the criterion.",
            edited(_LIST_CRITERIA, "{criterion}", "{gameCard}"),
            lambda case, got: isinstance(got.value, str) and "[[" in got.value,
        ),
        Mistake(
            "no-line-breaks",
            'It is all on one line. Put `"\\n"` between the lines, as `"\\n".join(lines)` does.',
            edited(_LIST_CRITERIA, r'"\n".join', '"".join'),
            lambda case, got: got.value == case.expected.replace("\n", ""),
        ),
        Mistake(
            "list-of-lines",
            'The lines are right, but they are still a list. `"\\n".join(lines)` makes one string.',
            edited(_LIST_CRITERIA, r'"\n".join(lines)', "lines"),
        ),
        Mistake(
            "only-four-letters",
            "Four cards work, but a puzzle can have six. Allow E and F too.",
            edited(_LIST_CRITERIA, "ABCDEF", "ABCD"),
        ),
    ),
)


def _round_cases(setting: Setting) -> Iterator[Case]:
    cards = [(criterion, grid) for criterion, grid in unseen_cards(setting, 6)]
    texts = ["a,b,c", *(",".join(setting.rng.sample("aBcDeF", 3)) for _ in range(15))]
    for text, guess in zip(texts, setting.rng.sample(CODES, len(texts)), strict=True):
        expected = {
            letter: setting.table.look_up(cards["ABCDEF".index(letter)][1], guess)
            for letter in sorted(text.upper().split(","))
        }
        yield Case((cards, guess, text), expected, shown=f"gameCards, {guess}, {text!r}")


_PLAY_ROUND = """
    def play_round(gameCards, guess, text):
        answers = {}
        for index in getVerifierInput(text):
            letter = "ABCDEF"[index]
            answers[letter] = checkVerifier(gameCards[index], guess)
        return answers
"""

PLAY_ROUND = Exercise(
    name="play_round",
    title="A whole round",
    stretch=True,
    task="""
        Write `play_round(gameCards, guess, text)`. The text names three verifiers, as it does for
        `getVerifierInput`. Ask each of them about the guess, and return a dictionary from its
        capital letter to its answer, such as `{"A": True, "B": False, "D": True}`.
    """,
    starter="""
        def play_round(gameCards, guess, text):
            return ...
    """,
    solution=_PLAY_ROUND,
    builds_on=(GET_VERIFIER_INPUT, CHECK_VERIFIER),
    hints=(
        "`getVerifierInput(text)` gives the indices of the cards to ask. Loop over those.",
        '`gameCards[index]` is the card, and `"ABCDEF"[index]` is its letter.',
        "Store `checkVerifier(gameCards[index], guess)` in a dictionary, under the letter.",
    ),
    cases=_round_cases,
    mistakes=(
        prints_instead(_PLAY_ROUND),
        returns_inside_loop(edited(_PLAY_ROUND, "    return", "        return")),
        Mistake(
            "indices-as-keys",
            'The answers are right, but the keys are indices. `"ABCDEF"[index]` is the letter.',
            edited(_PLAY_ROUND, "answers[letter]", "answers[index]"),
        ),
        Mistake(
            "list-for-card",
            "Something has more parts than Python expects. Do you hand `checkVerifier` the whole "
            "list? It takes one card: `gameCards[index]`.",
            edited(_PLAY_ROUND, "gameCards[index]", "gameCards"),
        ),
        Mistake(
            "every-card-asked",
            "You ask every card. A round asks only the three that the text names.",
            edited(_PLAY_ROUND, "getVerifierInput(text)", "range(len(gameCards))"),
        ),
    ),
)

LESSON = Lesson(
    "5",
    "The machine",
    "05-the-machine.ipynb",
    (LETTER_TO_INDEX, GET_VERIFIER_INPUT, LIST_CRITERIA, PLAY_ROUND),
)
