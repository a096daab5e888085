"""Giving a cell one of its tiles, and reading the tiles off a finished wave."""

from typing import Any

import numpy as np

from generators.jit import inlined
from generators.wfc.core.bitsets import ONE, ZERO, random_below, trailing_zeros
from generators.wfc.core.entropy_buckets import index, weights_row
from generators.wfc.core.propagator import cell_at, enqueue, measure, recall
from generators.wfc.core.wave import FEW_TILES, Wave


@inlined
def _drawn_among_few(wave: Wave, cell: Any, lot: Any) -> Any:
    """Goes through all tiles, held or not: the length of a loop over the held ones would be a guess."""
    row, held, tile = weights_row(wave, cell), np.int64(wave.domains[index(cell)]), 0
    for each in range(FEW_TILES - 1):
        lot -= wave.weights[index(row + min(each, wave.tile_count - 1))] & -((held >> each) & 1)
        tile += lot >= 0
    return tile


@inlined
def drawn_tile(wave: Wave, cell: Any, words: int) -> Any:
    """One of a cell's tiles, by weight; evenly if all weigh nothing."""
    total = measure(wave, cell, recall(wave, cell, words), words)[1]
    lot = random_below(wave.stream, total)
    if total and wave.tile_count <= FEW_TILES:
        return _drawn_among_few(wave, cell, lot)
    row, chosen, seen = weights_row(wave, cell), 0, 0
    for word in range(words):
        rest = wave.domains[index(cell * words + word)]
        while rest:
            tile = word * 64 + trailing_zeros(rest)
            rest &= rest - ONE
            if total:
                chosen = tile if lot >= 0 else chosen
                lot -= wave.weights[index(row + tile)]
            else:
                seen += 1
                chosen = chosen if random_below(wave.stream, seen) else tile
    return chosen


@inlined
def place(wave: Wave, cell: Any, tile: Any, words: int) -> None:
    for word in range(words):
        wave.domains[index(cell * words + word)] = ZERO
    wave.domains[index(cell * words + (tile >> 6 if words > 1 else 0))] = ONE << np.uint64(tile & 63)
    enqueue(wave, cell)


@inlined
def write_grid(wave: Wave, words: int) -> None:
    for y in range(wave.height):
        for x in range(wave.width):
            first, word = cell_at(wave, x, y) * words, 0
            while word < words - 1 and not wave.domains[index(first + word)]:
                word += 1
            wave.grid[index(y), index(x)] = word * 64 + trailing_zeros(wave.domains[index(first + word)])
