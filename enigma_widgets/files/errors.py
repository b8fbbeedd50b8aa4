"""The errors that bad input raises. Each says what is wrong, where, and what would be right."""


class InputError(ValueError):
    """Something a user gave us cannot be used."""


class FileFormatError(InputError):
    """A file does not hold what it should."""

    def __init__(self, filename: str, line: int | None, cause: str) -> None:
        super().__init__(filename, line, cause)
        self.filename = filename
        self.line = line
        self.cause = cause

    def __str__(self) -> str:
        place = self.filename if self.line is None else f"{self.filename}, line {self.line}"
        return f"{place}: {self.cause}"


def brief(value: object, limit: int = 60) -> str:
    """The repr of a user's value, short enough to quote in a message."""
    text = repr(value)
    return text if len(text) <= limit else text[: limit - 1] + "…"
