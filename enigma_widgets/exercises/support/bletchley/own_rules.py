"""Judges a rule, from a code to True or False, by its answers to all 125 codes."""

from types import FunctionType
from typing import Any

from ....checking.comparing import show
from ....checking.exercise import Case, Failure
from ....drawing.bletchley.truth import draw_codes
from ....drawing.svg import Gallery
from ....engine.bletchley import CODES
from ....engine.bletchley.catalogue import options_with_truth
from ....engine.bletchley.codes import truth_of

# A rule that nearly always gives one answer leaves little room for a puzzle around it.
FEWEST, MOST = 10, 110

# What a driver gives in place of the answers, when they do not come from a proper rule.
_UNSTEADY = "different answers each time"
_COPIED = "answers read from the card"
_REFUSALS = {
    _UNSTEADY: (
        "Asked twice about one code, your rule changed its mind. A card holds one answer for each "
        "code, so work it out from the digits alone."
    ),
    _COPIED: "Your rule asks the card. Find the pattern, and work it out from the digits instead.",
}
_CARD_READERS = {"checkVerifier", "mystery_card"}


def steady_answers(rule: Any) -> object:
    """A driver, which asks everything twice."""
    answers = _answers(rule)
    return _UNSTEADY if not _not_bools(answers) and answers != _answers(rule) else answers


def answers_from_digits(rule: Any) -> object:
    """A driver, for a rule that is to be worked out and not looked up."""
    return _COPIED if _CARD_READERS & _names_used(rule) else _answers(rule)


def _names_used(function: Any) -> set[str]:
    """By the function, or by those that it calls from its own notebook or file."""
    names: set[str] = set()
    shared, waiting = getattr(function, "__globals__", None), [function]
    for each in waiting:
        if isinstance(each, FunctionType) and each.__globals__ is shared:
            new = set(each.__code__.co_names) - names
            names |= new
            waiting.extend(map(each.__globals__.get, new))
    return names


def _answers(rule: Any) -> object:
    """A rule that only ever gives back ``...`` or None is handed on as that."""
    answers = [rule(code) for code in CODES]
    for nothing in (..., None):
        if all(answer is nothing for answer in answers):
            return nothing
    return answers


def own_rule_fault(case: Case, answers: Any) -> str | None:
    if fault := _not_bools(answers):
        return fault
    passing = _passing(answers)
    if not FEWEST <= len(passing) <= MOST:
        change = "easier" if len(passing) < FEWEST else "harder"
        return f"Your rule says yes to {len(passing)} of the 125 codes. Make it {change} to pass."
    if twins := options_with_truth(truth_of(passing.__contains__)):
        card, option = twins[0]
        return (
            f'The game has that rule already: it gives the same answers as "{option.label}", on '
            f"card {card.number}. Invent another."
        )
    return None


def wrong_code(case: Case, answers: Any) -> str | None:
    if fault := _not_bools(answers):
        return fault
    wrong = [row for row in zip(CODES, answers, case.expected, strict=True) if row[1] != row[2]]
    if not wrong:
        return None
    code, theirs, ours = wrong[0]
    return (
        f"For {code} your rule gives `{theirs}`, and the card says `{ours}`. "
        f"They agree on {len(CODES) - len(wrong)} of the 125 codes."
    )


def both_rules(failure: Failure) -> Gallery | None:
    if _not_bools(failure.outcome.value):
        return None
    captioned = ((failure.outcome.value, "Your rule"), (failure.case.expected, "The card"))
    return Gallery.of(draw_codes(_passing(answers), title) for answers, title in captioned)


def _not_bools(answers: Any) -> str | None:
    if not isinstance(answers, list):
        return _REFUSALS.get(answers, "That is not `True` or `False`.")
    for code, answer in zip(CODES, answers, strict=True):
        if not isinstance(answer, bool):
            return f"For {code} your rule gives `{show(answer)}`, which is not `True` or `False`."
    return None


def _passing(answers: list[bool]) -> list[int]:
    return [code for code, answer in zip(CODES, answers, strict=True) if answer]
