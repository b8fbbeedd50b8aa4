"""The cheapest way to finish: proved where a budget allows, and otherwise bounded."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from itertools import count
from math import ceil, inf
from typing import NamedTuple

from ..codes import BIT, CodeSet
from .answers import QUESTIONS_PER_ROUND, Question, left_in_round
from .moves import Budget, Move, OutOfBudgetError, Position, ranked_verifiers
from .search import Search
from .space import PLACE, Space, Worlds


class Turn(NamedTuple):
    """Where a round stands: its proposal, and how many more questions that may have."""

    place: int = 0
    left: int = 0

    @classmethod
    def after(cls, history: Sequence[Question]) -> "Turn":
        return cls(PLACE[history[-1].proposal], left_in_round(history)) if history else cls()


class Plan(NamedTuple):
    """A first move after which so many new rounds and questions always suffice."""

    rounds: int
    questions: int
    move: Move
    exact: bool = False


def cheapest_plan(search: Search, worlds: Worlds, turn: Turn) -> Plan | None:
    """The best plan that the search's budget reaches, if it reaches any."""
    plan = fewest_rounds(search, worlds, turn)
    return trimmed(search, worlds, turn, plan) if plan else None


def fewest_rounds(search: Search, worlds: Worlds, turn: Turn) -> Plan | None:
    """A plan that no other beats on rounds, though it may waste questions."""
    with suppress(OutOfBudgetError):
        for rounds in count():
            most = turn.left + rounds * QUESTIONS_PER_ROUND
            if move := _first_move(search, worlds, turn, rounds, most):
                return Plan(rounds, most, move, exact=True)
    return None


def shortened(search: Search, plan: Plan) -> Plan:
    """A plan for the whole game, with as many rounds taken off as the budget can manage."""
    with suppress(OutOfBudgetError):
        for rounds in reversed(range(1, plan.rounds)):
            most = rounds * QUESTIONS_PER_ROUND
            move = _first_move(search, search.space.everything, Turn(), rounds, most)
            if move is None:
                break
            plan = Plan(rounds, most, move)
    return plan


def trimmed(search: Search, worlds: Worlds, turn: Turn, plan: Plan) -> Plan:
    """The plan with as few questions as will do in its rounds."""
    try:
        while move := _first_move(search, worlds, turn, plan.rounds, plan.questions - 1):
            plan = plan._replace(questions=plan.questions - 1, move=move)
    except OutOfBudgetError:
        return plan._replace(exact=False)
    return plan


def _first_move(
    search: Search, worlds: Worlds, turn: Turn, rounds: int, questions: int
) -> Move | None:
    if search.space.count_codes(worlds) > 1 << questions:
        return None
    position = search.position(worlds)
    if turn.left:
        verifier = search.next_verifier(
            position, worlds, turn.place, (), turn.left, rounds, questions
        )
        if verifier is not None:
            return Move(turn.place, verifier)
    if rounds and search.solvable(worlds, rounds, questions):
        return search.opening(position, rounds, min(questions, rounds * QUESTIONS_PER_ROUND))
    return None


def greedy_move(space: Space, worlds: Worlds, turn: Turn) -> Move:
    """The question that looks best with no search. It uses up a round before opening another."""
    budget, verifiers = Budget(inf, space), space.board.verifiers
    if turn.left and (splits := ranked_verifiers(space, worlds, turn.place, verifiers, budget)):
        return Move(turn.place, splits[0].verifier)
    place = Position(space, worlds, budget).proposals()[0]
    return greedy_move(space, worlds, Turn(place, QUESTIONS_PER_ROUND))


def greedy_plan(space: Space, budget: Budget) -> Plan | None:
    """The worst case of playing greedy moves from the start, if the budget can follow them all."""
    known: dict[Hashable, tuple[int, int]] = {}

    def cost(worlds: Worlds, turn: Turn) -> tuple[int, int]:
        if space.count_codes(worlds) == 1:
            return 0, 0
        verifiers = space.board.verifiers if turn.left else ()
        if splits := ranked_verifiers(space, worlds, turn.place, verifiers, budget):
            then = Turn(turn.place, turn.left - 1)
            harder, easier = cost(splits[0].harder, then), cost(splits[0].easier, then)
            return max(harder[0], easier[0]), max(harder[1], easier[1]) + 1
        position = Position(space, worlds, budget)
        if position.key not in known:
            rounds, questions = cost(worlds, Turn(position.proposals()[0], QUESTIONS_PER_ROUND))
            known[position.key] = rounds + 1, questions
        return known[position.key]

    with suppress(OutOfBudgetError):
        return Plan(*cost(space.everything, Turn()), greedy_move(space, space.everything, Turn()))
    return None


def fixed_cost(space: Space) -> tuple[int, int]:
    """Rounds and questions for a last resort: a fixed list that tells all the options apart."""
    unknown = [
        [{truth for n, truth in enumerate(truths) if space.live(space.everything, v) >> n & 1}]
        for v, truths in enumerate(space.truths)
    ]
    rounds = questions = 0
    while any(len(group) > 1 for groups in unknown for group in groups):
        proposal = min(BIT.values(), key=lambda bit: sum(_confusion(g, bit) for g in unknown))
        refined = [_refined(groups, proposal) for groups in unknown]
        asked = sum(len(new) > len(old) for new, old in zip(refined, unknown, strict=True))
        rounds, questions = rounds + ceil(asked / QUESTIONS_PER_ROUND), questions + asked
        unknown = refined
    return rounds, questions


def _refined(groups: list[set[CodeSet]], proposal: CodeSet) -> list[set[CodeSet]]:
    passing = [{truth for truth in group if truth & proposal} for group in groups]
    failing = [group - passed for group, passed in zip(groups, passing, strict=True)]
    return [group for group in passing + failing if group]


def _confusion(groups: list[set[CodeSet]], proposal: CodeSet) -> int:
    return sum(len(group) ** 2 for group in _refined(groups, proposal))
