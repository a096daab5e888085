"""Solves a town's tiles: a ward for each settled one, and farms, woods or water for the others.

The market, docks, keep, temple and first slum are placed by score, as anchors. The other wards are weighted
by their distance from those anchors, and wave function collapse fills them in.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from generators.catalog.wards import WARDS, Ward
from generators.contract import Context
from generators.errors import CannotFit, InvalidOptions
from generators.grids.masks import dilated, marked
from generators.seeds import Stream
from generators.sites.canvas import pinned_tiles, region_tiles
from generators.sites.land import Land
from generators.sites.legend import Cell, Grid, Mask
from generators.sites.rerolls import previous_map
from generators.sites.tile_solver import prefer
from generators.sites.town import Demand
from generators.sites.urban.polygons import Point, area, distance, distance_to_path, middle
from generators.sites.urban.settlement_plan import PATCH, TownPlan
from generators.sites.urban.zone_solver import role_of, solve_zones
from generators.wfc import Pin, Tile, TileSet

COUNTRY = ("farm", "meadow", "orchard", "wood")
_KEEP_FROM, _TEMPLE_FROM = 14, 10
_SLUM_TO_KEEP_GAP = 2
_TILES_TO_CERTAINTY = 120


def is_ward(tile: Tile) -> bool:
    return "ward" in tile.tags or role_of(tile, WARDS) is not None


def role(tile: Tile) -> str:
    """The built-in ward or country that a tile is built as. An unknown ward is built as `craftsmen`."""
    return role_of(tile, (*WARDS, *COUNTRY, "water")) or ("craftsmen" if is_ward(tile) else tile.base)


class WardSolver:
    def __init__(
        self,
        plan: TownPlan,
        tiles: TileSet,
        seed: int,
        shunned: Collection[tuple[Cell, str]],
        demands: Mapping[str, Demand],
        land: Land,
    ) -> None:
        """`shunned` holds pairs of a tile and a ward that should not be placed on it."""
        self._plan, self._tiles, self._seed, self._shunned = plan, tiles, seed, shunned
        self._demands, self._land = demands, land
        self._stream = Stream(seed, "wards")
        self._roles = np.array([role(tile) for tile in tiles.tiles])
        self._wards = np.array([is_ward(tile) for tile in tiles.tiles])
        self._shape = plan.spec.squares[1] // PATCH, plan.spec.squares[0] // PATCH
        mesh = plan.mesh
        self._settled = sorted({mesh.patches[patch].tile for patch in plan.settled})
        self._shore, self._bank = self._tiles_at(plan.shore_corners, 2), self._tiles_at(set(plan.river), 2)
        self._radius = PATCH * sqrt(len(self._settled) / 3.14)

    def _with(self, flag: Callable[[Ward], bool]) -> Mask:
        """For each tile of the set, whether it is built as a ward that has this flag."""
        return np.isin(self._roles, [name for name, ward in WARDS.items() if flag(ward)])

    def _tiles_at(self, corners: set[int], least: int) -> set[Cell]:
        patches = (self._plan.mesh.patches[patch] for patch in self._plan.settled)
        return {patch.tile for patch in patches if len(corners.intersection(patch.ring)) >= least}

    def solve(self, pins: Sequence[Pin], kept: Mapping[Cell, str], context: Context) -> Grid:
        """The solved grid. `kept` gives the tile's name at each position that a kept district has."""
        possible = self._possible_tiles()
        for pin in pins:
            self._check(pin, possible, kept)
        for ward, demand in self._demands.items():
            if demand.wanted and not self._tiles.weights[self._roles == ward].any():
                raise InvalidOptions(f"The option {demand} needs the tile {ward}, with a weight above 0.")
        names = np.array(self._tiles.names)
        for (x, y), name in kept.items():
            possible[y, x] = prefer(possible[y, x], names == name)
        given = self._given(pins, kept, context)
        free = region_tiles(context, self._shape) & ~pinned_tiles(pins, self._shape)
        open_tiles = [(x, y) for x, y in self._settled if free[y, x] and (x, y) not in kept]
        anchors = self._place_anchors(open_tiles, given)
        preferred, weights = self._preferences(anchors, given)
        return solve_zones(self._tiles, possible, preferred, weights, pins, self._seed, context)

    def _possible_tiles(self) -> Mask:
        """Hard limits as [y, x, tile]: water where it is wet, wards where it is settled, docks by water."""
        plan, water = self._plan, self._roles == "water"
        possible = np.broadcast_to(~self._wards & ~water, (*self._shape, len(water))).copy()
        inland = ~self._with(lambda ward: ward.waterfront)
        for x, y in self._settled:
            possible[y, x] = ~water & (inland | ((x, y) in self._shore | self._bank))
        for x, y in {plan.mesh.patches[patch].tile for patch in plan.wet}:
            possible[y, x] = water
        return prefer(np.ones_like(possible), possible)

    def _check(self, pin: Pin, possible: Mask, kept: Mapping[Cell, str]) -> None:
        left, top, width, height = pin.area(*self._shape[::-1])
        wanted = self._tiles.mask(pin.tile)
        for y, x in np.ndindex(height, width):
            x, y = x + left, y + top
            roles = set(self._roles[wanted].tolist())
            if (x, y) in kept and kept[x, y] not in np.array(self._tiles.names)[wanted]:
                cause = f"is the {kept[x, y]} of a district that must be kept"
            elif (possible[y, x] & wanted).any():
                continue
            elif set(self._roles[possible[y, x]].tolist()) == {"water"}:
                cause = "is under water"
            elif roles == {"water"}:
                cause = "is dry. Water lies only on the sides that the map above or the option `sea` gives"
            elif self._with(lambda ward: ward.waterfront)[wanted].all() and (x, y) in self._settled:
                cause = "is not on the sea or the river"
            else:
                cause = "lies in the country. A ward needs a tile between it and the edge of the map"
            raise CannotFit(f"The pin of {pin} cannot hold: the tile {x},{y} {cause}.", pin=pin.as_json())

    def _given(self, pins: Sequence[Pin], kept: Mapping[Cell, str], context: Context) -> dict[Cell, str]:
        """The role of each tile that a pin, a kept district or the edge of a region has decided."""
        roles = dict(zip(self._tiles.names, self._roles.tolist(), strict=True))
        given = {tile: roles.get(name, "") for tile, name in kept.items()}
        if context.region and (old := previous_map(context)) and (wfc := old.wfc):
            inside = region_tiles(context, self._shape)
            outside = (tile for tile in self._settled if not inside[tile[::-1]])
            given |= {(x, y): roles.get(wfc.tiles[wfc.grid[y][x]], "") for x, y in outside}
        for pin in pins:
            if len(chosen := set(self._roles[self._tiles.mask(pin.tile)].tolist())) == 1:
                x, y, width, height = pin.area(*self._shape[::-1])
                given |= {(x + east, y + south): min(chosen) for south, east in np.ndindex(height, width)}
        return given

    def _place_anchors(self, free: list[Cell], given: Mapping[Cell, str]) -> dict[Cell, str]:
        """Places each anchor ward that the town lacks on the free tile with the best score."""
        plan, stream, count = self._plan, self._stream, len(self._settled)
        mesh, (east, south) = plan.mesh, plan.spec.around.slope
        centre, anchors = mesh.points[plan.crossroads], dict(given)
        sizes = dict.fromkeys(self._settled, 0.0)
        for patch in plan.settled:
            tile = mesh.patches[patch].tile
            size = min(area(mesh.outline(patch)), 2600) * (1 if patch in plan.paved else 0.5)
            sizes[tile] = max(sizes[tile], size)

        def gap(tile: Cell, *roles: str) -> int:
            others = (other for other, name in anchors.items() if name in roles)
            return min((max(abs(tile[0] - x), abs(tile[1] - y)) for x, y in others), default=9)

        def out(tile: Cell) -> float:
            return distance(mesh.sites[tile], centre)

        def place(
            name: str, usual: bool, score: Callable[[Cell], float], tiles: Iterable[Cell] = free
        ) -> None:
            """`usual` says whether the town has this ward if no option decides."""
            demand = self._demands.get(name)
            if not (demand.wanted if demand else usual) or name in anchors.values():
                return
            spots = [t for t in tiles if t not in anchors and (t, name) not in self._shunned]
            if demand:
                spots = spots or [t for t in free if t not in anchors]
            if spots and self._tiles.weights[self._roles == name].any():
                anchors[max(spots, key=lambda tile: score(tile) + stream.uniform(0, 14))] = name

        def lucky(name: str) -> bool:
            return Stream(self._seed, "has", name).chance(WARDS[name].chance + count / _TILES_TO_CERTAINTY)

        def rise(tile: Cell) -> float:
            x, y = mesh.sites[tile]
            return max(-40, min(40, 8 * (x - centre[0]) * east + 8 * (y - centre[1]) * south))

        def astray(tile: Cell) -> float:
            return max(0, distance(((tile[0] + 0.5) * PATCH, (tile[1] + 0.5) * PATCH), heart) - PATCH)

        heart = middle([mesh.centre(patch) for patch in sorted(plan.settled)])
        urban = not plan.spec.rural
        place("market", urban, lambda t: min(sizes[t], 1700) / 30 - out(t) * 1.5 - 5 * astray(t))
        quays = (t for t in free if t in (self._shore or self._bank))
        apart = (t for t in quays if gap(t, "keep", "noble", "temple", "park") > 1)
        place("docks", urban, lambda t: -out(t), apart)
        place(
            "keep",
            urban and count >= _KEEP_FROM and lucky("keep"),
            lambda t: sizes[t] / 18 + out(t) / 2 + rise(t) + 6 * min(gap(t, "docks"), 5),
            (t for t in free if gap(t, "slum") > _SLUM_TO_KEEP_GAP and gap(t, "docks") > 1),
        )
        large = urban and count >= _TEMPLE_FROM
        quiet = (t for t in free if gap(t, "slum", "docks") > 1)
        place("temple", large and lucky("temple"), lambda t: sizes[t] / 30 - abs(out(t) - 95), quiet)
        apart = (t for t in free if gap(t, "temple", "market", "noble", "park") > 1)
        far = (t for t in apart if gap(t, "keep") > _SLUM_TO_KEEP_GAP)
        place("slum", large, lambda t: out(t) / 3 + 15 * gap(t, "keep"), far)
        place("green", not urban and count > 4 + len(anchors) - len(given), lambda t: -out(t) - sizes[t] / 60)
        return {tile: name for tile, name in anchors.items() if tile not in given}

    def _preferences(
        self, anchors: Mapping[Cell, str], given: Mapping[Cell, str]
    ) -> tuple[Mask, NDArray[np.float64]]:
        plan, roles = self._plan, self._roles
        preferred = np.broadcast_to(~self._with(lambda ward: ward.unique), (*self._shape, len(roles))).copy()
        weights = np.ones(preferred.shape)
        places = {**given, **anchors}
        spots = {
            name: [plan.mesh.sites[t] for t, each in places.items() if each == name]
            for name in ("keep", "slum", "docks")
        }
        settled, rural = set(self._settled), self._with(lambda ward: ward.rural)
        for (x, y), site in plan.mesh.sites.items():
            if (x, y) in settled:
                by_role = self._ward_weights((x, y), site, spots)
                preferred[y, x] &= self._wards & (rural == plan.spec.rural)
            else:
                by_role = self._country_weights(site)
            weights[y, x] = [by_role.get(name, 1) for name in roles.tolist()]
        preferred &= ~np.isin(
            roles, [name for name, each in self._land.landscape.country.items() if not each]
        )
        keeps = marked(self._shape, (tile for tile, name in places.items() if name == "keep"))
        preferred[dilated(keeps, _SLUM_TO_KEEP_GAP)] &= roles != "slum"
        for (x, y), name in self._shunned:
            preferred[y, x] &= roles != name
        for (x, y), name in anchors.items():
            preferred[y, x] = roles == name
        return preferred, weights

    def _ward_weights(self, tile: Cell, site: Point, spots: Mapping[str, list[Point]]) -> dict[str, float]:
        """Ward weights at one tile: merchants near the centre, nobles near the keep, slums at the edge."""

        def near(points: Sequence[Point], reach: float) -> float:
            gap = min((distance(site, point) for point in points), default=1e4) / reach
            square = gap * gap
            return 1 / (1 + square * square * square)

        crossroads, radius = [self._plan.mesh.points[self._plan.crossroads]], self._radius
        centre = near(crossroads, radius * 0.55)
        rank, want = near(spots["keep"], radius * 0.62), near(spots["slum"], radius * 0.55)
        trade = near(spots["docks"], radius * (0.8 if self._shore else 0.35))
        return {
            "merchants": 8 * centre + 0.05,
            "craftsmen": 0.6,
            "noble": 7 * rank,
            "garrison": 8 * rank + 0.1,
            "park": 2 * rank + 0.15 * (radius > 170),
            "slum": 16 * want + 0.3 * (radius > 170) * (1 - near(crossroads, radius)),
            "docks": 25 * trade * (tile in (self._shore or self._bank)),
        }

    def _country_weights(self, site: Point) -> dict[str, float]:
        plan = self._plan
        out = max(0.0, distance(site, plan.mesh.points[plan.crossroads]) - self._radius) / PATCH
        wooded, landscape, watered = self._land.biome.woods, self._land.landscape, 1.0
        if landscape.irrigated:
            river = [plan.mesh.points[corner] for corner in plan.river]
            gap = distance_to_path(site, river) / PATCH if river else 2 * out + 0.6
            watered = 1 / (1 + gap * gap * gap * gap * gap * gap)
        weights = {
            "farm": 2 / (1 + out * out * wooded) * watered,
            "wood": max(wooded, 0.001) * (0.02 + out * out / 2),
            "orchard": 1.2 / (1 + out) * watered,
            "meadow": 1,
        }
        return {name: weight * (landscape.country.get(name) or 1) for name, weight in weights.items()}
