"""The spines of mountain ranges: those that join two given ends, and those that the land suggests."""

from dataclasses import dataclass
from math import sqrt

import numpy as np
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from generators.seeds import Stream
from generators.terrain.grids import Cell, Field, Mask, distance_to, grow, marked, pieces
from generators.terrain.noise import coordinates, noise
from generators.terrain.pairs import neighbouring_pairs
from generators.worlds.demands import Demands
from generators.worlds.lines import finder_over, unbroken
from generators.worlds.palette import Band

_MOST_JOINED_PINS = 64
_SHORTEST = 4
_APART = 6
"""The least distance, in tiles, from a range to one that was not asked for."""
_TRIES = 6


@dataclass(frozen=True)
class Spine:
    """The crest of a range, square by square."""

    line: list[Cell]
    name: str = ""


def winding_line(seed: int, start: Cell, end: Cell, passable: Mask) -> list[Cell] | None:
    """A line that bows and wavers from one square to another, and leaves that course only where it must."""
    random = Stream(seed, "spine", *start, *end)
    bow, swing = random.choice((-1, 1)) * random.uniform(0.2, 0.6), random.uniform(-0.9, 0.9)
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = np.arange(2 * (abs(dx) + abs(dy)) + 2) / (2 * (abs(dx) + abs(dy)) + 1)
    aside = share * (1 - share) * (bow + swing * (2 * share - 1))
    aside += share * (1 - share) * 0.2 * noise(seed, f"waver {start}", (share[None], share[None]), 0.4, 2)[0]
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
        if joined.connected(start, end) or (start[0] - end[0]) ** 2 + (start[1] - end[1]) ** 2 > reach * reach:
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


def natural_spines(seed: int, room: Mask, given: list[Spine], lone: Mask, total: int) -> list[Spine]:
    """Ranges within `room`, one from each `lone` pinned peak and more until all are `total` tiles long."""
    random, spines = Stream(seed, "ranges"), list[Spine]()
    taken = marked(room.shape, (square for spine in given for square in spine.line))
    longest = max(sqrt(np.count_nonzero(room)) * 1.15, 6)
    for y, x in np.argwhere(lone & room)[:_MOST_JOINED_PINS].tolist():
        if not grow(taken, 2)[y, x] and (line := _reaching(seed, random, (x, y), room, min(longest, 12))):
            spines.append(Spine(line))
            taken |= marked(room.shape, line)
    while (left := total - np.count_nonzero(taken)) >= _SHORTEST:
        free = room & (distance_to(taken) >= _APART)
        starts = np.argwhere(free)
        length = min(longest * random.uniform(0.7, 1.1), left + 2)
        ends = [_far_end(random, free, starts, length) for _ in range(_TRIES if len(starts) else 0)]
        start, end = max(ends, key=_span, default=((0, 0), (0, 0)))
        line = winding_line(seed, start, end, free) if start != end else None
        if not line or len(line) < _SHORTEST:
            break
        spines.append(Spine(line))
        taken |= marked(room.shape, line)
    return spines


def _reaching(seed: int, random: Stream, start: Cell, room: Mask, length: float) -> list[Cell] | None:
    only = np.array([start[::-1]])
    _, end = max((_far_end(random, room, only, length) for _ in range(_TRIES)), key=_span)
    return winding_line(seed, start, end, room) if end != start else None


def _far_end(random: Stream, free: Mask, starts: np.ndarray, length: float) -> tuple[Cell, Cell]:
    """One of the starts, and where a walk from it in some direction leaves the free squares or is done."""
    y, x = starts[random.below(len(starts))].tolist()
    dx, dy = random.uniform(-1, 1), random.uniform(-1, 1)
    steps = np.arange(int(length) + 1) / (sqrt(dx * dx + dy * dy) + 1e-9)
    xs = np.clip(np.rint(x + steps * dx), 0, free.shape[1] - 1).astype(int)
    ys = np.clip(np.rint(y + steps * dy), 0, free.shape[0] - 1).astype(int)
    last = int(np.logical_and.accumulate(free[ys, xs]).sum()) - 1
    return (x, y), (int(xs[last]), int(ys[last]))


def _span(ends: tuple[Cell, Cell]) -> int:
    return (ends[0][0] - ends[1][0]) ** 2 + (ends[0][1] - ends[1][1]) ** 2


def uplift(seed: int, spines: list[Spine], pinned: Mask) -> Field:
    """1 or so on a crest, falling away to either side. Ranges swell, pinch and taper along their length."""
    at = coordinates(pinned.shape)
    girth = np.where(pinned, 0.8, 0.0)
    for spine in spines:
        xs, ys = np.array(spine.line).T
        from_end = np.minimum(np.arange(len(xs)), np.arange(len(xs))[::-1])
        girth[ys, xs] = np.minimum(0.55 + from_end / 9, 1)
    if not girth.any():
        return girth
    away, (near_y, near_x) = ndimage.distance_transform_edt(girth == 0, return_indices=True)
    girth *= np.clip(1 + 0.9 * noise(seed, "girth", at, 8, 2), 0.5, 1.6)
    off = away / girth[near_y, near_x] * (1 + 0.45 * noise(seed, "spurs", at, 3, 1))
    return np.asarray((0.7 + 0.3 * girth[near_y, near_x]) / (1 + off * off / 5))
