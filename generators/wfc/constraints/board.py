"""The view of the domains that a constraint reads and narrows."""

from functools import lru_cache

import numpy as np

from generators.wfc.core.bitsets import GOLDEN, Bits, pack
from generators.wfc.core.wave import supports
from generators.wfc.tiles.symmetry import EAST, NORTH, SOUTH, WEST
from generators.wfc.tiles.tileset import Flags, Grid, Selector, TileSet, words_of


def tile_bits(tiles: TileSet, selector: Selector) -> Bits:
    """The tiles that a selector names, as a bit set."""
    return _tile_bits(tiles, words_of(selector))


@lru_cache(maxsize=256)
def _tile_bits(tiles: TileSet, words: tuple[str, ...]) -> Bits:
    return pack(tiles.mask(words))


def any_tile(sets: Bits) -> Flags:
    """For each bit set in an array, whether it holds any tile."""
    return np.asarray(sets[..., 0] != 0 if sets.shape[-1] == 1 else sets.any(axis=-1))


class Board:
    """The tiles that each square may hold. Every `where` and every result is a boolean array [y, x].

    `setbacks` counts the repair rounds since the number of faults last reached a new low.
    """

    def __init__(self, tiles: TileSet, sets: Bits, wrap: bool, seed: int = 0, setbacks: int = 0) -> None:
        self.tiles, self._sets, self.wrap, self.setbacks = tiles, sets, wrap, setbacks
        self.shape: tuple[int, int] = sets.shape[0], sets.shape[1]
        self._rng = np.array([seed], np.uint64)

    def can(self, tile: Selector) -> Flags:
        """The squares that may hold one of these tiles."""
        return any_tile(self._sets & tile_bits(self.tiles, tile))

    def must(self, tile: Selector) -> Flags:
        """The squares that may hold only these tiles."""
        return ~any_tile(self._sets & ~tile_bits(self.tiles, tile))

    def ban(self, tile: Selector, where: Flags) -> None:
        """Removes these tiles from the squares in `where`."""
        np.bitwise_and(self._sets, ~tile_bits(self.tiles, tile), self._sets, where=where[..., None])

    def require(self, tile: Selector, where: Flags) -> None:
        """Removes all other tiles from the squares in `where`."""
        np.bitwise_and(self._sets, tile_bits(self.tiles, tile), self._sets, where=where[..., None])

    def refute(self) -> None:
        """Declares that no grid on this board keeps the constraint, by emptying every domain."""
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
        """Up to `count` of the squares in `where`, chosen at random from the solver's seed."""
        squares = np.flatnonzero(where)
        keys = self._rng + np.arange(1, len(squares) + 1, dtype=np.uint64) * GOLDEN
        self._rng[:] = keys[-1:] if len(keys) else self._rng
        for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
            keys = (keys ^ (keys >> np.uint64(shift))) * np.uint64(factor)
        picked = np.zeros(self.shape, np.bool_)
        picked.flat[squares[np.argsort(keys)[: max(0, count)]]] = True  # The keys never tie.
        return picked
