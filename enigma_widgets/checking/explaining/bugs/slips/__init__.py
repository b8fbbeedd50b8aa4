"""The slips that beginners make in any exercise, each spotted by its shape, with its mends.

Spotting one proves nothing: the finder names it only if mending it bears on the failure.
"""

from collections.abc import Iterator

from ..observation import Observation
from . import conditions, loops, names, results
from .slip import Slip

_SPOTTERS = (
    names.overwritten_parameter,
    results.thrown_away,
    results.nothing_stored,
    names.not_called,
    conditions.or_chain,
    loops.variable_assigned,
    loops.started_outside,
    loops.changed_while_looping,
    loops.started_too_often,
    loops.started_too_seldom,
    loops.returns_too_early,
    loops.replaced_each_time,
    loops.first_of_equals,
    names.in_quotes,
    names.without_quotes,
    names.list_for_item,
    names.same_list_twice,
    names.changed_argument,
    conditions.separate_ifs,
    conditions.text_and_number,
    names.left_over_variable,
    results.not_returned,
)


def slips_in(seen: Observation) -> Iterator[Slip]:
    """Those in code that ran. One that is made several times can be mended everywhere at once."""
    for spot in _SPOTTERS:
        slips = list(spot(seen))
        mends = (slip.mends[0] for slip in slips if slip.mends)
        everywhere = {node: new for mend in mends for node, new in mend.items()}
        for slip in slips:
            has_run = seen.ran(slip.at) or seen.tree.statement_of(slip.at) in seen.last
            if has_run or spot is loops.started_outside:  # which does its harm in earlier calls
                is_repeated = slip.is_always_wrong and slip.mends and slips[1:]
                yield slip._replace(mends=[*slip.mends, everywhere]) if is_repeated else slip
