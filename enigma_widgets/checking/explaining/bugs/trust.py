"""How far an edit that passes tests can be believed, and what may be said of it."""

import ast
from typing import NamedTuple

from ..trees import (
    CodeEdit,
    CodeTree,
    assigned_name,
    called_word,
    changes_variable,
    read_in,
    variable_in,
    variables_in,
    walk,
)

# Beginners make these slips so often that an edit which helps is seldom luck.
_NATURAL = """boundary backwards-test off-by-one or-for-and and-for-or fraction-kept fraction-lost
wrong-type case-kept spaces-kept keys-only wrong-start both-branches replaced-in-loop
started-in-loop no-return lost-in-swap while-for-if missing-self special-case indented-too-far
no-base-case whole-records wrong-rounding keys-compared not-started-again not-indented
index-for-item last-group wrong-brackets done-only-once missing-key one-branch shadowed-test
stop-value-used guard-in-loop bare-return else-misplaced else-too-wide
""".split()  # noqa: SIM905
# These can make up for a bug that is somewhere else, so a plainer edit is looked for first.
_ROUNDABOUT = """not-tidied too-much whole-for-part out-of-order repeats-kept
missing-term number-left-out""".split()  # noqa: SIM905
_BARE_RETURN = 3  # nodes, as in `return total`
_CONVERSIONS = ("int", "float", "str", "list", "tuple", "strip")
# These add or drop a whole step, and so can mend a few tests while they make the plan worse.
RASH = "missing-step missing-else needless-line needless-test wrong-jump while-for-if".split()  # noqa: SIM905


class Doubt(NamedTuple):
    misses: int  # fresh inputs that are still wrong
    makes_up: bool  # it is of a kind that can make up for a bug somewhere else


def is_natural(edit: CodeEdit) -> bool:
    """Only a plain conversion counts, since the others, such as ``split``, also change a size."""
    new = edit.changes.get(edit.at)
    is_plain = isinstance(new, ast.Constant) or called_word(new) in _CONVERSIONS
    return edit.cause in _NATURAL and (is_plain or edit.cause not in ("wrong-type", "spaces-kept"))


def is_roundabout(edit: CodeEdit) -> bool:
    is_its_item = edit.cause == "whole-for-part" and variable_in(edit.changes[edit.at])
    return edit.cause in _ROUNDABOUT and not is_its_item


def fudges_a_count(edit: CodeEdit, tree: CodeTree, solution: str) -> bool:
    """Whether it only takes 1 off a count, in one place or another, when a loop counts wrongly."""
    new = edit.changes.get(edit.at)
    written = ast.unparse(new) if isinstance(new, ast.expr) else ""
    if edit.cause == "missing-step" and isinstance(
        step := edit.changes[edit.at][-1], ast.AugAssign
    ):
        return any(_undoes(step, each) for each in tree.all(ast.AugAssign))
    if edit.cause == "wrong-start":
        is_lowered = (ast.unparse(edit.at), written) == ("0", "-1") and "= -1" not in solution
        return is_lowered and is_a_start(tree, tree.statement_of(edit.at))
    counts = (n for n in tree.all(ast.stmt) if changes_variable(n, variable_in(edit.at)))
    is_after = edit.cause == "off-by-one" and not tree.loops_around(edit.at)
    return is_after and any(map(tree.loops_around, counts))


def drops_a_fact(edit: CodeEdit, tree: CodeTree, solution: str) -> bool:
    """Whether it changes a number that our solution has just as often, which is likely right."""
    if edit.cause != "wrong-value" or type(number := getattr(edit.at, "value", None)) is not int:
        return False
    theirs, ours = (
        [each.value for each in walk(root) if isinstance(each, ast.Constant)].count(number)
        for root in (tree.root, ast.parse(solution))
    )
    return theirs <= ours


def changes_our_line(edit: CodeEdit, tree: CodeTree, solution: str) -> bool:
    """Whether it changes a `return` that our solution has too, as one that the starter gave."""
    line = tree.statement_of(edit.at)
    is_worked_out = isinstance(line, ast.Return) and len(list(walk(line))) > _BARE_RETURN
    return (
        line is not edit.at
        and is_worked_out
        and ast.unparse(line) in ast.unparse(ast.parse(solution))
    )


def _undoes(step: ast.AugAssign, other: ast.AugAssign) -> bool:
    return ast.unparse(step).replace(" -= ", " += ") == ast.unparse(other) != ast.unparse(step)


def empties_a_branch(edit: CodeEdit, tree: CodeTree) -> bool:
    """Whether it moves out all that is under a test, which the student put there on purpose."""
    return edit.cause == "indented-too-far" and tree.block_of(edit.at) == [edit.at]


def has_a_twin(edit: CodeEdit, tree: CodeTree) -> bool:
    """Whether two lines store the same thing. The second is then a copy that was not changed."""
    values = [ast.unparse(each.value) for each in tree.all(ast.Assign) if variables_in(each.value)]
    own = tree.statement_of(edit.at)
    return isinstance(own, ast.Assign) and values.count(ast.unparse(own.value)) > 1


def inputs_ignored(root: ast.Module) -> int:
    """Counts the parameters that are never read. An edit that adds one passes only by luck."""
    functions = (node for node in walk(root) if isinstance(node, ast.FunctionDef))
    return sum(each.arg not in read_in(f) for f in functions for each in f.args.args)


def variables_used(root: ast.Module) -> set[str]:
    """Returns those that are stored and read. An edit that drops one has replaced the plan."""
    return set(variables_in(root)) & set(variables_in(root, ast.Store))


def is_a_start(tree: CodeTree, node: ast.stmt) -> bool:
    """Whether it is the first line to give its variable a value, and is in no loop or branch."""
    stores = (n for n in walk(tree.function_of(node)) if assigned_name(n) == assigned_name(node))
    is_first = all(getattr(each, "lineno", node.lineno) >= node.lineno for each in stores)
    is_inside = tree.loops_around(node) or isinstance(tree.parents[node], ast.If)
    is_later = "." in assigned_name(node) and tree.function_of(node).name != "__init__"
    return bool(assigned_name(node)) and is_first and not (is_inside or is_later)
