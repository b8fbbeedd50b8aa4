"""Criterion cards and their options: what a verifier might be testing."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from .codes import CodeSet, digits, truth_of

Rule = Callable[[int, int, int], bool]


@dataclass(frozen=True)
class Option:
    """One test that a code passes or fails. Call it with a code: ``option(241)``."""

    short: str  # as a card's first line has it: "T<3"
    label: str  # in plain English: "Triangle is less than 3"
    rule: Rule = field(repr=False)  # of Triangle, Square and Circle

    def __call__(self, code: int) -> bool:
        return self.rule(*digits(code))

    def __str__(self) -> str:
        return self.label

    @cached_property
    def truth(self) -> CodeSet:
        """The codes that pass."""
        return truth_of(self)


@dataclass(frozen=True)
class CriterionCard:
    """What a verifier shows the player: a subject, and the options of which it applies one."""

    number: int
    title: str
    options: tuple[Option, ...] = field(repr=False)

    @property
    def criterion(self) -> str:
        """The card as the first line of a card file."""
        return f"{self.title} ({', '.join(option.short for option in self.options)})"

    def __str__(self) -> str:
        return self.criterion
