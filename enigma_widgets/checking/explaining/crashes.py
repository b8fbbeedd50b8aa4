"""Says why Python stopped, in the student's own names and values, in a check or in any cell."""

import ast
import builtins
import re
import sys
from contextlib import suppress
from difflib import get_close_matches
from types import GenericAlias
from typing import Any

from ...files.wording import counted
from .crash_site import Crash
from .trees import called_name, method_call, text, variable_in
from .unknown_names import why_unknown
from .values import UNKNOWN, described, shown

NOT_CALLED = (
    "A function is used here as if it were a value. If you meant to call it, put round brackets "
    "after it: `text.lower()`."
)

_SEQUENCES = (list, tuple, str)
_GIVES_NONE = "`None` is what `sort`, `append` or a function with no `return` gives back."
_TEXT_AND_NUMBER = "`int` turns text into a number, and `str` turns a number into text."
# For when the values are not known. Each is true wherever its pattern fits Python's message.
_BY_MESSAGE = {
    r"^IndexError: \w+ index out": (
        "There is no item at that index. The last is the length minus 1."
    ),
    r"^IndexError: pop from empty": "The list is empty, so `pop` has nothing to take out.",
    r"slice indices must be int": "The ends of a slice must be whole numbers.",
    r"pop from an empty": "It is empty, so `pop` has nothing to take out.",
    r"^KeyError: (.*)": "The key `{}` was looked for, and is not there.",
    r"^FileNotFoundError.*: ('.*')$": (
        "Python cannot find `{}`. Check its spelling, and that its folder is there."
    ),
    r"^RecursionError": "A function calls itself too often. Does it reach a case that stops it?",
    r"operation on closed file": (
        "The file is already closed. That happens at `close()`, or when its `with` ends."
    ),
    r"changed size during iteration": "Items were added or removed while a loop went through them.",
    r"'(builtin_function_or_method|function|method)' object": NOT_CALLED,
    r"'NoneType'": f"A value is `None` here. {_GIVES_NONE}",
    r"'ellipsis'|ellipsis object": "There is still a `...` in some code that this uses.",
    r"invalid literal for int.*: (.*)": "`int` needs a whole number, and was given the text `{}`.",
    r"string to float: (.*)": "`float` needs a number, and was given the text `{}`.",
    r"'str' and '(int|float)'|'(int|float)' and 'str'|concatenate str \(not .(int|float)": (
        f"Text and a number are mixed. {_TEXT_AND_NUMBER}"
    ),
    r"\w\.(\w+)\(\) takes \d+ positional": (
        "`{}` is given more values than its `def` has parameters. A call through an object also "
        "gives it that object, first. So check that the `def` starts with `self`, that the call "
        "does not, and that their other values match."
    ),
    r"^AttributeError: '(\w+)' object has no attribute '(\w+)'": (
        "This `{}` object has nothing called `{}`."
    ),
    r"^ZeroDivisionError.*(by zero|modulo)": "Nothing can be divided by 0.",
}
_QUESTIONS: dict[type, str] = {
    IndexError: "Which positions exist at that moment, and which one does the line ask for?",
    KeyError: "What should happen when that key is missing? `in` tells if it is there.",
    ZeroDivisionError: "For which input is that 0? What should the result be then?",
    NameError: "Does any line give a value to a name with just that spelling? Does it run first?",
    TypeError: "Which kinds of value does that line get? Is it written for those kinds?",
    AttributeError: "Is the value before the dot the one that you meant? Should it have that name?",
}
_ANY_ERROR = "Is a value already wrong when it gets to that line, or does this input need a test?"


class _UnknownValueError(Exception):
    """A sentence needs a value that was not seen."""


