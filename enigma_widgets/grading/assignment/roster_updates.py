"""Brings the students who have tokens up to date with a class list that was corrected."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

from ..intake.names import tidy
from .class_list import ClassList
from .roster import Student

_ALIKE = 0.75  # of two names' letters: a slip of the finger, or a middle name added

Key = Callable[[Student], Hashable]
Test = Callable[[Student, Student], bool]


def _words(student: Student) -> frozenset[str]:
    return frozenset(student.name.casefold().replace(",", " ").split())


def _names_are_alike(old: Student, new: Student) -> bool:
    """An id or an email alone will not do: registers are renumbered, and siblings share one."""
    nested = _words(old) <= _words(new) or _words(new) <= _words(old)
    return nested or SequenceMatcher(None, old.name.lower(), new.name.lower()).ratio() >= _ALIKE


def _nothing_differs(old: Student, new: Student) -> bool:
    return not (old.id and new.id) and not (old.email and new.email)


def _always(old: Student, new: Student) -> bool:
    return True


# Surest first. A key is empty where a student lacks that detail.
_IN_ANY_LIST: tuple[tuple[Key, Test], ...] = (
    (lambda s: (s.name, s.id, s.email), _always),
    (lambda s: s.id and (_words(s), s.id), _always),
    (lambda s: s.email and (_words(s), s.email.casefold()), _always),
    (_words, _nothing_differs),
)
_IN_THE_SAME_CLASS: tuple[tuple[Key, Test], ...] = (
    (_words, _always),
    (lambda s: s.email.casefold(), _names_are_alike),
    (lambda s: s.id, _names_are_alike),
)


def _is_same_class(known: Sequence[Student], listed: Sequence[Student]) -> bool:
    """Another class may have namesakes, and may be numbered from 1 as well."""
    names = set(map(_words, listed))
    return 2 * sum(_words(student) in names for student in known) >= len(known)


def respelt(known: Sequence[Student], class_list: ClassList) -> list[Student]:
    """Mends the names that were garbled when this list was read without its encoding."""
    garbled = {
        tidy(s.name.encode(class_list.encoding, "replace").decode("cp1252", "replace")): s.name
        for s in class_list.students
    }
    return [student._replace(name=garbled.get(student.name, student.name)) for student in known]


def corrected(
    known: Sequence[Student], listed: Sequence[Student]
) -> tuple[list[Student], list[Student]]:
    """The known students, with their tokens and the list's details; and those who are new."""
    unmatched, new = dict.fromkeys(known), dict.fromkeys(listed)
    updated: dict[Student, Student] = {}
    for key, test in _IN_ANY_LIST + _IN_THE_SAME_CLASS * _is_same_class(known, listed):
        olds, news = _unique(list(unmatched), key), _unique(list(new), key)
        for shared in olds.keys() & news.keys():
            old, now = olds[shared], news[shared]
            if test(old, now):
                updated[old] = old._replace(
                    name=now.name, id=now.id or old.id, email=now.email or old.email
                )
                del unmatched[old], new[now]
    return [updated.get(student, student) for student in known], list(new)


def _unique(students: Sequence[Student], key: Key) -> dict[Hashable, Student]:
    groups = defaultdict(list)
    for student in students:
        groups[key(student)].append(student)
    return {shared: group[0] for shared, group in groups.items() if shared and len(group) == 1}


def remarks_on(
    before: Sequence[Student], after: Sequence[Student], listed: Sequence[Student]
) -> list[str]:
    """What the teacher should check, since a second token would cost a student their marks."""
    remarks = [
        f"{old.name} is now {new.name}, with the same handout."
        for old, new in zip(before, after, strict=False)
        if _words(old) != _words(new)
    ]
    earlier = set(map(_words, before))
    remarks += [
        f"There is a second {new.name}, in {new.handout}. If that is the same student, delete "
        "the new row in tokens.csv, and correct the old one."
        for new in after[len(before) :]
        if _words(new) in earlier
    ]
    names = {student.name for student in listed}
    if len(after) > len(before) and (absent := [s.name for s in after if s.name not in names]):
        remarks.append(
            f"New students were added, and this list leaves out {len(absent)} of those in "
            f"tokens.csv, such as {absent[0]}. If a name was only corrected, correct it there too, "
            "and delete its new row."
        )
    return remarks
