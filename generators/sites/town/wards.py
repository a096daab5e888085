"""Solves a town's tiles: which ward stands where, and what grows around them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from math import sqrt
from typing import Any

import numpy as np

from generators.contract import Context
from generators.errors import CannotFit
from generators.grids.masks import dilated
from generators.seeds import Stream
from generators.sites.canvas import pinned_tiles, region_tiles
from generators.sites.district.wards import WARDS
from generators.sites.legend import Cell, Grid, Mask
from generators.sites.tile_solver import prefer
from generators.sites.urban.polygons import Point, area, distance, middle
from generators.sites.urban.settlement_plan import PATCH, Plan
from generators.sites.urban.zone_solver import role_of, solve_zones
from generators.wfc import Pin, Tile, TileSet

COUNTRY = ("farm", "meadow", "orchard", "wood")
_SINGLE = ("market", "keep", "temple", "green")
_KEEP_FROM, _TEMPLE_FROM = 14, 10
_SLUMS_KEEP_OFF = 2
_WOODED = {"forest": 4.0, "hills": 1.2, "mountains": 2.0}


def is_ward(tile: Tile) -> bool:
    return "ward" in tile.tags or role_of(tile, WARDS) is not None


def role(tile: Tile) -> str:
    """What the generator builds for a tile. Unknown wards are built as craftsmen's."""
    return role_of(tile, (*WARDS, *COUNTRY, "water")) or ("craftsmen" if is_ward(tile) else tile.base)


