"""The course: its lessons in order, and their exercises by name."""

from importlib import import_module
from pathlib import PurePath
from pkgutil import iter_modules

from ..checking.exercise import Exercise, Lesson
from ..files.errors import InputError, brief

_MODULES = [
    import_module(f"{__name__}.{m.name}")
    for m in iter_modules(__path__)
    if not m.ispkg and m.name != "personal"
]

# Each lesson's file declares its LESSON, and they go in the order of their notebooks' names.
LESSONS: tuple[Lesson, ...] = tuple(
    sorted((m.LESSON for m in _MODULES), key=lambda each: each.notebook)
)

EXERCISES = {exercise.name: exercise for lesson in LESSONS for exercise in lesson.exercises}

MACHINE = tuple(
    EXERCISES[name]
    for name in ("inputCard", "getVerifierInput", "guessToIndex", "checkVerifier", "listCriteria")
)


def find(exercise: str | Exercise) -> Exercise:
    """One of the course's exercises by name, or a teacher's own as it is."""
    if isinstance(exercise, Exercise):
        return exercise
    if not isinstance(exercise, str):
        raise InputError('The exercise\'s name comes first, in quotes, like "guessToIndex".')
    return course_exercise(exercise)


def course_exercise(name: str) -> Exercise:
    """One of the course's exercises, for one of your own to build on."""
    if not isinstance(name, str) or name not in EXERCISES:
        from difflib import get_close_matches

        close = get_close_matches(str(name)[:100], EXERCISES, n=1)
        advice = f'Did you mean "{close[0]}"?' if close else "progress() lists them all."
        raise InputError(f"There is no exercise called {brief(name)}. {advice}")
    return EXERCISES[name]


def find_lesson(name: str) -> Lesson:
    """A lesson as "3", "lesson3" or "warm-up", or by its notebook's name."""
    wanted = _letters(PurePath(name).name.lower().removesuffix(".ipynb")).removeprefix("lesson")
    for lesson in LESSONS:
        names = lesson.label, lesson.label.zfill(2), lesson.notebook.removesuffix(".ipynb")
        if wanted in map(_letters, names):
            return lesson
    labels = ", ".join(lesson.label.lower() for lesson in LESSONS)
    raise InputError(f"There is no lesson {brief(name)}. The lessons are {labels}.")


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))
