"""Solves a district's tiles, on the ground that its town has left to it."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from generators.contract import Context
from generators.errors import CannotFit
from generators.seeds import Stream
from generators.sites.canvas import pinned_tiles, region_tiles
from generators.sites.district.grid import Setting
from generators.sites.district.land_uses import FIXED, USES, Site, Use, use_of
from generators.sites.district.wards import WARDS
from generators.sites.legend import Cell, Grid, Mask
from generators.sites.tile_solver import prefer
from generators.sites.urban.district_brief import TILE, Quarter
from generators.sites.urban.polygons import Point, distance, distance_to_path, middle
from generators.sites.urban.zone_solver import solve_zones
from generators.wfc import Pin, TileSet

_LEAST_GROUND, _LEAST_PINNED_GROUND = 36, 12
_TILES_AN_OFFER = 10
_OFFERED = 400.0
_STRANGER = 0.0005
_ROADSIDE = 13
_MORE_TILES = {"hall": 2, "temple": 3}


class _Spot(NamedTuple):
    """The part of a tile that can be built on."""

    parcel: int
    point: Point
    squares: int


def solve_sites(
    setting: Setting, tiles: TileSet, pins: Sequence[Pin], seed: int, context: Context
) -> tuple[Grid, list[list[Site]]]:
    """The solved grid, and the sites in each parcel."""
    quarter = setting.quarter
    width, height = quarter.tiles
    uses = [use_of(tile) for tile in tiles.tiles]
    pinned = pinned_tiles(pins, (height, width))
    spots = _spots(quarter, setting.parcels, pinned)
    firm = _firm(uses, spots, setting.frame == setting.legend["water"], setting.own)
    for pin in pins:
        _check_pin(tiles, pin, firm)
    plan = _Wishes(quarter, uses, spots, Stream(seed, "wishes"))
    plan.place_notables(region_tiles(context, (height, width)) & ~pinned, _had(tiles, uses, pins, context))
    grid = solve_zones(
        tiles, firm=firm, wished=plan.wished, weights=plan.weights, pins=pins, seed=seed, context=context
    )
    sites: list[list[Site]] = [[] for _ in quarter.parcels]
    for (x, y), spot in spots.items():
        sites[spot.parcel].append(Site((x, y), spot.point, uses[grid[y, x]], bool(pinned[y, x])))
    return grid, sites


def _spots(quarter: Quarter, owners: Grid, pinned: Mask) -> dict[Cell, _Spot]:
    """Each tile belongs to the parcel that covers most of it."""
    (width, height), count = quarter.tiles, max(1, len(quarter.parcels))
    rows, columns = np.nonzero(owners)
    slots = (rows // TILE * width + columns // TILE) * count + owners[rows, columns] - 1
    squares, xs, ys = (
        np.bincount(slots, each, width * height * count).reshape(-1, count) for each in (None, columns, rows)
    )
    spots = {}
    for tile, parcel in enumerate(squares.argmax(axis=1).tolist()):
        y, x = divmod(tile, width)
        if (size := squares.item(tile, parcel)) >= (_LEAST_PINNED_GROUND if pinned[y, x] else _LEAST_GROUND):
            point = xs.item(tile, parcel) / size + 0.5, ys.item(tile, parcel) / size + 0.5
            spots[x, y] = _Spot(parcel, point, size)
    return spots


def _firm(uses: Sequence[Use], spots: dict[Cell, _Spot], water: Mask, own: Mask) -> Mask:
    """A tile with nothing to build on shows what the town has put there."""

    def share(mask: Mask) -> Grid:
        counts: Grid = mask.reshape(mask.shape[0] // TILE, TILE, -1, TILE).sum(axis=(1, 3))
        return counts

    fixed = np.where(share(water) * 3 > TILE * TILE, 1, np.where(share(own) * 2 > TILE * TILE, 0, 2))
    choices = np.array([[use.name == name for use in uses] for name in FIXED])
    firm = prefer(np.ones_like(choices), choices)[fixed]
    for x, y in spots:
        firm[y, x] = True
    return firm


def _check_pin(tiles: TileSet, pin: Pin, firm: Mask) -> None:
    left, top, width, height = pin.area(firm.shape[1], firm.shape[0])
    fits = (firm[top : top + height, left : left + width] & tiles.mask(pin.tile)).any(axis=2)
    if not fits.all():
        y, x = (int(each) for each in np.argwhere(~fits)[0] + (top, left))
        name = tiles.names[int(firm[y, x].argmax())]
        cause = {"water": "is under water", "beyond": "lies outside the district"}.get(
            name, "is a street or wall"
        )
        free = np.argwhere(firm.all(axis=2)).tolist()
        near = min(free, key=lambda tile: (tile[0] - y) ** 2 + (tile[1] - x) ** 2, default=None)
        hint = f" The nearest tile that can be built on is {near[1]},{near[0]}." if near else ""
        raise CannotFit(f"The pin of {pin} cannot hold: the tile {x},{y} {cause}.{hint}", pin=pin.as_json())


def _had(tiles: TileSet, uses: Sequence[Use], pins: Sequence[Pin], context: Context) -> set[str]:
    """The notable buildings that are kept or pinned, and need no other."""
    pinned = (uses[int(mask.argmax())].name for pin in pins if (mask := tiles.mask(pin.tile)).sum() == 1)
    return {kept.brief.get("use", "") for kept in context.kept} | set(pinned)


class _Wishes:
    """Which tiles each spot is offered, and how strongly."""

    def __init__(
        self, quarter: Quarter, uses: Sequence[Use], spots: dict[Cell, _Spot], stream: Stream
    ) -> None:
        self._quarter, self._spots, self._stream = quarter, spots, stream
        self._names = np.array([use.name for use in uses])
        shape = (*quarter.tiles[::-1], len(uses))
        ordinary = [use.name not in FIXED and not (use.notable and use.name in USES) for use in uses]
        self.wished: Mask = np.broadcast_to(ordinary, shape).copy()
        self.weights = np.ones(shape)
        self._free = dict(spots)
        for number, parcel in enumerate(quarter.parcels):
            ward = WARDS[parcel.ward]
            weights = [ward.weights.get(use.name, _STRANGER if use.name in USES else 1) for use in uses]
            own = [tile for tile, spot in spots.items() if spot.parcel == number]
            for x, y in own:
                self.weights[y, x] = weights
            heart = middle(parcel.outline)
            if ward.heart == "market":
                heart = middle([heart, heart, min(parcel.outline, key=lambda p: distance(p, quarter.hub))])
            own.sort(key=lambda tile: distance(spots[tile].point, heart))
            for tile in own[: round(len(own) * ward.share)]:
                self._fix(tile, ward.heart)

    def _fix(self, tile: Cell, name: str) -> None:
        self._free.pop(tile, None)
        if name in self._names:
            self.wished[tile[1], tile[0]] = self._names == name

    def place_notables(self, editable: Mask, had: set[str]) -> None:
        """Each that is needed gets one spot. Others are offered a spot, where the rules may refuse them."""
        quarter, stream, ward = self._quarter, self._stream, WARDS[self._quarter.ward]
        self._free = {tile: spot for tile, spot in self._free.items() if editable[tile[1], tile[0]]}
        needs = [name for name in dict.fromkeys((*quarter.needs, *ward.needs)) if name not in had]
        if all(parcel.ward == "park" for parcel in quarter.parcels) and not had:  # A lawn must give way.
            self._free = {tile: spot for tile, spot in self._spots.items() if editable[tile[1], tile[0]]}
            needs = needs or ["shrine"]
        offers = [name for name in stream.shuffled(ward.offers.split()) if name not in (*had, *needs)]
        offers = offers[: stream.between(1, 2) + len(self._free) // _TILES_AN_OFFER]
        taken: list[Point] = []
        for name in (*needs, *offers):
            if (tile := self._choose(name, taken)) is None:
                break
            spot = self._free.pop(tile)
            taken.append(spot.point)
            if name in needs:
                near = [other for other, each in self._free.items() if each.parcel == spot.parcel]
                near.sort(key=lambda other: distance(self._free[other].point, spot.point))
                for each in (tile, *near[: _MORE_TILES.get(name, 0)]):
                    self._fix(each, name)
            else:
                self.wished[tile[1], tile[0]] |= self._names == name
                self.weights[tile[1], tile[0], self._names == name] = _OFFERED

    def _choose(self, name: str, taken: Sequence[Point]) -> Cell | None:
        """The best of a few spots: roomy, on a main street, apart from the others and in the right ward."""
        quarter, tiles = self._quarter, list(self._free)

        def appeal(tile: Cell) -> float:
            parcel, point, squares = self._free[tile]
            ward, _, lanes = quarter.parcels[parcel]
            remote = lanes is not None and not any(
                distance_to_path(point, lane) < _ROADSIDE for lane in lanes
            )
            room = min((distance(point, other) for other in taken), default=30)
            central = name in ("tavern", "inn", "hall", "temple")
            score = min(squares, 110) / 5 + min(room, 30) - central * distance(point, quarter.hub) / 2
            return score + 25 * (ward == quarter.ward) - 200 * remote - 30 * (ward == "suburb")

        count = 30 if name == "hall" else 10
        return max((self._stream.choice(tiles) for _ in range(count)), key=appeal) if tiles else None
