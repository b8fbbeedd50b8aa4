"""Brings the students who have tokens up to date with a class list that was corrected."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from difflib import SequenceMatcher

from .roster import Student

_ALIKE = 0.75  # of two names' letters: a slip of the finger, or a middle name added

Key = Callable[[Student], Hashable]
Test = Callable[[Student, Student], bool]


def _names_are_alike(old: Student, new: Student) -> bool:
    """Ids alone will not do: two classes may each be numbered from 1."""
    names = old.name.casefold(), new.name.casefold()
    words = [set(name.replace(",", " ").split()) for name in names]
    nested = words[0] <= words[1] or words[1] <= words[0]
    return nested or SequenceMatcher(None, *names).ratio() >= _ALIKE


def _nothing_differs(old: Student, new: Student) -> bool:
    return not (old.id and new.id) and not (old.email and new.email)


# Surest first. A key is empty where a student lacks that detail.
_SAME_PERSON: tuple[tuple[Key, Test], ...] = (
    (lambda s: (s.name, s.id, s.email), lambda old, new: True),
    (lambda s: s.id and (s.name, s.id), lambda old, new: True),
    (lambda s: s.email.casefold(), lambda old, new: True),
    (lambda s: s.id, _names_are_alike),
    (lambda s: s.name.casefold(), _nothing_differs),
)


def corrected(
    known: Sequence[Student], listed: Sequence[Student]
) -> tuple[list[Student], list[Student]]:
    """The known students, with their tokens and the list's details; and those who are new."""
    unmatched, new = dict.fromkeys(known), dict.fromkeys(listed)
    updated: dict[Student, Student] = {}
    for key, test in _SAME_PERSON:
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
        if old.name != new.name
    ]
    names = {student.name for student in listed}
    if len(after) > len(before) and (absent := [s.name for s in after if s.name not in names]):
        remarks.append(
            f"New students were added, and this list leaves out {len(absent)} of those in "
            f"tokens.csv, such as {absent[0]}. If a name was only corrected, correct it there too, "
            "and delete its new row."
        )
    return remarks
