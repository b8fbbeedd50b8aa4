"""Changes that bring in one piece of our solution, put into the student's own names.

They find the step or the case that an unfinished answer lacks, which no small edit would.
"""

import ast
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise, product
from typing import Any

from ...trees import (
    BLOCKS,
    CodeEdit,
    Loop,
    assigned_name,
    changed,
    changes_to,
    changes_variable,
    expression,
    filled,
    line_after,
    name,
    variable_in,
    variables_in,
    walk,
)
from ...values import is_data
from ..observation import Observation
from .sites import sites

_LARGEST_SHARE = 0.55  # of our solution; more would be our plan, and no longer theirs
_MOST_NAMINGS = 4
_WORKED_OUT = (ast.BinOp, ast.Call, ast.Subscript, ast.IfExp, ast.Compare)
_JOININGS = (("a", "wrong-test"), ("a and x", "test-too-wide"), ("x or a", "test-too-narrow"))


def borrowings(seen: Observation, ours: Observation) -> Iterator[CodeEdit]:
    size = sum(len(list(walk(function.body))) for function in ours.tree.functions)
    ran = {seen.tree.function_of(node) for node in seen.statements}
    pairs = [
        _Borrower(seen, theirs, ours, own, _LARGEST_SHARE * size)
        for theirs in seen.tree.functions
        for own in ours.tree.functions
        if theirs in ran and theirs.name == own.name
    ]
    for edits in (_Borrower.tests, _Borrower.steps, _Borrower.expressions):
        for pair in pairs:
            yield from edits(pair)


class _Borrower:
    """Borrows for one function of the student's, from ours of the same name."""

    def __init__(
        self, seen: Observation, theirs: Any, ours: Observation, own: Any, largest: float
    ) -> None:
        self._seen, self._theirs, self._ours, self._own = seen, theirs, ours, own
        self._largest = largest
        self._ran = [node for node in seen.statements if seen.tree.function_of(node) is theirs]
        self._held = _values_held(seen, theirs), _values_held(ours, own)

    def tests(self) -> Iterator[CodeEdit]:
        """Yields edits that join a test of ours to one of theirs, or put it over a line."""
        ours = [part for test in _tests_in(self._own) for part in (*_sides_of(test), test)]
        theirs = [test for test in _tests_in(self._theirs) if self._seen.ran(test)]
        pairs = [
            (test, each)
            for part in ours
            for new in self._renamed(part)
            for each in (new, expression("not x", x=new))
            for test in theirs
            if _is_in_loop(self._ours, part) or not _is_in_loop(self._seen, test)
        ]
        for test, new in pairs:
            for form, cause in _JOININGS:
                yield CodeEdit(test, {test: expression(form, x=test, a=new)}, cause)
        borrowed = [new for part in ours for new in self._renamed(part)]
        borrowed += [expression("not x", x=each) for each in borrowed]
        for node, new in product(self._ran, borrowed):
            # For all that is under an `if`, the tests above have tried the same.
            outer = self._seen.tree.parents[node]
            is_guarded = isinstance(outer, ast.If) and outer.body == [node] and not outer.orelse
            if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr) and not is_guarded:
                yield CodeEdit(node, {node: ast.If(new, [filled(node, {})], [])}, "missing-test")

    def steps(self) -> Iterator[CodeEdit]:
        """Yields edits that put a statement of ours, or two, between their lines."""
        for piece in self._statements():
            for new in (each for each in self._renamed(piece) if not self._starts_over(each)):
                cause = "missing-case" if self._is_a_new_case(new) else "missing-work"
                for node in reversed(self._ran):
                    yield CodeEdit(node, {node: [*new, node]}, cause, gap=node.lineno)
                    is_last = self._seen.tree.block_of(node)[-1] is node
                    if is_last and not isinstance(node, ast.Return):
                        yield CodeEdit(node, {node: [node, *new]}, cause, gap=line_after(node))

    def _is_a_new_case(self, piece: list[ast.stmt]) -> bool:
        """Whether it starts with its only `if`, which has no `else` and asks what they do not."""
        first, *others = piece
        if not isinstance(first, ast.If) or first.orelse:
            return False
        is_asked = ast.unparse(first.test) in map(ast.unparse, _tests_in(self._theirs))
        return not (is_asked or any(isinstance(each, ast.If) for each in others))

    def _starts_over(self, piece: list[ast.stmt]) -> bool:
        """Whether it throws away what one of their loops has worked out, to do that again."""
        loops = [node for node in self._ran if isinstance(node, Loop)]
        fresh = [assigned_name(n) for n in piece if assigned_name(n) not in variables_in(n)]
        has_loop = any(isinstance(each, Loop) for each in walk(piece))
        stored = variables_in(piece, ast.Store) if has_loop else fresh
        return any(v in variables_in(loops, ast.Store) or changes_to(v, loops) for v in stored)

    def _statements(self) -> Iterator[list[ast.stmt]]:
        blocks = (getattr(n, part, []) for n in walk(self._own) for part in BLOCKS)
        for block in (each for each in blocks if isinstance(each, list)):
            nodes = [n for n in block if n in self._ours.last and not isinstance(n, ast.Global)]
            yield from ([node] for node in nodes)
            yield from (node.body for node in nodes if isinstance(node, ast.If) and node.orelse)
            yield from map(list, pairwise(nodes))
            for node in (each for each in nodes if isinstance(each, ast.If) and each.orelse):
                yield [changed(node, orelse=[])]
                yield [ast.If(expression("not x", x=node.test), node.orelse, [])]

    def expressions(self) -> Iterator[CodeEdit]:
        """Yields edits that put an expression of ours for one of theirs with a like value."""
        ours = [n for n in walk(self._own) if isinstance(n, _WORKED_OUT) and n in self._ours.last]
        theirs = [n for n in sites(self._seen) if self._seen.tree.function_of(n) is self._theirs]
        if self._seen.error:  # a longer list or text would only put the error off
            theirs = [node for node in theirs if not variable_in(node)]
        for piece in filter(variables_in, ours):
            kind = type(self._ours.value(piece))
            alike = [node for node in theirs[::-1] if type(self._seen.value(node)) is kind]
            for new, node in product(self._renamed(piece), alike):
                if {*variables_in(node)} <= {*variables_in(new)} and kind is not type(None):
                    yield CodeEdit(node, {node: new}, "wrong-working")

    def _renamed(self, piece: Any) -> Iterator[Any]:
        """Yields the piece in the student's names, the likeliest naming first."""
        if len(list(walk(piece))) > self._largest:
            return
        known = self._ours.tree.variables(self._own)
        used = [v for v in (*variables_in(piece), *variables_in(piece, ast.Store)) if v in known]
        used = list(dict.fromkeys(used))
        choices = [self._stand_ins(each, piece) for each in used]
        namings = (n for n in product(*choices) if len(set(map(ast.dump, n))) == len(n))
        for naming in islice(namings, _MOST_NAMINGS):
            new = _with_names(piece, dict(zip(used, naming, strict=True)))
            yield from [new] if len(list(walk(new))) <= self._largest else []

    def _stand_ins(self, variable: str, piece: Any) -> list[ast.expr]:
        """Returns their variables that held the values that ours did, or else its own working."""
        ours, theirs = (
            run.tree.parameters(node)
            for run, node in ((self._ours, self._own), (self._seen, self._theirs))
        )
        if variable in ours[: len(theirs)]:
            return [name(theirs[ours.index(variable)])]
        loops = [
            each.target for each in walk(piece) if isinstance(each, ast.For | ast.comprehension)
        ]
        if variable in variables_in(loops, ast.Store):
            return [name(f"each_{variable}")]
        held = self._held[1].get(variable, set())
        likeness = {each: _likeness(held, its) for each, its in self._held[0].items()}
        alike = sorted(filter(likeness.get, likeness), key=likeness.__getitem__, reverse=True)
        stores = [node for node in walk(self._own) if changes_variable(node, variable)]
        if len(stores) == 1 and assigned_name(stores[0]):
            value: Any = getattr(stores[0], "value", None)
            if stores[0] in walk(piece):
                return [*map(name, alike[:1]), name(f"new_{variable}".replace(".", "_"))]
            if variable not in variables_in(value):
                return [*map(name, alike[:1]), *islice(self._renamed(value), 1)]
        return list(map(name, alike[:2]))


