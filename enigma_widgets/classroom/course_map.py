"""The course as a student sees it: what is done, what is next, and links to both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from html import escape

from ..checking.exercise import Exercise, Lesson
from ..drawing.notice import SIGNS, Words, box, cell, table
from ..drawing.svg import tag

_SIGNS = {str(status): sign for status, sign in SIGNS.items()}
_STYLES = {
    "passed": "background-color:rgba(46,150,90,0.22)",
    "failed": "background-color:rgba(222,110,40,0.22)",
}
_KEY = "✓ passed, ✗ not right yet, ○ not started, ★ stretch (optional)"


@dataclass(frozen=True, repr=False)
class CourseMap:
    lessons: Sequence[Lesson]
    saved: Mapping[str, str]
    trouble: str = ""
    ranks: str = ""  # a line about the games

    @property
    def statuses(self) -> dict[str, str]:
        """Each exercise's status, by name."""
        names = (exercise.name for lesson in self.lessons for exercise in lesson.exercises)
        return {name: self.saved.get(name, "not started") for name in names}

    @property
    def next(self) -> tuple[Lesson, Exercise] | None:
        """The first exercise still to pass, from the last lesson that has one passed."""
        lessons = [lesson for lesson in self.lessons if not lesson.optional]
        begun = [
            at for at, lesson in enumerate(lessons) if any(map(self._passed, lesson.exercises))
        ]
        start = max(begun, default=0)
        pairs = [(each, e) for each in lessons[start:] + lessons[:start] for e in each.exercises]
        return next((p for p in pairs if not p[1].stretch and not self._passed(p[1])), None)

    def _passed(self, exercise: Exercise) -> bool:
        return self.saved.get(exercise.name) == "passed"

    @property
    def _title(self) -> str:
        statuses = list(self.statuses.values())
        return f"Your progress: {statuses.count('passed')} of {len(statuses)} exercises passed"

    def _entry(self, exercise: Exercise) -> str:
        sign = _SIGNS[self.saved.get(exercise.name, "not started")]
        return f"{sign} {exercise.name}{' ★' if exercise.stretch else ''}"

    def __repr__(self) -> str:
        rows = [
            f"{_name(lesson)}: {', '.join(map(self._entry, lesson.exercises))}"
            for lesson in self.lessons
        ]
        upcoming = self.next and f"Next: {self.next[1].name}, in {self.next[0].notebook}"
        return "\n".join(
            filter(None, [self._title, self.trouble, upcoming, *rows, _KEY, self.ranks])
        )

    def _repr_html_(self) -> str:
        rows = (
            [cell(_link(lesson), "width:34%"), cell("".join(map(self._chip, lesson.exercises)))]
            for lesson in self.lessons
        )
        trouble = Words(self.trouble).html if self.trouble else ""
        return box(
            "help",
            tag("strong", self._title),
            trouble,
            self._next_html,
            table(rows),
            Words(_KEY).html,
            Words(self.ranks).html if self.ranks else "",
        )

    @property
    def _next_html(self) -> str:
        if self.next is None:
            return Words("Every main exercise is done. Well played!").html
        lesson, exercise = self.next
        return tag("div", f"Next: {escape(exercise.title)}, in {_link(lesson)}")

    def _chip(self, exercise: Exercise) -> str:
        style = "display:inline-block;padding:0 7px;margin:1px 3px 1px 0;border-radius:9px;"
        style += "white-space:nowrap;"
        colour = _STYLES.get(self.saved.get(exercise.name, ""), "")
        return tag("span", escape(self._entry(exercise)), style=style + colour) + " "


def _name(lesson: Lesson) -> str:
    return f"{lesson.label} · {lesson.title}"


def _link(lesson: Lesson) -> str:
    return tag("a", escape(_name(lesson)), href=lesson.notebook, style="text-decoration:underline")
