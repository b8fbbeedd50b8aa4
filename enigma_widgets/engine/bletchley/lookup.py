"""The lookup: an address table sends a code to a cell, and a grid holds that cell's answer."""

import random
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from .codes import BIT, CODES, CodeSet, as_code, digits

SIZE = 12

Cell = tuple[int, int]  # row and column as Python counts them, from 0
Grid = list[list[bool]]

ALL_CELLS: tuple[Cell, ...] = tuple(product(range(SIZE), range(SIZE)))


@dataclass(frozen=True)
class AddressTable:
    """Which cell of the 12 by 12 grid belongs to each code."""

    cells: tuple[Cell, ...] = field(repr=False)  # in the order of CODES
    base: int = 1  # the number that its file gives to the first row and column

    @cached_property
    def _cell_of(self) -> dict[int, Cell]:
        return dict(zip(CODES, self.cells, strict=True))

    def cell(self, code: int) -> Cell:
        """A code's row and column, counted from 0."""
        return self._cell_of[as_code(code)]

    def address(self, code: int) -> tuple[int, int]:
        """A code's row and column as the table's file lists them."""
        row, column = self.cell(code)
        return row + self.base, column + self.base

    def holes(self, place: int, digit: int) -> list[Cell]:
        """The holes of one punch card: place 0 is Triangle, 1 is Square and 2 is Circle."""
        return sorted(cell for code, cell in self._cell_of.items() if digits(code)[place] == digit)

    def look_up(self, grid: Grid, code: int) -> bool:
        row, column = self.cell(code)
        return bool(grid[row][column])

    def grid_for(self, truth: CodeSet) -> Grid:
        """The grid that says yes to exactly these codes."""
        ticked = {cell for code, cell in self._cell_of.items() if truth & BIT[code]}
        return [[(row, column) in ticked for column in range(SIZE)] for row in range(SIZE)]

    def truth_in(self, grid: Grid) -> CodeSet:
        """The codes that a grid says yes to."""
        return sum(BIT[code] for code, (row, column) in self._cell_of.items() if grid[row][column])

    def fits(self, grid: Grid) -> bool:
        """False if the grid ticks a cell that no code addresses: it was made for another table."""
        return self.grid_for(self.truth_in(grid)) == grid


def shuffled_table(rng: random.Random) -> AddressTable:
    """A table with a layout of its own, on which a memorised address is no use."""
    return AddressTable(tuple(rng.sample(ALL_CELLS, len(CODES))))
