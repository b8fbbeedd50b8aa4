"""Turns cells into statements, saving all that Python can read from around what it cannot."""

import __future__

import ast
import linecache
import re
from collections.abc import Collection, Iterator, Sequence
from textwrap import dedent
from types import CodeType
from typing import NamedTuple

from ...checking.running.loading import syntax_problem
from ...checking.running.outcome import Problem
from .job import Cell

_PYTHON_CELL_MAGICS = ("time", "timeit", "capture", "prun", "writefile", "file")
_TIMED = r"(?m)^([ \t]*)%time[ \t]+(?=\S)"
_MAGIC = r"(?m)^([ \t]*)(?:(?:\w+ *= *)?(?:%%?[A-Za-z]|![^=\n]).*|\?+[\w.]+|[\w.]+\?+)$"
_BLOCK_START = r"(?!(?:else|elif|except|finally)\b)[^\s#)\]}]"
_LONGEST_BLOCK = 30  # lines at the margin that one string or bracket may span
_UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


class Statement(NamedTuple):
    node: ast.stmt
    cell: Cell

    @property
    def name(self) -> str | None:
        """What it defines, if that is one plain name."""
        if isinstance(self.node, ast.FunctionDef):
            return self.node.name
        if isinstance(self.node, ast.Assign) and isinstance(self.node.targets[0], ast.Name):
            return self.node.targets[0].id
        return None

    @property
    def is_starter(self) -> bool:
        """Is it still ``name = ...``, or a function that only returns the dots?"""
        node = self.node
        if isinstance(node, ast.FunctionDef) and len(node.body) == 1 + bool(_docstring(node)):
            node = node.body[-1]
        value = node.value if isinstance(node, ast.Assign | ast.Return | ast.Expr) else None
        return isinstance(value, ast.Constant) and value.value is ...

    @property
    def only_defines(self) -> bool:
        if isinstance(self.node, ast.Assign | ast.AnnAssign):
            return not any(isinstance(part, ast.Call) for part in ast.walk(self.node))
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)

    @property
    def may_build(self) -> bool:
        """Might it be making a table that an answer needs? If so, it gets longer to run."""
        return isinstance(self.node, ast.Assign | ast.AnnAssign | ast.For | ast.With)

    @property
    def first_line(self) -> str:
        return linecache.getline(_filename(self.cell), self.node.lineno).strip()[:200]

    def compiled(self) -> CodeType:
        # Type hints are never worked out, so a forgotten import of List costs nothing.
        flags = __future__.annotations.compiler_flag
        module = ast.Module([self.node], [])
        code: CodeType = compile(module, _filename(self.cell), "exec", flags, True)
        return code


def _docstring(function: ast.FunctionDef) -> str | None:
    return ast.get_docstring(function, clean=False)


def _filename(cell: Cell) -> str:
    return f"<{cell.label}>"


def statements_in(
    cells: Sequence[Cell], wanted: Collection[str], problems: list[Problem]
) -> list[Statement]:
    """Those of the code cells, and of any text cell that holds an answer found nowhere else."""
    parsed = {cell: list(_parsed(cell, problems)) for cell in cells if cell.is_code}
    defined = {s.name for found in parsed.values() for s in found if not s.is_starter}
    for cell in cells:
        if not cell.is_code and _definitions_in(cell.text, wanted) - defined:
            parsed[cell] = list(_parsed(cell._replace(text=_unfenced(cell.text)), []))
    return [statement for cell in cells for statement in parsed.get(cell, [])]


def _definitions_in(text: str, wanted: Collection[str]) -> set[str]:
    values = set(re.findall(r"(?m)^(\w+) *=", text)) & set(wanted)
    return values | set(re.findall(r"(?m)^ *def (\w+)\(", text))


def _unfenced(text: str) -> str:
    return re.sub(r"(?m)^ *(```|~~~).*", "", text)


def _parsed(cell: Cell, problems: list[Problem]) -> Iterator[Statement]:
    filename, text = _filename(cell), cell.text
    linecache.cache[filename] = (len(text), None, [f"{x}\n" for x in text.split("\n")], filename)
    magic = re.match(r"\s*%%(\w+)", text)
    if magic and magic[1] not in _PYTHON_CELL_MAGICS:
        return
    try:
        nodes = ast.parse(text).body
    except _UNREADABLE:
        nodes = list(_salvaged(_without_magics(text), filename, problems))
    yield from (Statement(node, cell) for node in nodes)


def _without_magics(text: str) -> str:
    return dedent(re.sub(_MAGIC, r"\1pass", re.sub(_TIMED, r"\1", text)))


def _salvaged(text: str, filename: str, problems: list[Problem]) -> Iterator[ast.stmt]:
    """Reads one block at a time, so that a syntax error loses only the block that it is in."""
    lines = text.split("\n")
    starts = [at for at, line in enumerate(lines) if at == 0 or re.match(_BLOCK_START, line)]
    edges, reached = [*starts, len(lines)], 0
    for index, start in enumerate(starts):
        if start >= reached:
            ends = edges[index + 1 : index + 1 + _LONGEST_BLOCK]
            nodes, reached = _block(lines, start, ends, filename, problems)
            yield from nodes


def _block(
    lines: list[str], start: int, ends: list[int], filename: str, problems: list[Problem]
) -> tuple[list[ast.stmt], int]:
    errors = []
    for end in ends:
        try:
            return ast.parse("\n" * start + "\n".join(lines[start:end])).body, end
        except _UNREADABLE as error:
            errors.append(error)
    problems.append(unreadable(errors[0], filename))
    return [], ends[0]


def unreadable(error: Exception, filename: str) -> Problem:
    if isinstance(error, SyntaxError):
        return syntax_problem(error, filename)
    return Problem("syntax-error", "Python cannot read this code.", filename.strip("<>"))
