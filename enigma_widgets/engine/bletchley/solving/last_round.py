"""A quick way to rule out proposals for the last round.

Whichever world is the real one, its answers must rule out every *rival*: a world with another
code. So one awkward world sinks every proposal whose answers would leave it a rival.
"""

from collections.abc import Iterator
from itertools import combinations

from ..board import LETTERS
from ..codes import CODES, CodeSet
from .answers import QUESTIONS_PER_ROUND
from .moves import Budget
from .space import Space, Worlds

Team = tuple[int, ...]  # the verifiers asked in a round

# A short team repeats a member, so that one expression serves for all.
_TEAMS = {
    (verifiers, size): [
        (team * QUESTIONS_PER_ROUND)[:QUESTIONS_PER_ROUND]
        for team in combinations(range(verifiers), size)
    ]
    for verifiers in range(1, len(LETTERS) + 1)
    for size in range(1, QUESTIONS_PER_ROUND + 1)
}


class Proofs:
    def __init__(self, space: Space, budget: Budget) -> None:
        self.space = space
        self.budget = budget
        self._agreeing: dict[tuple[int, int], list[Worlds]] = {}
        self._no: dict[Worlds, Worlds] = {}
        self._picks: dict[int, list[int]] = {}

    def hopeful(self, worlds: Worlds, questions: int, places: list[int]) -> CodeSet:
        """These proposals, less most of those that cannot finish with so many questions."""
        cases = []
        for picks, rivals in self._samples(worlds):
            teams = self._teams(picks, rivals, questions)
            if not teams:
                return 0
            cases.append((len(teams), picks, rivals, teams))
        for _, picks, rivals, teams in sorted(cases):
            places = self._proving(picks, rivals, teams, places)
            if not places:
                break
        return sum(1 << place for place in places)

    def _samples(self, worlds: Worlds) -> Iterator[tuple[list[int], Worlds]]:
        """One world of each code: each verifier's choice there, and the rivals."""
        for its_worlds in self.space.of_code.values():
            if own := worlds & its_worlds:
                world = (own & -own).bit_length() - 1
                if world not in self._picks:
                    self.budget.spend(sum(map(len, self.space.using)) // 8)
                    self._picks[world] = self.space.picks(world)
                yield self._picks[world], worlds ^ own

    def _teams(self, picks: list[int], rivals: Worlds, size: int) -> list[Team]:
        """The teams that would leave no rival if each question revealed a whole option."""
        same = [using[pick] for using, pick in zip(self.space.using, picks, strict=True)]
        teams = _TEAMS[len(same), min(size, len(same))]
        self.budget.spend(2 + len(teams) // 4)
        return [(a, b, c) for a, b, c in teams if not rivals & same[a] & same[b] & same[c]]

    def _proving(
        self, picks: list[int], rivals: Worlds, teams: list[Team], places: list[int]
    ) -> list[int]:
        """The proposals to which some team's answers leave no rival."""
        proving: list[int] = []
        for team in teams:
            self.budget.spend(2 + len(places) // 5)
            a, b, c = (self._agreeing_with(verifier, picks[verifier]) for verifier in team)
            if found := [p for p in places if not rivals & a[p] & b[p] & c[p]]:
                proving += found
                places = [place for place in places if place not in found]
        return proving

    def _agreeing_with(self, verifier: int, pick: int) -> list[Worlds]:
        """For each proposal, the worlds in which the verifier answers as this choice would."""
        if (verifier, pick) not in self._agreeing:
            self.budget.spend(len(CODES) // 5)
            truth, everything = self.space.truths[verifier][pick], self.space.everything
            self._agreeing[verifier, pick] = [
                yes if truth >> place & 1 else self._no.setdefault(yes, everything ^ yes)
                for place, yes in enumerate(self.space.yes[verifier])
            ]
        return self._agreeing[verifier, pick]
