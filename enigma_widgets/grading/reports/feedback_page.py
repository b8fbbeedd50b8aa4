"""The page that goes back to one student. It says nothing of anyone else."""

import re
from collections.abc import Iterator, Mapping

from ...drawing.notice import Code, Words
from ...drawing.svg import tag
from ...files.sheets import written
from ..assignment.settings import Assignment
from ..marks.credit import Group
from ..marks.marking import Marked
from ..marks.overrides import TOTAL, Override
from ..marks.records import Graded
from ..marks.verdicts import Verdict, code_of, problem_blocks
from ..worker.barred_calls import HandedOverError
from .page import bullets, figure, masthead, page, text, tone_of

_PROBLEMS_SHOWN = 5
_RESHUFFLED = (
    "Your work was marked with the addresses in verifierAddress.in reshuffled, so those shown here "
    "are not the ones in your folder. "
)
_GROUPS = (
    "An exercise's tests come in groups. Each group is worth an equal share of the points, and "
    "counts when all of its tests pass."
)


def feedback_page(
    assignment: Assignment,
    graded: Graded,
    verdicts: Mapping[str, Verdict],
    overridden: Mapping[str, Override],
) -> str:
    record = graded.record
    total = figure(written(record.total), f"out of {written(assignment.out_of)}")
    cards = (
        _exercise(name, worth, graded, verdicts.get(name), overridden.get(name))
        for name, worth in assignment.points.items()
    )
    whose = record.full_name or record.label
    return page(
        f"{whose}: {assignment.title}",
        masthead(assignment.title, whose, _NO_TOTAL if record.total is None else total),
        *_about_the_files(graded, overridden.get(TOTAL)),
        *cards,
        *_lines_that_failed(graded),
        *_how_it_was_marked(graded),
    )


_NO_TOTAL = figure("–", "no mark yet: ask your teacher")


def _how_it_was_marked(graded: Graded) -> Iterator[str]:
    if exercises := [marked.question.exercise for marked in graded.marks.values()]:
        built_on = (each for e in exercises for each in (e, *e.foundations))
        uses_table = any(
            re.search("verifierAddress|guessToIndex", e.task + e.solution) for e in built_on
        )
        yield text("footer", _RESHUFFLED * uses_table + _GROUPS)


def _about_the_files(graded: Graded, override: Override | None) -> Iterator[str]:
    set_by_hand = [f"Your teacher set the total. {override.reason}"] if override else []
    if items := [*set_by_hand, *graded.for_student]:
        yield tag("section", text("h2", "About your work"), bullets(items), class_="card")


def _exercise(
    name: str, worth: float, graded: Graded, verdict: Verdict | None, override: Override | None
) -> str:
    points, marked = graded.record.points.get(name), graded.marks.get(name)
    tone = tone_of(points, worth)
    title = text("span", marked.question.exercise.title) if marked else ""
    mark = "not marked" if points is None else f"{written(points)} / {written(worth)}"
    top = tag("div", tag("h2", title, text("code", name)), _chip(mark, tone), class_="top")
    by_hand = Words(override.reason, "Your teacher set this mark.").html if override else ""
    detail = _detail(marked, verdict) if marked and verdict else ()
    return tag("section", top, by_hand, *detail, class_=f"card {tone}")


def _chip(words: str, tone: str) -> str:
    return text("span", words, class_=f"chip {tone}")


def _group_chip(group: Group, cases: str) -> str:
    if group.passed == group.cases:
        return _chip(f"✓ {group.name}", "full")
    count = f": {group.passed} of {group.cases} {cases}" if group.cases > 1 else ""
    return _chip(f"✗ {group.name}{count}", "none")


def _detail(marked: Marked, verdict: Verdict) -> Iterator[str]:
    groups, cases = marked.credit.groups, marked.question.exercise.cases_called
    if not verdict.mistake:
        count = sum(group.cases for group in groups)
        yield text("div", f"Passed all {count} {cases}." if count > 1 else "Right.", class_="faint")
    elif len(groups) > 1:
        yield tag("div", *(_group_chip(group, cases) for group in groups), style="margin:8px 0")
    yield from (block.html for block in verdict.blocks)
    if verdict.mistake and marked.attempted and (code := code_of(marked)):
        yield tag(
            "details", text("summary", f"Your code, in {marked.document.name}"), Code(code).html
        )


def _lines_that_failed(graded: Graded) -> Iterator[str]:
    shown = {marked.problem for marked in graded.marks.values()}
    # A lesson's own cells call the kit. Where an answer does, its card says so.
    theirs = (p for p in graded.problems if not p.error.startswith(HandedOverError.__name__))
    if problems := [problem for problem in theirs if problem not in shown]:
        blocks = (b.html for problem in problems[:_PROBLEMS_SHOWN] for b in problem_blocks(problem))
        summary = text("summary", "Other lines that did not finish. Marking went on without them.")
        yield tag("details", summary, *blocks)
