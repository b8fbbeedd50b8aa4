"""An exercise's hints, one more each time."""

import builtins
import re
from collections import Counter
from collections.abc import Iterator
from keyword import kwlist

from ..files.errors import InputError, brief
from ..widgets.marked_code import MarkedCode
from ..widgets.notice import Block, Code, Notice, Words
from .exercise import Exercise
from .explaining.quoting import quoted_in, shapes_in
from .last_check import FAILED, FailedCheck
from .outline import outline_of
from .running.calling import EXCLUSIVE
from .running.scratch import among_files
from .trial import Trial

_AGAIN = "Ask again for the next hint."
_BY_HAND = (
    'Do the failing test on paper, as the task says. Then step through it with `trace("{}")`, and '
    "stop at the first value that differs from yours."
)
_FIX = "This version of your code passes the tests. The arrow is where the fix begins."
_OUTLINE = "If you want another way in, here is one plan that works. What goes in each `___`?"
# A word in quoted code that is no method, no call and no text.
_VARIABLE = r"""(?:self\.|(?<![\w."'\\]))([a-z]\w*)(?![\w("'])"""

_shown: Counter[tuple[str, str]] = Counter()  # by the exercise, and the hint on the student's code


def next_hint(
    exercise: Exercise, step: int | None, afterwards: str = "", *, gives_fix: bool = False
) -> Notice:
    """Returns one more hint than last time, or else the exercise's own hints up to ``step``.

    After a failed check, the first is about the student's own code, and the last may be its fix.
    """
    total = len(exercise.hints)
    if step is not None and total and (type(step) is not int or not 1 <= step <= total):
        raise InputError(
            f"{exercise.name} has hints 1 to {total}, so there is no hint {brief(step)}."
        )
    failed = FAILED.get(exercise.name) if step is None else None
    hints = list(_hints_after(failed, gives_fix)) if failed else []
    hints = hints or [(hint, None) for hint in exercise.hints]
    if not hints:
        return Notice("help", f"{exercise.name} has no hints", (Words("Read the task again."),))
    if step is None:
        key = exercise.name, failed.finding.hint if failed and failed.finding else ""
        step = _shown[key] = min(_shown[key] + 1, len(hints))
    blocks: list[Block] = []
    for number, (words, code) in enumerate(hints[:step], start=1):
        blocks += [Words(words, f"{number}."), *([code] if code else [])]
    closing = f"That was the last hint. {afterwards}".strip() if step == len(hints) else _AGAIN
    title = f"{exercise.name}: hint {step} of {len(hints)}"
    return Notice("help", title, (*blocks, Words(closing)))


def _hints_after(failed: FailedCheck, gives_fix: bool) -> Iterator[tuple[str, Block | None]]:
    finding, exercise = failed.finding, failed.trial.exercise
    idea = finding.idea if finding and not exercise.hints else ""  # those would say more
    if own := f"{finding.hint if finding else ''} {idea}".strip():
        yield own, None
    for hint in exercise.hints:
        if not _is_done(hint, exercise, failed.source):
            yield f"{hint} {_names_note(hint, exercise, failed.source)}".strip(), None
    if not (finding and finding.hint) and exercise.is_function and not exercise.hints:
        yield _BY_HAND.format(exercise.name), None
    if finding and finding.fixed and gives_fix:
        yield _FIX, MarkedCode(finding.fixed, 1, finding.fixed_line, is_whole=True)
    elif gives_fix and _needs_a_plan(failed) and (outline := outline_of(exercise.solution)):
        yield _OUTLINE, Code(outline)


def _names_note(hint: str, exercise: Exercise, source: str) -> str:
    """Warns that a hint's variables are ours, where the student has not met one of them."""
    known = {*re.findall(_VARIABLE, f"{source} {exercise.setup}"), *kwlist, *vars(builtins)}
    pieces = (p for p in quoted_in(hint) if not p.isidentifier() or f"{p} =" in exercise.solution)
    quoted = re.findall(_VARIABLE, " ".join(pieces))
    return "Your own names may differ." if source and {*quoted} - known else ""


def _needs_a_plan(failed: FailedCheck) -> bool:
    """A teacher who writes hints has chosen how much of the plan to give."""
    return bool(failed.finding) and not failed.trial.exercise.hints and _can_be_passed(failed.trial)


def _can_be_passed(trial: Trial) -> bool:
    """An exercise that was made in a notebook has not had its solution tried."""
    with EXCLUSIVE, among_files(trial.files):
        return trial.passes(trial.run(trial.exercise.answer_in(trial.exercise.solution)))


def _is_done(hint: str, exercise: Exercise, source: str) -> bool:
    """Whether the student's code already has all that the hint quotes, beyond the starter's."""
    pieces = [piece.replace(" ", "") for piece in quoted_in(hint) if not piece.isidentifier()]
    if pieces and all(piece in source.replace(" ", "") for piece in pieces):
        return True
    quoted = {shape for piece in quoted_in(hint) for shape in shapes_in(piece)}
    quoted -= shapes_in(exercise.starter)
    # The last hint often spells a line out, and the same signs do not make the same line.
    return hint != exercise.hints[-1] and bool(quoted) and quoted <= shapes_in(source)
