"""Lesson 0b: functions."""

from ..checking.exercise import Case, Exercise, Lesson
from ..engine.bletchley import CODES, digits
from .mistakes import lesson00b as mistakes

_CODE_FROM_DIALS = """
    def code_from_dials(triangle, square, circle):
        return 100 * triangle + 10 * square + circle
"""

CODE_FROM_DIALS = Exercise(
    name="code_from_dials",
    title="Three digits, one code",
    task="""
        Finish `code_from_dials`. It returns the three digits as one number, so
        `code_from_dials(2, 4, 1)` gives `241`.
    """,
    starter="""
        def code_from_dials(triangle, square, circle):
            return ...
    """,
    solution=_CODE_FROM_DIALS,
    hints=(
        "241 is 2 hundreds, 4 tens and 1 more.",
        "The hundreds are worth `100 * triangle`. Add the tens, and then `circle`.",
    ),
    cases=lambda setting: [Case(digits(code), code) for code in (241, *CODES)],
    mistakes=mistakes.code_from_dials(_CODE_FROM_DIALS),
)

_NEXT_ON_DIAL = """
    def next_on_dial(digit):
        if digit == 5:
            return 1
        return digit + 1
"""

NEXT_ON_DIAL = Exercise(
    name="next_on_dial",
    title="Turn a dial",
    task="""
        A dial goes 1, 2, 3, 4, 5 and round to 1 again. Write a function called `next_on_dial`,
        with one parameter, `digit`. It returns the digit that comes next. This time, write the
        `def` line too.
    """,
    starter="""
        # Replace the whole of the next line with your function.
        next_on_dial = ...
    """,
    solution=_NEXT_ON_DIAL,
    hints=(
        "The first line is `def next_on_dial(digit):`. Indent the lines under it.",
        "Nearly always, you can return `digit + 1`. Which digit is different?",
        "Under `if digit == 5:`, return 1. For every other digit, just add 1.",
    ),
    cases=lambda setting: [
        Case((digit,), after, "from 5" if digit == 5 else "from 1 to 4")
        for digit, after in enumerate((2, 3, 4, 5, 1), start=1)
    ],
    mistakes=mistakes.next_on_dial(_NEXT_ON_DIAL),
)

_ROUNDS_AND_SPARE = """
    def rounds_and_spare(questions):
        rounds = questions // 3
        spare = questions % 3
        return (rounds, spare)
"""

ROUNDS_AND_SPARE = Exercise(
    name="rounds_and_spare",
    title="Count the rounds",
    task="""
        A full round of the game has three questions. Return a tuple: how many full rounds the
        questions make, and how many questions are left over. `rounds_and_spare(14)` gives `(4, 2)`.
    """,
    starter="""
        def rounds_and_spare(questions):
            return ...
    """,
    solution=_ROUNDS_AND_SPARE,
    hints=(
        "Look at `minutes_and_seconds`. It makes groups of 60, and you need groups of 3.",
        "`questions // 3` counts the full rounds, and `questions % 3` is what is left over.",
    ),
    cases=lambda setting: [Case((n,), divmod(n, 3)) for n in (14, *range(14), 100)],
    mistakes=mistakes.rounds_and_spare(_ROUNDS_AND_SPARE),
)

_MIRROR_THE_CODE = """
    from enigma_widgets.engine.bletchley import digits


    def mirror_the_code(code):
        first, middle, last = digits(code)
        return code_from_dials(triangle=last, square=middle, circle=first)
"""

MIRROR_THE_CODE = Exercise(
    name="mirror_the_code",
    title="Mirror writing",
    task="""
        Return the code backwards: `mirror_the_code(241)` gives `142`. Take it apart with `digits`,
        and put it together again with your `code_from_dials`. Try naming the arguments.
    """,
    starter="""
        from enigma_widgets.engine.bletchley import digits


        def mirror_the_code(code):
            return ...
    """,
    solution=_MIRROR_THE_CODE,
    hints=(
        "Above the `return`, unpack the digits: `first, middle, last = digits(code)`.",
        "The last digit becomes the new Triangle. So one argument is `triangle=last`.",
    ),
    cases=lambda setting: [Case((code,), int(str(code)[::-1])) for code in (241, *CODES)],
    mistakes=mistakes.mirror_the_code(_MIRROR_THE_CODE),
    builds_on=(CODE_FROM_DIALS,),
)

