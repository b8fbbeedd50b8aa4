"""Chooses the line to point at, and what to say of it, from the surest evidence that there is.

1. A common mistake, or else any small edit, whose fix makes every case pass.
2. A common mistake whose fix helps.
3. A piece of our solution, or two small edits, that make every case pass.
4. What the run shows: where an error's bad value was made, an endless loop, a lost value.
5. An edit that mends most of the failing cases.
6. How the result came about, and what other inputs and our solution show of the plan.
"""

import ast
import gc
import warnings
from collections.abc import Collection, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from dataclasses import replace
from functools import cached_property
from io import StringIO
from itertools import chain
from typing import Any

from ...judging import holds
from ...running.outcome import Outcome
from ..crashes import hint_for
from ..trees import CodeEdit, CodeTree, changes_to
from . import origins, signs
from .bench import Bench, EditScore, Exam, OutOfStepsError
from .copying.surroundings import UnavailableError
from .experiments import contrast, stops_short
from .finding import Finding
from .first_look import acts_alike, telling_call
from .ideas import left_out_of_task, other_way
from .layout import badly_written
from .loose_ends import empty_branches, loose_ends
from .model import method_left_out, where_ours_differs, wrong_helper
from .observation import Observation
from .repairs import Repairs
from .slips import slips_in
from .slips.slip import Slip
from .spoilt import sorted_by_first_item, spoilt_entries
from .story import last_word, story_of, wrong_kind, wrong_part
from .telling import FailingCall
from .trust import Doubt, empties_a_branch, has_a_twin, is_natural

_BUDGET = 600_000  # steps for the search for one edit, and half for each other
_NEAR_THEIR_USE = ("wrong-type", "keys-only", "whole-for-part", "wrong-variable", "missing-step")
_OF_FACTS = ("wrong-start", "wrong-value", "number-left-out")  # which the task may give


def find_bug(exam: Exam, answer: Any, outcome: Outcome) -> Finding | None:
    """Returns None when unsure. ``outcome`` is what the answer gave in the first failing case."""
    try:
        return search(exam, answer, outcome)
    except Exception:  # code of a shape that nothing here foresaw must not cost its check
        return None


def search(exam: Exam, answer: Any, outcome: Outcome) -> Finding | None:
    budget = _BUDGET // 3 if outcome.stopped else _BUDGET  # the student has waited enough
    with (
        _uncollected(),
        warnings.catch_warnings(action="ignore"),
        redirect_stdout(StringIO()),
        suppress(UnavailableError, OutOfStepsError),
    ):
        bench = Bench(exam, answer, budget)
        if bench.failing and acts_alike(bench, outcome):
            found = _Search(bench, budget).finding()
            if _changes_an_argument(bench.program.tree) and not (found and found.fixed):
                return _in_the_results(exam, answer, budget) or found
            return found
    return None


