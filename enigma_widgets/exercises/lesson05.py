"""Lesson 5: the machine."""

from collections.abc import Iterator
from itertools import permutations, product
from typing import Any

from ..checking.exercise import Case, Exercise, Lesson, Setting, differs_from_expected
from ..engine.bletchley import CODES
from ..machine import listCriteria
from .lesson04 import CHECK_VERIFIER
from .mistakes import lesson05 as mistakes
from .support.bletchley.sample_cards import unseen_cards
from .support.parts import Parts, part_cases, part_is_right

_LETTERS = "abcdef"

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
    mistakes=mistakes.letter_to_index(_LETTER_TO_INDEX),
)


def _letter_cases(setting: Setting) -> Iterator[Case]:
    """Makes a case of every way to type three different letters, simplest first."""
    orders = sorted(permutations(range(6), 3), key=lambda order: list(order) != sorted(order))
    for styles, order in product(product((str.lower, str.upper), repeat=3), orders):
        text = ",".join(style(_LETTERS[at]) for style, at in zip(styles, order, strict=True))
        yield Case((text,), sorted(order), _letter_group(text, order))


def _letter_group(text: str, order: tuple[int, ...]) -> str:
    in_order = list(order) == sorted(order)
    if max(order) >= _LETTERS.index("e"):
        return "e and f, in order" if in_order and text.islower() else "E and F, typed any way"
    group = "in order" if in_order else "any order"
    return group if text.islower() else f"capitals, {group}"


_GET_VERIFIER_INPUT = """
    def getVerifierInput(text):
        indices = []
        for letter in text.lower().split(","):
            indices.append("abcdef".index(letter))
        return sorted(indices)
"""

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
        "Loop over the letters, and append each letter's index to a new list.",
        "Sort the numbers, not the letters, and do it last: `return sorted(indices)`.",
    ),
    cases=_letter_cases,
    mistakes=mistakes.get_verifier_input(_GET_VERIFIER_INPUT),
)


_LISTING_PARTS: Parts = {
    "first line": lambda text: text.splitlines()[0].split(),
    "letters": lambda text: [line.split()[0] for line in text.splitlines()[1:]],
    "criteria": lambda text: [line.split()[1:] for line in text.splitlines()[1:]],
}


def _listing_cases(setting: Setting) -> list[Case]:
    cases = []
    for count in range(2, 7):
        cards = [(criterion, grid) for criterion, grid in unseen_cards(setting, count)]
        names = ", ".join(f"card{letter}" for letter in _LETTERS.upper()[:count])
        group = "whole text, up to 4 cards" if count <= 4 else "whole text, 5 or 6 cards"
        cases.append(Case((cards,), listCriteria(cards), group, shown=f"[{names}]"))
    return [*cases, *part_cases(_LISTING_PARTS, cases[:2])]


def _listing_fault(case: Case, got: Any) -> str | None:
    if part_is_right(_LISTING_PARTS, case, got):
        return None
    fault = differs_from_expected(case, got)
    if isinstance(got, str) and got.endswith("\n"):
        return f"{fault} One line break at the end is allowed, and the check has taken one off."
    return fault


def _without_final_newline(answer: Any, cards: object) -> object:
    text = answer(cards)
    return text.removesuffix("\n") if isinstance(text, str) else text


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
    driver=_without_final_newline,
    find_fault=_listing_fault,
    mistakes=mistakes.list_criteria(_LIST_CRITERIA),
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
        replies = {}
        for index in getVerifierInput(text):
            letter = "ABCDEF"[index]
            replies[letter] = checkVerifier(gameCards[index], guess)
        return replies
"""

PLAY_ROUND = Exercise(
    name="play_round",
    title="A whole round",
    stretch=True,
    task="""
        Write `play_round(gameCards, guess, text)`. The text names three verifiers, as it does for
        `getVerifierInput`. Ask each of them about the guess, and return a dictionary from its
        capital letter to its reply, such as `{"A": True, "B": False, "D": True}`.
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
    mistakes=mistakes.play_round(_PLAY_ROUND),
)

LESSON = Lesson(
    "5",
    "The machine",
    "05-the-machine.ipynb",
    (LETTER_TO_INDEX, GET_VERIFIER_INPUT, LIST_CRITERIA, PLAY_ROUND),
    part="The Bletchley machine",
    teaches="`sorted`, `enumerate`, modules",
    makes="a module that runs a punch-card machine",
)
