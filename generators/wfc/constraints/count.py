"""At least or at most so many squares of some tiles."""

from dataclasses import dataclass

import numpy as np

from generators.errors import InvalidOptions
from generators.wfc.constraints.board import Board
from generators.wfc.constraints.constraint import Constraint
from generators.wfc.pins import in_words, whole_number
from generators.wfc.tiles.tileset import Flags, Grid, Selector

_GATHER_EVERY = 6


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
        """By how many a count is too high, or below 0, too low."""
        if count < self.at_least:
            return count - self.at_least
        return 0 if self.at_most is None else max(0, count - self.at_most)

    def faults(self, board: Board, grid: Grid) -> Flags:
        faults = np.zeros(board.shape, np.bool_)
        held = board.tiles.mask(self.tile).take(grid)
        faults.flat[: abs(self._surplus(int(held.sum())))] = True  # No square is more to blame than another.
        return faults

    def steer(self, board: Board, grid: Grid) -> None:
        held = board.tiles.mask(self.tile).take(grid)
        count = int(held.sum())
        surplus = self._surplus(count)
        if surplus <= 0 and board.setbacks % _GATHER_EVERY == _GATHER_EVERY - 1:
            board.require(self.tile, _gathered(held, board.can(self.tile), self.at_least, board.setbacks))
            return
        if surplus > 0:
            spare = held & ~board.must(self.tile)
            others = [
                name
                for name, own in zip(board.tiles.names, board.tiles.mask(self.tile), strict=True)
                if not own
            ]
            board.ban(self.tile, _easiest(board, grid, others, spare, surplus))
        elif surplus < 0:
            board.require(self.tile, _easiest(board, grid, self.tile, ~held & board.can(self.tile), -surplus))
        if count <= self.at_least:
            board.require(self.tile, held)
        if self.at_most is not None and count >= self.at_most:
            board.ban(self.tile, ~held)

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


def _easiest(board: Board, grid: Grid, tile: Selector, squares: Flags, count: int) -> Flags:
    """Squares to give a tile to. While some take it as they lie, the map keeps its shapes."""
    easy = squares & board.fits(tile, grid)
    return board.pick(easy if easy.any() and board.setbacks % 2 == 0 else squares, count)


def _gathered(held: Flags, possible: Flags, count: int, reach: int) -> Flags:
    """So many squares, where the tile is thickest. Scattered, its surroundings would take up the room."""
    crowd = held.astype(np.int64)
    for axis in (0, 1, 0, 1):
        sums = np.insert(crowd.cumsum(axis), 0, 0, axis)
        places = np.arange(held.shape[axis])
        crowd = sums.take(places + reach + 1, axis, mode="clip") - sums.take(
            places - reach, axis, mode="clip"
        )
    chosen = np.zeros_like(held)
    chosen.flat[np.argsort(np.where(possible, -crowd, 1), axis=None, kind="stable")[:count]] = True
    return chosen
