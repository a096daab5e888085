"""The order of choices: undecided cells wait in one list for each rank of entropy."""

from typing import Any

import numpy as np

from generators.jit import inlined
from generators.wfc.core.bitsets import GOLDEN, ONE, log2, trailing_zeros
from generators.wfc.core.wave import OCCUPIED, RANKS, Wave

index: Any = np.uint64
"""Indexing by an unsigned number spares numba's test for a negative one."""


@inlined
def weights_row(wave: Wave, cell: Any) -> Any:
    """Where a cell's weights begin."""
    return np.int64(cell) * wave.tile_count if len(wave.weights) > wave.tile_count else 0


@inlined
def weigh(wave: Wave, cell: Any, words: int) -> tuple[Any, Any]:
    """A cell's rank by Shannon entropy, and the total weight of its tiles."""
    row = weights_row(wave, cell)
    total: Any
    options = total = weighted_logs = 0
    for word in range(words):
        rest = wave.domains[index(cell * words + word)]
        while rest:
            weight = np.int64(wave.weights[index(row + word * 64 + trailing_zeros(rest))])
            rest &= rest - ONE
            options += 1
            total += weight
            weighted_logs += weight * log2(weight | 1)
    if options <= 1 or total == 0:
        return (RANKS - 1 if options > 1 else 0), total
    entropy = max(0, log2(total) - weighted_logs // total)
    return min(RANKS - 1, 1 + entropy * (RANKS - 2) // log2(wave.tile_count)), total


@inlined
def clear_ranks(wave: Wave) -> None:
    """Put every cell, and every rank's head, in a list of its own."""
    for node in range(len(wave.links) // 2):
        wave.links[index(2 * node)] = wave.links[index(2 * node + 1)] = node
    wave.counters[OCCUPIED] = 0


@inlined
def enlist(wave: Wave, cell: Any, rank: Any, front: Any) -> None:
    """Move a cell to the front (1) or the back (0) of a rank's list. A decided cell is in none."""
    links, back = wave.links, 1 - front
    before, after = links[index(2 * cell)], links[index(2 * cell + 1)]
    links[index(2 * before + 1)] = after
    links[index(2 * after)] = before
    head = len(wave.queued) + np.int64(rank) if rank else np.int64(cell)
    links[index(2 * cell + front)] = cell
    beside = links[index(2 * head + front)]
    links[index(2 * cell + front)] = beside
    links[index(2 * cell + back)] = head
    links[index(2 * beside + back)] = cell
    links[index(2 * head + front)] = cell
    wave.counters[OCCUPIED] |= 1 << np.int64(rank)


@inlined
def rerank(wave: Wave, cell: Any, rank: Any) -> None:
    """Enlist a cell at a random end. Always the back would leave rings in the map, the front stripes."""
    enlist(wave, cell, rank, np.int64(((wave.stream[0] ^ np.uint64(cell)) * GOLDEN) >> np.uint64(63)))


@inlined
def lowest_cell(wave: Wave) -> Any:
    """The undecided cell of lowest entropy, or -1 if all are decided."""
    occupied = wave.counters[OCCUPIED] & ~1
    while occupied:
        head = len(wave.queued) + trailing_zeros(np.uint64(occupied))
        first = wave.links[index(2 * head + 1)]
        if first != head:
            wave.counters[OCCUPIED] = occupied
            return np.int64(first)
        occupied &= occupied - 1
    return -1
