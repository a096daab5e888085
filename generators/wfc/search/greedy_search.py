"""The main loop of wave function collapse: collapse the cell of lowest entropy, propagate, and repeat.

It never backtracks. A contradiction causes a local restart: the domains in a square around it are reset and
solved again. That is fast but cannot prove that no grid exists. During a repair (see `constraint_repair`),
cells are reset to their preferred tiles, and take their previous tile again if they can.
"""

import numpy as np

from generators.jit import inlined, lean_kernel
from generators.wfc.core.bitsets import ONE, Bits, index, int64, trailing_zeros
from generators.wfc.core.collapse import collapse, random_tile, write_grid
from generators.wfc.core.entropy_buckets import lowest_entropy_cell
from generators.wfc.core.propagator import cell_at, enqueue, propagate
from generators.wfc.core.wave import BLOCK_SHIFT, REUSE_FROM, STEPS, Wave

_SOLVED, _OUT_OF_STEPS = -1, -2
_RELAX_AFTER = 8
"""After this many contradictions in a block, preferences that a cell's previous tile meets are ignored."""

_IGNORE_AFTER = 24
"""After this many contradictions in a block, all preferences are ignored."""


@inlined
def _contains(sets: Bits, cell: int, tile: int, words: int) -> bool:
    return bool((sets[index(cell * words + (tile >> 6))] >> np.uint64(tile & 63)) & ONE)


@inlined
def _previous_tile(wave: Wave, cell: int, words: int) -> int:
    """The cell's tile in the last complete grid if it is still in the domain, or else -1."""
    y, x = divmod(cell, wave.width + 2)
    tile = int64(wave.grid[y - 1, x - 1])
    return tile if _contains(wave.domains, cell, tile, words) else -1


@inlined
def _reset_cell(wave: Wave, x: int, y: int, failures: int) -> None:
    cell, words = cell_at(wave, x, y), wave.words
    restrict = len(wave.preferred) > 0 and failures <= _IGNORE_AFTER
    if restrict and failures > _RELAX_AFTER:
        restrict = not _contains(wave.preferred, cell, int64(wave.grid[y, x]), words)
    for word in range(cell * words, (cell + 1) * words):
        wave.domains[index(word)] = wave.preferred[index(word)] if restrict else wave.start[index(word)]


@inlined
def _reset_square(wave: Wave, x: int, y: int, radius: int, failures: int) -> None:
    """Resets the domains within `radius` of x, y, and queues those cells and the ring around them."""
    wraps = len(wave.wrapped) > 0
    reach_x, reach_y = min(radius, wave.width) + 1, min(radius, wave.height) + 1
    for down in range(-reach_y, reach_y + 1):
        row = (y + down) % wave.height if wraps else y + down
        for across in range(-reach_x, reach_x + 1):
            column = (x + across) % wave.width if wraps else x + across
            if 0 <= row < wave.height and 0 <= column < wave.width:
                if abs(down) < reach_y and abs(across) < reach_x:
                    _reset_cell(wave, column, row, failures)
                enqueue(wave, cell_at(wave, column, row))


@inlined
def _drift(wave: Wave, x: int, y: int, radius: int) -> tuple[int, int]:
    """The direction, as steps east and south, in which to shift a wide reset square off its contradiction.

    Some defects, such as a river's loose end, can be moved but not removed. The shift pushes them towards
    nearby undecided cells, or else to the north-west corner (the centre if the grid wraps), to meet or leave
    the map.
    """
    east = south = seen = 0
    for probe in range(9 if radius >= 7 else 0):
        across, down = probe % 3 - 1, probe // 3 - 1
        column, row = x + 4 * radius * across, y + 4 * radius * down
        if probe != 4 and 0 <= column < wave.width and 0 <= row < wave.height:
            cell = cell_at(wave, column, row)
            if wave.buckets[index(2 * cell)] != cell:
                east, south, seen = east + across, south + down, seen + 1
    if radius >= 10 and not seen:
        east, south = (wave.width // 2 - x, wave.height // 2 - y) if len(wave.wrapped) else (-1, -1)
    return max(-1, min(1, east)), max(-1, min(1, south))


@inlined
def _restart_locally(wave: Wave, cell: int) -> None:
    """Resets a square around the contradiction at `cell`.

    The radius follows the ruler sequence (0, 1, 0, 2, 0, 1, 0, 3...) of the block's failure count. Wide
    resets are thus rare, and the ordinary failures of refilling one cause only small resets.
    """
    y, x = divmod(cell, wave.width + 2)
    block = (y >> BLOCK_SHIFT) * (((wave.width + 2) >> BLOCK_SHIFT) + 1) + (x >> BLOCK_SHIFT)
    wave.failures[block] += 1
    failures, radius = int64(wave.failures[block]), 1
    for _ in range(trailing_zeros(np.uint64(failures))):
        radius += 1 + radius // 3
    if radius > 2:  # Draw new tiles for a while: reusing the previous ones would repeat the failure.
        refilled = wave.counters[STEPS] + 24 * radius * radius
        wave.counters[REUSE_FROM] = max(wave.counters[REUSE_FROM], refilled)
    east, south = _drift(wave, x - 1, y - 1, radius)
    shift = radius // 2
    _reset_square(wave, max(0, x - 1 + east * shift), max(0, y - 1 + south * shift), radius, failures)


@inlined
def _search(wave: Wave, until: int, words: int) -> int:
    """Returns the cell of a contradiction, _SOLVED with the grid written, or _OUT_OF_STEPS."""
    while wave.counters[STEPS] < until:
        emptied = propagate(wave, words)
        if emptied >= 0:
            return emptied
        cell = lowest_entropy_cell(wave)
        if cell < 0:
            write_grid(wave, words)
            return _SOLVED
        tile = _previous_tile(wave, cell, words) if wave.counters[STEPS] >= wave.counters[REUSE_FROM] else -1
        collapse(wave, cell, tile if tile >= 0 else random_tile(wave, cell, words), words)
    return _OUT_OF_STEPS


@lean_kernel
def greedy_search(wave: Wave, until: int) -> bool:
    """Returns True once `wave.grid` keeps the adjacency rules, or False at the step count `until`."""
    while True:
        ended = _search(wave, until, int64(1)) if wave.words == 1 else _search(wave, until, wave.words)
        if ended < 0:
            return ended == _SOLVED
        _restart_locally(wave, ended)


@lean_kernel
def reset_unpreferred(wave: Wave) -> None:
    """On a finished wave, resets each cell whose tile is not among its preferred ones."""
    for y in range(wave.height):
        for x in range(wave.width):
            if not _contains(wave.preferred, cell_at(wave, x, y), int64(wave.grid[y, x]), wave.words):
                _reset_square(wave, x, y, int64(0), int64(0))
