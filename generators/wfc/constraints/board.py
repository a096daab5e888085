"""What a constraint sees and changes: the tiles that each square may hold."""

from functools import lru_cache

import numpy as np

from generators.wfc.core.bitsets import GOLDEN, Bits, pack
from generators.wfc.core.wave import supports
from generators.wfc.tiles.symmetry import EAST, NORTH, SOUTH, WEST
from generators.wfc.tiles.tileset import Flags, Grid, Selector, TileSet, words_of


def tile_bits(tiles: TileSet, selector: Selector) -> Bits:
    """The tiles that a selector names, as a set."""
    return _tile_bits(tiles, words_of(selector))


@lru_cache(maxsize=256)
def _tile_bits(tiles: TileSet, words: tuple[str, ...]) -> Bits:
    return pack(tiles.mask(words))


def any_tile(sets: Bits) -> Flags:
    """Which of the sets are not empty."""
    return np.asarray(sets[..., 0] != 0 if sets.shape[-1] == 1 else sets.any(axis=-1))


class Board:
    """The tiles that each square may hold. Every `where` and every answer is a boolean array [y, x].

    `setbacks` counts the rounds of mending since the last that made progress.
    """

    def __init__(self, tiles: TileSet, sets: Bits, wrap: bool, seed: int = 0, setbacks: int = 0) -> None:
        self.tiles, self._sets, self.wrap, self.setbacks = tiles, sets, wrap, setbacks
        self.shape: tuple[int, int] = sets.shape[0], sets.shape[1]
        self._stream = np.array([seed], np.uint64)

    def can(self, tile: Selector) -> Flags:
        """The squares that may hold one of these tiles."""
        return any_tile(self._sets & tile_bits(self.tiles, tile))

    def must(self, tile: Selector) -> Flags:
        """The squares that may hold no other."""
        return ~any_tile(self._sets & ~tile_bits(self.tiles, tile))

    def ban(self, tile: Selector, where: Flags) -> None:
        """Take these tiles from some squares."""
        np.bitwise_and(self._sets, ~tile_bits(self.tiles, tile), self._sets, where=where[..., None])

    def require(self, tile: Selector, where: Flags) -> None:
        """Take all other tiles from some squares."""
        np.bitwise_and(self._sets, tile_bits(self.tiles, tile), self._sets, where=where[..., None])

    def refute(self) -> None:
        """Say that no grid on this board keeps the constraint."""
        self._sets[...] = 0

    def fits(self, tile: Selector, grid: Grid) -> Flags:
        """The squares of a grid that could take one of these tiles with no change to their neighbours."""
        sets, beside = self._sets & tile_bits(self.tiles, tile), supports(self.tiles)
        for side, axis, step in ((SOUTH, 0, 1), (NORTH, 0, -1), (EAST, 1, 1), (WEST, 1, -1)):
            support = beside[np.roll(grid, step, axis), side]
            if not self.wrap:
                support.swapaxes(0, axis)[min(step, 0)] = ~np.uint64(0)
            sets &= support
        return any_tile(sets)

    def pick(self, where: Flags, count: int) -> Flags:
        """Up to so many of some squares, at random by the solver's seed."""
        squares = np.flatnonzero(where)
        lots = self._stream + np.arange(1, len(squares) + 1, dtype=np.uint64) * GOLDEN
        self._stream[:] = lots[-1:] if len(lots) else self._stream
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            lots = (lots ^ (lots >> np.uint64(shift))) * np.uint64(factor)
        picked = np.zeros(self.shape, np.bool_)
        picked.flat[squares[np.argsort(lots)[: max(0, count)]]] = True  # No two lots are equal.
        return picked
