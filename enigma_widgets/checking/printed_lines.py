"""Compares what a program printed, line for line, apart from prompts and trailing spaces."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from .running.conversation import screen_lines
from .saying import AtLine

_ENDS_TOO_SOON = "It ends too soon. The line `{}` is still to come."
_GOES_ON = "It should have printed nothing more."
_WRONG = "In place of this line, the next to be printed should be `{}`."
_SHOULD_BE_EMPTY = "This line should be empty."
_SPACES = "This line has the right signs, but its spaces are not right."
_CAPITALS = "This line has the right words, but its capital letters are not right."


class PrintedLine(NamedTuple):
    number: int  # on the screen, from 0
    text: str
    may_be_prompt: bool  # it asks something, and an input() with no prompt follows it


def output_of(conversation: Sequence[str]) -> str:
    """Returns what a solution printed, which is what an answer must print."""
    lines = (line.text for line in _printed(conversation) if not line.may_be_prompt)
    return "\n".join(lines).rstrip("\n")


def fault_in_lines(conversation: Sequence[str], expected: str) -> AtLine | None:
    waiting = [line.rstrip() for line in expected.rstrip().splitlines()][::-1]
    printed = list(_printed(conversation))
    while printed and not printed[-1].text:
        printed.pop()
    for above, line in zip([None, *printed], printed, strict=False):
        if waiting and line.text == waiting[-1]:
            waiting.pop()
        elif not line.may_be_prompt and waiting:
            wrong = above if above and _was_meant_for(above, waiting[-1]) else line
            return AtLine.of(wrong.number, _difference(wrong.text, waiting[-1]), waiting[-1])
        elif not line.may_be_prompt and line.text:
            return AtLine.of(line.number, _GOES_ON)
    if missing := next(filter(None, reversed(waiting)), ""):
        last = len(screen_lines(conversation)) - 1
        return AtLine.of(last, _ENDS_TOO_SOON.format(missing), missing)
    return None


def _was_meant_for(line: PrintedLine, wanted: str) -> bool:
    """Whether a line that passed for a prompt is really this one, misworded."""
    is_like = line.text != wanted and get_close_matches(wanted, [line.text], cutoff=0.8)
    return line.may_be_prompt and bool(is_like)


def _printed(conversation: Sequence[str]) -> Iterator[PrintedLine]:
    lines = screen_lines(conversation)
    for number, (text, typed) in enumerate(lines):
        if typed is None:
            prompt, reply = lines[number + 1] if number + 1 < len(lines) else ("", None)
            is_before_input = reply is not None and not re.search(r"\w", prompt)
            asks = re.search(r"[?:]\s*$|^\W*(enter|type|please|give|choose)\b", text, re.IGNORECASE)
            yield PrintedLine(number, text.rstrip(), is_before_input and bool(asks))


def _difference(got: str, wanted: str) -> str:
    if not wanted:
        return _SHOULD_BE_EMPTY
    if "".join(got.split()) == "".join(wanted.split()):
        return _SPACES
    return _CAPITALS if got.casefold() == wanted.casefold() else _WRONG.format(wanted)
