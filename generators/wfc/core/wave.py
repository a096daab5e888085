"""The solver's state: which tiles each cell may still hold, and the arrays that the kernels work in.

Cells are numbered row by row on the grid plus a margin of one. A margin cell holds no tile, so narrowing it
changes nothing and no kernel needs to ask where the grid ends.
"""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from generators.wfc.core.bitsets import GOLDEN, Bits, pack
from generators.wfc.tiles.tileset import Grid, TileSet

RANKS = 64
"""Entropy is cut into this many ranks. Rank 0 holds the decided cells."""

BLOCK_SHIFT = 2
"""Contradictions are counted for each block of 4×4 cells."""

HEAD, TAIL, OCCUPIED, STEPS, KEEP_FROM = range(5)
"""Places in `Wave.counters`. From the step KEEP_FROM on, a cell keeps its last tile if it can."""

NEVER = 2**62

FEW_TILES = 8
"""Sets this small have a place in the memo for every domain."""

Weights = NDArray[np.uint32]

_MEMO_BITS = 12
_SUPPORTS: WeakKeyDictionary[TileSet, Bits] = WeakKeyDictionary()


class Wave(NamedTuple):
    width: int
    height: int
    words: int
    tile_count: int
    supports: Bits  # [tile, side, word]: what may lie on that side of the tile
    weights: Weights  # [cell or 0, tile]
    start: Bits  # [cell, word]: the tiles possible before any choice
    wishes: Bits  # [cell, word]: those of them that constraints would like; else empty
    domains: Bits  # [cell, word]: the tiles possible now
    twins: NDArray[np.uint32]  # with wrap-around, the cell that each margin cell stands for; else empty
    queue: NDArray[np.uint32]  # a ring of the cells whose neighbours have yet to follow a change
    queued: NDArray[np.uint8]
    links: NDArray[np.uint32]  # [cell, then rank; previous or next]: a circular list of cells for each rank
    memo: Bits  # [slot]: a domain, its supports on each side, its rank and its weight
    memo_factor: np.uint64
    memo_shift: np.uint64
    failures: NDArray[np.uint32]  # [block]
    stream: Bits
    counters: NDArray[np.int64]
    grid: Grid  # [y, x]: the last complete result


def new_wave(tiles: TileSet, start: Bits, weights: Weights, wrap: bool, seed: int) -> Wave:
    """A wave over `start`, [y, x, word] with its margin. Nothing is queued yet."""
    rows, stride, words = start.shape
    cells, count = rows * stride, len(tiles.tiles)
    # A small set's domains are their own slots. Others are hashed into a table in proportion to the grid.
    bits = count if count <= FEW_TILES else min(_MEMO_BITS, cells.bit_length())
    return Wave(
        width=stride - 2,
        height=rows - 2,
        words=words,
        tile_count=count,
        supports=supports(tiles).reshape(-1),
        weights=weights.reshape(-1),
        start=start.reshape(-1),
        wishes=np.empty(0, np.uint64),
        domains=start.reshape(-1).copy(),
        twins=_twins(rows, stride) if wrap else np.empty(0, np.uint32),
        queue=np.empty(1 << cells.bit_length(), np.uint32),
        queued=np.zeros(cells, np.uint8),
        links=np.empty(2 * (cells + RANKS), np.uint32),
        memo=np.zeros((5 * words + 2) << bits, np.uint64),
        memo_factor=np.uint64(1 << (64 - bits)) if count <= FEW_TILES else GOLDEN,
        memo_shift=np.uint64(64 - bits),
        failures=np.zeros(((rows >> BLOCK_SHIFT) + 1) * ((stride >> BLOCK_SHIFT) + 1), np.uint32),
        stream=np.array([seed], np.uint64),
        counters=np.array([0, 0, 0, 0, NEVER], np.int64),
        grid=np.empty((rows - 2, stride - 2), np.int32),
    )


def inner(wave: Wave, sets: Bits) -> Bits:
    """A view of the wave's `start` or `domains` as [y, x, word], without the margin."""
    return sets.reshape(wave.height + 2, wave.width + 2, wave.words)[1:-1, 1:-1]


def with_margin(sets: Bits) -> Bits:
    """The reverse of `inner`, as a copy."""
    height, width, words = sets.shape
    padded = np.zeros((height + 2, width + 2, words), np.uint64)
    padded[1:-1, 1:-1] = sets
    return padded


def supports(tiles: TileSet) -> Bits:
    """[tile, side, word]: what may lie on that side of the tile."""
    if tiles not in _SUPPORTS:
        sides = (tiles.vertical.T, tiles.horizontal, tiles.vertical, tiles.horizontal.T)
        _SUPPORTS[tiles] = pack(np.stack(sides, axis=1))
    return _SUPPORTS[tiles]


def _twins(rows: int, stride: int) -> NDArray[np.uint32]:
    cells = np.arange(rows * stride, dtype=np.uint32).reshape(rows, stride)
    return np.pad(cells[1:-1, 1:-1], 1, mode="wrap").reshape(-1)
