"""Says why Python did not know a name."""

import ast
import builtins
from collections.abc import Iterator
from difflib import get_close_matches
from itertools import chain

from .crash_site import Crash
from .trees import called_name, method_call, stored_in, variable_in, walk
from .values import UNKNOWN

_MODULES = ("math", "random", "time", "string", "itertools", "csv", "json")

_ADDING = ("append", "extend", "insert", "add", "update")


def why_unknown(crash: Crash) -> str:
    node = crash.node.target if isinstance(crash.node, ast.AugAssign) else crash.node
    if not isinstance(node, ast.Name):
        return ""
    return next(
        chain(_no_value_yet(crash, node), _another_name(crash, node), _never_set(crash, node))
    )


def _is_called(crash: Crash, node: ast.Name) -> bool:
    return getattr(crash.parents.get(node), "func", None) is node


def _no_value_yet(crash: Crash, node: ast.Name) -> Iterator[str]:
    word, is_own = node.id, isinstance(crash.error, UnboundLocalError)
    for gone in (each for each in crash.parents if isinstance(each, ast.Name)):
        if gone.id == word and isinstance(gone.ctx, ast.Del):
            yield f"`{word}` has no value here. The `del` on line {gone.lineno} can take it away."
    outside = crash.frame.f_globals.get(word, vars(builtins).get(word, UNKNOWN))
    around = [f for f in crash.parents if type(f) is ast.FunctionDef and node in walk(f)]
    if any(word in stored_in([n for n in f.body if node not in walk(n)]) for f in around[:-1]):
        outside = None  # which the function around this one has
    if is_own and (callable(outside) or outside is UNKNOWN) and _is_called(crash, node):
        yield f"A variable called `{word}` hides any function of that name. Rename the variable."
    if is_own and outside is not UNKNOWN and not callable(outside):
        yield (
            f"This function gives `{word}` a value, so it has a `{word}` of its own, which has no "
            f"value yet. It is not the `{word}` outside the function."
        )
    is_shared = any(word in each.names for each in crash.parents if isinstance(each, ast.Global))
    functions = (each for each in crash.parents if type(each) is ast.FunctionDef and not is_shared)
    for other in (f for f in functions if word in stored_in(f) and node not in walk(f)):
        if not is_own and crash.value(ast.Attribute(ast.Name("self"), word)) is UNKNOWN:
            yield f"Nothing is called `{word}` here. The one in `{other.name}` stays inside that."
    if word in crash.own_variables:
        yield f"`{word}` is used here before any line has given it a value."


def _another_name(crash: Crash, node: ast.Name) -> Iterator[str]:
    word = node.id
    if word in ("true", "false", "none"):
        yield f"Python does not know `{word}`. It is spelt with a capital: `{word.title()}`."
    if crash.value(ast.Attribute(ast.Name("self"), word)) is not UNKNOWN:
        yield f"Nothing is called `{word}` here. The object's own is `self.{word}`."
    if word in _MODULES:
        yield f"Nothing is called `{word}` here. If you mean the module, it needs `import {word}`."
    names = [*crash.frame.f_locals, *crash.frame.f_globals, "print", "input", "range", "len"]
    known = {each.lower(): each for each in names if each.isidentifier() and each[0] != "_"}
    if close := get_close_matches(word.lower(), known, 1, 0.78):
        yield f"Nothing is called `{word}`, but there is a `{known[close[0]]}`. Check the spelling."
    for longer in crash.own_variables if len(word) > 2 else ():
        if longer.startswith(word) or word in longer.split("_"):
            yield f"Nothing is called `{word}` here. Did you mean your `{longer}`?"


def _never_set(crash: Crash, node: ast.Name) -> Iterator[str]:
    word, parent = node.id, crash.parents.get(node)
    if _is_called(crash, node):
        yield f"There is no function called `{word}` here. Has the code that defines it been run?"
    words = (
        f"Nothing is called `{word}` here: it has not been given a value that this line can see."
    )
    methods = filter(None, map(method_call, crash.parents))
    if any(variable_in(owner) == word and method in _ADDING for owner, method in methods):
        yield f"{words} It must be started, on a line of its own, before it is added to."
    is_equated = isinstance(getattr(parent, "ops", [None])[0], ast.Eq | ast.NotEq)
    is_shown = isinstance(parent, ast.Return) or called_name(parent) in ("print", "input")
    yield f"{words} If you meant it as text, it needs quotes." if is_equated or is_shown else words
