"""Lesson 7: cracking the machine."""

from ..checking.exercise import Exercise, Lesson, Mistake, in_any_order
from ..checking.explaining.mistakes import (
    edited,
    fails_with,
    none_for_false,
    prints_instead,
    returns_inside_loop,
)
from ..engine.bletchley import CODES
from .support import machine_games
from .support.barred import kit
from .support.option_cases import (
    both_lists,
    choice_cases,
    left_cases,
    needless_cases,
    needless_fault,
    passing_cases,
)
from .support.option_names import AS_TEXT, OPTIONS, by_name

_OPTIONS_LEFT = """
    def options_left(options, proposal, answer):
        left = []
        for option in options:
            if option(proposal) == answer:
                left.append(option)
        return left
"""
_REMOVING = """
    def options_left(options, proposal, answer):
        for option in options:
            if option(proposal) != answer:
                options.remove(option)
        return options
"""

OPTIONS_LEFT = Exercise(
    name="options_left",
    title="Cross options off",
    task="""
        A verifier gave `answer` (`True` or `False`) to `proposal`. Write
        `options_left(options, proposal, answer)`. It returns a list of the options that would have
        given that answer. Each option is a function: `option(241)` gives `True` or `False`.
    """,
    starter="""
        def options_left(options, proposal, answer):
            return ...
    """,
    solution=_OPTIONS_LEFT,
    hints=(
        "Start with an empty list, and loop over `options`.",
        "`option(proposal)` is what that option would have said. Compare it with `answer`.",
    ),
    cases=left_cases,
    driver=by_name,
    find_fault=in_any_order,
    mistakes=(
        Mistake(
            "answer-ignored",
            "You always keep the options that say yes. After a no, keep the ones that say no.",
            edited(_OPTIONS_LEFT, " == answer", ""),
        ),
        Mistake(
            "wrong-ones-kept",
            "You return the options that are ruled out. Return the others.",
            edited(_OPTIONS_LEFT, "==", "!="),
        ),
        returns_inside_loop(edited(_OPTIONS_LEFT, "    return left", "        return left")),
        Mistake(
            "names-for-options",
            "You return the options' names, which are only text. Return the options themselves.",
            edited(_OPTIONS_LEFT, "append(option)", "append(option.short)"),
            lambda case, got: got.value[0].startswith(AS_TEXT),
        ),
        Mistake(
            "removed-while-looping",
            "Removing from a list while you loop over it makes the loop skip the next item. "
            "Append the options that you want to a new list.",
            _REMOVING,
        ),
        Mistake(
            "option-not-called",
            "You keep no option at all. An option is a function, so call it to hear what it says, "
            "and compare that: `option(proposal) == answer`.",
            edited(_OPTIONS_LEFT, "option(proposal)", "option"),
        ),
        Mistake(
            "always-241",
            "You always ask about 241. Use the parameter, `proposal`.",
            edited(_OPTIONS_LEFT, "option(proposal)", "option(241)"),
        ),
        Mistake(
            "answers-for-options",
            "Your list holds what the options said. Append the option itself, with no brackets.",
            edited(_OPTIONS_LEFT, "append(option)", "append(option(proposal))"),
            lambda case, got: isinstance(got.value[0], bool),
        ),
    ),
)


_PASSING_CODES = """
    from enigma_widgets.engine.bletchley import CODES


    def passing_codes(options):
        codes = CODES
        for option in options:
            kept = []
            for code in codes:
                if option(code):
                    kept.append(code)
            codes = kept
        return codes
"""
_ONE_FLAG = """
    from enigma_widgets.engine.bletchley import CODES


    def passing_codes(options):
        passes = True
        return [c for c in CODES if (passes := passes and all(each(c) for each in options))]
"""

