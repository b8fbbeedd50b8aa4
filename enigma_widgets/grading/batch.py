"""Grades a whole class."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from ..files.errors import InputError
from .assignment import roster as rosters
from .assignment.settings import Assignment
from .intake.entries import listed
from .intake.names import file_stem
from .intake.submissions import Submission, sort_out
from .isolation.runner import Runner
from .isolation.sandbox import Sandbox
from .marks.marking import Marker
from .marks.overrides import Overrides
from .marks.records import Graded, Record, flag_shared_tokens, grade_one
from .marks.verdicts import copy_note, verdict_on
from .reports.class_page import Tally, class_page
from .reports.feedback_page import feedback_page
from .reports.gradebook import Gradebook
from .reports.results import CLASS_PAGE, GRADEBOOK, GRADES, Draft, drafting, mark_sheet

MOST_WORKERS = 64
_AHEAD = 16  # submissions for each worker that may wait behind a slow one


@dataclass
class Report:
    protection: str
    records: list[Record] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)  # about the run, not about one student


class Listener:
    """Hears how a run is going."""

    def started(self, students: int, protection: str) -> None: ...

    def advanced(self, done: int, students: int) -> None: ...


def grade(
    assignment: Assignment,
    source: Path,
    out: Path,
    *,
    gradebook: Gradebook | None = None,
    workers: int | None = None,
    listener: Listener | None = None,
) -> Report:
    """Writes the results in ``out``, where nothing changes until they are complete."""
    workers = min(_cores(), 16) if workers is None else workers
    if not 1 <= workers <= MOST_WORKERS:
        raise InputError(f"The number of workers must be from 1 to {MOST_WORKERS}.")
    source, out, listener = source.absolute(), out.absolute(), listener or Listener()
    if source.resolve() == out.resolve():
        raise InputError("The results need a folder of their own, apart from the submissions.")
    run = _Run(assignment, Sandbox.best([assignment.folder, source, out]))
    with listed(source, [out, assignment.folder]) as entries:
        submissions, run.report.remarks = sort_out(entries)
        if not submissions:
            raise InputError(f"{source} holds no .ipynb or .py file, so there is nothing to grade.")
        with drafting(out, run.report.remarks) as draft:
            listener.started(len(submissions), run.report.protection)
            run.grade_all(submissions, workers, draft, listener)
            run.finish(draft, gradebook)
    return run.report


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class _Run:
    def __init__(self, assignment: Assignment, sandbox: Sandbox) -> None:
        self.report = Report(sandbox.protection)
        self._assignment = assignment
        self._runner = Runner(sandbox)
        self._marker = Marker(assignment, self._runner)
        self._roster = rosters.Roster(rosters.load(assignment))
        self._overrides = Overrides(assignment)
        self._tally = Tally(assignment)
        self._pages: set[str] = set()

    def grade_all(
        self, submissions: Sequence[Submission], workers: int, draft: Draft, listener: Listener
    ) -> None:
        with ThreadPoolExecutor(workers) as pool:
            try:
                results = _in_order(pool, self._grade_one, submissions, workers * _AHEAD)
                for done, graded in enumerate(results, start=1):
                    self._keep(graded, draft)
                    listener.advanced(done, len(submissions))
            finally:
                self._runner.cancel.set()
                pool.shutdown(cancel_futures=True)

    def _grade_one(self, submission: Submission) -> Graded:
        return grade_one(submission, self._assignment, self._marker, self._roster)

    def _keep(self, graded: Graded, draft: Draft) -> None:
        record = graded.record
        verdicts = {name: verdict_on(marked) for name, marked in graded.marks.items()}
        notes = [*(verdict.note for verdict in verdicts.values()), copy_note(graded.marks)]
        record.notes += filter(None, notes)
        overridden = self._overrides.apply(record)
        record.page = f"feedback/{file_stem(record.label, self._pages)}.html"
        draft.write(record.page, feedback_page(self._assignment, graded, verdicts, overridden))
        self._tally.add(graded, verdicts)
        self.report.records.append(record)

    def finish(self, draft: Draft, gradebook: Gradebook | None) -> None:
        report = self.report
        flag_shared_tokens(report.records)
        report.records += self._absentees()
        report.remarks += self._overrides.unused
        if gradebook:
            report.remarks += gradebook.fill_in(report.records)
            draft.write(GRADEBOOK, gradebook.sheet.encoded())
        draft.write(GRADES, mark_sheet(self._assignment, report.records))
        page = class_page(self._tally, report.records, report.remarks, report.protection)
        draft.write(CLASS_PAGE, page)

    def _absentees(self) -> Iterator[Record]:
        present = {record.student for record in self.report.records}
        for student in self._roster.students:
            if student not in present:
                record = Record(student.name, student.name, student=student)
                record.flags.append("Nothing was handed in.")
                self._overrides.apply(record)
                yield record


def _in_order(
    pool: ThreadPoolExecutor,
    function: Callable[[Submission], Graded],
    submissions: Sequence[Submission],
    ahead: int,
) -> Iterator[Graded]:
    """Like the pool's own map, but memory stays flat however long the class list is."""
    waiting: deque[Future[Graded]] = deque()
    for submission in submissions:
        waiting.append(pool.submit(function, submission))
        if len(waiting) > ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
