"""The layouts that a teacher makes by hand, and which of them a folder could be."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from ...exercises import LESSONS
from .entries import HANDED_OUT, Entry, meant_name, original_stem
from .names import words_of
from .submissions import WORK, HandedIn, Owner, Rule, is_work

_OUR_FILES = {"assignment", "machine", *(original_stem(lesson.notebook) for lesson in LESSONS)}
_HELPERS = re.compile(r"lib|src|utils?|helpers?|tools|cards|data|tests?|main|__init__", re.I)
_NAMES_OF_WORK = re.compile(
    r"(assignment|machine|homework|hw|ps|pset|lab|exercise|ex|task|lesson|week|part|q|project|work"
    r"|notebook|untitled|solution|answer|submission|final|draft|scratch|old|new|copy|backup|code"
    r"|mine|version|v|attempt|aufgabe)s?\d*"
)
_NAMES_OF_CLASSES = re.compile(
    r"\d{1,2}[ -]?[a-z]{1,2}\d?|(class|group|period|section|year|set|form|klasse)([\W_\d].*)?", re.I
)


def _is_ours(name: str) -> bool:
    return original_stem(name).removesuffix("-Copy1").casefold() in _OUR_FILES


def _is_helper(name: str) -> bool:
    return bool(_HELPERS.fullmatch(original_stem(name)))


def names_work(name: str) -> bool:
    """Is a file or folder called after what is in it, and not after a student?"""
    words = words_of(meant_name(name).stem)
    return _is_ours(name) or _is_helper(name) or any(map(_NAMES_OF_WORK.fullmatch, words))


class Tree:
    """A download's files, seen from inside the folders that hold all of its work."""

    def __init__(self, entries: Sequence[Entry], root: str) -> None:
        work = [entry.parts for entry in entries if is_work(entry)]
        depth = 0
        while work and all(p[depth + 1 :] and p[depth] == work[0][depth] for p in work):
            if depth and _is_helper(work[0][depth]) and not any(p[depth + 2 :] for p in work):
                break
            depth += 1
        self._root, self._wrapping = root, work[0][:depth] if work else ()
        self._work = [parts[depth:] for parts in work]
        self._has_handout = any(
            HANDED_OUT.fullmatch(entry.path) and len(entry.parts) == depth + 1 for entry in entries
        )

    def rule(self, layout: str) -> Rule:
        depth = len(self._wrapping)
        if layout == "one" and not depth:
            return lambda entry: (Owner(self._root), HandedIn(entry, entry.path))
        levels = {"one": depth - 1, "folders": depth, "groups": depth + 1, "files": None}
        return lambda entry: self._owner(entry, levels[layout])

    def _owner(self, entry: Entry, level: int | None) -> tuple[Owner, HandedIn] | None:
        """The student is the folder at this level, or the file itself where it lies higher."""
        last = len(entry.parts) - 1
        at = last if level is None else min(level, last)
        above, name, rest = entry.parts[:at], entry.parts[at], entry.parts[at + 1 :]
        is_outside = above[: len(self._wrapping)] != self._wrapping[:at]
        if "out of the zip" in entry.refusal or is_outside:
            return None
        group = "/".join(above[len(self._wrapping) :])
        if rest and not (name == "cards" and HANDED_OUT.fullmatch(entry.path)):
            return Owner(name, group=group), HandedIn(entry, "/".join(rest))
        if entry.suffix in WORK:
            return Owner(meant_name(name).stem, group=group), HandedIn(entry, name)
        return None

    def is_loose(self, entry: Entry) -> bool:
        return len(entry.parts) == len(self._wrapping) + 1

    @property
    def is_flat(self) -> bool:
        """No work lies in a folder, unless that is one such as lib."""
        return all(len(parts) == 1 or _is_helper(parts[0]) for parts in self._work)

    @property
    def possible(self) -> list[str]:
        """The layouts that a class list may choose between."""
        if self.is_flat:
            return ["files", "one"]
        return ["folders", self._inner_layout, "one"]

    @property
    def plausible(self) -> list[str]:
        """The layouts that fit, going by the names alone."""
        if as_one := self._as_one_student():
            return as_one
        if all(len(parts) == 1 for parts in self._work):
            return ["files"]
        return [self._inner_layout, "folders"] if self._may_hold_classes() else ["folders"]

    @property
    def _inner_layout(self) -> str:
        return "groups" if any(parts[2:] for parts in self._work) else "files"

    def _as_one_student(self) -> list[str]:
        """Empty if this cannot be one student's folder."""
        loose = [parts[0] for parts in self._work if len(parts) == 1]
        nested = [parts for parts in self._work if parts[1:] and not _is_helper(parts[0])]
        stems = {meant_name(name).stem for name in loose}
        own = {
            stem for stem in stems if not _is_ours(f"{stem}.py") and not _is_helper(f"{stem}.py")
        }
        has_ours = self._has_handout or any(map(_is_ours, loose))
        is_wrapped, many = bool(self._wrapping), "folders" if nested else "files"
        if nested:  # a student's own package holds no notebook, and nothing of ours
            is_package = all(p[-1].endswith(".py") and not _is_ours(p[-1]) for p in nested)
            if not (loose and has_ours and is_package):
                return []
            return ["one"] if self._has_handout and len(own) < 2 else [many, "one"]
        if _has_copies(stems):
            all_alike = len({original_stem(f"{stem}.py") for stem in own}) < 2
            return [many, "one"] if all_alike and (is_wrapped or self._has_handout) else []
        has_helpers = len(loose) < len(self._work)
        if len(own) < 2 and (
            is_wrapped or self._has_handout or has_helpers or (has_ours and not own)
        ):
            return ["one"]
        notebooks = [name for name in loose if not name.endswith(".py") and not _is_ours(name)]
        return [many, "one"] if (has_ours or has_helpers) and len(notebooks) < 2 else []

    def _may_hold_classes(self) -> bool:
        """As in 9A/ada, 9A/alan and 9B/joan: what the folders hold is named after nothing else."""
        inside: dict[str, set[str]] = defaultdict(set)
        nested = [parts for parts in self._work if parts[1:]]
        with_notebook = {p[0] for p in nested if not p[2:] and p[1].endswith(".ipynb")}
        for folder, name, *rest in nested:
            is_module = folder in with_notebook and (rest or [name])[-1].endswith(".py")
            if not is_module or _NAMES_OF_CLASSES.fullmatch(folder):
                inside[folder].add(f"{name}.py" if rest else f"{original_stem(name)}.py")
        seen = Counter(name for names in inside.values() for name in names)
        people = [
            [n for n in names if not _is_about_work(n, folder) and seen[n] <= len(inside) / 2]
            for folder, names in inside.items()
        ]
        if 2 * sum(map(len, people)) <= seen.total():
            return False
        are_classes = all(map(_NAMES_OF_CLASSES.fullmatch, inside))
        crowded = sum(len(names) > 1 for names in people)
        return are_classes or 2 * crowded >= len({parts[0] for parts in self._work})


def _has_copies(stems: set[str]) -> bool:
    """As in ps1 and ps1 (1), or ps1 and ps1-1; student-1 and student-2 are not copies."""
    originals = Counter(original_stem(f"{stem}.py") for stem in stems)
    return any(
        originals[original] > 1 and (original in stems or stem.endswith(")") or _is_ours(stem))
        for stem in stems
        for original in [original_stem(f"{stem}.py")]
    )


def _is_about_work(name: str, folder: str) -> bool:
    """Or it repeats the name of the folder's student."""
    words = set(words_of(meant_name(name).stem))
    if _NAMES_OF_CLASSES.fullmatch(folder):  # where ada_hw1 is a student
        return _is_ours(name) or _is_helper(name) or all(map(_NAMES_OF_WORK.fullmatch, words))
    return names_work(name) or bool(words & set(words_of(folder)))
