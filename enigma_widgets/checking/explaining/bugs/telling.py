"""Puts a repair, or a sign in the run, into a finding about one failing call."""

import ast
from copy import deepcopy
from itertools import zip_longest
from typing import Any

from ...causes import CAUSES
from ..crashes import why_it_stopped
from ..trees import CodeEdit, CodeTree, assigned_name, called_name, filled, lines_in, text
from ..values import UNKNOWN, kind_of
from . import signs
from .bench import Bench
from .copying.program import PROGRAM
from .endless import endless_run
from .finding import Finding
from .observation import Observation
from .parting import PASSING, where_they_part
from .slips.slip import Slip
from .trust import is_a_start

_KEPT_APART = "<end of else>"
_PLURALS = {"text": "texts", "a number": "numbers", "a bool": "bools", "a list": "lists"}
_ALL_PASS = "the tests pass"
_NEARER = "a result comes nearer to the right one"
_REPEATED = "That takes a like change in more than one place."
_OF_INDENTING = ("indented-too-far", "not-indented", "too-many-tests")
_TWO_LINES = "The step below it goes with it."
_MORE = "Fix this first, then check again: there may be more to change."


class FailingCall:
    def __init__(self, bench: Bench, seen: Observation, case: int) -> None:
        self._bench, self._tree = bench, seen.tree
        self.seen, self.case = seen, case
        self.lost = list(signs.lost_values(seen))
        self.endless = next(endless_run(seen), None)

    def at(self, node: Any, gap: int = 0) -> Finding:
        crash, endless = self.seen.crash, self.endless
        stopped = endless.words if endless else why_it_stopped(crash) if crash else ""
        code = self._bench.program.excerpts[self._tree.definition_of(node).name]
        return Finding(code, gap or node.lineno, bool(gap), why_it_stopped=stopped, case=self.case)

    def of_sign(self, sign: Slip) -> Finding:
        words = "" if sign is self.endless else sign.words  # which say why it stopped
        return self.at(sign.at, sign.gap)._replace(cause=sign.id, words=words, hint=sign.hint)

    def of_fix(self, edit: CodeEdit) -> Finding:
        if self._bench.exam.is_lenient:
            return self.of_first_step(edit)
        root = self._tree.edited(edit.changes)
        return self.with_fix(self._of_edit(edit, root, _ALL_PASS), root)

    def of_first_step(self, edit: CodeEdit) -> Finding:
        """Describes an edit that helps, and claims no more for it."""
        root = self._tree.edited(edit.changes)
        is_mended = not self._bench.exam.is_lenient and self._bench.mends_a_case(root)
        found = self._of_edit(edit, root, "more tests pass" if is_mended else _NEARER)
        evidence = found.evidence.replace(PASSING, "the changed code")
        return found._replace(evidence=f"{evidence} {_MORE}".strip())

    def _of_edit(self, edit: CodeEdit, root: ast.Module, gain: str) -> Finding:
        at: Any = edit.at
        node = self._tree.statement_of(at)
        if edit.cause == "off-by-one":  # a whole `range(n)` or `items[i]` is easier to picture
            above = self._tree.ancestors(at)
            wholes = (n for n in above if isinstance(n, ast.Subscript) or called_name(n) == "range")
            edit = edit._replace(at=(at := next(wholes, at)))
        if sign := self._plainer_sign(edit, node):
            return self.of_sign(sign)._replace(is_well_known=sign in self.lost)
        is_whole = at is getattr(node, "value", None)
        if edit.cause == "wrong-start" and not (is_whole and is_a_start(self._tree, node)):
            edit = edit._replace(cause="wrong-value")
        fixed = self._bench.observe(CodeTree(root), self.case)
        blanks = self._blanks(edit, fixed)
        _, words, hint = (each.format(gain=gain, **blanks) for each in CAUSES[edit.cause])
        if self.endless and edit.cause in ("special-case", "no-base-case", "off-by-one"):
            words = ""  # why it never ends has said more
        if edit.cause in _OF_INDENTING and [*edit.changes.values()].count([]) > 1:
            words = f"{words} {_TWO_LINES}"
        return self.at(at, edit.gap)._replace(
            cause=edit.cause,
            words=f"{words} {_REPEATED}" if edit.is_repeated else words,
            evidence=where_they_part(self.seen, fixed, edit),
            hint=hint,
        )

    def _blanks(self, edit: CodeEdit, fixed: Observation) -> dict[str, object]:
        at: Any = edit.at
        node, other = self._tree.statement_of(at), edit.other or at
        new = edit.changes.get(at) if isinstance(at, ast.expr) else None
        is_its_else = edit.cause == "else-misplaced"
        kind, needed = _kinds(self.seen.value(at), fixed.value(new or at))
        is_steady = kind_of(self.seen.first.get(at, UNKNOWN)) == kind_of(self.seen.value(at))
        return {
            "line": at.lineno,
            "part": text(at),
            "value": kind if is_steady else f"at times {kind}",
            "needed": needed,
            "variable": f"`{assigned_name(node)}`" if assigned_name(node) else "its value",
            "other": vars(other)["lineno"],
            "keyword": _keyword_of(self._tree, other, other if is_its_else else node),
        }

    def _plainer_sign(self, edit: CodeEdit, node: Any) -> Slip | None:
        """Returns what the run shows at the edit, where that says more than its kind does."""
        is_alone = isinstance(node, ast.Return) and self._tree.block_of(node) == [node]
        if edit.cause == "no-return" or (edit.cause == "indented-too-far" and is_alone):
            return next(signs.missing_return(self.seen), None)
        unkept = [sign for sign in self.lost if sign.id == "loop-variable-assigned"]
        if edit.cause == "wrong-type" and unkept:  # the loop may convert, and keep nothing
            return unkept[0]
        is_break = edit.cause == "missing-step" and isinstance(edit.changes[node][-1], ast.Break)
        is_whole = edit.at in (node, getattr(node, "value", None)) and edit.cause != "both-branches"
        is_whole = is_whole and edit.cause != "sign-after-equals"
        return next((s for s in self.lost if is_break or (s.at is node and is_whole)), None)

    def with_fix(self, found: Finding, root: ast.Module) -> Finding:
        if self._bench.exam.is_lenient:
            return found
        versions = zip(self._tree.root.body, root.body, strict=True)
        edited = [(old, new) for old, new in versions if old is not new]
        before, after = (
            [n for each in side for n in _lines_of(each)] for side in zip(*edited, strict=True)
        )
        pairs = enumerate(zip_longest(before, after), start=1)
        line = next((number for number, (one, other) in pairs if one != other), 1)
        return found._replace(fixed="\n".join(after), fixed_line=min(line, len(after)))


