"""Which of the kit's own functions would do an exercise for a student."""

from ...checking.exercise import Exercise

_STRATEGIES = (
    "best_guess",
    "entropy",
    "expected_size",
    "first_consistent",
    "minimax",
    "most_parts",
)
_COMPILING = ("compile_card", "AddressTable.grid_for")

# A function with the exercise's own name is always barred. A helper for a part of the work is not.
TWINS = {
    "split_code": ("digits",),
    "guessToIndex": ("AddressTable.address", "AddressTable.cell"),
    "inputCard": ("read_card", "parse_card"),
    "checkVerifier": ("AddressTable.look_up",),
    "make_grid": _COMPILING,
    "compile_mine": _COMPILING,
    "card_to_text": ("card_text", "write_card"),
    "sound_choices": ("possible_options",),
    "machine_bot": ("best_question", "next_step"),
    "count_in_place": ("score", "pairing"),
    "score": ("report", "pairing"),
    "twist": ("report",),
    "still_possible": ("candidates",),
    "suspects": ("contradictions",),
    "part_sizes": ("partitions",),
    "first_bot": _STRATEGIES,
    "better_bot": _STRATEGIES,
}


def barred_for(exercise: Exercise) -> frozenset[str]:
    """A value is exempt: nobody can tell how a number was found."""
    if not exercise.is_function:
        return frozenset()
    return frozenset((exercise.name, *TWINS.get(exercise.name, ())))
