"""What the assign, grade and export commands do and say."""

import signal
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..engine.wording import counted
from ..exercises import COURSE
from ..exercises.courses.course import Course
from ..files.sheets import written
from ..files.writing import renew, replace_whole, unused_name
from . import batch, readback
from .assignment import assigning, sample, settings
from .assignment.class_list import read_class_list
from .assignment.handed_out import HANDOUT
from .exports import gradescope, nbgrader
from .intake.names import file_stem
from .intake.submissions import Download
from .reports.absentees import NOTHING_HANDED_IN
from .reports.feedback_zip import FEEDBACK_ZIP
from .reports.gradebook import Gradebook
from .reports.results import CLASS_PAGE, GRADEBOOK, GRADES

_LINES_SHOWN = 20
_RETURNING = {
    "canvas": 'For Canvas\'s "Re-Upload Submissions"',
    "moodle": 'For Moodle\'s "Upload multiple feedback files in a zip"',
}
_FRESH_WORKSHEET = (
    "Moodle skips the rows that were graded after the worksheet was downloaded. "
    "So before you grade again, download a fresh worksheet."
)


def catalogue(course: Course = COURSE) -> str:
    lines = [
        f"{'lesson' * lesson.label.isdigit()}{lesson.label.lower()}: "
        + ", ".join(exercise.name for exercise in lesson.exercises)
        for lesson in course.lessons
        if lesson.exercises
    ]
    lines += [
        f"{filename}: {', '.join(exercise.name for exercise in exercises)}"
        for filename, exercises in course.declarations.items()
    ]
    return "\n".join([*lines, "machine: the five functions of machine.py"])


def assign(
    folder: Path,
    choices: Sequence[str],
    *,
    roster: Path | None,
    title: str | None,
    with_sample: bool,
    no_personal: bool,
    encoding: str | None,
    course: Course = COURSE,
) -> None:
    class_list = read_class_list(roster, encoding) if roster else None
    assigned = assigning.assign(
        folder, choices, class_list, title, no_personal=no_personal, course=course
    )
    assignment, handout = assigned.assignment, folder / HANDOUT
    exercises = counted(len(assignment.points), "exercise")
    exercises += f" and {len(assignment.by_hand)} to mark by hand" * bool(assignment.by_hand)
    print(f"{assignment.title}: {exercises}, out of {written(assignment.out_of)}.")
    if class_list:
        _show(readback.of_class_list(class_list))
    if assignment.is_personal:
        _show(readback.of_personal_handouts(folder, assigned.students))
    else:
        print(f"Give students the folder {handout}, or just its notebook.")
    print(f"Keep the rest private. To change the points, edit {folder / settings.FILENAME}.")
    if with_sample:
        made = counted(sample.write_sample_class(assigned), "made-up submission")
        print(f"{folder / sample.FOLDER} holds {made} to try grading on.")
    _say(assigned.remarks)


class _Progress(batch.Listener):
    def read(self, download: Download) -> None:
        _show(readback.of_download(download))

    def started(self, students: int, protection: str) -> None:
        print(f"Protection: {protection}", flush=True)

    def advanced(self, done: int, students: int) -> None:
        if sys.stderr.isatty():
            bar = ("#" * (30 * done // students)).ljust(30, ".")
            end = "\n" if done == students else ""
            print(f"\r[{bar}] {done:,} of {students:,}", end=end, file=sys.stderr, flush=True)
        elif done == students or done % max(10, students // 10) == 0:
            print(f"Graded {done:,} of {students:,}", file=sys.stderr, flush=True)


def grade(
    folder: Path,
    source: Path,
    out: Path,
    *,
    sheet: Path | None,
    column: str | None,
    workers: int | None,
    layout: str | None,
    teams_assignment: str | None,
    encoding: str | None,
) -> None:
    assignment = settings.load(folder)
    gradebook = Gradebook(sheet, assignment, column, encoding) if sheet else None
    if gradebook:
        _show(readback.of_gradebook(gradebook))
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        report = batch.grade(
            assignment,
            source,
            out,
            gradebook=gradebook,
            workers=workers,
            listener=_Progress(),
            layout=layout,
            teams_assignment=teams_assignment,
            encoding=encoding,
        )
    except KeyboardInterrupt:
        print(f"\nStopped. Any earlier results in {out} are as they were.", file=sys.stderr)
        raise
    finally:
        signal.signal(signal.SIGTERM, before)
    _sum_up(report)
    if assignment.by_hand and any(r.page and r.total is None for r in report.records):
        print("A total waits for the items that you mark by hand. `enigma teach` shows them.")
    print(f"Marks: {out / GRADES}\nClass page: {out / CLASS_PAGE}\nFeedback: {out / 'feedback'}")
    print(f"{_RETURNING.get(report.layout, 'The same pages in one file')}: {out / FEEDBACK_ZIP}")
    if gradebook:
        print(f"To upload: {out / GRADEBOOK}")
    if gradebook and gradebook.site == "moodle":
        print(_FRESH_WORKSHEET)


def _sum_up(report: batch.Report) -> None:
    marked = sum(record.total is not None for record in report.records)
    print(f"Marked {marked:,} of {counted(len(report.records), 'student')}.")
    if report.absent:
        _show([f"Nothing was handed in by {len(report.absent):,}: {'; '.join(report.absent)}"])
    flagged = (r for r in report.records if r.flags and r.flags != [NOTHING_HANDED_IN])
    _say([f"{record.label}: {' '.join(record.flags)}" for record in flagged])
    _say(report.remarks)


def _say(lines: Sequence[str]) -> None:
    _show([f"  {line}" for line in lines[:_LINES_SHOWN]])
    if lines[_LINES_SHOWN:]:
        print(f"  and {len(lines) - _LINES_SHOWN:,} more, on the class page.")


def _show(lines: Sequence[str]) -> None:
    """Names come from files, and must not steer the terminal."""
    for line in lines:
        print("".join(c if c.isprintable() else "?" for c in line), flush=True)


def export(folder: Path, platform: str) -> None:
    assignment = settings.load(folder)
    if assignment.by_hand:
        print("The items that you mark by hand are left out. Set them on the platform itself.")
    if platform == "gradescope":
        path = assignment.folder / gradescope.FILENAME
        replace_whole(path, gradescope.autograder_zip(assignment))
        print(f"Upload {path} as the autograder. It holds the seed, so keep it private.")
        _show(gradescope.advice(assignment))
        return
    name = file_stem(assignment.title, set())
    target = assignment.folder / "nbgrader" / "source" / name
    _write_keeping_edits(target, nbgrader.source_files(assignment))
    print(f"Copy {target} into your course's source folder. It holds the solutions.")
    print(f"Then run: nbgrader generate_assignment {name}")
    _show(nbgrader.advice(assignment))


def _write_keeping_edits(folder: Path, files: Mapping[str, bytes]) -> None:
    aside = unused_name(folder.parent.parent / "earlier")
    if renew(folder, files.items(), aside):
        print(f"The files that were replaced are kept in {aside}.")
