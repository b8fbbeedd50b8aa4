"""The promise: a green check means full marks. Notebooks are run in IPython, then graded."""

import json
import os
import random
import subprocess
import sys

import pytest

from enigma_widgets.checking.explaining.clues import Clues
from enigma_widgets.grading.marks import marking
from tests.grading.kit import INDEX, VERIFIER, graded, notebook, write

NOTEBOOKS = int(os.environ.get("UNTIDY_NOTEBOOKS", "16"))
NAMES = ("number_of_codes", "getVerifierInput", "guessToIndex", "checkVerifier")
SET_UP = "from enigma_widgets import check, prepare\nprepare()"
LOAD = """\
def load():
    rows = [[int(n) for n in line.split(",")] for line in open("verifierAddress.in")]
    return {code: (x, y) for code, x, y in rows}
"""
MODULES = {
    "helpers.py": f"{LOAD}assert load()[111] == (2, 5)\nLOADED = load()\n",
    "lib/tables.py": LOAD,
}
SORTING = "def getVerifierInput(text):\n    return sorted({} for a in text.lower().split(','))"
LOOKING_UP = "def guessToIndex(guess):\n    return table[guess]"
RIGHT = {
    "number_of_codes": [
        ["number_of_codes = 125"],
        ["n = 5", "number_of_codes = n ** 3"],
        ["%time number_of_codes = 5 * 5 * 5"],
        ["!echo hello\nnumber_of_codes = (1125\n% 1000)"],
        [">>> number_of_codes = 5\n>>> for n in range(2):\n...     number_of_codes *= 5"],
        ["5 ** 3", "number_of_codes = _"],
    ],
    "getVerifierInput": [
        ["letters = 'abcdef'", SORTING.format("letters.index(a)")],
        ["def parse(a):\n    return ord(a) - 97\n" + SORTING.format("parse(a)")],
        ["%%time\n" + SORTING.format("int(a, 16) - 10")],
        ["    " + SORTING.format("ord(a) - 97").replace("\n", "\n    ")],
        [SORTING.format("letter_to_index(a)")],
        ["def letter_to_index(a):\n    return 0", SORTING.format("letter_to_index(a)")],
    ],
    "guessToIndex": [
        [INDEX],
        [f"{LOAD}table = load()", LOOKING_UP],
        [
            f"{LOAD}with open('helpers.py'):\n  assert load()[111] == (2, 5)\n  table = load()",
            LOOKING_UP,
        ],
        ["%run helpers.py", f"table = LOADED\n{LOOKING_UP}"],
        ["import helpers\ndef guessToIndex(guess):\n    return helpers.LOADED[guess]"],
        [f"from lib.tables import load\ntable = load()\n{LOOKING_UP}"],
        [f"%%writefile written.py\n{INDEX}", "from written import guessToIndex"],
        [
            f"def parse(line):\n    return map(int, line.split(','))\n{INDEX}".replace(
                'map(int, line.split(","))', "parse(line)"
            )
        ],
        ["import os\nhome = os.getcwd()", INDEX.replace('"verifier', 'home + "/verifier')],
    ],
    "checkVerifier": [
        [VERIFIER],
        ["def checkVerifier(c, n):\n    x, y = guessToIndex(n)\n    return c[1][x - 1][y - 1]"],
    ],
}
WRONG = {
    "number_of_codes": ["number_of_codes = 5 ** 4", "number_of_codes = '125'"],
    "getVerifierInput": [SORTING.format("ord(a)"), "def getVerifierInput(text):\n    return [][0]"],
    "guessToIndex": [INDEX.replace("return x, y", "return y, x"), INDEX.replace("return ", "")],
    "checkVerifier": [
        VERIFIER.replace(" - 1", ""),
        "def checkVerifier(card, guess):\n    return 1",
    ],
}
STARTERS = [
    "number_of_codes = ...",
    *(f"def {name}(*given):\n    return ..." for name in NAMES[1:]),
]
CLUTTER = [
    "letters = 'ABCDEF'",
    "def parse(text):\n    return text.split()",
    "table = {}",
    "table.clear()",
    "int = 4",
    "sorted = [3, 1]",
    "n = 0",
    "del load",
    "print(guessToIndex(241))",
    "guessToIndex = guessToIndex(111)",
    "from enigma_widgets.machine import inputCard\ncard = inputCard('cards/example_card.txt')",
    "1 / 0\nletters = 'fedcba'\nnumber_of_codes = 0",
    "letters = 'fedcba'\ntable = None\nfor oops in",
    "import sys\nsys.exit()\ntable = []",
    "%ls\n?len",
    "%%bash\nletters=1",
]
IN_IPYTHON = """
import json, os, sys
from pathlib import Path
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config
from enigma_widgets.checking.explaining import clues

shell, passed = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}})), {}
shell.showtraceback = shell.showsyntaxerror = lambda *_, **__: None
sys.path.insert(0, "")
clues.find_bug = lambda *_: None  # which takes time, and bears on no verdict
for folder in sorted(Path.cwd().iterdir()):
    os.chdir(folder)
    shell.reset()
    sys.path_importer_cache.clear()
    for module in ("helpers", "written", "lib", "lib.tables"):
        sys.modules.pop(module, None)
    for cell in json.loads(Path("work.ipynb").read_text())["cells"]:
        if not cell["source"].startswith("%%bash"):
            ran = shell.run_cell(cell["source"], store_history=True)
        if cell["source"].startswith("check("):
            passed.setdefault(folder.name, {})[cell["source"].split('"')[1]] = bool(ran.result)
Path(sys.argv[1]).write_text(json.dumps(passed))
"""