@contextmanager
def _uncollected() -> Iterator[None]:
    """In a big process, one collection of garbage can use up the time that a search is allowed."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _changes_an_argument(tree: CodeTree) -> bool:
    first = tree.functions[0]
    return any(changes_to(each, first) for each in tree.parameters(first) if each != "self")


def _in_the_results(exam: Exam, answer: Any, budget: int) -> Finding | None:
    """Looks past a changed argument, since a wrong result or an error matters more."""

    def is_right(number: int, outcome: Outcome) -> bool:
        return exam.is_right(number, replace(outcome, changed_arguments=False))

    with suppress(OutOfStepsError):
        bench = Bench(exam._replace(is_right=is_right, is_lenient=True), answer, budget)
        return _Search(bench, budget).finding() if bench.failing else None
    return None


class _Search:
    def __init__(self, bench: Bench, budget: int) -> None:
        self._bench, self._tree, self._budget = bench, bench.program.tree, budget
        self._likely: list[tuple[tuple[bool, int], Slip]] = []  # each after its merit
        self._call = FailingCall(bench, telling_call(bench), bench.failing[0])
        self._repairs = Repairs(bench, self._call.seen)

    def finding(self) -> Finding | None:
        for step in (
            self._from_an_empty_branch,
            self._from_a_whole_fix,
            self._from_a_slip,
            self._from_a_borrowing,
            self._from_two_edits,
            self._from_a_stop,
            self._from_a_loose_end,
            self._from_some_help,
            self._from_a_sign,
            self._from_the_result,
        ):
            self._bench.allow(self._budget // (1 if step == self._from_a_whole_fix else 2))
            with suppress(OutOfStepsError):
                if found := step():
                    return found
        return None

    def _another_call(self, case: int) -> FailingCall:
        return FailingCall(self._bench, self._bench.observe(self._tree, case), case)

    def _place(self, node: Any) -> tuple[str, int]:
        return self._tree.definition_of(node).name, node.lineno

    def _our_run(self) -> Observation | None:
        model, case = self._bench.model, self._call.case
        is_right = model is not None and case not in model.failing
        return model.observe(model.program.tree, case) if model and is_right else None

    def _with_task(self, found: Finding) -> Finding:
        if (ours := self._our_run()) is None:
            return found
        words = left_out_of_task(self._call.seen, ours, self._bench.exam)
        return found._replace(contrast=words)

    def _with_contrast(self, found: Finding) -> Finding:
        """Adds what the task or other inputs show, where no small edit will do."""
        if (found := self._with_task(found)).contrast or self._call.seen.outcome.problem:
            return found
        return found._replace(contrast=contrast(self._bench, self._call.case))

    def _from_an_empty_branch(self) -> Finding | None:
        """A fix elsewhere may pass too, but the student has shown where they meant it to go."""
        sign = next(empty_branches(self._call.seen), None)
        return sign and self._with_task(self._call.of_sign(sign))

    def _from_a_whole_fix(self) -> Finding | None:
        for slip in slips_in(self._call.seen):
            if slip.id == "changed-arguments" and self._bench.exam.is_lenient:
                continue
            scores: list[EditScore] = []
            for root in map(self._tree.edited, slip.fixes):
                scores.append(self._bench.score(root, thorough=len(slip.fixes) < 4))
                if scores[-1].is_complete and self._bench.confirms(root):
                    return self._call.with_fix(self._of_slip(slip), root)
            gain = max((score.fixed for score in scores if not score.broken), default=0)
            if self._bears_on_it(slip, scores, gain):
                is_certain = slip.is_always_wrong and slip.id != "changed-arguments"
                self._likely.append(((is_certain, gain), slip))
        if (edit := self._repairs.single(self._preference)) is None:
            return None
        if any(doubt := self._repairs.doubt(edit)):
            self._bench.allow(self._budget // 2)
            with suppress(OutOfStepsError):
                if found := self._from_a_borrowing(doubt):
                    return found
        return self._of_repair(edit)

    def _of_repair(self, edit: CodeEdit) -> Finding:
        """Uses the words for a common mistake on that line, if the edit has taken it away."""
        if there := [s for _, s in self._likely if self._place(s.at) == self._place(edit.at)]:
            fixed = self._bench.observe(CodeTree(self._tree.edited(edit.changes)), self._call.case)
            left = {each.id for each in slips_in(fixed)}
            if slip := next((each for each in there if each.id not in left), None):
                return self._call.with_fix(self._of_slip(slip), fixed.tree.root)
        found = self._call.of_fix(edit)
        return self._with_task(found) if edit.cause in _OF_FACTS else found

    def _bears_on_it(self, slip: Slip, scores: list[EditScore], gain: int) -> bool:
        """Whether fixing this mistake helps, when a second bug still fails some cases."""
        if slip.is_always_wrong:
            return gain > 0 or not scores or self._case_that_shows(slip) is not None
        if self._call.seen.error:  # any value at all would look like progress
            return False
        return gain * 2 >= len(self._bench.failing)

    def _case_that_shows(self, slip: Slip) -> int | None:
        cases = (self._bench.case_that_shows(self._tree.edited(fix)) for fix in slip.fixes[:8])
        return next((case for case in cases if case is not None), None)

    def _preference(self, edit: CodeEdit) -> tuple[int, ...]:
        """Ranks edits. A changed start or loop often only makes up for a faulty comparison."""
        stopped_at = [self._place(each) for each in self._call.seen.interrupted]
        line = self._place(edit.at)[1]
        return (
            self._place(edit.at) not in stopped_at,
            not any(sign.at is edit.at for sign in self._call.lost),
            not (edit.cause == "no-return" and self._call.seen.outcome.value is None),
            not isinstance(edit.at, ast.Compare),
            empties_a_branch(edit, self._tree) or edit.is_repeated,
            not is_natural(edit),
            "input(" in ast.unparse(edit.at) and edit.cause == "off-by-one",
            isinstance(self._tree.statement_of(edit.at), ast.For),
            -line if edit.cause in _NEAR_THEIR_USE or has_a_twin(edit, self._tree) else line,
        )

    def _from_a_slip(self) -> Finding | None:
        best = max(self._likely, key=lambda pair: pair[0], default=None)
        return best and self._of_slip(best[1])

    def _of_slip(self, slip: Slip) -> Finding:
        """Names a common mistake together with a call in which it does harm."""
        call = self._call
        if (case := self._case_that_shows(slip)) is not None and case != call.case:
            other = self._another_call(case)
            again = [s for s in slips_in(other.seen) if (s.id, s.at) == (slip.id, slip.at)]
            call, slip = (other, again[0]) if again else (call, slip)
        return call.of_sign(slip)._replace(is_well_known=True)

    def _from_a_borrowing(self, to_beat: Doubt | None = None) -> Finding | None:
        edits = self._repairs.borrowed(ours) if (ours := self._our_run()) else ()
        surer = (each for each in edits if to_beat is None or self._repairs.doubt(each) < to_beat)
        found = map(self._call.of_fix, surer)
        # One whose effect cannot be shown has most likely got round the bug, and not mended it.
        best = next((each for each in found if each.evidence or each.why_it_stopped), None)
        return best and self._with_contrast(best)

    def _from_two_edits(self) -> Finding | None:
        return (edit := self._repairs.first_of_two()) and self._call.of_first_step(edit)

    @cached_property
    def _reached(self) -> Collection[ast.AST]:
        # A copy starts with what the real calls left behind, and so may skip lines that they ran.
        has_state = any(changes_to(each, self._tree.root) for each in self._bench.program.globals)
        has_state = has_state or any(f.args.defaults for f in self._tree.functions)
        return self._tree.nodes if has_state else self._bench.reached(self._tree)

    def _from_a_stop(self) -> Finding | None:
        call, crash = self._call, self._call.seen.crash
        if call.endless:
            return call.of_sign(call.endless)
        if crash is None:
            return None
        sign = next(origins.origin_of_crash(call.seen, self._reached), None)
        found = call.of_sign(sign) if sign else call.at(crash.node)
        idea = other_way(call.seen, ours) if not sign and (ours := self._our_run()) else ""
        return self._with_task(found._replace(hint=found.hint or hint_for(crash), idea=idea))

    def _from_a_loose_end(self) -> Finding | None:
        if self._call.seen.outcome.stopped:
            return None
        # The simplest call may be too short for a value to be lost.
        for call in chain([self._call], map(self._another_call, self._bench.failing[1:4])):
            if call.lost:
                return call.of_sign(call.lost[0])
        seen, expected = self._call.seen, self._bench.exam.expected[self._call.case]
        sign = next(loose_ends(seen, expected), None)
        found = sign and self._with_task(self._call.of_sign(sign))
        return found and found._replace(is_well_known=found.cause == "never-changed")

    def _from_some_help(self) -> Finding | None:
        edit = self._repairs.best_help(self._call.case)
        return edit and self._with_task(self._call.of_first_step(edit))

    def _from_a_sign(self) -> Finding | None:
        seen, expected = self._call.seen, self._bench.exam.expected[self._call.case]
        found = chain(
            signs.missing_return(seen),
            signs.negative_indexes(seen),
            signs.first_item_only(seen),
            signs.end_left_out(seen),
            spoilt_entries(seen, expected),
            () if seen.outcome.problem else signs.unreached_lines(seen, self._reached, expected),
            sorted_by_first_item(seen),
        )
        return None if seen.outcome.stopped else next(map(self._call.of_sign, found), None)

    def _from_the_result(self) -> Finding | None:
        seen, ours = self._call.seen, self._our_run()
        if seen.outcome.stopped or seen.error:  # which was then in the test's own line
            return None
        sign = next(self._ways_to_the_result(ours), None)
        found = self._call.at(sign.at, sign.gap) if sign else self._call.at(seen.function)
        if sign:
            found = found._replace(cause=sign.id, evidence=sign.words, hint=sign.hint)
        found = self._with_contrast(found if sign and sign.is_sure else found._replace(line=0))
        return found._replace(idea=other_way(seen, ours)) if ours else found

    def _takes_any_order(self, expected: Any) -> bool:
        is_turned = type(expected) is list and expected[::-1] != expected
        return is_turned and holds(
            self._bench.exam.is_right, self._call.case, Outcome(expected[::-1])
        )

    def _ways_to_the_result(self, ours: Observation | None) -> Iterator[Slip]:
        seen, case = self._call.seen, self._call.case
        yield from wrong_helper(seen, ours, self._bench.exam.task) if ours else ()
        if seen.is_whole and (end := last_word(seen)):
            expected = self._bench.exam.expected[case]
            yield from wrong_kind(seen, end, expected) if self._bench.exam.has_one_result else ()
            yield from badly_written(seen, end, expected)
            yield from stops_short(self._bench, seen, end, case)
            if not self._takes_any_order(expected):
                yield from origins.origin_of_result(seen, end, expected)
            end = wrong_part(end, expected)
            yield from where_ours_differs(seen, end, ours) if ours else ()
            yield from method_left_out(seen, end, ours) if ours else ()
            yield from story_of(seen, end)
