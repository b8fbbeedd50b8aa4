"""The mistakes that beginners make in lesson 15."""

from ...checking.exercise import Mistake
from ...checking.explaining.mistakes import edited


def count_codes(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "base-case-zero",
            "Your base case returns 0, and anything times 0 is 0. There is one code of length 0.",
            edited(solution, "return 1", "return 0"),
        ),
        Mistake(
            "added",
            "You add the choices. Each choice goes with every shorter code, so multiply.",
            edited(solution, "*", "+"),
        ),
    )


def every_code(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "base-case-empty",
            'Your base case returns `[]`, so there is nothing to add a digit to. Return `[""]`.',
            edited(solution, '[""]', "[]"),
        ),
        Mistake(
            "base-case-string",
            'Your base case returns a string. Return a list with that string in it: `[""]`.',
            edited(solution, '[""]', '""'),
        ),
        Mistake(
            "first-digit-only",
            "Only the first digit is used. Is your `return` inside a loop? It belongs after both.",
            edited(solution, "    return codes", "        return codes"),
        ),
    )


def most_questions(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "question-not-counted",
            "In every test you get 0. Add 1 for the question at the top of this tree.",
            edited(solution, "1 + ", ""),
        ),
        Mistake(
            "all-questions-counted",
            "You count every question in the tree. A player takes only one side, so use `max`.",
            edited(edited(solution, "max(", "("), "), most", ") + most"),
        ),
    )


def build_tree(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "lists-for-trees",
            "One side of your tree is still a list. Call `build_tree` on both halves.",
            edited(solution, "no = build_tree(codes[middle:])", "no = codes[middle:]"),
        ),
        Mistake(
            "list-in-leaf",
            "Your leaf holds a list. It should hold the one code in it: `codes[0]`.",
            edited(solution, "codes[0]", "codes"),
        ),
    )


def without_repeats(solution: str) -> tuple[Mistake, ...]:
    return (
        Mistake(
            "digits-repeat",
            "Your codes repeat digits. Give the next call only the digits that are not used yet.",
            edited(solution, '"".join(others)', "digits"),
        ),
    )