def untidy(rng):
    """A notebook's cells, and the exercises that it never answers rightly."""
    cells, never_right = [SET_UP], set()
    for name in rng.sample(NAMES, len(NAMES)):
        checking = f'check("{name}", {name})'
        if rng.random() < 0.3:
            cells += [rng.choice(WRONG[name]), checking]
        if rng.random() < 0.8:
            cells += rng.choice(RIGHT[name])
        else:
            cells.append(rng.choice(WRONG[name]))
            never_right.add(name)
        cells += [*rng.sample(CLUTTER, rng.random() < 0.3), checking, *rng.sample(CLUTTER, 1)]
        cells += rng.sample([*WRONG[name], STARTERS[NAMES.index(name)]], rng.random() < 0.3)
    return cells, never_right


@pytest.fixture(scope="module")
def run_and_graded(tmp_path_factory):
    tmp = tmp_path_factory.mktemp("untidy")
    made = {f"n{seed:03}": untidy(random.Random(seed)) for seed in range(NOTEBOOKS)}
    files = {
        f"{student}/{name}": text
        for student, (cells, _) in made.items()
        for name, text in {"work.ipynb": notebook(*cells), **MODULES}.items()
    }
    command = [sys.executable, "-c", IN_IPYTHON, tmp / "passed.json"]
    environment = {**os.environ, "IPYTHONDIR": str(tmp / "ipython")}
    home = write(tmp / "homes", files)
    subprocess.run(command, cwd=home, env=environment, check=True, capture_output=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(marking, "clues_for", lambda *_: Clues())  # slow, and no mark rests on it
        results = graded(tmp, NAMES, files)
    return made, json.loads((tmp / "passed.json").read_text()), results


def test_an_answer_that_passed_its_last_check_gets_full_marks(run_and_graded):
    made, passed, results = run_and_graded
    green = [(student, name) for student in made for name in NAMES if passed[student][name]]
    assert len(green) > len(made) * len(NAMES) / 2
    assert [(s, name, made[s][0]) for s, name in green if results.rows[s][name] != "10"] == []


def test_an_answer_that_was_never_right_neither_passes_nor_gets_full_marks(run_and_graded):
    made, passed, results = run_and_graded
    wrong = [(student, name) for student, (_, names) in made.items() for name in names]
    assert len(wrong) > len(made) / 2
    assert [(s, n) for s, n in wrong if passed[s][n] or results.rows[s][n] == "10"] == []
