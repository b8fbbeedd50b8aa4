"""The mistakes that beginners make in lesson 0d."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import (
    edited,
    fails_with,
    prints_instead,
    returns_inside_loop,
    text_for_numbers,
)


def reply_sentence(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "no-f",
            "Your sentence still has curly brackets in it. Is there an `f` just before the "
            "opening quote? That is what fills them in.",
            edited(solution, 'f"', '"'),
            lambda case, got: isinstance(got.value, str) and "{" in got.value,
        ),
        Mistake(
            "not-a-capital",
            "The letter is still small. `letter.upper()` gives back a new string, so use it "
            "inside the curly brackets.",
            edited(solution, ".upper()", ""),
        ),
        Mistake(
            "method-not-called",
            "`upper` needs round brackets after it, or it does not run: `letter.upper()`.",
            edited(solution, "upper()", "upper"),
            lambda case, got: isinstance(got.value, str) and "method upper" in got.value,
        ),
        Mistake(
            "all-capitals",
            "The whole sentence is in capitals. Use `.upper()` on the letter alone.",
            edited(solution, '{code}"', '{code}".upper()'),
        ),
        Mistake(
            "number-added-to-text",
            "`+` cannot join a string and a number. An f-string can hold both.",
            edited(solution, '{code}"', '" + code'),
            fails_with('concatenate str (not "int")'),
        ),
    )


def codes_from_text(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        text_for_numbers(edited(solution, "int(piece)", "piece")),
        returns_inside_loop(edited(solution, "    return codes", "        return codes")),
        Mistake(
            "not-split",
            'You loop over single characters. Loop over `text.split("-")` to get whole codes.',
            edited(solution, '.split("-")', ""),
        ),
        Mistake(
            "split-elsewhere",
            'The string is still in one piece. Cut it at the dashes, with `text.split("-")`.',
            edited(solution, '"-"', '","'),
        ),
    )


def codes_as_text(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "numbers-joined",
            "`join` was given numbers. First build a list with `str(code)` for each code.",
            edited(solution, "str(code)", "code"),
            fails_with("str instance, int found"),
        ),
        Mistake(
            "whole-list-as-text",
            "`str(codes)` makes one string of the whole list, with its brackets. Use a loop to "
            "build a new list with `str(code)` for each code, and join that.",
            edited(solution, "join(pieces)", "join(str(codes))"),
        ),
        Mistake(
            "not-joined",
            'The pieces are still in a list. `"-".join(pieces)` makes one string of them.',
            edited(solution, '"-".join(pieces)', "pieces"),
        ),
        Mistake(
            "dash-at-the-end",
            "There is a dash after the last code. `join` puts dashes only between the pieces.",
            edited(solution, "join(pieces)", 'join(pieces) + "-"'),
        ),
    )


def apply_cipher(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return result", "        return result")),
        Mistake(
            "capitals-missed",
            "The cipher's keys are small letters, so it misses the capitals. Loop over "
            "`message.lower()`.",
            edited(solution, ".lower()", ""),
        ),
        Mistake(
            "others-dropped",
            "Whatever is not in the cipher goes missing. Under `else:`, add it as it is.",
            edited(solution, "result += letter", "pass"),
        ),
        Mistake(
            "no-such-key",
            "You look up something that is not in the cipher. Ask `if letter in cipher:` first.",
            edited(solution, "if letter in cipher", "if True"),
        ),
        Mistake(
            "last-letter-only",
            "Only the last letter is left. `=` replaces the result, but `+=` adds to it.",
            edited(solution, "+=", "="),
        ),
    )


def turn_cipher_round(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return backwards", "        return backwards")),
        Mistake(
            "not-swapped",
            "That is the same cipher again. The old value goes in the square brackets, as the "
            "new key.",
            edited(solution, "[secret] = plain", "[plain] = secret"),
        ),
        Mistake(
            "keys-only",
            "A loop over a dictionary gets only its keys. For pairs, loop over `cipher.items()`.",
            edited(solution, ".items()", ""),
            fails_with("not enough values to unpack"),
        ),
    )


def tally_the_letters(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return counts", "        return counts")),
        Mistake(
            "spaces-counted",
            'You count the spaces too. Store a new letter only when `letter != " "`.',
            edited(solution, 'elif letter != " "', "else"),
        ),
        Mistake(
            "starts-at-zero",
            "Every count is one too few. When you first meet a letter, you have seen it once.",
            edited(solution, "] = 1", "] = 0"),
        ),
        Mistake(
            "never-counts-up",
            "Every count stays at 1. When a letter is there already, add to its count with `+=`.",
            edited(solution, "+= 1", "= 1"),
        ),
        Mistake(
            "key-not-there-yet",
            "You add to a letter's count before it has one. Ask `if letter in counts:` first.",
            edited(solution, "if letter in counts", "if True"),
        ),
    )
