"""What a check found, as plain data. Notebooks, pages, the board and the desk all draw this."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, Self

from ..widgets.marked_code import MarkedCode
from ..widgets.notice import Block, Code, Facts, Notice, Words
from ..widgets.screen import Screen
from ..widgets.side_by_side import SideBySide
from ..widgets.step_table import StepTable
from ..widgets.svg import Gallery, Picture
from .causes import title_of

Status = Literal["passed", "failed", "not started"]

_HEADLINES = {"passed": "passed", "failed": "not right yet", "not started": "not started"}
_LABELS = {
    "call": "Call",
    "test": "Test",
    "fails_at": "Fails at",
    "values": "Values",
    "expected": "Expected",
    "got": "Got",
    "message": "Message",
    "error": "Error",
    "error_at": "At",
    "should_print": "Should print",
}


@dataclass(frozen=True, repr=False)
class Feedback:
    """Is true if the answer passed. ``str()`` gives it as text, and a notebook draws it.

    The fields from ``held`` onwards are drawn in this order. In sentences, `backticks` mark code.
    """

    name: str  # of the exercise
    status: Status
    mistake: str | None = None  # the id of a declared mistake, or of the reason for stopping
    cause: str = ""  # an id that answers with the same bug share; empty if it is not known
    headline: str = ""  # follows the name in the title, if the status does not say enough

    held: str = ""  # why the grader has left it for the teacher to mark
    why: tuple[str, ...] = ()
    code: str = ""  # the student's own
    first_line: int = 1
    line: int | None = None  # at fault, counted in its cell or file
    is_gap: bool = False  # a step is missing just above that line
    about_line: str = ""
    call: str = ""
    test: str = ""  # the source of a teacher's test, in place of a call
    fails_at: str = ""  # one line of that
    values: str = ""  # of the expressions in that line
    expected: str = ""
    got: str = ""
    message: str = ""  # the test's own
    error: str = ""  # Python's own message
    error_at: str = ""
    should_print: str = ""
    facts: tuple[tuple[str, str], ...] = ()  # other values, each with its label
    difference: str = ""  # how what it got differs from what was expected
    pictures: tuple[Picture, ...] = ()
    screen: Screen | None = None
    printed: str = ""
    steps: StepTable | None = None
    notes: tuple[str, ...] = ()
    next_steps: tuple[str, ...] = ()  # what to run for help, which only the student's notebook can
    comparison: SideBySide | None = None

    @property
    def passed(self) -> bool:
        return self.status == "passed"

    def __bool__(self) -> bool:
        return self.passed

    @property
    def cause_title(self) -> str:
        """A heading, for a teacher, over all the answers that came out this way."""
        if self.status != "failed":
            return self.status.capitalize()
        return title_of(self.cause or "wrong-result")

    def with_notes(self, *notes: str) -> Self:
        """Returns a copy with more notes. Empty ones are left out."""
        return replace(self, notes=(*self.notes, *filter(None, notes)))

    def in_brief(self) -> Self:
        """Returns a copy for a teacher's screen, without pictures, tables or offers of help."""
        return replace(self, pictures=(), steps=None, next_steps=(), comparison=None)

    def to_json(self) -> dict[str, Any]:
        """Returns the fields that are set, as dictionaries, lists, strings and numbers."""
        fields = {name: value for name, value in asdict(self).items() if value}
        return {"name": self.name, **json.loads(json.dumps(fields))}

    @classmethod
    def from_json(cls, fields: object) -> Self:
        """Raises ValueError if a field has the wrong type. Whatever it accepts is safe to draw."""
        import msgspec  # a check has no need of it

        try:
            return msgspec.convert(fields, cls)
        except msgspec.ValidationError as error:
            raise ValueError(f"This is not a check's feedback: {error}.") from None

    @property
    def marked_code(self) -> MarkedCode | None:
        if self.code:  # with no line, it is there for the numbers that the words use
            return MarkedCode(self.code, self.first_line, self.line or 0, self.is_gap)
        return None

    def blocks(self, *, with_code: bool = True) -> tuple[Block, ...]:
        """Returns all that is drawn under the title."""
        return tuple(filter(None, self._parts(with_code)))

    def _parts(self, with_code: bool) -> Iterator[Block | None]:
        yield from _paragraphs(self.held, *self.why)
        yield self.marked_code if with_code else None
        yield from _paragraphs(self.about_line)
        rows = [*((label, getattr(self, name)) for name, label in _LABELS.items()), *self.facts]
        if shown := tuple(row for row in rows if row[1]):
            yield Facts(shown)
        yield from _paragraphs(self.difference)
        yield Gallery(self.pictures) if self.pictures else None
        yield self.screen
        if self.printed:
            yield from (Words("It printed:"), Code(self.printed))
        yield self.steps
        yield from _paragraphs(*self.notes)
        yield from (Words(step, css_class="enigma-typed-help") for step in self.next_steps)
        yield self.comparison

    def body_html(self, *, with_code: bool = True) -> str:
        """Returns the HTML without its box and title, for a page or a panel that has its own."""
        return "".join(block.html for block in self.blocks(with_code=with_code))

    def body_text(self) -> str:
        return "\n".join(filter(None, map(str, self.blocks())))

    @property
    def notice(self) -> Notice:
        title = f"{self.name}: {self.headline or _HEADLINES[self.status]}"
        return Notice(self.status, title, self.blocks())

    def __repr__(self) -> str:
        return repr(self.notice)

    def _repr_html_(self) -> str:
        return self.notice._repr_html_()


def _paragraphs(*texts: str) -> list[Words]:
    return [Words(text) for text in texts if text]


def from_first_format(
    name: str, status: Status, cause: str, blocks: Sequence[Sequence[str]]
) -> dict[str, Any]:
    """Converts feedback as the first class reports and marking files stored it, for `from_json`.

    They held only what was drawn: pairs of "words" or "values", and a text.
    """
    why = [text for kind, text in blocks if kind == "words"]
    facts = [["", text] for kind, text in blocks if kind == "values"]
    return {"name": name, "status": status, "cause": cause, "why": why, "facts": facts}
