"""Which of the kit's own functions would do an exercise for a student."""

from ...checking.exercise import Exercise


def barred_for(exercise: Exercise) -> frozenset[str]:
    """A value is exempt: nobody can tell how a number was found."""
    if not exercise.is_function:
        return frozenset()
    return frozenset((exercise.name, *(name.partition(".")[2] for name in exercise.barred)))
