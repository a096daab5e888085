"""A level's plan on the grid of tiles, as flat arrays that compiled kernels share.

A plot is a rectangle of tiles that is reserved for a room. A tile is an index into the grid, row by row, with
a fixed margin of one tile around it. Sides are numbered clockwise from north.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.jit import inlined, lean_kernel
from generators.seeds import derive_seed

Ints = NDArray[np.int64]
Rect = tuple[int, int, int, int]

ROCK, CORRIDOR, OPEN = 1, 2, 4
"""Flags for a tile's side: rock, a corridor, or a room's inside. If several are set, the solver picks."""

FREE, PASSAGE, FIXED = -1, -2, -3
"""Values of `owner` for tiles in no plot. Nothing may be connected to a `FIXED` tile."""

ROOM, JUNCTION, REMNANT, STAIRS, SECRET = range(5)
"""A plot's role. A remnant completes a room that a pin or the edge of a region has begun."""

PLOT_COUNT, USED_TILES, RNG_STATE, STAMP = range(4)
"""Indexes into `TilePlan.counters`. `STAMP` marks the tiles that the current search has visited."""

_MODULUS = 2**31 - 1
_PLOT = np.dtype(
    [(field, np.int64) for field in ("corner", "width", "height", "role", "facing", "twin", "axis")]
)


class TilePlan(NamedTuple):
    stride: int
    steps: Ints
    """From a tile to the one north, east, south and west of it."""
    owner: Ints
    sides: NDArray[np.uint8]
    secret_doors: NDArray[np.bool_]
    """The sides, as [tile, side], that are to get a secret door."""
    plots: NDArray[np.void]
    """Records. `facing` is the way in, `twin` the plot's mirror image, and `axis` 1 if that is east-west."""
    counters: Ints
    stamps: Ints
    """With `came` and `queue`, scratch space for the searches."""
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
        return claim_plot(self, self.tile(x, y), width, height, role)


def new_plan(width: int, height: int, seed: int) -> TilePlan:
    stride = width + 2
    count = stride * (height + 2)
    plan = TilePlan(
        stride,
        steps=np.array([-stride, 1, stride, -1], np.int64),
        owner=np.full(count, FIXED, np.int64),
        sides=np.full((count, 4), ROCK, np.uint8),
        secret_doors=np.zeros((count, 4), np.bool_),
        plots=np.zeros(count, _PLOT),
        counters=np.array([0, 0, 1 + derive_seed(seed, "plan") % (_MODULUS - 1), 0], np.int64),
        stamps=np.zeros(count, np.int64),
        came=np.zeros(count, np.int64),
        queue=np.zeros(8 * count, np.int64),
    )
    plan.grid(plan.owner)[:] = FREE
    return plan


@inlined
def random_below(plan: TilePlan, bound: int) -> int:
    """A random integer below `bound`, from a Lehmer generator."""
    plan.counters[RNG_STATE] = plan.counters[RNG_STATE] * 48271 % _MODULUS
    return int(plan.counters[RNG_STATE] * bound // _MODULUS)


@lean_kernel
def claim_plot(plan: TilePlan, corner: int, width: int, height: int, role: int) -> int:
    """Reserves a rectangle as a plot. Returns its number, or -1 if its tiles are not all free."""
    if corner < 0 or corner + (height - 1) * plan.stride + width > len(plan.owner):
        return -1
    for y in range(height):
        for x in range(width):
            if plan.owner[corner + y * plan.stride + x] != FREE:
                return -1
    number: int = plan.counters[PLOT_COUNT]
    plan.counters[PLOT_COUNT] += 1
    plan.counters[USED_TILES] += width * height
    plot = plan.plots[number]
    plot["corner"], plot["width"], plot["height"], plot["role"] = corner, width, height, role
    plot["facing"] = plot["twin"] = -1
    for y in range(height):
        for x in range(width):
            tile = corner + y * plan.stride + x
            plan.owner[tile] = number
            for side, inward in enumerate((y > 0, x < width - 1, y < height - 1, x > 0)):
                plan.sides[tile, side] = OPEN if inward else plan.sides[tile, side]
    return number


@inlined
def set_side(plan: TilePlan, tile: int, side: int, flags: int) -> int:
    """Sets a side's flags on both tiles that share it, and returns the tile beyond."""
    beyond: int = tile + plan.steps[side]
    plan.sides[tile, side] = plan.sides[beyond, (side + 2) % 4] = flags
    return beyond


@inlined
def side_length(plan: TilePlan, number: int, side: int) -> int:
    return int(plan.plots[number]["height"] if side % 2 else plan.plots[number]["width"])


@inlined
def side_tile(plan: TilePlan, number: int, side: int, offset: int) -> int:
    """A tile along a plot's side, counted clockwise."""
    plot = plan.plots[number]
    first = plot["corner"] + (plot["width"] - 1) * (side in (1, 2))
    first += (plot["height"] - 1) * plan.stride * (side >= 2)
    return int(first + offset * plan.steps[(side + 1) % 4])


@inlined
def count_exits(plan: TilePlan, number: int) -> int:
    """Counts the corridors that leave a plot, without the secret and the optional ones."""
    count = 0
    for side in range(4):
        for offset in range(side_length(plan, number, side)):
            tile = side_tile(plan, number, side, offset)
            count += plan.sides[tile, side] == CORRIDOR and not plan.secret_doors[tile, side]
    return count
