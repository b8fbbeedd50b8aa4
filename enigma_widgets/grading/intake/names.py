"""One student's name, as different systems write it."""

import re
import unicodedata

_LONGEST_FILENAME = 60
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def tidy(name: str) -> str:
    """With one kind of space and one way to write an accent."""
    return unicodedata.normalize("NFC", " ".join(name.split()))


def legible(name: str) -> str:
    """Bytes of a file's name that are not UTF-8 are most likely Western European letters."""
    return re.sub("[\udc80-\udcff]", _as_western, name)


def _as_western(stray: re.Match[str]) -> str:
    return stray[0].encode(errors="surrogateescape").decode("cp1252", errors="replace")


def spellings(name: str) -> set[str]:
    """Keys that two spellings share: with or without accents and spaces, surname first or last."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    words = re.findall(r"[^\W_]+", bare.casefold())[:10]
    return {"".join(words[at:] + words[:at]) for at in range(len(words))}


def file_stem(name: str, taken: set[str]) -> str:
    """A name that is safe on every system, and unlike those taken. It is added to them."""
    stem = re.sub(r"[^\w-]+", "-", name).strip("-")[:_LONGEST_FILENAME] or "student"
    stem = f"{stem}-" if _WINDOWS_DEVICES.fullmatch(stem) else stem
    unique, number = stem, 1
    while unique.casefold() in taken:
        number += 1
        unique = f"{stem}-{number}"
    taken.add(unique.casefold())
    return unique
