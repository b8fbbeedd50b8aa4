"""Slips in what a name stands for."""

import ast
import re
from collections.abc import Iterator
from itertools import product
from types import BuiltinFunctionType, MethodType

from ..observation import Observation
from ..trees import (
    Changes,
    assigned_name,
    called_name,
    changed,
    expression,
    filled,
    name,
    names_in,
    read_in,
    statement,
    text,
)
from ..values import described, is_data
from .loops import changes_to
from .slip import Slip

_COPY_FIRST = "Make a copy, and change that."
_MOST_READS = 4  # of a name whose every reading is tried


def overwritten_parameter(seen: Observation) -> Iterator[Slip]:
    for store in names_in(seen.tree.root, ast.Store):
        node, function = seen.tree.statement_of(store), seen.tree.function_of(store)
        source = getattr(node, "value", None) or getattr(node, "iter", None)
        if store.id not in seen.tree.parameters(node) or not isinstance(node, ast.Assign | ast.For):
            continue
        if source is None or store in names_in(source, ast.Store):
            continue
        reads = [each for each in names_in(function) if each.id == store.id]
        if store.id in read_in(source) and not seen.tree.loops_around(node):
            continue  # as in text = text.lower()
        later = [each for each in reads if each.lineno > node.lineno][:_MOST_READS]
        mends: list[Changes] = [
            {
                each: changed(each, id="<new>")
                for each in (store, *(r for r, new in zip(later, news, strict=True) if new))
            }
            for news in product((False, True), repeat=len(later))
        ]
        is_unread = all(each.lineno > node.lineno for each in reads)
        words = (
            f"gives `{store.id}` a new value, so the `{store.id}` that the function was given is "
            "lost."
        )
        change = f"Leave the parameter `{store.id}` as it is. A new value needs a new name."
        yield Slip("parameter-overwritten", node, words, change, mends, is_unread)


def not_called(seen: Observation) -> Iterator[Slip]:
    for node in (*seen.tree.all(ast.Attribute), *seen.tree.all(ast.Name)):
        value, parent = seen.value(node), seen.tree.parents[node]
        is_used = getattr(parent, "func", None) is node or isinstance(
            parent, ast.keyword | ast.ExceptHandler
        )
        if not callable(value) or is_used or isinstance(value, type):
            continue
        variables = [name(each) for each in seen.tree.variables(node)]
        is_method = isinstance(node, ast.Attribute) and isinstance(
            value, BuiltinFunctionType | MethodType
        )
        arguments = [
            [],
            *([each] for each in variables),
            *map(list, product(variables[:4], repeat=2)),
        ]
        mends: list[Changes] = [{node: ast.Call(node, list(given), [])} for given in arguments]
        words = f"names {text(node)} but never calls it, so it has the function and not its result."
        change = "A call needs round brackets, with any values that it takes inside them."
        is_misused = isinstance(parent, ast.Compare | ast.Subscript | ast.BinOp | ast.Expr | ast.If)
        is_certain = (is_method and called_name(parent) != "map") or is_misused
        yield Slip("not-called", node, words, change, mends, is_certain)


def in_quotes(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.Constant):
        if not isinstance(node.value, str) or isinstance(
            seen.tree.parents[node], ast.JoinedStr | ast.Expr
        ):
            continue
        variables = seen.tree.variables(node)
        if node.value in variables:
            words = (
                f"has {text(node)} in quotes, which is just that word, and not the value of your "
                f"variable `{node.value}`."
            )
            change = "A variable's name is written with no quotes."
            is_unread = node.value not in read_in(seen.tree.function_of(node))
            yield Slip("name-in-quotes", node, words, change, [{node: name(node.value)}], is_unread)
        elif set(re.findall(r"\w+", " ".join(re.findall(r"\{(.*?)\}", node.value)))) & set(
            variables
        ):
            yield from _missing_f(seen, node)


def _missing_f(seen: Observation, node: ast.Constant) -> Iterator[Slip]:
    try:
        new = filled(ast.parse(f"f{node.value!r}", mode="eval").body, {})
    except SyntaxError:
        return
    if getattr(seen.tree.parents[node], "attr", "") != "format":
        words = "has curly brackets in ordinary quotes, so they are never filled in."
        change = "Only an f-string fills in its curly brackets."
        yield Slip("missing-f", node, words, change, [{node: new}], True)


