"""The teacher's page: what to teach again, and whose work needs a look."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple
from urllib.parse import quote

from ...drawing.notice import Code
from ...drawing.svg import Gallery, Picture, tag
from ...engine.wording import counted
from ...files.resources import release
from ...files.sheets import written
from ..assignment.settings import Assignment
from ..marks.records import Graded, Record
from ..marks.verdicts import Verdict, code_of
from .page import bullets, figure, masthead, page, text, tone_of

_MISTAKES_SHOWN = 8
_MOST_ACROSS = 5  # exercises whose names fit side by side
_MOST_KINDS = 500  # students can invent errors, and memory must stay flat
_LEGEND = {
    "full": "full marks",
    "part": "some marks",
    "none": "no marks",
    "unmarked": "not started",
}


class _Example(NamedTuple):
    code: str
    explanation: str  # as HTML


class Tally:
    """What the checker found, before any overrides."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.tones: dict[str, Counter[str]] = {name: Counter() for name in assignment.points}
        self.mistakes: Counter[tuple[str, str]] = Counter()
        self.examples: dict[tuple[str, str], _Example] = {}

    def add(self, graded: Graded, verdicts: Mapping[str, Verdict]) -> None:
        for name, verdict in verdicts.items():
            marked, kind = graded.marks[name], (name, verdict.mistake[:60])
            started = verdict.mistake != "not-started"
            self.tones[name][tone_of(marked.credit.share if started else None, 1)] += 1
            if verdict.mistake and started and len(self.examples) < _MOST_KINDS:
                words = (b.html for b in verdict.blocks if not isinstance(b, Picture | Gallery))
                self.examples.setdefault(kind, _Example(code_of(marked), "".join(words)))
            if kind in self.examples:
                self.mistakes[kind] += 1


def class_page(tally: Tally, records: Sequence[Record], remarks: list[str], protection: str) -> str:
    assignment = tally.assignment
    totals = [record.total for record in records if record.total is not None]
    flagged = [record for record in records if record.flags]
    figures = (
        figure(f"{len(totals):,}", "marked"),
        figure(
            written(median(totals)) if totals else "–", f"median, of {written(assignment.out_of)}"
        ),
        figure(f"{len(flagged):,}", "to look at"),
    )
    return page(
        f"Class report: {assignment.title}",
        masthead("Class report", assignment.title, *figures),
        text("h2", "Pass rates"),
        _pass_rates(tally),
        text("h2", "What to teach again"),
        *_mistakes(tally),
        *_to_look_at(flagged, remarks),
        text("h2", "Marks"),
        _marks(assignment, records),
        text("footer", f"Marked by {release()}. Protection: {protection}"),
    )


def _table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> str:
    body = tag("tbody", *(tag("tr", *row) for row in rows))
    table = tag("table", tag("thead", tag("tr", *headings)), body, class_="sheet")
    return tag("div", table, class_="scroll", tabindex=0)


def _number_heading(words: str) -> str:
    return text("th", words, class_="number")


def _pass_rates(tally: Tally) -> str:
    chips = (text("span", words, class_=f"chip {tone}") for tone, words in _LEGEND.items())
    headings = [text("th", "Exercise"), _number_heading("Pass rate"), tag("th", *chips)]
    return _table(headings, (_rate(name, tones) for name, tones in tally.tones.items()))


def _rate(name: str, tones: Counter[str]) -> list[str]:
    rate = f"{tones['full'] / tones.total():.0%}" if tones else "–"
    parts = (tag("span", class_=tone, style=f"flex:{tones[tone]}") for tone in _LEGEND)
    said = ", ".join(f"{tones[tone]} {words}" for tone, words in _LEGEND.items())
    bar = tag("div", *parts, class_="bar", role="img", aria_label=said, title=said)
    share = f"{rate} ({tones['full']} of {tones.total()})"
    return [
        tag("th", text("code", name)),
        text("td", share, class_="number"),
        tag("td", bar, style="width:55%"),
    ]


def _mistakes(tally: Tally) -> Iterator[str]:
    if not tally.mistakes:
        yield text("p", "No answer that was attempted had a mistake.")
        return
    yield text(
        "p", "The most common mistakes, each with one student's unnamed work.", class_="faint"
    )
    for (name, mistake), students in tally.mistakes.most_common(_MISTAKES_SHOWN):
        example, words = tally.examples[name, mistake], mistake.replace("-", " ")
        title = tag("h3", text("span", words[0].upper() + words[1:]), text("code", name))
        top = tag(
            "div", title, text("span", counted(students, "student"), class_="chip"), class_="top"
        )
        code = tag("div", Code(example.code).html) if example.code else ""
        pair = tag("div", code, tag("div", example.explanation), class_="pair")
        yield tag("section", top, pair, class_="card none")


def _to_look_at(flagged: Sequence[Record], remarks: list[str]) -> Iterator[str]:
    if flagged or remarks:
        yield text("h2", "To look at")
    if flagged:
        rows = ([_name(record), text("td", " ".join(record.flags))] for record in flagged)
        yield _table([text("th", "Student"), text("th", "Why")], rows)
    if remarks:
        yield tag("section", bullets(remarks), class_="card")


def _name(record: Record) -> str:
    link = text("a", record.label, href=quote(record.page))
    return tag("th", link) if record.page else text("th", record.label)


def _marks(assignment: Assignment, records: Sequence[Record]) -> str:
    """The total comes first, so that it stays in sight however many exercises there are."""
    upright = "number upright" if len(assignment.points) > _MOST_ACROSS else "number"
    names = (tag("th", text("span", name), class_=upright) for name in assignment.points)
    rows = (row for record in records for row in _rows_of(record, assignment))
    return _table([text("th", "Student"), _number_heading("Total"), *names], rows)


def _rows_of(record: Record, assignment: Assignment) -> Iterator[list[str]]:
    marks = (_mark(record.points.get(name), worth) for name, worth in assignment.points.items())
    total = tag("td", text("strong", written(record.total) or "–"), class_="number")
    yield [_name(record), total, *marks]
    if record.notes:
        yield [
            text("td", " ".join(record.notes), class_="notes", colspan=len(assignment.points) + 2)
        ]


def _mark(points: float | None, worth: float) -> str:
    return text("td", written(points) or "–", class_=f"number {tone_of(points, worth)}")
