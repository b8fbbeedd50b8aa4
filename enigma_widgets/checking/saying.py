"""Compares what a program said with what it had to say, whatever the wording around that."""

import re
from collections.abc import Sequence
from typing import Self

from .running.conversation import Said

_WORD = re.compile(r"(?:(?<![\w-])-)?\d+(?:\.\d+)?|[^\W\d_]+")


class AtLine(str):
    """A sentence on a fault, which knows the line of the screen that it is about."""

    line: int

    @classmethod
    def of(cls, line: int, sentence: str) -> Self:
        fault = cls(sentence)
        fault.line = line
        return fault


def words_in(text: str) -> list[str]:
    """Its words and numbers, without case or punctuation. 7.0 is 7. A line of signs is those."""
    words = _WORD.findall(text.casefold()) or list("".join(text.split()))
    return [word.rstrip("0").rstrip(".") if re.match(r"-?\d+\.", word) else word for word in words]


def wanted_lines(expected: object) -> list[str]:
    """A text's lines, a list's items, or any other value as it prints."""
    parts = expected if isinstance(expected, list | tuple) else [expected]
    texts = (str(part) for part in parts if part is not None)
    return [line.strip() for text in texts for line in text.split("\n") if line.strip()]


def first_unsaid(said: Said, expected: object) -> AtLine | None:
    """Each wanted line's words must stand in order on one line, after the wanted line before it."""
    lines, wanted = [words_in(line) for line in said.split("\n")], wanted_lines(expected)
    at = 0
    for number, text in enumerate(wanted, start=1):
        if number == len(wanted) and len(said.replies) > 1:
            at = max(at, said.start_of(1))  # or the question "Odd or even?" would be its own answer
        words = words_in(text)
        for line in range(at, len(lines)):
            if (rest := after_words(lines[line], words)) is not None:
                at, lines[line] = line, rest
                break
        else:
            return AtLine.of(_nearest(said, lines, at, words), f"It should say `{text}` here.")
    return None


def after_words(line: Sequence[str], words: Sequence[str]) -> list[str] | None:
    """What is left of the line after these words, or None if it lacks them."""
    rest = iter(line)
    return list(rest) if all(word in rest for word in words) else None


def _nearest(said: Said, lines: list[list[str]], start: int, words: list[str]) -> int:
    """The line most like the wanted one, or else the last thing said."""
    shared = {line: len(set(words) & set(lines[line])) for line in range(start, len(lines))}
    best = max(shared, key=shared.__getitem__)
    return best if shared[best] else max(start, said.removesuffix("\n").count("\n"))
