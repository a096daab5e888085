"""Paints a district's outlines on its grid, places the doors, and makes all open ground reachable.

A flood fill from the hub finds ground that is cut off, which becomes private yard. If a square that a re-roll
must keep is cut off, a lane is opened along the cheapest path to it and the grid is painted again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from generators.errors import CannotFit
from generators.jit import kernel
from generators.sites.canvas import beside, cells_of
from generators.sites.district.houses import Contents, House
from generators.sites.legend import Cell, Grid, Legend, Mask
from generators.sites.urban.district_brief import DistrictBrief
from generators.sites.urban.packed_outlines import Packed, packed
from generators.sites.urban.polygons import Point
from generators.sites.urban.rasterizer import Ints, flood_fill, numbered, paint, paint_on_grass, paint_shapes
from generators.sites.urban.terrain import PAVED, connected_to, mask_of, nearest_cell
from generators.sites.urban.vector_map import Shape, Tier, grouped
from generators.sites.walks import Ground

_BARRIERS = ("water", "town_wall", "tower", "boat", "dock", "gate", "bridge")
_BLOCKS = Tier.BLOCKS
_LEAST_SQUARES = 6
_MOST_REPAIRS = 200


@dataclass(frozen=True)
class BaseMap:
    """The grids that follow from a district's brief alone, before any block is built."""

    brief: DistrictBrief
    legend: Legend
    under: Ints
    """The tiers of the frame that lie under the blocks."""
    frame: Grid
    own: Mask
    """The district's ground, with the streets on its border."""
    parcels: Grid
    """For each square, the number of its parcel, from 1, or 0."""
    hub: Cell


@dataclass(frozen=True)
class KeptParts:
    """The houses, squares and terrain of the old map that a re-roll must keep."""

    houses: Sequence[House] = ()
    spots: Sequence[Cell] = ()
    """The squares of kept children that have no house. They must stay reachable."""
    terrain: Grid | None = None
    editable: Mask | None = None
    """The squares that may change. All others stay as in `terrain`."""


@dataclass(frozen=True)
class PaintedGrid:
    terrain: Grid
    houses: list[House]
    """The houses that were not dropped, each with its door."""
    owners: Grid
    """For each square, the number of its house, from 1, or 0."""
    shapes: list[Shape]
    parts: Packed
    """The parts of `houses`, as they were painted."""
    streets: Mask
    """The paved squares that are joined to the hub."""


def base_map(brief: DistrictBrief, legend: Legend) -> BaseMap:
    under = paint_on_grass(brief.shape, (shape for shape in brief.frame if shape.tier < _BLOCKS), legend)
    frame = paint_shapes(under.copy(), (shape for shape in brief.frame if shape.tier >= _BLOCKS), legend)
    own = paint(np.full(brief.shape, not brief.border, np.int64), brief.border, 1)
    paint(own, [[*ring, ring[0]] for ring in brief.border], 1, width=6)
    hub = nearest_cell(mask_of(frame, legend, ("street",)), *brief.hub)
    parcels = numbered(brief.shape, [parcel.outline for parcel in brief.parcels])
    for (_, _, width), streets in grouped(shape for shape in brief.frame if shape.tier == Tier.STREETS):
        paint(parcels, streets, 0, width)  # The neighbours show these squares as street.
    return BaseMap(brief, legend, under, frame, own > 0, parcels, hub)


def sketch_grid(base: BaseMap, contents: Contents) -> PaintedGrid:
    """A quick `paint_grid` for a new district: the same houses, but no check that all ground is reachable.

    Only the result's `parts` are rounded, and its `houses` are not.
    """
    return _paint(
        base,
        Contents(Contents(contents.shapes).snapped().shapes, contents.houses),
        KeptParts(),
        np.zeros(base.frame.shape, bool),
    )


