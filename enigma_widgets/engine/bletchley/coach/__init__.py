"""The coach. It is told only what the player knows: the cards, the mode and the answers so far.

Every result has a ``text`` to show, beside the plain values that the text is about.
"""

from .advice import codes_left, judge_question, suggest
from .afterwards import review
from .notes import check_notes
from .reasons import ruled_out

__all__ = ["check_notes", "codes_left", "judge_question", "review", "ruled_out", "suggest"]
