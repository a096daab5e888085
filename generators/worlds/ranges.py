"""Lays out mountain ranges as crest lines (spines), and turns those into a field of uplift.

A spine is an A* path that follows a bowed, noisy curve between two ends. The ends are requested, are pins
joined by Kruskal's algorithm, or are those of the longest of many random rays across the free land.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from generators.graphs import DisjointSet
from generators.grids.components import cells_by_label, pieces
from generators.grids.distances import distance_to, nearest_cells
from generators.grids.masks import Cell, Field, Mask, grow, marked
from generators.grids.noise import coordinates, noise
from generators.seeds import Stream
from generators.terrain.neighbour_graph import neighbouring_pairs
from generators.worlds.allowed_tiles import TileDomains
from generators.worlds.lines import pathfinder_for, side_connected
from generators.worlds.tile_traits import Band

_Indices = NDArray[np.intp]
_MOST_JOINED_PINS = 64
_SHORTEST, _SHORTEST_FURTHER = 5, 9
"""The least length in squares of the first range, and of any later one."""
_APART = 8
"""The least distance, in tiles, from a range to one that was not asked for."""
_TRIES = 120
_PASS_EVERY = 12


@dataclass(frozen=True)
class Spine:
    """The crest of a range, square by square."""

    line: list[Cell]
    name: str = ""


def winding_line(seed: int, start: Cell, end: Cell, passable: Mask) -> list[Cell] | None:
    """A path of passable squares that follows a random curve from start to end. None if there is none."""
    random = Stream(seed, "spine", *start)
    bow, swing = random.choice((-1, 1)) * random.uniform(0.2, 0.6), random.uniform(-0.9, 0.9)
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = np.arange(2 * (abs(dx) + abs(dy)) + 2) / (2 * (abs(dx) + abs(dy)) + 1)
    aside = share * (1 - share) * (bow + swing * (2 * share - 1))
    aside += share * (1 - share) * 0.33 * noise(seed, f"waver {start}", (share[None], share[None]), 0.4, 2)[0]
    course = np.rint([start[0] + share * dx - aside * dy, start[1] + share * dy + aside * dx]).astype(int)
    costs = 1 + 2 * distance_to(marked(passable.shape, np.maximum(course, 0).T.tolist()))
    return pathfinder_for(costs, passable).between(start, end)


def pinned_spines(seed: int, domains: TileDomains, pinned: Mask, reach: float, land_left: int) -> list[Spine]:
    """Ranges between pinned peaks at most `reach` apart, which need at most `land_left` squares of land."""
    peaks = domains.traits.bands == Band.PEAK
    groups = cells_by_label(pieces(pinned)[0]).values()
    ends = [(int(xs[len(xs) // 2]), int(ys[len(ys) // 2])) for ys, xs in groups]
    if len(ends) > _MOST_JOINED_PINS:
        return []
    joined, lines = DisjointSet(ends), []
    for first, second in neighbouring_pairs(ends):
        start, end = ends[first], ends[second]
        too_far = (start[0] - end[0]) ** 2 + (start[1] - end[1]) ** 2 > reach * reach
        if too_far or joined.connected(start, end):
            continue
        line = winding_line(seed, start, end, domains.can(peaks)) or []
        crest = side_connected(domains.shape, line)
        needed = np.count_nonzero(grow(crest, 2) | domains.must(domains.traits.land))
        if line and needed <= land_left and domains.require((crest, peaks)):
            joined.merge(start, end)
            lines.append(line)
    return [Spine(line) for line in _end_to_end(lines)]


def _end_to_end(lines: list[list[Cell]]) -> list[list[Cell]]:
    """Merges lines that share an end into longer ones."""
    chains: list[list[Cell]] = []
    for line in lines:
        for chain in [each for each in chains if {each[0], each[-1]} & {line[0], line[-1]}]:
            ways = ((a, b) for a in (chain, chain[::-1]) for b in (line, line[::-1]) if a[-1] == b[0])
            if met := next(ways, None):
                chains.remove(chain)
                line = met[0] + met[1][1:]
        chains.append(line)
    return chains


def natural_spines(
    seed: int, room: Mask, given: list[Spine], lone: Mask, total: int, breadth: float
) -> list[Spine]:
    """Ranges within `room` until all are `total` tiles long, and one from each `lone` pinned peak.

    No draw depends on the shape of the land, so that a small change to it leaves most ranges where they were.
    """
    spines = list[Spine]()
    taken = marked(room.shape, (square for spine in given for square in spine.line))
    longest = max(sqrt(np.count_nonzero(room)) * 1.15, 6)
    shortest = _SHORTEST_FURTHER if taken.any() else _SHORTEST
    while (left := total - int(np.count_nonzero(taken))) >= shortest:
        random = Stream(seed, "range", len(spines))
        free = room & (distance_to(taken) >= _APART * breadth)
        length = min(longest * random.uniform(0.8, 1.3), left + 2)
        starts = np.flatnonzero(free)
        line = _crest(seed, free, starts, _hashed(random, starts), length)
        if len(line) < shortest:
            break
        spines.append(Spine(line))
        shortest = _SHORTEST_FURTHER
        taken |= marked(room.shape, line)
    for square in np.flatnonzero(lone & room)[:_MOST_JOINED_PINS].tolist():
        if grow(taken, 2).flat[square]:
            continue
        hashes = _hashed(Stream(seed, "peak", square), np.arange(_TRIES))
        if line := _crest(seed, room, np.full(_TRIES, square), hashes, min(longest, 12)):
            spines.append(Spine(line))
            taken |= marked(room.shape, line)
    return spines


def _crest(seed: int, free: Mask, starts: _Indices, hashes: _Indices, length: float) -> list[Cell]:
    """Casts rays from the starts with the lowest hashes, and returns a winding line along the longest."""
    chosen = np.argsort(hashes, kind="stable")[:_TRIES]
    if not len(chosen):
        return []
    ys, xs = np.divmod(starts[chosen, None], free.shape[1])
    dx, dy = (hashes[chosen, None] & 255) - 127.5, (hashes[chosen, None] >> 8 & 255) - 127.5
    steps = np.arange(int(length) + 1) / np.sqrt(dx * dx + dy * dy)
    xs = np.clip(np.rint(xs + steps * dx), 0, free.shape[1] - 1).astype(int)
    ys = np.clip(np.rint(ys + steps * dy), 0, free.shape[0] - 1).astype(int)
    lasts = np.logical_and.accumulate(free[ys, xs], axis=1).sum(axis=1) - 1
    best = np.argmax(lasts)
    start, end = ((int(xs[best, step]), int(ys[best, step])) for step in (0, lasts[best]))
    return (winding_line(seed, start, end, free) or []) if start != end else []


def _hashed(random: Stream, numbers: _Indices) -> _Indices:
    """A seeded hash of each number, so that one square's draw does not depend on which others are free."""
    words = (numbers + random.below(1 << 24)) * 0x2C1B3C6D & 0xFFFFFFFF
    words = (words ^ words >> 15) * 0x297A2D39 & 0xFFFFFFFF
    return words ^ words >> 15


