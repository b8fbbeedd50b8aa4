"""Works out whose each file is, from a plain layout or from Canvas's or Moodle's names."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from .entries import Entry, meant_name, original_stem

WORK = (".ipynb", ".py", ".zip")

_CANVAS = re.compile(r"(.*?)(?:_(LATE|late))?_(\d+)_(\d+)_(.+)")
_MOODLE = re.compile(r"(.+)_(\d+)_assignsubmission_(?:file|onlinetext)_?(.*)")
_COURSE_FILE = re.compile(r"machine|assignment|\d\d-[a-z-]+")


class HandedIn(NamedTuple):
    entry: Entry
    name: str  # as the student named it, with their own folders
    upload: int = 0  # Canvas's number for it: a later upload has a higher one
    late: bool = False


@dataclass
class Submission:
    student: str
    number: str = ""  # their id on the course site
    files: list[HandedIn] = field(default_factory=list)
    label: str = ""  # their name, made unlike any other's


class Sorted(NamedTuple):
    submissions: list[Submission]
    remarks: list[str]  # about files that belong to nobody


def sort_out(entries: Sequence[Entry]) -> Sorted:
    kept = [entry for entry in entries if not entry.is_litter]
    litter = len(entries) - len(kept)
    remarks = [f"Left out {litter:,} of the files, as checkpoints or system files."] * bool(litter)
    work = [entry for entry in kept if entry.suffix in WORK and not entry.refusal]
    depth = _wrapping(work)
    # One odd name, such as ada_2030_01_final.py, does not make a Canvas download.
    from_canvas = 2 * sum(bool(_CANVAS.fullmatch(e.parts[depth])) for e in work) >= len(work)
    by_student: dict[tuple[str, str], Submission] = {}
    strays = []
    for entry in kept:
        student, number, file = _owner(entry, depth, from_canvas)
        if student is None:
            strays.append(entry)
        else:
            by_student.setdefault((student, number), Submission(student, number)).files.append(file)
    for entry in strays:
        why = entry.refusal or "it is not a notebook or Python file, and is in no student's folder"
        remarks.append(f"{entry.path} was not graded: {why}.")
    submissions = _labelled(list(by_student.values()))
    return Sorted(submissions, remarks + _possible_copies(submissions))


def _possible_copies(submissions: Sequence[Submission]) -> list[str]:
    """Nothing tells a second download of one student's file from a classmate's of the same name."""
    labels = {each.label for each in submissions}
    pairs = ((re.sub(r" ?\(\d+\)$", "", s.label), s.label) for s in submissions)
    return [
        f"{first} and {copy} were marked as two students. "
        "If they are one, put both files in a folder with that student's name."
        for first, copy in pairs
        if first != copy and first in labels
    ]


def _wrapping(work: Sequence[Entry]) -> int:
    """How many folders hold the whole class, as when a teacher zips up their folder."""
    depth = 0
    while work and all(
        e.parts[depth + 1 :] and e.parts[depth] == work[0].parts[depth] for e in work
    ):
        if _MOODLE.fullmatch(work[0].parts[depth]) or _one_students(work, depth + 1):
            break
        depth += 1
    return depth


def _one_students(work: Sequence[Entry], depth: int) -> bool:
    if any(e.parts[depth + 1 :] or _site_name(e.parts[depth]) for e in work):
        return False
    stems = {original_stem(e.parts[depth]) for e in work}
    return sum(not _COURSE_FILE.fullmatch(stem) for stem in stems) <= 1


def _site_name(name: str) -> bool:
    return bool(_MOODLE.fullmatch(name) or _CANVAS.fullmatch(name))


def _owner(entry: Entry, depth: int, from_canvas: bool) -> tuple[str | None, str, HandedIn]:
    parts = entry.parts[min(depth, len(entry.parts) - 1) :]
    first, rest = parts[0], "/".join(parts[1:])
    if "out of the zip" in entry.refusal and (first == ".." or not _site_name(first)):
        return None, "", HandedIn(entry, entry.path)
    if moodle := _MOODLE.fullmatch(first):
        return moodle[1], moodle[2], HandedIn(entry, rest or moodle[3])
    if rest:
        return first, "", HandedIn(entry, rest)
    if from_canvas and (canvas := _CANVAS.fullmatch(first)):
        file = HandedIn(entry, canvas[5], int(canvas[4][:18]), bool(canvas[2]))
        return canvas[1] or canvas[3], canvas[3], file
    student = meant_name(first).stem if entry.suffix in WORK else None
    return student, "", HandedIn(entry, first)


def _labelled(submissions: list[Submission]) -> list[Submission]:
    namesakes = Counter(submission.student for submission in submissions)
    for each in submissions:
        shared = namesakes[each.student] > 1 and each.number
        each.label = f"{each.student} ({each.number})" if shared else each.student
    return sorted(submissions, key=lambda each: (each.label.casefold(), each.label))
