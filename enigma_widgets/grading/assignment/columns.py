"""Finds where a class list's students begin, and which columns hold their names."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import dropwhile

from ...files.errors import brief
from ...files.sheets import Row, Sheet
from ..intake.names import tidy, words_of
from ..intake.worksheets import has_names, participants
from . import headings

_TOP = 20  # the rows among which headings are looked for
_FEWEST_IN_ORDER = 6  # fewer names may be in order by chance
_WAYS_OF_WRITING: tuple[Callable[[str], object], ...] = (
    lambda name: "," in name,
    lambda name: " " in name or name.upper() == name.lower(),  # Chinese has no spaces, nor case
    lambda name: not name[:1].isalpha(),  # numbered, or with a bullet
    lambda name: not name.isupper(),
    lambda name: name.islower() or not re.search(r" [a-z]+$", name),  # not as a sentence
)
_RULE = re.compile(r"[-=_*~]{3,}")
_CANVAS_HEADING = re.compile(r"SIS .*|.* \(\d+\)")
_HEAD_THEM = "Put headings above the columns: name (or first name and last name), id and email"


class Doubt(Exception):
    """This row near the top may be a student, or a title or headings."""

    def __init__(self, row: Row) -> None:
        self.row = row


@dataclass
class Columns:
    header: Row | None
    body: list[Row]
    at: dict[str, int]
    joined: Sequence[int] = field(default_factory=list)  # together, as typed, these are the name

    def cell(self, row: Row, part: str) -> str:
        return tidy(row[self.at[part]]) if part in self.at else ""

    def name_cells(self, row: Row) -> list[str]:
        named = [self.at[part] for part in ("first", "name", "last") if part in self.at]
        return [row[at] for at in self.joined or named if row[at]]

    def name(self, row: Row) -> str:
        return tidy((", " if self.joined else " ").join(self.name_cells(row)))

    @cached_property
    def ids_are_numbers(self) -> bool:
        return any(kind_of(self.cell(row, "id")) == "id" for row in self.body)

    @property
    def described(self) -> dict[str, str]:
        if self.header:
            return {part: brief(tidy(self.header[at])) for part, at in self.at.items()}
        places = {"name": self.joined} | {part: [at] for part, at in self.at.items()}
        return {
            part: " and ".join(f"column {at + 1}" for at in each) for part, each in places.items()
        }


def find_columns(sheet: Sheet, top_is_student: bool | None) -> Columns:
    def is_student(row: Row) -> bool:
        if top_is_student is None:
            raise Doubt(row)
        return top_is_student

    rows = sheet.rows
    start = max(range(len(rows[:_TOP])), key=lambda at: len(_parts(rows[at])))
    above, header, body = rows[:start], rows[start], rows[start + 1 :]
    if worksheet := _worksheet(sheet):
        return worksheet
    if _is_header(header, above, body, is_student):
        return _headed(sheet, header, body)
    return _bare(sheet, _below_titles(rows, is_student))


def _most(rows: Sequence[Row], test: Callable[[Row], object]) -> bool:
    return 2 * sum(bool(test(row)) for row in rows) > len(rows)


def kind_of(cell: str) -> str:
    """Whether a cell looks like an email address, an id or text."""
    if re.fullmatch(r"\S+@\S+", cell):
        return "email"
    return "id" if re.fullmatch(r"\S+", cell) and re.search(r"\d", cell) else "text" * bool(cell)


def _shape(row: Row) -> tuple[str, ...]:
    return tuple(filter(None, map(kind_of, row.cells)))


def _usual_shape(rows: Sequence[Row]) -> tuple[str, ...]:
    return Counter(map(_shape, rows)).most_common(1)[0][0] if rows else ()


def _parts(row: Row) -> dict[str, int]:
    found = sorted((p[1], p[0], at) for at, c in enumerate(row.cells[:500]) if (p := _part(c)))
    parts = {part: at for _, part, at in reversed(found)}
    return dict(sorted(parts.items(), key=lambda pair: pair[1]))


def _part(cell: str) -> tuple[str, int] | None:
    return headings.part_of(cell) if cell else None


def _worksheet(sheet: Sheet) -> Columns | None:
    """Moodle's, whose headings are translated."""
    rows = sheet.rows
    body = participants(rows)
    header = rows[-len(body) - 1] if 0 < len(body) < len(rows) else None
    if header is None or len(_shape(header)) < 2 or "email" in _shape(header):
        return None
    if any(_parts(row).keys() & {"name", "first"} for row in rows[: -len(body)][:_TOP]):
        return None  # an ordinary list, whose last names happen to end in numbers
    if has_names(header, body):
        emails = _columns_of("email", body)
        return Columns(
            header, body, {"id": 0, "name": 1} | dict(zip(["email"], emails, strict=False))
        )
    if len(header.cells) < 4:
        return None
    raise sheet.error(
        header,
        "this is a Moodle worksheet for anonymous marking, and has no names. "
        "Give the course's list of participants instead",
    )


