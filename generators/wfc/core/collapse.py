"""Collapses a cell to one randomly chosen tile, and reads the grid off a fully collapsed wave."""

import numpy as np

from generators.jit import inlined
from generators.wfc.core.bitsets import ONE, ZERO, index, int64, random_below, trailing_zeros
from generators.wfc.core.entropy_buckets import weights_row
from generators.wfc.core.propagator import cache_entry, cell_at, cell_entropy, enqueue
from generators.wfc.core.wave import FEW_TILES, Wave


@inlined
def _tile_at_roll(wave: Wave, cell: int, roll: int) -> int:
    """The tile at which the cumulative weight passes `roll`. A loop of fixed length needs no branches."""
    row, domain, tile = weights_row(wave, cell), int64(wave.domains[index(cell)]), 0
    for each in range(FEW_TILES - 1):
        roll -= wave.weights[index(row + min(each, wave.tile_count - 1))] & -((domain >> each) & 1)
        tile += roll >= 0
    return tile


@inlined
def random_tile(wave: Wave, cell: int, words: int) -> int:
    """Draws a tile from a cell's domain in proportion to weight, or uniformly if all weights are 0."""
    total = cell_entropy(wave, cell, cache_entry(wave, cell, words), words)[1]
    roll = random_below(wave.rng, total)
    if total and wave.tile_count <= FEW_TILES:
        return _tile_at_roll(wave, cell, roll)
    row, chosen, seen = weights_row(wave, cell), 0, 0
    for word in range(words):
        rest = wave.domains[index(cell * words + word)]
        while rest:
            tile = word * 64 + trailing_zeros(rest)
            rest &= rest - ONE
            if total:
                chosen = tile if roll >= 0 else chosen
                roll -= wave.weights[index(row + tile)]
            else:
                seen += 1
                chosen = chosen if random_below(wave.rng, seen) else tile
    return chosen


@inlined
def collapse(wave: Wave, cell: int, tile: int, words: int) -> None:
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
