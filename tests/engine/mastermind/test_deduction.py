import pickle
import random
from itertools import combinations

import numpy as np
import pytest

from enigma_widgets.engine.mastermind import (
    GAMES,
    ConflictError,
    Rules,
    candidates,
    level,
    partitions,
    report,
)
from enigma_widgets.files.errors import InputError


def plain_candidates(rules, history):
    return [c for c in rules.codes() if all(report(rules, c, g) == r for g, r in history)]


@pytest.mark.parametrize("rules", GAMES[:8], ids=str)
def test_candidates_agree_with_a_plain_filter(rules):
    history = [(guess, report(rules, "2719", guess)) for guess in ("1122", "9374")]
    assert candidates(rules, history) == plain_candidates(rules, history)


def test_no_history_leaves_every_code():
    assert candidates(Rules()) == Rules().codes()


def test_a_history_may_be_lists_with_numpy_numbers():
    history = iter([["1234", [np.int64(4), np.uint8(4)]]])
    assert candidates(Rules(), history) == ["1234"]


def test_partitions_group_the_candidates_by_report():
    rules, history = Rules(), [("1234", (2, 1))]
    parts = partitions(rules, history, "1155")
    assert list(parts) == sorted(parts)
    assert sum(map(len, parts.values())) == len(candidates(rules, history))
    for answer, codes in parts.items():
        assert codes == plain_candidates(rules, [*history, ("1155", answer)])


def test_the_two_reports_imply_a_nine_only_for_the_beginner():
    history = [("1234", (2, 0)), ("5678", (1, 0))]
    assert all("9" in code for code in candidates(level("beginner").rules, history))
    assert "0125" in candidates(level("novice").rules, history)
    assert "2115" in candidates(Rules(duplicates=True), history)


def test_a_conflict_names_only_the_reports_involved():
    with pytest.raises(ConflictError, match=r"guess 1 \(1234 → \(4, 0\)\) and guess 3 ") as caught:
        candidates(Rules(), [("1234", (4, 0)), ("9999", (0, 0)), ("5678", (1, 0))])
    assert caught.value.conflict == (0, 2)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(("twist", "answer"), [(False, (4, 3)), (True, 7)])
def test_one_report_can_be_impossible_alone(twist, answer):
    with pytest.raises(ConflictError, match="report for guess 1"):
        candidates(Rules(twist=twist), [("1234", answer)])


@pytest.mark.parametrize("seed", range(15))
def test_conflicts_are_minimal(seed):
    chance, rules = random.Random(seed), Rules(3, "12345", duplicates=True, twist=True)
    history = [(chance.choice(rules.codes()), chance.randint(1, 3)) for _ in range(12)]
    with pytest.raises(ConflictError) as caught:
        candidates(rules, history)
    conflict = [history[index] for index in caught.value.conflict]
    assert not plain_candidates(rules, conflict)
    assert all(plain_candidates(rules, rest) for rest in combinations(conflict, len(conflict) - 1))


@pytest.mark.parametrize(
    ("twist", "history", "message"),
    [
        (False, None, "list of"),
        (False, ("1234", (1, 0)), "Entry 1.*pair"),
        (False, [("1234", (1, 0)), (5678, (1, 0))], "Entry 2.*in quotes"),
        (False, [("1234", 3)], "two numbers"),
        (False, [("1234", ("1", "0"))], "two numbers"),
        (False, [("1234", (1, 2))], "includes the digits in place"),
        (True, [("1234", (2, 1))], "one number"),
        (True, [("1234", 9)], "from 0 to 8"),
        (True, [("1234", 1)] * 201, "at most 200"),
    ],
)
def test_a_bad_history_says_where_and_why(twist, history, message):
    with pytest.raises(InputError, match=message):
        candidates(Rules(twist=twist), history)
