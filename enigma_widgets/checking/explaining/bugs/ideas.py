"""What our solution has that a student's plan lacks. None of it quotes the solution's code."""

import ast
import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from ....files.wording import listed
from ..trees import (
    CodeTree,
    called_name,
    called_word,
    changes_to,
    read_in,
    repeats_with_input,
    walk,
)
from .bench import Exam
from .observation import Observation

_SEARCHING = ("sum", "min", "max", "any", "all", "sorted", "sort", "count", "index", "find")
_LOOPING = {*_SEARCHING, "join", "replace", "set", "remove", "split", "fromkeys", "recursion"}
_REPEATS = (ast.For, ast.While, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Each idea, the most telling first: the shapes that are ways of doing it, and its words.
_IDEAS = {
    "recursion": "calls itself on a smaller part of the problem",
    "loop": "uses a loop",
    "nested-loops nested-search": "has one loop inside another",
    "split splitlines partition": "first cuts the text into pieces, with `split`",
    "lower upper casefold": "changes the case of letters, as `lower` does",
    "sorted sort nested-loops": "puts items in order",
    "neighbour zip pairwise": "looks at each item together with the one next to it",
    "In get setdefault defaultdict Counter": "asks, with `in`, whether it has an item already",
    "gcd": "divides by the greatest common divisor, which `math.gcd` gives",
    "ceil": "rounds up",
    "Dict DictComp dict Counter": "uses a dictionary",
}


def other_way(seen: Observation, ours: Observation) -> str:
    """Returns a hint on an idea that a plan which works has, and the student's lacks."""
    theirs = set(_shapes(seen.tree, list(walk(seen.tree.root))))
    theirs |= {"loop"} if theirs & _LOOPING else set()
    used = set(_shapes(ours.tree, [node for node in ours.tree.nodes if node in ours.last]))
    ideas = (
        f"One plan that works {words}."
        for shapes, words in _IDEAS.items()
        if shapes.split()[0] in used and not theirs.intersection(shapes.split())
    )
    return next(ideas, "")


def _shapes(tree: CodeTree, nodes: Sequence[ast.AST]) -> Iterator[str]:
    for node in nodes:
        yield type(node).__name__
        yield (called := called_word(node))
        above = list(tree.ancestors(node))
        if called_name(node) in [each.name for each in above if isinstance(each, ast.FunctionDef)]:
            yield "recursion"
        if repeats_with_input(node) or isinstance(node, _REPEATS[2:]):
            yield "loop"
        if any(isinstance(each, _REPEATS) for each in above):
            yield from ["neighbour"] if _is_a_neighbour(tree, node) else []
            yield from ["In"] if _looks_in_a_store(tree, node) else []
            yield from ["nested-loops"] if isinstance(node, ast.For) else []
            yield from ["nested-search"] if called in _SEARCHING or type(node) is ast.While else []


def _is_a_neighbour(tree: CodeTree, node: ast.AST) -> bool:
    match node:
        case ast.Subscript(whole, ast.BinOp(index, ast.Add() | ast.Sub(), ast.Constant(1))):
            return f"{ast.unparse(whole)}[{ast.unparse(index)}]" in ast.unparse(
                tree.function_of(node)
            )
    return False


def _looks_in_a_store(tree: CodeTree, node: ast.AST) -> bool:
    match node:
        case ast.Compare(_, [ast.In() | ast.NotIn()], [ast.Name(store)]):
            return bool(changes_to(store, tree.function_of(node)))
    return False


def left_out_of_task(seen: Observation, ours: Observation, exam: Exam) -> str:
    """Names a function, a number or a text of the task's that only our code uses."""
    if unused := _helper_left_out(seen, ours, exam):
        return unused
    written = ast.unparse(seen.tree.root) + repr(seen.program.globals)
    # Where the student may use words of their own, a text of ours is only an example.
    facts = (
        v for v in _facts(seen, ours, exam.task) if exam.has_one_result or not isinstance(v, str)
    )
    lacking = [str(value) for value in facts if not _is_written(value, written)]
    for sentence in re.split(r"(?<=[.?!])\s+(?=[A-Z`])", " ".join(exam.task.split())):
        found = [
            v for v in lacking if re.search(rf"(?<![\w.]){re.escape(v)}(?!\d|-[a-z])", sentence)
        ]
        if found and not re.search(r"\w\(.*\).* (gives|returns|is) ", sentence):  # an example
            missing = listed([f"`{each}`" for each in dict.fromkeys(found)], "or")
            start = f"The code that is tested here has no {missing} among its numbers and texts."
            return f"{start} The task says: “{sentence}”"
    return ""


def _helper_left_out(seen: Observation, ours: Observation, exam: Exam) -> str:
    """Names a function of the task's that our solution calls, and no code of theirs that ran."""
    known = {*exam.helpers, *(each.name for each in ours.tree.functions)}
    known -= {each.name for each in seen.tree.functions} | read_in(seen.tree.root)
    called = (node.id for node in ours.last if isinstance(node, ast.Name))
    named = (each for each in called if each in known and re.search(rf"`{each}\b", exam.task))
    return next(
        (f"Your code never calls `{each}` here. One plan that works does." for each in named), ""
    )


def _facts(seen: Observation, ours: Observation, task: str) -> Iterator[float | str]:
    """Yields the numbers that our solution has, and the words that it uses in this call."""
    copied = {each.name for each in seen.tree.functions}  # the student may have written others
    for node in ours.tree.all(ast.Constant):
        above = list(ours.tree.ancestors(node))
        is_wording = isinstance(above[0], ast.Expr) or "input" in map(called_name, above)
        if is_wording or ours.tree.function_of(node).name not in copied:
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
        is_spelt_out = all(repr(letter) in code for letter in value)
        return is_spelt_out or all(
            word in code.lower() for word in re.findall(r"\w+", value.lower())
        )
    written = [float(each) for each in re.findall(r"\d+(?:\.\d+)?", code)]
    percentages = [100 * share for each in written for share in (each, abs(1 - each)) if each % 1]
    products = (one * other for one, other in combinations(written[:40], 2) if "*" in code)
    return any(abs(each - value) <= 1 for each in (*written, *percentages)) or value in products
