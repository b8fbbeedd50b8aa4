"""Mistakes with a value that was worked out: lost, never there, or not handed back."""

import ast
import builtins
from collections.abc import Iterable, Iterator

from ....causes import CAUSES
from ...trees import (
    GIVE_NOTHING,
    Changes,
    assigned_name,
    called_name,
    called_word,
    line_after,
    method_call,
    name,
    names_in,
    statement,
    text,
    walk,
)
from ...values import UNKNOWN, is_data, shown
from ..observation import Observation
from .slip import Slip

_CALLED_FOR_EFFECT = (
    "pop",
    "popleft",
    "popitem",
    "write",
    "readline",
    "setdefault",
    "seek",
    "next",
    "input",
)


def thrown_away(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.Expr):
        worked_out, value = node.value, seen.first.get(node.value, UNKNOWN)
        called = called_word(worked_out)
        if isinstance(worked_out, ast.Constant) or called in _CALLED_FOR_EFFECT or value is None:
            continue
        if isinstance(worked_out, ast.Compare) and isinstance(worked_out.ops[0], ast.Eq):
            yield from _compared_not_stored(seen, node, worked_out)
        elif value is not UNKNOWN and not callable(value):
            got = f", {shown(value)}," if is_data(value) and seen.times[node] == 1 else ""
            words = (
                f"Line {node.lineno} works out {text(worked_out)}, but the result{got} is not kept."
            )
            hint = "Should that result be stored with `=`, added to something, or returned?"
            is_pure = not _is_their_own(seen, worked_out)  # or it may be there for its effect
            if not is_pure and _has_an_effect(seen, called):
                continue
            meant, others = _ways_to_keep(seen, node)
            if meant:
                yield Slip("result-thrown-away", node, words, hint, meant, is_pure)
            yield Slip("result-thrown-away", node, words, hint, others)


def _is_their_own(seen: Observation, call: ast.expr) -> bool:
    owner = seen.value(method[0]) if (method := method_call(call)) else UNKNOWN
    is_another = is_data(owner) or type(owner) is super
    return not is_another and any(f.name == called_word(call) for f in seen.tree.functions)


def _has_an_effect(seen: Observation, called: str) -> bool:
    """Whether that method has changed its object, or that function has printed."""
    own = (visit for visit in seen.visits if visit.frame.f_code.co_name == called)
    return any(v.printed is not None or any("." in each for each in v.changes) for v in own)


def sign_after_equals(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.Assign):
        if isinstance(node.value, ast.UnaryOp) and isinstance(node.value.op, ast.UAdd):
            _, words, hint = CAUSES["sign-after-equals"]
            fix: Changes = {node: statement("x += a", x=node.targets[0], a=node.value.operand)}
            code = seen.program.excerpts[seen.tree.definition_of(node).name].text
            said = words.format(line=node.lineno)
            yield Slip("sign-after-equals", node, said, hint, [fix], "=+" in code)


def error_not_raised(seen: Observation) -> Iterator[Slip]:
    for node in seen.tree.all(ast.stmt):
        if isinstance(node, ast.Return | ast.Expr) and called_name(node.value).endswith("Error"):
            words = (
                f"Line {node.lineno} makes `{called_name(node.value)}` only as a value, so no "
                "error happens."
            )
            hint = "Which word makes an error happen?"
            yield Slip("error-not-raised", node, words, hint, [{node: ast.Raise(node.value)}])


def _compared_not_stored(seen: Observation, node: ast.Expr, test: ast.Compare) -> Iterator[Slip]:
    if isinstance(test.left, ast.Name | ast.Subscript):
        words = (
            f"Line {node.lineno} only asks whether {text(test.left)} equals "
            f"{text(test.comparators[0])}. It stores nothing."
        )
        storing = statement("x = a", x=test.left, a=test.comparators[0])
        fixes: list[Changes] = [{node: storing}, {node: ast.Return(test)}]
        hint = "Two equals signs compare, and one stores. To hand back a value, `return` it."
        yield Slip("compared-not-stored", node, words, hint, fixes, True)


