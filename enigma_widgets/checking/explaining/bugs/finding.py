"""What the search found, as plain data that can leave a worker."""

from typing import NamedTuple

from ...running.source import Excerpt


class Finding(NamedTuple):
    code: Excerpt  # the function, class or program that holds the line
    line: int  # counted in its cell or file; 0 if there is evidence but no line to blame
    is_gap: bool = False  # the bug is a step that is missing just above that line
    cause: str = ""  # an id from CAUSES
    words: str = ""  # that name the cause
    evidence: str = ""  # the step of the failing call at which it shows
    is_well_known: bool = False  # a common mistake, whose words outrank declared advice
    why_it_stopped: str = ""  # if it did
    hint: str = ""  # what kind of change it needs
    contrast: str = ""  # what the plan overlooks, from other calls or from the task
    idea: str = ""  # a hint from the plan of our solution
    fixed: str = ""  # the code with the change made, if that passes every test
    fixed_line: int = 1  # the first line of it that differs
    case: int = 0  # the number of the failing case whose values these words use
