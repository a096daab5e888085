"""The spines of mountain ranges: those that join two given ends, and those that the land suggests."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import sqrt

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from generators.grids.masks import Cell, Field, Mask, distance_to, grow, marked, nearest_cells, pieces
from generators.grids.noise import coordinates, noise
from generators.seeds import Stream
from generators.terrain.neighbour_graph import neighbouring_pairs
from generators.worlds.allowed_tiles import Demands
from generators.worlds.lines import finder_over, unbroken
from generators.worlds.tile_traits import Band

_Indices = NDArray[np.intp]
_MOST_JOINED_PINS = 64
_SHORTEST, _SHORTEST_FURTHER = 5, 9
"""In tiles: the first range, and any other. A short one is a mere heap."""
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
    """A line that bows and wavers from one square to another, and leaves that course only where it must."""
    random = Stream(seed, "spine", *start)
    bow, swing = random.choice((-1, 1)) * random.uniform(0.2, 0.6), random.uniform(-0.9, 0.9)
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = np.arange(2 * (abs(dx) + abs(dy)) + 2) / (2 * (abs(dx) + abs(dy)) + 1)
    aside = share * (1 - share) * (bow + swing * (2 * share - 1))
    aside += share * (1 - share) * 0.33 * noise(seed, f"waver {start}", (share[None], share[None]), 0.4, 2)[0]
    course = np.rint([start[0] + share * dx - aside * dy, start[1] + share * dy + aside * dx]).astype(int)
    costs = 1 + 2 * distance_to(marked(passable.shape, np.maximum(course, 0).T.tolist()))
    return finder_over(costs, passable).between(start, end)


def pinned_spines(seed: int, demands: Demands, pinned: Mask, reach: float, land_left: int) -> list[Spine]:
    """Ranges that join pinned mountains no more than `reach` apart, while the land lasts."""
    peaks = demands.palette.bands == Band.PEAK
    groups = ndimage.value_indices(pieces(pinned)[0], ignore_value=0).values()
    ends = [(int(xs[len(xs) // 2]), int(ys[len(ys) // 2])) for ys, xs in groups]
    if len(ends) > _MOST_JOINED_PINS:
        return []
    joined, lines = DisjointSet(ends), []
    for first, second in neighbouring_pairs(ends):
        start, end = ends[first], ends[second]
        too_far = (start[0] - end[0]) ** 2 + (start[1] - end[1]) ** 2 > reach * reach
        if too_far or joined.connected(start, end):
            continue
        line = winding_line(seed, start, end, demands.can(peaks)) or []
        crest = unbroken(demands.shape, line)
        needed = np.count_nonzero(grow(crest, 2) | demands.must(demands.palette.land))
        if line and needed <= land_left and demands.require((crest, peaks)):
            joined.merge(start, end)
            lines.append(line)
    return [Spine(line) for line in _end_to_end(lines)]


def _end_to_end(lines: list[list[Cell]]) -> list[list[Cell]]:
    """The lines, with each that starts or stops at the end of an earlier one made part of it."""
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
    seed: int, room: Mask, given: list[Spine], lone: Mask, total: int, stoutness: float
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
        free = room & (distance_to(taken) >= _APART * stoutness)
        length = min(longest * random.uniform(0.8, 1.3), left + 2)
        starts = np.flatnonzero(free)
        line = _crest(seed, free, starts, _luck(random, starts), length)
        if len(line) < shortest:
            break
        spines.append(Spine(line))
        shortest = _SHORTEST_FURTHER
        taken |= marked(room.shape, line)
    for square in np.flatnonzero(lone & room)[:_MOST_JOINED_PINS].tolist():
        if grow(taken, 2).flat[square]:
            continue
        luck = _luck(Stream(seed, "peak", square), np.arange(_TRIES))
        if line := _crest(seed, room, np.full(_TRIES, square), luck, min(longest, 12)):
            spines.append(Spine(line))
            taken |= marked(room.shape, line)
    return spines


def _crest(seed: int, free: Mask, starts: _Indices, luck: _Indices, length: float) -> list[Cell]:
    """A winding line along the longest of the luckiest walks, each from its start to the end of the room."""
    chosen = np.argsort(luck, kind="stable")[:_TRIES]
    if not len(chosen):
        return []
    ys, xs = np.divmod(starts[chosen, None], free.shape[1])
    dx, dy = (luck[chosen, None] & 255) - 127.5, (luck[chosen, None] >> 8 & 255) - 127.5
    steps = np.arange(int(length) + 1) / np.sqrt(dx * dx + dy * dy)
    xs = np.clip(np.rint(xs + steps * dx), 0, free.shape[1] - 1).astype(int)
    ys = np.clip(np.rint(ys + steps * dy), 0, free.shape[0] - 1).astype(int)
    lasts = np.logical_and.accumulate(free[ys, xs], axis=1).sum(axis=1) - 1
    best = np.argmax(lasts)
    start, end = ((int(xs[best, step]), int(ys[best, step])) for step in (0, lasts[best]))
    return (winding_line(seed, start, end, free) or []) if start != end else []


def _luck(random: Stream, numbers: _Indices) -> _Indices:
    """A random whole number for each of these, which does not depend on the others."""
    words = (numbers + random.below(1 << 24)) * 0x2C1B3C6D & 0xFFFFFFFF
    words = (words ^ words >> 15) * 0x297A2D39 & 0xFFFFFFFF
    return words ^ words >> 15


def uplift(seed: int, spines: list[Spine], pinned: Mask, stoutness: float) -> Field:
    """1 or so on a crest, falling away to either side. Ranges swell, taper, throw spurs and dip at passes."""
    at = coordinates(pinned.shape)
    swell = np.clip(1 + 0.55 * noise(seed, "girth", at, 11 * stoutness, 2), 0.7, 1.3)
    girth = np.where(pinned, 0.8, 0.0)
    for spine in spines:
        for x, y, size in _spurs(Stream(seed, "spurs", *spine.line[0]), spine.line, stoutness):
            girth[max(y, 0) : y + 1, max(x, 0) : x + 1] = size
    for spine in spines:
        xs, ys = np.array(spine.line).T
        from_end = np.minimum(np.arange(len(xs)), np.arange(len(xs))[::-1])
        girth[ys, xs] = np.minimum(0.6 + from_end / 10 / stoutness, 1) * swell[ys, xs]
    if not girth.any():
        return girth
    lift = np.zeros_like(girth)
    for ridge in (girth > 0.55, (girth > 0) & (girth <= 0.55)):
        if ridge.any():
            near_x, near_y = nearest_cells(ridge)
            sizes = girth[near_y, near_x]
            squared = (np.square(near_x - at[0]) + np.square(near_y - at[1])) / np.square(sizes * stoutness)
            lift = np.maximum(lift, (0.4 + 0.6 * sizes) / (1 + squared / 4))
    return lift * (1 + 0.12 * noise(seed, "crags", at, 3, 1))


def _spurs(random: Stream, line: list[Cell], stoutness: float) -> Iterator[tuple[int, int, float]]:
    """The squares of the short ridges that branch off a crest, each with its girth."""
    index, side = random.between(2, 4), random.choice((-1, 1))
    while index < len(line) - 2:
        (x, y), before, after = line[index], line[index - 2], line[index + 2]
        east, south, lean = after[0] - before[0], after[1] - before[1], random.uniform(-0.9, 0.9)
        dx, dy = lean * east - side * south, lean * south + side * east
        length = random.uniform(2.5, 6) * stoutness
        span = sqrt(dx * dx + dy * dy)
        for step in range(1, int(length) + 1):
            yield round(x + step * dx / span), round(y + step * dy / span), 0.55 - 0.35 * step / length
        index, side = index + round(random.uniform(2, 5) * stoutness), -side


def saddles(seed: int, spines: list[Spine], shape: tuple[int, ...]) -> Field:
    """1 in each pass, and 0 from three tiles away. A long range has a pass every twelve tiles or so."""
    passes = []
    for spine in spines:
        random = Stream(seed, "passes", *spine.line[0])
        parts = round(len(spine.line) / _PASS_EVERY + 0.3)
        stops = (len(spine.line) * (k + random.uniform(-0.2, 0.2)) / parts for k in range(1, parts))
        passes += [spine.line[int(stop)] for stop in stops]
    return np.maximum(1 - distance_to(marked(shape, passes)) / 3, 0)