def paint_grid(base: BaseMap, contents: Contents, fixed: KeptParts) -> PaintedGrid:
    """Paints the grid, opening lanes until all that is kept can be reached, or raises `CannotFit`."""
    shapes, cleared = list(contents.shapes), np.zeros(base.frame.shape, np.int64)
    for _ in range(_MOST_REPAIRS):
        squares = _paint(base, Contents(shapes, contents.houses), fixed, cleared > 0)
        if (stranded := _close_off(base, squares.terrain, fixed)) is None:
            return squares
        lanes = _lanes_to(stranded, base, squares, fixed)
        if not lanes:
            break
        paint(cleared, lanes, 1, width=1.5)
        shapes += [
            Shape(tier, name, lane, 1.5)
            for lane in lanes
            for tier, name in ((Tier.STREETS, "street"), (Tier.GATES, "gate"))
        ]
    x, y = stranded or base.hub
    raise CannotFit(f"No street can reach the square {x},{y}, which must be kept.", cell=[x, y])


def _paint(base: BaseMap, contents: Contents, fixed: KeptParts, cleared: Mask) -> PaintedGrid:
    legend = base.legend
    shapes = [shape for shape in contents.shapes if shape.tier != Tier.PROPS]
    over = [shape for shape in base.brief.frame if shape.tier >= _BLOCKS]
    terrain = paint_shapes(base.under.astype(np.int64), over + shapes, legend)
    barred = mask_of(terrain, legend, _BARRIERS) | cleared
    if fixed.editable is not None:
        barred |= ~fixed.editable
    houses, parts, owners = _unblocked_houses(contents.houses, fixed.houses, barred & (base.parcels > 0))
    owners[base.parcels == 0] = 0
    props = _props(contents, barred | (owners > 0) | mask_of(terrain, legend, ("street",)))
    paint_shapes(terrain, props, legend)
    if fixed.editable is not None and fixed.terrain is not None:
        terrain = np.where(fixed.editable, terrain, fixed.terrain)
    streets = connected_to(base.hub, mask_of(terrain, legend, PAVED) & (owners == 0))
    houses, parts, owners = _place_doors(
        houses, parts, owners, beside(streets & mask_of(terrain, legend, PAVED[:2]))
    )
    terrain[owners > 0] = legend["building"]
    doors = np.array([house.door for house in houses if house.door], int).reshape(-1, 2)
    terrain[doors[:, 1], doors[:, 0]] = legend["door"]
    return PaintedGrid(terrain, houses, owners, shapes + props, parts, streets)


def _unblocked_houses(
    new: Sequence[House], old: Sequence[House], barred: Mask
) -> tuple[list[House], Packed, Ints]:
    """The new houses that avoid `barred` squares, then the kept houses, with their `_footprints`."""
    parts, owners = _footprints(new, barred.shape)
    blocked = set(owners[barred].tolist())
    houses = [house for number, house in enumerate(new, 1) if number not in blocked] + list(old)
    return houses, *(_footprints(houses, barred.shape) if old or blocked - {0} else (parts, owners))


def _footprints(houses: Sequence[House], shape: tuple[int, ...]) -> tuple[Packed, Ints]:
    """The houses' parts, rounded as they are stored, and a grid of the houses' numbers."""
    numbers = np.repeat(np.arange(1, len(houses) + 1), [len(house.parts) for house in houses])
    parts = packed([part for house in houses for part in house.parts]).rounded()
    owners = paint(np.zeros(shape, np.int64), parts, numbers)
    if known := [number for number, house in enumerate(houses, 1) if house.ground]:
        owners[np.isin(owners, known)] = 0
    for number, house in enumerate(houses, 1):
        for x, y, width, height in house.ground:
            owners[y : y + height, x : x + width] = number
        if house.door:
            owners[house.door[::-1]] = number
    return parts, owners


def _props(contents: Contents, taken: Mask) -> list[Shape]:
    height, width = taken.shape

    def free(shape: Shape) -> bool:
        if shape.terrain == "statue":  # It stands where paths meet.
            return all(0 <= x < width and 0 <= y < height for x, y in shape.points)
        return all(0 <= x < width and 0 <= y < height and not taken[int(y), int(x)] for x, y in shape.points)

    return [shape for shape in contents.shapes if shape.tier == Tier.PROPS and free(shape)]


