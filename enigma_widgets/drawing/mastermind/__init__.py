"""Pictures of Enigma Mastermind."""

from .bars import draw_bars, draw_parts
from .candidates import draw_candidates
from .pairing import draw_pairing

__all__ = ["draw_bars", "draw_candidates", "draw_pairing", "draw_parts"]
