"""Lesson 0d: text and dictionaries."""

from collections import Counter
from collections.abc import Iterator
from string import ascii_lowercase

from ..checking.exercise import Case, Exercise, Lesson, Setting
from ..engine.bletchley import CODES
from .mistakes import lesson00d as mistakes
from .support.records import guess_lists

_MESSAGES = ("tea", "hut", "rotor", "cab", "attack", "hut six", "meet at noon", "send more tea")

_REPLY_SENTENCE = """
    def reply_sentence(letter, code):
        return f"{letter.upper()} says yes to {code}"
"""

REPLY_SENTENCE = Exercise(
    name="reply_sentence",
    title="Announce a reply",
    task="""
        Return a sentence about a verifier, with its letter as a capital. `reply_sentence("b", 241)`
        gives `"B says yes to 241"`.
    """,
    starter="""
        def reply_sentence(letter, code):
            return ...
    """,
    solution=_REPLY_SENTENCE,
    hints=(
        "Write the sentence as an f-string, with curly brackets around the two parts that change.",
        "`{code}` fills in the code, and `{letter.upper()}` fills in the letter as a capital.",
    ),
    cases=lambda setting: [
        Case((letter, code), f"{letter.upper()} says yes to {code}", group)
        for group, letters in (("a small letter", "bacdef"), ("a capital", "ABF"))
        for letter, code in zip(letters, (241, *setting.rng.sample(CODES, 5)), strict=False)
    ],
    mistakes=mistakes.reply_sentence(_REPLY_SENTENCE),
)

_CODES_FROM_TEXT = """
    def codes_from_text(text):
        codes = []
        for piece in text.split("-"):
            codes.append(int(piece))
        return codes
"""


def _dashed(codes: list[int]) -> str:
    return "-".join(map(str, codes))


CODES_FROM_TEXT = Exercise(
    name="codes_from_text",
    title="Receive some codes",
    task="""
        Codes arrive by radio as one string, with dashes between them. Return them as a list of
        numbers. `codes_from_text("241-335")` gives `[241, 335]`.
    """,
    starter="""
        def codes_from_text(text):
            # Start an empty list, loop over the pieces, and then:
            return ...
    """,
    solution=_CODES_FROM_TEXT,
    hints=(
        '`text.split("-")` gives a list of the pieces. Each piece is still a string.',
        "Loop over the pieces of the text, and append `int(piece)` to a list of your own.",
    ),
    cases=lambda setting: [Case((_dashed(codes),), codes) for codes in guess_lists(setting)],
    mistakes=mistakes.codes_from_text(_CODES_FROM_TEXT),
)

_CODES_AS_TEXT = """
    def codes_as_text(codes):
        pieces = []
        for code in codes:
            pieces.append(str(code))
        return "-".join(pieces)
"""

CODES_AS_TEXT = Exercise(
    name="codes_as_text",
    title="Send some codes",
    task="""
        Now go the other way: `codes_as_text([241, 335])` gives `"241-335"`. Take care, as `join`
        accepts only strings.
    """,
    starter="""
        def codes_as_text(codes):
            return ...
    """,
    solution=_CODES_AS_TEXT,
    hints=(
        "First build a new list, `pieces`, with `str(code)` for each code.",
        'After the loop, `"-".join(pieces)` makes one string of a list of strings.',
    ),
    cases=lambda setting: [Case((codes,), _dashed(codes)) for codes in guess_lists(setting)],
    mistakes=mistakes.codes_as_text(_CODES_AS_TEXT),
)

_APPLY_CIPHER = """
    def apply_cipher(message, cipher):
        result = ""
        for letter in message.lower():
            if letter in cipher:
                result += cipher[letter]
            else:
                result += letter
        return result
"""


def _cipher_for(letters: str, setting: Setting) -> dict[str, str]:
    keys = sorted(set(letters) - {" "})
    return dict(zip(keys, setting.rng.sample(ascii_lowercase, len(keys)), strict=True))


def _cipher_cases(setting: Setting) -> Iterator[Case]:
    groups = {
        "every letter swapped": [(text, text) for text in _MESSAGES if " " not in text],
        "some left alone": [(text, text[:2]) for text in _MESSAGES],
        "capitals": [(text.title(), text) for text in _MESSAGES if " " not in text],
    }
    for group, pairs in groups.items():
        for message, letters in pairs:
            cipher = _cipher_for(letters, setting)
            yield Case((message, cipher), message.lower().translate(str.maketrans(cipher)), group)


