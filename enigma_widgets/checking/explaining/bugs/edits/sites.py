"""The expressions of a student's at which an edit is worth trying."""

import ast

from ...trees import called_name
from ..observation import Observation


def sites(seen: Observation) -> list[ast.expr]:
    """Returns the expressions that took part in the failing call."""
    return [
        node
        for node in seen.tree.all(ast.expr)
        if isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        and not isinstance(node, ast.Starred | ast.FormattedValue)
        and (seen.ran(node) or _is_written_text(seen, node))
        and not _is_comment(seen, node)
        and not is_negative(seen.tree.parents[node])
    ]


def is_negative(node: ast.AST) -> bool:
    """Whether it is a number with its minus sign, which a student reads as one value."""
    is_minus = isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub)
    return is_minus and isinstance(vars(node)["operand"], ast.Constant)


def is_literal(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) or is_negative(node)


def _is_written_text(seen: Observation, node: ast.expr) -> bool:
    parent = seen.tree.parents[node]
    return (
        isinstance(node, ast.Slice | ast.Constant)
        and parent in seen.last
        and isinstance(parent, ast.expr)
    )


def _is_comment(seen: Observation, node: ast.expr) -> bool:
    """Whether it is a docstring, a prompt, or a ``print`` that the exercise takes no notice of."""
    owner = seen.tree.statement_of(node)
    if any(called_name(each) == "input" for each in seen.tree.ancestors(node)):
        return True
    if not isinstance(owner, ast.Expr) or owner in seen.interrupted:
        return False
    return isinstance(owner.value, ast.Constant) or (
        called_name(owner.value) == "print"
        and seen.outcome.value is not None
        and not seen.outcome.conversation
    )
