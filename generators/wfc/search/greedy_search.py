"""The search: decide the cell of lowest entropy, propagate, and on a contradiction reopen the ground near it.

It finds grids and proves nothing. The same loop mends a finished grid towards the constraints' wishes.
"""

from typing import Any

import numpy as np

from generators.jit import inlined, lean_kernel
from generators.wfc.core.bitsets import ONE, Bits, trailing_zeros
from generators.wfc.core.collapse import drawn_tile, place, write_grid
from generators.wfc.core.entropy_buckets import index, lowest_cell
from generators.wfc.core.propagator import cell_at, enqueue, propagate
from generators.wfc.core.wave import BLOCK_SHIFT, KEEP_FROM, STEPS, Wave

_FIRM = 8
"""After so many failures in a block, wishes that only protect a cell's last tile give way."""

_PATIENT = 24
"""And after so many, all wishes do."""


@inlined
def _holds(sets: Bits, cell: Any, tile: Any, words: int) -> Any:
    return (sets[index(cell * words + (tile >> 6))] >> np.uint64(tile & 63)) & ONE


@inlined
def _kept_tile(wave: Wave, cell: Any, words: int) -> Any:
    """The tile that a cell held in the last result, if it still may; else -1."""
    y, x = divmod(cell, wave.width + 2)
    tile = np.int64(wave.grid[y - 1, x - 1])
    return tile if _holds(wave.domains, cell, tile, words) else -1


@inlined
def _refill(wave: Wave, x: Any, y: Any, failures: Any) -> None:
    cell, words = cell_at(wave, x, y), wave.words
    wished = len(wave.wishes) > 0 and failures <= _PATIENT
    if wished and failures > _FIRM:
        wished = not _holds(wave.wishes, cell, np.int64(wave.grid[y, x]), words)
    for word in range(cell * words, (cell + 1) * words):
        wave.domains[index(word)] = wave.wishes[index(word)] if wished else wave.start[index(word)]


@inlined
def _reopen(wave: Wave, x: Any, y: Any, radius: Any, failures: Any) -> None:
    """Give the cells of a square their first tiles back, and queue them and the ring that bounds them."""
    wraps = len(wave.twins) > 0
    reach_x, reach_y = min(radius, wave.width) + 1, min(radius, wave.height) + 1
    for down in range(-reach_y, reach_y + 1):
        row = (y + down) % wave.height if wraps else y + down
        for across in range(-reach_x, reach_x + 1):
            column = (x + across) % wave.width if wraps else x + across
            if 0 <= row < wave.height and 0 <= column < wave.width:
                if abs(down) < reach_y and abs(across) < reach_x:
                    _refill(wave, column, row, failures)
                enqueue(wave, cell_at(wave, column, row))


@inlined
def _drift(wave: Wave, x: Any, y: Any, radius: Any) -> tuple[Any, Any]:
    """Which way off centre a wide square lies.

    Some flaws, such as the loose end of a river, can be moved but not mended on the spot. They are led to
    undecided ground if some is near. Else all go to one place, until they meet or leave the map.
    """
    east = south = seen = 0
    for probe in range(9 if radius >= 7 else 0):
        across, down = probe % 3 - 1, probe // 3 - 1
        column, row = x + 4 * radius * across, y + 4 * radius * down
        if probe != 4 and 0 <= column < wave.width and 0 <= row < wave.height:
            cell = cell_at(wave, column, row)
            if wave.links[index(2 * cell)] != cell:
                east, south, seen = east + across, south + down, seen + 1
    if radius >= 10 and not seen:
        east, south = (wave.width // 2 - x, wave.height // 2 - y) if len(wave.twins) else (-1, -1)
    return max(-1, min(1, east)), max(-1, min(1, south))


@inlined
def _recover(wave: Wave, cell: Any) -> None:
    """Reopen a square around a contradiction.

    Each doubling of a block's failures allows one wider square, and small ones are tried again in between.
    So a wide square is not given up over the ordinary failures of filling it.
    """
    y, x = divmod(cell, wave.width + 2)
    block = (y >> BLOCK_SHIFT) * (((wave.width + 2) >> BLOCK_SHIFT) + 1) + (x >> BLOCK_SHIFT)
    wave.failures[block] += 1
    failures, radius = np.int64(wave.failures[block]), 1
    for _ in range(trailing_zeros(np.uint64(failures))):
        radius += 1 + radius // 3
    if radius > 2:  # Keeping the last tiles would only shrink the square to one that has failed.
        wave.counters[KEEP_FROM] = max(wave.counters[KEEP_FROM], wave.counters[STEPS] + 24 * radius * radius)
    east, south = _drift(wave, x - 1, y - 1, radius)
    _reopen(
        wave, max(0, x - 1 + east * (radius // 2)), max(0, y - 1 + south * (radius // 2)), radius, failures
    )


@inlined
def _search(wave: Wave, until: int, words: int) -> Any:
    """Returns a cell that has no tile left, or -1 with the grid written, or -2 at the step `until`."""
    while wave.counters[STEPS] < until:
        emptied = propagate(wave, words)
        if emptied >= 0:
            return emptied
        cell = lowest_cell(wave)
        if cell < 0:
            write_grid(wave, words)
            return -1
        tile = _kept_tile(wave, cell, words) if wave.counters[STEPS] >= wave.counters[KEEP_FROM] else -1
        place(wave, cell, tile if tile >= 0 else drawn_tile(wave, cell, words), words)
    return -2


@lean_kernel
def search(wave: Wave, until: int) -> bool:
    """Go on until `wave.grid` is a valid result, which gives True, or the count of steps reaches `until`."""
    while True:
        ended = _search(wave, until, np.int64(1)) if wave.words == 1 else _search(wave, until, wave.words)  # type: ignore[arg-type]
        if ended < 0:
            return bool(ended == -1)
        _recover(wave, ended)


@lean_kernel
def reopen_unwished(wave: Wave) -> None:
    """On a finished wave, reopen each cell whose tile is not among its wishes."""
    for y in range(wave.height):
        for x in range(wave.width):
            if not _holds(wave.wishes, cell_at(wave, x, y), np.int64(wave.grid[y, x]), wave.words):
                _reopen(wave, x, y, np.int64(0), np.int64(0))
