"""A student's function with its line numbers, and one line marked."""

from dataclasses import dataclass
from html import escape
from textwrap import dedent

from .svg import MONO, tag

_AROUND = 12  # lines shown on each side of the marked one
_LONGEST_LINE = 200
_GAP = "→     (a step may be missing here)"
_BOX = (
    f"font-family:{MONO};font-size:13px;line-height:1.55;margin:6px 0;padding:6px 0;"
    "background-color:rgba(128,128,128,0.14);border-radius:4px"
)
# Lines scroll and never wrap, since where a line starts is often the bug.
_LINE = "white-space:pre;padding:0 8px 0 4px"
_MARKED = "background-color:rgba(222,110,40,0.26);font-weight:700"


@dataclass(frozen=True)
class MarkedCode:
    text: str
    first_line: int
    line: int  # 0 for none
    is_gap: bool = False  # the mark goes between that line and the one above
    is_whole: bool = False  # it shows even the lines that are far from the mark

    @property
    def _rows(self) -> list[tuple[bool, str]]:
        rows = []
        lines = dedent(self.text).split("\n")
        middle = self.line or self.first_line + _AROUND
        for number, text in enumerate([*lines, None], start=self.first_line):
            if number == self.line and self.is_gap:
                rows.append((True, _GAP))
            if text is not None and (self.is_whole or abs(number - middle) <= _AROUND):
                is_marked = number == self.line and not self.is_gap
                row = f"{'→' if is_marked else ' '}{number:>3}  {text[:_LONGEST_LINE]}"
                rows.append((is_marked, row.rstrip()))
        return rows

    def __str__(self) -> str:
        return "\n".join(f"  {row}" for _, row in self._rows)

    @property
    def html(self) -> str:
        rows = (
            tag("div", escape(row), style=f"{_LINE};{_MARKED}" if is_marked else _LINE)
            for is_marked, row in self._rows
        )
        lines = tag("div", *rows, style="width:max-content;min-width:100%")
        return tag("div", lines, style=f"{_BOX};overflow-x:auto", tabindex=0)
