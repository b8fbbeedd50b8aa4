"""What the search found, as plain data that can leave a worker."""

from typing import NamedTuple

from ...running.source import Excerpt


class Finding(NamedTuple):
    code: Excerpt  # the function that holds the line
    line: int  # counted in its cell or file
    words: str
    slip: str = ""  # the id of a common slip, if it is one
    where: str = ""  # for a first hint
    change: str = ""  # for a second: what kind of change it needs
    error_words: str = ""  # why Python stopped, if it did
    case: int = 0  # the number of the failing case whose values these words use
