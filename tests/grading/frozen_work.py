"""The frozen assignment, and one student's answers to it."""

import json
from pathlib import Path

from tests.grading.kit import VERIFIER

FROZEN = Path(__file__).parent / "frozen"
# Written with the package as it was first released. Never change these.
ANSWERS_OF_A = {
    "checkVerifier": VERIFIER,
    "digit_sum": "def digit_sum(code):\n    return code // 100 + code // 10 % 10 + code % 10",
    "big_number": "big_number = 7**9",
    "compile_mine": """
def compile_mine():
    grid = [[False] * 12 for _ in range(12)]
    for t in range(1, 6):
        for s in range(1, 6):
            for c in range(1, 6):
                x, y = guessToIndex(100 * t + 10 * s + c)
                grid[x - 1][y - 1] = (14 * t + 2 * s + 12 * c) % 17 < 12
    return grid
""",
    "decoded_codes": """
rows = [line.strip().split(",") for line in open("my_card.txt")][1:]
table = [[int(n) for n in line.split(",")] for line in open("verifierAddress.in")]
decoded_codes = [code for code, x, y in table if rows[x - 1][y - 1] == "1"]
""",
    "cracked_code": 'cracked_code = "5598"',
}


def answered(handout, answers):
    notebook = json.loads(handout.read_bytes())
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and cell["source"].endswith("..."):
            name = cell["source"].removeprefix("def ").replace("(", " ").split()[0]
            cell["source"] = answers.get(name, cell["source"])
    return json.dumps(notebook)
