"""Lesson 14: objects."""

from collections.abc import Iterator

from ..checking.exercise import Case, Exercise, Lesson, Setting
from ..engine.bletchley import CODES
from ..engine.mastermind import Rules, score
from .mistakes import lesson14 as mistakes

_CODES = Rules(3, "1234").codes()


def _after(group: str, *lines: str, gives: object) -> Case:
    return Case(calls="\n".join(lines), expected=gives, group=group)


def _dial_cases(setting: Setting) -> Iterator[Case]:
    for digit in (2, 5):
        yield _after("a new dial", f"dial = Dial({digit})", "dial.digit", gives=digit)
    for digit, turns in ((2, 1), (4, 1), (5, 1), (1, 2), (setting.rng.randint(3, 5), 4)):
        group = "past 5" if digit + turns > 5 else "turning"
        yield _after(
            group,
            f"dial = Dial({digit})",
            *["dial.turn()"] * turns,
            "dial.digit",
            gives=(digit + turns - 1) % 5 + 1,
        )
    yield _after(
        "turning", "a = Dial(1)", "b = Dial(4)", "a.turn()", "(a.digit, b.digit)", gives=(2, 4)
    )


_DIAL = """
    class Dial:
        def __init__(self, digit):
            self.digit = digit

        def turn(self):
            self.digit = self.digit % 5 + 1
"""

DIAL = Exercise(
    name="Dial",
    title="A dial",
    task="""
        Write the class `Dial`. `Dial(2)` makes a dial whose attribute `digit` is 2. Its method
        `turn()` adds 1 to that digit. After 5 comes 1.
    """,
    starter="""
        class Dial:
            def __init__(self, digit):
                ...

            def turn(self):
                ...
    """,
    solution=_DIAL,
    hints=(
        "In `__init__`, keep the digit: `self.digit = digit`.",
        "In `turn`, change `self.digit`. If it is 5, make it 1. If not, add 1.",
    ),
    cases=_dial_cases,
    mistakes=mistakes.dial(_DIAL),
)


def _verifier_cases(setting: Setting) -> Iterator[Case]:
    for yes, other, no in ((241, 135, 512), setting.rng.sample(CODES, 3)):
        new = f"verifier = Verifier([{yes}, {other}])"
        asks = [f"verifier.ask({code})" for code in (no, yes, no)]
        yield _after("replies", new, f"verifier.ask({other})", gives=True)
        yield _after("replies", new, asks[0], gives=False)
        yield _after("remembering", new, "verifier.asked", gives=[])
        yield _after("remembering", new, *asks, "verifier.asked", gives=[no, yes, no])
    yield _after(
        "remembering", "a = Verifier([241])", "b = Verifier([])", "a.ask(241)", "b.asked", gives=[]
    )


_VERIFIER = """
    class Verifier:
        def __init__(self, yes_codes):
            self.yes_codes = yes_codes
            self.asked = []

        def ask(self, code):
            self.asked.append(code)
            return code in self.yes_codes
"""

VERIFIER = Exercise(
    name="Verifier",
    title="A verifier that remembers",
    task="""
        Write the class `Verifier`. `Verifier([241, 135])` makes one that says yes to just those
        codes. Its method `ask(code)` returns `True` or `False`. Its attribute `asked` is a list
        that starts empty. Each call of `ask` appends its code to that list.
    """,
    starter="""
        class Verifier:
            def __init__(self, yes_codes):
                ...

            def ask(self, code):
                ...
    """,
    solution=_VERIFIER,
    hints=(
        "`__init__` sets two attributes: the codes that it is given, and `self.asked = []`.",
        "In `ask`, append the code to `self.asked` first. Then return whether it is a yes code.",
    ),
    cases=_verifier_cases,
    mistakes=mistakes.verifier(_VERIFIER),
)


