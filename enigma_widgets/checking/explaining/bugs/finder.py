"""Chooses the line to point at, from the surest evidence that there is.

1. A common slip whose mend makes every case pass.
2. Any small edit that does so. The likelier kinds of edit are tried first.
3. A common slip whose mend helps; or one that is never right, if its mend changes the result.
4. The line at which Python stopped.
5. An edit that helps: with a second it mends every case, or alone many, and it breaks none.
6. A loop that never ends, or the only line that there is.
"""

import ast
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import IOBase
from itertools import chain, islice
from typing import Any

from ...running.outcome import Outcome
from ...running.plain import same
from .bench import Bench, Exam, OutOfStepsError, Score
from .copying.surroundings import UnavailableError
from .edits import expressions, statements
from .edits.solution import Solution
from .errors import cause_of, why_it_stopped
from .finding import Finding
from .observation import Observation
from .slips import slips_in
from .slips.slip import Slip
from .trees import Edit, Loop, Tree, text
from .values import values_in

_BUDGET = 700_000  # steps; a third of it where the student has waited for an endless loop
_FIRST_STEPS = 3  # edits that are tried together with a second


def find_bug(exam: Exam, answer: Any, outcome: Outcome) -> Finding | None:
    """None when unsure. ``outcome`` is what the answer really gave in the first failing case."""
    try:
        return search(exam, answer, outcome)
    except Exception:  # code of a shape that nothing here foresaw must not cost its check
        return None