def why_it_stopped(crash: Crash) -> str:
    """Returns nothing if there is nothing sure to add to Python's own words."""
    if isinstance(crash.error, NameError):
        return why_unknown(crash)
    if _is_ordinary(crash) and not isinstance(crash.node, ast.Raise):
        for explain in (_indexing, _attribute, _unpacking, _looping, _calling, _operating):
            with suppress(_UnknownValueError):
                if words := explain(crash, crash.node):
                    return f"{words} {_GIVES_NONE}" if "NoneType" in str(crash.error) else words
    # A library, or a ``raise``, may mean anything by an ordinary error.
    is_raised = isinstance(crash.node, ast.Raise) or (crash.is_inside_call and _is_ordinary(crash))
    return "" if is_raised else by_message(f"{type(crash.error).__name__}: {crash.error}")


def hint_for(crash: Crash) -> str:
    """Asks for the next step. It is about the empty value, if the error came of one."""
    parts = (each for each in ast.walk(crash.node) if variable_in(each))
    empty = [each for each in parts if type(v := crash.value(each)) in _SEQUENCES and not v]
    if empty and isinstance(crash.error, IndexError | ValueError | ZeroDivisionError):
        return (
            f"Can {text(empty[0])} rightly be empty there? If so, test for that before this line. "
            "If not, find what let the program get that far."
        )
    if re.search(r"\(\) (takes|missing)", str(crash.error)):
        return "Count the values in the call's brackets. How many does the function take?"
    fitting = (words for kind, words in _QUESTIONS.items() if isinstance(crash.error, kind))
    return next(fitting, _ANY_ERROR)


def _is_ordinary(crash: Crash) -> bool:
    kinds = (TypeError, ValueError, LookupError, AttributeError, ZeroDivisionError)
    return isinstance(crash.error, kinds)


def by_message(error: str) -> str:
    """Explains an error such as "IndexError: ..." from Python's words alone."""
    for pattern, words in _BY_MESSAGE.items():
        if found := re.search(pattern, error):
            return words.format(*found.groups())
    return ""


def _known(crash: Crash, node: ast.AST) -> Any:
    if (value := crash.value(node)) is UNKNOWN:
        raise _UnknownValueError
    return value


def _about(crash: Crash, node: ast.AST) -> str:
    """Returns a clause such as "`x` is the number `3`"."""
    if called_name(node) == "input":
        return "`input` always gives text"
    value = _known(crash, node)
    if isinstance(node, ast.Constant) and type(value) in (str, int, float):
        return f"{text(node)} is {'text' if isinstance(value, str) else 'a number'}"
    return f"{text(node)} is {described(value)}"


def _indexing(crash: Crash, node: Any) -> str:
    if isinstance(node, ast.AugAssign) and isinstance(crash.error, LookupError):
        node = node.target
    if not isinstance(node, ast.Subscript):
        return ""
    whole, owner = _known(crash, node.value), text(node.value)
    if isinstance(whole, type) and variable_in(node.value) == whole.__name__:
        return (
            f"{owner} is the name of a class here. No variable of that name has been given a value."
        )
    if isinstance(whole, GenericAlias):
        return f"{_about(crash, node.value)}. Was another name meant where that was made?"
    if callable(whole) and not isinstance(whole, type):
        return f"{owner} is a function. Call it with round brackets, and not with square ones."
    if whole is None or isinstance(whole, int | float | set):
        return f"{_about(crash, node.value)}, which has no items to pick with square brackets."
    if isinstance(whole, str | tuple) and not isinstance(node.ctx, ast.Load):
        return f"{_about(crash, node.value)}, which cannot be changed as a list can."
    if isinstance(whole, _SEQUENCES) and isinstance(node.slice, ast.Tuple):
        return f"{owner} takes one index at a time, each in square brackets of its own."
    words, pair = _bad_index(crash, node.value, node.slice), (owner, text(node.slice))
    loops = (each for each in crash.parents if isinstance(each, ast.For) and node in ast.walk(each))
    if (
        words
        and not isinstance(whole, dict)
        and any((text(n.iter), text(n.target)) == pair for n in loops)
    ):
        return (
            f"{words} The loop makes {pair[1]} each item of {owner} itself, and not its position."
        )
    return words


