"""Python's error messages, said again for a beginner. Each is true wherever its pattern fits."""

import re

NOT_CALLED = "A function is named but not called. Put round brackets after it: `text.lower()`."

_EXPLANATIONS = {
    r"name '(true|false|none)' is not defined": (
        "`True`, `False` and `None` begin with a capital letter."
    ),
    r"NameError": "Python does not know that name here.",
    r"UnboundLocalError": "That variable is used before the function has given it a value.",
    r"IndexError": "There is no item at that index. The last item's is the length minus 1.",
    r"KeyError": "The dictionary has no such key.",
    r"No such file or directory: 'filename'": (
        "With quotes, that is a file called 'filename'. Write the parameter without them."
    ),
    r"FileNotFoundError": (
        "No file has that name. Check the spelling. If your function is given a file name, use it "
        "just as it comes."
    ),
    r"I/O operation on closed file": (
        "The file closes when the `with` block ends. Indent the lines that read it."
    ),
    r"RecursionError": "A function keeps calling itself, and never comes to an end.",
    r"takes .* positional arguments? but|missing \d+ required positional": (
        "A function was given more or fewer values than it has parameters. Compare its `def` line "
        "with the call."
    ),
    r"'builtin_function_or_method'|'function' object|'method' object": NOT_CALLED,
    r"'NoneType'": "A value is `None`, where something else is needed.",
    r"'ellipsis'|ellipsis object": "There is still a `...` in some code that this uses.",
    r"'(list|tuple|str|dict|int|bool)' object is not callable": (
        "Round brackets call a function, and this is not one. To pick an item, use square "
        "brackets. Or has a variable taken a function's name?"
    ),
    r"substring not found|not in (list|tuple)": (
        "It was told to find something that is not there. Look out for capitals, spaces, and "
        "text in place of a number."
    ),
    r"'int' object is not (subscriptable|iterable)": (
        "A number has no parts to index or loop over. Only things like lists and strings do."
    ),
    r"indices must be integers.*tuple": "Each index needs its own brackets: `grid[row][column]`.",
    r"indices must be integers": "An index must be a whole number. `int` makes one from text.",
    r"'list' and 'int'|'int' and 'list'": "A whole list is used where one number is needed.",
    r"'str' and 'int'|'int' and 'str'|can only concatenate str": (
        "Text and a number are mixed. `int` turns text into a number, and `str` does the reverse."
    ),
    r"values to unpack": "The names on the left of `=` must be as many as the values on its right.",
    r"invalid literal for int": "`int` was given text that is not a whole number.",
}


def explained(error: str) -> str:
    """A plain sentence on an error such as "IndexError: ...", or "" if there is none to add."""
    return next((words for sign, words in _EXPLANATIONS.items() if re.search(sign, error)), "")
