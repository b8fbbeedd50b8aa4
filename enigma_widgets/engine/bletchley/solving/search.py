"""The exact search: can the code always be found in so many rounds and questions?

Proposals are held by their place in CODES.
"""

from collections.abc import Hashable

from ..codes import ALL_CODES, CodeSet
from .answers import QUESTIONS_PER_ROUND
from .moves import Budget, Move, Position, ranked_verifiers
from .proofs import Proofs
from .space import Space, Worlds


class Search:
    def __init__(self, space: Space, budget: Budget) -> None:
        self.space = space
        self.budget = budget
        self._solvable: dict[tuple[Hashable, int, int], bool] = {}
        self._positions: dict[Worlds, Position] = {}
        self._proofs = Proofs(space, budget)

    def position(self, worlds: Worlds) -> Position:
        if worlds not in self._positions:
            self._positions[worlds] = Position(self.space, worlds, self.budget)
        return self._positions[worlds]

    def solvable(self, worlds: Worlds, rounds: int, questions: int) -> bool:
        """Whether these always suffice, from the start of a round."""
        questions = min(questions, rounds * QUESTIONS_PER_ROUND)
        codes = self.space.count_codes(worlds)
        if codes == 1 or codes > 1 << questions:
            return codes == 1
        key = (worlds, min(rounds, questions), questions)
        if key not in self._solvable:
            self._solvable[key] = self._work_out(*key)
        return self._solvable[key]

    def _work_out(self, worlds: Worlds, rounds: int, questions: int) -> bool:
        position = self.position(worlds)
        key = (position.key, rounds, questions)
        if key not in self._solvable:
            if rounds == 1:
                self._solvable[key] = self._finishes(position, questions)
            else:
                self._solvable[key] = self.opening(position, rounds, questions) is not None
        return self._solvable[key]

    def _finishes(self, position: Position, questions: int) -> bool:
        worlds, wanted = position.worlds, ALL_CODES
        if self.space.board.shuffled:  # elsewhere, counting the codes rules out enough
            wanted = self._proofs.hopeful(worlds, questions, self.space.distinct_proposals)
        return bool(wanted and self._finishing(position, worlds, wanted, questions, ()))

    def opening(self, position: Position, rounds: int, questions: int) -> Move | None:
        """A question that opens a round and keeps within these limits, if there is one."""
        for place in position.proposals(most_codes=1 << (questions - 1)):
            verifier = self.next_verifier(
                position, position.worlds, place, (), QUESTIONS_PER_ROUND, rounds - 1, questions
            )
            if verifier is not None:
                return Move(place, verifier)
        return None

    def next_verifier(
        self,
        position: Position,
        worlds: Worlds,
        place: int,
        asked: tuple[int, ...],
        left: int,
        rounds: int,
        questions: int,
    ) -> int | None:
        """Whom to ask about this proposal, with ``left`` questions before the next round."""
        questions = min(questions, left + rounds * QUESTIONS_PER_ROUND)
        verifiers = position.worth_asking(asked)
        for split in ranked_verifiers(self.space, worlds, place, verifiers, self.budget):
            if split.most_codes > 1 << (questions - 1):
                continue
            now = (place, (*asked, split.verifier), left - 1, rounds, questions - 1)
            if self._carry_on(position, split.harder, *now) and self._carry_on(
                position, split.easier, *now
            ):
                return split.verifier
        return None

    def _carry_on(
        self,
        position: Position,
        worlds: Worlds,
        place: int,
        asked: tuple[int, ...],
        left: int,
        rounds: int,
        questions: int,
    ) -> bool:
        if self.space.count_codes(worlds) == 1:
            return True
        if left and questions:
            verifier = self.next_verifier(position, worlds, place, asked, left, rounds, questions)
            if verifier is not None:
                return True
        return self.solvable(worlds, rounds, questions)

    def _finishing(
        self,
        position: Position,
        worlds: Worlds,
        wanted: CodeSet,
        questions: int,
        asked: tuple[int, ...],
    ) -> CodeSet:
        """Which of the wanted proposals finish the job in this round. Tries them all at once."""
        count, most, found = self.space.count_codes, 1 << (questions - 1), 0
        for verifier in position.worth_asking(asked):
            alike, says_yes = position.alike[verifier], self.space.yes[verifier]
            untried = wanted & ~found
            while untried:
                self.budget.spend(1)
                place = untried.bit_length() - 1
                group = alike[place] & untried
                untried ^= group
                yes = worlds & says_yes[place]
                if not yes or yes == worlds:
                    continue
                no = worlds ^ yes
                if_yes, if_no = count(yes), count(no)
                if if_yes > most or if_no > most:
                    continue
                now = (questions - 1, (*asked, verifier))
                for codes, part in sorted(((if_yes, yes), (if_no, no)), reverse=True):
                    if codes > 1 and group:
                        group = self._finishing(position, part, group, *now)
                found |= group
                if found and not asked:  # the round's first question: one proposal is enough
                    return found
        return found
