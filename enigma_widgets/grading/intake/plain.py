"""The layouts that a teacher makes by hand, and which of them a folder could be."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property

from ...exercises import LESSONS
from .backups import student_in
from .entries import Entry, meant_name, original_stem
from .kit_files import is_kit_file
from .names import words_of
from .submissions import WORK, HandedIn, Owner, Rule, is_work

_MOST_MODULES = 4  # more loose files than this are a class
_OUR_FILES = {"assignment", "machine", *(original_stem(lesson.notebook) for lesson in LESSONS)}
_HELPERS = re.compile(r"lib|src|utils?|helpers?|tools|cards|data|tests?|main|__init__", re.I)
_NAMES_OF_WORK = re.compile(
    r"(assignment|machine|homework|hw|ps|pset|lab|exercise|ex|task|lesson|week|part|q|project|work"
    r"|notebook|untitled|solution|answer|submission|final|draft|scratch|old|new|copy|backup|code"
    r"|mine|version|v|attempt|aufgabe|report|note|extra|other|one|two|first|second)s?\d*"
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
    return not _may_be_student(name) or any(map(_NAMES_OF_WORK.fullmatch, _words(name)))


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
            is_kit_file(entry.path) and len(entry.parts) == depth + 1 for entry in entries
        )

    def rule(self, layout: str) -> Rule:
        depth = len(self._wrapping)
        if layout == "one" and not depth:
            return lambda entry: (Owner(student_in(self._root)), HandedIn(entry, entry.path))
        if layout == "groups" and (crowded := self._crowded_folders):
            return lambda entry: self._owner(entry, depth + (entry.parts[depth:][:1] in crowded))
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
        if rest and not (name == "cards" and is_kit_file(entry.path)):
            return Owner(student_in(name), group=group), HandedIn(entry, "/".join(rest))
        if entry.suffix in WORK:
            return Owner(student_in(meant_name(name).stem), group=group), HandedIn(entry, name)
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
        is_nested = self._may_hold_classes() or self._crowded_folders
        return [self._inner_layout, "folders"] if is_nested else ["folders"]

    @property
    def _inner_layout(self) -> str:
        is_deep = any(parts[2:] for parts in self._work)
        return "groups" if is_deep or self._crowded_folders else "files"

    @cached_property
    def _crowded_folders(self) -> set[tuple[str, ...]]:
        """Those that seem to hold several students, among folders that each hold one."""
        if self._may_hold_classes():
            return set()
        inside: dict[tuple[str, ...], list[tuple[str, ...]]] = defaultdict(list)
        for parts in self._work:
            inside[parts[:1]] += [parts[1:]] if parts[1:] else []
        crowded = {top for top, paths in inside.items() if _holds_students(top[0], paths)}
        return crowded if len(crowded) < len(inside) else set()

    def _as_one_student(self) -> list[str]:
        """Just "one" where this is surely one student's folder; nothing where it cannot be."""
        loose = [parts[0] for parts in self._work if len(parts) == 1]
        stems = {meant_name(name).stem for name in loose}
        own = [n for n in (f"{stem}.py" for stem in stems) if not (_is_ours(n) or _is_helper(n))]
        has_ours, has_lib = any(map(_is_ours, loose)), len(loose) < len(self._work)
        is_a_folder = bool(self._wrapping) or self._has_handout
        if not self.is_flat:
            if not (has_ours and self._has_one_package and len(own) < 2):
                return []
            return ["one"] if self._has_handout else ["folders", "one"]
        if _has_copies(stems):
            return ["files", "one"] if is_a_folder and len({*map(original_stem, own)}) < 2 else []
        if has_ours and self._has_handout:
            return ["one"] if sum(not names_work(name) for name in own) < 2 else ["files", "one"]
        if len(own) < 2 and (is_a_folder or has_lib or (has_ours and not own)):
            return ["one"]
        notebooks = [name for name in loose if not name.endswith(".py") and not _is_ours(name)]
        is_small = len(notebooks) < 2 and len(own) <= _MOST_MODULES
        return ["files", "one"] if (has_ours or has_lib) and is_small else []

    @property
    def _has_one_package(self) -> bool:
        """One more folder, with no notebook and nothing of ours, as a student might import."""
        nested = [parts for parts in self._work if parts[1:] and not _is_helper(parts[0])]
        is_code = all(parts[-1].endswith(".py") and not _is_ours(parts[-1]) for parts in nested)
        return is_code and len({parts[0] for parts in nested}) == 1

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
        if all(map(_NAMES_OF_CLASSES.fullmatch, inside)):
            return 2 * sum(n for name, n in seen.items() if _may_be_student(name)) > seen.total()
        title = set.intersection(*(set(_words(name)) for name in seen)) if seen else set()
        students = [
            sum(_is_stranger(n, folder, title) and seen[n] <= len(inside) / 2 for n in names)
            for folder, names in inside.items()
        ]
        crowded, everything = sum(count > 1 for count in students), {p[0] for p in self._work}
        return 2 * sum(students) > seen.total() and 2 * crowded >= len(everything)


def _holds_students(folder: str, paths: Sequence[tuple[str, ...]]) -> bool:
    """As late/ada.ipynb and late/alan/machine.py: two names that are not of work, and no
    answers of the folder's own beside them.
    """
    if any(not path[1:] and (_is_ours(path[0]) or not _may_be_student(path[0])) for path in paths):
        return False
    # Beside a notebook, other Python files are its modules.
    answers = [p for p in paths if not p[-1].endswith(".py") or _is_ours(p[-1])] or paths
    names = {f"{path[0]}.py" if path[1:] else path[0] for path in answers}
    words = [_own_words(name) for name in names if _may_be_student(name)]
    if any(each & set(words_of(folder)) for each in words):
        return False
    shared = set.intersection(*words) if words else set()
    return len({frozenset(each - shared) for each in words if each - shared}) > 1


def _own_words(name: str) -> set[str]:
    words = _words(f"{original_stem(name)}.py")
    return {word for word in words if not (word.isdigit() or _NAMES_OF_WORK.fullmatch(word))}


def _has_copies(stems: set[str]) -> bool:
    """As in ps1 and ps1 (1), or ps1 and ps1-1; student-1 and student-2 are not copies."""
    originals = Counter(original_stem(f"{stem}.py") for stem in stems)
    return any(
        originals[original] > 1 and (original in stems or stem.endswith(")") or _is_ours(stem))
        for stem in stems
        for original in [original_stem(f"{stem}.py")]
    )


def _words(name: str) -> list[str]:
    return words_of(student_in(meant_name(name).stem))


def _may_be_student(name: str) -> bool:
    """As ada_hw1 may, and hw_1 may not."""
    words = [word for word in _words(name) if not word.isdigit()]
    is_all_work = bool(words) and all(map(_NAMES_OF_WORK.fullmatch, words))
    return not (_is_ours(name) or _is_helper(name) or is_all_work)


def _is_stranger(name: str, folder: str, title: set[str]) -> bool:
    """Apart from the title that all the files bear, it names neither work nor its folder."""
    rest = [word for word in _words(name) if word not in title and len(word) > 1]
    is_known = (_NAMES_OF_WORK.fullmatch(word) or word in words_of(folder) for word in rest)
    return bool(rest) and _may_be_student(name) and not any(is_known)
