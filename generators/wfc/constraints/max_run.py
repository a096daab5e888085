"""The constraint on the longest straight run of some tiles."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from generators.errors import InvalidOptions
from generators.wfc.constraints.board import Board
from generators.wfc.constraints.constraint import Constraint
from generators.wfc.pins import in_words, whole_number
from generators.wfc.tiles.tileset import Flags, Grid, Selector


@dataclass(frozen=True)
class MaxRun(Constraint):
    """No row or column has more than `length` consecutive squares that hold the selected tiles."""

    tile: Selector
    length: int
    along: Literal["rows", "columns"] | None = None

    def __post_init__(self) -> None:
        whole_number("A run's length", self.length, 1)
        if self.along not in (None, "rows", "columns"):
            raise InvalidOptions(f'A run lies along "rows" or "columns", not {self.along!r}.')

    def _too_long(self, present: Flags, wrap: bool) -> Flags:
        """The squares where one of the tiles would be part of too long a run."""
        in_row = 0 if self.along == "columns" else _run_through(present, wrap)
        in_column = 0 if self.along == "rows" else _run_through(present.T, wrap).T
        return np.asarray(np.maximum(in_row, in_column) > min(self.length, present.size))

    def faults(self, board: Board, grid: Grid) -> Flags:
        present = board.tiles.mask(self.tile).take(grid)
        return present & self._too_long(present, board.wrap)

    def steer(self, board: Board, grid: Grid) -> None:
        present = board.tiles.mask(self.tile).take(grid)
        too_long = self._too_long(present, board.wrap)
        spare = present & too_long & ~board.must(self.tile)
        breaks = board.pick(spare, -(-int(spare.sum()) // (self.length + 1)))
        board.ban(self.tile, breaks | (too_long & ~present))

    def narrow(self, board: Board) -> None:
        board.ban(self.tile, self._too_long(board.must(self.tile), board.wrap))

    def __str__(self) -> str:
        along = f" along {self.along}" if self.along else ""
        return f"of at most {self.length} {in_words(self.tile)} on end{along}"


def _run_through(present: Flags, wrap: bool) -> Grid:
    """For each square, the length of the run through it along its row, if it held the tile too."""
    before, after = _run_before(present, wrap), _run_before(present[:, ::-1], wrap)[:, ::-1]
    return np.asarray(np.minimum(before + 1 + after, present.shape[1]))


def _run_before(present: Flags, wrap: bool) -> Grid:
    width = present.shape[1]
    row = np.hstack((present if wrap else np.zeros_like(present[:, :1]), present[:, :-1]))
    places = np.arange(row.shape[1], dtype=np.int32)
    return np.asarray(places - np.maximum.accumulate(np.where(row, -1, places), axis=1))[:, -width:]
