"""What the player reads on a verifier's cards."""

from itertools import pairwise
from typing import NamedTuple

from ...engine.bletchley import CriterionCard, Option
from ...engine.bletchley.puzzle import Verifier

MAX_OWN_OPTIONS = 12


class Line(NamedTuple):
    """An option as the note sheet lists it."""

    short: str
    label: str
    option: Option | None = None  # None for an option that we know only by its words


class Face(NamedTuple):
    title: str
    lines: list[Line]
    number: int | None = None


def face_of(card: CriterionCard) -> Face:
    return Face(card.title, [Line(o.short, o.label, o) for o in card.options], card.number)


def faces_of(verifier: Verifier) -> list[Face]:
    return [face_of(card) for card in verifier.shown] or [own_face(verifier.card.criterion)]


def own_face(criterion: str) -> Face:
    """A criterion of somebody's own lists its options in brackets at its end, as ours do."""
    opening, commas = _last_brackets(criterion)
    edges = [opening, *commas, len(criterion) - 1]
    parts = [criterion[a + 1 : b].strip() for a, b in pairwise(edges)]
    if not commas or not all(parts) or len(parts) > MAX_OWN_OPTIONS:
        return Face(criterion, [])
    return Face(criterion[:opening].strip(), [Line(part, part) for part in parts])


def _last_brackets(text: str) -> tuple[int, list[int]]:
    """Where the brackets that end the text open, and where their own commas are."""
    depth = 0
    commas: list[int] = []
    for position in reversed(range(len(text) if text.endswith((")", "]")) else 0)):
        depth += (text[position] in ")]") - (text[position] in "([")
        if depth == 0:
            return position, commas[::-1]
        if depth == 1 and text[position] == ",":
            commas.append(position)
    return 0, []
