"""What the grader asks of a worker, and the limits that it works within."""

from typing import TYPE_CHECKING, NamedTuple

from ...checking.running.answers import Task
from ...checking.running.loading import Cell

if TYPE_CHECKING:  # most workers have none, and start sooner without its imports
    from .examining import Examination

__all__ = ["Cell", "Job", "Moment", "Part"]

MAX_MEMORY = 1_000_000_000
MAX_FILE_SIZE = 10_000_000
SCRATCH_SIZE = 50_000_000  # inside bubblewrap
MAX_MESSAGE = 4_000_000  # bytes of results for one exercise
MOST_TRIES = 7  # of one answer in one file


class Part(NamedTuple):
    """One exercise of a job."""

    task: Task  # without its driver, which cannot be sent as it is
    files: dict[str, str]
    driver: str = ""  # source that defines ``hook``


class Moment(NamedTuple):
    """A point in a file's run at which an answer is tried."""

    name: str
    kind: str  # at a "check" of it, when it is "written" with no check below, or at the "end"
    statement: int


class Job(NamedTuple):
    cells: tuple[Cell, ...] = ()
    is_notebook: bool = False
    modules: tuple[tuple[str, str], ...] = ()  # the student's other Python files: path and text
    parts: tuple[Part, ...] = ()
    course_files: frozenset[str] = frozenset()  # those that are found wherever a line looks
    given: tuple[tuple[str, str], ...] = ()  # helpers that were not assigned: name and source
    lent: tuple[tuple[str, str], ...] = ()  # helpers that replace the student's own
    skips_asserts: bool = False  # inside functions too
    # What earlier workers have done, or died of:
    tried: frozenset[Moment] = frozenset()
    skipped: frozenset[int] = frozenset()
    definitions_only: bool = False
    examination: "Examination | None" = None  # to carry out, in place of trying the answers
