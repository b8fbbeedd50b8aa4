"""The mistakes that beginners make in lesson 0c."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import edited, prints_instead, returns_inside_loop


def newest_proposal(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "one-too-far",
            "You look past the end of the list. An index counts from 0, so the last one is 1 less "
            "than the length.",
            edited(solution, " - 1", ""),
        ),
        Mistake(
            "always-the-third",
            "Index 2 is the last only in a list of three. Work the index out with `len`.",
            edited(solution, "len(guesses) - 1", "2"),
        ),
        Mistake(
            "index-returned",
            "That is the last index. To get the item there, put it in square brackets after "
            "the list's name.",
            edited(solution, "guesses[len(guesses) - 1]", "len(guesses) - 1"),
        ),
    )


def set_one_dial(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "nothing-stored",
            "The dials come back unchanged. Store the digit with a single `=`, and with "
            "`dials[index]` on its left.",
            edited(solution, "] = digit", "] == digit"),
        ),
        Mistake(
            "always-the-first",
            "You always change the first dial. Put the parameter `index` in the square brackets.",
            edited(solution, "[index]", "[0]"),
        ),
        Mistake(
            "one-item-returned",
            "You return just the one digit. Return the whole list, `dials`.",
            edited(solution, "return dials", "return dials[index]"),
        ),
    )


def count_yes_replies(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return count", "        return count")),
        Mistake(
            "every-reply-counted",
            "You count each no too. Add 1 only under `if reply:`.",
            edited(solution, "if reply:", "if replies:"),
        ),
        Mistake(
            "stuck-at-one",
            "Your count never gets past 1. To add to it, write `+=`, with the plus first.",
            edited(solution, "+= 1", "= +1"),
        ),
        Mistake(
            "stuck-at-zero",
            "Your count stays at 0. `count + 1` alone stores nothing: write `count += 1`. And a "
            "reply is `True` or `False`, so it never equals a string.",
            edited(solution, "+= 1", "+ 1"),
        ),
    )


def codes_not_tried(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return left", "        return left")),
        Mistake(
            "backwards",
            "You keep the codes that have been tried. For the others, ask `not in`.",
            edited(solution, "not in", "in"),
        ),
        Mistake(
            "all-kept",
            "You keep every code. `tried` is a list, so it never equals one code. Ask whether the "
            "code is `not in` it.",
            edited(solution, "not in", "!="),
        ),
        Mistake(
            "whole-list-appended",
            "You append the whole list, `codes`. Append the one code that the loop is at.",
            edited(solution, "append(code)", "append(codes)"),
        ),
    )


def codes_from_to(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return found", "        return found")),
        Mistake(
            "high-left-out",
            "`high` itself is missing. `range` stops before its second number, so give it "
            "`high + 1`.",
            edited(solution, "high + 1", "high"),
        ),
        Mistake(
            "every-number",
            "You keep numbers such as 116, which are not codes. Ask `if number in CODES:` first.",
            edited(solution, "number in CODES", "True"),
        ),
    )


def longest_yes_run(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "never-starts-again",
            "You count all the yeses. A no ends the run, so set the count back to 0 there.",
            edited(solution, "else:\n            run = 0", "else:\n            pass"),
        ),
        Mistake(
            "last-run-only",
            "You return the run at the end of the list. Keep the longest so far under a second "
            "name, and return that.",
            edited(solution, "return longest", "return run"),
        ),
    )
