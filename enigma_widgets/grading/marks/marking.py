"""Marks one student's files. The right results stay here, and only arguments go to a worker."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache

from ...checking.checker import Trial
from ...checking.exercise import Exercise
from ...checking.file_check import misspelling_of
from ...checking.running.outcome import Problem
from ...engine.bletchley import standard_table
from ...exercises import EXERCISES, MACHINE, personal
from ..assignment.settings import Assignment
from ..handouts.excerpt import driver_source
from ..handouts.handout import helpers_to_give
from ..intake.documents import Document
from ..intake.entries import original_stem
from ..isolation.runner import REMEMBERED, Answer, Attempt, Runner
from ..worker.job import Job, Task
from .credit import Credit, credit_for, marking_table
from .twins import barred_for

SPARE_SECONDS = 1.0  # on top of what an exercise allows in a notebook
_NOT_ATTEMPTED = ("absent", "not started", "imported")


@dataclass(frozen=True, eq=False)
class Question:
    """An exercise with its marking cases drawn."""

    trial: Trial

    @property
    def exercise(self) -> Exercise:
        return self.trial.exercise

    @cached_property
    def task(self) -> Task:
        exercise, calls = self.exercise, tuple(tuple(case.args) for case in self.trial.cases)
        return Task(
            exercise.name,
            exercise.arity,
            calls,
            self.trial.files,
            driver_source(exercise),
            barred_for(exercise),
            exercise.seconds + SPARE_SECONDS,
        )

    @cached_property
    def helpers(self) -> tuple[Exercise, ...]:
        """Our solutions that may stand in for the student's."""
        exercise = self.exercise
        # Some tasks import the kit's guessToIndex or score, whose name a student's own may take.
        called = _with_foundations(exercise)
        extras = [
            other
            for other in (*MACHINE, EXERCISES["score"])
            if other is not exercise
            and (exercise.name in personal.NAMES or f"{other.name}(" in called)
        ]
        lent = (each for e in (*exercise.foundations, *extras) for each in (*e.foundations, e))
        return tuple(each for each in dict.fromkeys(lent) if each is not exercise)


@dataclass(frozen=True)
class Marked:
    """One exercise in one file."""

    question: Question
    document: Document
    answer: Answer
    credit: Credit = field(default_factory=Credit)
    lent: tuple[str, ...] = ()
    from_text_cell: bool = False
    misspelt_as: str | None = None
    problem: Problem | None = None  # why it is absent, where a line that failed names it

    @property
    def attempted(self) -> bool:
        return self.answer.state not in _NOT_ATTEMPTED or bool(self.misspelt_as or self.problem)


@dataclass
class MarkedFile:
    document: Document
    marks: dict[str, Marked]
    problems: list[Problem]
    unreadable: bool = False


class Marker:
    def __init__(self, assignment: Assignment, runner: Runner) -> None:
        self._assignment, self._runner = assignment, runner
        self._table = marking_table(assignment.secret("table"))
        self._shared = {exercise: self._draw(exercise) for exercise in assignment.shared}

    def _draw(self, exercise: Exercise) -> Question:
        return Question(Trial.draw(exercise, self._table, self._assignment.secret("cases")))

    def questions(self, version: personal.Version | None) -> list[Question]:
        exercises = self._assignment.exercises(version)
        return [self._shared.get(exercise) or self._draw(exercise) for exercise in exercises]

    def mark(
        self, document: Document, beside: Sequence[Document], questions: Sequence[Question]
    ) -> MarkedFile:
        given = helpers_to_give(self._assignment.shared)
        tasks = tuple(question.task for question in questions)
        modules = tuple(_modules(document, beside))
        job = Job(document.cells, document.is_notebook, modules, tasks, _sources(given))
        attempt = self._runner.attempt(job)
        if attempt.unreadable:
            return MarkedFile(document, {}, attempt.stopped, unreadable=True)
        marks = {q.exercise.name: _marked(q, document, attempt, questions) for q in questions}
        right = {name for name, marked in marks.items() if marked.credit.share == 1}
        job = job._replace(skipped=attempt.skipped, definitions_only=attempt.definitions_only)
        for name, marked in marks.items():
            if _deserves_second_chance(marked, right, attempt):
                marks[name] = self._second_chance(marked, job, right)
            if (
                marked.question.exercise.by_hand
                and marked.attempted
                and not marks[name].credit.share
            ):
                marks[name] = self._on_the_handouts_table(marks[name], job)
        return MarkedFile(document, marks, [*attempt.stopped, *attempt.problems])

    def _on_the_handouts_table(self, first: Marked, job: Job) -> Marked:
        """A student may read their card by eye, and look only those cells up with a program."""
        question = Question(Trial.draw(first.question.exercise, standard_table()))
        answers = self._runner.attempt(job._replace(tasks=(question.task,))).answers
        answer = answers.get(question.exercise.name, Answer("absent"))
        credit = _credit(question, answer)
        return replace(first, answer=answer, credit=credit) if credit.share else first

    def _second_chance(self, first: Marked, job: Job, right: set[str]) -> Marked:
        """One bug costs one exercise: load the file afresh, with our helpers in place of theirs."""
        question = first.question
        job = job._replace(tasks=(question.task,), helpers=_sources(question.helpers), insist=True)
        if first.answer.state == "absent":  # the line that works it out may have hung on a helper
            job = job._replace(skipped=frozenset(), definitions_only=False)
        answer = self._runner.attempt(job).answers.get(question.exercise.name)
        if answer is None or answer.state != "ran" or answer == first.answer:
            return first
        credit = _credit(question, answer)
        if credit.share < first.credit.share:
            return first
        return replace(first, answer=answer, credit=credit, lent=_suspects(first, right))


