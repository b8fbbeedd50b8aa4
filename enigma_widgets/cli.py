"""The ``enigma`` command. Each subcommand imports what it needs only when it runs."""

import argparse
import codecs
import io
import os
import sys
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from .files.errors import InputError
from .files.resources import release

USAGE_ERROR = 2

_PLAIN_SIGNS = {
    "✓": "[ok]",
    "✗": "[x]",
    "○": "[ ]",
    "→": "->",
    "×": "x",
    "−": "-",
    "–": "-",
    "’": "'",
}


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None and sys.getfilesystemencoding() != "utf-8":
        _restart_in_utf8()
    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("enigma-plain", _plain_signs)
        sys.stdout.reconfigure(errors="enigma-plain")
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


def _plain_signs(error: UnicodeError) -> tuple[str, int]:
    """A pipe on Windows has no tick or cross, and a pass must not look like a failure."""
    assert isinstance(error, UnicodeEncodeError)
    signs = error.object[error.start : error.end]
    plain = (unicodedata.normalize("NFKD", _PLAIN_SIGNS.get(sign, sign)) for sign in signs)
    return "".join(text.encode("ascii", "ignore").decode() or "?" for text in plain), error.end


def _restart_in_utf8() -> None:
    """Otherwise no file could bear a name such as Zoë's. Python settles this only as it starts."""
    if os.name == "posix":
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])


def _path(text: str) -> Path:
    """A shell leaves ``~`` as it is on Windows, in quotes and after ``--out=``."""
    return Path(os.path.expanduser(text))  # noqa: PTH111  (Path's own fails on "~draft")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="enigma", description="Learn Python through code-breaking games."
    )
    parser.add_argument("--version", action="version", version=release())
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    start = commands.add_parser("start", help="copy the course to a folder, and open JupyterLab")
    start.add_argument(
        "folder",
        metavar="DIR",
        type=_path,
        nargs="?",
        help="where your work lives (default: enigma-course); nothing in it is overwritten",
    )
    start.add_argument("--no-launch", action="store_true", help="copy the course, and stop")
    copies = start.add_mutually_exclusive_group()
    copies.add_argument(
        "--solutions", action="store_true", help="a worked copy (default DIR: enigma-solutions)"
    )
    copies.add_argument(
        "--restore",
        metavar="LESSON",
        help="a fresh copy of one lesson, or 'newer' for all that changed; yours is kept beside it",
    )
    start.set_defaults(run=_start)

    check = commands.add_parser("check", help="check the five functions of a machine.py")
    check.add_argument("file", metavar="FILE", type=_path, nargs="?", default="machine.py")
    check.set_defaults(run=_check)
    _add_classroom_commands(commands)
    _add_grading_commands(commands)
    for name in ("start", "slides", "site", "assign"):
        commands.choices[name].add_argument(
            "--course", metavar="DIR", type=_path, help="a course of your own, in place of ours"
        )
    return parser


def _add_classroom_commands(
    commands: "argparse._SubParsersAction[argparse.ArgumentParser]",
) -> None:
    doctor = commands.add_parser("doctor", help="find out why a panel is blank")
    doctor.set_defaults(run=_doctor)

    paper = commands.add_parser("print", help="write a PDF of punch cards and game sheets")
    paper.add_argument(
        "--out", metavar="FILE.pdf", type=_path, required=True, help="where to write"
    )
    paper.add_argument(
        "--puzzle", metavar="ID", nargs="+", action="extend", default=[], help="one id, or several"
    )
    paper.add_argument(
        "--difficulty",
        type=str.lower,
        choices=("easy", "standard", "hard"),
        help="make new puzzles this hard (default: easy)",
    )
    paper.add_argument(
        "--count", metavar="N", type=int, help="make this many new puzzles; 2 lets partners swap"
    )
    paper.add_argument(
        "--paper", type=str.lower, choices=("a4", "letter"), default="a4", help="default: a4"
    )
    paper.set_defaults(run=_print)

    slides = commands.add_parser("slides", help="write a slide deck for each lesson")
    slides.add_argument("folder", metavar="DIR", type=_path, help="the folder to write them in")
    slides.add_argument(
        "--reveal", metavar="DIR", type=_path, help="a copy of reveal.js, to need no internet"
    )
    slides.set_defaults(run=_slides)

    site = commands.add_parser("site", help="build a web site that runs the course in a browser")
    site.add_argument("folder", metavar="DIR", type=_path, help="the folder to build it in")
    site.add_argument(
        "--pyodide", metavar="DIR", type=_path, help="a copy of Pyodide, to need no internet"
    )
    site.set_defaults(run=_site)