def _bad_index(crash: Crash, owner: ast.expr, part: ast.expr) -> str:
    whole, index = _known(crash, owner), _known(crash, part)
    if isinstance(crash.error, KeyError) and isinstance(whole, dict):
        keys = f"Its keys are {shown(list(whole))}." if whole else "It is still empty."
        return f"{text(owner)} has no key {shown(index)}. {keys}"
    if isinstance(whole, _SEQUENCES) and not isinstance(index, int):
        return f"An index must be a whole number, and {_about(crash, part)}."
    if not isinstance(whole, _SEQUENCES) or not isinstance(crash.error, IndexError):
        return ""
    if not whole:
        return f"{text(owner)} is empty, so it has no index {index}."
    size = counted(len(whole), "character" if isinstance(whole, str) else "item")
    last = f"{text(owner)} has {size}, so its last index is {len(whole) - 1}"
    is_written = isinstance(part, ast.Constant)
    return f"{last}, not {index}." if is_written else f"{last}, and {text(part)} is {index}."


def _attribute(crash: Crash, node: Any) -> str:
    node = node.target if isinstance(node, ast.AugAssign) else node
    if not isinstance(node, ast.Attribute) or not isinstance(crash.error, AttributeError):
        return ""
    if "has no attribute" not in str(crash.error):
        return ""
    owner, words = (
        _known(crash, node.value),
        f"{_about(crash, node.value)}, which has no `{node.attr}`.",
    )
    if callable(owner) and not isinstance(owner, type):
        return f"{words} {NOT_CALLED}"
    if node.attr == "join" and isinstance(owner, list | tuple | set):
        return f'{words} The text that goes between the items comes first: `", ".join(...)`.'
    if node.attr in ("length", "len", "size") and isinstance(owner, (*_SEQUENCES, dict)):
        return f"{words} The function `len` gives a length."
    if close := get_close_matches(node.attr, {*dir(owner)} - {node.attr}, 1, 0.78):
        return f"{words} It does have `{close[0]}`."
    owners = {"text": str, "a list": list, "a dictionary": dict}
    found = [kind for kind, each in owners.items() if hasattr(each, node.attr)]
    is_a_mix_up = len(found) == 1 and type(owner).__module__ == "builtins"
    return f"{words} {found[0].capitalize()} has one." if is_a_mix_up else words


def _unpacking(crash: Crash, node: ast.AST) -> str:
    if not isinstance(node, ast.Tuple | ast.List) or not isinstance(node.ctx, ast.Store):
        return ""
    if "unpack" not in str(crash.error) or any(isinstance(n, ast.Starred) for n in node.elts):
        return ""
    owner, names = crash.parents[node], ", ".join(map(ast.unparse, node.elts))
    if isinstance(owner, ast.Assign):
        return f"`{names}` needs {len(node.elts)} values, and {_about(crash, owner.value)}."
    if isinstance(owner, ast.For | ast.comprehension) and type(crash.value(owner.iter)) is dict:
        return (
            f"`{names}` needs {len(node.elts)} values from each item, and a loop over the "
            f"dictionary {text(owner.iter)} gets only its keys. `.items()` gives the values too."
        )
    if isinstance(owner, ast.For | ast.comprehension):
        return (
            f"`{names}` needs {len(node.elts)} values from each item, and "
            f"{_about(crash, owner.iter)}."
        )
    return ""


def _looping(crash: Crash, node: Any) -> str:
    # Which part of a loop is blamed depends on the version of Python.
    items = getattr(node, "generators", [node])[0]
    items = vars(items).get("iter", items)
    if items not in crash.parents or vars(crash.parents[items]).get("iter") != items:
        return ""
    value = _known(crash, items)
    if not (value is None or callable(value) or isinstance(value, int | float)):
        return ""
    words = f"{_about(crash, items)}, which has no items to loop over."
    return f"{words} To count, use `range`." if type(value) is int else words


