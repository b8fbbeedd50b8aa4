"""What our solution has that a student's plan lacks. None of it quotes the solution's code."""

import ast
import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any

from ....files.wording import listed
from ..trees import CodeTree, called_name, changes_to, method_call, walk
from ..values import is_long, shown
from .model import courses_in
from .observation import Observation

_MOST_VARIABLES, _MOST_VALUES = 2, 5
_SEARCHING = ("sum", "min", "max", "any", "all", "sorted", "sort", "count", "index", "find")
_LOOPING = {*_SEARCHING, "join", "replace", "set", "remove", "split", "fromkeys", "recursion"}
_REPEATS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Each idea, the most telling first: the shapes that are ways of doing it, and its words.
_IDEAS = {
    "recursion": "calls itself on a smaller part of the problem",
    "loop": "uses a loop, and so copes with an input of any size",
    "nested-loops nested-search": "has one loop inside another",
    "split splitlines partition": "first cuts the text into pieces, with `split`",
    "lower upper casefold": "makes all the letters one kind, as `lower` does",
    "sorted sort nested-loops": "puts items in order",
    "neighbour zip pairwise": "looks at each item together with the one next to it",
    "In get setdefault defaultdict Counter": "asks, with `in`, whether it has an item already",
    "gcd": "divides by the greatest common divisor, which `math.gcd` gives",
    "ceil": "rounds up",
    "Dict DictComp dict Counter": "keeps a dictionary, to remember something about each item",
}


def other_way(seen: Observation, ours: Observation) -> str:
    """Returns a hint on a plan that works: an idea that it uses, and the values that it finds."""
    theirs = set(_shapes(seen.tree, list(walk(seen.tree.root))))
    theirs |= {"loop"} if theirs & _LOOPING else set()
    used = set(_shapes(ours.tree, [node for node in ours.tree.nodes if node in ours.last]))
    ideas = (
        f"One plan that works {words}."
        for shapes, words in _IDEAS.items()
        if shapes.split()[0] in used and not theirs.intersection(shapes.split())
    )
    idea, values = (
        next(ideas, ""),
        list(_courses(ours, courses_in(seen).values()))[:_MOST_VARIABLES],
    )
    start = "In the failing test," if idea else "One right answer goes like this in that test:"
    return f"{idea} {start} {'. Meanwhile '.join(values)}.".strip() if values else idea


def _shapes(tree: CodeTree, nodes: Sequence[ast.AST]) -> Iterator[str]:
    for node in nodes:
        yield type(node).__name__
        yield (called := (method_call(node) or (None, called_name(node)))[1])
        above = list(tree.ancestors(node))
        if called_name(node) in [each.name for each in above if isinstance(each, ast.FunctionDef)]:
            yield "recursion"
        if isinstance(node, _REPEATS):
            yield "loop"
        if any(isinstance(each, _REPEATS) for each in above):
            is_shifted = re.fullmatch(r".+\[\w+ [+-] 1\]", ast.unparse(node))
            yield from ["neighbour"] if isinstance(node, ast.Subscript) and is_shifted else []
            yield from ["In"] if _looks_in_a_store(tree, node) else []
            yield from ["nested-loops"] if isinstance(node, ast.For) else []
            yield from ["nested-search"] if called in _SEARCHING or type(node) is ast.While else []


def _looks_in_a_store(tree: CodeTree, node: ast.AST) -> bool:
    match node:
        case ast.Compare(_, [ast.In() | ast.NotIn()], [ast.Name(store)]):
            return bool(changes_to(store, tree.function_of(node)))
    return False


def _courses(ours: Observation, known: Collection[list[Any]]) -> Iterator[str]:
    """Yields the values that our variables take and theirs do not, those that change first."""
    given = ours.tree.parameters(ours.visits[0].node) if ours.visits else []
    frames = [visit.frame for visit in ours.visits]
    if len(set(frames)) > len({frame.f_code for frame in frames}) and "self" not in given:
        return  # the values of several calls would run together
    for name, values in sorted(courses_in(ours).items(), key=lambda pair: len(pair[1]) == 1):
        is_result = values[-1] == ours.outcome.value and not isinstance(values[-1], int | float)
        is_new = not is_result and (values[1:] or name not in given)
        is_new = is_new and not any(each[: len(values)] == values for each in known)
        if is_new and len(name) > 1 and any(values) and not any(map(is_long, values)):
            first = ", ".join(map(shown, values[:_MOST_VALUES]))
            last = f" and so on to {shown(values[-1])}" if values[_MOST_VALUES:] else ""
            yield f"its `{name}` {'goes' if values[1:] else 'is'} {first}{last}"


def left_out_of_task(seen: Observation, ours: Observation, task: str) -> str:
    """Quotes the part of the task that has a number or a text which only our code uses."""
    written = ast.unparse(seen.tree.root) + repr(seen.program.globals)
    lacking = [str(value) for value in _facts(ours, task) if not _is_written(value, written)]
    for sentence in re.split(r"(?<=[.?!])\s+(?=[A-Z`])", " ".join(task.split())):
        found = [v for v in lacking if re.search(rf"(?<![\w.]){re.escape(v)}(?!\d)", sentence)]
        if found and not re.search(r"\w\(.*\).* (gives|returns|is) ", sentence):  # an example
            missing = listed([f"`{each}`" for each in dict.fromkeys(found)], "or")
            return f"Your code has no {missing} in it, and the task says: “{sentence}”"
    return ""


def _facts(ours: Observation, task: str) -> Iterator[float | str]:
    """Yields the numbers that our solution has, and the words that it uses in this call."""
    for node in ours.tree.all(ast.Constant):
        above = list(ours.tree.ancestors(node))
        if isinstance(above[0], ast.Expr) or "input" in map(called_name, above):
            continue
        if isinstance(node.value, str):
            is_used = node in ours.last or above[0] in ours.last
            words = node.value.strip(" :\n")
            is_named = words in repr(ours.outcome.value) or re.search(
                rf"[`'\"]{re.escape(words)}", task
            )
            if is_used and is_named and re.search(r"[^\W\d]{2}", words):
                yield words
        elif isinstance(node.value, int | float) and node.value > 2:
            yield node.value


def _is_written(value: float | str, code: str) -> bool:
    if isinstance(value, str):
        return all(word in code.lower() for word in re.findall(r"\w+", value.lower()))
    return any(abs(float(each) - value) <= 1 for each in re.findall(r"\d+(?:\.\d+)?", code))