def uplift(seed: int, spines: list[Spine], pinned: Mask, breadth: float, *, inland: bool) -> Field:
    """A field that is about 1 on crests, lower on their spurs and ends, and falls off with distance."""
    at = coordinates(pinned.shape)
    swell = np.clip(1 + 0.55 * noise(seed, "girth", at, 11 * breadth, 2), 0.7, 1.3)
    girth = np.where(pinned, 0.8, 0.0)
    for spine in spines:
        for x, y, size in _spurs(Stream(seed, "spurs", *spine.line[0]), spine.line, breadth):
            # A spur past the north or west edge raises a whole line. Released worlds must keep those.
            if not inland or min(x, y) >= 0:
                girth[max(y, 0) : y + 1, max(x, 0) : x + 1] = size
    for spine in spines:
        xs, ys = np.array(spine.line).T
        from_end = np.minimum(np.arange(len(xs)), np.arange(len(xs))[::-1])
        girth[ys, xs] = np.minimum(0.6 + from_end / 10 / breadth, 1) * swell[ys, xs]
    if not girth.any():
        return girth
    lift = np.zeros_like(girth)
    for ridge in (girth > 0.55, (girth > 0) & (girth <= 0.55)):
        if ridge.any():
            near_x, near_y = nearest_cells(ridge)
            sizes = girth[near_y, near_x]
            squared = (np.square(near_x - at[0]) + np.square(near_y - at[1])) / np.square(sizes * breadth)
            lift = np.maximum(lift, (0.4 + 0.6 * sizes) / (1 + squared / 4))
    return lift * (1 + 0.12 * noise(seed, "crags", at, 3, 1))


def _spurs(random: Stream, line: list[Cell], breadth: float) -> Iterator[tuple[int, int, float]]:
    """The squares of the short ridges that branch off a crest, each with its girth."""
    index, side = random.between(2, 4), random.choice((-1, 1))
    while index < len(line) - 2:
        (x, y), before, after = line[index], line[index - 2], line[index + 2]
        east, south, lean = after[0] - before[0], after[1] - before[1], random.uniform(-0.9, 0.9)
        dx, dy = lean * east - side * south, lean * south + side * east
        length = random.uniform(2.5, 6) * breadth
        span = sqrt(dx * dx + dy * dy)
        for step in range(1, int(length) + 1):
            yield round(x + step * dx / span), round(y + step * dy / span), 0.55 - 0.35 * step / length
        index, side = index + round(random.uniform(2, 5) * breadth), -side


def saddles(seed: int, spines: list[Spine], shape: tuple[int, ...]) -> Field:
    """A field that is 1 in each mountain pass and 0 three tiles away. Passes are about twelve tiles apart."""
    passes = []
    for spine in spines:
        random = Stream(seed, "passes", *spine.line[0])
        parts = round(len(spine.line) / _PASS_EVERY + 0.3)
        stops = (len(spine.line) * (k + random.uniform(-0.2, 0.2)) / parts for k in range(1, parts))
        passes += [spine.line[int(stop)] for stop in stops]
    return np.maximum(1 - distance_to(marked(shape, passes)) / 3, 0)
