"""The longest straight run of some tiles."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from generators.errors import InvalidOptions
from generators.wfc.constraints.board import Board
from generators.wfc.constraints.constraint import Constraint
from generators.wfc.pins import in_words, whole_number
from generators.wfc.tiles.tileset import Flags, Grid, Selector


@dataclass(frozen=True)
class MaxRun(Constraint):
    """No row or column has more than `length` squares on end that hold a tile, or any of a choice."""

    tile: Selector
    length: int
    along: Literal["rows", "columns"] | None = None

    def __post_init__(self) -> None:
        whole_number("A run's length", self.length, 1)
        if self.along not in (None, "rows", "columns"):
            raise InvalidOptions(f'A run lies along "rows" or "columns", not {self.along!r}.')

    def _too_long(self, held: Flags, wrap: bool) -> Flags:
        """The squares where one of the tiles would be part of too long a run."""
        return np.asarray(np.maximum.reduce(list(self._runs(held, wrap))) > min(self.length, held.size))

    def _runs(self, held: Flags, wrap: bool) -> Iterator[NDArray[Any]]:
        if self.along != "columns":
            yield _run_through(held, wrap)
        if self.along != "rows":
            yield _run_through(held.T, wrap).T

    def faults(self, board: Board, grid: Grid) -> Flags:
        held = board.tiles.mask(self.tile).take(grid)
        return held & self._too_long(held, board.wrap)

    def steer(self, board: Board, grid: Grid) -> None:
        held = board.tiles.mask(self.tile).take(grid)
        too_long = self._too_long(held, board.wrap)
        spare = held & too_long & ~board.must(self.tile)
        board.ban(
            self.tile, board.pick(spare, -(-int(spare.sum()) // (self.length + 1))) | (too_long & ~held)
        )

    def narrow(self, board: Board) -> None:
        board.ban(self.tile, self._too_long(board.must(self.tile), board.wrap))

    def __str__(self) -> str:
        along = f" along {self.along}" if self.along else ""
        return f"of at most {self.length} {in_words(self.tile)} on end{along}"


def _run_through(held: Flags, wrap: bool) -> NDArray[Any]:
    """For each square, the length of the run along its row if it were held too."""
    before, after = _run_before(held, wrap), _run_before(held[:, ::-1], wrap)[:, ::-1]
    return np.asarray(np.minimum(before + 1 + after, held.shape[1]))


def _run_before(held: Flags, wrap: bool) -> NDArray[Any]:
    width = held.shape[1]
    row = np.hstack((held if wrap else np.zeros_like(held[:, :1]), held[:, :-1]))
    places = np.arange(row.shape[1], dtype=np.int32)
    return np.asarray(places - np.maximum.accumulate(np.where(row, -1, places), axis=1))[:, -width:]
