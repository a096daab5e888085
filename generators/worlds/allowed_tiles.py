"""Tracks which tiles each square may still hold, as a bitset that is kept arc consistent with the rules.

The planning stages test each restriction here first, so that they need not search to find a conflict.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from generators.compass import STEPS, Side
from generators.errors import CannotFit
from generators.grids.masks import Field, Ints, Mask
from generators.terrain.landscape import edges
from generators.wfc import Pin, solve
from generators.worlds.tile_traits import TileTraits

_Sets = NDArray[np.uint64]
"""For each square, a bit for each tile."""


class TileDomains:
    """The tiles that each square may hold, given the border, the pins and all that was `require`d."""

    def __init__(
        self,
        traits: TileTraits,
        size: tuple[int, int],
        pins: Sequence[Pin],
        coasts: Sequence[Side] = tuple(STEPS),
    ) -> None:
        self.traits, self.pins, self.shape, self.coasts = traits, list(pins), size[::-1], coasts
        tiles = traits.tiles
        self._bits = np.uint64(1) << np.arange(len(tiles.tiles), dtype=np.uint64)
        self._beside = [
            [self._set(row) for row in rules]
            for rules in (tiles.horizontal, tiles.horizontal.T, tiles.vertical, tiles.vertical.T)
        ]
        sets = np.full(self.shape, self._bits.sum())
        sets[edges(self.shape, coasts)] = self._set(tiles.mask(traits.border))
        for pin in pins:
            x, y, width, height = pin.area(*size)
            sets[y : y + height, x : x + width] &= self._set(tiles.mask(pin.tile))
        self._sets = self._propagated(sets)
        if not self._sets.all():
            # The solver names the pins that are in conflict.
            solve(
                tiles, *size, seed=0, border=traits.border if len(coasts) == len(STEPS) else None, pins=pins
            )
            raise CannotFit("The pins cannot all hold inside a border of sea. Move or drop some.")

    def can(self, tiles: Mask) -> Mask:
        """The squares that may hold one of these tiles."""
        return np.asarray(self._sets & self._set(tiles) != 0)

    def must(self, tiles: Mask) -> Mask:
        """The squares that must hold one of these tiles."""
        return ~self.can(~tiles)

    def require(self, *domains: tuple[Mask, Mask]) -> bool:
        """Restricts each mask of squares to its tiles. On a conflict, changes nothing and returns False."""
        sets = self._sets.copy()
        for squares, tiles in domains:
            sets[squares] &= self._set(tiles)
        if np.array_equal(sets, self._sets):
            return True
        sets = self._propagated(sets)
        if sets.all():
            self._sets = sets
        return bool(sets.all())

    def solve(self, seed: int, weights: Field | None = None, within: Mask | None = None) -> Ints:
        """A grid of allowed tiles. `weights` and the further restriction `within` are [y, x, tile]."""
        allowed = self._sets[..., None] & self._bits != 0
        allowed = allowed if within is None else allowed & within
        return solve(self.traits.tiles, *self.shape[::-1], seed=seed, weights=weights, allowed=allowed)

    def _set(self, tiles: Mask) -> np.uint64:
        return np.uint64(self._bits[tiles].sum())

    def _propagated(self, sets: _Sets) -> _Sets:
        """Removes each tile that no tile of a neighbour supports, until no change or an empty set."""
        while sets.all():
            kinds, which = np.unique(sets, return_inverse=True)
            holds = kinds[:, None] & self._bits != 0
            east, west, south, north = (
                np.bitwise_or.reduce(holds * np.array(beside), axis=1)[which] for beside in self._beside
            )
            narrowed = sets.copy()
            narrowed[:, 1:] &= east[:, :-1]
            narrowed[:, :-1] &= west[:, 1:]
            narrowed[1:] &= south[:-1]
            narrowed[:-1] &= north[1:]
            if np.array_equal(narrowed, sets):
                break
            sets = narrowed
        return sets
