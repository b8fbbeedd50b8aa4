"""How long Bletchley's generator, solver and coach take, in CPU time.

python benchmarks/bletchley.py [--seeds N] [--mode MODE] [--problems FILE]

FILE has a JSON object on each line, with "mode" and "cards", and perhaps an "id".
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import product
from pathlib import Path
from typing import Any, TypeVar

from enigma_widgets.engine.bletchley import CARDS, Game, Puzzle, coach, generate, par
from enigma_widgets.engine.bletchley.board import MODES
from enigma_widgets.engine.bletchley.solving.difficulty import DIFFICULTIES
from enigma_widgets.engine.bletchley.solving.solver import board_par
from enigma_widgets.engine.bletchley.solving.space import space_of

Result = TypeVar("Result")
Times = dict[str, list[float]]


def timed(times: list[float], function: Callable[..., Result], *arguments: Any) -> Result:
    """Times one call, with nothing remembered from earlier calls about these cards."""
    space_of.cache_clear()
    board_par.cache_clear()
    start = time.process_time()
    result = function(*arguments)
    times.append(time.process_time() - start)
    return result


def play_with_coach(puzzle: Puzzle, times: Times) -> None:
    game = Game(puzzle)
    known = (puzzle.cards, puzzle.mode, game.history)
    while (advice := timed(times["suggestion"], coach.suggest, *known)).verifier is not None:
        timed(times["reasons"], coach.ruled_out, *known)
        game.ask(advice.proposal, advice.verifier)
    if not game.declare(advice.proposal):
        raise SystemExit(f"The coach got {puzzle.id} wrong.")


def report(mode: str, times: Times, exact: list[bool]) -> None:
    for name, seconds in times.items():
        print(
            f"{mode:10} {name:11} {len(seconds):5} calls  "
            f"median {statistics.median(seconds) * 1000:7.1f} ms  "
            f"worst {max(seconds) * 1000:7.1f} ms"
        )
    print(f"{mode:10} par is exact for {sum(exact)} of {len(exact)}")


def generated(mode: str, seeds: int) -> None:
    """Every size and difficulty; a tenth of the seeds are also solved and played through."""
    times: Times = defaultdict(list)
    exact = []
    for size, level, seed in product((4, 5, 6), DIFFICULTIES, range(seeds)):
        puzzle = timed(times["new game"], generate, seed, size, level, mode)
        if seed % 10 == 0:
            exact.append(timed(times["par"], par, puzzle.cards, mode).exact)
            play_with_coach(puzzle, times)
    report(mode, times, exact)


def listed(mode: str, problems: Iterable[dict[str, Any]]) -> None:
    times: Times = defaultdict(list)
    exact = []
    for problem in problems:
        result = timed(times["par"], par, problem["cards"], mode)
        timed(times["suggestion"], coach.suggest, problem["cards"], mode)
        exact.append(result.exact)
        if mode == "nightmare" or not result.exact:
            name = problem.get("id", problem["cards"])
            print(f"  {name}: {result}, in {times['par'][-1]:.2f} s")
    report(mode, times, exact)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=100)
    parser.add_argument("--mode", choices=MODES)
    parser.add_argument("--problems", type=Path)
    arguments = parser.parse_args()
    start = time.process_time()
    tables = [option.truth for card in CARDS.values() for option in card.options]
    print(f"{len(tables)} truth tables, once a process: {time.process_time() - start:.3f} s")
    for mode in [arguments.mode] if arguments.mode else MODES:
        if arguments.problems:
            problems = map(json.loads, arguments.problems.read_text().splitlines())
            listed(mode, (problem for problem in problems if problem["mode"] == mode))
        else:
            generated(mode, arguments.seeds)


if __name__ == "__main__":
    main()
