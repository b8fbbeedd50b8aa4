"""The coach. It is told only what the player knows: the cards, the mode and the answers so far.

Every result has a ``text`` to show, beside the plain values that the text is about.
"""

from .advice import CodesLeft, Suggestion, Verdict, codes_left, judge_question, suggest
from .afterwards import Review, Step, against_par, race_result, review
from .notes import NotesCheck, check_notes
from .reasons import RuledOut, ruled_out

__all__ = [
    "CodesLeft",
    "NotesCheck",
    "Review",
    "RuledOut",
    "Step",
    "Suggestion",
    "Verdict",
    "against_par",
    "check_notes",
    "codes_left",
    "judge_question",
    "race_result",
    "review",
    "ruled_out",
    "suggest",
]
