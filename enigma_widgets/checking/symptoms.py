"""Signs that give a mistake away, however the rest of the answer is written."""

from .exercise import Symptom


def fails_with(words: str) -> Symptom:
    """A symptom: the answer stops with an error that says this."""
    return lambda case, got: got.problem and words in got.problem.error
