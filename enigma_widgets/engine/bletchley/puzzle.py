"""A puzzle: some verifiers, and the address table that their cards were made for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, reduce
from operator import and_
from typing import Self

from ..errors import InputError
from .address_file import standard_table
from .card_file import GameCard
from .catalogue import CARDS
from .codes import ALL_CODES, CodeSet, codes_in
from .compiler import compile_card
from .criteria import CriterionCard, Option
from .examples import EXAMPLES
from .lookup import AddressTable, Grid

LETTERS = "ABCDEF"

_CARD_OF_CRITERION = {card.criterion: card for card in CARDS.values()} | {
    example.criterion: CARDS[example.card] for example in EXAMPLES
}


@dataclass(frozen=True)
class Verifier:
    """One verifier. Its game card gives every answer; the rest is for showing and explaining."""

    card: GameCard = field(repr=False)
    shown: tuple[CriterionCard, ...]  # empty for a criterion of somebody's own
    option: Option | None = field(repr=False)  # the secret; None if it is none of those shown


@dataclass(frozen=True)
class Puzzle:
    verifiers: tuple[Verifier, ...]
    table: AddressTable = field(repr=False)

    def __post_init__(self) -> None:
        if not 1 <= len(self.verifiers) <= len(LETTERS):
            raise InputError(
                f"The machine holds 1 to {len(LETTERS)} cards, and got {len(self.verifiers)}."
            )

    @classmethod
    def from_options(cls, choices: Iterable[tuple[CriterionCard, Option]]) -> Self:
        """A classic puzzle from each verifier's criterion card and active option."""
        verifiers = tuple(
            Verifier(compile_card(card.criterion, option), (card,), option)
            for card, option in choices
        )
        return cls(verifiers, standard_table())

    @classmethod
    def from_game_cards(
        cls, cards: Iterable[tuple[str, Grid]], table: AddressTable | None = None
    ) -> Self:
        """A puzzle on any cards. It need not be sound: see ``solutions``."""
        table = table or standard_table()
        return cls(tuple(_recognised(GameCard(*card), table) for card in cards), table)

    @cached_property
    def solutions(self) -> list[int]:
        """The codes that pass every verifier. A sound puzzle has one."""
        return codes_in(passing_all(self.table.truth_in(v.card.verifier) for v in self.verifiers))

    @property
    def code(self) -> int:
        if len(self.solutions) != 1:
            raise InputError(f"These cards leave {len(self.solutions)} codes, not exactly one.")
        return self.solutions[0]


def _recognised(card: GameCard, table: AddressTable) -> Verifier:
    """Goes by the first line alone: a guess from the grid would show the player its secret."""
    shown = _CARD_OF_CRITERION.get(card.criterion)
    if shown is None:
        return Verifier(card, (), None)
    truth = table.truth_in(card.verifier)
    return Verifier(card, (shown,), next((o for o in shown.options if o.truth == truth), None))


def passing_all(truths: Iterable[CodeSet]) -> CodeSet:
    return reduce(and_, truths, ALL_CODES)


def is_sound(truths: Sequence[CodeSet]) -> bool:
    """Exactly one code passes every verifier, and no verifier could be dropped."""
    return passing_all(truths).bit_count() == 1 and all(
        passing_all([*truths[:dropped], *truths[dropped + 1 :]]).bit_count() > 1
        for dropped in range(len(truths))
    )