class Warding:
    def __init__(self, plan: Plan, tiles: TileSet, seed: int, shunned: Collection[tuple[Cell, str]]) -> None:
        """`shunned` are tiles, each with a ward that is not wanted there."""
        self._plan, self._tiles, self._seed, self._shunned = plan, tiles, seed, shunned
        self._stream = Stream(seed, "wards")
        self._roles = np.array([role(tile) for tile in tiles.tiles])
        self._wards = np.array([is_ward(tile) for tile in tiles.tiles])
        self._shape = plan.charter.squares[1] // PATCH, plan.charter.squares[0] // PATCH
        mesh = plan.mesh
        self._settled = sorted({mesh.patches[patch].tile for patch in plan.settled})
        self._shore, self._bank = self._tiles_at(plan.shore_corners, 2), self._tiles_at(set(plan.river), 2)
        self._radius = PATCH * sqrt(len(self._settled) / 3.14)

    def _tiles_at(self, corners: set[int], least: int) -> set[Cell]:
        patches = (self._plan.mesh.patches[patch] for patch in self._plan.settled)
        return {patch.tile for patch in patches if len(corners.intersection(patch.ring)) >= least}

    def solve(self, pins: Sequence[Pin], kept: Mapping[Cell, str], context: Context) -> Grid:
        """`kept` names the tiles of kept districts."""
        firm = self._firm()
        for pin in pins:
            self._check(pin, firm, kept)
        names = np.array(self._tiles.names)
        for (x, y), name in kept.items():
            firm[y, x] = prefer(firm[y, x], names == name)
        given = self._given(pins, kept, context)
        free = region_tiles(context, self._shape) & ~pinned_tiles(pins, self._shape)
        open_tiles = [(x, y) for x, y in self._settled if free[y, x] and (x, y) not in kept]
        hearts = self._hearts(open_tiles, given)
        wished, weights = self._wishes(hearts, given)
        return solve_zones(
            self._tiles,
            firm=firm,
            wished=wished,
            weights=weights,
            pins=pins,
            seed=self._seed,
            context=context,
        )

    def _firm(self) -> Mask:
        """Water where the plan has it, wards only where it is settled, and docks only on the water."""
        plan, water = self._plan, self._roles == "water"
        firm = np.broadcast_to(~self._wards & ~water, (*self._shape, len(water))).copy()
        for x, y in self._settled:
            firm[y, x] = ~water & ((self._roles != "docks") | ((x, y) in self._shore | self._bank))
        for x, y in {plan.mesh.patches[patch].tile for patch in plan.wet}:
            firm[y, x] = water
        return prefer(np.ones_like(firm), firm)

    def _check(self, pin: Pin, firm: Mask, kept: Mapping[Cell, str]) -> None:
        left, top, width, height = pin.area(*self._shape[::-1])
        wanted = self._tiles.mask(pin.tile)
        for y, x in np.ndindex(height, width):
            x, y = x + left, y + top
            roles = set(self._roles[wanted].tolist())
            if (x, y) in kept and kept[x, y] not in np.array(self._tiles.names)[wanted]:
                cause = f"is the {kept[x, y]} of a district that must be kept"
            elif (firm[y, x] & wanted).any():
                continue
            elif set(self._roles[firm[y, x]].tolist()) == {"water"}:
                cause = "is under water"
            elif roles == {"water"}:
                cause = "is dry. Water lies only on the sides that the map above or the option `sea` gives"
            elif roles == {"docks"} and (x, y) in self._settled:
                cause = "is not on the sea or the river"
            else:
                cause = "lies in the country. A ward needs a tile between it and the edge of the map"
            raise CannotFit(f"The pin of {pin} cannot hold: the tile {x},{y} {cause}.", pin=pin.as_json())

    def _given(self, pins: Sequence[Pin], kept: Mapping[Cell, str], context: Context) -> dict[Cell, str]:
        """The role of each tile that is decided already."""
        roles = dict(zip(self._tiles.names, self._roles.tolist(), strict=True))
        given = {tile: roles.get(name, "") for tile, name in kept.items()}
        if context.region and (old := (context.previous or {}).get("wfc")):
            inside = region_tiles(context, self._shape)
            outside = (tile for tile in self._settled if not inside[tile[::-1]])
            given |= {(x, y): roles.get(old["tiles"][old["grid"][y][x]], "") for x, y in outside}
        for pin in pins:
            if len(chosen := set(self._roles[self._tiles.mask(pin.tile)].tolist())) == 1:
                x, y, width, height = pin.area(*self._shape[::-1])
                given |= {(x + east, y + south): min(chosen) for south, east in np.ndindex(height, width)}
        return given

    def _hearts(self, free: list[Cell], given: Mapping[Cell, str]) -> dict[Cell, str]:
        """Where the wards go of which a town has one, and its first docks and slum."""
        plan, stream, count = self._plan, self._stream, len(self._settled)
        mesh, (east, south) = plan.mesh, plan.charter.around.slope
        centre, hearts = mesh.points[plan.crossroads], dict(given)
        sizes = dict.fromkeys(self._settled, 0.0)
        for patch in plan.settled:
            tile = mesh.patches[patch].tile
            sizes[tile] = max(
                sizes[tile], min(area(mesh.outline(patch)), 2600) * (1 if patch in plan.paved else 0.5)
            )

        def gap(tile: Cell, *roles: str) -> int:
            others = (other for other, name in hearts.items() if name in roles)
            return min((max(abs(tile[0] - x), abs(tile[1] - y)) for x, y in others), default=9)

        def out(tile: Cell) -> float:
            return distance(mesh.sites[tile], centre)

        def place(name: str, appeal: Callable[[Cell], float | None]) -> None:
            spots = (tile for tile in free if tile not in hearts and (tile, name) not in self._shunned)
            scores = {tile: score for tile in spots if (score := appeal(tile)) is not None}
            if scores and name not in hearts.values() and self._tiles.weights[self._roles == name].any():
                hearts[max(scores, key=lambda tile: scores[tile] + stream.uniform(0, 14))] = name

        def rise(tile: Cell) -> float:
            return max(
                -40,
                min(
                    40,
                    8 * (mesh.sites[tile][0] - centre[0]) * east
                    + 8 * (mesh.sites[tile][1] - centre[1]) * south,
                ),
            )

        if plan.charter.rural:
            place("green", lambda t: -out(t) - sizes[t] / 60 if count > 4 else None)
            return {tile: name for tile, name in hearts.items() if tile not in given}
        heart = middle([mesh.centre(patch) for patch in sorted(plan.settled)])

        def astray(tile: Cell) -> float:
            return max(0, distance(((tile[0] + 0.5) * PATCH, (tile[1] + 0.5) * PATCH), heart) - PATCH)

        place("market", lambda t: min(sizes[t], 1700) / 30 - out(t) * 1.5 - 5 * astray(t))
        place(
            "docks",
            lambda t: (
                -out(t)
                if t in (self._shore or self._bank) and gap(t, "keep", "noble", "temple", "park") > 1
                else None
            ),
        )
        if count >= _KEEP_FROM:
            place(
                "keep",
                lambda t: (
                    sizes[t] / 18 + out(t) / 2 + rise(t) + 6 * min(gap(t, "docks"), 5)
                    if gap(t, "slum") > _SLUMS_KEEP_OFF and gap(t, "docks") > 1
                    else None
                ),
            )
        if count >= _TEMPLE_FROM:
            place(
                "temple", lambda t: sizes[t] / 30 - abs(out(t) - 95) if gap(t, "slum", "docks") > 1 else None
            )
            place(
                "slum",
                lambda t: (
                    out(t) / 3 + 15 * gap(t, "keep")
                    if gap(t, "keep") > _SLUMS_KEEP_OFF and gap(t, "temple", "market", "noble", "park") > 1
                    else None
                ),
            )
        return {tile: name for tile, name in hearts.items() if tile not in given}

    def _wishes(self, hearts: Mapping[Cell, str], given: Mapping[Cell, str]) -> tuple[Mask, Any]:
        plan, roles = self._plan, self._roles
        wished = np.broadcast_to(~np.isin(roles, _SINGLE), (*self._shape, len(roles))).copy()
        weights = np.ones(wished.shape)
        places = {**given, **hearts}
        spots = {
            name: [plan.mesh.sites[t] for t, each in places.items() if each == name]
            for name in ("keep", "slum", "docks")
        }
        settled = set(self._settled)
        for (x, y), site in plan.mesh.sites.items():
            if (x, y) in settled:
                liking = self._ward_liking((x, y), site, spots)
                wished[y, x] &= self._wards & ((roles == "village") == plan.charter.rural)
            else:
                liking = self._country_liking(site)
            weights[y, x] = [liking.get(name, 1) for name in roles.tolist()]
        keeps = np.zeros(self._shape, bool)
        for (x, y), name in places.items():
            keeps[y, x] = name == "keep"
        wished[dilated(keeps, _SLUMS_KEEP_OFF)] &= roles != "slum"
        for (x, y), name in self._shunned:
            wished[y, x] &= roles != name
        for (x, y), name in hearts.items():
            wished[y, x] = roles == name
        return wished, weights

    def _ward_liking(self, tile: Cell, site: Point, spots: Mapping[str, list[Point]]) -> dict[str, float]:
        """Trade near the centre, rank near the keep, and the poor at the far edge."""

        def near(points: Sequence[Point], reach: float) -> float:
            gap = min((distance(site, point) for point in points), default=1e4) / reach
            square = gap * gap
            return 1 / (1 + square * square * square)

        plan, radius = self._plan, self._radius
        centre = near([plan.mesh.points[plan.crossroads]], radius * 0.55)
        rank, want = near(spots["keep"], radius * 0.62), near(spots["slum"], radius * 0.55)
        trade = near(spots["docks"], radius * (0.8 if self._shore else 0.35))
        return {
            "merchants": 8 * centre + 0.05,
            "craftsmen": 0.6,
            "noble": 7 * rank,
            "garrison": 8 * rank + 0.1,
            "park": 2 * rank + 0.15 * (radius > 170),
            "slum": 16 * want
            + 0.3 * (radius > 170) * (1 - near([plan.mesh.points[plan.crossroads]], radius)),
            "docks": 25 * trade * (tile in (self._shore or self._bank)),
        }

    def _country_liking(self, site: Point) -> dict[str, float]:
        plan = self._plan
        out = max(0.0, distance(site, plan.mesh.points[plan.crossroads]) - self._radius) / PATCH
        wooded = _WOODED.get(plan.charter.around.terrain, 0.5)
        return {
            "farm": 2 / (1 + out * out * wooded),
            "wood": wooded * (0.02 + out * out / 2),
            "orchard": 1.2 / (1 + out),
        }
