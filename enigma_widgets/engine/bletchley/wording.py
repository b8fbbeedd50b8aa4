"""Small pieces of English."""

from collections.abc import Iterable, Sequence


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """As in "A, B and C"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {joiner} {last}" if others else last


def effort(rounds: int, questions: int) -> str:
    return f"{counted(rounds, 'round')} and {counted(questions, 'question')}"


def some_codes(codes: Sequence[int], most: int = 8) -> str:
    """As in "2 codes (221 and 241)". A long list is cut short."""
    shown = listed(codes) if len(codes) <= most else ", ".join(map(str, codes[:most])) + " …"
    return f"{counted(len(codes), 'code')} ({shown})"
