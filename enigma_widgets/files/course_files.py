"""The files that a student's folder starts with."""

from .resources import ADDRESS_FILE, CARD_FOLDER

_MACHINE_HEAD = '"""My verifier machine. Your functions go here, above the last two lines."""'
_MACHINE_FOOT = """\
if __name__ == "__main__":
    pass  # Yours to experiment in. Checks never run this part.
"""


def machine_file(*functions: str) -> bytes:
    """A machine.py that holds these functions. With none, it is the starter."""
    return "\n\n\n".join([_MACHINE_HEAD, *functions, _MACHINE_FOOT]).encode()


def data_files() -> dict[str, bytes]:
    paths = [ADDRESS_FILE, *sorted(CARD_FOLDER.glob("*.txt"))]
    return {path.relative_to(ADDRESS_FILE.parent).as_posix(): path.read_bytes() for path in paths}
