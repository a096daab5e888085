"""The constraint on how many squares hold some tiles."""

from dataclasses import dataclass
from itertools import compress

import numpy as np

from generators.errors import InvalidOptions
from generators.wfc.constraints.board import Board
from generators.wfc.constraints.constraint import Constraint
from generators.wfc.pins import in_words, whole_number
from generators.wfc.tiles.tileset import Flags, Grid, Selector

_CLUSTER_EVERY = 6


@dataclass(frozen=True)
class Count(Constraint):
    """The number of squares that hold a tile, or any of a choice, lies in a range."""

    tile: Selector
    at_least: int = 0
    at_most: int | None = None

    def __post_init__(self) -> None:
        whole_number("A count's at_least", self.at_least, 0)
        if self.at_most is not None:
            whole_number("A count's at_most", self.at_most, self.at_least)
        elif not self.at_least:
            raise InvalidOptions("A count needs at_least, at_most or both.")

    def _surplus(self, count: int) -> int:
        """How far a count is above the range (positive) or below it (negative); 0 within it."""
        if count < self.at_least:
            return count - self.at_least
        return 0 if self.at_most is None else max(0, count - self.at_most)

    def faults(self, board: Board, grid: Grid) -> Flags:
        """No square is more at fault than another, so this marks as many as the count is off by."""
        faults = np.zeros(board.shape, np.bool_)
        faults.flat[: abs(self._surplus(int(board.tiles.mask(self.tile).take(grid).sum())))] = True
        return faults

    def steer(self, board: Board, grid: Grid) -> None:
        present = board.tiles.mask(self.tile).take(grid)
        count = int(present.sum())
        surplus, possible = self._surplus(count), board.can(self.tile)
        if surplus <= 0 and board.setbacks % _CLUSTER_EVERY == _CLUSTER_EVERY - 1:
            board.require(self.tile, _densest_squares(present, possible, self.at_least, board.setbacks))
            return
        if surplus > 0:
            spare = present & ~board.must(self.tile)
            others = list(compress(board.tiles.names, ~board.tiles.mask(self.tile)))
            board.ban(self.tile, _pick_squares(board, grid, others, spare, surplus))
        elif surplus < 0:
            board.require(self.tile, _pick_squares(board, grid, self.tile, ~present & possible, -surplus))
        if count <= self.at_least:
            board.require(self.tile, present)
        if self.at_most is not None and count >= self.at_most:
            board.ban(self.tile, ~present)

    def narrow(self, board: Board) -> None:
        must, can = board.must(self.tile), board.can(self.tile)
        fewest, most = int(must.sum()), int(can.sum())
        if self._surplus(fewest) > 0 or self._surplus(most) < 0:
            board.refute()
        elif fewest == self.at_most:
            board.ban(self.tile, ~must)
        elif most == self.at_least:
            board.require(self.tile, can)

    def __str__(self) -> str:
        if self.at_most is None:
            amount = f"at least {self.at_least}"
        elif self.at_least == self.at_most:
            amount = f"exactly {self.at_most}"
        else:
            amount = f"{self.at_least} to {self.at_most}" if self.at_least else f"at most {self.at_most}"
        return f"of {amount} {in_words(self.tile)}"


def _pick_squares(board: Board, grid: Grid, tile: Selector, squares: Flags, count: int) -> Flags:
    """Picks `count` of `squares` for a tile. On even setbacks, prefers those whose neighbours can stay."""
    easy = squares & board.fits(tile, grid)
    return board.pick(easy if easy.any() and board.setbacks % 2 == 0 else squares, count)


def _densest_squares(present: Flags, possible: Flags, count: int, reach: int) -> Flags:
    """The `count` possible squares where the tile is densest, by a box blur. Clusters need less room."""
    density = present.astype(np.int64)
    for axis in (0, 1, 0, 1):
        sums = np.insert(density.cumsum(axis), 0, 0, axis)
        places = np.arange(present.shape[axis])
        ahead, behind = places + reach + 1, places - reach
        density = sums.take(ahead, axis, mode="clip") - sums.take(behind, axis, mode="clip")
    chosen = np.zeros_like(present)
    chosen.flat[np.argsort(np.where(possible, -density, 1), axis=None, kind="stable")[:count]] = True
    return chosen
