"""The mistakes that beginners make in any exercise, each spotted by its shape, with its fixes.

Spotting one proves nothing: the finder names it only if fixing it bears on the failure.
"""

from collections.abc import Iterator

from ..observation import Observation
from . import classes, conditions, loops, names, results
from .slip import Slip

# These do their harm before the failing call, or before the first line of it.
_EARLIER = (
    classes.misspelt_init,
    classes.no_self,
    classes.shared_list,
    loops.started_outside,
    loops.shared_default,
)
_SPOTTERS = (
    *_EARLIER,
    classes.hidden_method,
    results.error_not_raised,
    results.sign_after_equals,
    results.thrown_away,
    results.nothing_stored,
    names.not_called,
    conditions.or_chain,
    loops.changed_while_looping,
    loops.returns_too_early,
    loops.first_of_equals,
    names.in_quotes,
    names.same_list_twice,
    names.changed_argument,
    conditions.never_equal,
    conditions.ordered_as_text,
    names.opened_outside,
    results.not_returned,
)


def slips_in(seen: Observation) -> Iterator[Slip]:
    """Yields those in code that ran. One that is made several times is fixed everywhere too."""
    for spot in _SPOTTERS:
        slips = list(spot(seen))
        fixes = (slip.fixes[0] for slip in slips if slip.fixes)
        everywhere = {node: new for fix in fixes for node, new in fix.items()}
        for slip in slips:
            if (
                spot in _EARLIER
                or seen.ran(slip.at)
                or seen.tree.statement_of(slip.at) in seen.last
            ):
                is_repeated = slip.is_always_wrong and slip.fixes and slips[1:]
                yield slip._replace(fixes=[*slip.fixes, everywhere]) if is_repeated else slip
