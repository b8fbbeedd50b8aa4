"""The feedback on a call with scripted input: the screen, and where it first goes wrong."""

from ...files.wording import counted
from ...widgets.screen import Screen
from ..judging import WrongCase
from ..running.conversation import screen_lines
from ..running.outcome import TOO_LITTLE_INPUT, TOO_MUCH_INPUT
from ..saying import AtLine

_ENDINGS = {
    TOO_MUCH_INPUT: "asks for more here",
    TOO_LITTLE_INPUT: "ends here, with input left to ask for",
}


def screen_of(wrong: WrongCase) -> Screen:
    problem, lines = wrong.outcome.problem, screen_lines(wrong.outcome.conversation)
    if isinstance(wrong.sentence, AtLine):
        marked, note = wrong.sentence.line, "goes wrong here"
    else:
        marked = len(lines) - 1
        note = _ENDINGS.get(problem.kind, "stops here") if problem else "ends here"
    if lines[-1] == ("", None) and marked < len(lines) - 1:
        lines.pop()
    wanted = wrong.sentence.wanted if isinstance(wrong.sentence, AtLine) else ""
    return Screen(tuple(lines), marked, note, wanted)


def input_tally(wrong: WrongCase) -> str:
    """Says how much the player types, if the program read more or less than that."""
    kind = wrong.outcome.problem.kind if wrong.outcome.problem else ""
    if kind not in _ENDINGS:
        return ""
    inputs, used = wrong.case.inputs or (), len(wrong.outcome.conversation) // 2
    planned = f"This test types {counted(len(inputs), 'line')}"
    if kind == TOO_MUCH_INPUT:
        return f"{planned}. Asking for more than that is too much input."
    waiting = inputs[min(used, len(inputs) - 1)] if inputs else ""
    next_one = f"`{waiting}`" if waiting.strip() else "an empty line"
    return f"{planned}, and your program reads only {used}. The next would be {next_one}."