PASSING_CODES = Exercise(
    name="passing_codes",
    title="Codes that pass",
    task="""
        Write `passing_codes(options)`. It returns a list of the codes in `CODES` for which every
        one of the options gives `True`.
    """,
    starter="""
        from enigma_widgets.engine.bletchley import CODES


        def passing_codes(options):
            return ...
    """,
    solution=_PASSING_CODES,
    hints=(
        "Think of each option as a sieve. Begin with all of `CODES`.",
        "For each option, build a new list of the codes that pass it. That list is what the next "
        "option has to sieve.",
    ),
    cases=passing_cases,
    driver=by_name,
    find_fault=in_any_order,
    picture=both_lists,
    mistakes=(
        Mistake(
            "any-for-all",
            "You keep a code as soon as one option says yes. It has to pass all of them.",
            edited(_PASSING_CODES, "option(code)", "any(each(code) for each in options)"),
            lambda case, got: (
                set(got.value) == {c for c in CODES if any(OPTIONS[o](c) for o in case.args[0])}
            ),
        ),
        Mistake(
            "last-option-only",
            "Only the last option counts: it undoes what the earlier ones decided.",
            edited(_PASSING_CODES, "in codes:", "in CODES:"),
        ),
        Mistake(
            "first-option-only",
            "Only the first option counts. Is your `return` or `break` reached too soon?",
            edited(_PASSING_CODES, "    return codes", "        return codes"),
        ),
        Mistake(
            "one-no-for-all",
            "After one code fails, you keep no more. If a variable remembers whether a code "
            "passes, set it afresh for each code, inside the loop.",
            _ONE_FLAG,
        ),
        Mistake(
            "list-called",
            "You call a whole list as if it were one function. Loop with `for option in options:`, "
            "and call each `option`.",
            edited(_PASSING_CODES, "option(code)", "options(code)"),
            fails_with("'list' object is not callable"),
        ),
    ),
)


_HAS_NEEDLESS = """
    def has_needless(options):
        codes = passing_codes(options)
        for index in range(len(options)):
            others = options[:index] + options[index + 1 :]
            if passing_codes(others) == codes:
                return True
        return False
"""

HAS_NEEDLESS = Exercise(
    name="has_needless",
    title="Is one needless?",
    task="""
        Write `has_needless(options)`. It returns `True` if some option could be left out without
        changing which codes pass them all, and `False` otherwise. The options may come in a list
        or in a tuple.
    """,
    starter="""
        def has_needless(options):
            return ...
    """,
    solution=_HAS_NEEDLESS,
    builds_on=(PASSING_CODES,),
    hints=(
        "Work out `passing_codes(options)` first. Then leave out each option in turn.",
        "`options[:index] + options[index + 1:]` is everything but the option at `index`.",
        "Return `True` as soon as the others give the same codes, and `False` after the loop.",
    ),
    cases=needless_cases,
    driver=by_name,
    find_fault=needless_fault,
    mistakes=(
        prints_instead(_HAS_NEEDLESS),
        none_for_false(edited(_HAS_NEEDLESS, "return False", "")),
        Mistake(
            "gives-up-early",
            "You only try leaving out the first option. Return `False` after the loop, once every "
            "option has had its turn.",
            edited(_HAS_NEEDLESS, "    return False", "        return False"),
        ),
        Mistake(
            "nothing-left-out",
            "You always say `True`. Are you comparing the options with themselves? Leave one out "
            "of a copy: `options[:index] + options[index + 1:]`.",
            edited(_HAS_NEEDLESS, "index + 1 :", "index:"),
        ),
        Mistake(
            "options-compared",
            "You always say `False`. A shorter list of options never equals the whole one, so "
            "compare the codes that pass: `passing_codes` of each.",
            edited(_HAS_NEEDLESS, "passing_codes(others) == codes", "others == options"),
        ),
    ),
)


_SOUND_CHOICES = """
    from itertools import product


    def sound_choices(menus):
        sound = []
        for choice in product(*menus):
            if len(passing_codes(choice)) == 1 and not has_needless(choice):
                sound.append(choice)
        return sound
"""

SOUND_CHOICES = Exercise(
    name="sound_choices",
    title="Keep the sound choices",
    task="""
        `menus` holds each verifier's options, and `for choice in product(*menus):` visits every way
        to pick one from each. Write `sound_choices(menus)`. It returns a list of the choices that
        exactly one code passes, and that have no needless option.
    """,
    starter="""
        from itertools import product


        def sound_choices(menus):
            return ...
    """,
    solution=_SOUND_CHOICES,
    builds_on=(HAS_NEEDLESS,),
    hints=(
        "A `choice` is a tuple of options, so your last two functions can take it as it is.",
        "Keep it if `len(passing_codes(choice)) == 1 and not has_needless(choice)`.",
    ),
    barred=kit("possible_options"),
    cases=choice_cases,
    driver=by_name,
    find_fault=in_any_order,
    seconds=15,
    mistakes=(
        Mistake(
            "needless-allowed",
            "You keep every choice that leaves one code. Drop those with a needless option too.",
            edited(_SOUND_CHOICES, " and not has_needless(choice)", ""),
        ),
        Mistake(
            "only-needless-kept",
            "You keep the choices that do have a needless option. Is a `not` missing?",
            edited(_SOUND_CHOICES, "not has", "has"),
        ),
        Mistake(
            "nothing-kept",
            "You keep no choice at all. `passing_codes(choice)` is a list, so compare its `len` "
            "with 1. And `has_needless` has to be called: `has_needless(choice)`.",
            edited(_SOUND_CHOICES, "len(passing_codes(choice))", "passing_codes(choice)"),
        ),
        Mistake(
            "star-missing",
            "A whole menu is being used as one option. Is the star missing from `product(*menus)`?",
            edited(_SOUND_CHOICES, "*menus", "menus"),
            fails_with("'list' object is not callable"),
        ),
    ),
)

