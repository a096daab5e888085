"""Turns a district's outlines into squares: hangs the doors, and sees that all open ground is reached."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from generators.errors import CannotFit
from generators.jit import kernel
from generators.sites.canvas import beside, cells_of
from generators.sites.district.houses import Fabric, House
from generators.sites.legend import Cell, Grid, Legend, Mask
from generators.sites.urban.district_brief import Quarter
from generators.sites.urban.rasterizer import Ints, numbered, paint, paint_shapes
from generators.sites.urban.terrain import PAVED, joined_to, named, nearest_cell
from generators.sites.urban.vector_map import Shape, Tier, grouped
from generators.sites.walks import Ground

_BARRIERS = ("water", "town_wall", "tower", "boat", "dock", "gate", "bridge")
_LEAST_SQUARES = 6
_MOST_REPAIRS = 200


@dataclass(frozen=True)
class Setting:
    """What is given before anything is built."""

    quarter: Quarter
    legend: Legend
    frame: Grid
    own: Mask
    """The district's ground, with the streets on its border."""
    parcels: Grid
    """For each square, the number of its parcel, from 1, or 0."""
    hub: Cell


@dataclass(frozen=True)
class Fixed:
    """What a re-roll must build around."""

    houses: Sequence[House] = ()
    spots: Sequence[Cell] = ()
    """Squares that must be open, and reached."""
    terrain: Grid | None = None
    editable: Mask | None = None
    """Elsewhere, the squares stay as in `terrain`."""


@dataclass(frozen=True)
class Squares:
    terrain: Grid
    houses: list[House]
    """Those that stand, each with its door."""
    owners: Grid
    """For each square, the number of its house, from 1, or 0."""
    shapes: list[Shape]


def setting_of(quarter: Quarter, legend: Legend) -> Setting:
    frame = paint_shapes(np.full(quarter.shape, legend["grass"], np.int64), quarter.frame, legend)
    own = paint(np.full(quarter.shape, not quarter.border, np.int64), quarter.border, 1)
    paint(own, [[*ring, ring[0]] for ring in quarter.border], 1, width=6)
    hub = nearest_cell(named(frame, legend, ("street",)), *quarter.hub)
    parcels = numbered(quarter.shape, [parcel.outline for parcel in quarter.parcels])
    for (_, _, width), streets in grouped(shape for shape in quarter.frame if shape.tier == Tier.STREETS):
        paint(parcels, streets, 0, width)  # The neighbours show these squares as street.
    return Setting(quarter, legend, frame, own > 0, parcels, hub)


def to_squares(setting: Setting, fabric: Fabric, fixed: Fixed) -> Squares:
    """Where something fixed is cut off, a lane is driven through to it and all is painted again."""
    shapes, cleared = list(fabric.shapes), np.zeros(setting.frame.shape, np.int64)
    for _ in range(_MOST_REPAIRS):
        squares, stranded = _paint(setting, Fabric(shapes, fabric.houses), fixed, cleared > 0)
        if stranded is None:
            return squares
        lanes = _lanes_to(stranded, setting, squares, fixed)
        if not lanes:
            break
        paint(cleared, lanes, 1, width=1.5)
        shapes += [
            Shape(tier, name, lane, 1.5)
            for lane in lanes
            for tier, name in ((Tier.STREETS, "street"), (Tier.GATES, "gate"))
        ]
    x, y = stranded or setting.hub
    raise CannotFit(f"No street can reach the square {x},{y}, which must be kept.", cell=[x, y])


def _paint(setting: Setting, fabric: Fabric, fixed: Fixed, cleared: Mask) -> tuple[Squares, Cell | None]:
    legend = setting.legend
    shapes = [shape for shape in fabric.shapes if shape.tier != Tier.PROPS]
    terrain = paint_shapes(
        np.full(cleared.shape, legend["grass"], np.int64), [*setting.quarter.frame, *shapes], legend
    )
    barred = named(terrain, legend, _BARRIERS) | cleared
    if fixed.editable is not None:
        barred |= ~fixed.editable
    houses, owners = _standing(fabric.houses, fixed.houses, barred & (setting.parcels > 0))
    owners[setting.parcels == 0] = 0
    props = _props(fabric, barred | (owners > 0) | named(terrain, legend, ("street",)))
    paint_shapes(terrain, props, legend)
    if fixed.editable is not None and fixed.terrain is not None:
        terrain = np.where(fixed.editable, terrain, fixed.terrain)
    streets = joined_to(setting.hub, named(terrain, legend, PAVED) & (owners == 0))
    houses, owners = _hang_doors(houses, owners, beside(streets & named(terrain, legend, PAVED[:2])))
    terrain[owners > 0] = legend["building"]
    doors = [house.door for house in houses if house.door]
    for x, y in doors:
        terrain[y, x] = legend["door"]
    stranded = _close_off(setting, terrain, fixed)
    return Squares(terrain, houses, owners, shapes + props), stranded


def _standing(new: Sequence[House], old: Sequence[House], barred: Mask) -> tuple[list[House], Ints]:
    """The new houses that keep off barred ground, and then the old ones."""
    owners = _footprints(new, barred.shape)
    blocked = set(owners[barred].tolist())
    houses = [house for number, house in enumerate(new, 1) if number not in blocked] + list(old)
    return houses, _footprints(houses, barred.shape) if old or blocked - {0} else owners