def _place_doors(
    houses: list[House], parts: Packed, owners: Ints, on_street: Mask
) -> tuple[list[House], Packed, Ints]:
    """Gives each house the door on a street nearest its front. Drops doorless and tiny houses."""
    doors = packed([[(-1, -1), *[house.door or (-1, -1) for house in houses]]]).points.astype(np.int64)
    fronts = packed([[(0, 0), *[house.front for house in houses]]]).points
    given = doors[:, 0] >= 0
    _choose_doors(owners, on_street, fronts, doors)
    joined = flood_fill(owners, doors)
    stands = given | (np.bincount(joined.ravel(), minlength=len(doors)) >= _LEAST_SQUARES)
    stands[0] = False
    placed = [
        House(h.parts, h.front, h.landmark, (x, y))
        for h, (x, y), ok in zip(houses, doors[1:].tolist(), stands[1:].tolist(), strict=True)
        if ok
    ]
    numbers: Ints = np.where(stands, np.cumsum(stands), 0).astype(np.int64)
    return placed, parts.where(stands[1:].repeat([len(h.parts) for h in houses])), numbers.take(joined)


@kernel
def _choose_doors(owners: Ints, on_street: Mask, fronts: NDArray[np.float64], doors: Ints) -> None:
    least = np.where(doors[:, 0] < 0, 1e18, -1.0)
    for y in range(1, owners.shape[0] - 1):
        for x in range(1, owners.shape[1] - 1):
            house = owners[y, x]
            if house and on_street[y, x]:
                walls = 0
                for east, south in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                    walls += owners[y + south, x + east] == house
                dx, dy = x + 0.5 - fronts[house, 0], y + 0.5 - fronts[house, 1]
                cost = dx * dx + dy * dy + (1e6, 1e3, 1.5, 0.0, 0.0)[walls]
                if cost < least[house]:
                    least[house], doors[house, 0], doors[house, 1] = cost, x, y


def _close_off(base: BaseMap, terrain: Grid, fixed: KeptParts) -> Cell | None:
    """Makes unreachable ground unwalkable, or else returns a cut-off square that must stay reachable."""
    legend, doors = base.legend, terrain == base.legend["door"]
    paved, afloat = mask_of(terrain, legend, PAVED), mask_of(terrain, legend, ("dock", "bridge"))
    streets = connected_to(base.hub, paved)
    astray = paved & ~streets
    walkable = legend.walkable[terrain] & ~doors & ~(astray & (afloat | ~base.own))
    reached = connected_to(base.hub, walkable)
    lost = walkable & ~reached
    stranded = cells_of(doors & ~beside(streets & mask_of(terrain, legend, PAVED[:2])))
    stranded += [(x, y) for x, y in fixed.spots if astray[y, x] or not (reached[y, x] or doors[y, x])]
    if fixed.editable is not None:
        stranded += cells_of((astray | lost) & ~fixed.editable)[:1]
    if stranded:
        return stranded[0]
    terrain[astray] = legend["yard"]
    terrain[lost] = legend["private_yard"]
    terrain[(lost | astray) & ~base.own] = legend["beyond"]
    terrain[astray & afloat] = legend["water"]
    return None


def _lanes_to(cell: Cell, base: BaseMap, squares: PaintedGrid, fixed: KeptParts) -> list[list[Point]]:
    """The unpaved stretches of the cheapest path from a square to the hub."""
    legend, terrain = base.legend, squares.terrain
    paved = mask_of(terrain, legend, PAVED)
    speeds = np.where(paved, 1.0, np.where(squares.owners > 0, 0.05, 0.2))
    speeds[~legend.walkable[base.frame] | (_footprints(fixed.houses, terrain.shape)[1] > 0)] = 0
    door = terrain[cell[::-1]] == legend["door"]
    if fixed.editable is not None:
        open_ground = legend.walkable[terrain] & (terrain != legend["door"])
        passable = paved if door or paved[cell[::-1]] else open_ground
        speeds[~fixed.editable & ~passable] = 0
    if door:
        speeds[cell[::-1]] = 1
    walk = Ground(speeds).walk(cell, base.hub) if speeds[cell[::-1]] else None
    cells = walk.cells if walk else []
    unpaved = [not paved[y, x] and (fixed.editable is None or fixed.editable[y, x]) for x, y in cells]
    wanted = [any(unpaved[max(0, at - 1) : at + 2]) for at in range(len(cells))]
    runs = groupby(zip(wanted, cells, strict=True), key=lambda step: step[0])
    return [[(x + 0.5, y + 0.5) for _, (x, y) in run] for needed, run in runs if needed]
