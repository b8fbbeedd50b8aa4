import random
from collections import Counter
from math import prod

import pytest

from enigma_widgets.engine.mastermind import (
    Rules,
    candidates,
    entropy,
    evaluate,
    expected_size,
    first_consistent,
    minimax,
    most_parts,
    report,
)

PEGS = Rules(4, "123456", duplicates=True)
TEN = "0123456789"


@pytest.mark.parametrize(
    ("rules", "strategy", "total"),
    [
        (PEGS, first_consistent, 7471),
        (PEGS, minimax, 5801),
        (PEGS, entropy, 5722),
        (PEGS, expected_size, 5696),
        (PEGS, most_parts, 5668),
        (Rules(4, TEN), expected_size, 26551),
        (Rules(4, TEN), most_parts, 26751),
        (Rules(4, duplicates=True), minimax, 36120),
        (Rules(4, TEN, duplicates=True), minimax, 58103),
    ],
)
def test_published_totals(rules, strategy, total):
    assert evaluate(strategy, rules).total == total


PLAIN_COSTS = {
    minimax: max,
    most_parts: lambda sizes: -len(sizes),
    expected_size: lambda sizes: sum(size * size for size in sizes),
    entropy: lambda sizes: prod(size**size for size in sizes),
}


@pytest.mark.parametrize("seed", range(16))
def test_pruning_never_changes_the_guess(seed):
    chance, duplicates, twist = random.Random(seed), seed % 2 == 0, seed % 4 < 2
    rules = Rules(4, "0358" if duplicates else "023578", duplicates, twist)
    code = chance.choice(rules.codes())
    guesses = ["".join(chance.choices(rules.digits, k=4)) for _ in range(1 + seed // 12)]
    history = [(guess, report(rules, code, guess)) for guess in guesses]
    left = candidates(rules, history)
    sizes = {g: Counter(report(rules, c, g) for c in left).values() for g in rules.codes()}
    for strategy, cost in PLAIN_COSTS.items():
        plain = min(sizes, key=lambda guess: (cost(sizes[guess]), guess not in left, guess))
        assert strategy(rules, history) == plain
