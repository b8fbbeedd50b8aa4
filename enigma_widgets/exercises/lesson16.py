"""Lesson 16: a project. Each milestone fits all three briefs, and its solution is for brief A."""

from collections.abc import Iterator
from textwrap import dedent

from ..checking.exercise import Case, Exercise, Lesson, Setting
from .support.briefs import by_brief
from .support.typed_calls import TYPING


def _starter(name: str) -> str:
    advice = "# Write it in project.py. Then replace the next line with: %run -n project.py"
    return f"{advice}\n{name} = ..."


def _program(*functions: str) -> str:
    """No milestone builds on another, since our helpers would be wrong for two of the briefs."""
    return "\n\n".join(['BRIEF = "A"\n', *(dedent(each).lstrip() for each in functions)])


def _allows(good: str, *bad: str) -> list[str]:
    return [f'is_allowed("{text}") == {text == good}' for text in (good, *bad)]


def _allowed_cases(setting: Setting) -> Iterator[Case]:
    yield from by_brief(
        "the wrong length",
        _allows("radio", "code", "secret", ""),
        _allows("c4", "c", "c44", ""),
        _allows("09:30", "9:30", "09:300", ""),
    )
    yield from by_brief(
        "the wrong kind of character",
        _allows("jumpy", "Radio", "radi0", "ra io"),
        _allows("a1", "4c", "C4", "cc"),
        _allows("00:00", "09.30", "ab:30", "09:3x", "-1:30"),
    )
    yield from by_brief(
        "at the edges",
        _allows("zebra", "zebr!", "1ebra", "zebra!"),
        _allows("h8", "i8", "h9", "a0"),
        _allows("23:59", "24:00", "12:60"),
    )


_IS_ALLOWED = """
    def is_allowed(text):
        letters = [letter for letter in text if letter in "abcdefghijklmnopqrstuvwxyz"]
        return len(text) == 5 and len(letters) == 5
"""

IS_ALLOWED = Exercise(
    name="is_allowed",
    title="Is the guess allowed?",
    task="""
        Choose a game. Put its letter in the first line of `project.py`, like this: `BRIEF = "B"`.
        Then write `is_allowed(text)`. It returns `True` for a guess as in the table, and `False`
        for any other text. If you hand in this notebook, hand in `project.py` with it.

        | Brief | A guess is | Example |
        |:--|:--|:--|
        | A: Word breaker | any five small letters, a to z | `"radio"` |
        | B: Treasure hunt | a column, a to h, then a row, 1 to 8 | `"c4"` |
        | C: Secret meeting | a time, `"00:00"` to `"23:59"` | `"09:30"` |
    """,
    starter=_starter("is_allowed"),
    solution=_program(_IS_ALLOWED),
    hints=(
        "Test the length first. After that, it is safe to use `text[0]` and the other indices.",
        'Test each character with `in`, as in `text[1] in "12345678"`. Use `int` only after that.',
    ),
    cases=_allowed_cases,
)


def _clues(secret: str, clues: dict[str, object]) -> list[str]:
    return [f'give_clue("{secret}", "{guess}") == {clue!r}' for guess, clue in clues.items()]


def _clue_cases(setting: Setting) -> Iterator[Case]:
    yield from by_brief(
        "simple guesses",
        _clues("radio", {"radio": "=====", "rusty": "=----", "jumpy": "-----"}),
        _clues("c4", {"c4": 0, "c1": 3, "a4": 2}),
        _clues("09:30", {"09:30": "right", "09:10": "later", "09:45": "earlier"}),
    )
    yield from by_brief(
        "harder guesses",
        _clues("radio", {"roads": "=???-", "audio": "?-==="}),
        _clues("c4", {"e1": 5, "a7": 5, "f6": 5, "b3": 2}),
        _clues("14:05", {"13:50": "later", "06:40": "much later", "20:00": "much earlier"}),
    )
    yield from by_brief(
        "edge cases",
        _clues("sheet", {"geese": "-?=??", "teeth": "??=??"}),
        _clues("h1", {"a8": 14, "h8": 7}),
        _clues("12:00", {"11:00": "later", "10:59": "much later", "13:00": "earlier"})
        + _clues("00:00", {"01:01": "much earlier", "23:59": "much earlier"}),
    )


_GIVE_CLUE = """
    def give_clue(secret, guess):
        clue = ""
        for wanted, letter in zip(secret, guess):
            if letter == wanted:
                clue += "="
            elif letter in secret:
                clue += "?"
            else:
                clue += "-"
        return clue
"""

GIVE_CLUE = Exercise(
    name="give_clue",
    title="Give a clue",
    task="""
        Write `give_clue(secret, guess)`, for the game in your `BRIEF`. Both strings are allowed.

        - **A:** return a sign for each letter of the guess: `=` if it is in the right place, `?` if
          not but the secret has that letter anywhere, or else `-`. `give_clue("radio", "roads")`
          gives `"=???-"`.
        - **B:** return the number of steps between the squares. A step goes left, right, up or
          down. `give_clue("c4", "e1")` gives `5`.
        - **C:** return `"right"`, or whether the secret is `"earlier"` or `"later"` that day. For
          more than 60 minutes, return `"much earlier"` or `"much later"`.
          `give_clue("09:30", "09:10")` gives `"later"`.
    """,
    starter=_starter("give_clue"),
    solution=_program(_GIVE_CLUE),
    hints=(
        "Work out two examples on paper first, and notice each step that you take.",
        'A: loop with `zip`. B: `"abcdefgh".index(letter)` makes a column into a number, and '
        "`abs` removes a minus sign. C: write a helper that turns a time into minutes.",
    ),
    cases=_clue_cases,
)