def _ways_to_keep(seen: Observation, node: ast.Expr) -> tuple[list[Changes], list[Changes]]:
    """Returns the fixes that were plainly meant, and others that change almost any result."""
    variables, kind = seen.tree.variables(node), type(seen.value(node.value))
    later = [n for n in names_in(seen.tree.function_of(node)) if n.lineno > node.lineno]
    unknown = (n.id for n in later if n.id not in variables and not callable(seen.value(n)))
    unset = [n for n in dict.fromkeys(unknown) if n not in vars(builtins) and not n.isupper()]
    meant: list[ast.expr] = [name(each) for each in unset]
    if len(unset) > 1:
        meant.insert(0, ast.Tuple([ast.Name(each, ast.Store()) for each in unset], ast.Load()))
    parts = (each for each in walk(node.value) if isinstance(each, ast.Name | ast.Subscript))
    meant += [each for each in parts if type(seen.value(each)) is kind][:1]

    def stored(targets: Iterable[ast.expr]) -> list[Changes]:
        return [{node: statement("x = a", x=each, a=node.value)} for each in targets]

    added: list[Changes] = [{node: statement("x += a", x=name(v), a=node.value)} for v in variables]
    return stored(meant), [*stored(map(name, variables)), {node: ast.Return(node.value)}, *added]


def nothing_stored(seen: Observation) -> Iterator[Slip]:
    for call in seen.tree.all(ast.Call):
        method, node = method_call(call), seen.tree.statement_of(call)
        is_used = not isinstance(seen.tree.parents[call], ast.Expr)
        gives_none = seen.value(call) is None and not _is_their_own(seen, call)
        if is_used and method and method[1] in GIVE_NOTHING and gives_none:
            if isinstance(seen.value(method[0]), type):  # as in `list.sort(items)`
                method = call.args[0], method[1]
            words = (
                f"Line {call.lineno} gets `None` from {text(call)}, because `{method[1]}` changes "
                f"{text(method[0])} itself and gives nothing back."
            )
            hint = f"Call `{method[1]}` on a line of its own, then go on with {text(method[0])}."
            if ast.unparse(method[0]) in seen.tree.parameters(node):
                hint = (
                    f"Copy {text(method[0])}. Call `{method[1]}` on the copy, in a line of its own."
                )
            fixes: list[Changes] = [{node: [ast.Expr(call), node], call: method[0]}]
            if assigned_name(node) == ast.unparse(method[0]) and seen.tree.parents[call] is node:
                fixes = [{node: ast.Expr(call)}]
            yield Slip("none-stored", call, words, hint, fixes, True)


def not_returned(seen: Observation) -> Iterator[Slip]:
    """Looks at the answer, and at any helper or method whose call gave `None`."""
    used = (n for n in seen.tree.all(ast.Call) if not isinstance(seen.tree.parents[n], ast.Expr))
    gave_none = {called_word(call) for call in used if seen.value(call) is None}
    if seen.outcome.value is None and not seen.outcome.problem and seen.visits:
        gave_none.add(max(seen.visits, key=lambda visit: visit.ended).frame.f_code.co_name)
    for function in seen.tree.functions:
        if function.name in gave_none - {"__init__"}:
            yield from _without_return(seen, function)


def _without_return(seen: Observation, function: ast.FunctionDef) -> Iterator[Slip]:
    inside = list(walk(function.body))
    never = not any(isinstance(each, ast.Return) and each.value for each in inside)
    prints = [s for s in inside if isinstance(s, ast.Expr) and called_name(s.value) == "print"]
    ran = [each for each in seen.statements if each in inside]
    showing = (n for n in reversed(ran) if n in prints and ast.unparse(n) != "print()")
    if last_print := next(showing, None):
        returning: Changes = {each: ast.Return(_printed(each)) for each in prints}
        words = (
            f"Line {last_print.lineno} prints, which only shows a value. The caller gets `None`."
        )
        fixes = [{last_print: returning[last_print]}, returning]
        hint = "Hand the value back with `return`."
        is_certain = never and not seen.outcome.conversation  # or it may be meant to print
        yield Slip("printed-not-returned", last_print, words, hint, fixes, is_certain)
    elif never and ran:
        words = f"`{function.name}` has no `return` with a value, so it gives `None`."
        end = function.body[-1]
        kept = [] if isinstance(end, ast.Return) else [end]
        fixes = [{end: [*kept, ast.Return(name(each))]} for each in seen.tree.variables(end)]
        hint = "End the function with `return` and its result."
        if not any(visit.value is ... for visit in seen.visits):  # a blank is to be filled first
            yield Slip("no-return", end, words, hint, fixes, True, line_after(end) if kept else 0)


def _printed(node: ast.stmt) -> ast.expr:
    assert isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    values = node.value.args
    return values[0] if len(values) == 1 else ast.Tuple(values, ast.Load())
