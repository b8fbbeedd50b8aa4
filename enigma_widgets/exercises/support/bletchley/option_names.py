"""Cases and results are plain data, so an option travels as its short name, such as "T<3"."""

from collections.abc import Iterable
from typing import Any

from ....engine.bletchley import CARDS, Option

OPTIONS = {option.short: option for number in range(1, 26) for option in CARDS[number].options}
AS_TEXT = "the text "  # marks a string in a result, which would otherwise pass for an option


def call_with_options(answer: Any, *args: object) -> object:
    """A driver. It turns names into options for the call, and the result back into names."""
    return to_names(answer(*map(_to_options, args)))


def _to_options(value: object) -> object:
    if isinstance(value, list | tuple):
        return type(value)(map(_to_options, value))
    return OPTIONS[value] if isinstance(value, str) else value


def to_names(value: object) -> Any:
    """Lists and tuples both become lists: the tasks leave that choice open."""
    if isinstance(value, list | tuple):
        return [*map(to_names, value)]
    if isinstance(value, str):
        return AS_TEXT + value
    return value.short if isinstance(value, Option) else value


def truths(options: Iterable[Option]) -> list[int]:
    return [option.truth for option in options]
