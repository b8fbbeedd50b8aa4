"""Lesson 9: what is still possible."""

from collections.abc import Iterator
from dataclasses import astuple
from typing import Any

from ..checking.exercise import Case, Exercise, Lesson, Setting, in_any_order
from ..engine.mastermind import Rules, score
from .mistakes import lesson09 as mistakes
from .support.barred import STRATEGIES, kit
from .support.mastermind import bot_games as games

# These games are small, because a beginner's answer scores every code many times.
_TINY = Rules(3, "12345")
_REPEATS = Rules(3, "0123", duplicates=True)
_FOUR = Rules(4, "123456")


def _turn(secret: str, guess: str) -> tuple[str, tuple[int, ...]]:
    return guess, tuple(score(secret, guess))


def _with_rules(answer: Any, settings: games.Settings, history: games.History) -> object:
    return answer(Rules(*settings), history)


def _history_case(rules: Rules, history: games.History, expected: object, group: str) -> Case:
    return Case((astuple(rules), history), expected, group, shown=f"{rules!r}, {history}")


def _matching_cases(setting: Setting) -> Iterator[Case]:
    yield Case((["1243", "5678", "2134"], "1234", (4, 2)), ["1243", "2134"])
    yield Case((["5678", "4321", "1567", "2134"], "1234", (4, 2)), ["2134"])
    yield Case((["1243"], "1234", (0, 0)), [])
    for rules in (_TINY, _REPEATS, _FOUR) * 2:
        codes = setting.rng.sample(rules.codes(), 40)
        turn = _turn(*setting.rng.sample(codes, 2))
        yield Case((codes, *turn), games.fitting(codes, [turn]))


_KEEP_MATCHING = """
    from enigma_widgets.engine.mastermind import score


    def keep_matching(codes, guess, report):
        kept = []
        for code in codes:
            if score(code, guess) == report:
                kept.append(code)
        return kept
"""

KEEP_MATCHING = Exercise(
    name="keep_matching",
    title="Keep what fits",
    task="""
        Write `keep_matching(codes, guess, report)`. It returns a new list of the codes for which
        `score(code, guess)` equals `report`. `keep_matching(["1243", "5678"], "1234", (4, 2))`
        gives `["1243"]`.
    """,
    starter="""
        from enigma_widgets.engine.mastermind import score


        def keep_matching(codes, guess, report):
            return ...
    """,
    solution=_KEEP_MATCHING,
    hints=(
        "Start with an empty list, loop over `codes`, and append the ones that fit.",
        "Tuples can be compared whole: `score(code, guess) == report`.",
    ),
    cases=_matching_cases,
    find_fault=in_any_order,
    mistakes=mistakes.keep_matching(_KEEP_MATCHING),
)


def _possible_cases(setting: Setting) -> Iterator[Case]:
    for length in (1, 2, 3, 0):
        for rules in (_TINY, _REPEATS, _FOUR):
            secret, *guesses = setting.rng.sample(rules.codes(), length + 1)
            history = [_turn(secret, guess) for guess in guesses]
            group = "one report" if length == 1 else "several reports, or none"
            yield _history_case(rules, history, games.fitting(rules.codes(), history), group)


_STILL_POSSIBLE = """
    def still_possible(rules, history):
        codes = rules.codes()
        for guess, report in history:
            codes = keep_matching(codes, guess, report)
        return codes
"""

STILL_POSSIBLE = Exercise(
    name="still_possible",
    title="The whole history",
    task="""
        `rules.codes()` lists a game's codes, and `history` is a list of `(guess, report)` pairs.
        Write `still_possible(rules, history)`. It returns a list of the codes that fit every pair.
        With an empty history, that is all of them.
    """,
    starter="""
        def still_possible(rules, history):
            return ...
    """,
    solution=_STILL_POSSIBLE,
    builds_on=(KEEP_MATCHING,),
    hints=(
        "Begin with `codes = rules.codes()`, then loop with `for guess, report in history:`.",
        "Each time round, replace `codes` with what `keep_matching` keeps of them.",
    ),
    barred=kit("candidates"),
    cases=_possible_cases,
    driver=_with_rules,
    find_fault=in_any_order,
    mistakes=mistakes.still_possible(_STILL_POSSIBLE),
)


def _counterexample_cases(setting: Setting) -> Iterator[Case]:
    yield Case((["2195", "2115", "9152"], "9"), ["2115"])
    yield Case((["2195", "9152"], "9"), [])
    yield Case((["1234", "5678", "2340"], "5"), ["1234", "2340"])
    yield Case(([], "5"), [])
    for digit in "0123":
        codes = setting.rng.sample(_REPEATS.codes(), 8)
        yield Case((codes, digit), [code for code in codes if digit not in code])


