"""Depression filling, flow accumulation and erosion.

A priority flood spreads inland from the shore, lowest cell first, and gives each cell a receiver: the
neighbour that it drains into. Flow and erosion are then single passes over the cells in that order.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.grids.components import rooted
from generators.grids.masks import STEPS, Field, Ints, Mask, dilated, rim
from generators.jit import lean_kernel

NOWHERE = -1
_UNSEEN, _WAITING, _DRAINED = range(3)
_States = NDArray[np.int8]


class Drainage(NamedTuple):
    """Cells are numbered row by row. Along `receiver`, `filled` never rises."""

    filled: Ints
    receiver: Ints
    """Flat: the cell into which each cell drains; NOWHERE for the sea."""
    order: Ints
    """The cells other than sea, each after its receiver."""


class _Queue(NamedTuple):
    """A bucket queue: for each height, a linked list of the waiting cells."""

    first: Ints
    last: Ints
    behind: Ints

    @classmethod
    def of(cls, shore: NDArray[np.intp], beds: Ints) -> "_Queue":
        first, last = np.full((2, beds.max() + 1), NOWHERE, dtype=np.int32)
        behind = np.full_like(beds, NOWHERE)
        if len(shore):
            first[0], last[0], behind[shore[:-1]] = shore[0], shore[-1], shore[1:]
        return cls(first, last, behind)


def open_sea(water: Mask) -> Mask:
    """The water that reaches the map's edge."""
    return rooted(water, rim(water.shape))


def drain(heights: Ints, sea: Mask, lakes: Mask, seed: int, channels: Ints | None = None) -> Drainage:
    """Fill every hollow to its spill level, each lake to one level, and give each cell a way to the sea.

    `channels`, where it is not NOWHERE, dictates a cell's receiver.
    """
    beds = np.where(lakes | sea, 0, np.maximum(heights, 0)).astype(np.int32).ravel()
    receiver = np.full(beds.size, NOWHERE, dtype=np.int32) if channels is None else channels.copy()
    state = np.where(sea, _DRAINED, _UNSEEN).astype(np.int8).ravel()
    drainage = Drainage(beds.copy(), receiver, np.empty_like(beds))
    queue = _Queue.of(np.flatnonzero(dilated(~sea) & sea), beds)
    count = _flood(beds, lakes.ravel(), heights.shape[1], seed & 0xFFFFFF, queue, state, drainage)
    filled = np.where(sea, heights, drainage.filled.reshape(sea.shape))
    return Drainage(filled, receiver, drainage.order[:count])


def flow(drainage: Drainage, rain: Ints) -> Ints:
    """For each cell, the sum of the rain that falls on it and upstream of it."""
    amounts = rain.astype(np.int32, order="C")
    _accumulate(drainage.receiver, drainage.order, amounts.ravel())
    return amounts


def eroded(heights: Field, drainage: Drainage, strength: Field) -> Field:
    """The ground after each cell has sunk towards its receiver, the more so the greater its `strength`."""
    lowered = heights.copy()
    _erode(lowered.ravel(), drainage.receiver, drainage.order, strength.ravel())
    return lowered


def climbed(drainage: Drainage, steps: Field) -> Field:
    """The ground on which each cell lies its step above its receiver, and the sea at 0."""
    heights = np.zeros(steps.shape)
    _climb(heights.ravel(), drainage.receiver, drainage.order, steps.ravel())
    return heights


@lean_kernel
def _flood(
    beds: Ints, lakes: Mask, width: int, seed: int, queue: _Queue, state: _States, drainage: Drainage
) -> int:
    """Fills in `drainage` and returns how many cells drain. Ordering by unfilled height keeps valleys."""
    (first, last, behind), (filled, receiver, order) = queue, drainage
    height, level, count = len(beds) // width, 0, 0
    while level < len(first):
        cell = first[level]
        if cell == NOWHERE:
            level += 1
            continue
        first[level] = behind[cell]
        y, x = divmod(cell, width)
        outlet, best, bed = NOWHERE, -(1 << 62), beds[cell]
        jitter = ((cell + seed) * 0x2C1B3C6D) & 0xFFFFFFFF
        jitter = (jitter ^ jitter >> 15) * 0x297A2D39 >> 8
        for direction in range(8):
            to_x, to_y = x + STEPS[0, direction], y + STEPS[1, direction]
            if not (0 <= to_x < width and 0 <= to_y < height):
                continue
            other = to_y * width + to_x
            if state[other] == _DRAINED:
                # Of the neighbours that raise the cell least, the steepest, with a little jitter.
                score = (2 * (bed - beds[other]) + 1) * (96 + (jitter >> 5 * direction & 63))
                score = score * (7 - 2 * (direction & 1)) - (max(filled[other], bed) << 32)
                score += (lakes[cell] & lakes[other]) << 60
                outlet, best = other if score > best else outlet, max(score, best)
            elif state[other] == _UNSEEN and (receiver[other] == NOWHERE or receiver[other] == cell):
                line = beds[other]
                if first[line] == NOWHERE:
                    first[line] = other
                else:
                    behind[last[line]] = other
                state[other], last[line], behind[other], level = _WAITING, other, NOWHERE, min(level, line)
        if state[cell] == _WAITING:
            if receiver[cell] == NOWHERE:
                receiver[cell] = outlet
            filled[cell] = max(beds[cell], filled[receiver[cell]])
            state[cell], order[count], count = _DRAINED, cell, count + 1
    return count


@lean_kernel
def _accumulate(receiver: Ints, order: Ints, amounts: Ints) -> None:
    for index in range(len(order) - 1, -1, -1):
        amounts[receiver[order[index]]] += amounts[order[index]]


@lean_kernel
def _climb(heights: Field, receiver: Ints, order: Ints, steps: Field) -> None:
    for cell in order:
        heights[cell] = heights[receiver[cell]] + steps[cell]


@lean_kernel
def _erode(heights: Field, receiver: Ints, order: Ints, strength: Field) -> None:
    """One implicit step of the stream power law. The floors of hollows are left as they are."""
    for cell in order:
        below = max(heights[receiver[cell]], 0.0)
        if heights[cell] > below:
            heights[cell] = (heights[cell] + strength[cell] * below) / (1 + strength[cell])
