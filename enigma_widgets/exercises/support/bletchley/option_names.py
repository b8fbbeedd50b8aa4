"""Cases and results are plain data, so an option travels as its words: "Triangle equals 3"."""

from collections.abc import Callable, Iterable
from typing import Any

from ....engine.bletchley import CARDS, Option

_ALL = [option for number in range(1, 26) for option in CARDS[number].options]
# The cases in a handout of the first release go by short names, such as "T=3".
OPTIONS = {name: option for option in _ALL for name in (option.label, option.short)}
AS_TEXT = "the text "  # marks a string in a result that would otherwise pass for an option


def call_with_options(answer: Any, *args: object) -> object:
    """Calls the answer with options in place of their names, and turns the result into names."""
    names: dict[Option, str] = {}

    def to_options(value: object) -> object:
        if isinstance(value, list | tuple):
            return type(value)(map(to_options, value))
        if isinstance(value, str):
            names[OPTIONS[value]] = value
            return OPTIONS[value]
        return value

    return to_names(answer(*map(to_options, args)), lambda option: names.get(option, option.label))


def to_names(value: object, name_of: Callable[[Option], str] = str) -> Any:
    """Replaces options with their names. Tuples become lists, as the tasks allow either."""
    if isinstance(value, list | tuple):
        return [to_names(item, name_of) for item in value]
    if isinstance(value, str) and value in OPTIONS:
        return AS_TEXT + value
    return name_of(value) if isinstance(value, Option) else value


def truths(options: Iterable[Option]) -> list[int]:
    return [option.truth for option in options]
