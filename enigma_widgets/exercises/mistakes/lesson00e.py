"""The mistakes that beginners make in lesson 0e. Some are the lesson's bugs, left unmended."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import edited, fails_with, prints_instead, returns_inside_loop


def questions_asked(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return total", "        return total")),
        Mistake(
            "keys-added",
            "The bug is still there. A loop over a dictionary gets its keys, which are letters. "
            "The numbers are its values.",
            edited(solution, ".values()", ""),
        ),
        Mistake(
            "method-not-called",
            "`values` needs round brackets after it, or it does not run: `asked.values()`.",
            edited(solution, "values()", "values"),
            fails_with("'builtin_function_or_method' object is not iterable"),
        ),
        Mistake(
            "keys-converted",
            "`int` cannot make a number of a letter. A loop over a dictionary gets its keys, and "
            "the numbers are its values.",
            edited(edited(solution, ".values()", ""), "+= count", "+= int(count)"),
            fails_with("invalid literal for int()"),
        ),
        Mistake(
            "verifiers-counted",
            "You count the verifiers. Add up the number of questions that each was asked.",
            edited(solution, "+= count", "+= 1"),
        ),
    )


def yeses_before_a_no(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "never-stops",
            "You still count the yeses that come after a no. At a no, leave the loop with `break`.",
            edited(solution, "break", "continue"),
        ),
        Mistake(
            "no-counted",
            "You count the first no as well. Leave the loop before you add 1.",
            edited(solution, "break", "count += 1\n            break"),
        ),
        Mistake(
            "always-stops",
            "Your result never gets past 1. Does your loop stop after one reply? `break` must run "
            "only for a no, so it belongs under `else:` or under `if not reply:`.",
            edited(solution, "count += 1", "count += 1\n        break"),
        ),
    )


def codes_with_circle(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return found", "        return found")),
        Mistake(
            "list-restarted",
            "Only the last code counts. Is the empty list made just once, before the loop? Is "
            "each code that fits appended inside the loop?",
            edited(solution, "if code %", "found = []\n        if code %"),
        ),
    )


def halvings_needed(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return halvings", "        return halvings")),
        Mistake(
            "one-too-many",
            "You halve once more when exactly 1 is left. Keep going only while there is more "
            "than 1.",
            edited(solution, "> 1", ">= 1"),
        ),
        Mistake(
            "fraction-dropped",
            "`//` drops the fraction, so you reach 1 too soon. Halve with a single `/`.",
            edited(solution, "/", "//"),
        ),
        Mistake(
            "wrong-name-returned",
            "You return what is left of the codes. Return how many times you halved them.",
            edited(solution, "return halvings", "return codes_left"),
        ),
    )


def option_labels(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return labels", "        return labels")),
        Mistake(
            "card-before",
            "Those are the labels of the card before. `CARDS` is a dictionary, so use the card's "
            "number just as it is.",
            edited(solution, "CARDS[number]", "CARDS[number - 1]"),
        ),
        Mistake(
            "attribute-called",
            "`label` and `options` are values, not methods. Write them with no round brackets.",
            edited(solution, "option.label", "option.label()"),
            fails_with("'str' object is not callable", "'tuple' object is not callable"),
        ),
        Mistake(
            "label-of-all-options",
            "`options` holds several options, and each has a `label` of its own. Loop over them, "
            "and append each one's label to a list.",
            edited(solution, "option.label", "CARDS[number].options.label"),
            fails_with("'tuple' object has no attribute 'label'"),
        ),
        Mistake(
            "whole-options",
            "Those are the options themselves. Build a list with the `label` of each one.",
            edited(solution, "option.label", "option"),
            lambda case, got: "Option" in repr(got.value),
        ),
        Mistake(
            "always-card-two",
            "You always read card 2. Put the parameter `number` in the square brackets.",
            edited(solution, "[number]", "[2]"),
        ),
        Mistake(
            "card-for-options",
            "You loop over the card itself. Loop over its attribute `options`.",
            edited(solution, ".options", ""),
            fails_with("'CriterionCard' object is not iterable"),
        ),
    )


def first_tried_twice(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "appended-too-soon",
            "In every test you return the first code. Is it already in the list that you look in? "
            "Look first, and append afterwards.",
            edited(solution, "if code in seen:", "seen.append(code)\n        if code in seen:"),
        ),
        Mistake(
            "never-finds-one",
            "In every test you return `None`. Is your list emptied each time round the loop? Does "
            "`return None` end the loop the first time round?",
            edited(solution, "    return None", "        return None"),
        ),
        Mistake(
            "earliest-of-the-repeated",
            "That code does come twice, but another gets its second turn sooner.",
            edited(solution, "code in seen", "guesses.count(code) > 1"),
        ),
    )
