"""Arc consistency: when a cell loses tiles, its neighbours lose those that no longer have support.

The steps take `words` beside the wave, so that a kernel can have them compiled for the constant 1.
"""

from typing import Any

import numpy as np

from generators.jit import inlined, lean_kernel
from generators.wfc.core.bitsets import ONE, ZERO, random_below, trailing_zeros
from generators.wfc.core.entropy_buckets import clear_ranks, enlist, index, rerank, weigh
from generators.wfc.core.wave import HEAD, STEPS, TAIL, Wave


@inlined
def cell_at(wave: Wave, x: Any, y: Any) -> Any:
    return (y + 1) * (wave.width + 2) + x + 1


@inlined
def enqueue(wave: Wave, cell: Any) -> None:
    if not wave.queued[index(cell)]:
        wave.queued[index(cell)] = 1
        wave.queue[index(wave.counters[TAIL] & (len(wave.queue) - 1))] = cell
        wave.counters[TAIL] += 1


@inlined
def drop_queue(wave: Wave) -> None:
    for place in range(wave.counters[HEAD], wave.counters[TAIL]):
        wave.queued[index(wave.queue[index(place & (len(wave.queue) - 1))])] = 0
    wave.counters[HEAD] = wave.counters[TAIL] = 0


@inlined
def is_empty(wave: Wave, cell: Any, words: int) -> Any:
    held = ZERO
    for word in range(words):
        held |= wave.domains[index(cell * words + word)]
    return held == ZERO


@inlined
def _memorise(wave: Wave, cell: Any, entry: Any, words: int) -> None:
    memo, supports = wave.memo, entry + words
    for part in range(4 * words):
        memo[index(supports + part)] = ZERO
    for word in range(words):
        rest = memo[index(entry + word)] = wave.domains[index(cell * words + word)]
        while rest:
            tile = word * 64 + trailing_zeros(rest)
            rest &= rest - ONE
            wave.counters[STEPS] += words >> 2
            for part in range(4 * words):
                memo[index(supports + part)] |= wave.supports[index(tile * 4 * words + part)]
    memo[index(entry + 5 * words)], memo[index(entry + 5 * words + 1)] = weigh(wave, cell, words)


@inlined
def recall(wave: Wave, cell: Any, words: int) -> Any:
    """Where the memo describes a cell's domain. Few domains ever occur, so most are known already."""
    mixed = differs = ZERO
    for word in range(words):
        mixed = (
            (mixed >> np.uint64(29)) ^ mixed ^ wave.domains[index(cell * words + word)]
        ) * wave.memo_factor
    entry = np.int64(mixed >> wave.memo_shift) * (5 * words + 2)
    for word in range(words):
        differs |= wave.memo[index(entry + word)] ^ wave.domains[index(cell * words + word)]
    if differs:
        _memorise(wave, cell, entry, words)
    return entry


@inlined
def measure(wave: Wave, cell: Any, entry: Any, words: int) -> tuple[Any, Any]:
    """A cell's rank and total weight: from the memo, unless each cell has weights of its own."""
    if len(wave.weights) > wave.tile_count:
        return weigh(wave, cell, words)
    return np.int64(wave.memo[index(entry + 5 * words)]), np.int64(wave.memo[index(entry + 5 * words + 1)])


@inlined
def _narrow(wave: Wave, cell: Any, support: Any, tail: Any, words: int) -> Any:
    """Keep a cell's supported tiles, and queue it if it lost any. A branch here would be a guess."""
    if len(wave.twins):
        cell = np.int64(wave.twins[index(cell)])
    lost = ZERO
    for word in range(words):
        held = wave.domains[index(cell * words + word)]
        kept = held & wave.memo[index(support + word)]
        wave.domains[index(cell * words + word)] = kept
        lost |= held ^ kept
    waiting = np.int64(wave.queued[index(cell)])
    changed = np.int64(lost != ZERO)
    wave.queued[index(cell)] = waiting | changed
    wave.queue[index(tail & (len(wave.queue) - 1))] = cell
    return tail + (changed & ~waiting)


@inlined
def propagate(wave: Wave, words: int) -> Any:
    """Work off the queue. Returns -1, or a cell that is left with no tile; the rest then stay queued."""
    head, tail = wave.counters[HEAD], wave.counters[TAIL]
    emptied: Any
    stride, emptied = wave.width + 2, -1
    while head != tail:
        cell = np.int64(wave.queue[index(head & (len(wave.queue) - 1))])
        head += 1
        wave.queued[index(cell)] = 0
        if is_empty(wave, cell, words):
            emptied = cell
            break
        entry = recall(wave, cell, words)
        rerank(wave, cell, measure(wave, cell, entry, words)[0])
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
def spread(wave: Wave) -> Any:
    """`propagate`, for callers that are not worth a copy of their own."""
    return propagate(wave, wave.words)


@inlined
def _is_at_rest(wave: Wave, cell: Any, entry: Any, words: int) -> Any:
    """Whether a cell supports every tile of its neighbours."""
    lost, stride = ZERO, wave.width + 2
    for side in range(4):
        step = (1 if side & 1 else stride) * (1 if side == 1 or side == 2 else -1)
        for word in range(words):
            support = wave.memo[index(entry + (side + 1) * words + word)]
            lost |= wave.domains[index((cell + step) * words + word)] & ~support
    return lost == ZERO


@inlined
def _settle(wave: Wave, words: int) -> Any:
    clear_ranks(wave)
    drop_queue(wave)
    for y in range(wave.height):
        for x in range(wave.width):
            cell = cell_at(wave, x, y)
            if not is_empty(wave, cell, words) and not len(wave.twins):
                entry = recall(wave, cell, words)
                if _is_at_rest(wave, cell, entry, words):
                    enlist(wave, cell, measure(wave, cell, entry, words)[0], np.int64(0))
                    continue
            enqueue(wave, cell)
        emptied = spread(wave)
        if emptied >= 0:
            return emptied
    wave.counters[STEPS] += wave.width * wave.height
    first = cell_at(wave, random_below(wave.stream, wave.width), random_below(wave.stream, wave.height))
    enlist(wave, first, weigh(wave, first, words)[0], np.int64(1))
    return -1


@lean_kernel
def settle(wave: Wave) -> Any:
    """Make all domains consistent and rank them anew. Returns -1, or a cell that is left with no tile."""
    return _settle(wave, np.int64(1)) if wave.words == 1 else _settle(wave, wave.words)  # type: ignore[arg-type]
