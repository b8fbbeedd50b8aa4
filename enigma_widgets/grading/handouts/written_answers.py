"""The place in a handout for a written answer, and how the answer is found there again."""

from collections.abc import Sequence

from ...files.sheets import written
from ..assignment.hand_items import HandItem
from ..intake.documents import Document

HAND_IN = "### Hand in"

_MARK = "<!-- written answer:"
_PROMPT = "*Double-click here, and write your answer in place of these words.*"
_LONGEST = 10_000


def cells_for(item: HandItem) -> list[str]:
    """The Markdown of the question, and of the place for its answer."""
    points = "1 point" if item.points == 1 else f"{written(item.points)} points"
    heading = f"### {item.name[0].upper()}{item.name[1:].replace('_', ' ')} ({points})"
    if not item.question:
        return [f"{heading}\n\nYour teacher marks this by reading your program."]
    return [f"{heading}\n\n{item.question}\n\n{_mark(item)}", item.starter or _PROMPT]


def _mark(item: HandItem) -> str:
    return f"{_MARK} {item.name} -->"


def answer_to(
    item: HandItem, items: Sequence[HandItem], documents: Sequence[Document]
) -> str | None:
    """All that was added between this question and the next. None if the question is not there."""
    found = [_answer_in(item, items, document) for document in reversed(documents)]
    return next((text for text in found if text), "" if "" in found else None)


def _answer_in(item: HandItem, items: Sequence[HandItem], document: Document) -> str | None:
    cells = [cell.text for cell in document.cells]
    start = next((at for at, text in enumerate(cells) if _mark(item) in text), None)
    if start is None:
        return None
    asked = cells_for(item)[0].split("\n")
    parts = ["\n".join(line for line in cells[start].split("\n") if line not in asked)]
    headings = (HAND_IN, *(cells_for(other)[0].split("\n")[0] for other in items))
    for text in cells[start + 1 :]:
        if _MARK in text or text.startswith(headings):
            break
        parts.append(text)
    kept = (part.replace(_PROMPT, "").replace(_mark(item), "").strip() for part in parts)
    answer = "\n\n".join(part for part in kept if part and part != item.starter.strip())
    return answer if len(answer) <= _LONGEST else f"{answer[:_LONGEST]}\n[The rest is in the file.]"
