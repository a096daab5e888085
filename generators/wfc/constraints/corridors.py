"""Wishes for the shortest ways that would join all regions.

Every region spreads over the closed squares around it. Where two meet there is a possible way, and the
cheapest are taken that join something new.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.jit import inlined, lean_kernel
from generators.wfc.constraints.board import Board
from generators.wfc.constraints.regions import Regions, root_of, unite
from generators.wfc.constraints.tile_connections import Ways
from generators.wfc.core.bitsets import ZERO, Bits, random_below, trailing_zeros
from generators.wfc.core.entropy_buckets import index
from generators.wfc.core.wave import supports
from generators.wfc.tiles.tileset import Grid

_AWKWARD = 4
"""What it costs, in squares of way, to open a side if the square's other neighbours must change for it."""


class _Survey(NamedTuple):
    sets: Bits  # [y, x, word]: the board
    supports: Bits  # [tile, side, word]
    owners: Grid  # [square]: a node of the nearest region, or -1
    lengths: Grid  # [square]: the steps from there
    exits: NDArray[np.uint8]  # [square]: those of its ground, or for a closed one, the side it was reached by
    queue: Grid
    offers: NDArray[np.int64]  # a cost, a random tie-break, a square and a side, from the highest bits down
    noise: int
    stream: Bits


def wish_for_ways(ways: Ways, regions: Regions, board: Board) -> None:
    """Narrow the board along the ways. Afterwards `regions.roots` joins what they would."""
    squares = len(regions.tiles)
    survey = _Survey(
        board._sets,
        supports(board.tiles),
        np.full(squares, -1, np.int32),
        np.zeros(squares, np.int32),
        np.zeros(squares, np.uint8),
        np.empty(squares, np.int32),
        np.empty(2 * squares, np.int64),
        256 * (1 + 2 * min(board.setbacks, 16)),
        board._stream,
    )
    _take(ways, regions, survey, np.sort(survey.offers[: _offer(ways, regions, survey)]))


@inlined
def _beside(regions: Regions, y: Any, x: Any, side: Any) -> Any:
    """The number of a neighbour, or -1."""
    x, y = x + (side == 1) - (side == 3), y + (side == 2) - (side == 0)
    if 0 <= x < regions.width and 0 <= y < regions.height:
        return y * regions.width + x
    return y % regions.height * regions.width + x % regions.width if regions.wrap else -1


@inlined
def _place(regions: Regions, square: Any) -> tuple[Any, Any]:
    y = np.int64(np.uint32(square) // np.uint32(regions.width))
    return y, np.int64(square) - y * regions.width


@inlined
def _can_open(ways: Ways, regions: Regions, survey: _Survey, square: Any, exits: Any) -> Any:
    y, x = _place(regions, square)
    found = ZERO
    for word in range(survey.sets.shape[2]):
        found |= survey.sets[index(y), index(x), index(word)] & ways.joining[index(exits), index(word)]
    return found != ZERO


@inlined
def _cost(ways: Ways, regions: Regions, survey: _Survey, square: Any, side: Any) -> Any:
    """What it takes to lead a square's owner out by a side."""
    y, x = _place(regions, square)
    exits = np.int64(survey.exits[index(square)]) | 1 << side
    possible = easy = ZERO
    for word in range(survey.sets.shape[2]):
        fitting = survey.sets[index(y), index(x), index(word)] & ways.joining[index(exits), index(word)]
        possible |= fitting
        for other in range(4):
            neighbour = _beside(regions, y, x, other)
            if (
                neighbour >= 0
                and other != side
                and not (survey.lengths[index(square)] and exits >> other & 1)
            ):
                fitting &= survey.supports[
                    index(regions.tiles[index(neighbour)]), index(other ^ 2), index(word)
                ]
        easy |= fitting
    return survey.lengths[index(square)] + (0 if easy else _AWKWARD if possible else 4 * _AWKWARD)


@inlined
def _seed(ways: Ways, regions: Regions, survey: _Survey) -> Any:
    most, count = ways.edges.shape[1], 0
    for square in range(len(regions.tiles)):
        tile = index(regions.tiles[square])
        if ways.parts[tile]:
            part = random_below(survey.stream, ways.parts[tile]) if most > 1 else 0
            survey.owners[square] = regions.roots[index(square * most + part)]
            survey.exits[square] = ways.exits[tile, index(part)]
            survey.queue[index(count)] = square
            count += 1
    return count


@lean_kernel
def _offer(ways: Ways, regions: Regions, survey: _Survey) -> Any:
    """Spread the regions, and list the sides where two meet. Returns how many."""
    head, tail, count = 0, _seed(ways, regions, survey), 0
    turn = random_below(survey.stream, np.int64(4))
    while head < tail:
        square = np.int64(survey.queue[index(head)])
        head += 1
        y, x = _place(regions, square)
        owner = survey.owners[index(square)]
        for each in range(4):
            side = (each + turn) & 3
            other = _beside(regions, y, x, side)
            if other < 0 or survey.owners[index(other)] == owner:
                continue
            unowned = survey.owners[index(other)] < 0
            if not unowned and (survey.lengths[index(other)], other) > (
                survey.lengths[index(square)],
                square,
            ):
                continue  # The other will make this offer.
            needed = survey.exits[index(square)] if survey.lengths[index(square)] else np.uint8(0)
            facing = survey.exits[index(other)] if survey.lengths[index(other)] else np.uint8(0)
            if not _can_open(ways, regions, survey, square, np.int64(needed) | 1 << side):
                continue
            if not _can_open(ways, regions, survey, other, np.int64(facing) | 1 << (side ^ 2)):
                continue
            if unowned:
                survey.owners[index(other)] = owner
                survey.lengths[index(other)] = survey.lengths[index(square)] + 1
                survey.exits[index(other)] = 1 << (side ^ 2)
                survey.queue[index(tail)] = other
                tail += 1
            else:
                cost = _cost(ways, regions, survey, square, side) + _cost(
                    ways, regions, survey, other, side ^ 2
                )
                lot = 256 * cost + random_below(survey.stream, survey.noise)
                survey.offers[index(count)] = lot << 28 | square << 2 | side
                count += 1
    return count


@inlined
def _lead_home(ways: Ways, regions: Regions, survey: _Survey, square: Any, side: Any) -> None:
    """Wish for an open way from a side of a square back to its owner."""
    while True:
        y, x = _place(regions, square)
        own = np.int64(survey.exits[index(square)])
        exits = own | 1 << side
        if not _can_open(ways, regions, survey, square, exits):
            exits = 1 << side
        if _can_open(ways, regions, survey, square, exits):
            for word in range(survey.sets.shape[2]):
                survey.sets[y, x, word] &= ways.joining[exits, word]
        if not survey.lengths[index(square)]:
            return
        back = np.int64(trailing_zeros(np.uint64(own)))
        square, side = _beside(regions, y, x, back), back ^ 2


@lean_kernel
def _take(ways: Ways, regions: Regions, survey: _Survey, offers: NDArray[np.int64]) -> None:
    for offer in offers:
        square, side = (offer & (2**28 - 1)) >> 2, offer & 3
        y, x = _place(regions, square)
        other = _beside(regions, y, x, side)
        first, second = survey.owners[square], survey.owners[other]
        if root_of(regions.roots, first) != root_of(regions.roots, second):
            unite(regions.roots, first, second)
            _lead_home(ways, regions, survey, square, side)
            _lead_home(ways, regions, survey, other, side ^ 2)
