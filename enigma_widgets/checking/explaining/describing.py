"""Fills in a check's feedback from what the check found."""

from collections.abc import Sequence
from dataclasses import replace

from ...files.wording import counted
from ..comparing import show
from ..exercise import Case, Exercise, Mistake
from ..feedback import Feedback
from ..judging import WrongCase, what_was_said
from ..running.calling import call
from ..running.outcome import Outcome, Problem
from ..running.plain import DOTS, Opaque, fresh_copy, same
from . import kinds
from .bugs.finding import Finding
from .conversation import input_tally, screen_of
from .crashes import NOT_CALLED, by_message
from .values import rounded

_PRINTED_LINES_SHOWN = 4

_REPLACE_THE_DOTS = "Replace the `...` with your answer, run that cell, then run this check again."
_NO_WORK_YET = "It does no work yet. Write your answer, run that cell, then run this check again."
_RED_ERROR = "Already have? Fix any red error under your cell."
_LEFT_OVER = (
    "Already have? Fix any red error under your cell, and delete any `return ...` that is left."
)
_ALSO_PRINTED = "It also printed {lines}, hidden here. You can take out your `print` calls now."
_NEVER_ENDS = "Your program did not end, so it was stopped."
_STOPPED = "Your program stopped with an error."
_RIGHT_BUT_CHANGED = "The result itself is right. What is wrong is that the argument was changed."
_LOOK_ALIKE = "The two look alike here, but they differ in a part that is too long to show."
_CHANGED = (
    "Your function changed a value that was passed to it, so whoever called it would find their "
    "data changed. Read the arguments, and build anything new in a variable of your own."
)
_GAVE_NONE = (
    "Your function gave back `None`. That happens when no `return` is reached, when `return` has "
    "nothing after it, or when its value is `None`, as the result of `append` or `print` is."
)
_GAVE_DOTS = "The result is still `...`. Put your own code in place of the three dots."
_ONLY_ONCE = (
    "This call was right the first time, and wrong when it was made again. Does each call use up "
    "or change something that the next one needs?"
)
_MADE_AGAIN = "The call below was right the first time, and wrong when it was made again."
_UNCALLED = ("builtin_function_or_method object", "method object", "function object")


def not_started(exercise: Exercise, source: str = "") -> Feedback:
    if exercise.program:
        return Feedback(exercise.name, "not started", why=(kinds.NO_PROGRAM.format(exercise.name),))
    if "..." not in (source or exercise.starter or "..."):
        return Feedback(exercise.name, "not started", why=(f"{_NO_WORK_YET} {_RED_ERROR}",))
    again = _LEFT_OVER if exercise.is_function else _RED_ERROR
    return Feedback(exercise.name, "not started", why=(f"{_REPLACE_THE_DOTS} {again}",))


def not_a_function(exercise: Exercise, answer_shown: str) -> Feedback:
    name = exercise.name
    why = (
        f"The check needs the function itself, and got `{answer_shown}`. Give its name with no "
        f'brackets after it: `check("{name}", {name})`. Already do? Then see if a line has stored '
        f"that value under the name `{name}`."
    )
    return refused(name, "not-a-function", why)


def refused(name: str, mistake: str, why: str, headline: str = "") -> Feedback:
    """Returns the feedback on an answer that could not be tried."""
    return Feedback(name, "failed", mistake, mistake, headline, why=(why,))


def passed(exercise: Exercise, outcomes: Sequence[Outcome], notes: Sequence[str]) -> Feedback:
    how_many = "both" if len(outcomes) == 2 else f"all {len(outcomes)}"
    headline = f"passed {how_many} {exercise.cases_called}" if len(outcomes) > 1 else ""
    feedback = Feedback(exercise.name, "passed", headline=headline).with_notes(*notes)
    lines = sum(outcome.printed_lines for outcome in outcomes)
    if lines and not exercise.defines:  # or it may be the tests that print
        return feedback.with_notes(_ALSO_PRINTED.format(lines=counted(lines, "line")))
    return feedback


def with_problem(feedback: Feedback, problem: Problem) -> Feedback:
    """Adds the error and the student's own line, with no traceback through anyone else's code."""
    facts = dict(problem_facts(problem))
    return replace(feedback, error=problem.error, error_at=facts.get("At", ""))


def problem_facts(problem: Problem) -> list[tuple[str, str]]:
    error = [("Error", problem.error)] if problem.error else []
    at = [("At", f"{problem.place}:\n{problem.source}" if problem.source else str(problem.place))]
    return error + (at if problem.place else [])


def _placed(problem: Problem) -> Problem:
    """Drops the place of code whose time or room ran out, since where it was then is chance."""
    is_chance = problem.kind.startswith(("endless-", "too-much-")) or problem.is_a(RecursionError)
    return replace(problem, place=None) if is_chance else problem


def _mistake_id(wrong: WrongCase, mistake: Mistake | None) -> str | None:
    outcome = wrong.outcome
    if wrong.is_repeat:
        return "works-only-once"
    if mistake:
        return mistake.id
    if outcome.problem and outcome.problem.kind != "exception":
        return outcome.problem.kind
    return "changed-arguments" if outcome.changed_arguments else None


