"""Finds short corridors that would connect separate regions.

A breadth-first search grows all regions at once over the squares between them. Each place where two meet is a
candidate corridor. Kruskal's algorithm picks the cheapest candidates that form a spanning tree. Sides are
numbered clockwise from the north, so `side ^ 2` is the opposite one.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.jit import inlined, lean_kernel
from generators.wfc.constraints.board import Board
from generators.wfc.constraints.regions import Regions, find_root, union
from generators.wfc.constraints.tile_connections import TileLinks
from generators.wfc.core.bitsets import ZERO, Bits, index, int64, random_below, trailing_zeros
from generators.wfc.core.wave import supports
from generators.wfc.tiles.tileset import Grid

_MISFIT_COST = 4
"""The extra cost, in steps, of an exit that forces the square's other neighbours to change."""


class _BfsState(NamedTuple):
    sets: Bits  # [y, x, word]: the board's domains
    supports: Bits  # [tile, side, word]
    owners: Grid  # [square]: a node of the nearest region, or -1 if the search has not reached the square
    lengths: Grid  # [square]: the steps from that region
    exits: NDArray[np.uint8]  # [square]: the exits of its ground, or else the side by which it was reached
    queue: Grid
    meetings: NDArray[np.int64]  # a cost plus noise, a square and a side, packed so that they sort by cost
    noise: int  # the range of the random amount that is added to a cost, in 256ths of a step
    rng: Bits


def prefer_corridors(links: TileLinks, regions: Regions, board: Board) -> None:
    """Narrows the board to open tiles along the chosen corridors, and merges their `regions.roots`."""
    squares = len(regions.tiles)
    bfs = _BfsState(
        board._sets,
        supports(board.tiles),
        np.full(squares, -1, np.int32),
        np.zeros(squares, np.int32),
        np.zeros(squares, np.uint8),
        np.empty(squares, np.int32),
        np.empty(2 * squares, np.int64),
        256 * (1 + 2 * min(board.setbacks, 16)),
        board._rng,
    )
    _kruskal(links, regions, bfs, np.sort(bfs.meetings[: _find_meetings(links, regions, bfs)]))


@inlined
def _neighbour(regions: Regions, y: int, x: int, side: int) -> int:
    """The number of the square on one side of y, x, or -1 if that is off the grid."""
    x, y = x + (side == 1) - (side == 3), y + (side == 2) - (side == 0)
    if 0 <= x < regions.width and 0 <= y < regions.height:
        return y * regions.width + x
    return y % regions.height * regions.width + x % regions.width if regions.wrap else -1


