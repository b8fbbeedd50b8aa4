"""The manual's Python examples run and give the values shown, and its links lead somewhere."""

import ast
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^```python\n(.*?)^```", re.MULTILINE | re.DOTALL)


def pages(chosen):
    return pytest.mark.parametrize("page", chosen, ids=lambda page: page.name)


def text_of(page):
    return page.read_text(encoding="utf-8")


def shown_value(line):
    """The literal in the comment at the end of a line, in a list; an empty one if it is prose."""
    try:
        return [ast.literal_eval(line.partition("  # ")[2])]
    except (ValueError, SyntaxError):
        return []


@pages([page for page in PAGES if EXAMPLE.search(text_of(page))])
def test_the_examples_give_what_they_show(page, workspace):
    source = "\n".join(EXAMPLE.findall(text_of(page)))
    names = {"__name__": "example"}
    for statement in ast.parse(source).body:
        line = source.splitlines()[statement.end_lineno - 1]
        if isinstance(statement, ast.Expr) and shown_value(line):
            assert [eval(ast.unparse(statement), names)] == shown_value(line), line
        else:
            exec(ast.unparse(statement), names)


def anchors_in(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links_in(page):
    return re.findall(r'(?:\]\(|src=")(?!https?:)([^)"\s]+)', text_of(page))


@pages(PAGES)
def test_links_lead_somewhere(page):
    for link in links_in(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_in(target), link


def test_the_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in text_of(PAGES[0]) for page in PAGES[1:])


def test_every_picture_is_shown():
    shown = {Path(link).name for page in PAGES for link in links_in(page)}
    assert {picture.name for picture in (ROOT / "docs/images").iterdir()} <= shown
