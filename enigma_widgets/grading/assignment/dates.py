"""Reads the date of an extension, as a teacher types it or a spreadsheet saves it."""

import datetime
import re
from contextlib import suppress

from ...files.errors import InputError, brief

_EXAMPLE = "a date such as 2030-02-07 or 2030-02-07 17:00, or a number of days"
_DAYS = [
    *("%Y %m %d", "%d %m %Y", "%m %d %Y", "%d %m %y", "%m %d %y"),
    *("%d %b %Y", "%d %B %Y", "%d %b %y", "%b %d %Y", "%B %d %Y"),
]
_TIMES = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]


def new_deadline(text: str, due: datetime.datetime | None) -> datetime.datetime:
    """A date alone means the end of that day."""
    if days := re.fullmatch(r"\+?(\d{1,3})(?:[.,]0+)?(?: ?days?)?", text):
        if due is None:
            raise InputError(f"{brief(text)} counts days, but assignment.toml has no due date")
        return due + datetime.timedelta(int(days[1]))
    dates = _possible_dates(text)
    if not dates:
        raise InputError(f"{brief(text)} is not a date. Give {_EXAMPLE}")
    if dates[1:]:
        either = " or ".join(f"{date.day} {date:%B %Y}" for date in dates)
        raise InputError(f"{brief(text)} could be {either}. Write it so, or give a number of days")
    return dates[0]


def _possible_dates(text: str) -> list[datetime.datetime]:
    spaced = " ".join(re.sub(r"[-/.,]|(?<=\d)T(?=\d)", " ", text).split())
    found = set()
    for day in _DAYS:
        for time in _TIMES:
            with suppress(ValueError):
                date = datetime.datetime.strptime(spaced, day + time)
                found.add(date if time else datetime.datetime.combine(date, datetime.time.max))
    return sorted(found)