def _game_cases(setting: Setting) -> Iterator[Case]:
    for secret, first, second in (("123", "134", "321"), setting.rng.sample(_CODES, 3)):
        new = f'game = Mastermind("{secret}")'
        wrong, again, right = (f'game.guess("{code}")' for code in (first, second, secret))
        history = [(code, tuple(score(secret, code))) for code in (first, second)]
        yield _after("reports", new, wrong, gives=history[0][1])
        yield _after("history", new, wrong, again, "game.history", gives=history)
        for guesses in ([], [wrong, again], [wrong, right], [right, wrong]):
            yield _after("winning", new, *guesses, "game.is_won()", gives=right in guesses)
    two_games = 'a = Mastermind("123")', 'b = Mastermind("321")', 'a.guess("134")'
    yield _after("history", *two_games, "b.history", gives=[])


_MASTERMIND = """
    from enigma_widgets.engine.mastermind import score


    class Mastermind:
        def __init__(self, secret):
            self.secret = secret
            self.history = []

        def guess(self, code):
            report = score(self.secret, code)
            self.history.append((code, report))
            return report

        def is_won(self):
            return self.secret in [code for code, report in self.history]
"""

MASTERMIND = Exercise(
    name="Mastermind",
    title="A game that remembers",
    task="""
        Write the class `Mastermind`. `Mastermind("123")` starts a game with that secret.

        - `history` is a list that starts empty.
        - `guess(code)` gets a report from `score(secret, code)`. It adds the pair
          `(code, report)` to `history`, and returns the report.
        - `is_won()` returns whether any guess so far was the secret.
    """,
    starter="""
        from enigma_widgets.engine.mastermind import score


        class Mastermind:
            ...
    """,
    solution=_MASTERMIND,
    hints=(
        "Write three methods: `__init__(self, secret)`, `guess(self, code)` and `is_won(self)`.",
        "A pair needs its own brackets: `self.history.append((code, report))`.",
        "In `is_won`, loop over `self.history`, and look for a code that equals `self.secret`.",
    ),
    cases=_game_cases,
    mistakes=mistakes.mastermind(_MASTERMIND),
)


def _short_game_cases(setting: Setting) -> Iterator[Case]:
    secret, *others = setting.rng.sample(_CODES, 4)
    guesses = [f'game.guess("{code}")' for code in others]
    for limit in (2, 1):
        new, group = f'game = ShortGame("{secret}", {limit})', "within the limit"
        yield _after(group, new, *guesses[:limit], gives=tuple(score(secret, others[limit - 1])))
        yield _after(
            group,
            new,
            f'game.guess("{secret}")',
            "(game.is_won(), game.history)",
            gives=(True, [(secret, (3, 3))]),
        )
        too_many = "\n".join([new, *guesses[: limit + 1]])
        yield Case(calls=too_many, raises=ValueError, group="past the limit")


_SHORT_GAME = """
    class ShortGame(Mastermind):
        def __init__(self, secret, limit):
            super().__init__(secret)
            self.limit = limit

        def guess(self, code):
            if len(self.history) >= self.limit:
                raise ValueError("No guesses are left.")
            return super().guess(code)
"""

SHORT_GAME = Exercise(
    name="ShortGame",
    title="Only so many guesses",
    stretch=True,
    task="""
        Write the class `ShortGame`, which inherits from `Mastermind`. `ShortGame("123", 2)` is a
        game that allows 2 guesses. After those, `guess` raises a `ValueError`. Everything else
        works as before.
    """,
    starter="""
        class ShortGame(Mastermind):
            def __init__(self, secret, limit):
                ...

            def guess(self, code):
                ...
    """,
    solution=_SHORT_GAME,
    builds_on=(MASTERMIND,),
    hints=(
        "In `__init__(self, secret, limit)`, call `super().__init__(secret)`, and keep the limit.",
        "In `guess`, compare `len(self.history)` with the limit. If a guess is left, return "
        "`super().guess(code)`.",
    ),
    cases=_short_game_cases,
    mistakes=mistakes.short_game(_SHORT_GAME),
)

LESSON = Lesson(
    "14",
    "Objects",
    "14-objects.ipynb",
    (DIAL, VERIFIER, MASTERMIND, SHORT_GAME),
    part="More Python",
    teaches="classes, attributes, methods, inheritance",
)
