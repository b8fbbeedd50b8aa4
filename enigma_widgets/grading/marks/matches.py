"""The class list, with the teacher's word on whose work an oddly named submission is."""

from ..assignment import roster as rosters
from ..assignment.roster import Roster, Student
from ..assignment.settings import Assignment
from ..intake.submissions import Download
from .overrides import Overrides


class MatchedRoster(Roster):
    """Making one gives the matched submissions the class list's spelling."""

    def __init__(self, assignment: Assignment, download: Download, encoding: str | None) -> None:
        super().__init__(rosters.load(assignment))
        self._matched: dict[tuple[str, str], Student] = {}
        labels = [submission.label for submission in download.submissions]
        self.overrides = Overrides(assignment, self, labels, encoding)
        for submission in download.submissions:
            if student := self.overrides.owner_of(submission.label):
                self._matched[submission.student, submission.number] = student
                taken = self.label(student) in download.students
                submission.listed_as = "" if taken else self.label(student)
        download.submissions.sort(key=lambda each: (each.listed_as or each.label).casefold())

    def named(self, name: str, number: str = "") -> set[Student]:
        matched = self._matched.get((name, number))
        return {matched} if matched else super().named(name, number)
