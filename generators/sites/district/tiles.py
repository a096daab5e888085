"""Solves a district's tiles, which gives a land use to each tile that has ground to build on.

Each parcel's ward sets the weights. Required notable buildings are fixed on well-placed tiles, optional ones
get a high weight on one tile each, and wave function collapse fills in the rest.
"""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np

from generators.catalog.land_uses import LandUse
from generators.catalog.uses import USES
from generators.catalog.wards import WARDS
from generators.contract import Context
from generators.errors import CannotFit
from generators.jit import lean_kernel
from generators.seeds import Stream
from generators.sites.briefs import BuildingBrief
from generators.sites.canvas import pinned_tiles, region_tiles
from generators.sites.district.grid import BaseMap
from generators.sites.district.land_uses import FIXED, Zone, land_uses, use_of
from generators.sites.legend import Cell, Grid, Mask
from generators.sites.tile_solver import prefer
from generators.sites.urban.district_brief import TILE, DistrictBrief
from generators.sites.urban.polygons import Point, distance, distance_to_path, middle
from generators.sites.urban.zone_solver import solve_zones
from generators.wfc import Pin, TileSet

_LEAST_GROUND, _LEAST_PINNED_GROUND = 36, 12
_TILES_PER_OPTIONAL = 10
_OPTIONAL_WEIGHT = 400.0
_UNLISTED_WEIGHT = 0.0005
_ROADSIDE = 13


class _Spot(NamedTuple):
    """The part of a tile that can be built on."""

    parcel: int
    point: Point
    squares: int


def solve_land_uses(
    base: BaseMap, tiles: TileSet, pins: Sequence[Pin], seed: int, context: Context
) -> tuple[Grid, list[list[Zone]]]:
    """The solved grid, and the zones of each parcel."""
    brief = base.brief
    width, height = brief.tiles
    uses = [use_of(tile) for tile in tiles.tiles]
    pinned = pinned_tiles(pins, (height, width))
    spots = _spots(brief, base.parcels, pinned)
    possible = _possible_tiles(uses, spots, base.frame == base.legend["water"], base.own)
    for pin in pins:
        _check_pin(tiles, pin, possible)
    plan = _Preferences(brief, uses, spots, Stream(seed, "wishes"))
    plan.place_notables(
        region_tiles(context, (height, width)) & ~pinned, _given_uses(tiles, uses, pins, context)
    )
    grid = solve_zones(tiles, possible, plan.preferred, plan.weights, pins, seed, context)
    zones: list[list[Zone]] = [[] for _ in brief.parcels]
    for (x, y), spot in spots.items():
        zones[spot.parcel].append(Zone((x, y), spot.point, uses[grid[y, x]], bool(pinned[y, x])))
    return grid, zones


