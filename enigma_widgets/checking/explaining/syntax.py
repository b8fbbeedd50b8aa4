"""Says why Python cannot read some code."""

import keyword
import re
import warnings
from ast import PyCF_ALLOW_TOP_LEVEL_AWAIT

_HEADS = "if|elif|else|for|while|def|class|try|except|with"
_ONE_EQUALS = "One `=` stores a value. To ask whether two values are equal, write `==`."
_NO_IF = "This line must line up with an `if` just above it."
_NO_NAME = "|".join(
    [
        *keyword.kwlist,
        "int|float|double|long|bool|boolean|char|str|string",
        "list|dict|set|void|let|var|const|ret\\w*n",
    ]
)  # before a space
# Each is true wherever its pattern fits Python's message.
_BY_MESSAGE = {
    r"expected an indented block.* line (\d+)": (
        "The block that starts on line {1} needs at least one line of code, indented further than "
        "line {1}. Four more spaces is usual."
    ),
    r"unexpected indent": (
        "Line {0} is indented too far. Only a line that ends with a colon starts an indented block."
    ),
    r"unindent does not match": (
        "Line {0} does not line up with the block just above it, or with any that this is inside. "
        "Count the spaces on both lines."
    ),
    r"inconsistent use of tabs": (
        "Line {0} and the lines above it mix tabs and spaces. Use only spaces."
    ),
    r"'(.)' was never closed": "The `{1}` on line {0} has no bracket to close it.",
    r"f-string: unmatched '[(\[]'": "Inside the f-string on line {0}, use the other kind of quote.",
    r"unmatched '([)\]}])'": "The `{1}` on line {0} closes a bracket that was never opened.",
    r"closing parenthesis '(.)' does not match opening parenthesis '(.)'": (
        "A `{2}` is opened, and the next bracket to close is the `{1}` on line {0}. They must "
        "match."
    ),
    r"unterminated (f-)?string": (
        "A quote on line {0} has no partner. Text must end with the kind of quote that it began "
        "with, and an apostrophe counts as a quote."
    ),
    r"'return' outside function": (
        "The `return` on line {0} is in no function. Indent it under a `def`."
    ),
    r"'(break|continue)' (outside|not properly in) loop": "The `{1}` on line {0} is in no loop.",
}
# A pattern for the line, what to put there, and what to say if Python can then read the line.
_REPAIRS = (
    (r"\belse\s+if\b", "elif", "Python writes `else if` as one word, `elif`."),
    (r"^(\s*)else\b(?!\s*:)(?=.*:)", r"\1elif", "`else` takes no test. For a test, use `elif`."),
    (r"^(\s*)elif\s*:", r"\1else:", "`elif` needs a test. For all the other cases, use `else`."),
    (r"[“”‘’]", '"', "These quotes are curly, as a word processor makes them. Type them again."),  # noqa: RUF001
    (r"=([<>!])", r"\1=", "In `<=`, `>=` and `!=`, the `=` comes second."),
    (r"&&|\|\|", " and ", "Python joins tests with the words `and` and `or`."),
    (r"(\+\+|--)\s*$", " += 1", "Python has no `++` or `--`. Write `+= 1` or `-= 1`."),
    (
        r"^(\s*(?:if|elif|while|assert)\b.*?[^=!<>])=(?!=)",
        r"\1==",
        _ONE_EQUALS,
    ),
    # The rest of the line may have more mistakes, so it is left out.
    (r"^(\s*(?:if|elif|while)\b[^=]*[^=!<> ] ?)=(?!=).*", r"\1== _:", _ONE_EQUALS),
    (
        rf"^(\s*(?:{_HEADS})\b[^#]*?)[\s;]*(#.*)?$",
        r"\1:",
        "This line needs a colon, `:`, at its end.",
    ),
    (
        r"^(\s*def \w+)\s*:",
        r"\1():",
        "A function's name needs round brackets after it, even empty.",
    ),
    (r"^(\s*)print\s+(.+)", r"\1print(\2)", "`print` needs round brackets around what it prints."),
    (r"\bf\s+([\"'])", r"f\1", "The `f` of an f-string goes right next to its quote."),
    (r"^([^(\"']*\w)\s+([\"'].*)", r"\1(\2)", "Is that a call? A call needs round brackets."),
    (r"^(\s*)(If|For|While|Def|Return|Import)\b", None, "Python's own words are in small letters."),
    (r"^(\s*)(Else|Elif)\b", None, "Python's own words are in small letters."),
    (r"\b(and|or)\s*(?=[<>=!])", r"\1 _ ", "Each side of `and` or `or` needs a whole comparison."),
    (r"^(\s*)else\s*:", r"\1if _:", _NO_IF),
    (r"^(\s*)elif\b", r"\1if", _NO_IF),
    (
        rf"^(\s*)(?:{_HEADS}|in|is|pass|from)(?=\s*=)",
        r"\1_",
        "That word is Python's own, so it cannot name a variable.",
    ),
    (
        rf"^(\s*def (?!(?:{_NO_NAME}) )[a-z]\w*(?= \w+\s*\()"
        rf"|\s*(?!(?:{_NO_NAME}) )[a-z]\w*(?= \w+\s*=)) ",
        r"\1_",
        "A name cannot have a space in it. Use `_`.",
    ),
    (r"^(\s*)\d+(?=\w+\s*=[^=])", r"\1", "A name cannot start with a digit."),
    (
        r"^(\s*)(?!\w+\([^()]*\)\s*=)([^=]*[-+*/)\d\"'])\s*=\s*([a-z]\w*)$",
        r"\1\3 = \2",
        "The name that gets the value goes on the left of `=`.",
    ),
    (
        r"([\"'])\s+(?=[a-z\"'])|(?<=\w)\s+(?=[\"'])",
        r"\1, ",
        "Two things stand side by side. Is a comma, a `+` or another sign missing between them?",
    ),
)


def why_unreadable(message: str, number: int, source: str) -> str:
    """Explains a syntax error at a line of some source. Returns nothing if unsure."""
    if message == "incomplete input" and (error := syntax_error_in(source)):  # as IPython puts it
        message, number = error.msg, error.lineno or number
    for pattern, words in _BY_MESSAGE.items():
        if found := re.search(pattern, message):
            return words.format(number, *found.groups())
    lines = source.split("\n")
    if not 0 < number <= len(lines) or len(line := lines[number - 1]) > 500:
        return ""
    if message == "expected ':'" and re.match(r"\s*(and|or)\b", "".join(lines[number:])):
        return "A test that goes on to the next line needs round brackets around all of it."
    for pattern, new, words in _REPAIRS:
        lines[number - 1] = re.sub(pattern, new or (lambda match: match[0].lower()), line)
        if lines[number - 1] != line and _reads_past("\n".join(lines), number):
            return words
    return ""


def _reads_past(source: str, number: int) -> bool:
    error = syntax_error_in(source)
    return not error or (error.lineno or 0) > number or isinstance(error, IndentationError)


def syntax_error_in(source: str) -> SyntaxError | None:
    try:
        with warnings.catch_warnings(action="ignore"):  # the cell itself has shown them
            compile(source, "<cell>", "exec", PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except SyntaxError as error:
        return error
    return None
