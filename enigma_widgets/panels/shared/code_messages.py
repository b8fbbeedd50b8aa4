"""What both panels say of a student's function that went wrong."""

from ...checking.running.outcome import Outcome, Problem

Line = tuple[str, str]  # a caption, and its text


def place_lines(problem: Problem) -> list[Line]:
    return [("at", f"{problem.place}: {problem.source}")] if problem.source else []


def no_return_advice(outcome: Outcome) -> str:
    if outcome.value is not None:
        return ""
    return "Printing is not returning." if outcome.printed else "Is a return missing?"
