"""Mistakes in how a class is put together."""

import ast
from collections.abc import Iterator

from ...trees import (
    Changes,
    CodeTree,
    assigned_name,
    changed,
    changes_to,
    name,
    statement,
    variable_in,
)
from ..observation import Observation
from .slip import Slip


def shared_by_a_class(tree: CodeTree) -> Iterator[tuple[ast.ClassDef, ast.Assign]]:
    """Yields each list or dictionary that is made in a class, outside its methods."""
    for owner in (node for node in tree.root.body if isinstance(node, ast.ClassDef)):
        for node in owner.body:
            if isinstance(node, ast.Assign) and isinstance(node.value, ast.List | ast.Dict):
                yield owner, node


def shared_list(seen: Observation) -> Iterator[Slip]:
    for owner, node in shared_by_a_class(seen.tree):
        attribute = f"self.{assigned_name(node)}"
        starts = [
            f.body[0] for f in seen.tree.functions if f.name == "__init__" and f in owner.body
        ]
        fresh = statement("x = a", x=name(attribute), a=node.value)
        fixes: list[Changes] = [{first: [fresh, first]} for first in starts]
        init = f"def __init__(self): {attribute} = {ast.unparse(node.value)}"
        fixes = fixes or [{node: ast.parse(init).body[0]}]
        if changes_to(attribute, owner):
            words = (
                f"Line {node.lineno} makes one `{assigned_name(node)}` for the whole class, so "
                "every object shares it, and sees what the others put there."
            )
            hint = f"Give each object its own `{attribute}` when it is made."
            yield Slip("started-outside", node, words, hint, fixes)


def misspelt_init(seen: Observation) -> Iterator[Slip]:
    for owner in (node for node in seen.tree.root.body if isinstance(node, ast.ClassDef)):
        methods = {each.name: each for each in owner.body if isinstance(each, ast.FunctionDef)}
        for word, method in methods.items():
            is_near = word.strip("_").lower() in ("init", "innit", "int")
            gives_a_value = any(isinstance(each, ast.Return) for each in ast.walk(method))
            if is_near and not gives_a_value and "__init__" not in methods:
                words = (
                    f"Line {method.lineno} has `{word}`, which Python does not run when an object "
                    "is made. The one that it runs is `__init__`."
                )
                hint = "Write `init` with two underscores before it, and two after it."
                fix: Changes = {method: changed(method, name="__init__")}
                yield Slip("misspelt-init", method, words, hint, [fix])


def hidden_method(seen: Observation) -> Iterator[Slip]:
    for node in (
        seen.tree.all(ast.Assign) if "not callable" in str(seen.error or seen.outcome.value) else ()
    ):
        word = assigned_name(node).removeprefix("self.")
        own = (each for each in seen.tree.functions if each in seen.tree.definition_of(node).body)
        for method in (each for each in own if f"self.{each.name}" == assigned_name(node)):
            words = (
                f"Line {node.lineno} stores a value as `self.{word}`, which hides the method "
                f"`{word}` on line {method.lineno}. So the method can no longer be called."
            )
            hint = "Give the value a name that no method has."
            yield Slip("method-hidden", node, words, hint, [], True)


def no_self(seen: Observation) -> Iterator[Slip]:
    for method in seen.tree.functions:
        is_method = (
            isinstance(seen.tree.parents[method], ast.ClassDef) and not method.decorator_list
        )
        is_blamed = f".{method.name}() takes" in str(seen.error or seen.outcome.value)
        owners = {variable_in(n.value) for n in ast.walk(method) if isinstance(n, ast.Attribute)}
        first = seen.tree.parameters(method)[:1]
        is_renamed = "self" not in owners and owners.intersection(first)
        if is_method and is_blamed and not is_renamed and first != ["self"]:
            words = (
                f"`{method.name}` on line {method.lineno} has no `self`. Python gives a method its "
                "own object as the first value, and there is no parameter for it."
            )
            own = ast.copy_location(ast.arg("self"), method)
            fix = {method.args: changed(method.args, args=[own, *method.args.args])}
            hint = "Every method's `def` starts its brackets with `self`."
            yield Slip("missing-self", method, words, hint, [fix], True)