_COUNTEREXAMPLES = """
    def counterexamples(codes, digit):
        found = []
        for code in codes:
            if digit not in code:
                found.append(code)
        return found
"""

COUNTEREXAMPLES = Exercise(
    name="counterexamples",
    title="Look for a counterexample",
    task="""
        Someone claims that all of `codes` contain `digit`. Write `counterexamples(codes, digit)`.
        It returns a list of the codes that do not. `counterexamples(["1234", "5678"], "1")` gives
        `["5678"]`.
    """,
    starter="""
        def counterexamples(codes, digit):
            return ...
    """,
    solution=_COUNTEREXAMPLES,
    hints=(
        '`in` works on strings too: `"2" in "1234"` is `True`.',
        "Append each code for which `digit not in code`.",
    ),
    cases=_counterexample_cases,
    find_fault=in_any_order,
    mistakes=mistakes.counterexamples(_COUNTEREXAMPLES),
)


def _bot_cases(setting: Setting) -> Iterator[Case]:
    wanted = "each secret found, guessing only codes that are still possible"
    yield games.game_case(_TINY, _TINY.codes(), wanted)
    for rules in (_REPEATS, _FOUR):
        yield games.game_case(rules, setting.rng.sample(rules.codes(), 6), wanted)


_FIRST_BOT = """
    def first_bot(rules, history):
        return still_possible(rules, history)[0]
"""

FIRST_BOT = Exercise(
    name="first_bot",
    title="Your first bot",
    task="""
        Write `first_bot(rules, history)`. It returns the next guess, as a string. Any code will do,
        so long as it is one of `rules.codes()` and fits every `(guess, report)` pair in `history`.
    """,
    starter="""
        def first_bot(rules, history):
            return ...
    """,
    solution=_FIRST_BOT,
    builds_on=(STILL_POSSIBLE,),
    hints=(
        "`still_possible` has done nearly all the work.",
        "You need just one code from the list of possible ones. Index 0 is always there.",
    ),
    barred=STRATEGIES,
    cases=_bot_cases,
    driver=games.games_of,
    find_fault=lambda case, got: games.impossible_guess(case, got) or games.lost_game(case, got),
    remark=games.average_remark,
    seconds=10,
    mistakes=mistakes.first_bot(_FIRST_BOT),
)


def _suspects(rules: Rules, history: games.History) -> list[int]:
    places = range(len(history))
    return [
        at for at in places if games.fitting(rules.codes(), [*history[:at], *history[at + 1 :]])
    ]


def _suspect_cases(setting: Setting) -> Iterator[Case]:
    """Makes cases with the wrong report in different places, where not all are suspects."""
    for length, wrong in [(3, 0), (3, 2), (4, 1), (4, 3), (4, 2)]:
        while True:
            secret, decoy, *guesses = setting.rng.sample(_TINY.codes(), length + 2)
            history = [_turn(decoy if at == wrong else secret, g) for at, g in enumerate(guesses)]
            if 1 < len(suspects := _suspects(_TINY, history)) < length:
                yield _history_case(_TINY, history, suspects, "all")
                break


_SUSPECTS = """
    def suspects(rules, history):
        found = []
        for index in range(len(history)):
            others = history[:index] + history[index + 1 :]
            if len(still_possible(rules, others)) > 0:
                found.append(index)
        return found
"""

SUSPECTS = Exercise(
    name="suspects",
    title="Who scored it wrongly?",
    stretch=True,
    task="""
        No code fits `history`, because exactly one of its reports is wrong. Write
        `suspects(rules, history)`. It returns a list of the indices, counted from 0, of the reports
        that could be the wrong one: those without which some code would fit.
    """,
    starter="""
        def suspects(rules, history):
            return ...
    """,
    solution=_SUSPECTS,
    builds_on=(STILL_POSSIBLE,),
    hints=(
        "Leave out each report in turn, and see whether `still_possible` finds any code.",
        "`history[:index] + history[index + 1:]` is a copy without the pair at `index`.",
    ),
    barred=kit("contradictions"),
    cases=_suspect_cases,
    driver=_with_rules,
    find_fault=in_any_order,
    mistakes=mistakes.suspects(_SUSPECTS),
)

LESSON = Lesson(
    "9",
    "What is still possible",
    "09-what-is-still-possible.ipynb",
    (KEEP_MATCHING, STILL_POSSIBLE, COUNTEREXAMPLES, FIRST_BOT, SUSPECTS),
    part="Enigma Mastermind",
    teaches="filtering a list, proof by checking every case",
)
