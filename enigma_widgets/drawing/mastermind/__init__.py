"""Pictures of Enigma Mastermind."""

from .pairing import draw_pairing

__all__ = ["draw_pairing"]
