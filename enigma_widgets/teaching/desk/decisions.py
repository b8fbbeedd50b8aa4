"""What a teacher decides about a student's work as a whole, such as an extension."""

from ...files.errors import InputError
from ...files.sheets import written
from ...grading.assignment import roster
from ...grading.marks.override_edits import Edit, save_edits
from ...grading.marks.overrides import COMMENT, IS, TOTAL, Decision, Overrides
from ...grading.marks.records import Record
from .folders import OpenAssignment


def decisions_in(opened: OpenAssignment) -> list[tuple[str, str, Decision]]:
    """Each with its student, and its word in the exercise column of overrides.csv."""
    marking, students = opened.graded, roster.Roster(roster.load(opened.assignment))
    labels = [each.handed_in_as for each in marking.students if each.handed_in_as]
    found = Overrides(opened.assignment, students, labels, marking.options.encoding)
    return [
        (each.label, decision.exercise or decision.kind, decision)
        for each in marking.students
        for decision in found.decisions_on(
            Record(each.handed_in_as or each.label, student=students.by_token.get(each.token))
        )
        if decision.exercise in ("", TOTAL) and decision.kind != IS
    ]


def value_of(decision: Decision) -> str:
    if decision.until:
        return f"{decision.until:%Y-%m-%d %H:%M}".removesuffix(" 23:59")
    return written(decision.points) if decision.kind == "mark" else ""


def decide(opened: OpenAssignment, edit: Edit, *, is_withdrawn: bool = False) -> None:
    """In place of any earlier decision of that kind on that student."""
    if not is_withdrawn and edit.exercise in (TOTAL, COMMENT):
        needed, given = ("mark", edit.points) if edit.exercise == TOTAL else (COMMENT, edit.reason)
        if not given:
            raise InputError(f"Type the {needed} first.")
    earlier = decisions_in(opened)
    lines = [d.line for who, kind, d in earlier if (who, kind) == (edit.student, edit.exercise)]
    edit = Edit(edit.student, "") if is_withdrawn else edit
    save_edits(opened.assignment, [edit._replace(replaces=lines)], opened.graded.options.encoding)