def _values_held(seen: Observation, function: ast.FunctionDef) -> dict[str, set[tuple[type, str]]]:
    held: dict[str, set[tuple[type, str]]] = {each: set() for each in seen.tree.variables(function)}
    for visit in seen.visits[:200]:
        is_here = visit.frame.f_code.co_name == function.name
        for variable, value in (visit.after or visit.before).items():
            if variable in held and (is_here or "." in variable) and is_data(value):
                held[variable].add((type(value), repr(value)))
    return held


def _likeness(ours: set[tuple[type, str]], theirs: set[tuple[type, str]]) -> float:
    """Returns more for variables that held more of the same values, and 0 for other types."""
    if not {kind for kind, _ in ours} & {kind for kind, _ in theirs}:
        return 0
    return 1 + len(ours & theirs) / len(ours | theirs)


def _with_names(node: Any, names: dict[str, ast.expr]) -> Any:
    if isinstance(node, list):
        return [_with_names(each, names) for each in node]
    if not isinstance(node, ast.AST) or not node._fields:
        return node
    if new := names.get(variable_in(node)):
        return changed(new, ctx=vars(node)["ctx"]) if variable_in(new) else new
    return type(node)(**{part: _with_names(value, names) for part, value in ast.iter_fields(node)})


def _tests_in(function: ast.FunctionDef) -> list[ast.expr]:
    """Returns what its `if`s and `while`s ask, and the comparisons that it returns or stores."""
    found: list[Any] = []
    for node in walk(function):
        found += getattr(node, "ifs", None) or [getattr(node, "test", None)]
        if isinstance(node, ast.Return | ast.Assign):
            found += [node.value] if isinstance(node.value, ast.Compare | ast.BoolOp) else []
    return [each for each in found if each and variables_in(each)]


def _is_in_loop(seen: Observation, node: ast.AST) -> bool:
    own = seen.tree.statement_of(node)
    return isinstance(own, ast.While) or bool(seen.tree.loops_around(own))


def _sides_of(test: ast.expr) -> Sequence[ast.expr]:
    return test.values if isinstance(test, ast.BoolOp) else []