_CHOICES_LEFT = """
    from enigma_widgets.engine.bletchley import CARDS


    def choices_left(cards, answers):
        menus = []
        for number in cards:
            menus.append(CARDS[number].options)
        for proposal, verifier, answer in answers:
            menus[verifier] = options_left(menus[verifier], proposal, answer)
        return sound_choices(menus)


    def machine_bot(cards, answers):
        return ...
"""
_MACHINE_BOT = edited(
    _CHOICES_LEFT,
    "return ...",
    """choices = choices_left(cards, answers)
    code = passing_codes(choices[0])[0]
    for choice in choices:
        for verifier, option in enumerate(choice):
            if not option(code):
                return (code, verifier)
    return code""",
)

MACHINE_BOT = Exercise(
    name="machine_bot",
    title="Write a bot",
    stretch=True,
    task=f"""
        Finish `machine_bot(cards, answers)`, which makes one move. It gets the card numbers, and
        the `(proposal, verifier, answer)` tuples so far; verifier 0 is A. `choices_left` lists the
        sound choices that fit those answers.

        - If they all give the same code, return that code to declare it.
        - If not, return `(proposal, verifier)` to ask a question. Never repeat one, and ask at
          most {machine_games.MOST_QUESTIONS}.
    """,
    starter=_CHOICES_LEFT,
    solution=_MACHINE_BOT,
    builds_on=(OPTIONS_LEFT, SOUND_CHOICES),
    hints=(
        "Call `choices_left`, and suppose that its first choice is right. Which code does it give?",
        "Look through all the choices for an option that says no to that code. Asking that "
        "option's verifier about the code must rule out one of the two choices. The option at "
        "index 0 of a choice belongs to verifier 0, and so on.",
        "If no option of any choice says no, they all give this code. Declare it.",
    ),
    barred=kit("best_question", "next_step"),
    cases=machine_games.bot_cases,
    driver=machine_games.moves_of,
    find_fault=machine_games.moves_fault,
    remark=machine_games.against_par,
    seconds=20,
    mistakes=(
        Mistake(
            "same-question",
            "Your bot repeats a question. Ask only when the choices left would give "
            "different answers, and declare once they all give the same code.",
            edited(_MACHINE_BOT, "if not option(code)", "if option(code)"),
            machine_games.repeats_a_question,
        ),
        Mistake(
            "never-asks",
            "Your bot declares a code without asking anything, though several are possible.",
            edited(_MACHINE_BOT, "(code, verifier)", "code"),
            lambda case, got: len(got.value) == 1 and got.value[0] in CODES,
        ),
        Mistake(
            "no-move",
            "Your bot gives back `None` in place of a move. It must reach a `return` every time: "
            "with `(proposal, verifier)` while it is unsure, and with the code once it is sure.",
            edited(_MACHINE_BOT, "return (code, verifier)", "return"),
            lambda case, got: not got.problem and (got.value is None or got.value[-1] is None),
        ),
        Mistake(
            "list-declared",
            "Your bot declares a list with one code in it. Pick the code out with `[0]`.",
            edited(_MACHINE_BOT, "return code", "return [code]"),
            lambda case, got: isinstance(got.value[-1], list) and len(got.value[-1]) == 1,
        ),
    ),
)

LESSON = Lesson(
    "7",
    "Cracking the machine",
    "07-cracking-the-machine.ipynb",
    (OPTIONS_LEFT, PASSING_CODES, HAS_NEEDLESS, SOUND_CHOICES, MACHINE_BOT),
)
