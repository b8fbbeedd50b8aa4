"""Searches for one edit, or else two, after which a student's code passes every test."""

import ast
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from ..trees import CodeEdit, CodeTree, Loop, assigned_name, place_of, variables_in
from .bench import Bench, EditScore, OutOfStepsError
from .edits import expressions, statements, wrappings
from .edits.borrowings import borrowings
from .edits.insertions import insertions, missing_steps, record_updates
from .edits.repetitions import everywhere
from .edits.vocabulary import Vocabulary
from .observation import Observation
from .trust import (
    RASH,
    Doubt,
    changes_our_line,
    drops_a_fact,
    empties_a_branch,
    fudges_a_count,
    inputs_ignored,
    is_natural,
    is_roundabout,
    variables_used,
)

_WORTH_A_PART = ("wrong-test", "missing-case")  # borrowings that count if they only help
_FUDGES = (fudges_a_count, drops_a_fact, changes_our_line)
_FIRST_STEPS = 4  # edits that are tried together with a second


class Repairs:
    def __init__(self, bench: Bench, seen: Observation) -> None:
        self._bench, self._seen, self._tree = bench, seen, seen.tree
        self.helpful: list[tuple[EditScore, CodeEdit]] = []  # edits that are no whole fix
        self._spare_inputs = max(
            map(inputs_ignored, (seen.tree.root, ast.parse(bench.exam.solution)))
        )

    def single(self, preference: Callable[[CodeEdit], tuple[int, ...]]) -> CodeEdit | None:
        """Returns the best of the first kind of edit that works, unless that is in doubt."""
        found: dict[object, tuple[Doubt, CodeEdit]] = {}
        if not self._bench.score(self._tree.root).fixed:  # or it fails only after other calls
            try:
                for edits in self._rounds(self._seen):
                    self._try(edits, found)
                    if not all(any(doubt) for doubt, _ in found.values()):
                        break
            except OutOfStepsError:
                if not found:
                    raise
        ranked = sorted(found.values(), key=lambda pair: (pair[0], preference(pair[1])))
        return ranked[0][1] if ranked else None

    def doubt(self, edit: CodeEdit) -> Doubt:
        """Returns the reasons to think that an edit which passes has only got round the bug."""
        wrong, mended, broken = self._bench.on_fresh(self._tree.edited(edit.changes))
        return Doubt(wrong - mended + broken, self._makes_up(edit))

    def _makes_up(self, edit: CodeEdit) -> bool:
        solution = self._bench.exam.solution
        is_odd = is_roundabout(edit) or empties_a_branch(edit, self._tree)
        return is_odd or any(sign(edit, self._tree, solution) for sign in _FUDGES)

    def _rounds(self, seen: Observation) -> Iterator[Iterable[CodeEdit]]:
        words = Vocabulary(self._bench.exam.solution, self._bench.exam.expected, seen)
        if seen.outcome.stopped:  # each try that runs on costs much, so the likeliest come first
            yield from (statements.alterations(seen), missing_steps(seen))
            yield (e for e in wrappings.additions(seen, words) if e.cause == "off-by-one")
        yield chain(expressions.replacements(seen, words), statements.alterations(seen))
        yield record_updates(seen)
        yield everywhere(seen, expressions.replacements(seen, words))
        yield chain(wrappings.additions(seen, words), statements.removals(seen))
        yield chain(statements.renamings(seen), insertions(seen))
        yield wrappings.terms(seen, words)

    def _try(self, edits: Iterable[CodeEdit], found: dict[object, tuple[Doubt, CodeEdit]]) -> None:
        for edit in edits:
            doubt = found[place][0] if (place := self._line_of(edit)) in found else None
            if doubt is not None and not (doubt.misses or doubt.makes_up > self._makes_up(edit)):
                continue
            score = self._bench.score(root := self._tree.edited(edit.changes))
            if not score.is_complete:
                is_closer = self._bench.is_closer(score.outcome)
                if not score.broken and (score.fixed or is_closer) and self._may_be_a_part(edit):
                    self.helpful.append((score, edit))
            elif inputs_ignored(root) <= self._spare_inputs:
                if not self._bench.confirms(root, is_strict=not is_natural(edit)):
                    continue
                own = self.doubt(edit)
                if doubt is None or own < doubt:
                    found[place] = own, self._where_needed(edit, own)

    def _where_needed(self, edit: CodeEdit, doubt: Doubt) -> CodeEdit:
        """Drops each place that only reads like those that are wrong."""
        for node in list(edit.changes) if edit.is_repeated else ():
            if rest := {old: new for old, new in edit.changes.items() if old is not node}:
                less = edit._replace(at=next(iter(rest)), changes=rest, is_repeated=len(rest) > 1)
                if self._bench.passes(self._tree.edited(rest)) and self.doubt(less) <= doubt:
                    edit = less
        return edit

    def _may_be_a_part(self, edit: CodeEdit) -> bool:
        """A result for a special case mends a test or two of almost any wrong answer."""
        if edit.cause in ("special-case", "no-base-case"):
            guard = edit.changes[edit.at][0]
            has_its_own = isinstance(edit.at, ast.If) and statements.has_acted(self._seen, edit.at)
            return isinstance(guard.test, ast.UnaryOp) and not has_its_own
        is_wording = isinstance(edit.at, ast.Constant) and isinstance(edit.at.value, str)
        if is_wording and not self._bench.exam.has_one_result:  # where the words are their own
            return False
        is_a_guard = isinstance(edit.at, ast.Return) and empties_a_branch(edit, self._tree)
        return not (is_a_guard or fudges_a_count(edit, self._tree, self._bench.exam.solution))

    def _line_of(self, edit: CodeEdit) -> tuple[str, int]:
        return self._tree.definition_of(edit.at).name, vars(edit.at)["lineno"]

    def borrowed(self, ours: Observation) -> Iterator[CodeEdit]:
        """Yields each piece of our solution that completes the student's plan, and needs it."""
        for edit in borrowings(self._seen, ours):
            root = self._tree.edited(edit.changes)
            if not variables_used(self._tree.root) <= variables_used(root):
                continue
            if (score := self._bench.score(root)).fixed and not (score.broken or score.is_complete):
                self.helpful += [(score, edit)] if self._is_worth_a_part(edit) else []
            if (
                score.is_complete
                and not any(self._bench.score(each).is_complete for each in self._cut(root, edit))
                and self._bench.confirms(root, is_strict=True)
            ):
                yield edit

    def _is_worth_a_part(self, edit: CodeEdit) -> bool:
        """No one case is missing from code that stops with an error, or is right for none."""
        is_ever_right = len(self._bench.exam.wrong) < len(self._bench.exam.tasks)
        may_lack_a_case = is_ever_right and not self._seen.error
        return edit.cause in _WORTH_A_PART and (edit.cause != "missing-case" or may_lack_a_case)

    def _cut(self, root: ast.Module, edit: CodeEdit) -> Iterator[ast.Module]:
        """Yields the repaired code without each of the student's main steps, or joined test."""
        tree, ran = CodeTree(root), {place_of(node) for node in self._seen.statements}
        new = [each for each in tree.all(ast.stmt) if place_of(each) is None]
        replaced = variables_in(new, ast.Store)
        for node in tree.all(ast.stmt):
            is_telling = isinstance(node, Loop | ast.Return | ast.If | ast.AugAssign)
            is_telling = is_telling or assigned_name(node) in (*variables_in(node), *replaced)
            if is_telling and place_of(node) in ran:
                yield tree.edited({node: []})
        if edit.cause in ("test-too-wide", "test-too-narrow"):
            [added] = (each for each in edit.changes[edit.at].values if place_of(each) is None)
            yield self._tree.edited({edit.at: added})

    def best_help(self, case: int) -> CodeEdit | None:
        """Returns an edit that mends half of the tests that fail like this one, and breaks none."""
        bench = self._bench
        for _, edit in sorted(self._tame(), key=self._promise)[:_FIRST_STEPS]:
            score = bench.score(root := self._tree.edited(edit.changes), thorough=True)
            is_enough = score.fixed * (3 if is_natural(edit) else 2) >= len(
                bench.failing_alike(case)
            )
            wrong, mended, broken = bench.on_fresh(root)
            # An odd edit mends a few tests of almost any wrong plan, so fresh inputs must agree.
            is_confirmed = (4 if is_natural(edit) else 2) * mended >= wrong
            is_a_gain = is_enough and is_confirmed and not (score.broken or broken)
            if is_a_gain and not self._shuts_a_branch(edit, root):
                return edit
        return None

    def _shuts_a_branch(self, edit: CodeEdit, root: ast.Module) -> bool:
        """Whether it only keeps the lines under a test from ever running, whatever it seems."""
        test = self._tree.statement_of(edit.at)
        if test is edit.at or not isinstance(test, ast.If) or test.body[0] not in self._seen.last:
            return False
        return place_of(test.body[0]) not in map(place_of, self._bench.reached(CodeTree(root)))

    def _tame(self) -> Iterator[tuple[EditScore, CodeEdit]]:
        for score, edit in self.helpful:
            if score.fixed and not is_roundabout(edit) and edit.cause not in RASH:
                yield score, edit

    def _promise(self, pair: tuple[EditScore, CodeEdit]) -> tuple[float, ...]:
        """After an error, any edit that gets past it passes a few tests by luck."""
        score, edit = pair
        is_odd, closeness = not is_natural(edit), self._bench.closeness(score.outcome)
        is_lucky = is_odd and bool(self._seen.error)
        return is_roundabout(edit), is_lucky, -score.fixed, is_odd, -closeness

    def first_of_two(self) -> CodeEdit | None:
        """Looks for an edit that helps, and after which one more makes every case pass."""
        bench = self._bench
        ranked = sorted(self.helpful, key=self._promise)
        ranked.sort(key=lambda pair: pair[1].cause in _WORTH_A_PART)
        by_line = {self._line_of(edit): edit for _, edit in reversed(ranked)}
        for first in [edit for _, edit in ranked if edit in by_line.values()][:_FIRST_STEPS]:
            tree = CodeTree(self._tree.edited(first.changes))
            if bench.score(tree.root, thorough=True).broken or self._shuts_a_branch(
                first, tree.root
            ):
                continue  # it is no step forward
            seen = bench.observe(tree, bench.first_failing(tree.root))
            for second in chain.from_iterable(self._rounds(seen)):
                if self._go_together(first, second) and bench.passes(tree.edited(second.changes)):
                    is_enough = bench.passes(self._tree.edited(second.changes))
                    return second if is_enough else first
        return None

    def _go_together(self, first: CodeEdit, second: CodeEdit) -> bool:
        """A second edit to a line may only undo the first, and two odd ones can fake anything."""
        line, is_confirmed = self._line_of(first)[1], bool(self._bench.fresh)
        if getattr(second.at, "lineno", line) == line:
            is_likely = is_natural(first) and (is_natural(second) or is_confirmed)
            return second.cause != first.cause and is_likely
        is_likely = is_natural(first) or is_natural(second) or is_confirmed
        return is_likely and not is_roundabout(first)
