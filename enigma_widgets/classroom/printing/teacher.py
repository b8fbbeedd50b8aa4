"""The teacher's two pages: the cover, and the answer key."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ...engine.bletchley import Puzzle
from ...engine.bletchley.board import LETTERS
from .cards import CARD_MM, HOLE_MM
from .paper import Paper

_PREPARING = (
    "Print on **one side** of the paper, at **actual size**. Take out the answer key, which is "
    "the last page.",
    "Short of time? Use the two no-cutting pages, and leave out all the cards.",
    f"Otherwise print the cards on thin card. Each is {CARD_MM:g} mm wide. Cut along the heavy "
    "outlines, and cut off each top left corner.",
    f"Cut the {HOLE_MM} mm grey squares out of the punch cards, with a craft knife or a "
    "long-reach hole punch. Round holes work too.",
    "Stack any Triangle, Square and Circle, with the cut corners together. Exactly one hole "
    "should go right through.",
)


class Part(NamedTuple):
    """Some pages that belong together."""

    name: str
    copies: str
    draw: Callable[[Paper, Puzzle], None]


def cover(paper: Paper, puzzle: Puzzle, contents: Mapping[Part, range]) -> None:
    paper.sheet("Code-breaking on paper", "for the teacher")
    paper.paragraph(
        f"Two games that need no computer. The Bletchley puzzle here is **{puzzle.id}**: "
        f"{puzzle.mode} mode, with {len(puzzle.verifiers)} verifiers. To play the same puzzle in "
        f'a notebook, run play("bletchley", puzzle="{puzzle.id}").'
    )
    paper.heading("What to print")
    rows = [(_span(pages), part.name, part.copies) for part, pages in contents.items()]
    paper.ruled([("Pages", "What", "Copies"), *rows], (26, 54, 100))
    paper.heading("Getting ready")
    paper.steps(_PREPARING)
    _ruler(paper)
    paper.paragraph(
        "Bletchley follows the board game Turing Machine, published by Le Scorpion Masqué. "
        "This kit is not affiliated with them.",
        9,
    )


def _span(pages: range) -> str:
    return str(pages[0]) if len(pages) == 1 else f"{pages[0]} to {pages[-1]}"


def _ruler(paper: Paper) -> None:
    left, y = paper.left, paper.y + 7
    paper.stroke([(left, y), (left + 100, y)])
    for step in range(0, 101, 10):
        paper.stroke([(left + step, y - 2.5), (left + step, y)])
    paper.words(left + 104, y - 1, "At actual size, this line is 100 mm long.")
    paper.set_y(y + 10)


def answer_key(paper: Paper, puzzle: Puzzle) -> None:
    paper.sheet("Answer key", f"Puzzle {puzzle.id}, {puzzle.mode} mode")
    paper.paragraph("Keep this page from the players.")
    paper.paragraph(f"**The code is {puzzle.code}.**", 20)
    rows = [
        (letter, f"{active.card.number}", active.option.label)
        for letter, verifier in zip(LETTERS, puzzle.verifiers, strict=False)
        if (active := verifier.active)
    ]
    paper.ruled([("Verifier", "Card", "Secret option"), *rows], (22, 18, 140), 9, size=11)
    row, column = puzzle.table.address(puzzle.code)
    paper.paragraph(
        f"To check it, look at row {row}, column {column}: the only cell that is ticked on every "
        "verification card."
    )
