"""Notices that assignment.toml was edited after the handout was made."""

from ...files.errors import InputError
from ...files.writing import replace_whole
from . import settings
from .settings import Assignment

HANDOUT = "handout"
_COPY = ".handed-out.toml"
_COPYING_TIME = 60  # seconds by which files that were copied together may differ


def remember(assignment: Assignment) -> None:
    """Keeps a copy of the settings from which the handout has just been made."""
    replace_whole(assignment.folder / _COPY, (assignment.folder / settings.FILENAME).read_bytes())


def edits_since(assignment: Assignment) -> list[str]:
    """A warning, if one is due. The first release kept no copy, so there the dates must do."""
    now, copy = assignment.folder / settings.FILENAME, assignment.folder / _COPY
    advice = (
        "Marking follows the file as it is now. `enigma assign` on the folder renews the handout."
    )
    try:
        old, new = settings.document_in(copy), settings.document_in(now)
    except (OSError, InputError):
        handouts = (assignment.folder / HANDOUT).rglob("*.ipynb")
        made = max((path.stat().st_mtime for path in handouts), default=None)
        if made is None or now.stat().st_mtime < made + _COPYING_TIME:
            return []
        return [f"{now.name} is newer than the handout, so it may have been edited since. {advice}"]
    changed = [key for key in {**old, **new} if old.get(key) != new.get(key) and key != "format"]
    if not changed:
        return []
    spoilt = " With another seed, personal answers are wrong: put the old one back." * (
        "seed" in changed
    )
    return [
        f"{now.name} was edited since the handout was made: {', '.join(changed)}.{spoilt} {advice}"
    ]