@inlined
def _coordinates(regions: Regions, square: int) -> tuple[int, int]:
    y = int64(np.uint32(square) // np.uint32(regions.width))
    return y, int64(square) - y * regions.width


@inlined
def _can_open(links: TileLinks, regions: Regions, bfs: _BfsState, square: int, exits: int) -> bool:
    """Whether the square's domain has a tile that is open on all sides in the bit mask `exits`."""
    y, x = _coordinates(regions, square)
    found = ZERO
    for word in range(bfs.sets.shape[2]):
        found |= bfs.sets[index(y), index(x), index(word)] & links.with_exits[index(exits), index(word)]
    return bool(found != ZERO)


@inlined
def _exit_cost(links: TileLinks, regions: Regions, bfs: _BfsState, square: int, side: int) -> int:
    """The length of a corridor from the nearest region out through a side of this square, plus penalties."""
    y, x = _coordinates(regions, square)
    exits = int64(bfs.exits[index(square)]) | 1 << side
    possible = easy = ZERO
    for word in range(bfs.sets.shape[2]):
        fitting = bfs.sets[index(y), index(x), index(word)] & links.with_exits[index(exits), index(word)]
        possible |= fitting
        for other in range(4):
            neighbour = _neighbour(regions, y, x, other)
            on_the_corridor = other == side or (bfs.lengths[index(square)] != 0 and exits >> other & 1 != 0)
            if neighbour >= 0 and not on_the_corridor:
                beside = index(regions.tiles[index(neighbour)])
                fitting &= bfs.supports[beside, index(other ^ 2), index(word)]
        easy |= fitting
    return int64(bfs.lengths[index(square)]) + (0 if easy else _MISFIT_COST if possible else 4 * _MISFIT_COST)


@inlined
def _enqueue_ground(links: TileLinks, regions: Regions, bfs: _BfsState) -> int:
    per_tile, count = links.edges.shape[1], 0
    for square in range(len(regions.tiles)):
        tile = index(regions.tiles[square])
        if links.parts[tile]:
            part = random_below(bfs.rng, links.parts[tile]) if per_tile > 1 else 0
            bfs.owners[square] = regions.roots[index(square * per_tile + part)]
            bfs.exits[square] = links.exits[tile, index(part)]
            bfs.queue[index(count)] = square
            count += 1
    return count


@lean_kernel
def _find_meetings(links: TileLinks, regions: Regions, bfs: _BfsState) -> int:
    """Runs the breadth-first search, fills `bfs.meetings` and returns their number."""
    head, tail, count = 0, _enqueue_ground(links, regions, bfs), 0
    turn = random_below(bfs.rng, int64(4))
    while head < tail:
        square = int64(bfs.queue[index(head)])
        head += 1
        y, x = _coordinates(regions, square)
        owner, length = bfs.owners[index(square)], bfs.lengths[index(square)]
        for each in range(4):
            side = (each + turn) & 3
            other = _neighbour(regions, y, x, side)
            if other < 0 or bfs.owners[index(other)] == owner:
                continue
            unowned = bfs.owners[index(other)] < 0
            if not unowned and (bfs.lengths[index(other)], other) > (length, square):
                continue  # This meeting is recorded from the other side.
            needed = bfs.exits[index(square)] if length else np.uint8(0)
            facing = bfs.exits[index(other)] if bfs.lengths[index(other)] else np.uint8(0)
            if not _can_open(links, regions, bfs, square, int64(needed) | 1 << side):
                continue
            if not _can_open(links, regions, bfs, other, int64(facing) | 1 << (side ^ 2)):
                continue
            if unowned:
                bfs.owners[index(other)] = owner
                bfs.lengths[index(other)] = length + 1
                bfs.exits[index(other)] = 1 << (side ^ 2)
                bfs.queue[index(tail)] = other
                tail += 1
            else:
                cost = _exit_cost(links, regions, bfs, square, side)
                cost += _exit_cost(links, regions, bfs, other, side ^ 2)
                key = 256 * cost + random_below(bfs.rng, bfs.noise)
                bfs.meetings[index(count)] = key << 28 | square << 2 | side
                count += 1
    return count


@inlined
def _carve_back(links: TileLinks, regions: Regions, bfs: _BfsState, square: int, side: int) -> None:
    """Requires open tiles on the search's path from a side of a square back to its region."""
    while True:
        y, x = _coordinates(regions, square)
        own = int64(bfs.exits[index(square)])
        exits = own | 1 << side
        if not _can_open(links, regions, bfs, square, exits):
            exits = 1 << side
        if _can_open(links, regions, bfs, square, exits):
            for word in range(bfs.sets.shape[2]):
                bfs.sets[y, x, word] &= links.with_exits[exits, word]
        if not bfs.lengths[index(square)]:
            return
        back = int64(trailing_zeros(np.uint64(own)))
        square, side = _neighbour(regions, y, x, back), back ^ 2


@lean_kernel
def _kruskal(links: TileLinks, regions: Regions, bfs: _BfsState, meetings: NDArray[np.int64]) -> None:
    for meeting in meetings:
        square, side = (meeting & (2**28 - 1)) >> 2, meeting & 3
        y, x = _coordinates(regions, square)
        other = _neighbour(regions, y, x, side)
        first, second = bfs.owners[square], bfs.owners[other]
        if find_root(regions.roots, first) != find_root(regions.roots, second):
            union(regions.roots, first, second)
            _carve_back(links, regions, bfs, square, side)
            _carve_back(links, regions, bfs, other, side ^ 2)
