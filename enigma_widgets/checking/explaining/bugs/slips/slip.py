"""One mistake, as it stands in a student's code."""

import ast
from collections.abc import Sequence
from typing import NamedTuple

from ...trees import Changes


class Slip(NamedTuple):
    id: str
    at: ast.AST
    words: str  # what goes wrong
    hint: str  # what kind of change it needs
    fixes: Sequence[Changes] = ()
    # Right code never has this shape, so it is enough that a fix changes the result. Otherwise
    # the fix must get more cases right.
    is_always_wrong: bool = False
    gap: int = 0  # the line above which a step is missing, if one is
    is_sure: bool = True  # of the line, and not only of what the words say
