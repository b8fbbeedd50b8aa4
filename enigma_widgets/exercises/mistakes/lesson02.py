"""The mistakes that beginners make in lesson 2."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import edited, prints_instead, returns_inside_loop


def make_column(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        returns_inside_loop(edited(solution, "    return column", "        return column")),
        Mistake(
            "arguments-swapped",
            "The guess and the secret have changed places. Call `verifier(guess, answer)`.",
            edited(solution, "verifier(guess, answer)", "verifier(answer, guess)"),
        ),
        Mistake(
            "always-541",
            "You always ask about the secret 541, as the example did. Use the parameter `answer`.",
            edited(solution, "verifier(guess, answer)", "verifier(guess, 541)"),
        ),
        Mistake(
            "verifier-not-called",
            "Your list holds the function itself. Call it to get a reply: "
            "`verifier(guess, answer)`.",
            edited(solution, "verifier(guess, answer)", "verifier"),
        ),
        Mistake(
            "guesses-kept",
            "Your list holds the guesses that pass. A column holds the replies: `True` or `False` "
            "for each of the 125 guesses.",
            edited(
                solution,
                "column.append(verifier(guess, answer))",
                "if verifier(guess, answer): column.append(guess)",
            ),
        ),
        Mistake(
            "verifier-ignored",
            "Your function always uses the lesson's `odd_even_verifier`. Call the parameter, "
            "`verifier`, so that it works for any card.",
            edited(
                solution,
                "verifier(guess, answer)",
                "guess // 100 % 2 == answer // 100 % 2",
            ),
        ),
    )


def make_table(solution: str) -> tuple[Mistake, ...]:
    return (
        returns_inside_loop(edited(solution, "    return table", "        return table")),
        Mistake(
            "list-for-dictionary",
            "The columns are right, but they are in a list. Put them in a dictionary, so that "
            "`table[341]` finds the column for 341.",
            edited(solution, "return table", "return list(table.values())"),
        ),
        Mistake(
            "table-replaced",
            "You return only the last column. Return a dictionary of them all. To store a column, "
            "put its secret in square brackets on the left of `=`.",
            edited(solution, "table[answer] =", "table ="),
        ),
        Mistake(
            "table-restarted",
            "Your table has only the last column. Is the empty dictionary made just once, before "
            "the loop? Is each column stored inside the loop?",
            edited(solution, "table[answer] =", "table = {}; table[answer] ="),
        ),
    )


def look_up(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "guess-as-index",
            "You use the guess itself as an index, but a column's places are 0 to 124. "
            "`CODES.index(guess)` gives the guess's place.",
            edited(solution, "CODES.index(guess)", "guess"),
        ),
        Mistake(
            "guess-as-key",
            "You pick the column with the guess. The table's keys are secrets; the guess picks "
            "the place in the column.",
            edited(
                edited(solution, "table[answer]", "table[guess]"), "index(guess)", "index(answer)"
            ),
        ),
        Mistake(
            "column-searched",
            "You search the column for the guess, but it holds only `True` and `False`. Find the "
            "guess's place in `CODES`, then read that place of the column.",
            edited(solution, "column[CODES.index(guess)]", "column.index(guess)"),
        ),
        Mistake(
            "one-too-early",
            "You read the place before the right one. `index` already counts from 0.",
            edited(solution, "index(guess)", "index(guess) - 1"),
        ),
    )


def count_different(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "every-column-counted",
            "You count every column, copies too. Check that you loop over `table.values()` "
            "(looping over `table` gives its keys), and that you skip what you have seen.",
            edited(solution, "table.values()", "table"),
        ),
        Mistake(
            "columns-returned",
            "You return the different columns themselves. Return how many there are, with `len`.",
            edited(solution, "len(seen)", "seen"),
        ),
    )


def break_even(solution: str) -> tuple[Mistake, ...]:
    return (
        prints_instead(solution),
        Mistake(
            "draw-counts-as-win",
            "You stop when the two take the same time. The table has to take less.",
            edited(solution, "lookup_time >= questions", "lookup_time > questions"),
            lambda case, got: (
                got.value == case.expected - 1
                and got.value * (case.args[1] - case.args[2]) == case.args[0]
            ),
        ),
        Mistake(
            "lookups-are-free",
            "You leave out the lookups. With the table, each question still takes `lookup_time`.",
            edited(solution, " + questions * lookup_time", ""),
        ),
    )
