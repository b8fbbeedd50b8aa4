"""Words for what a student's function did wrong."""

from ...checking.outcome import Outcome, Problem
from ..shared.panel import View

Line = tuple[str, str]  # a caption, and its text

_PRINTED_LINES = 6
_PRINTED_CHARACTERS = 600


def fault(call: str, lines: list[Line], advice: str) -> View:
    return {"call": call, "lines": lines, "advice": advice}


def problem_lines(problem: Problem) -> list[Line]:
    place = [("at", f"{problem.place}: {problem.source}")] if problem.source else []
    return [("stopped", problem.message), *place]


def printed_lines(outcome: Outcome) -> list[Line]:
    tail = "\n".join(outcome.printed.splitlines()[-_PRINTED_LINES:])[-_PRINTED_CHARACTERS:]
    return [("printed", tail)] if tail else []


def no_return_advice(outcome: Outcome) -> str:
    if outcome.value is not None:
        return ""
    return "Printing is not returning." if outcome.printed else "Is a return missing?"