def _is_header(
    header: Row, above: list[Row], body: list[Row], is_student: Callable[[Row], bool]
) -> bool:
    parts, cells = _parts(header), [cell for cell in header.cells if cell]
    if not parts or set(_shape(header)) & {"email"}:
        return False
    known = [cell for cell in cells if _part(cell) or headings.is_other_heading(cell)]
    usual = _usual_shape(body)
    is_apart = not above or above[-1].line + 1 < header.line  # an empty line is above it
    students = [] if is_apart else [r for r in above if _shape(r) == usual and not _title(r, body)]
    one_word_each = _most(body, lambda row: len(row[parts.get("name", 0)].split()) == 1)
    if (
        any(_part(cell) and not headings.could_be_a_name(cell) for cell in cells)
        or (parts.keys() & {"name", "first"} and known[1:])
        or ("name" in parts and not cells[1:] and not one_word_each)
    ):
        most_titles = 1 if not cells[1:] else 2 if known == cells else 0
        return not (len(students) > most_titles and is_student(students[0]))
    # Only a word such as Last, Student or Sid, which may be somebody's name.
    if "name" not in parts:
        is_alone = not above and not cells[1:] and "first" in parts
        is_unlike = _shape(header) != usual and (bool(cells[1:]) or "text" not in usual)
        return is_alone or (is_unlike and "id" not in _shape(header))
    if students:
        return not is_student(students[0])
    return not (cells[1:] and _shape(header) == usual and one_word_each and is_student(header))


def _headed(sheet: Sheet, header: Row, body: list[Row]) -> Columns:
    at, body = _parts(header), _without_titles(body)
    if "name" in at:
        _settle_name(at, body)
    elif not at.keys() & {"first", "last"}:
        at |= _unheaded_name(sheet, header, body)
    elif "first" not in at and (unknown := _unknown_columns(header, body)):
        cause = f"only surnames have a heading. If {brief(header[unknown[0]])} holds the rest"
        raise sheet.error(header, f"{cause}, call it first name. If not, call the surnames name")
    if len(header.cells) == 1 and "name" in at:  # a comma can only be a part of the name
        return Columns(header, body, at, _bare(sheet, body).joined if body else ())
    if at.get("id") in (1, 2) and any(map(_CANVAS_HEADING.fullmatch, header.cells)):
        # Canvas's own rows, in any language, come first and have no id.
        body = list(dropwhile(lambda row: not row[at["id"]], body)) or body
    return Columns(header, body, at)


def _settle_name(at: dict[str, int], body: list[Row]) -> None:
    """Beside "Surname" or "Vorname", "Name" holds either the whole name or its other half."""
    halves = [part for part in ("first", "last") if part in at]

    def is_whole(row: Row) -> bool:
        name = set(words_of(row[at["name"]]))
        if halves == ["first"] and len(row[at["name"]].split()) > 1:
            return True
        return any(set(words_of(row[at[h]])) < name or kind_of(row[at[h]]) == "id" for h in halves)

    if _most(body, is_whole) or not halves:
        for half in halves:
            del at[half]
    elif halves[1:]:
        del at["name"]


def _unheaded_name(sheet: Sheet, header: Row, body: list[Row]) -> dict[str, int]:
    """With only ids or addresses, those serve as names, unless a column might hold real ones."""
    unknown = _unknown_columns(header, body)
    if commas := _with_commas(unknown, body):
        return {"name": commas[0]}
    if unknown:
        cause = f"no heading says where the names are. If {brief(header[unknown[0]])} holds them"
        raise sheet.error(header, f"{cause}, call it name")
    return {}


def _unknown_columns(header: Row, body: list[Row]) -> list[int]:
    return [
        at
        for at in _columns_of("text", body)
        if not _part(header[at]) and not headings.is_other_heading(header[at])
    ]


def _columns_of(kind: str, rows: Sequence[Row]) -> list[int]:
    """Those in which most of the cells that hold something are of this kind."""
    kinds: dict[int, Counter[str]] = {}
    for row in rows:
        for at, cell in enumerate(row.cells):
            kinds.setdefault(at, Counter()).update([kind_of(cell)] if cell else [])
    return [at for at, seen in kinds.items() if seen and seen.most_common(1)[0][0] == kind]


def _with_commas(columns: Sequence[int], rows: Sequence[Row]) -> list[int]:
    """The one column of "Surname, Forename", if there is just one."""
    found = [at for at in columns if 2 * sum("," in row[at] for row in rows) > len(rows)]
    return found if len(found) == 1 else []


def _title(row: Row, others: Sequence[Row]) -> bool | None:
    """True for a title, False for a student, and None where it could be either."""
    text = " ".join(filter(None, row.cells))
    words = headings.title_words(text)
    if not words or text.startswith("#") or re.search(r":(\s|$)", text) or all(words):
        return True
    if any(words) and _most(others, lambda other: any(headings.title_words(" ".join(other.cells)))):
        return False  # the class is named after it, as in "Group 1"
    has_digits = bool(re.search(r"\d", text))
    shape, usual = _shape(row), _usual_shape(others)
    is_narrow = len(shape) < len(usual) and set(usual) != {"text"}
    odd_digits = has_digits and not _most(others, lambda o: re.search(r"\d", "".join(o.cells)))
    if sum(words) > 1 or (any(words) and (odd_digits or is_narrow)):
        return True
    if odd_digits and re.fullmatch(r"\d\d?[ -]?[A-Za-z]\w?", text):  # such as 9A
        return True
    return None if others and (any(words) or odd_digits or is_narrow) else False