def _spots(brief: DistrictBrief, owners: Grid, pinned: Mask) -> dict[Cell, _Spot]:
    """The buildable part of each tile that has enough of one, in the parcel that covers most of the tile."""
    (width, height), count = brief.tiles, max(1, len(brief.parcels))
    sums = np.zeros((3, width * height, count), np.int64)
    _add_up_squares(owners, sums)
    parcels = sums[0].argmax(axis=1)
    sizes, xs, ys = sums[:, np.arange(width * height), parcels]
    roomy = np.flatnonzero(sizes >= np.where(pinned.ravel(), _LEAST_PINNED_GROUND, _LEAST_GROUND))
    rows = np.stack([roomy, parcels[roomy], sizes[roomy], xs[roomy], ys[roomy]], axis=1).tolist()
    return {
        (tile % width, tile // width): _Spot(parcel, (x / size + 0.5, y / size + 0.5), size)
        for tile, parcel, size, x, y in rows
    }


@lean_kernel
def _add_up_squares(owners: Grid, sums: Grid) -> None:
    """Fills `sums[:, tile, parcel]` with the number of squares, and the totals of their x and their y."""
    for y in range(owners.shape[0]):
        for x in range(owners.shape[1]):
            if owners[y, x]:
                tile, parcel = y // TILE * (owners.shape[1] // TILE) + x // TILE, owners[y, x] - 1
                sums[0, tile, parcel] += 1
                sums[1, tile, parcel] += x
                sums[2, tile, parcel] += y


def _possible_tiles(uses: Sequence[LandUse], spots: dict[Cell, _Spot], water: Mask, own: Mask) -> Mask:
    """Hard limits as [y, x, tile]. A tile with nothing to build on must be `street`, `water` or `beyond`."""

    def share(mask: Mask) -> Grid:
        strips = mask.reshape(-1, TILE, mask.shape[1]).sum(axis=1, dtype=np.uint8)
        counts: Grid = strips.reshape(len(strips), -1, TILE).sum(axis=2, dtype=int)
        return counts

    fixed = np.where(share(water) * 3 > TILE * TILE, 1, np.where(share(own) * 2 > TILE * TILE, 0, 2))
    choices = np.array([[use.name == name for use in uses] for name in FIXED])
    possible = prefer(np.ones_like(choices), choices)[fixed]
    for x, y in spots:
        possible[y, x] = True
    return possible


def _check_pin(tiles: TileSet, pin: Pin, possible: Mask) -> None:
    left, top, width, height = pin.area(possible.shape[1], possible.shape[0])
    fits = (possible[top : top + height, left : left + width] & tiles.mask(pin.tile)).any(axis=2)
    if not fits.all():
        y, x = (int(each) for each in np.argwhere(~fits)[0] + (top, left))
        name = tiles.names[int(possible[y, x].argmax())]
        causes = {"water": "is under water", "beyond": "lies outside the district"}
        cause = causes.get(name, "is a street or wall")
        free = np.argwhere(possible.all(axis=2)).tolist()
        near = min(free, key=lambda tile: (tile[0] - y) ** 2 + (tile[1] - x) ** 2, default=None)
        hint = f" The nearest tile that can be built on is {near[1]},{near[0]}." if near else ""
        raise CannotFit(f"The pin of {pin} cannot hold: the tile {x},{y} {cause}.{hint}", pin=pin.as_json())


def _given_uses(tiles: TileSet, uses: Sequence[LandUse], pins: Sequence[Pin], context: Context) -> set[str]:
    """The uses of the buildings that are kept or pinned, so that no second one is placed."""
    pinned = (uses[int(mask.argmax())].name for pin in pins if (mask := tiles.mask(pin.tile)).sum() == 1)
    return {BuildingBrief.read(kept.brief).use or "" for kept in context.kept} | set(pinned)


class _Preferences:
    """The preferred tiles and their weights at each position, both as [y, x, tile]."""

    def __init__(
        self, brief: DistrictBrief, uses: Sequence[LandUse], spots: dict[Cell, _Spot], stream: Stream
    ) -> None:
        self._brief, self._spots, self._stream = brief, spots, stream
        self._names = np.array([use.name for use in uses])
        shape = (*brief.tiles[::-1], len(uses))
        ordinary = [use.name not in FIXED and not (use.notable and use.name in land_uses()) for use in uses]
        self.preferred: Mask = np.broadcast_to(ordinary, shape).copy()
        self.weights = np.ones(shape)
        self._free = dict(spots)
        known = land_uses()
        for number, parcel in enumerate(brief.parcels):
            ward = WARDS[parcel.ward]
            own = [tile for tile, spot in spots.items() if spot.parcel == number]
            self.weights[[y for _, y in own], [x for x, _ in own]] = [
                ward.weights.get(use.name, _UNLISTED_WEIGHT if use.name in known else 1) for use in uses
            ]
            if not ward.centre_share:
                continue
            centre = middle(parcel.outline)
            if ward.centre_towards_hub:
                centre = middle([centre, centre, min(parcel.outline, key=lambda p: distance(p, brief.hub))])
            own.sort(key=lambda tile: distance(spots[tile].point, centre))
            for tile in own[: round(len(own) * ward.centre_share)]:
                self._fix(tile, ward.centre)

    def _fix(self, tile: Cell, name: str) -> None:
        self._free.pop(tile, None)
        if (chosen := self._names == name).any():
            self.preferred[tile[1], tile[0]] = chosen

    def place_notables(self, editable: Mask, existing: set[str]) -> None:
        """Fixes a tile for each required building, and favours one for each of a few optional ones."""
        brief, stream, ward = self._brief, self._stream, WARDS[self._brief.ward]
        self._free = {tile: spot for tile, spot in self._free.items() if editable[tile[1], tile[0]]}
        needs = [name for name in dict.fromkeys((*brief.needs, *ward.required)) if name not in existing]
        fallbacks = [WARDS[parcel.ward].fallback_building or "" for parcel in brief.parcels]
        if all(fallbacks) and not existing:  # The ward's centre fills every tile, so reuse those.
            self._free = {tile: spot for tile, spot in self._spots.items() if editable[tile[1], tile[0]]}
            needs = needs or fallbacks[:1]
        optional = [*ward.optional, *(use.name for use in USES.values() if ward.name in use.wards)]
        offers = [name for name in stream.shuffled(optional) if name not in (*existing, *needs)]
        offers = offers[: stream.between(1, 2) + len(self._free) // _TILES_PER_OPTIONAL]
        taken: list[Point] = []
        for name in (*needs, *offers):
            use = land_uses().get(name) or LandUse(name=name)
            if (tile := self._choose(use, taken)) is None:
                break
            spot = self._free.pop(tile)
            taken.append(spot.point)
            if name in needs:
                near = [other for other, each in self._free.items() if each.parcel == spot.parcel]
                near.sort(key=lambda other: distance(self._free[other].point, spot.point))
                for each in (tile, *near[: use.extra_tiles]):
                    self._fix(each, name)
            else:
                self.preferred[tile[1], tile[0]] |= self._names == name
                self.weights[tile[1], tile[0], self._names == name] = _OPTIONAL_WEIGHT

    def _choose(self, use: LandUse, taken: Sequence[Point]) -> Cell | None:
        """The best of a few random tiles: roomy, near a lane, far from `taken` and in the main ward."""
        brief, tiles = self._brief, list(self._free)

        def suitability(tile: Cell) -> float:
            parcel, point, squares = self._free[tile]
            ward, _, lanes = brief.parcels[parcel]
            remote = lanes is not None and all(distance_to_path(point, lane) >= _ROADSIDE for lane in lanes)
            room = min([30, *map(distance, taken, repeat(point))])
            score = min(squares, 110) / 5 + room - use.central * distance(point, brief.hub) / 2
            return score + 25 * (ward == brief.ward) - 200 * remote - 30 * (ward == "suburb")

        return (
            max((self._stream.choice(tiles) for _ in range(use.candidates)), key=suitability)
            if tiles
            else None
        )
