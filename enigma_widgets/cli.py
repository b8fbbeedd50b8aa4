"""The ``enigma`` command. Each subcommand imports what it needs only when it runs."""

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path

from .engine.errors import InputError

USAGE_ERROR = 2


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # an old Windows console has no tick sign
    arguments = _parser().parse_args(argv)
    try:
        return int(arguments.run(arguments))
    except InputError as error:
        print(f"enigma: {error}", file=sys.stderr)
    except OSError as error:
        print(f"enigma: {error.filename or 'error'}: {error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return USAGE_ERROR


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="enigma", description="Learn Python through code-breaking games."
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    start = commands.add_parser("start", help="copy the course to a folder, and open JupyterLab")
    start.add_argument(
        "folder",
        metavar="DIR",
        type=Path,
        nargs="?",
        default="enigma-course",
        help="where your work lives (default: %(default)s); nothing in it is overwritten",
    )
    start.add_argument("--no-launch", action="store_true", help="copy the course, and stop")
    start.set_defaults(run=_start)

    check = commands.add_parser("check", help="check the five functions of a machine.py")
    check.add_argument("file", metavar="FILE", type=Path, nargs="?", default="machine.py")
    check.set_defaults(run=_check)
    return parser


def _start(arguments: argparse.Namespace) -> int:
    from .classroom.launcher import open_in_lab
    from .classroom.workspace import copy_course

    folder = arguments.folder.expanduser()
    added = len(copy_course(folder))
    print(f"The course is in {folder.resolve()} ({added} files added, none replaced).")
    if arguments.no_launch:
        return 0
    print("Opening JupyterLab. Keep this window open; to stop, press Ctrl-C twice.", flush=True)
    return open_in_lab(folder)


def _check(arguments: argparse.Namespace) -> int:
    from .checking.file_check import check_file
    from .exercises import MACHINE

    result = check_file(arguments.file, MACHINE)
    print(result)
    return 0 if result.passed else 1
