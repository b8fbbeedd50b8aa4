"""The mistakes that beginners make in lesson 14."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import edited, fails_with


def dial(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "digit-not-kept",
            "The dial has no attribute `digit`. In `__init__`, store the digit in `self.digit`.",
            edited(solution, "self.digit = digit", "digit = digit"),
            # The first case only makes a dial. Later ones may fail in `turn` instead.
            pattern=lambda cases, got: fails_with("no attribute 'digit'")(cases[0], got[0]),
        ),
        Mistake(
            "turn-not-kept",
            "`turn` leaves the dial's digit as it was. Store the new one in `self.digit`.",
            edited(solution, "self.digit = self", "digit = self"),
        ),
        Mistake(
            "goes-to-six",
            "Your dial goes past 5. After 5 comes 1.",
            edited(solution, " % 5", ""),
        ),
    )


def verifier(solution: str) -> tuple[Mistake, ...]:
    without_list = edited(solution, "        self.asked = []\n", "")
    return (
        Mistake(
            "one-list-for-all",
            "All your verifiers share one list. Make `self.asked = []` inside `__init__`, so that "
            "each gets its own.",
            edited(without_list, "Verifier:\n", "Verifier:\n    asked = []\n"),
        ),
        Mistake(
            "nothing-remembered",
            "`asked` stays empty. Append the code to `self.asked` before the `return`.",
            edited(solution, "        self.asked.append(code)\n", ""),
        ),
    )


def mastermind(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "report-not-returned",
            "`guess` keeps the report, but does not give it back. End it with `return report`.",
            edited(solution, "        return report\n", ""),
        ),
        Mistake(
            "no-init",
            "Python finds no `__init__` in your class. It has two underscores at each end.",
            edited(solution, "__init__", "_init_"),
            fails_with("Mastermind() takes no arguments"),
        ),
        Mistake(
            "pair-without-brackets",
            "`append` takes one value, so the pair needs its own brackets: `((code, report))`.",
            edited(solution, "((code, report))", "(code, report)"),
            fails_with("append() takes exactly one argument"),
        ),
        Mistake(
            "never-won",
            "`is_won` never gives `True`. Each item of `history` is a pair, so compare the secret "
            "with the code inside each pair.",
            edited(solution, "[code for code, report in self.history]", "self.history"),
        ),
        Mistake(
            "last-guess-only",
            "`is_won` looks only at the last guess. A game stays won if any guess was the secret.",
            edited(solution, "in self.history]", "in self.history[-1:]]"),
        ),
    )


def short_game(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "no-history",
            "Your game has no `history`. A new `__init__` replaces the one that makes it, so call "
            "that one too, with `super().__init__(secret)`.",
            edited(solution, "super().__init__(secret)", "self.secret = secret"),
            fails_with("'ShortGame' object has no attribute 'history'"),
        ),
        Mistake(
            "limit-not-kept",
            "You allow a guess too many. None is left when the history is as long as the limit.",
            edited(solution, ">=", ">"),
        ),
        Mistake(
            "report-not-returned",
            "`guess` gives no report back. Return the one that `super().guess(code)` gives.",
            edited(solution, "return super", "super"),
        ),
    )
