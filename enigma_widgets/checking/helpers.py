"""The one rule for helpers, by which one bug costs one exercise.

An answer that fails is run again with our solutions in place of the functions that it builds on,
and the better run counts. Feedback is on the student's own run, unless ours made it pass, or stood
in only for functions that the student has not written.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import Any, NamedTuple

from ..files.wording import listed
from .exercise import Exercise
from .running import asserting
from .running.loan import Loan
from .running.outcome import Outcome, Problem
from .running.source import all_names, functions_used
from .trial import Trial


class Runs(NamedTuple):
    own: Sequence[Outcome]
    lent: Sequence[Outcome] = ()  # with our helpers
    used: tuple[str, ...] = ()  # those of ours that it called
    displaced: tuple[str, ...] = ()  # of these, the ones that the student has written

    @property
    def loan_mattered(self) -> bool:
        return bool(self.lent and self.used) and _gist(self.lent) != _gist(self.own)

    def shown(self, trial: Trial) -> Sequence[Outcome]:
        """Returns the run that feedback describes."""
        stood_in = self.loan_mattered and not self.displaced
        is_lent = stood_in or (self.used and trial.passes(self.lent))
        return self.lent if is_lent else self.own

    def note(self, trial: Trial) -> str:
        if not self.loan_mattered and self.shown(trial) is not self.lent:
            return ""
        name = f"`{trial.exercise.name}`"
        if not self.displaced:
            return (
                f"Python does not know your {_names(self.used, 'or')} yet, so ours stood in for "
                "it. If you have written it, run its cell, or copy it into this notebook or file."
            )
        ours, theirs = _names(self.displaced, "and"), _names(self.displaced, "or")
        if trial.passes(self.lent):
            return (
                f"It was tried with our {ours} in place of yours, because it fails with your own. "
                f"So {name} is right, and what still needs work is your {theirs}."
            )
        return (
            f"It calls your {theirs}, which gives other results than ours: check that first. It "
            f"fails with ours too, so something in {name} itself will need a change as well."
        )


def helpers_to_give(exercises: Sequence[Exercise]) -> list[Exercise]:
    """Returns what the exercises build on, and students were not asked to write."""
    bases = dict.fromkeys(base for exercise in exercises for base in exercise.foundations)
    return [base for base in bases if base not in exercises]


def loan_for(exercise: Exercise) -> Loan:
    helpers: dict[str, Any] = {}
    for base in exercise.foundations:
        names = base.names_after(base.solution)
        helpers |= {name: names[name] for name in base.defines or [base.name] if name in names}
    return Loan(helpers)


@contextmanager
def second_run(trial: Trial, answer: Any, own: Sequence[Outcome]) -> Iterator[tuple[Runs, Any]]:
    """Runs a failing answer with our helpers. They stay in place if that is the run shown."""
    runs, task = Runs(own), trial.task
    if trial.passes(own) or not _may_use_helpers(trial.exercise, answer):
        yield runs, answer
        return
    if own[-1].stopped:  # the student has waited once already
        task = task._replace(share_of_time=1 / 3)
    with (loan := loan_for(trial.exercise)).to(answer):
        runs = Runs(own, trial.run(answer, task), loan.used, loan.displaced)
    with loan.to(answer) if runs.shown(trial) is runs.lent else nullcontext():
        yield runs, answer


def _may_use_helpers(exercise: Exercise, answer: Any) -> bool:
    if not (functions := functions_used(answer)):
        return callable(answer) and bool(exercise.foundations)
    names = {name for function in functions for name in all_names(function)}
    return any(names & {base.name, *base.defines} for base in exercise.foundations)


def _names(names: Sequence[str], joiner: str) -> str:
    return listed((f"`{name}`" for name in names), joiner)


def _gist(outcomes: Sequence[Outcome]) -> list[object]:
    if outcomes and outcomes[-1].stopped:  # how far it had come by then is chance
        return ["stopped"]
    # Two right helpers may well give different errors, and say things in different words.
    return [(_said_or_value(each), each.changed_arguments) for each in outcomes]


def _said_or_value(outcome: Outcome) -> object:
    # An error in our helper is not in the student's code, so a test reports it as its own failure.
    if outcome.problem or asserting.is_error(outcome.value):
        return Problem, len(outcome.conversation)
    is_said = outcome.conversation and isinstance(outcome.value, str)
    return len(outcome.conversation) if is_said else outcome.value
