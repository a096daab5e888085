"""The constraint on the least Manhattan distance between some tiles."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from generators.errors import InvalidOptions
from generators.jit import lean_kernel
from generators.wfc.constraints.board import Board
from generators.wfc.constraints.constraint import Constraint
from generators.wfc.core.bitsets import Bits, random_below
from generators.wfc.pins import in_words, whole_number
from generators.wfc.tiles.tileset import Flags, Grid, Selector

_FAR = 2**14


@dataclass(frozen=True)
class Separation(Constraint):
    """Squares that hold a tile lie at least `distance` steps from each other, or from those of `other`.

    A step is one square north, east, south or west.
    """

    tile: Selector
    distance: int
    other: Selector | None = None

    def __post_init__(self) -> None:
        whole_number("A separation's distance", self.distance, 1)

    def _reach(self, board: Board) -> int:
        return min(int(self.distance) - 1, sum(board.shape))

    def _near(self, board: Board, sources: Flags) -> Flags:
        """The squares that are too near a source other than themselves."""
        steps, reach = np.where(sources, 0, _FAR).astype(np.int16), self._reach(board)
        in_row = _nearest_along(steps, 1, reach, board.wrap)
        return np.minimum(in_row, _nearest_along(np.minimum(steps, in_row), 0, reach, board.wrap)) <= reach

    def faults(self, board: Board, grid: Grid) -> Flags:
        present = board.tiles.mask(self.tile).take(grid)
        others = present if self.other is None else board.tiles.mask(self.other).take(grid)
        return present & self._near(board, others)

    def steer(self, board: Board, grid: Grid) -> None:
        present, fixed = board.tiles.mask(self.tile).take(grid), board.must(self.tile)
        if self.other is None:
            banned = np.zeros(board.shape, np.bool_)
            for squares in (present & fixed, present & ~fixed):
                _thin_out(np.flatnonzero(squares), banned, self._reach(board), board.wrap, board._rng)
            board.ban(self.tile, banned & ~fixed)
            return
        first, second, others = self.tile, self.other, board.tiles.mask(self.other).take(grid)
        # Remove the rarer of the two tiles where possible. On every fourth setback, remove the other.
        if (present.sum() > others.sum()) != (board.setbacks % 4 == 3):
            first, second, present, others, fixed = second, first, others, present, board.must(second)
        banned = self._near(board, others) & ~fixed
        board.ban(first, banned)
        board.ban(second, self._near(board, present & ~banned) & ~board.must(second))

    def narrow(self, board: Board) -> None:
        other = self.tile if self.other is None else self.other
        if self.other is not None:
            if (board.tiles.mask(self.tile) & board.tiles.mask(other)).any():
                raise InvalidOptions(
                    f"The constraint {self} names a tile on both sides. "
                    "To keep tiles apart from their own kind, leave `other` out."
                )
            board.ban(other, self._near(board, board.must(self.tile)))
        board.ban(self.tile, self._near(board, board.must(other)))

    def __str__(self) -> str:
        other = "each other" if self.other is None else in_words(self.other)
        return f"of {in_words(self.tile)} at least {self.distance} from {other}"


def _nearest_along(steps: NDArray[np.int16], axis: int, reach: int, wrap: bool) -> NDArray[np.int16]:
    """One axis of a distance transform: the least of `steps` plus distance, over other squares in reach."""
    length = steps.shape[axis]
    reach = min(reach, length // 2 if wrap else length - 1)
    least = np.full_like(steps, _FAR)
    for sign in (1, -1) if reach else ():
        found, covered = _shifted(steps, sign, axis, wrap), 1
        while covered < reach:
            more = min(covered, reach - covered)
            found, covered = np.minimum(found, _shifted(found, sign * more, axis, wrap)), covered + more
        least = np.minimum(least, found)
    return np.minimum(least, _FAR)


def _shifted(steps: NDArray[np.int16], by: int, axis: int, wrap: bool) -> NDArray[np.int16]:
    moved = np.roll(steps, by, axis) + np.int16(abs(by))
    if not wrap:
        moved.swapaxes(0, axis)[np.s_[:by] if by > 0 else np.s_[by:]] = _FAR
    return moved


@lean_kernel
def _thin_out(squares: NDArray[np.intp], banned: Flags, reach: int, wrap: bool, rng: Bits) -> None:
    """Dart throwing: in a random order, each of `squares` that is not yet banned bans all others in reach."""
    height, width = banned.shape
    for done in range(len(squares)):
        drawn = done + random_below(rng, len(squares) - done)
        y, x = divmod(squares[drawn], width)
        squares[drawn] = squares[done]
        if banned[y, x]:
            continue
        for row in range(y - min(reach, height), y + min(reach, height) + 1):
            across = min(reach - abs(row - y), width)
            for column in range(x - across, x + across + 1):
                if wrap:
                    banned[row % height, column % width] = True
                elif 0 <= row < height and 0 <= column < width:
                    banned[row, column] = True
        banned[y, x] = False
