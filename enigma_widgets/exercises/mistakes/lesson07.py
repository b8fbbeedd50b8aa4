"""The mistakes that beginners make in lesson 7."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import (
    edited,
    fails_with,
    none_for_false,
    prints_instead,
    returns_inside_loop,
)
from ...engine.bletchley import CODES
from ..support.bletchley import bot_games
from ..support.bletchley.option_names import AS_TEXT, OPTIONS

_REMOVING = """
    def options_left(options, guess, answer):
        for option in options:
            if option(guess) != answer:
                options.remove(option)
        return options
"""


def options_left(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "answer-ignored",
            "You always keep the options that say yes. After a no, keep the ones that say no.",
            edited(solution, " == answer", ""),
        ),
        Mistake(
            "wrong-ones-kept",
            "You return the options that are ruled out. Return the others.",
            edited(solution, "==", "!="),
        ),
        returns_inside_loop(edited(solution, "    return left", "        return left")),
        Mistake(
            "names-for-options",
            "You return the options' names, which are only text. Return the options themselves.",
            edited(solution, "append(option)", "append(option.short)"),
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
            "You keep no option at all. An option is a function: do you call it to hear what it "
            "says, and compare that with `answer`?",
            edited(solution, "option(guess)", "option"),
        ),
        Mistake(
            "always-241",
            "You always ask about 241. Use the second parameter, which holds the guess.",
            edited(solution, "option(guess)", "option(241)"),
        ),
        Mistake(
            "answers-for-options",
            "Your list holds `True` or `False`. Append the option itself, with no brackets.",
            edited(solution, "append(option)", "append(option(guess))"),
            lambda case, got: isinstance(got.value[0], bool),
        ),
    )


_ONE_FLAG = """
    from enigma_widgets.engine.bletchley import CODES


    def passing_codes(options):
        passes = True
        return [c for c in CODES if (passes := passes and all(each(c) for each in options))]
"""


def passing_codes(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "any-for-all",
            "You keep a code as soon as one option says yes. It has to pass all of them.",
            edited(solution, "option(code)", "any(each(code) for each in options)"),
            lambda case, got: (
                set(got.value) == {c for c in CODES if any(OPTIONS[o](c) for o in case.args[0])}
            ),
        ),
        Mistake(
            "last-option-only",
            "Only the last option counts. Does it undo what the earlier ones decided?",
            edited(solution, "in codes:", "in CODES:"),
        ),
        Mistake(
            "first-option-only",
            "Only the first option counts. Is your `return` or `break` reached too soon?",
            edited(solution, "    return codes", "        return codes"),
        ),
        Mistake(
            "one-no-for-all",
            "After one code fails, you keep no more. If a variable remembers whether a code "
            "passes, set it again for each code, inside the loop.",
            _ONE_FLAG,
        ),
        Mistake(
            "list-called",
            "Round brackets after a list try to call it, but a list is not a function. Each option "
            "is one, and `for option in options:` gives you them in turn.",
            edited(solution, "option(code)", "options(code)"),
            fails_with("'list' object is not callable"),
        ),
    )


def has_needless(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        none_for_false(edited(solution, "return False", "")),
        Mistake(
            "gives-up-early",
            "You only try leaving out the first option. Return `False` after the loop, once every "
            "option has had its turn.",
            edited(solution, "    return False", "        return False"),
        ),
        Mistake(
            "nothing-left-out",
            "In every test you say `True`. Are you comparing the options with themselves? Leave "
            "one out of a copy: `options[:index] + options[index + 1:]`.",
            edited(solution, "index + 1 :", "index:"),
        ),
        Mistake(
            "options-compared",
            "In every test you say `False`. Compare the codes that pass with and without one "
            "option, using `passing_codes`.",
            edited(solution, "passing_codes(others) == codes", "others == options"),
        ),
    )


def sound_choices(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "needless-allowed",
            "You keep every choice that leaves one code. Every option must be needed too.",
            edited(solution, " and not has_needless(choice)", ""),
        ),
        Mistake(
            "only-needless-kept",
            "You keep the choices with an option that is not needed. Is a `not` missing?",
            edited(solution, "not has", "has"),
        ),
        Mistake(
            "nothing-kept",
            "You keep no choice at all. `passing_codes(choice)` is a list, so compare its `len` "
            "with 1. And `has_needless` has to be called: `has_needless(choice)`.",
            edited(solution, "len(passing_codes(choice))", "passing_codes(choice)"),
        ),
        Mistake(
            "star-missing",
            "A list is called as if it were a function. Is the star missing from "
            "`product(*menus)`? Without it, a whole menu is used as one option.",
            edited(solution, "*menus", "menus"),
            fails_with("'list' object is not callable"),
        ),
    )


def machine_bot(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "same-question",
            "Your bot repeats a question. Ask only when the choices left would give "
            "different replies, and answer once the same code passes them all.",
            edited(solution, "if not option(code)", "if option(code)"),
            bot_games.repeats_a_question,
        ),
        Mistake(
            "never-asks",
            "Your bot gives a final answer without asking anything, though several are possible.",
            edited(solution, "(code, verifier)", "code"),
            lambda case, got: len(got.value) == 1 and got.value[0] in CODES,
        ),
        Mistake(
            "no-move",
            "Your bot gives back `None` in place of a move. It must reach a `return` every time: "
            "with `(guess, verifier)` while it is unsure, and with the code once it is sure.",
            edited(solution, "return (code, verifier)", "return"),
            lambda case, got: not got.problem and (got.value is None or got.value[-1] is None),
        ),
        Mistake(
            "list-declared",
            "Your bot returns a list with one code in it. Pick the code out with `[0]`.",
            edited(solution, "return code", "return [code]"),
            lambda case, got: got.value[-1] in [[code] for code in CODES],
        ),
    )
