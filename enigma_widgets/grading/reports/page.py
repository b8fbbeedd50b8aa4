"""What the feedback page and the class page share. Each is one file that fetches nothing."""

from html import escape
from pathlib import Path

from ...drawing.svg import tag

_STYLE = Path(__file__).with_name("page.css").read_text(encoding="utf-8")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def page(title: str, *body: str) -> str:
    head = (
        '<meta charset="utf-8"><meta name="viewport" content="width=device-width,initial-scale=1">'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">'
    )
    parts = tag("head", head, text("title", title), tag("style", _STYLE))
    return "<!doctype html>\n" + tag("html", parts, tag("body", tag("main", *body)), lang="en")


def text(name: str, words: str, **attributes: object) -> str:
    """An element that holds plain text, whoever wrote it."""
    return tag(name, escape(words), **attributes)


def masthead(over: str, title: str, *figures: str) -> str:
    names = tag("div", text("p", over, class_="over"), text("h1", title))
    return tag("header", names, tag("div", *figures, class_="figures"))


def figure(number: str, caption: str) -> str:
    return tag("p", text("strong", number), text("span", caption), class_="figure")


def bullets(items: list[str]) -> str:
    return tag("ul", *(text("li", item) for item in items))


def tone_of(points: float | None, worth: float) -> str:
    if points is None:
        return "unmarked"
    return "full" if points >= worth else "part" if points else "none"
