"""The wave, which is the solver's state: each cell's domain, and the flat arrays that the kernels work in.

A cell is a square of the grid or of a margin one square wide around it, numbered row by row. Margin cells
have empty domains, so narrowing them changes nothing and the propagator needs no bounds checks.
"""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from generators.wfc.core.bitsets import GOLDEN, Bits, pack
from generators.wfc.tiles.tileset import Grid, TileSet

BUCKETS = 64
"""Entropy is rounded to this many levels. Level 0 means that a cell is decided."""

BLOCK_SHIFT = 2
"""Contradictions are counted for each block of 4×4 cells."""

HEAD, TAIL, OCCUPIED, STEPS, REUSE_FROM = range(5)
"""Indices into `Wave.counters`: the queue's ends, the buckets in use, the steps spent, and the step from
which a cell that was reset takes its previous tile again if it can.
"""

NEVER = 2**62

FEW_TILES = 8
"""With at most this many tiles, the propagator's cache has a slot for every possible domain."""

Weights = NDArray[np.uint32]

_CACHE_BITS = 12
_SUPPORTS: WeakKeyDictionary[TileSet, Bits] = WeakKeyDictionary()


class Wave(NamedTuple):
    width: int
    height: int
    words: int
    tile_count: int
    supports: Bits  # [tile, side, word]: the tiles that may lie on that side of the tile
    weights: Weights  # [tile], or [cell, tile] if each cell has its own
    start: Bits  # [cell, word]: the domains before any choice
    preferred: Bits  # [cell, word]: during a repair, the tiles that the constraints ask for; otherwise empty
    domains: Bits  # [cell, word]: the tiles that are possible now
    wrapped: NDArray[np.uint32]  # [cell]: the cell that a margin cell wraps to; empty without wrap-around
    queue: NDArray[np.uint32]  # a ring buffer of the cells whose changes have yet to be propagated
    queued: NDArray[np.uint8]  # [cell]: whether it is in the queue
    buckets: NDArray[np.uint32]  # [node, previous or next]: the lists of `entropy_buckets`
    cache: Bits  # [slot]: a domain, its supports on each side, its bucket and its total weight
    hash_factor: np.uint64  # with the shift, the multiplicative hash from a domain to its slot
    hash_shift: np.uint64
    failures: NDArray[np.uint32]  # [block]: the number of contradictions
    rng: Bits  # the state of the random numbers
    counters: NDArray[np.int64]
    grid: Grid  # [y, x]: the last complete result


def new_wave(tiles: TileSet, start: Bits, weights: Weights, wrap: bool, seed: int) -> Wave:
    """A wave with the domains `start`, which is [y, x, word] and includes the margin. Nothing is queued."""
    rows, stride, words = start.shape
    cells, count = rows * stride, len(tiles.tiles)
    # With few tiles, a domain's bits are its cache slot. Otherwise the cache grows with the grid.
    bits = count if count <= FEW_TILES else min(_CACHE_BITS, cells.bit_length())
    return Wave(
        width=stride - 2,
        height=rows - 2,
        words=words,
        tile_count=count,
        supports=supports(tiles).reshape(-1),
        weights=weights.reshape(-1),
        start=start.reshape(-1),
        preferred=np.empty(0, np.uint64),
        domains=start.reshape(-1).copy(),
        wrapped=_wrapped_cells(rows, stride) if wrap else np.empty(0, np.uint32),
        queue=np.empty(1 << cells.bit_length(), np.uint32),
        queued=np.zeros(cells, np.uint8),
        buckets=np.empty(2 * (cells + BUCKETS), np.uint32),
        cache=np.zeros((5 * words + 2) << bits, np.uint64),
        hash_factor=np.uint64(1 << (64 - bits)) if count <= FEW_TILES else GOLDEN,
        hash_shift=np.uint64(64 - bits),
        failures=np.zeros(((rows >> BLOCK_SHIFT) + 1) * ((stride >> BLOCK_SHIFT) + 1), np.uint32),
        rng=np.array([seed], np.uint64),
        counters=np.array([0, 0, 0, 0, NEVER], np.int64),
        grid=np.empty((rows - 2, stride - 2), np.int32),
    )


def without_margin(wave: Wave, sets: Bits) -> Bits:
    """A view of the wave's `start` or `domains` as [y, x, word], without the margin."""
    return sets.reshape(wave.height + 2, wave.width + 2, wave.words)[1:-1, 1:-1]


def supports(tiles: TileSet) -> Bits:
    """The adjacency rules as bit sets [tile, side, word]: the tiles that may lie on that side of the tile."""
    if tiles not in _SUPPORTS:
        sides = (tiles.vertical.T, tiles.horizontal, tiles.vertical, tiles.horizontal.T)
        _SUPPORTS[tiles] = pack(np.stack(sides, axis=1))
    return _SUPPORTS[tiles]


def _wrapped_cells(rows: int, stride: int) -> NDArray[np.uint32]:
    cells = np.arange(rows * stride, dtype=np.uint32).reshape(rows, stride)
    return np.pad(cells[1:-1, 1:-1], 1, mode="wrap").reshape(-1)
