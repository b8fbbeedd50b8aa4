"""Pictures of the verifier machine."""

from .cards import draw_addresses, draw_card, draw_holes, draw_punch_cards
from .truth import draw_codes, draw_table

__all__ = [
    "draw_addresses",
    "draw_card",
    "draw_codes",
    "draw_holes",
    "draw_punch_cards",
    "draw_table",
]
