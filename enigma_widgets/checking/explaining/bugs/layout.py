"""A text whose values are right, and whose fault is in how it is written or where it stops."""

import ast
import re
from collections.abc import Iterator

from ..trees import called_name, line_after
from ..values import shown, without_spaces
from .observation import Observation, Visit
from .slips.slip import Slip

_SPACES = (
    "but with other spaces",
    "`+` and an f-string put only the spaces that you write. `print` adds one at each comma.",
)
_DIGITS = (
    "but not with the number of digits that is wanted",
    "An f-string can set that: `{n:02}` writes two digits, and `{n:.2f}` two decimal places.",
)


def badly_written(seen: Observation, end: Visit, expected: object) -> Iterator[Slip]:
    """Yields the first `print` that is wrong, or the `return` of a text that it builds."""
    # With `end=`, a `print` is no longer one line.
    if not isinstance(expected, str) or any(k.arg == "end" for k in seen.tree.all(ast.keyword)):
        return
    talk = seen.visits if end.printed is not None else ()  # or what it prints is not its result
    said = [(visit.node, visit.printed) for visit in talk if visit.printed is not None]
    verb, wanted = "prints", expected.splitlines()
    if isinstance(end.node, ast.Return) and isinstance(end.node.value, ast.JoinedStr | ast.BinOp):
        said, verb, wanted = [(end.node, str(end.value))], "gives", [expected]
    for (node, got), right in zip(said, wanted, strict=False):
        if got != right:
            if _gist(got) == _gist(right):
                fault, hint = _SPACES if without_spaces(got) == without_spaces(right) else _DIGITS
                yield Slip("", node, f"Line {node.lineno} {verb} the right values, {fault}.", hint)
            elif word := _unwritten_word(seen, got, right):
                words = f"Line {node.lineno} {verb} {shown(got)}, with no `{word}` in it."
                yield Slip("", node, words, "Which parts of the wanted text does that line lack?")
            return
    prints = (call for call in seen.tree.all(ast.Call) if called_name(call) == "print")
    is_main = said and seen.tree.function_of(last := said[-1][0]) is seen.tree.functions[0]
    is_last = is_main and all(each.lineno <= last.lineno for each in prints)
    if is_last and len(said) < len(wanted) and not seen.tree.loops_around(last):
        due = shown(next(filter(None, wanted[len(said) :]), ""))
        words = f"Line {last.lineno} is the last that prints, and {due} is still to come."
        hint = "What must be worked out for that line? Add that, and then a `print`."
        yield Slip("stops-short", last, words, hint, gap=line_after(last))


def _unwritten_word(seen: Observation, got: str, right: str) -> str:
    """Returns a word that the line lacks, if it has the others and nothing could supply that."""
    given = (*(v.before for v in seen.visits[:1]), seen.outcome.conversation, seen.program.globals)
    known = f"{[each.value for each in seen.tree.all(ast.Constant)]} {given}"
    words, has = (re.findall(r"(?<![^\s\d])[^\W\d]+", each) for each in (right, got))
    lacking = [
        w for w in words if w[1:] and w not in got and w not in re.findall(r"[^\W\d]+", known)
    ]
    return lacking[0] if lacking and {*words} & {*has} else ""


def _gist(line: str) -> str:
    return without_spaces(re.sub(r"\d+(\.\d+)?", lambda found: str(float(found[0])), line))