def _kinds(*values: Any) -> list[str]:
    """Names the kinds of two values, and of their items too if those differ."""
    kinds = list(map(kind_of, values))
    held = [set(map(kind_of, each)) for each in values if isinstance(each, list | tuple)]
    items = [_PLURALS.get(each.pop()) for each in held if len(each) == 1]
    if len(set(items)) == 2 and all(items):
        return [f"{kind} of {item}" for kind, item in zip(kinds, items, strict=True)]
    return [kinds[0], "another value" if kinds[1] in (kinds[0], "a value") else kinds[1]]


def _keyword_of(tree: CodeTree, outer: Any, node: Any) -> str:
    """Returns the word that starts a statement, or the part of it that a node is in or after."""
    written = ast.unparse(outer).split()[0].rstrip(":")
    keyword = f"`{'elif' if tree.is_elif(outer) else 'def' if written[0] == '@' else written}`"
    branch = ""
    while (otherwise := getattr(outer, "orelse", [])) and node.lineno >= otherwise[0].lineno:
        if not tree.is_elif(outer := otherwise[0]):
            return f"`else` of the {keyword}"
        branch = "`elif` of the "
    return branch + keyword


def _lines_of(node: Any) -> list[str]:
    """Returns the code. An `if` that is alone under an `else` is not turned into an `elif`."""
    copy = deepcopy(node)
    for each in ast.walk(copy):
        match each:
            case ast.If(col_offset=outer, orelse=[ast.If(col_offset=inner)]) if inner > outer:
                each.orelse.append(ast.Expr(ast.Name(_KEPT_APART, ast.Load())))
    written = copy.body[1:] if node.name == PROGRAM else [copy]
    lines = lines_in(ast.fix_missing_locations(ast.Module(filled(written, {}), [])))
    return [line for line in lines if line.strip() != _KEPT_APART]