def _with_foundations(exercise: Exercise) -> str:
    return "\n".join(each.solution for each in (*exercise.foundations, exercise))


def _credit(question: Question, answer: Answer) -> Credit:
    judge = _judged if answer.worth_remembering else _judged.__wrapped__
    return judge(question, answer)


@lru_cache(REMEMBERED)
def _judged(question: Question, answer: Answer) -> Credit:
    return credit_for(question.trial, answer.outcomes)


def _sources(helpers: Sequence[Exercise]) -> tuple[tuple[str, str], ...]:
    return tuple((helper.name, _with_foundations(helper)) for helper in helpers)


def _modules(document: Document, beside: Sequence[Document]) -> Iterator[tuple[str, str]]:
    """What this file may import: the student's other files, and those that its cells write."""
    for other in beside:
        stem = original_stem(other.name)
        if other is not document and not other.is_notebook and stem.isidentifier():
            yield f"{stem}.py", other.text
    written: dict[str, str] = {}
    for cell in document.cells:
        if found := re.match(r"\s*%%(?:write)?file +(-a +)?(\w+\.py) *\n", cell.text):
            before = written.get(found[2], "") if found[1] else ""
            written[found[2]] = f"{before}{cell.text[found.end() :]}\n"
    yield from written.items()


def _marked(
    question: Question, document: Document, attempt: Attempt, questions: Sequence[Question]
) -> Marked:
    name = question.exercise.name
    answer = attempt.answers[name]
    marked = Marked(question, document, answer, from_text_cell=name in attempt.in_text_cells)
    if answer.state == "ran":
        return replace(marked, credit=_credit(question, answer))
    if answer.state in ("absent", "not started"):
        known = {*EXERCISES, *(other.exercise.name for other in questions)}
        others = [other for other in attempt.names if other not in known]
        # A longer name, such as show_score, is another thing and no slip of the pen.
        misspelt = misspelling_of(name, [o for o in others if not o.endswith(f"_{name}")])
        problems = (p for p in (*attempt.stopped, *attempt.problems) if _is_in(name, p, document))
        return replace(marked, misspelt_as=misspelt, problem=next(problems, None))
    return marked


def _is_in(name: str, problem: Problem, document: Document) -> bool:
    """Is the line that failed a part of this name's definition?"""
    place = re.match(r"line (\d{1,9}) of (.+)", problem.place)
    for cell in document.cells:
        if place and cell.label == place[2]:
            lines = cell.text.split("\n")[: int(place[1])]
            start = next((line for line in reversed(lines) if re.match(r"\w", line)), "")
            return bool(re.match(rf"def +{name}\b|{name} *=", start))
    return False


def _suspects(marked: Marked, right: set[str]) -> tuple[str, ...]:
    """The helpers that the file mentions, and that are not known to be right."""
    names = (helper.name for helper in marked.question.helpers if helper.name not in right)
    return tuple(name for name in names if name in marked.document.text)


def _deserves_second_chance(marked: Marked, right: set[str], attempt: Attempt) -> bool:
    is_value = not marked.question.exercise.is_function
    failed_to_work_out = is_value and marked.problem is not None
    tried = marked.answer.state in ("ran", "cut off", "handed over") or failed_to_work_out
    return tried and marked.credit.share < 1 and bool(attempt.kit_call or _suspects(marked, right))
