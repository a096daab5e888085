"""A level's skeleton on the grid of tiles: plots for rooms, and the ways between them.

A tile is an index into the grid, row by row, with a fixed margin of one tile around it.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.jit import inlined, lean_kernel
from generators.seeds import derive_seed

Ints = NDArray[np.int64]
Rect = tuple[int, int, int, int]

SHUT, WAY, WIDE = 1, 2, 4
"""What a tile's side may be: rock, a passage, or the inside of a room. With several, the solver decides."""

FREE, PASSAGE, FIXED = -1, -2, -3
"""The owners that are not plots. Nothing is added to a `FIXED` tile."""

ROOM, JUNCTION, REMNANT, STAIRS, SECRET = range(5)
"""A plot's role. A remnant completes a room that a pin or the edge of a region has begun."""

PLOTS, TAKEN, DICE, STAMP = range(4)

_MODULUS = 2**31 - 1
_PLOT = np.dtype(
    [(field, np.int64) for field in ("corner", "width", "height", "role", "facing", "twin", "axis")]
)


class Plan(NamedTuple):
    stride: int
    steps: Ints
    """From a tile to the one north, east, south and west of it."""
    owner: Ints
    sides: NDArray[np.uint8]
    hinges: NDArray[np.bool_]
    """The sides at which a secret door is to hang."""
    plots: NDArray[Any]
    """`facing` is the way in which a plot was entered. Its `twin` mirrors it along sides of parity `axis`."""
    counters: Ints
    stamps: Ints
    """With `came` and `queue`, scratch for the searches."""
    came: Ints
    queue: Ints

    def grid(self, array: NDArray[Any]) -> NDArray[Any]:
        """A view of one of the tiles' arrays as [y, x], without the margin."""
        return array.reshape(-1, self.stride, *array.shape[1:])[1:-1, 1:-1]

    def tile(self, x: int, y: int) -> int:
        return (y + 1) * self.stride + x + 1

    def rect(self, plot: int) -> Rect:
        corner, width, height = self.plots[plot].item()[:3]
        return corner % self.stride - 1, corner // self.stride - 1, width, height

    def add(self, rect: Rect, role: int) -> int:
        """A new plot, or -1 if its tiles are not all free."""
        x, y, width, height = rect
        rows, columns = self.grid(self.owner).shape
        if min(x, y) < 0 or x + width > columns or y + height > rows:
            return -1
        return claim(self, self.tile(x, y), width, height, role)


def new_plan(width: int, height: int, seed: int) -> Plan:
    stride = width + 2
    count = stride * (height + 2)
    plan = Plan(
        stride,
        steps=np.array([-stride, 1, stride, -1], np.int64),
        owner=np.full(count, FIXED, np.int64),
        sides=np.full((count, 4), SHUT, np.uint8),
        hinges=np.zeros((count, 4), np.bool_),
        plots=np.zeros(count, _PLOT),
        counters=np.array([0, 0, 1 + derive_seed(seed, "plan") % (_MODULUS - 1), 0], np.int64),
        stamps=np.zeros(count, np.int64),
        came=np.zeros(count, np.int64),
        queue=np.zeros(8 * count, np.int64),
    )
    plan.grid(plan.owner)[:] = FREE
    return plan


@inlined
def roll(plan: Plan, bound: Any) -> Any:
    """A whole number below `bound`, from Lehmer's generator."""
    plan.counters[DICE] = plan.counters[DICE] * 48271 % _MODULUS
    return plan.counters[DICE] * bound // _MODULUS


@lean_kernel
def claim(plan: Plan, corner: int, width: int, height: int, role: int) -> int:
    """Make a plot of a rectangle, and give its number, or -1 if it is not free."""
    if corner < 0 or corner + (height - 1) * plan.stride + width > len(plan.owner):
        return -1
    for y in range(height):
        for x in range(width):
            if plan.owner[corner + y * plan.stride + x] != FREE:
                return -1
    number: int = plan.counters[PLOTS]
    plan.counters[PLOTS] += 1
    plan.counters[TAKEN] += width * height
    plot = plan.plots[number]
    plot["corner"], plot["width"], plot["height"], plot["role"] = corner, width, height, role
    plot["facing"] = plot["twin"] = -1
    for y in range(height):
        for x in range(width):
            tile = corner + y * plan.stride + x
            plan.owner[tile] = number
            for side, inward in enumerate((y > 0, x < width - 1, y < height - 1, x > 0)):
                plan.sides[tile, side] = WIDE if inward else plan.sides[tile, side]
    return number


@inlined
def join(plan: Plan, tile: Any, side: Any, kinds: Any) -> Any:
    """Set both faces of a side, and give the tile beyond it."""
    beyond = tile + plan.steps[side]
    plan.sides[tile, side] = plan.sides[beyond, (side + 2) % 4] = kinds
    return beyond


@inlined
def side_length(plan: Plan, number: Any, side: Any) -> Any:
    return plan.plots[number]["height"] if side % 2 else plan.plots[number]["width"]


@inlined
def gate(plan: Plan, number: Any, side: Any, offset: Any) -> Any:
    """A tile along a plot's side, counted clockwise."""
    plot = plan.plots[number]
    first = plot["corner"] + (plot["width"] - 1) * (side in (1, 2))
    first += (plot["height"] - 1) * plan.stride * (side >= 2)
    return first + offset * plan.steps[(side + 1) % 4]


@inlined
def exits(plan: Plan, number: Any) -> Any:
    """How many ways are sure to leave a plot in plain sight."""
    count = 0
    for side in range(4):
        for offset in range(side_length(plan, number, side)):
            tile = gate(plan, number, side, offset)
            count += plan.sides[tile, side] == WAY and not plan.hinges[tile, side]
    return count