_SEARCH_TIMER = """
    def minutes_and_seconds(time):
        return (time // 60, time % 60)


    codes = int(input("How many codes? "))
    seconds_each = int(input("How many seconds for each? "))
    minutes, seconds = minutes_and_seconds(codes * seconds_each)
    print(minutes, "minutes and", seconds, "seconds")
"""


def _timer_case(codes: int, each: int) -> Case:
    minutes, seconds = divmod(codes * each, 60)
    return Case((), f"{minutes} minutes {seconds} seconds", inputs=(str(codes), str(each)))


SEARCH_TIMER = Exercise(
    name="search_timer",
    title="A program with a function",
    task="""
        Finish this program. It asks how many codes there are, and then how many seconds each one
        takes. It prints the total time on one line, with the words `minutes` and `seconds`. For
        125 and 5, that is `10 minutes and 25 seconds`.

        `int(input("How many? "))` asks for a number. A program cannot see other cells, so its
        function is at the top.
    """,
    program=True,
    starter="""
        def minutes_and_seconds(time):
            return (time // 60, time % 60)


        # Replace the next line with the rest of your program.
        ...
    """,
    solution=_SEARCH_TIMER,
    hints=(
        'Ask twice, and keep each number: `codes = int(input("How many codes? "))`.',
        "Multiply the two numbers, and give the result to `minutes_and_seconds`.",
        "Unpack what it returns into `minutes, seconds`. Then print both, each with its word.",
    ),
    cases=lambda setting: [
        _timer_case(*pair)
        for pair in ((125, 5), (20, 7), (4, 9), (30, 12), (setting.rng.randint(61, 119), 14))
    ],
    mistakes=mistakes.search_timer(_SEARCH_TIMER),
)

_TURN_EVERY_DIAL = """
    from enigma_widgets.engine.bletchley import digits


    def turn_every_dial(code):
        triangle, square, circle = digits(code)
        triangle = next_on_dial(triangle)
        square = next_on_dial(square)
        circle = next_on_dial(circle)
        return code_from_dials(triangle, square, circle)
"""


def _turned(code: int) -> Case:
    turned = int(str(code).translate(str.maketrans("12345", "23451")))
    return Case((code,), turned, "with a 5" if 5 in digits(code) else "with no 5")


TURN_EVERY_DIAL = Exercise(
    name="turn_every_dial",
    title="Hide a code",
    stretch=True,
    task="""
        Hide a code by turning each of its three dials one step. `turn_every_dial(251)` gives
        `312`. Let the functions that you have already written do the work.
    """,
    starter="""
        from enigma_widgets.engine.bletchley import digits


        def turn_every_dial(code):
            return ...
    """,
    solution=_TURN_EVERY_DIAL,
    hints=(
        "Take the code apart, turn each digit, and put the new digits together.",
        "Keep what each call returns: `triangle = next_on_dial(triangle)`.",
        "Give the three new digits to `code_from_dials`, and return its result.",
    ),
    cases=lambda setting: map(_turned, CODES),
    mistakes=mistakes.turn_every_dial(_TURN_EVERY_DIAL),
    builds_on=(CODE_FROM_DIALS, NEXT_ON_DIAL),
)

LESSON = Lesson(
    "0b",
    "Functions",
    "00b-functions.ipynb",
    (
        CODE_FROM_DIALS,
        NEXT_ON_DIAL,
        ROUNDS_AND_SPARE,
        MIRROR_THE_CODE,
        SEARCH_TIMER,
        TURN_EVERY_DIAL,
    ),
    optional=True,
    part="First steps in Python",
    teaches="functions, `return`, tuples",
)
