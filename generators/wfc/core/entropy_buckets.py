"""A bucket queue that finds the undecided cell of lowest entropy in constant time, in place of a heap.

Entropy is rounded to one of 64 buckets. Each is a circular doubly linked list in `wave.buckets`, whose nodes
are the cells and then one head for each bucket. A bit of the counter OCCUPIED marks each bucket in use.
"""

import numpy as np

from generators.jit import inlined
from generators.wfc.core.bitsets import GOLDEN, ONE, index, int64, log2, trailing_zeros
from generators.wfc.core.wave import BUCKETS, OCCUPIED, Wave


@inlined
def weights_row(wave: Wave, cell: int) -> int:
    """The index in `wave.weights` of a cell's first weight."""
    return int64(cell) * wave.tile_count if len(wave.weights) > wave.tile_count else 0


@inlined
def compute_entropy(wave: Wave, cell: int, words: int) -> tuple[int, int]:
    """Returns a cell's bucket, from the Shannon entropy of its domain, and the domain's total weight."""
    row = weights_row(wave, cell)
    options = total = weighted_logs = 0
    for word in range(words):
        rest = wave.domains[index(cell * words + word)]
        while rest:
            weight = int64(wave.weights[index(row + word * 64 + trailing_zeros(rest))])
            rest &= rest - ONE
            options += 1
            total += weight
            weighted_logs += weight * log2(weight | 1)
    if options <= 1 or total == 0:
        return (BUCKETS - 1 if options > 1 else 0), total
    entropy = max(0, log2(total) - weighted_logs // total)
    return min(BUCKETS - 1, 1 + entropy * (BUCKETS - 2) // log2(wave.tile_count)), total


@inlined
def clear_buckets(wave: Wave) -> None:
    """Empties every bucket, by linking each node to itself."""
    for node in range(len(wave.buckets) // 2):
        wave.buckets[index(2 * node)] = wave.buckets[index(2 * node + 1)] = node
    wave.counters[OCCUPIED] = 0


@inlined
def move_to_bucket(wave: Wave, cell: int, bucket: int, front: int) -> None:
    """Moves a cell to the front (1) or the back (0) of a bucket. Bucket 0 only unlinks it."""
    buckets, back = wave.buckets, 1 - front
    before, after = buckets[index(2 * cell)], buckets[index(2 * cell + 1)]
    buckets[index(2 * before + 1)] = after
    buckets[index(2 * after)] = before
    head = len(wave.queued) + int64(bucket) if bucket else int64(cell)
    buckets[index(2 * cell + front)] = cell
    beside = buckets[index(2 * head + front)]
    buckets[index(2 * cell + front)] = beside
    buckets[index(2 * cell + back)] = head
    buckets[index(2 * beside + back)] = cell
    buckets[index(2 * head + front)] = cell
    wave.counters[OCCUPIED] |= 1 << int64(bucket)


@inlined
def update_bucket(wave: Wave, cell: int, bucket: int) -> None:
    """Moves a cell to a random end of a bucket. Always the back would draw rings, and the front stripes."""
    move_to_bucket(wave, cell, bucket, int64(((wave.rng[0] ^ np.uint64(cell)) * GOLDEN) >> np.uint64(63)))


@inlined
def lowest_entropy_cell(wave: Wave) -> int:
    """The undecided cell of lowest entropy, or -1 if all are decided."""
    occupied = wave.counters[OCCUPIED] & ~1
    while occupied:
        head = len(wave.queued) + trailing_zeros(np.uint64(occupied))
        first = wave.buckets[index(2 * head + 1)]
        if first != head:
            wave.counters[OCCUPIED] = occupied
            return int64(first)
        occupied &= occupied - 1
    return -1