def _calling(crash: Crash, node: ast.AST) -> str:
    if not isinstance(node, ast.Call) or crash.is_inside_call:
        return ""
    function, called = _known(crash, node.func), text(node.func)
    if not callable(function):
        words = f"Round brackets call a function, and {_about(crash, node.func)}."
        if called_name(node) in vars(builtins):
            return f"{words} A variable has taken the name of Python's own {called}."
        is_picking = node.args and hasattr(function, "__getitem__")
        return f"{words} Square brackets pick an item." if is_picking else words
    message, given = str(crash.error), counted(len(node.args) + len(node.keywords), "value")
    named = re.match(r"(?:\S*\.)?([^\s.]+)\(\) ", message)
    if named and named[1] not in (getattr(function, "__name__", ""), "__init__"):
        return ""  # the error is in a function that it was given
    if any(isinstance(each, ast.Starred) for each in node.args):
        return ""
    is_pythons = getattr(function, "__module__", "") in sys.stdlib_module_names - {"builtins"}
    if re.search(r"\w\.\w+\(\) takes \d+ positional", message) and not is_pythons:
        return by_message(message)
    if re.search(r"missing \d+ required", message):
        return f"{called} is given {given}, and needs more. Compare the call with its `def`."
    if re.search(r"takes .* but \d+ (was|were) given|takes .* \(\d+ given\)", message):
        return f"{called} is given {given}, which is not the number that it takes."
    # The values are not at fault where the error is about a name, a file or a class.
    is_elsewhere: object = re.search(r"closed file|\b__\w+__|no arguments", message)
    is_elsewhere = is_elsewhere or node.keywords or isinstance(crash.error, OSError)
    return _bad_argument(crash, node) if 0 < len(node.args) <= 2 and not is_elsewhere else ""


def _bad_argument(crash: Crash, node: ast.Call) -> str:
    first, called = _known(crash, node.args[0]), text(node.func)
    owner, method = method_call(node) or (node, "")
    message, is_alone = str(crash.error), not node.args[1:]
    if (
        method in ("index", "remove")
        and is_alone
        and isinstance(crash.error, ValueError | KeyError)
    ):
        return f"{_about(crash, owner)}, and {shown(first)} is not in it."
    if method == "pop":
        return _bad_index(crash, owner, node.args[0])
    if method == "join" and isinstance(first, list | tuple) and "sequence item" in message:
        return f"`join` needs every item to be text, and {_about(crash, node.args[0])}."
    if called_name(node) in ("min", "max") and "empty" in message:
        return f"{text(node.args[0])} is empty, so {called} has nothing to choose from."
    if called_name(node) in ("int", "float") and isinstance(first, str) and is_alone:
        wanted = "a whole number" if called_name(node) == "int" else "a number"
        return f"{called} needs text that spells {wanted}, and is given {described(first)}."
    values = " and ".join(described(_known(crash, each)) for each in node.args)
    if isinstance(crash.error, TypeError | ValueError):
        return f"{called} cannot work with what it is given here: {values}."
    return f"The error comes from inside {called}, which is given {values}."


def _operating(crash: Crash, node: ast.AST) -> str:
    match node:
        case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
            job = "combine"
        case ast.Compare(left, [sign], [right]):
            job = "compare"
            if isinstance(sign, ast.In | ast.NotIn):
                return (
                    f"`in` cannot be used here: {_about(crash, left)}, and {_about(crash, right)}."
                )
        case _:
            return ""
    if " by zero" in str(crash.error) and not isinstance(right, ast.Constant):
        return f"{text(right)} is 0, and nothing can be divided by 0."
    if not isinstance(crash.error, TypeError) or crash.is_inside_call:
        return ""
    words = f"{_about(crash, left)} and {_about(crash, right)}"
    words += f", and Python cannot {job} those in this way."
    values = ["" if called_name(side) == "input" else crash.value(side) for side in (left, right)]
    if any(map(callable, values)):
        return f"{words} {NOT_CALLED}"
    if (
        isinstance(node, ast.AugAssign | ast.BinOp)
        and isinstance(node.op, ast.Add)
        and [type(v) for v in values] in ([list, int], [list, float])
    ):
        return f"{words} To add one item to a list, use `append`."
    is_mixed = {type(value) for value in values} in ({str, int}, {str, float})
    is_a_word = job == "compare" and any(str(value).isalpha() for value in values)
    return f"{words} {_TEXT_AND_NUMBER}" if is_mixed and not is_a_word else words
