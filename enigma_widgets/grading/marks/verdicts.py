"""Puts a mark into words, for the student and for the class page."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from ...checking.checker import conclude
from ...checking.exercise import Exercise
from ...checking.explaining.feedback import problem_facts
from ...checking.running.outcome import Problem
from ...checking.running.scratch import scratch_folder
from ...drawing.notice import Block, Facts, Words
from ...exercises import EXERCISES
from ..isolation.runner import REMEMBERED, Answer
from .marking import Marked, Question

_SHORTEST_COPY = 5  # lines; a shorter solution is what many would write unaided
_LONGEST_EXAMPLE = 30


class Verdict(NamedTuple):
    mistake: str  # a short id; nothing for full marks
    blocks: tuple[Block, ...] = ()
    note: str = ""  # for the teacher


def verdict_on(marked: Marked) -> Verdict:
    """Only in the main thread: naming a mistake changes the working folder for a while."""
    name = marked.question.exercise.name
    ran = marked.answer.state in ("ran", "cut off")
    verdict = _on_run(marked) if ran else _without_run(name, marked)
    remarks = _remarks(name, marked)
    blocks = (*verdict.blocks, *(Words(for_student) for for_student, _ in remarks))
    notes = [verdict.note, *(for_teacher for _, for_teacher in remarks)]
    return Verdict(verdict.mistake, blocks, " ".join(filter(None, notes)))


def _on_run(marked: Marked) -> Verdict:
    question, answer = marked.question, marked.answer
    if marked.credit.share == 1:
        remark = question.exercise.remark
        words = remark(question.trial.cases, answer.outcomes) if remark else ""
        return Verdict("", (Words(words),) if words else ())
    if answer.state == "cut off" and (problem := answer.outcomes[0].problem):
        note = f"{question.exercise.name} was stopped ({problem.kind.replace('-', ' ')})."
        return Verdict(problem.kind, (Words(problem.message),), note)
    explain = _explained if answer.worth_remembering else _explained.__wrapped__
    return explain(question, answer)


@lru_cache(REMEMBERED)  # naming a mistake means replaying our wrong solutions
def _explained(question: Question, answer: Answer) -> Verdict:
    value = None if question.exercise.is_function else answer.outcomes[0].value
    try:
        with scratch_folder(question.trial.files):
            result = conclude(question.trial, answer.outcomes, value)
    except Exception:  # a result too strange to describe must not stop the class
        return Verdict(
            "wrong-result", (Words("That is not the kind of value that was asked for."),)
        )
    errors = (o.problem.error.partition(":")[0] for o in answer.outcomes if o.problem)
    return Verdict(result.mistake or next(errors, "") or "wrong-result", result.notice.blocks)


def _without_run(name: str, marked: Marked) -> Verdict:
    state = marked.answer.state
    if state == "imported":  # as a later lesson's notebook does, so nobody is accused
        words = Words(f"Your work imports the kit's `{name}`, and has none of its own.")
        return Verdict("only-imported", (words,), f"{name} is only imported from the kit.")
    if state == "handed over":
        how = f"calls the kit's {marked.answer.detail}"
        words = Words(f"Your `{name}` {how}. The marks are for writing it yourself.")
        return Verdict("kit's-own-function", (words,), f"{name} {how}.")
    if state == "not a function":
        return Verdict(
            "not-a-function", (Words(f"`{name}` should be a function, made with `def`."),)
        )
    if marked.problem:
        words = Words(f"`{name}` could not be tried, because Python did not get through its code.")
        return Verdict(marked.problem.kind, (words, *problem_blocks(marked.problem)))
    if found := marked.misspelt_as:
        words = Words(f"Your work has `{found}`. The name must be exactly `{name}`.")
        return Verdict("misspelt", (words,), f"{name} is misspelt: found {found}.")
    if state == "absent":
        return Verdict("not-started", (Words(f"Nothing in your work is called `{name}`."),))
    return Verdict("not-started", (Words("This is still as it was handed out."),))


def problem_blocks(problem: Problem) -> list[Block]:
    advice = [] if problem.message == problem.error else [Words(problem.message)]
    facts = [(label, text.removesuffix(":")) for label, text in problem_facts(problem)]
    return [*advice, *([Facts(tuple(facts))] if facts else [])]


def _remarks(name: str, marked: Marked) -> list[tuple[str, str]]:
    remarks = []
    if marked.credit.constant:
        remarks.append(("It gives the same result for every test, which earns nothing.", ""))
    if marked.lent:
        ours = " and ".join(f"`{helper}`" for helper in marked.lent)
        remarks.append(
            (f"It was marked with our {ours}, so that a fault there costs nothing here.", "")
        )
    if marked.from_text_cell and marked.attempted:
        words = (
            "Your answer was in a Markdown cell, where a notebook does not run it. It was marked."
        )
        remarks.append((words, f"{name} was in a Markdown cell."))
    return remarks


def copy_note(marks: Mapping[str, Marked]) -> str:
    right = {name: marked for name, marked in marks.items() if marked.credit.share == 1}
    copied = [n for n, m in right.items() if _is_copied(m.question.exercise, m.document.text)]
    return f"The same as the published solution: {', '.join(copied)}." if copied else ""


def _is_copied(exercise: Exercise, text: str) -> bool:
    if EXERCISES.get(exercise.name) is not exercise:  # nobody has published it
        return False
    ours = definition_of(exercise.name, exercise.solution)
    theirs = definition_of(exercise.name, text, most=1000)
    return len(ours.splitlines()) >= _SHORTEST_COPY and _bare(ours) == _bare(theirs)


def _bare(source: str) -> str:
    without_docstring = re.sub(r'(?s)""".*?"""', "", source.replace("'", '"'))
    return re.sub(r"#.*|\s", "", without_docstring)


def code_of(marked: Marked) -> str:
    """The answer as the student wrote it. A value may take its whole cell to work out."""
    exercise, document = marked.question.exercise, marked.document
    name = marked.misspelt_as or exercise.name
    definition = definition_of(name, document.text)
    if definition and document.is_notebook and not exercise.is_function:
        cells = (c.text for c in reversed(document.cells) if definition in c.text)
        lines = next(cells, definition).strip().split("\n")
        if len(lines) <= _LONGEST_EXAMPLE:
            return "\n".join(line[:200] for line in lines)
    return definition


def definition_of(name: str, text: str, most: int = _LONGEST_EXAMPLE) -> str:
    """The last real definition of a name in some source, found without parsing it."""
    found = re.findall(rf"(?m)^(?:def +{name}\b|{name} *=).*(?:\n(?:[ \t)\]].*|#.*)?$)*+", text)
    real = [each for each in found if not each.rstrip().endswith("...")] or found or [""]
    return "\n".join(line[:200] for line in real[-1].rstrip().split("\n")[:most])
