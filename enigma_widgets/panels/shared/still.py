"""What a static viewer or an untrusted notebook shows in place of a panel."""

from html import escape

from ...drawing.svg import Picture, tag


def still_html(title: str, picture: Picture) -> str:
    advice = (
        f"<b>This is only a picture.</b> To play {escape(title)}, run this cell in Jupyter: "
        "click its code, then press Shift+Enter."
    )
    return tag("div", picture.html, tag("p", advice))
