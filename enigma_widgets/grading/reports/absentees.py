"""The rows of the mark sheet for students who have no submission of their own."""

from collections.abc import Sequence

from ..assignment.roster import Roster
from ..intake.names import spellings
from ..marks.overrides import Overrides
from ..marks.records import Record
from .gradebook import Gradebook

NOTHING_HANDED_IN = "Nothing was handed in."
_ONE_MEMBER = (
    "Only a total or an excuse can be given to one member of a group. "
    "For anything else, name the group in overrides.csv."
)


def absentees(
    graded: Sequence[Record], roster: Roster, overrides: Overrides, gradebook: Gradebook | None
) -> list[Record]:
    """Those on the class list, and those whom only the overrides and the gradebook name."""
    present = {record.student for record in graded}
    absent = [
        Record(roster.label(student), student.name, student=student)
        for student in roster.students
        if student not in present
    ]
    for record in absent:
        overrides.apply(record)
    for name in overrides.unused_names:
        if gradebook and gradebook.finder.rows(record := Record(name, name)):
            overrides.apply(record)
            absent.append(record)
    members = {key for record in graded for name in record.members for key in spellings(name)}
    for record in absent:
        if not spellings(record.name) & members:
            record.flags += [] if record.excused else [NOTHING_HANDED_IN]
        elif record.notes and record.total is None and not record.excused:
            record.flags.append(_ONE_MEMBER)
    return [record for record in absent if record.flags or record.notes]
