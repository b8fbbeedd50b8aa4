"""Puts a mark into words, for the student and for the class page."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache

from ...checking.checker import conclude
from ...checking.explaining.clues import Clues
from ...checking.explaining.describing import diagnosed, refused, with_problem
from ...checking.feedback import Feedback
from ...checking.judging import WrongCase
from ...checking.running.origin import KIT
from ...checking.running.outcome import Problem
from ...checking.running.scratch import scratch_folder
from ...checking.running.structure import LOOPS
from ...files.python_source import written_definition
from ...files.wording import cut_short, listed
from ..isolation.runner import REMEMBERED, TriedAnswer
from .marking import Marked, MarkingQuestion, runs_of

HELD = "left for the teacher to mark"
_CALLS, _KITS_OWN = "{name} calls {barred}.", "{name} calls the kit's {barred}."
_BROKEN_RULES = {
    **dict.fromkeys(LOOPS, "{name} uses a {barred} loop, which is barred."),
    "recursion": "{name} does not call itself.",
}
_SHORTEST_COPY = 5  # lines; a shorter solution is what many would write unaided
_LONGEST_EXAMPLE = 30
_LONGEST_CODE = 100


def feedback_on(marked: Marked) -> Feedback:
    """Returns what the student is told.

    Call it only in the main thread, since naming a mistake changes the working folder for a while.
    """
    ran = marked.answer.state in ("ran", "cut off") or marked.lent or marked.credit.share
    feedback = _on_run(marked) if ran else _without_run(marked)
    if marked.held:
        why = feedback.why if feedback.status == "failed" else ()
        held = replace(feedback, status="failed", headline=HELD, held=marked.held, why=why)
        return replace(held, mistake=None, cause="")
    return feedback.with_notes(*_remarks(marked))


def notes_for_teacher(marked: Marked) -> list[str]:
    name, problem, notes = marked.question.exercise.name, _stopped_by(marked), []
    if problem and problem.kind == "barred":
        words = (
            _KITS_OWN if problem.name.startswith(KIT) else _BROKEN_RULES.get(problem.name, _CALLS)
        )
        notes.append(words.format(name=name, barred=problem.name.removeprefix(KIT)))
    elif problem:
        notes.append(f"{name} was stopped ({problem.kind.replace('-', ' ')}).")
    elif marked.answer.state == "imported":
        notes.append(f"{name} is only imported from the kit.")
    elif marked.misspelt_as:
        notes.append(f"{name} is misspelt: found {marked.misspelt_as}.")
    if marked.from_text_cell and marked.attempted:
        notes.append(f"{name} was in a Markdown cell.")
    return notes


def _stopped_by(marked: Marked) -> Problem | None:
    """Returns the problem that cost marks by ending the run early, if there was one."""
    answer = marked.answer
    outcomes = runs_of(answer, marked.lent).shown(marked.question.trial)
    problem = outcomes[-1].problem if outcomes and marked.credit.share < 1 else None
    if answer.state == "not started":
        return None
    is_cut_off = outcomes is answer.outcomes and answer.state == "cut off"
    return problem if problem and (is_cut_off or problem.kind == "barred") else None


def _on_run(marked: Marked) -> Feedback:
    question, answer, lent = marked.question, marked.answer, marked.lent
    name, outcomes = question.exercise.name, runs_of(answer, lent).shown(question.trial)
    if marked.credit.share == 1:
        remark = question.exercise.remark
        words = remark(question.trial.cases, outcomes) if remark else ""
        return Feedback(name, "passed").with_notes(words)
    if not outcomes:
        return _without_run(marked)
    if (problem := _stopped_by(marked)) and problem.kind == "barred":
        return with_problem(refused(name, "barred", problem.message), problem)
    if problem:
        wrong = WrongCase(question.trial.cases[0], outcomes[-1])
        return diagnosed(name, wrong, marked.clues.finding)
    explain = _explained if answer.worth_remembering else _explained.__wrapped__
    return explain(question, answer, lent, marked.clues)


@lru_cache(REMEMBERED)  # naming a mistake means replaying our wrong solutions
def _explained(
    question: MarkingQuestion, answer: TriedAnswer, lent: TriedAnswer | None, clues: Clues
) -> Feedback:
    try:
        with scratch_folder(question.trial.files):
            feedback = conclude(question.trial, runs_of(answer, lent), None, clues=clues)
    except Exception:  # a result too strange to describe must not stop the class
        why = "That is not the kind of value that was asked for."
        return Feedback(question.exercise.name, "failed", why=(why,))
    return replace(feedback, status="failed", headline="")  # it lost marks, whatever it passes


def _without_run(marked: Marked) -> Feedback:
    name, state = marked.question.exercise.name, marked.answer.state
    if state == "imported":  # as a later lesson's notebook does, so nobody is accused
        why = f"Your work imports the kit's `{name}`, and has none of its own."
        return refused(name, "only-imported", why)
    if state == "not a function":
        return refused(name, "not-a-function", f"`{name}` should be a function, made with `def`.")
    if marked.absence:
        return marked.absence.feedback
    if state == "absent":
        return Feedback(name, "not started", why=(f"Nothing in your work is called `{name}`.",))
    return Feedback(name, "not started", why=("This is still as it was handed out.",))


def _remarks(marked: Marked) -> Iterator[str]:
    if marked.credit.constant:
        yield "It gives the same result for every test, which earns nothing."
    if marked.lent and marked.lent.used and marked.is_helped:
        ours = listed(f"`{helper}`" for helper in marked.lent.used)
        yield f"It was marked with our {ours}, so that a fault there costs nothing here."
    if marked.from_text_cell and marked.attempted:
        yield "Your answer was in a Markdown cell, where a notebook does not run it. It was marked."


def copy_note(marks: Mapping[str, Marked]) -> str:
    right = {name: marked for name, marked in marks.items() if marked.credit.share == 1}
    copied = [n for n, m in right.items() if _is_copied(m)]
    return f"The same as the published solution: {', '.join(copied)}." if copied else ""


def _is_copied(marked: Marked) -> bool:
    exercise, text = marked.question.exercise, marked.document.text
    if not marked.question.course.is_published(exercise):
        return False
    ours = written_definition(exercise.solution, exercise.name)
    theirs = written_definition(text, exercise.name)
    return len(ours.splitlines()) >= _SHORTEST_COPY and _bare(ours) == _bare(theirs)


def _bare(source: str) -> str:
    without_docstring = re.sub(r'(?s)""".*?"""', "", source.replace("'", '"'))
    return re.sub(r"#.*|\s", "", without_docstring)


def code_of(marked: Marked) -> str:
    """Returns the answer as the student wrote it. A value may take its whole cell to work out."""
    exercise, document = marked.question.exercise, marked.document
    if marked.answer.code:
        return cut_short(marked.answer.code.text, _LONGEST_CODE)
    name = marked.misspelt_as or exercise.name
    definition = written_definition(document.text, name)
    if definition and document.is_notebook and not exercise.is_function:
        cells = (c.text for c in reversed(document.cells) if definition in c.text)
        if (cell := next(cells, definition).strip()).count("\n") < _LONGEST_EXAMPLE:
            definition = cell
    return cut_short(definition, _LONGEST_EXAMPLE)
