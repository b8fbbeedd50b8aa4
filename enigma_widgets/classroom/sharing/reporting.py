"""What a student's teacher is told: progress, help used, and the latest attempt that failed."""

import time
from collections.abc import Sequence
from contextlib import suppress

from ...checking.comparing import show
from ...checking.last_check import FAILED
from ...checking.result import Result
from ...checking.running.plain import plain
from ...checking.running.source import Excerpt, excerpt_of
from ...drawing.notice import Code, Facts, Words
from ...files.exchange.courier import courier_for
from ...files.exchange.mailbox import Mailbox
from ...files.exchange.messages import Body, as_time
from .. import activity_file, progress_file

BREAK_SECONDS = 20 * 60  # after so long with no check, a student has stopped and is not stuck
_LONGEST_CODE = 6000
_LONGEST_WORDS = 600


def report(mailbox: Mailbox, results: Sequence[Result] = ()) -> None:
    """Does nothing unless the student has joined a class. ``results`` are those of one check."""
    if not mailbox.is_joined:
        return
    old = mailbox.posted("report")
    activities = activity_file.load(mailbox.course)
    new = old | {
        "statuses": progress_file.load(mailbox.course).statuses,
        "hints": [name for name, each in activities.items() if each.hints],
        "solutions": [name for name, each in activities.items() if each.solution],
    }
    if begun := [result for result in results if result.status != "not started"]:
        new |= _after_check(old, begun)
    with suppress(OSError):  # the progress file reports a folder's troubles
        if new != old:
            mailbox.post("report", new)
    courier_for(mailbox).hurry()


def _after_check(old: Body, results: Sequence[Result]) -> Body:
    now = time.time()
    is_same_sitting = 0 <= now - as_time(old.get("checked")) < BREAK_SECONDS
    # By exercise: when it first failed, and how often since.
    runs: dict[str, list[float]] = dict(old.get("failing", {})) if is_same_sitting else {}
    for result in results:
        since, tries = runs.pop(result.name, [now, 0])
        if not result:
            runs[result.name] = [since, tries + 1]
    shown = next((result for result in results if not result), results[-1])
    attempt = None if shown else _attempt(shown)
    return {"exercise": shown.name, "checked": now, "failing": runs, "attempt": attempt}


def _attempt(result: Result) -> Body:
    code, line = _code_and_line(result)
    return {
        "slip": result.slip or result.mistake or "",
        "code": code.text[:_LONGEST_CODE],
        "first_line": code.first_line,
        "line": line,
        "verdict": _verdict(result),
    }


def _verdict(result: Result) -> list[list[str]]:
    """The start of what the student was told."""
    blocks = [
        ["words" if isinstance(block, Words) else "values", str(block)[:_LONGEST_WORDS]]
        for block in result.notice.blocks
        if isinstance(block, Words | Facts | Code) and "Stuck? Run" not in str(block)
    ][:3]
    leads_on = blocks and blocks[-1][1].endswith(":")  # to a block that is cut off
    return blocks[:-1] if leads_on else blocks


def _code_and_line(result: Result) -> tuple[Excerpt, int | None]:
    if (failed := FAILED.get(result.name)) is None:
        return Excerpt("", 1, ""), None
    if failed.finding:
        return failed.finding.code, failed.finding.line
    if not callable(failed.answer):
        return Excerpt("", 1, f"{result.name} = {show(plain(failed.answer))}"), None
    problem = failed.wrong.outcome.problem
    is_inside = problem and problem.place and problem.place.function == result.name
    return excerpt_of(failed.answer) or Excerpt("", 1, ""), result.line if is_inside else None