def _below_titles(rows: list[Row], is_student: Callable[[Row], bool]) -> list[Row]:
    """The rows of a list with no headings that we know."""
    for start, row in enumerate(rows[: min(_TOP, len(rows) - 1)]):
        others = rows[start + 1 :][:200]
        title = _title(row, others)
        signs = (_stands_apart, _lacks_numbers, _is_written_unlike, _is_out_of_order)
        if _is_underlined(others):
            title = True
        elif title is False and any(sign(row, others) for sign in signs):
            title = None
        if title is False or (title is None and is_student(row)):
            rows = rows[start:]
            break
    else:
        rows = rows[min(_TOP, len(rows) - 1) :]
    return [rows[0], *_without_titles(rows[1:], like=rows)]


def _without_titles(rows: list[Row], like: Sequence[Row] = ()) -> list[Row]:
    """Among the students only a sure title is left out, such as a second class's, or a footer."""
    sample = (like or rows)[:20]
    return [row for row in rows if _shape(row)[1:] or not _title(row, sample)]


def _stands_apart(row: Row, others: Sequence[Row]) -> bool:
    """An empty line follows it, and the rest are in one block."""
    block = others[-1].line - others[0].line + 1
    return others[0].line > row.line + 1 and 1 < len(others) == block


def _is_underlined(below: Sequence[Row]) -> bool:
    rule, *rest = (" ".join(row.cells).strip() for row in below)
    return bool(_RULE.fullmatch(rule) and rest) and not any(map(_RULE.fullmatch, rest))


def _is_written_unlike(row: Row, others: Sequence[Row]) -> bool:
    """The rest agree in a way of writing a name, which it does not share."""
    top, *names = (", ".join(filter(None, each.cells)) for each in (row, *others))
    return len(names) > 1 and any(not has(top) and all(map(has, names)) for has in _WAYS_OF_WRITING)


def _is_out_of_order(row: Row, others: Sequence[Row]) -> bool:
    """The rest are in the order of the alphabet, by their first word or their last."""
    names = [words_of(" ".join(each.cells)) or [""] for each in (row, *others)]
    is_out = [
        top > rest[0]
        for top, *rest in ([name[at] for name in names] for at in (0, -1))
        if rest == sorted(rest) and len(set(rest)) >= _FEWEST_IN_ORDER
    ]
    return bool(is_out) and all(is_out)


def _lacks_numbers(row: Row, others: Sequence[Row]) -> bool:
    """It has a word where the rest have an id or an address, as unknown headings would."""
    typed = [*_columns_of("id", others), *_columns_of("email", others)]
    return any(kind_of(row[at]) == "text" for at in typed)


def _bare(sheet: Sheet, rows: list[Row]) -> Columns:
    """Without headings, a column is known by what it holds."""
    if all(len(_shape(row)) == 1 for row in rows):
        used = sorted({at for row in rows for at, cell in enumerate(row.cells) if cell})
        return Columns(None, rows, {}, used)
    texts, emails = _columns_of("text", rows), _columns_of("email", rows)
    ids = [at for at in _columns_of("id", rows) if _all_differ(rows, at)]
    names = _with_commas(texts, rows) or texts
    at = {part: found[0] for part, found in (("id", ids), ("email", emails)) if len(found) == 1}
    if not 0 < len(names) <= 2 or (names[1:] and _is_a_label(rows, *names)):
        widest = max(rows, key=lambda row: len(_shape(row)))
        raise sheet.error(widest, f"it is not clear which columns hold the names. {_HEAD_THEM}")
    for row in rows:
        misplaced = [c for c in (*ids, *emails) if c > names[0] and kind_of(row[c]) == "text"]
        if (misplaced and row is not rows[0]) or any(kind_of(row[c]) == "email" for c in names):
            raise sheet.error(row, f"its cells are not in the others' order. {_HEAD_THEM}")
    return Columns(None, rows, at, names)


def _all_differ(rows: Sequence[Row], at: int) -> bool:
    cells = [row[at] for row in rows if row[at]]
    return len(set(cells)) == len(cells)


def _is_a_label(rows: Sequence[Row], first: int, second: int) -> bool:
    """Whole names beside a house or a class, rather than two halves of each name."""
    for name, label in ((first, second), (second, first)):
        labels = [row[label] for row in rows]
        is_code = all(len(each) == 1 for each in labels)
        is_repeated = all(labels) and len(set(labels)) < len(labels)
        is_typed = all(row.raw[second].startswith(" ") for row in rows if row[second])
        if (
            (is_code or is_repeated)
            and not is_typed
            and all(len(row[name].split()) > 1 for row in rows)
        ):
            return True
    return False