# For each brief: a secret, two wrong guesses with their clues, and a guess that is not allowed.
_GAMES = (
    ("radio", {"roads": "=???-", "audio": "?-==="}, "cat"),
    ("h1", {"a8": "14", "b8": "13"}, "z9"),
    ("14:05", {"06:40": "much later", "20:00": "much earlier"}, "noon"),
)


def _game_cases(setting: Setting) -> Iterator[Case]:
    counted, shown, refused = [], [], []
    for secret, clues, bad in _GAMES:
        returned, typed = f"returned_by(play_game, {secret!r}, typed=", [*clues, secret]
        counted.append([f"{returned}{[secret]}) == 1", f"{returned}{typed}) == 3"])
        shown.append(
            [f"{c!r} in printed_by(play_game, {secret!r}, typed={typed})" for c in clues.values()]
        )
        complains = f"prints_a_message(play_game, {secret!r}, about={bad!r}, then={secret!r})"
        refused.append([f"{returned}{[bad, typed[0], '', bad, secret]}) == 2", complains])
    yield from by_brief("counting guesses", *counted, setup=TYPING)
    yield from by_brief("showing clues", *shown, setup=TYPING)
    yield from by_brief("bad typing", *refused, setup=TYPING)


_PLAY_GAME = """
    def play_game(secret):
        count = 0
        while True:
            guess = input("Your guess: ")
            if is_allowed(guess):
                count += 1
                if guess == secret:
                    return count
                print(give_clue(secret, guess))
            else:
                print("Type five small letters.")
"""

PLAY_GAME = Exercise(
    name="play_game",
    title="Play a whole game",
    task="""
        Write `play_game(secret)`. It asks for guesses with `input` until the player types the
        secret, and prints the clue for each wrong one. If a guess is not allowed, it says so and
        does not count it. It returns the number of guesses, including the last. The check does the
        typing: in its tests, `typed` lists what the player types.
    """,
    starter=_starter("play_game"),
    solution=_program(_IS_ALLOWED, _GIVE_CLUE, _PLAY_GAME),
    hints=(
        "Use a `while True:` loop with one `input` in it, and a count that starts at 0.",
        "Only if `is_allowed(guess)`: add 1, and then return the count or print the clue.",
    ),
    cases=_game_cases,
)


def _leaves(secrets: str, history: list[tuple[str, object]], left: str) -> list[str]:
    return [f"secrets_left({secrets.split()}, {history}) == {left.split()}"]


def _helper_cases(setting: Setting) -> Iterator[Case]:
    # Two that must go stand side by side, since a loop that removes from its list skips the second.
    words, squares, times = "radio audio rodeo ratio", "c4 a2 h7 d3", "09:30 06:00 15:00 11:00"
    yield from by_brief(
        "one clue, or none",
        _leaves(words, [("cabin", "-=-=-")], "radio ratio") + _leaves(words, [], words),
        _leaves(squares, [("a1", 5)], "c4 d3") + _leaves(squares, [], squares),
        _leaves(times, [("09:00", "much later")], "15:00 11:00") + _leaves(times, [], times),
    )
    yield from by_brief(
        "two clues",
        _leaves(words, [("cabin", "-=-=-"), ("muddy", "--=?-")], "radio"),
        _leaves(squares, [("a1", 5), ("h1", 6)], "d3"),
        _leaves(times, [("09:00", "much later"), ("13:00", "much earlier")], "11:00"),
    )


_SECRETS_LEFT = """
    def secrets_left(secrets, history):
        for guess, clue in history:
            secrets = [secret for secret in secrets if give_clue(secret, guess) == clue]
        return secrets
"""

SECRETS_LEFT = Exercise(
    name="secrets_left",
    title="Help the player",
    stretch=True,
    task="""
        Write `secrets_left(secrets, history)`. `history` is a list of `(guess, clue)` pairs. It
        returns a list of the `secrets` that would give all those clues, in the same order. A hint
        or a bot can use it.
    """,
    starter=_starter("secrets_left"),
    solution=_program(_GIVE_CLUE, _SECRETS_LEFT),
    hints=(
        "This is `still_possible` from lesson 9, with `give_clue` in place of `score`.",
        "For each pair, keep only the secrets for which `give_clue(secret, guess) == clue`.",
    ),
    cases=_helper_cases,
)

RUBRIC = (
    (
        "own idea",
        10,
        "Add an idea of your own to the game. What is it, and how can a player try it?\n\n"
        "4 points: it is started. 7: it works. 10: it works, even with bad input.",
    ),
    (
        "own tests",
        10,
        "Write your own tests. Which function holds them, and which edge case does it try?\n\n"
        "4 points: there are some asserts. 7: each function without `input` is tested. "
        "10: edge cases are tested too.",
    ),
    (
        "clear program",
        10,
        "Which part of your program did you make easier to read, and how?\n\n"
        "4 points: names say what things are. 7: each function also has one job. 10: each also "
        "has a docstring, and nothing is written twice.",
    ),
    (
        "explanation",
        10,
        "Describe one bug that you had. How did you find it, and why does your fix work?\n\n"
        "4 points: what went wrong. 7: also how you found it. 10: also why the fix works.",
    ),
)

LESSON = Lesson(
    "16",
    "Your own project",
    "16-your-own-project.ipynb",
    (IS_ALLOWED, GIVE_CLUE, PLAY_GAME, SECRETS_LEFT),
    rubric=RUBRIC,
    part="Your own project",
    teaches="a whole program in its own file",
    makes="a game of your own",
)
