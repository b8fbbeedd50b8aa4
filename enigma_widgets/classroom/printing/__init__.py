"""Both games on paper, as one vector PDF in black and grey."""

from pathlib import Path

from ...engine.bletchley import Puzzle
from ...files.errors import InputError
from ...files.writing import replace_marked, require_folder
from . import cards, mastermind, no_cutting, player, teacher
from .paper import CREATOR, Paper

# Always the same, so that a reprint matches. No lesson plays it, so none gives its code away.
DEFAULT_PUZZLE = "CPP 2NP W4P"

_PARTS = (
    teacher.Part("How to play", "one for each team", player.rules),
    teacher.Part("Criteria", "one for each player", player.criteria),
    teacher.Part("Note sheet", "one for each player", player.notes),
    teacher.Part("Punch cards", "a set for each team; they fit every puzzle", cards.punch_cards),
    teacher.Part("Verification cards", "a set for each team", cards.verification_cards),
    teacher.Part("No cutting", "a set for each team, in place of all the cards", no_cutting.pages),
    teacher.Part("Mastermind", "a set for each pair", mastermind.pages),
    teacher.Part("Answer key", "keep it back", teacher.answer_key),
)


def pack(puzzle: Puzzle, paper_size: str = "a4") -> bytes:
    """The whole PDF."""
    draft = Paper(paper_size)  # only to learn the page numbers that the cover lists
    draft.add_page()
    contents = _draw_parts(draft, puzzle)
    paper = Paper(paper_size)
    teacher.cover(paper, puzzle, contents)
    _draw_parts(paper, puzzle)
    return bytes(paper.output())


def _draw_parts(paper: Paper, puzzle: Puzzle) -> dict[teacher.Part, range]:
    contents = {}
    for part in _PARTS:
        first = paper.page + 1
        part.draw(paper, puzzle)
        contents[part] = range(first, paper.page + 1)
    return contents


def write_pack(path: Path, puzzle_id: str | None = None, paper_size: str = "a4") -> Puzzle:
    """Writes the PDF, and returns the puzzle that is in it."""
    if path.suffix.lower() != ".pdf":
        raise InputError(f"{path} does not end in .pdf. Give a file's name, such as cards.pdf.")
    require_folder(path.parent)
    puzzle = Puzzle.from_id(DEFAULT_PUZZLE if puzzle_id is None else puzzle_id)
    replace_marked({path: pack(puzzle, paper_size)}, f"/Creator ({CREATOR})".encode())
    return puzzle