def search(exam: Exam, answer: Any, outcome: Outcome) -> Finding | None:
    with warnings.catch_warnings(action="ignore"), suppress(UnavailableError, OutOfStepsError):
        bench = Bench(exam, answer, _BUDGET // 3 if outcome.stopped else _BUDGET)
        if bench.failing and _acts_alike(bench, outcome):
            return _Search(bench).finding()
    return None


def _acts_alike(bench: Bench, real: Outcome) -> bool:
    """A copy that acts otherwise explains nothing, unless the reason is what earlier calls left."""
    copy, program = bench.own_outcome, bench.program
    if copy.problem and copy.problem.is_a(UnavailableError):
        return False
    values = program.globals.values()
    has_state = any(isinstance(value, list | dict | set | IOBase) for value in values)
    if has_state or program.tree.functions[0].args.defaults or real.stopped:
        return True
    if real.problem or copy.problem:
        errors = [each.problem and each.problem.error.partition(":")[0] for each in (real, copy)]
        return errors[0] == errors[1]
    return same(real.value, copy.value)


def _telling_call(bench: Bench) -> Observation:
    """The simplest failing call, unless it is so simple that no loop goes round in it."""
    tree = bench.program.tree
    loops = [node for node in tree.nodes if isinstance(node, Loop)]
    first = bench.observe(tree, bench.failing[0])
    if first.outcome.stopped or not loops or any(loop.body[0] in first.last for loop in loops):
        return first
    for number in bench.failing[1:3]:
        seen = bench.observe(tree, number)
        if any(loop.body[0] in seen.last for loop in loops) and not seen.outcome.stopped:
            bench.put_first(number)
            return seen
    return first


def _endless(seen: Observation, loop: ast.While) -> str:
    if isinstance(loop.test, ast.Constant):
        return "starts a loop that never reaches a `break` or a `return` in the call below."
    facts = values_in(seen, loop.test, "was")
    words = f"goes on finding {text(loop.test)} true, so the loop never ends."
    return f"{words} When it was stopped, {facts}." if facts else words


class _Search:
    def __init__(self, bench: Bench) -> None:
        self._bench, self._tree = bench, bench.program.tree
        self._seen = _telling_call(bench)
        self._case = bench.failing[0]
        self._likely: list[tuple[tuple[bool, int], Slip]] = []  # each after its merit
        self._partial: list[tuple[Score, Edit]] = []

    def finding(self) -> Finding | None:
        with suppress(OutOfStepsError):
            if slip := self._mending_slip():
                return self._of_slip(slip)
            if edit := self._mending_edit():
                there = (s for _, s in self._likely if self._place(s.at) == self._place(edit.at))
                slip = next(there, None)
                return self._of_slip(slip) if slip else self._of_edit(edit, "make every test pass")
            if not self._likely and not self._seen.error and (edit := self._first_of_two()):
                return self._of_edit(edit, "help. It needs a second small change as well")
        if self._likely:
            return self._of_slip(max(self._likely, key=lambda pair: pair[0])[1])
        return self._without_a_mend()

    def _mending_slip(self) -> Slip | None:
        for slip in slips_in(self._seen):
            scores: list[Score] = []
            for mend in slip.mends:
                root = self._tree.edited(mend)
                scores.append(self._bench.score(root, thorough=len(slip.mends) < 4))
                if scores[-1].is_complete and self._bench.passes_the_rest(root):
                    return slip
            gain = max((score.mended for score in scores if not score.broken), default=0)
            if self._bears_on_it(slip, scores, gain):
                self._likely.append(((slip.is_always_wrong, gain), slip))
        return None

    def _bears_on_it(self, slip: Slip, scores: list[Score], gain: int) -> bool:
        """Though no mend makes every case pass, as there is another bug too."""
        if not slip.is_always_wrong:
            if self._seen.error:  # any value at all would look like progress
                return False
            is_closer = any(self._is_closer(s.outcome, 0.2) and not s.broken for s in scores)
            return is_closer or gain * 2 >= len(self._bench.failing)
        ran = (s.outcome for s in scores if self._seen.outcome.problem or not s.outcome.problem)
        return gain > 0 or not scores or any(map(self._bench.differs, ran))

    def _mending_edit(self) -> Edit | None:
        for edits in self._rounds(self._seen):
            found: dict[object, Edit] = {}
            try:
                self._try(edits, found)
            except OutOfStepsError:
                if not found:
                    raise
            for edit in sorted(found.values(), key=self._preference):
                if self._bench.passes_the_rest(self._tree.edited(edit.changes)):
                    return edit
        return None

    def _rounds(self, seen: Observation) -> Iterator[Iterable[Edit]]:
        exam = self._bench.exam
        solution = Solution(exam.solution, exam.tasks[0].name, exam.expected, seen)
        yield chain(expressions.replacements(seen, solution), statements.alterations(seen))
        yield chain(expressions.additions(seen, solution), statements.removals(seen))
        yield expressions.everywhere(seen, expressions.replacements(seen, solution))
        yield chain(statements.renamings(seen), statements.insertions(seen))
        yield solution.rewrites()
        yield solution.insertions()

    def _try(self, edits: Iterable[Edit], found: dict[object, Edit]) -> None:
        for edit in edits:
            place = self._place(edit.at)
            if place not in found:
                score = self._bench.score(self._tree.edited(edit.changes))
                if score.is_complete:
                    found[place] = edit
                elif not score.broken and (score.mended or self._is_closer(score.outcome)):
                    self._partial.append((score, edit))

    def _is_closer(self, outcome: Outcome, by: float = 0.0) -> bool:
        return self._bench.closeness(outcome) - by > self._bench.closeness(self._bench.own_outcome)

    def _first_of_two(self) -> Edit | None:
        """An edit that helps, and after which one more makes every case pass."""
        bench = self._bench
        best = sorted(self._partial, key=lambda p: (-p[0].mended, -bench.closeness(p[0].outcome)))
        by_place = {self._place(edit.at): edit for _, edit in reversed(best)}
        for first in [edit for _, edit in best if edit in by_place.values()][:_FIRST_STEPS]:
            tree = Tree(self._tree.edited(first.changes))
            seen = bench.observe(tree, bench.first_failing(tree.root))
            for second in chain.from_iterable(islice(self._rounds(seen), 4)):
                root = tree.edited(second.changes)
                if bench.passes(root):
                    return first
        return None

    def _place(self, node: Any) -> tuple[str, int]:
        return self._tree.function_of(node).name, node.lineno

    def _preference(self, edit: Edit) -> tuple[bool, ...]:
        """A changed start or loop can often make up for a faulty comparison further down."""
        stopped_at = [self._place(each) for each in self._seen.error_nodes]
        is_loop = isinstance(self._tree.statement_of(edit.at), ast.For)
        return self._place(edit.at) not in stopped_at, not isinstance(edit.at, ast.Compare), is_loop

    def _without_a_mend(self) -> Finding | None:
        seen = self._seen
        if seen.error_nodes:
            cause = cause_of(seen)
            is_earlier = cause is not seen.error_nodes[-1]
            words = "stores `None`: the call there gives nothing back." if is_earlier else ""
            return self._at(cause, words)
        if self._partial:
            score, edit = max(self._partial, key=lambda pair: pair[0].mended)
            if score.mended * 3 >= len(self._bench.failing):
                return self._of_edit(edit, "get more of the tests right")
        if seen.outcome.stopped and isinstance(loop := seen.culprit, ast.While):
            return self._at(loop, _endless(seen, loop))
        working = [
            s for s in self._tree.all(ast.stmt) if not isinstance(s, ast.Expr | ast.FunctionDef)
        ]
        if len(working) == 1 and len(self._tree.functions) == 1:
            return self._at(working[0], "works out the wrong result.")
        return None

    def _of_slip(self, slip: Slip) -> Finding:
        return self._at(slip.at, slip.words)._replace(slip=slip.id, change=slip.change)

    def _of_edit(self, edit: Edit, effect: str) -> Finding:
        finding = self._at(edit.at, "")
        statement = self._tree.statement_of(edit.at)
        head = next(
            (
                getattr(statement, part)
                for part in ("test", "iter", "items")
                if hasattr(statement, part)
            ),
            statement,
        )
        facts = "" if self._seen.error else values_in(self._seen, head, "was")
        again = (
            " last" if self._seen.times[statement] > 1 or isinstance(statement, ast.While) else ""
        )
        also = ", and the same wherever it is repeated," * edit.is_repeated
        words = f"A small change at line {finding.line}{also} would {effect}."
        words += f" When that line{again} ran in the call below, {facts}." if facts else ""
        return finding._replace(words=words, change=edit.kind)

    def _at(self, node: Any, words: str) -> Finding:
        function, line = self._place(node)
        part = f", at {text(node)}" if isinstance(node, ast.expr) else ""
        return Finding(
            self._bench.program.excerpts[function],
            line,
            f"Line {line} {words}" if words else "",
            where=f"Look at line {line} of `{function}`{part}.",
            error_words=why_it_stopped(self._seen),
            case=self._case,
        )
