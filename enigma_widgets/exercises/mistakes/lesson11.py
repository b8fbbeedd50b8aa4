"""The mistakes that beginners make in lesson 11."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import edited, fails_with, returns_inside_loop


def linear_search(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "gives-up-early",
            "You give up after the first code. Return `None` only after the loop has ended.",
            edited(solution, "    return None", "        return None"),
        ),
        Mistake(
            "code-for-index",
            "You return the code itself. Return its index.",
            edited(solution, "return index", "return codes[index]"),
        ),
    )


def insert_in_order(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "past-the-end",
            "Your index is outside the list. The new code may be the biggest, or the list may be "
            "empty, so test `index < len(codes)` first.",
            edited(solution, "index < len(codes) and ", ""),
            lambda case, got: (
                fails_with("index out")(case, got) and case.expected[-1] == case.args[1]
            ),
        ),
        Mistake(
            "number-joined-to-list",
            "`+` joins a list only to another list. Put the new code in square brackets.",
            edited(solution, "+ [code] +", "+ code +"),
            fails_with('concatenate list (not "int")'),
        ),
        Mistake(
            "biggest-lost",
            "A code that is bigger than all the others is never added. It belongs at the end.",
            edited(
                solution,
                "    return",
                "    if index == len(codes):\n        return codes\n    return",
            ),
        ),
    )


def insertion_sort(solution: str) -> tuple[Mistake, ...]:
    return (
        returns_inside_loop(edited(solution, "    return", "        return")),
        Mistake(
            "nothing-kept",
            "Your list stays empty. `insert_in_order` returns a new list, so store it.",
            edited(solution, "in_order = insert", "insert"),
        ),
    )


def binary_search(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "last-code-not-looked-at",
            "When `low` equals `high`, one code is still left to look at. Use `low <= high`.",
            edited(solution, "low <= high", "low < high"),
        ),
        Mistake(
            "wrong-half",
            "You keep the wrong half. If the middle code is too small, the target is after it.",
            edited(solution, "] < target", "] > target"),
        ),
        Mistake(
            "float-index",
            "`/` gives a float, and an index must be an int. Use `//`.",
            edited(solution, "//", "/"),
            fails_with("not float"),
        ),
        Mistake(
            "too-many-looks",
            "You look at too many codes. Look at the middle one, and then forget the half that "
            "cannot hold the target.",
            edited(solution, "(low + high) // 2", "low"),
            lambda case, got: str(got.value).endswith(" looks"),
        ),
    )


def index_by_code(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "keys-and-values-swapped",
            "Your keys are the indices. We look things up by code, so the code is the key.",
            edited(solution, "[code] = index", "[index] = code"),
        ),
        returns_inside_loop(edited(solution, "    return", "        return")),
    )


def merge_in_order(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "last-codes-lost",
            "When one list is used up, the other still has codes in it. Add those too.",
            edited(solution, " + left[i:] + right[j:]", ""),
        ),
    )