APPLY_CIPHER = Exercise(
    name="apply_cipher",
    title="Write in cipher",
    task="""
        Put the message into small letters. Swap each letter that is a key of `cipher` for its
        value, and leave the rest alone. `apply_cipher("Tea", {"t": "x", "a": "o"})` gives `"xeo"`.
    """,
    starter="""
        def apply_cipher(message, cipher):
            # Start with result = "", add one letter at a time, and then:
            return ...
    """,
    solution=_APPLY_CIPHER,
    hints=(
        "Go through the letters with `for letter in message.lower():`.",
        "Ask `if letter in cipher:`. If it is there, add `cipher[letter]` to the result.",
        "Under `else:`, add the letter itself: `result += letter`.",
    ),
    cases=_cipher_cases,
    mistakes=mistakes.apply_cipher(_APPLY_CIPHER),
)

_TURN_CIPHER_ROUND = """
    def turn_cipher_round(cipher):
        backwards = {}
        for plain, secret in cipher.items():
            backwards[secret] = plain
        return backwards
"""


def _backwards_cases(setting: Setting) -> Iterator[Case]:
    drawn = [_cipher_for(text, setting) for text in _MESSAGES]
    for cipher in ({"t": "x", "a": "o"}, {"e": "q"}, *drawn, {}):
        yield Case((cipher,), {secret: plain for plain, secret in cipher.items()})


TURN_CIPHER_ROUND = Exercise(
    name="turn_cipher_round",
    title="Undo a cipher",
    task="""
        To read a message, you need the cipher backwards. Return a new dictionary with the keys and
        values swapped. `turn_cipher_round({"t": "x", "a": "o"})` gives `{"x": "t", "o": "a"}`.
    """,
    starter="""
        def turn_cipher_round(cipher):
            # Start an empty dictionary, loop over the pairs, and then:
            return ...
    """,
    solution=_TURN_CIPHER_ROUND,
    hints=(
        "Start with `backwards = {}`. Then loop: `for plain, secret in cipher.items():`.",
        "In the new dictionary, each old value is a key. Store the old key under it.",
    ),
    cases=_backwards_cases,
    mistakes=mistakes.turn_cipher_round(_TURN_CIPHER_ROUND),
)

_TALLY_THE_LETTERS = """
    def tally_the_letters(message):
        counts = {}
        for letter in message:
            if letter in counts:
                counts[letter] += 1
            elif letter != " ":
                counts[letter] = 1
        return counts
"""


def _tally_case(message: str) -> Case:
    counts = dict(Counter(message.replace(" ", "")))
    repeats = "with repeats" if len(counts) < len(message) else "with no repeats"
    return Case((message,), counts, "with spaces" if " " in message else repeats)


TALLY_THE_LETTERS = Exercise(
    name="tally_the_letters",
    title="Count the letters",
    stretch=True,
    task="""
        Without the cipher, a code-breaker starts by counting letters. Return a dictionary of how
        often each appears, leaving out spaces. `tally_the_letters("a tea")` gives
        `{"a": 2, "t": 1, "e": 1}`.
    """,
    starter="""
        def tally_the_letters(message):
            return ...
    """,
    solution=_TALLY_THE_LETTERS,
    hints=(
        "Start with `counts = {}`, and loop over the message.",
        "If the letter is in `counts` already, add 1 to `counts[letter]`.",
        'If it is new, and is not `" "`, store a 1 under it.',
    ),
    cases=lambda setting: map(_tally_case, (*_MESSAGES, "")),
    mistakes=mistakes.tally_the_letters(_TALLY_THE_LETTERS),
)

LESSON = Lesson(
    "0d",
    "Text and dictionaries",
    "00d-text-and-dictionaries.ipynb",
    (
        REPLY_SENTENCE,
        CODES_FROM_TEXT,
        CODES_AS_TEXT,
        APPLY_CIPHER,
        TURN_CIPHER_ROUND,
        TALLY_THE_LETTERS,
    ),
    optional=True,
    part="First steps in Python",
    teaches="strings, dictionaries",
)