def _add_grading_commands(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    teach = commands.add_parser("teach", help="open the teacher's desk in JupyterLab")
    teach.add_argument(
        "folder",
        metavar="DIR",
        type=_path,
        nargs="?",
        default="enigma-teaching",
        help="where your assignments live (default: enigma-teaching)",
    )
    teach.set_defaults(run=_teach)

    assign = commands.add_parser("assign", help="set an assignment, and write its handout")
    assign.add_argument(
        "folder", metavar="DIR", type=_path, nargs="?", help="a new folder, or one to renew"
    )
    assign.add_argument(
        "--exercises",
        metavar="a,b",
        nargs="+",
        default=[],
        help="exercises, lessons (lesson3), machine, or a .py file that declares your own",
    )
    assign.add_argument(
        "--roster",
        metavar="FILE",
        type=_path,
        help="a class list, as text, CSV or .xlsx: adds three personal exercises for each student",
    )
    assign.add_argument(
        "--no-personal", action="store_true", help="take the class list without those exercises"
    )
    assign.add_argument(
        "--encoding", metavar="NAME", help="the class list's, such as cp1250, if names look wrong"
    )
    assign.add_argument("--title", help="default: the folder's name")
    assign.add_argument("--sample", action="store_true", help="add a made-up class to try")
    assign.add_argument("--list", action="store_true", help="list the exercises, and stop")
    assign.set_defaults(run=_assign)

    grade = commands.add_parser("grade", help="mark a folder or zip of submissions")
    grade.add_argument("folder", metavar="DIR", type=_path, help="what `enigma assign` made")
    grade.add_argument(
        "submissions", metavar="SUBMISSIONS", type=_path, help="a folder or zip of the class's work"
    )
    grade.add_argument(
        "--out", metavar="OUT", type=_path, required=True, help="the folder for the results"
    )
    grade.add_argument(
        "--gradebook", metavar="CSV", type=_path, help="a Canvas or Moodle sheet to fill in"
    )
    grade.add_argument("--column", metavar="NAME", help="which of its columns to fill in")
    grade.add_argument(
        "--layout",
        type=str.lower,
        choices=("files", "folders", "groups", "one", "canvas", "moodle", "teams"),
        help="how the work is laid out, if the grader asks",
    )
    grade.add_argument(
        "--teams-assignment", metavar="NAME", help="which one to mark, of several from Teams"
    )
    grade.add_argument(
        "--encoding", metavar="NAME", help="that of the gradebook and overrides.csv, such as cp1250"
    )
    grade.add_argument("--workers", metavar="N", type=int, help="default: one for each core")
    grade.set_defaults(run=_grade)

    export = commands.add_parser("export", help="pack an assignment for Gradescope or nbgrader")
    export.add_argument("folder", metavar="DIR", type=_path, help="what `enigma assign` made")
    export.add_argument("--to", type=str.lower, choices=("gradescope", "nbgrader"), required=True)
    export.set_defaults(run=_export)


def _teach(arguments: argparse.Namespace) -> int:
    from .classroom.launcher import open_in_lab
    from .teaching.notebook import NOTEBOOK, lay_out_notebook

    lay_out_notebook(arguments.folder)
    print(f"Your assignments are in {arguments.folder.resolve()}.")
    print("Opening JupyterLab. Keep this window open; to stop, press Ctrl-C twice.", flush=True)
    return open_in_lab(arguments.folder, NOTEBOOK)


def _assign(arguments: argparse.Namespace) -> int:
    from .classroom.commands import check_course
    from .exercises import read_course
    from .grading import commands
    from .grading.assignment.assigning import lessons_drawn_on

    course = read_course(arguments.course)
    if arguments.list:
        print(commands.catalogue(course))
        return 0
    if arguments.folder is None:
        raise InputError("Name a folder first: enigma assign homework --exercises machine")
    check_course(course, lessons_drawn_on(arguments.exercises, course), goes_out=False)
    commands.assign(
        arguments.folder,
        arguments.exercises,
        roster=arguments.roster,
        title=arguments.title,
        with_sample=arguments.sample,
        no_personal=arguments.no_personal,
        course=course,
        encoding=arguments.encoding,
    )
    return 0


def _grade(arguments: argparse.Namespace) -> int:
    from .grading import commands

    commands.grade(
        arguments.folder,
        arguments.submissions,
        arguments.out,
        sheet=arguments.gradebook,
        column=arguments.column,
        workers=arguments.workers,
        layout=arguments.layout,
        teams_assignment=arguments.teams_assignment,
        encoding=arguments.encoding,
    )
    return 0


def _export(arguments: argparse.Namespace) -> int:
    from .grading import commands

    commands.export(arguments.folder, arguments.to)
    return 0


def _start(arguments: argparse.Namespace) -> int:
    from .classroom import commands
    from .classroom.launcher import open_in_lab
    from .exercises import read_course

    folder = arguments.folder or Path(
        "enigma-solutions" if arguments.solutions else "enigma-course"
    )
    course = read_course(arguments.course)
    notebook = commands.start(
        folder, course, solutions=arguments.solutions, restore=arguments.restore
    )
    if arguments.no_launch:
        return 0
    print("Opening JupyterLab. Keep this window open; to stop, press Ctrl-C twice.", flush=True)
    return open_in_lab(folder, notebook)


def _check(arguments: argparse.Namespace) -> int:
    from .checking.file_check import check_file
    from .exercises import exercises_in_file
    from .exercises.support.course_data import unseen_data

    result = check_file(arguments.file, exercises_in_file(arguments.file), unseen_data())
    print(result)
    return 0 if result.passed else 1


def _doctor(_arguments: argparse.Namespace) -> int:
    from .classroom import doctor

    findings = doctor.examine(Path.cwd())
    print(doctor.report(findings))
    return 0 if doctor.healthy(findings) else 1


def _print(arguments: argparse.Namespace) -> int:
    from .classroom.printing import write_pack
    from .classroom.printing.choosing import choose_puzzles

    puzzles = choose_puzzles(arguments.puzzle, arguments.difficulty, arguments.count)
    write_pack(arguments.out, puzzles, arguments.paper)
    named = ", ".join(f"puzzle {puzzle.id} ({puzzle.mode} mode)" for puzzle in puzzles)
    print(f"Wrote {arguments.out}, with {named}.")
    print("Print it on one side, at actual size. Each puzzle's answer key is at the end.")
    return 0


def _slides(arguments: argparse.Namespace) -> int:
    from .classroom.commands import check_course
    from .classroom.slides import write_decks
    from .exercises import read_course

    course = read_course(arguments.course)
    check_course(course, course.lessons)
    decks = write_decks(arguments.folder, arguments.reveal, course)
    print(f"Wrote {len(decks)} decks. Open one in a browser, such as {decks[0]}.")
    if arguments.reveal is None:
        print("They fetch reveal.js from the internet; without it, each is one page to scroll.")
        print("For slides that need no internet, add --reveal with a copy of reveal.js.")
    return 0


def _site(arguments: argparse.Namespace) -> int:
    from .classroom.commands import check_course
    from .classroom.site import build_site
    from .exercises import read_course

    course = read_course(arguments.course)
    check_course(course, course.lessons)
    build_site(arguments.folder, arguments.pyodide, course)
    print(f"The site is in {arguments.folder}. Put that folder on any web host that has HTTPS.")
    print("To try it, run `python -m http.server -b 127.0.0.1` there: http://127.0.0.1:8000")
    if arguments.pyodide is None:
        print("Browsers will fetch Python itself (Pyodide) from the internet; see --pyodide.")
    return 0