def diagnosed(
    name: str,
    wrong: WrongCase,
    finding: Finding | None,
    mistake: Mistake | None = None,
    advice: str = "",
) -> Feedback:
    """Says why and where. A bug seen in the code outranks advice drawn from what came out."""
    outcome, mistake_id = wrong.outcome, _mistake_id(wrong, mistake)
    general = _general_advice(wrong, finding)
    if finding and finding.is_well_known:
        why = [finding.words, _MADE_AGAIN if wrong.is_repeat else ""]
        is_also_changed = outcome.changed_arguments and finding.cause != "changed-arguments"
        why += [general] if outcome.stopped or is_also_changed else []
    elif wrong.is_repeat:
        why = [_ONLY_ONCE]
    elif advice:
        why = [advice]
    else:
        why = [general, *((finding.contrast, finding.words) if finding else ())]
        why.sort(key=lambda words: words == _CHANGED)  # a wrong result matters more
    error_name = outcome.problem.error_name if outcome.problem else ""
    feedback = Feedback(
        name, "failed", mistake_id, mistake_id or error_name, why=tuple(filter(None, why))
    )
    if finding is None or (mistake and not finding.line):
        place = _placed(outcome.problem).place if outcome.problem else None
        return replace(feedback, line=place.line if place else None)
    is_declared = advice and not finding.is_well_known
    about_line = (
        [finding.why_it_stopped, finding.evidence or finding.words]
        if is_declared
        else [finding.evidence]
    )
    return replace(
        feedback,
        cause=feedback.cause if is_declared else finding.cause or feedback.cause,
        code=finding.code.text,
        first_line=finding.code.first_line,
        line=finding.line or None,
        is_gap=finding.is_gap,
        about_line=" ".join(filter(None, about_line)),
    )


def with_evidence(feedback: Feedback, exercise: Exercise, wrong: WrongCase) -> Feedback:
    """Adds the call that went wrong, and what came of it."""
    case, outcome = wrong.case, wrong.outcome
    # Of a value, the difference from the right one would give the answer away.
    may_compare = exercise.is_function or case.wanted is not None
    expected = (case.wanted or show(rounded(case.expected))) if may_compare else ""
    got = "" if outcome.problem else show(rounded(outcome.value))
    difference = str(wrong.sentence) if may_compare and outcome.value not in (None, DOTS) else ""
    # The screen shows what was said. Values that are cut short before they part show nothing.
    if what_was_said(exercise, outcome) is not None or (wrong.sentence and got == expected):
        expected = got = ""
    elif got and got == expected:
        is_right = outcome.changed_arguments and same(outcome.value, case.expected)
        difference = _RIGHT_BUT_CHANGED if is_right else _LOOK_ALIKE
    is_called = case.shown is not None or _is_called_as_it_is(exercise, case)
    arguments = ", ".join(map(_argument, case.args)) if case.shown is None else case.shown
    feedback = replace(
        feedback,
        call=f"{exercise.name}({arguments})" if exercise.is_function and is_called else "",
        facts=() if is_called else (("Tested on", arguments),),
        expected=expected,
        got=got,
        difference=difference,
    )
    if outcome.problem:
        feedback = with_problem(feedback, _placed(outcome.problem))
    feedback = kinds.in_its_own_terms(feedback, exercise, wrong)
    if outcome.conversation:
        return replace(feedback, screen=screen_of(wrong)).with_notes(input_tally(wrong))
    return replace(feedback, printed=_printed(outcome))


def _is_called_as_it_is(exercise: Exercise, case: Case) -> bool:
    """Whether the answer gets just the case's arguments. A driver may make other calls of them."""
    calls: list[object] = []

    def stand_in(*args: object) -> object:
        calls.append(args)
        return fresh_copy(case.expected)

    if exercise.driver:
        call(exercise.driver, (stand_in, *case.args), inputs=case.inputs)
    return not exercise.driver or calls == [tuple(case.args)]


def _general_advice(wrong: WrongCase, finding: Finding | None) -> str:
    outcome = wrong.outcome
    problem, stopped = outcome.problem, finding.why_it_stopped if finding else ""
    if problem and problem.kind != "exception":
        return f"{_NEVER_ENDS} {stopped}" if stopped and outcome.stopped else problem.message
    if problem:
        return f"{_STOPPED} {stopped or by_message(problem.error)}".strip()
    if outcome.changed_arguments:
        return _CHANGED
    if wrong.case.calls and not wrong.case.calls.rstrip().endswith(")"):  # it reads an attribute
        return ""
    if outcome.value is None:
        return "" if finding and (finding.words or finding.evidence) else _GAVE_NONE
    if isinstance(outcome.value, Opaque) and outcome.value.description in _UNCALLED:
        return NOT_CALLED
    return _GAVE_DOTS if outcome.value == DOTS else ""


def _argument(value: object) -> str:
    return show(value).replace("'\n'", "")


def _printed(outcome: Outcome) -> str:
    lines = outcome.printed.splitlines()
    cut = ["…"] if len(lines) > _PRINTED_LINES_SHOWN else []
    return "\n".join([*cut, *(line[:200] for line in lines[-_PRINTED_LINES_SHOWN:])])
