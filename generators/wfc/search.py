"""The search: decide the cell of lowest entropy, propagate, and on a contradiction reopen the ground near it."""

from typing import Any

import numpy as np

from generators.jit import inlined, lean_kernel
from generators.wfc.bits import ONE, ZERO, random_below, trailing_zeros
from generators.wfc.propagation import cell_at, enqueue, measure, propagate, recall
from generators.wfc.ranking import index, lowest_cell, weights_row
from generators.wfc.wave import BLOCK_SHIFT, KEEP, STEPS, Wave


@inlined
def _first_tile(wave: Wave, cell: Any, words: int) -> Any:
    word = 0
    while word < words - 1 and not wave.domains[index(cell * words + word)]:
        word += 1
    return word * 64 + trailing_zeros(wave.domains[index(cell * words + word)])


@inlined
def _drawn_tile(wave: Wave, cell: Any, words: int) -> Any:
    """One of a cell's tiles, by weight; evenly if all weigh nothing."""
    total = measure(wave, cell, recall(wave, cell, words), words)[1]
    row, chosen = weights_row(wave, cell), 0
    remaining, seen = random_below(wave.stream, total), 0
    for word in range(words):
        rest = wave.domains[index(cell * words + word)]
        while rest:
            tile = word * 64 + trailing_zeros(rest)
            rest &= rest - ONE
            if total:
                chosen = tile if remaining >= 0 else chosen
                remaining -= wave.weights[index(row + tile)]
            else:
                seen += 1
                chosen = chosen if random_below(wave.stream, seen) else tile
    return chosen


@inlined
def _kept_tile(wave: Wave, cell: Any, words: int) -> Any:
    """The tile that a cell held in the last result, if it still may; else -1."""
    y, x = divmod(cell, wave.width + 2)
    tile = np.int64(wave.grid[y - 1, x - 1])
    return tile if (wave.domains[index(cell * words + (tile >> 6))] >> np.uint64(tile & 63)) & ONE else -1


@inlined
def _decide(wave: Wave, cell: Any, words: int) -> None:
    tile = _kept_tile(wave, cell, words) if wave.counters[KEEP] else -1
    if tile < 0:
        tile = _drawn_tile(wave, cell, words)
    for word in range(words):
        wave.domains[index(cell * words + word)] = ZERO
    wave.domains[index(cell * words + (tile >> 6 if words > 1 else 0))] = ONE << np.uint64(tile & 63)
    enqueue(wave, cell)


@inlined
def reopen(wave: Wave, x: Any, y: Any, radius: Any) -> None:
    """Give the cells of a square their first tiles back, and queue them and the ring that bounds them."""
    words, wraps = wave.words, len(wave.twins) > 0
    reach_x, reach_y = min(radius, wave.width) + 1, min(radius, wave.height) + 1
    for down in range(-reach_y, reach_y + 1):
        row = (y + down) % wave.height if wraps else y + down
        for across in range(-reach_x, reach_x + 1):
            column = (x + across) % wave.width if wraps else x + across
            if 0 <= row < wave.height and 0 <= column < wave.width:
                cell = cell_at(wave, column, row)
                if abs(down) < reach_y and abs(across) < reach_x:
                    for word in range(cell * words, (cell + 1) * words):
                        wave.domains[index(word)] = wave.start[index(word)]
                enqueue(wave, cell)


@inlined
def _recover(wave: Wave, cell: Any) -> None:
    """Reopen a square around a contradiction.

    Each doubling of a block's failures allows one wider square, and small ones are tried again in between.
    So a wide square is not given up over the ordinary failures of filling it.
    """
    y, x = divmod(cell, wave.width + 2)
    block = (y >> BLOCK_SHIFT) * (((wave.width + 2) >> BLOCK_SHIFT) + 1) + (x >> BLOCK_SHIFT)
    wave.failures[block] += 1
    radius = 1
    for _ in range(trailing_zeros(np.uint64(wave.failures[block]))):
        radius += 1 + radius // 3
    reopen(wave, x - 1, y - 1, radius)


@inlined
def _search(wave: Wave, until: int, words: int) -> bool:
    while wave.counters[STEPS] < until:
        emptied = propagate(wave, words)
        if emptied >= 0:
            _recover(wave, emptied)
            continue
        cell = lowest_cell(wave)
        if cell < 0:
            for y in range(wave.height):
                for x in range(wave.width):
                    wave.grid[y, x] = _first_tile(wave, cell_at(wave, x, y), words)
            return True
        _decide(wave, cell, words)
    return False


@lean_kernel
def search(wave: Wave, until: int) -> bool:
    """Go on until `wave.grid` is a valid result, which gives True, or the count of steps reaches `until`."""
    return _search(wave, until, np.int64(1)) if wave.words == 1 else _search(wave, until, wave.words)  # type: ignore[arg-type]