def without_quotes(seen: Observation) -> Iterator[Slip]:
    node = seen.error_nodes[-1] if type(seen.error) is NameError and seen.error_nodes else None
    if not isinstance(node, ast.Name):
        return
    parent = seen.tree.parents[node]  # as in open(card.txt), but not as in words.split()
    is_dotted = (
        isinstance(parent, ast.Attribute)
        and getattr(seen.tree.parents[parent], "func", None) is not parent
    )
    whole = parent if is_dotted else node
    files = [file for file in seen.program.files if file.startswith(f"{node.id}.")]
    written = files[0] if files else ast.unparse(whole)
    words = f"has {text(whole)} with no quotes, so Python looks for a variable of that name."
    change = (
        f"{'The name of a file' if files else 'A word that stands for itself'} is text, and goes "
        "in quotes."
    )
    yield Slip("quotes-missing", node, words, change, [{whole: ast.Constant(written)}], bool(files))


def list_for_item(seen: Observation) -> Iterator[Slip]:
    for loop in seen.tree.all(ast.For):
        whole, item = loop.iter, loop.target
        if called_name(whole) == "enumerate" and isinstance(item, ast.Tuple):
            whole, item = next(iter(getattr(whole, "args", [])), whole), item.elts[-1]
        if not isinstance(item, ast.Name):
            continue
        counted = re.fullmatch(r"range\(len\((\w+)\)\)", ast.unparse(whole))
        lists = set() if counted else read_in(whole) & set(seen.tree.variables(loop))
        for node in names_in(loop.body):
            if node.id in lists:
                words = (
                    f"uses `{node.id}`, which is {described(seen.value(node))}. The loop's one "
                    f"item at a time is `{item.id}`."
                )
                change = "Inside a loop, work with the loop's own variable."
                yield Slip("list-for-item", node, words, change, [{node: name(item.id)}])
            elif counted and node.id == item.id:
                words = (
                    f"uses `{item.id}`, which is a position in `{counted[1]}`, and not the item "
                    "that is there."
                )
                change = "Use the position to pick the item out of the list."
                mend = expression("x[a]", x=name(counted[1]), a=node)
                yield Slip("index-for-item", node, words, change, [{node: mend}])


def same_list_twice(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.BinOp):
        match node.left, seen.value(node):
            case ast.List([row]), [list(), list(), *_]:
                words = (
                    f"does not copy {text(row)}. `*` repeats the very same list, so a change to "
                    "one row shows in all."
                )
                mend = expression("[list(x) for _ in range(a)]", x=row, a=node.right)
                change = "Make each row separately, in a loop."
                yield Slip("same-list-twice", node, words, change, [{node: mend}])
    for call in seen.tree.all(ast.Call):
        match call:
            case ast.Call(ast.Attribute(attr="fromkeys"), [keys, ast.List() as row]):
                words = "gives every key the very same list, so a change to one shows in all."
                mend = expression("{key: x for key in a}", x=row, a=keys)
                change = "Make a new list for each key, in a loop."
                yield Slip("same-list-twice", call, words, change, [{call: mend}])
    for store in seen.tree.all(ast.Assign):
        new, old = assigned_name(store), store.value
        if new and isinstance(old, ast.Name) and isinstance(seen.value(old), list | dict | set):
            words = (
                f"makes no copy: `{new}` and `{old.id}` are one and the same, so a change to one "
                "shows in both."
            )
            mends: list[Changes] = [{old: expression("x.copy()", x=old)}]
            yield Slip("same-list-twice", store, words, _COPY_FIRST, mends)


def changed_argument(seen: Observation) -> Iterator[Slip]:
    function = seen.tree.functions[0]
    first = function.body[0]
    for parameter in seen.tree.parameters(function) if seen.outcome.changed_arguments else ():
        for update in [each for each in changes_to(parameter, function) if each in seen.last][:1]:
            words = f"changes `{parameter}` itself, so whoever passed it in would find it changed."
            mends: list[Changes] = [{first: [statement("x = x.copy()", x=name(parameter)), first]}]
            yield Slip("changed-arguments", update, words, _COPY_FIRST, mends)


def left_over_variable(seen: Observation) -> Iterator[Slip]:
    for variable, value in seen.program.globals.items():
        reads = [
            each for each in names_in(seen.tree.root) if each.id == variable and each in seen.last
        ]
        if not reads or variable in seen.tree.variables(reads[0]):
            continue
        if hasattr(value, "readline") and ".seek(" not in ast.unparse(seen.tree.root):
            words = (
                f"reads `{variable}`, a file that was opened outside the function. An open file "
                "can be read through only once."
            )
            yield Slip(
                "opened-outside", reads[0], words, "Open the file inside the function.", [], True
            )
        elif is_data(value) and not variable.isupper() and not changes_to(variable, seen.tree.root):
            others = seen.tree.variables(reads[0])
            mends: list[Changes] = [{each: name(other) for each in reads} for other in others]
            words = (
                f"uses `{variable}`, which is not this function's. It is {described(value)}, left "
                "over from other code."
            )
            yield Slip(
                "left-over-variable",
                reads[0],
                words,
                "Use a parameter, or one of the function's own variables.",
                mends,
            )
