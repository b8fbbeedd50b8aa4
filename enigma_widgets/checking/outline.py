"""A solution with its details left out: the shape of a plan, for a student whose own is wrong."""

import ast

from .explaining.trees import called_name, is_docstring, lines_in, variable_in
from .running.programs import MAGIC

_BLANK = "___"
_DETAILS = ("comparators", "right", "slice", "args")  # where a name or a value is left out


def outline_of(solution: str) -> str:
    """Returns nothing if there is nothing to leave out, as that would give the answer."""
    _Blanking().visit(root := ast.parse(solution.replace(MAGIC, "#")))
    outline = "\n".join(lines_in(root))
    return outline if _BLANK in outline else ""


class _Blanking(ast.NodeTransformer):
    """Keeps the steps, the signs and the functions that are called."""

    def visit(self, node: ast.AST) -> ast.AST | None:
        if isinstance(node, ast.Expr) and is_docstring(node):
            return None
        if called_name(node) == "input" or isinstance(node, ast.JoinedStr | ast.arguments):
            return node  # wording is no part of the plan, and cannot be worked out
        self.generic_visit(node)
        for field in ("value",) if isinstance(node, ast.AugAssign) else _DETAILS:
            if part := getattr(node, field, None):
                setattr(node, field, [*map(_faded, part)] if type(part) is list else _faded(part))
        return node


def _faded(node: ast.AST) -> ast.AST:
    return (
        ast.Name(_BLANK, ast.Load())
        if variable_in(node) or isinstance(node, ast.Constant)
        else node
    )
