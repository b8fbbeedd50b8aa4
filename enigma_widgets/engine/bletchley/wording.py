"""Rounds, questions and codes, in words."""

from collections.abc import Sequence

from ..wording import counted, listed


def effort(rounds: int, questions: int) -> str:
    return f"{counted(rounds, 'round')} and {counted(questions, 'question')}"


def some_codes(codes: Sequence[int], most: int = 8) -> str:
    """As in "2 codes (221 and 241)". A long list is cut short."""
    shown = listed(codes) if len(codes) <= most else ", ".join(map(str, codes[:most])) + " …"
    return f"{counted(len(codes), 'code')} ({shown})"
