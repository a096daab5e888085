"""The propagator, which enforces arc consistency as in AC-3.

A tile is supported if each neighbouring cell still has a tile that may touch it. When a cell's domain
shrinks, the cell is queued, and its neighbours then lose their unsupported tiles. An empty domain is a
contradiction. Few distinct domains occur, so each one's supports and entropy are kept in a direct-mapped
cache.

Functions take `words` beside the wave so that callers can compile a faster copy for the constant 1.
"""

import numpy as np

from generators.jit import inlined, lean_kernel
from generators.wfc.core.bitsets import ONE, ZERO, index, int64, random_below, trailing_zeros
from generators.wfc.core.entropy_buckets import clear_buckets, compute_entropy, move_to_bucket, update_bucket
from generators.wfc.core.wave import HEAD, STEPS, TAIL, Wave


@inlined
def cell_at(wave: Wave, x: int, y: int) -> int:
    return (y + 1) * (wave.width + 2) + x + 1


@inlined
def enqueue(wave: Wave, cell: int) -> None:
    if not wave.queued[index(cell)]:
        wave.queued[index(cell)] = 1
        wave.queue[index(wave.counters[TAIL] & (len(wave.queue) - 1))] = cell
        wave.counters[TAIL] += 1


@inlined
def clear_queue(wave: Wave) -> None:
    for position in range(wave.counters[HEAD], wave.counters[TAIL]):
        wave.queued[index(wave.queue[index(position & (len(wave.queue) - 1))])] = 0
    wave.counters[HEAD] = wave.counters[TAIL] = 0


@inlined
def is_empty(wave: Wave, cell: int, words: int) -> bool:
    domain = ZERO
    for word in range(words):
        domain |= wave.domains[index(cell * words + word)]
    return bool(domain == ZERO)


@inlined
def _fill_cache_entry(wave: Wave, cell: int, entry: int, words: int) -> None:
    cache, supports = wave.cache, entry + words
    for part in range(4 * words):
        cache[index(supports + part)] = ZERO
    for word in range(words):
        rest = cache[index(entry + word)] = wave.domains[index(cell * words + word)]
        while rest:
            tile = word * 64 + trailing_zeros(rest)
            rest &= rest - ONE
            wave.counters[STEPS] += words >> 2
            for part in range(4 * words):
                cache[index(supports + part)] |= wave.supports[index(tile * 4 * words + part)]
    cache[index(entry + 5 * words)], cache[index(entry + 5 * words + 1)] = compute_entropy(wave, cell, words)


@inlined
def cache_entry(wave: Wave, cell: int, words: int) -> int:
    """The index in `wave.cache` of the entry for a cell's domain, which is computed if it is missing."""
    mixed = differs = ZERO
    for word in range(words):
        domain = wave.domains[index(cell * words + word)]
        mixed = ((mixed >> np.uint64(29)) ^ mixed ^ domain) * wave.hash_factor
    entry = int64(mixed >> wave.hash_shift) * (5 * words + 2)
    for word in range(words):
        differs |= wave.cache[index(entry + word)] ^ wave.domains[index(cell * words + word)]
    if differs:
        _fill_cache_entry(wave, cell, entry, words)
    return entry


@inlined
def cell_entropy(wave: Wave, cell: int, entry: int, words: int) -> tuple[int, int]:
    """Like `compute_entropy`, but from the cache entry unless each cell has weights of its own."""
    if len(wave.weights) > wave.tile_count:
        return compute_entropy(wave, cell, words)
    return int64(wave.cache[index(entry + 5 * words)]), int64(wave.cache[index(entry + 5 * words + 1)])


@inlined
def _narrow(wave: Wave, cell: int, support: int, tail: int, words: int) -> int:
    """Removes a cell's unsupported tiles and queues it if it lost any, branch-free. Returns the new tail."""
    if len(wave.wrapped):
        cell = int64(wave.wrapped[index(cell)])
    lost = ZERO
    for word in range(words):
        domain = wave.domains[index(cell * words + word)]
        kept = domain & wave.cache[index(support + word)]
        wave.domains[index(cell * words + word)] = kept
        lost |= domain ^ kept
    waiting = int64(wave.queued[index(cell)])
    changed = int64(lost != ZERO)
    wave.queued[index(cell)] = waiting | changed
    wave.queue[index(tail & (len(wave.queue) - 1))] = cell
    return tail + (changed & ~waiting)


@inlined
def propagate(wave: Wave, words: int) -> int:
    """Propagates until the queue is empty and returns -1, or returns the first cell with an empty domain."""
    head, tail = wave.counters[HEAD], wave.counters[TAIL]
    stride, emptied = wave.width + 2, -1
    while head != tail:
        cell = int64(wave.queue[index(head & (len(wave.queue) - 1))])
        head += 1
        wave.queued[index(cell)] = 0
        if is_empty(wave, cell, words):
            emptied = cell
            break
        entry = cache_entry(wave, cell, words)
        update_bucket(wave, cell, cell_entropy(wave, cell, entry, words)[0])
        tail = _narrow(wave, cell - stride, entry + words, tail, words)
        tail = _narrow(wave, cell + 1, entry + 2 * words, tail, words)
        tail = _narrow(wave, cell + stride, entry + 3 * words, tail, words)
        tail = _narrow(wave, cell - 1, entry + 4 * words, tail, words)
    wave.counters[STEPS] += head - wave.counters[HEAD]
    if head == tail:
        head = tail = 0
    wave.counters[HEAD], wave.counters[TAIL] = head, tail
    return emptied


@lean_kernel
def propagate_queued(wave: Wave) -> int:
    """`propagate` as a kernel of its own, for callers that do not need it inlined."""
    return propagate(wave, wave.words)


@inlined
def _supports_neighbours(wave: Wave, cell: int, entry: int, words: int) -> bool:
    """Whether propagating from a cell would leave its four neighbours unchanged."""
    lost, stride = ZERO, wave.width + 2
    for side in range(4):
        step = (1 if side & 1 else stride) * (1 if side == 1 or side == 2 else -1)
        for word in range(words):
            support = wave.cache[index(entry + (side + 1) * words + word)]
            lost |= wave.domains[index((cell + step) * words + word)] & ~support
    return bool(lost == ZERO)


@inlined
def _propagate_all(wave: Wave, words: int) -> int:
    clear_buckets(wave)
    clear_queue(wave)
    for y in range(wave.height):
        for x in range(wave.width):
            cell = cell_at(wave, x, y)
            if not is_empty(wave, cell, words) and not len(wave.wrapped):
                entry = cache_entry(wave, cell, words)
                if _supports_neighbours(wave, cell, entry, words):
                    move_to_bucket(wave, cell, cell_entropy(wave, cell, entry, words)[0], int64(0))
                    continue
            enqueue(wave, cell)
        emptied = propagate_queued(wave)
        if emptied >= 0:
            return emptied
    wave.counters[STEPS] += wave.width * wave.height
    first = cell_at(wave, random_below(wave.rng, wave.width), random_below(wave.rng, wave.height))
    move_to_bucket(wave, first, compute_entropy(wave, first, words)[0], int64(1))
    return -1


@lean_kernel
def propagate_all(wave: Wave) -> int:
    """Propagates from every cell and refills the buckets. Returns the cell of a contradiction, or -1."""
    return _propagate_all(wave, int64(1)) if wave.words == 1 else _propagate_all(wave, wave.words)
