"""Where water goes: depression fill, flow, and the valleys that flow cuts."""

import heapq
from typing import NamedTuple

import numpy as np

from generators.jit import kernel
from generators.terrain.grids import DX, DY, Field, Ints, Mask, grow, pieces, rim

_CELL_BITS = 21
NOWHERE = -1


class Drainage(NamedTuple):
    """Cells are numbered row by row. Along `receiver`, `filled` never rises."""

    filled: Ints
    receiver: Ints
    """Flat: the cell into which each cell drains; NOWHERE for the sea."""
    order: Ints
    """The cells other than sea, each after its receiver."""


def open_sea(water: Mask) -> Mask:
    """The water that reaches the map's edge."""
    labels, _ = pieces(water)
    return water & np.isin(labels, labels[rim(water.shape)])


def drain(heights: Ints, sea: Mask, lakes: Mask, seed: int, channels: Ints | None = None) -> Drainage:
    """Fill every hollow to its spill level, each lake to one level, and give each cell a way to the sea.

    `channels`, where it is not NOWHERE, dictates a cell's receiver.
    """
    if channels is None:
        channels = np.full(heights.size, NOWHERE, dtype=np.int32)
    beds = np.where(lakes, 0, heights).astype(np.int32).ravel()
    shore = np.flatnonzero(grow(~sea, corners=True) & sea)
    filled, receiver, order = _flood(
        beds, sea.ravel(), lakes.ravel(), channels, shore, heights.shape[1], seed & 0xFFFFFF
    )
    return Drainage(filled.reshape(heights.shape), receiver, order)


def flow(drainage: Drainage, rain: Ints) -> Ints:
    """The rain that falls on each cell or upstream of it."""
    return _gather(drainage.receiver, drainage.order, rain.astype(np.int32).ravel()).reshape(rain.shape)


def eroded(heights: Ints, drainage: Drainage, strength: Field) -> Field:
    """The ground after each cell has sunk towards its receiver, the more so the greater its `strength`."""
    worn = _wear(heights.astype(np.float64).ravel(), drainage.receiver, drainage.order, strength.ravel())
    return worn.reshape(heights.shape)


@kernel
def _flood(
    beds: Ints, sea: Mask, lakes: Mask, channels: Ints, shore: Ints, width: int, seed: int
) -> tuple[Ints, Ints, Ints]:
    """Priority flood from the shore. Taking cells by their unfilled height keeps the valleys under a fill."""
    height = len(beds) // width
    filled, done, seen = beds.copy(), sea.copy(), sea.copy()
    receiver, order = channels.copy(), channels.copy()

    def neighbour(cell: int, direction: int) -> int:
        x, y = cell % width + DX[direction], cell // width + DY[direction]
        return y * width + x if 0 <= x < width and 0 <= y < height else NOWHERE

    def outlet(cell: int) -> int:
        """Of the finished neighbours that raise the cell least, the steepest, give or take a little luck."""
        best, best_score = NOWHERE, -(1 << 62)
        for direction in range(8):
            other = neighbour(cell, direction)
            if other == NOWHERE or not done[other]:
                continue
            word = ((cell * 8 + direction + seed) * 0x2C1B3C6D) & 0xFFFFFFFF
            luck = 96 + (((word ^ word >> 15) * 0x297A2D39) >> 24 & 63)
            drop = beds[cell] - max(beds[other], 0)
            score = (2 * drop + 1) * luck * (5 if direction & 1 else 7) - (
                max(filled[other], beds[cell]) << 32
            )
            score += (1 << 60) if lakes[cell] and lakes[other] else 0
            if score > best_score:
                best, best_score = other, score
        return best

    frontier, count = [int(cell) for cell in shore], 0
    while frontier:
        cell = heapq.heappop(frontier) & (1 << _CELL_BITS) - 1
        if not done[cell]:
            if receiver[cell] == NOWHERE:
                receiver[cell] = outlet(cell)
            filled[cell] = max(beds[cell], filled[receiver[cell]])
            done[cell], order[count], count = True, cell, count + 1
        for direction in range(8):
            other = neighbour(cell, direction)
            if (
                other != NOWHERE
                and not seen[other]
                and (channels[other] == NOWHERE or channels[other] == cell)
            ):
                seen[other] = True
                heapq.heappush(frontier, (beds[other] + 1) << _CELL_BITS | other)
    return filled, receiver, order[:count]


@kernel
def _gather(receiver: Ints, order: Ints, amounts: Ints) -> Ints:
    for cell in order[::-1]:
        amounts[receiver[cell]] += amounts[cell]
    return amounts


@kernel
def _wear(heights: Field, receiver: Ints, order: Ints, strength: Field) -> Field:
    """One implicit step of the stream power law. The floors of hollows are left as they are."""
    for cell in order:
        below = max(heights[receiver[cell]], 0.0)
        if heights[cell] > below:
            heights[cell] = (heights[cell] + strength[cell] * below) / (1 + strength[cell])
    return heights
