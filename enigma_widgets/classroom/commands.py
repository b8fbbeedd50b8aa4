"""What the start command does and says, and the check before a teacher's course goes out."""

from collections.abc import Sequence
from pathlib import Path

from ..checking.exercise import Lesson
from ..exercises import COURSE
from ..exercises.courses import outline
from ..exercises.courses.course import Course
from ..files.errors import InputError
from ..files.writing import is_vacant, require_folder
from . import notebooks, workspace


def check_course(course: Course, lessons: Sequence[Lesson], *, goes_out: bool = True) -> None:
    """Runs these lessons and, if the course itself ``goes_out``, warns of what is in it."""
    if course is COURSE:
        return
    from .handing_out import course_check  # it starts kernels, and is slow to import

    print(f"Checking the course in {course.folder}.", flush=True)
    for line in course_check.check_lessons(course, lessons):
        print(line, flush=True)
    if goes_out:
        for line in (*course_check.answer_warnings(course), *course_check.file_warnings(course)):
            print(line)


def start(folder: Path, course: Course, *, solutions: bool, restore: str | None) -> str:
    """Brings the folder up to the course, and returns the notebook to open."""
    is_source = folder.resolve() == course.folder.resolve()
    if restore is not None and is_source:
        raise InputError(f"{folder} is the course itself, so it has no other copy to restore from.")
    holds_another = course is COURSE and outline.holds_own_course(folder)
    if (is_source or holds_another) and not solutions:
        return _reopen(folder, restore)
    if course is not COURSE:
        require_folder(folder)
    fresh = None if restore is None else _file_to_restore(course, restore)
    new = [e for e in course.lessons if e.notebook == fresh or is_vacant(folder / e.notebook)]
    if new:
        check_course(course, new)
    if fresh:
        _restore(folder, course, fresh)
    copy = workspace.copy_solutions if solutions else workspace.copy_course
    added = len(copy(folder, course))
    print(f"The course is in {folder.resolve()} (files added: {added}; none replaced).")
    _tell_of_other_versions(folder, course, solutions)
    return fresh if fresh and fresh.endswith(".ipynb") else course.lessons[0].notebook


def _reopen(folder: Path, restore: str | None) -> str:
    """A teacher's course gets none of the kit's lessons unasked: they may have been taken out."""
    if restore is None:
        print(f"{folder.resolve()} holds a course of its own, so no lessons were added.")
        return min((path.name for path in folder.glob("*.ipynb")), default="")
    if (folder / outline.FILENAME).exists():
        raise InputError(f"{folder} came from a teacher's course. Add --course and its folder.")
    notebook = _file_to_restore(COURSE, restore)
    _restore(folder, COURSE, notebook)
    return notebook


def _file_to_restore(course: Course, name: str) -> str:
    return name if name in course.declarations else course.find_lesson(name).notebook


def _restore(folder: Path, course: Course, name: str) -> None:
    if kept := workspace.restore(folder, course, name):
        print(f"{name} is as new again. Your version is beside it: {kept.name}")


def _tell_of_other_versions(folder: Path, course: Course, solutions: bool) -> None:
    changed = [
        lesson.notebook
        for lesson in course.lessons
        if notebooks.is_other_version(folder / lesson.notebook, lesson, course)
    ]
    for name in course.declarations:
        if (folder / name).read_bytes() != (course.folder / name).read_bytes():
            changed.append(name)
    if not changed:
        return
    print("\nThese have a newer version. Yours still work, and are left as they are:")
    print(*(f"  {name}" for name in changed), sep="\n")
    if solutions:
        print("To get them, make the worked copy again in a new folder.\n")
        return
    source = "" if course is COURSE else f" --course {_as_typed(course.folder)}"
    print("To get one, give its name or number. Yours is kept beside it, and your ticks stay:")
    print(f"  enigma start {_as_typed(folder)}{source} --restore {_as_typed(changed[0])}\n")


def _as_typed(path: Path | str) -> str:
    """In double quotes, which every shell knows, unless it is one plain word."""
    is_plain = all(sign.isalnum() or sign in "-_./" for sign in str(path))
    return str(path) if is_plain else f'"{path}"'