def _footprints(houses: Sequence[House], shape: tuple[int, ...]) -> Ints:
    numbers = np.repeat(np.arange(1, len(houses) + 1), [len(house.parts) for house in houses])
    owners = paint(np.zeros(shape, np.int64), [part for house in houses for part in house.parts], numbers)
    owners[np.isin(owners, [number for number, house in enumerate(houses, 1) if house.ground])] = 0
    for number, house in enumerate(houses, 1):
        for x, y, width, height in house.ground:
            owners[y : y + height, x : x + width] = number
        if house.door:
            owners[house.door[::-1]] = number
    return owners


def _props(fabric: Fabric, taken: Mask) -> list[Shape]:
    height, width = taken.shape

    def free(shape: Shape) -> bool:
        if shape.terrain == "statue":  # It stands where paths meet.
            return all(0 <= x < width and 0 <= y < height for x, y in shape.points)
        return all(0 <= x < width and 0 <= y < height and not taken[int(y), int(x)] for x, y in shape.points)

    return [shape for shape in fabric.shapes if shape.tier == Tier.PROPS and free(shape)]


def _hang_doors(houses: list[House], owners: Ints, on_street: Mask) -> tuple[list[House], Ints]:
    """Each house's door is its square on a street that is nearest its front. A house with none goes."""
    doors = np.array([(-1, -1), *(house.door or (-1, -1) for house in houses)], np.int64)
    fronts = np.array([(0.0, 0.0), *(house.front for house in houses)])
    given = doors[:, 0] >= 0
    _choose_doors(owners, on_street, fronts, doors)
    joined = _keep_joined(owners, doors)
    stands = given | (np.bincount(joined.ravel(), minlength=len(doors)) >= _LEAST_SQUARES)
    stands[0] = False
    placed = [
        House(h.parts, h.front, h.landmark, (x, y))
        for h, (x, y), ok in zip(houses, doors[1:].tolist(), stands[1:], strict=True)
        if ok
    ]
    numbers: Ints = np.where(stands, np.cumsum(stands), 0).astype(np.int64)
    return placed, numbers[joined]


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


@kernel
def _keep_joined(owners: Ints, doors: Ints) -> Ints:
    """Only the squares that are joined, side to side, to their house's door."""
    rows, columns = owners.shape
    joined = np.zeros_like(owners)
    waiting = np.empty((owners.size + 1, 2), np.int64)
    for house in range(1, len(doors)):
        count = 1 if doors[house, 0] >= 0 else 0
        waiting[0, 0], waiting[0, 1] = doors[house, 0], doors[house, 1]
        if count:
            joined[doors[house, 1], doors[house, 0]] = house
        while count:
            count -= 1
            here_x, here_y = waiting[count, 0], waiting[count, 1]
            for east, south in ((1, 0), (-1, 0), (0, 1), (0, -1)):
                x, y = here_x + east, here_y + south
                if 0 <= x < columns and 0 <= y < rows and owners[y, x] == house and not joined[y, x]:
                    joined[y, x], waiting[count, 0], waiting[count, 1] = house, x, y
                    count += 1
    return joined


def _close_off(setting: Setting, terrain: Grid, fixed: Fixed) -> Cell | None:
    """Ground that cannot be reached stops being open. Returns a square that is cut off but must not be."""
    legend, doors = setting.legend, terrain == setting.legend["door"]
    paved, afloat = named(terrain, legend, PAVED), named(terrain, legend, ("dock", "bridge"))
    streets = joined_to(setting.hub, paved)
    astray = paved & ~streets
    walkable = legend.walkable[terrain] & ~doors & ~(astray & (afloat | ~setting.own))
    reached = joined_to(setting.hub, walkable)
    lost = walkable & ~reached
    stranded = cells_of(doors & ~beside(streets & named(terrain, legend, PAVED[:2])))
    stranded += [(x, y) for x, y in fixed.spots if astray[y, x] or not (reached[y, x] or doors[y, x])]
    if fixed.editable is not None:
        stranded += cells_of((astray | lost) & ~fixed.editable)[:1]
    if stranded:
        return stranded[0]
    terrain[astray] = legend["yard"]
    terrain[lost] = legend["private_yard"]
    terrain[(lost | astray) & ~setting.own] = legend["beyond"]
    terrain[astray & afloat] = legend["water"]
    return None


def _lanes_to(
    cell: Cell, setting: Setting, squares: Squares, fixed: Fixed
) -> list[list[tuple[float, float]]]:
    """The stretches that are not yet paved of the best way from a square to the hub."""
    legend, terrain = setting.legend, squares.terrain
    paved = named(terrain, legend, PAVED)
    speeds = np.where(paved, 1.0, np.where(squares.owners > 0, 0.05, 0.2))
    speeds[~legend.walkable[setting.frame] | (_footprints(fixed.houses, terrain.shape) > 0)] = 0
    door = terrain[cell[::-1]] == legend["door"]
    if fixed.editable is not None:
        passable = (
            paved if door or paved[cell[::-1]] else legend.walkable[terrain] & (terrain != legend["door"])
        )
        speeds[~fixed.editable & ~passable] = 0
    if door:
        speeds[cell[::-1]] = 1
    walk = Ground(speeds).walk(cell, setting.hub) if speeds[cell[::-1]] else None
    cells = walk.cells if walk else []
    unpaved = [not paved[y, x] and (fixed.editable is None or fixed.editable[y, x]) for x, y in cells]
    wanted = [any(unpaved[max(0, at - 1) : at + 2]) for at in range(len(cells))]
    runs = groupby(zip(wanted, cells, strict=True), key=lambda step: step[0])
    return [[(x + 0.5, y + 0.5) for _, (x, y) in run] for needed, run in runs if needed]
