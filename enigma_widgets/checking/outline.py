"""A solution with its working left out: the shape of a plan, for a student whose own is wrong."""

import ast

from .explaining.trees import called_name, is_docstring, variables_in
from .running.programs import MAGIC

_BLANK = "___"


def outline_of(solution: str) -> str:
    """Returns nothing if there is no working to leave out, as that would give the answer."""
    root = _Blanking().visit(ast.parse(solution.replace(MAGIC, "#")))
    outline = "\n".join(line for line in ast.unparse(root).split("\n") if line)
    return outline if _BLANK in outline else ""


def _blank() -> ast.expr:
    return ast.Name(_BLANK, ast.Load())


class _Blanking(ast.NodeTransformer):
    """Keeps the steps, the names and the functions that are called."""

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if is_docstring(node) else self.generic_visit(node)

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        return ast.Compare(self.visit(node.left), node.ops, [_blank() for _ in node.comparators])

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        is_small = not isinstance(node.right, ast.BinOp | ast.Call)
        right = _blank() if is_small else self.visit(node.right)
        return ast.BinOp(self.visit(node.left), node.op, right)

    def visit_AugAssign(self, node: ast.AugAssign) -> ast.AST:
        is_call = isinstance(node.value, ast.Call)
        return ast.AugAssign(node.target, node.op, self.visit(node.value) if is_call else _blank())

    def visit_JoinedStr(self, node: ast.JoinedStr) -> ast.AST:
        return node  # the layout of a text is no part of the plan, and is hard to guess

    def visit_Call(self, node: ast.Call) -> ast.AST:
        if called_name(node) != "input":
            is_alone = [type(each) for each in node.args] == [ast.Name]
            kept = [] if is_alone else [each for each in node.args if variables_in(each)]
            node.args = [self.visit(each) if each in kept else _blank() for each in node.args]
            node.keywords = [ast.keyword(each.arg, _blank()) for each in node.keywords]
        return node
